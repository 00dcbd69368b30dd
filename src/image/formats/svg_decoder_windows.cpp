// The Windows build has no librsvg, which would need a Rust toolchain.

#include "image/formats/formats.hpp"

namespace spindrift {

namespace {

[[noreturn]] void refuse() {
  throw InputError("Spindrift for Windows cannot read SVG; export the drawing as a large PNG");
}

}  // namespace

StoredImage decodeSvg(std::string_view /*bytes*/, Decode /*decode*/) { refuse(); }

Image drawSvg(std::string_view /*source*/, Size /*size*/) { refuse(); }

}  // namespace spindrift
