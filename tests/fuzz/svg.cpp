#include "image/svg/svg.hpp"

#include "base/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    spindrift::svgWarningsFor({data, size});
  } catch (const spindrift::InputError&) {
    // Input may be refused.
  }
  return 0;
}
