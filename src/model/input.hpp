#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "base/progress.hpp"

namespace spindrift {

/// Reads a stream as lines or as bytes, a piece at a time, and reports its progress. A view that it
/// returns lasts until the next read.
class ModelInput {
 public:
  ModelInput(std::istream& stream, std::uint64_t size, Progress progress = {});

  /// Drops a byte-order mark, and converts UTF-16 from here on. Call it before any read.
  void expectText();
  /// Lines end in LF, CRLF or CR.
  std::optional<std::string_view> line();
  /// Throws an InputError if the stream ends first.
  std::string_view bytes(std::size_t count);
  /// Returns at most `count` bytes, and leaves them unread.
  std::string_view peek(std::size_t count);
  /// Reports the progress so far, which lets the caller cancel.
  void report() const;

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::size_t lineNumber() const { return lineNumber_; }

 private:
  bool fill();
  std::string readPiece(std::size_t length);
  std::string converted(std::string piece);

  std::istream& stream_;
  std::uint64_t size_;
  Progress progress_;
  std::uint64_t consumed_ = 0;
  std::string buffer_;
  std::size_t at_ = 0;
  std::size_t lineNumber_ = 0;
  std::string utf16Mark_;
};

/// Removes the first word from `text` and returns it. It is empty if there is none.
std::string_view takeWord(std::string_view& text);

/// Unlike parseNumber(), this takes a plus sign, and the usual spellings of NaN and infinity.
std::optional<double> parseReal(std::string_view text);

/// Removes a number from `text`, or throws an InputError.
double takeReal(std::string_view& text);

/// Shortens a part of a file for a message, and replaces what is not text.
std::string printable(std::string_view text, std::size_t length = 40);

template <class Number>
Number numberAt(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(Number)> copy{};
  std::copy_n(bytes, copy.size(), copy.begin());
  if (order != std::endian::native) {
    std::ranges::reverse(copy);
  }
  return std::bit_cast<Number>(copy);
}

}  // namespace spindrift
