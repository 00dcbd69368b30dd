#include "base/file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <random>
#include <set>
#include <system_error>

#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace spindrift {

namespace fs = std::filesystem;

namespace {

std::mutex draftsLock;
std::set<fs::path> drafts;

std::string lastError() { return std::generic_category().message(errno); }

}  // namespace

std::string readStartOf(const fs::path& path, std::size_t length) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 65536> piece{};
  while (bytes.size() < length && (file.read(piece.data(), piece.size()) || file.gcount() > 0)) {
    bytes.append(piece.data(),
                 std::min(static_cast<std::size_t>(file.gcount()), length - bytes.size()));
  }
  if (!file && !file.eof()) {
    throw InputError("{}: cannot read it: {}", path.string(), lastError());
  }
  return bytes;
}

std::string readFile(const fs::path& path, std::size_t limit) {
  std::string bytes = readStartOf(path, std::max(limit, limit + 1));
  if (bytes.size() > limit) {
    throw InputError("{}: the file is over the limit of {}", path.string(), formatBytes(limit));
  }
  return bytes;
}

void requireReplaceable(const fs::path& output, std::span<const fs::path> inputs) {
  std::error_code absent;
  const fs::path file = fs::weakly_canonical(fs::absolute(output), absent);
  if (!fs::is_regular_file(file, absent)) {
    return;
  }
  for (const fs::path& input : inputs) {
    if (fs::equivalent(file, input, absent)) {
      throw InputError("{}: that would replace {}, which the scene reads; choose another name",
                       output.string(), input.filename().string());
    }
  }
  // A rename ignores the file's permissions, and mayWrite() is always true for the superuser.
  if ((fs::status(file).permissions() & fs::perms::owner_write) == fs::perms::none ||
      !mayWrite(file)) {
    throw InputError("{}: the file is read-only; choose another name", output.string());
  }
}

std::string extensionOf(const fs::path& path) { return lowerCase(path.extension().string()); }

void PendingFile::abandonAll() {
  draftsLock.lock();  // It stays locked, so that no other thread can create a file.
  for (const fs::path& draft : drafts) {
    std::error_code ignored;
    fs::remove(draft, ignored);
  }
}

PendingFile::PendingFile(const fs::path& destination) {
  std::error_code error;
  // A device or a pipe is written in place: renaming over it would destroy it.
  if (fs::is_other(destination, error)) {
    destination_ = draft_ = fs::absolute(destination);
    return;
  }
  requireReplaceable(destination);
  destination_ = fs::weakly_canonical(fs::absolute(destination), error);
  if (!error && fs::is_directory(destination_)) {
    error = std::make_error_code(std::errc::is_a_directory);
  }
  if (!error) {
    fs::create_directories(destination_.parent_path(), error);
  }
  if (error) {
    throw Failure("cannot write {}: {}", destination.string(), error.message());
  }
  draft_ =
      destination_.parent_path() / fmt::format(".spindrift-{:08x}.part", std::random_device()());
  const std::scoped_lock lock(draftsLock);
  write({});
  drafts.insert(draft_);
}

PendingFile::~PendingFile() {
  if (draft_ != destination_) {
    std::error_code ignored;
    fs::remove(draft_, ignored);
    const std::scoped_lock lock(draftsLock);
    drafts.erase(draft_);
  }
}

void PendingFile::write(std::string_view bytes) {
  std::ofstream file(draft_, std::ios::binary);
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file) {
    throw Failure("cannot write {}: {}", destination_.string(), lastError());
  }
}

void PendingFile::commit() {
  if (draft_ == destination_) {
    return;
  }
  std::error_code error = syncToDisk(draft_);
  std::error_code ignored;
  if (const fs::file_status old = fs::status(destination_, ignored); fs::is_regular_file(old)) {
    fs::permissions(draft_, old.permissions(), ignored);
  }
  if (!error) {
    fs::rename(draft_, destination_, error);
  }
  if (error) {
    throw Failure("cannot write {}: {}", destination_.string(), error.message());
  }
}

fs::path PendingFile::keep() {
  std::error_code error;
  const fs::path kept = unusedPath(destination_);
  fs::rename(draft_, kept, error);
  const std::scoped_lock lock(draftsLock);
  drafts.erase(draft_);
  return destination_ = draft_ = error ? draft_ : kept;
}

void commitOrKeep(std::initializer_list<PendingFile*> files) {
  std::string message;
  for (PendingFile* file : files) {
    try {
      file->commit();
    } catch (const Failure& failure) {
      if (std::error_code gone; !fs::exists(file->path(), gone)) {
        throw;
      }
      message += fmt::format("{}{}; it is kept as {}", message.empty() ? "" : "; ", failure.what(),
                             file->keep().string());
    }
  }
  if (!message.empty()) {
    throw Failure("{}", message);
  }
}

fs::path numbered(fs::path path, int number) {
  return number == 1 ? path
                     : path.replace_filename(fmt::format("{}-{}{}", path.stem().string(), number,
                                                         path.extension().string()));
}

fs::path unusedPath(const fs::path& path) {
  int number = 1;
  for (std::error_code none; fs::exists(fs::symlink_status(numbered(path, number), none));) {
    ++number;
  }
  return numbered(path, number);
}

void writeFile(const fs::path& path, std::string_view bytes) {
  PendingFile file(path);
  file.write(bytes);
  file.commit();
}

void copyFile(const fs::path& from, const fs::path& to) {
  PendingFile file(to);
  std::ofstream copy(file.path(), std::ios::binary);
  std::ifstream original(from, std::ios::binary);
  if (original.peek() != EOF) {
    copy << original.rdbuf();
  }
  copy.close();
  if (std::error_code none;
      !copy || fs::file_size(file.path(), none) != fs::file_size(from, none)) {
    throw Failure("cannot write {}: {}", to.string(), lastError());
  }
  file.commit();
}

}  // namespace spindrift
