#pragma once

#include <fstream>
#include <memory>

#include "image/image.hpp"

// Picture files that are written a few rows at a time, and so can be larger than memory.
namespace spindrift {

struct RowFormat {
  Size size;
  int depth = 8;
  bool opaque = false;     ///< A TIFF then goes without alpha, as printers like it.
  double dpi = 0;          ///< 0 leaves it unsaid.
  bool wideRange = false;  ///< An EXR then holds whole floats, and not halves.
};

/// Its stream must outlive it.
class RowWriter {
 public:
  virtual ~RowWriter() = default;

  /// Takes `count` rows of an image that is as wide as the picture.
  virtual void write(const Image& image, int first, int count) = 0;
  virtual void finish() = 0;
};

/// These two take sRGB with straight alpha, in 8 or 16 bits.
std::unique_ptr<RowWriter> makePngWriter(std::ostream& to, const RowFormat& format);
std::unique_ptr<RowWriter> makeTiffWriter(std::ostream& to, const RowFormat& format);
/// This takes premultiplied floats of linear light.
std::unique_ptr<RowWriter> makeExrWriter(std::ofstream& to, const RowFormat& format);

}  // namespace spindrift
