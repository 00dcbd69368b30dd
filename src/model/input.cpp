#include "model/input.hpp"

#include <charconv>
#include <limits>
#include <utility>

#include "image/encoding.hpp"
#include "image/formats/glib.hpp"
#include "model/limits.hpp"

namespace spindrift {

namespace {

constexpr std::size_t inputPieceBytes = std::size_t{1} << 18;

}  // namespace

ModelInput::ModelInput(std::istream& stream, std::uint64_t size, Progress progress)
    : stream_(stream), size_(size), progress_(std::move(progress)) {}

std::string ModelInput::readPiece(std::size_t length) {
  std::string piece(std::min<std::uint64_t>(length, size_ - consumed_), '\0');
  if (!stream_.read(piece.data(), std::ssize(piece))) {
    throw InputError("cannot read all of it");
  }
  consumed_ += piece.size();
  return piece;
}

std::string ModelInput::converted(std::string piece) {
  if (utf16Mark_.empty() || piece.size() < 2) {
    return piece;
  }
  // A piece must not end within a surrogate pair.
  const char high = piece[piece.size() - (utf16Mark_[0] == '\xff' ? 1 : 2)];
  if ((high & 0xfc) == 0xd8) {
    piece += readPiece(2);
  }
  return asUtf8(utf16Mark_ + piece);
}

bool ModelInput::fill() {
  if (consumed_ == size_) {
    return false;
  }
  buffer_.erase(0, std::exchange(at_, 0));
  buffer_ += converted(readPiece(inputPieceBytes));
  report();
  return true;
}

void ModelInput::report() const {
  if (progress_) {
    progress_(static_cast<double>(consumed_) / static_cast<double>(size_));
  }
}

void ModelInput::expectText() {
  const std::string_view start = peek(3);
  if (start == "\xef\xbb\xbf") {
    at_ += 3;
  } else if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) {
    utf16Mark_ = start.substr(0, 2);
    buffer_ = converted(buffer_.substr(2));
  }
}

std::string_view ModelInput::peek(std::size_t count) {
  while (buffer_.size() - at_ < count && fill()) {
  }
  return std::string_view(buffer_).substr(at_, count);
}

std::string_view ModelInput::bytes(std::size_t count) {
  const std::string_view found = peek(count);
  if (found.size() < count) {
    throw InputError("the file ends too soon");
  }
  at_ += count;
  return found;
}

std::optional<std::string_view> ModelInput::line() {
  std::size_t length = 0;
  do {
    const char* start = buffer_.data() + at_;
    length = std::find_if(start + length, start + (buffer_.size() - at_),
                          [](char letter) { return letter == '\n' || letter == '\r'; }) -
             start;
    requireAtMost(length, maxModelLineBytes, "bytes in a line");
  } while (at_ + length + 1 >= buffer_.size() && fill());
  const std::string_view rest = std::string_view(buffer_).substr(at_);
  if (rest.empty()) {
    return std::nullopt;
  }
  at_ += std::min(rest.size(), length + (rest.substr(length).starts_with("\r\n") ? 2 : 1));
  ++lineNumber_;
  return rest.substr(0, length);
}

std::string_view takeWord(std::string_view& text) {
  const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
  const auto start = std::ranges::find_if_not(text, isBlank);
  const auto end = std::find_if(start, text.end(), isBlank);
  text = {end, text.end()};
  return {start, end};
}

std::optional<double> parseReal(std::string_view text) {
  if (text.starts_with('+')) {
    text.remove_prefix(1);
  }
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error == std::errc() && stop == end) {
    return number;
  }
  // Old Windows programs write 1.#INF and -1.#IND.
  if ((error == std::errc::result_out_of_range && stop == end) || text.starts_with("1.#") ||
      text.starts_with("-1.#")) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::nullopt;
}

double takeReal(std::string_view& text) {
  const std::string_view word = takeWord(text);
  if (const std::optional<double> number = parseReal(word)) {
    return *number;
  }
  throw word.empty() ? InputError("a number is missing")
                     : InputError("'{}' is not a number", printable(word));
}

std::string printable(std::string_view text, std::size_t length) {
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return GlibText(g_utf8_make_valid(shown.c_str(), -1)).get();
}

}  // namespace spindrift
