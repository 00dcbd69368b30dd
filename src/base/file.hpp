#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace spindrift {

/// A whole file. One that is missing, unreadable or over `limit` bytes is an InputError.
std::string readFile(const std::filesystem::path& path, std::size_t limit);

/// No more than its first `length` bytes.
std::string readStartOf(const std::filesystem::path& path, std::size_t length);

/// Refuses, as an InputError, an output that is read-only or is one of `inputs` by any name.
void requireReplaceable(const std::filesystem::path& output,
                        std::span<const std::filesystem::path> inputs = {});

/// The extension in lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// A file that appears under its name only once it is whole. Until commit(), it is written beside
/// its destination, and it is removed if abandoned. Missing folders are created.
class PendingFile {
 public:
  explicit PendingFile(const std::filesystem::path& destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Where to write meanwhile; always absolute.
  [[nodiscard]] const std::filesystem::path& path() const { return draft_; }
  void write(std::string_view bytes);
  void commit();

  /// Removes every draft, for a program that ends without unwinding.
  static void abandonAll();

 private:
  std::filesystem::path destination_;
  std::filesystem::path draft_;
};

void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace spindrift
