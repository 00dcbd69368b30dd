#include "fuzz.hpp"
#include "scene/builtin.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  return spindrift::fuzz::check([&] {
    static const spindrift::Scene original = spindrift::builtinScene("waterfall");
    spindrift::Scene scene = original;
    applySetting(scene, {data, size});
    return scene;
  });
}
