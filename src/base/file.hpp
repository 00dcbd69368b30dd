#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace spindrift {

/// Throws an InputError if the file is missing, unreadable or over `limit` bytes.
std::string readFile(const std::filesystem::path& path, std::size_t limit);

/// Reads at most the first `length` bytes.
std::string readStartOf(const std::filesystem::path& path, std::size_t length);

/// Throws an InputError if `output` is read-only, or is one of `inputs` under any name.
void requireReplaceable(const std::filesystem::path& output,
                        std::span<const std::filesystem::path> inputs = {});

/// The extension in lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// Writes a file atomically. The bytes go to a temporary file beside the destination, which
/// commit() renames and the destructor otherwise removes. Missing folders are created.
class PendingFile {
 public:
  explicit PendingFile(const std::filesystem::path& destination);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// The absolute path of the temporary file.
  [[nodiscard]] const std::filesystem::path& path() const { return draft_; }
  void write(std::string_view bytes);
  void commit();
  /// Keeps the bytes under an unused name beside the destination, and returns that.
  std::filesystem::path keep();

  /// Removes all temporary files, for a program that is about to exit without unwinding.
  static void abandonAll();

 private:
  std::filesystem::path destination_;
  std::filesystem::path draft_;
};

/// Commits files that took long to make. If one cannot take its name, it is kept under another,
/// which the Failure gives.
void commitOrKeep(std::initializer_list<PendingFile*> files);

/// Returns a.png for the number 1, a-2.png for 2, and so on.
std::filesystem::path numbered(std::filesystem::path path, int number);
/// The first of those at which nothing exists.
std::filesystem::path unusedPath(const std::filesystem::path& path);

void writeFile(const std::filesystem::path& path, std::string_view bytes);
/// Writes the copy atomically.
void copyFile(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace spindrift
