#include "image/gzip.hpp"

#include <zlib.h>

#include <array>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace spindrift {

namespace {

/// Stops soon after `bytes` passes `length`. Returns whether the data came to its end.
bool inflateInto(std::string& bytes, std::string_view packed, std::size_t length) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
  stream.avail_in = static_cast<uInt>(packed.size());
  constexpr int eitherHeader = MAX_WBITS + 32;
  int status = inflateInit2(&stream, eitherHeader);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&stream, inflateEnd);
  for (std::array<char, 65536> piece{}; status == Z_OK && bytes.size() <= length;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(piece.data(), piece.size() - stream.avail_out);
  }
  return status == Z_STREAM_END;
}

}  // namespace

std::string inflated(std::string_view packed, std::size_t limit) {
  std::string bytes;
  const bool whole = inflateInto(bytes, packed, limit);
  if (bytes.size() > limit) {
    throw InputError("it unpacks past the limit of {}", formatBytes(limit));
  }
  if (!whole) {
    throw InputError("it is damaged or cut short");
  }
  return bytes;
}

std::string inflatedStart(std::string_view packed, std::size_t length) {
  std::string bytes;
  inflateInto(bytes, packed, length);
  return bytes;
}

}  // namespace spindrift
