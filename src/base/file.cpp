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

std::string lastError() { return std::generic_category().message(errno); }

}  // namespace

std::string readFile(const fs::path& path, std::size_t limit) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 65536> piece{};
  while (file.read(piece.data(), piece.size()) || file.gcount() > 0) {
    bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > limit) {
      throw InputError("{}: the file is over the limit of {}", path.string(), formatBytes(limit));
    }
  }
  if (!file.eof()) {
    throw InputError("{}: cannot read it: {}", path.string(), lastError());
  }
  return bytes;
}

std::string extensionOf(const fs::path& path) { return lowerCase(path.extension().string()); }

namespace {

std::mutex draftsLock;
std::set<fs::path> drafts;

}  // namespace

void PendingFile::abandonAll() {
  draftsLock.lock();  // For good, so that no other thread starts one.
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
  if (!error && fs::exists(destination_)) {
    std::error_code unsupported;
    fs::permissions(draft_, fs::status(destination_).permissions(), unsupported);
  }
  if (!error) {
    fs::rename(draft_, destination_, error);
  }
  if (error) {
    throw Failure("cannot write {}: {}", destination_.string(), error.message());
  }
}

void writeFile(const fs::path& path, std::string_view bytes) {
  PendingFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace spindrift
