#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace spindrift {

/// Finds room for the files that go beside a scene, over nothing, and writes them when told.
class Sidecars {
 public:
  /// The name that is wanted, or a numbered one. A file that holds these bytes already will do.
  std::filesystem::path place(const std::filesystem::path& wanted, const std::string& bytes);
  void write() const;

 private:
  std::map<std::filesystem::path, std::string> files_;
};

}  // namespace spindrift
