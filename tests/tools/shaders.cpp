// spindrift_shaders FOLDER writes out every shader that the built-in scenes can use, for
// validation. With --build in place of a folder, it has the preferred card's driver build them.

#include <fmt/format.h>

#include "base/file.hpp"
#include "gl/headless.hpp"
#include "gpu/variant.hpp"
#include "scene/builtin.hpp"
#include "sim/shader_keys.hpp"

namespace spindrift {

namespace {

std::vector<gpu::Variant> variantsInUse() {
  std::vector<LayerPlan> plans;
  for (const std::string_view name : builtinSceneNames()) {
    const Scene scene = builtinScene(name);
    for (const Size size : {stageSizeOf(scene), Size{3840, 2160}}) {
      const std::vector<LayerPlan> more = shaderKeysOf(scene, {size}, Pace::live);
      plans.insert(plans.end(), more.begin(), more.end());
    }
  }
  Scene scene = builtinScene("flow");
  std::ranges::copy(shaderKeysOf(scene, {.size = {64, 64}, .supersample = 2}, Pace::offline),
                    std::back_inserter(plans));
  std::vector<gpu::Variant> variants = gpu::variantsFor(plans);
  variants.push_back(gpu::layerVariant(gpu::Shader::expose, plans.back()));
  variants.push_back({gpu::Shader::shutter});
  return variants;
}

void writeAll(const std::filesystem::path& folder) {
  for (int number = 0; const gpu::Variant& variant : variantsInUse()) {
    for (const gl::ShaderSource& source : shaderSources(variant)) {
      writeFile(folder / fmt::format("{}-{}{}", number, nameOf(variant.shader),
                                     source.stage == GL_VERTEX_SHADER ? ".vert" : ""),
                source.text);
    }
    ++number;
  }
}

void buildAll() {
  const gl::HeadlessContext context(gl::preferredCard(gl::listCards()).value_or(gl::Card()).index);
  const std::vector<gpu::Variant> variants = variantsInUse();
  for (int number = 0; const gpu::Variant& variant : variants) {
    // Beside what the driver prints, so that a fault has a name.
    fmt::print(stderr, "Building {}-{}\n", number++, nameOf(variant.shader));
    gl::makeProgram(nameOf(variant.shader), shaderSources(variant));
  }
  fmt::print("{} programs built by {}\n", variants.size(), context.driver().renderer);
}

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  const std::string argument = argc > 1 ? argv[1] : ".";
  argument == "--build" ? spindrift::buildAll() : spindrift::writeAll(argument);
}
