#include <cmath>
#include <cstdlib>
#include <sstream>

#include "model/formats/formats.hpp"

namespace spindrift {

/// Every reader gets the input, and may refuse it. What one accepts must give finite samples.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  for (const auto reader : {readGltf, readObj, readPly, readStl, readPointTable}) {
    std::istringstream stream(std::string(data, size));
    ModelInput input(stream, size);
    Companions none;
    try {
      for (const ModelSample& sample : samplesOf(reader(input, none), 16)) {
        for (int axis = 0; axis < 3; ++axis) {
          if (!std::isfinite(sample.position[axis]) || !std::isfinite(sample.normal[axis])) {
            std::abort();
          }
        }
      }
    } catch (const InputError&) {
      // Input may be refused.
    }
  }
  return 0;
}

}  // namespace spindrift
