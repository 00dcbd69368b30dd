#pragma once

#include <fstream>
#include <memory>

#include "image/image.hpp"

// Writers that take an image a few rows at a time, so that it can be larger than memory.
namespace spindrift {

struct RowFormat {
  Size size;
  int depth = 8;
  bool opaque = false;     ///< Omits a TIFF's alpha channel, which print shops prefer.
  double dpi = 0;          ///< 0 writes no resolution.
  bool wideRange = false;  ///< Makes an EXR hold 32-bit floats instead of halves.
};

/// The output stream must outlive the writer.
class RowWriter {
 public:
  virtual ~RowWriter() = default;

  /// Appends `count` rows of `image`, which must be as wide as the output.
  virtual void write(const Image& image, int first, int count) = 0;
  virtual void finish() = 0;
};

/// The PNG and TIFF writers take sRGB with straight alpha, in 8 or 16 bits.
std::unique_ptr<RowWriter> makePngWriter(std::ostream& to, const RowFormat& format);
std::unique_ptr<RowWriter> makeTiffWriter(std::ostream& to, const RowFormat& format);
/// The EXR writer takes premultiplied linear floats.
std::unique_ptr<RowWriter> makeExrWriter(std::ofstream& to, const RowFormat& format);

}  // namespace spindrift
