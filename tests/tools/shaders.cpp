// spindrift_shaders FOLDER writes out every shader that the built-in scenes use, for validation.

#include <fmt/core.h>

#include <set>

#include "base/file.hpp"
#include "cpu/cpu_backend.hpp"
#include "gpu/shader_source.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "sim/simulation.hpp"

namespace {

using spindrift::gpu::Pass;

std::set<spindrift::gpu::Variant> variantsInUse() {
  std::set<spindrift::gpu::Variant> variants{
      {Pass::glowStart}, {Pass::glowShrink}, {Pass::glowGrow}};
  const auto backend = spindrift::makeCpuBackend();
  for (const std::string_view name : spindrift::builtinSceneNames()) {
    const spindrift::Scene scene = withCount(spindrift::builtinScene(name), 200'000);
    const spindrift::Simulation simulation(*backend, scene, {stageSizeOf(scene)});
    variants.insert(spindrift::gpu::trailsVariant(planFading(scene, simulation.view(), {}), true));
    variants.insert(spindrift::gpu::finishVariant(planFinish(scene, simulation.view(), {})));
    spindrift::LayerPlan plan = simulation.previewPlan(0);
    plan.previews = false;
    for (const Pass pass : {Pass::particles, Pass::quads, Pass::composite}) {
      variants.insert(layerVariant(pass, plan));
    }
    variants.insert(layerVariant(Pass::particles, plan, true));
    if (plan.form.blend == spindrift::kernel::blendReplace) {
      variants.insert(layerVariant(Pass::winners, plan));
    }
  }
  return variants;
}

}  // namespace

int main(int argc, char** argv) {
  int number = 0;
  for (const spindrift::gpu::Variant& variant : variantsInUse()) {
    for (const spindrift::gl::ShaderSource& source : shaderSources(variant)) {
      const std::string name = fmt::format("{}-{}{}", number++, nameOf(variant.pass),
                                           source.stage == GL_VERTEX_SHADER ? ".vert" : "");
      spindrift::writeFile(std::filesystem::path(argc > 1 ? argv[1] : ".") / name, source.text);
    }
  }
}
