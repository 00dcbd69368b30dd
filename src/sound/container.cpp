#include "sound/container.hpp"

#include <algorithm>
#include <fstream>
#include <numeric>
#include <optional>
#include <string>

namespace spindrift {

namespace {

constexpr std::size_t headerBytes = 28;

/// Bytes that cannot be read are zero.
std::string bytesAt(const std::filesystem::path& file, std::uint64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  std::ifstream(file, std::ios::binary)
      .seekg(static_cast<std::streamoff>(offset))
      .read(bytes.data(), static_cast<std::streamsize>(count));
  return bytes;
}

std::uint64_t bigEndian(std::string_view bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), std::uint64_t{0},
                         [](std::uint64_t high, std::uint8_t low) { return high << 8 | low; });
}

std::uint64_t littleEndian(std::string bytes) {
  std::ranges::reverse(bytes);
  return bigEndian(bytes);
}

/// The size that the header gives the file. Most formats leave their first 8 bytes out of it.
std::optional<std::uint64_t> statedSizeIn(const std::string& header) {
  return header.starts_with("RIFF")   ? std::optional(littleEndian(header.substr(4, 4)))
         : header.starts_with("RF64") ? std::optional(littleEndian(header.substr(20, 8)))
         : header.starts_with("riff") ? std::optional(littleEndian(header.substr(16, 8)))
         : header.starts_with("FORM") ? std::optional(bigEndian(header.substr(4, 4)))
                                      : std::nullopt;
}

/// A writer that cannot seek back states the size of no samples, or about the most that it can.
bool isPlaceholder(std::uint64_t stated, std::uint64_t size) {
  constexpr std::uint64_t largestHeader = 128;
  return (stated <= largestHeader && stated + 8 < size) ||
         (stated > size && stated >= 0x7f00'0000 &&
          (stated <= 0x8000'0000 + largestHeader || stated >> 16 == 0xffff || stated >> 62 != 0));
}

/// A whole Ogg file ends with a whole page that is marked as the last (RFC 3533).
bool endsWithLastPage(std::string_view tail) {
  constexpr std::size_t flagsAt = 5;
  constexpr std::size_t tableAt = 27;
  constexpr int lastPage = 4;
  const std::size_t start = tail.rfind(std::string_view("OggS\0", flagsAt));
  if (start == std::string_view::npos || tail.size() - start < tableAt) {
    return false;
  }
  const std::string_view page = tail.substr(start);
  const auto segments = static_cast<std::uint8_t>(page[tableAt - 1]);
  std::size_t length = tableAt + segments;
  for (const char segment : page.substr(tableAt, segments)) {
    length += static_cast<std::uint8_t>(segment);
  }
  return (page[flagsAt] & lastPage) != 0 && length <= page.size();
}

}  // namespace

Completeness completenessOf(const std::filesystem::path& file) {
  using enum Completeness;
  std::error_code missing;
  const std::uint64_t size = std::filesystem::file_size(file, missing);
  const std::string header = bytesAt(file, 0, headerBytes);
  if (header.starts_with("OggS")) {
    constexpr std::uint64_t largestPage = 65'307;
    const std::uint64_t count = std::min(size, largestPage);
    return endsWithLastPage(bytesAt(file, size - count, count)) ? unknown : cutShort;
  }
  const std::optional<std::uint64_t> stated = statedSizeIn(header);
  if (!stated) {
    return unknown;
  }
  return isPlaceholder(*stated, size) ? streamed : *stated > size ? cutShort : unknown;
}

bool isStreamedRf64(const std::filesystem::path& file) {
  return bytesAt(file, 0, 4) == "RF64" && completenessOf(file) == Completeness::streamed;
}

}  // namespace spindrift
