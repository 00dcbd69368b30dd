#pragma once

#include <vector>

#include "gl/program.hpp"
#include "sim/plan.hpp"

namespace spindrift::gpu {

enum class Shader {
  particles,
  winners,
  quads,
  composite,
  hold,
  blur,
  fade,
  downsample,
  halve,
  upsample,
  finish,
  deposit,
  stencil,
  expose
};

/// A shader, and the structure of a layer that is compiled into it. It holds none of a scene's
/// text.
struct Variant {
  Shader shader;
  kernel::ShaderKey key{};
  std::array<kernel::RampKey, kernel::rampCount> ramps{};
  std::vector<ForceKey> forces{};
  int columns = 0;
  bool previews = false;
  bool severalTicks = false;
  std::vector<int> fields{};  ///< Their kinds.
  kernel::StencilPass pass{};
  std::vector<FormulaKey> formulas{};

  /// Equal for variants that give the same text.
  [[nodiscard]] std::vector<int> cacheKey() const;
};

/// For the particles, winners, quads, composite, expose and hold shaders.
Variant layerVariant(Shader shader, const LayerPlan& plan);

Variant depositVariant(int fieldKind, int columns);
Variant stencilVariant(kernel::StencilPass pass);

/// All that frames of these plans use, without repeats.
std::vector<Variant> variantsFor(std::span<const LayerPlan> plans);

/// Whether the layer's pixels go to the highest slot, by atomics.
bool claimsPixels(const kernel::DrawingKey& key);

/// The plan's ticks, as layer.glsl declares them for its variants.
std::vector<std::uint32_t> packTicks(const LayerPlan& plan);

std::string_view nameOf(Shader shader);
std::vector<gl::ShaderSource> shaderSources(const Variant& variant);

}  // namespace spindrift::gpu
