#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  return spindrift::fuzz::check([&] {
    return spindrift::parseScene({data, size}, "fuzz", spindrift::fuzz::anyImage);
  });
}
