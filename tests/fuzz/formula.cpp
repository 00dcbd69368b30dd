#include "fuzz.hpp"
#include "scene/formulas.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace spindrift;  // NOLINT(google-build-using-namespace)
  return fuzz::check([&] {
    Scene scene;
    Layer& layer = scene.layers.emplace_back();
    layer.parameters["twist"] = 1;
    Force& force = layer.forces.emplace_back(makeForce(forceKind("formula")));
    force.code.assign(data, size);
    programOf(layer, force.code, formula::ResultType::vector);
    // A comment may hold any bytes, but neither a file nor the panel can bring those.
    return isUtf8(force.code) ? scene : Scene();
  });
}
