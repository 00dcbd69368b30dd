#include "fuzz.hpp"
#include "image/decode.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  constexpr std::size_t quick = 1 << 16;
  try {
    if (spindrift::decodeImage({data, size}, spindrift::Decode::sizeOnly).size.area() <= quick) {
      spindrift::decodeImage({data, size});
    }
  } catch (const spindrift::InputError&) {
    // Input may be refused.
  }
  return 0;
}
