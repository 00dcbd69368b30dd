#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "image/image.hpp"

struct _PangoLayout;

namespace spindrift {

/// Text in any script that the installed fonts have, laid out for the window. Lengths are in
/// pixels, and offsets are in bytes.
class ShapedText {
 public:
  /// With a `wrapWidth`, the text breaks into lines of at most that width.
  ShapedText(std::string_view text, double emPixels, int wrapWidth = 0);

  [[nodiscard]] Size size() const;
  /// From the top to the first line's baseline.
  [[nodiscard]] int baseline() const;
  /// White on a transparent image, which is cut off at 4096 pixels.
  [[nodiscard]] Image draw() const;

  // These are for text of one line.
  [[nodiscard]] int caretAt(std::size_t offset) const;
  [[nodiscard]] std::size_t offsetAt(int x) const;
  /// The stretches of x that a selection covers. There are several where directions are mixed.
  [[nodiscard]] std::vector<std::pair<int, int>> spansOf(std::size_t from, std::size_t to) const;

 private:
  std::shared_ptr<_PangoLayout> layout_;
};

/// A byte that is no UTF-8 becomes U+FFFD.
std::u32string codePointsOf(std::string_view text);
std::string utf8Of(std::u32string_view codePoints);

}  // namespace spindrift
