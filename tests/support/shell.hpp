#pragma once

#include <filesystem>
#include <string>

#include "support/engine.hpp"

namespace spindrift::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A folder that lasts for one test, and a shell in it with `spindrift` on its path.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
    return folder_ / name;
  }
  void write(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] Image image(const std::string& name) const;
  /// Also fails if the pictures are blank.
  void expectSamePictures(const std::string& first, const std::string& second) const;
  /// The names in a folder, hidden ones included, in order.
  [[nodiscard]] std::vector<std::string> list(const std::string& name = "") const;

  /// Makes Mesa's software driver report itself as hardware, in programs whose HOME is this folder.
  void disguiseDriverAsCard() const;

  [[nodiscard]] Outcome attempt(const std::string& script) const;
  /// The script's output. It must succeed.
  std::string run(const std::string& script) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path folder_;
};

}  // namespace spindrift::test
