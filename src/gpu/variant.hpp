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
  expose,
  overlay,
  paste,
  surface,
  shutter,
  volumeDeposit,
  volumeScan,
  warp
};

/// A shader, and the layer structure that is compiled into it. It holds none of a scene's text.
struct Variant {
  Shader shader;
  kernel::ShaderKey key{};
  std::array<kernel::RampKey, kernel::rampCount> ramps{};
  std::vector<ForceKey> forces{};
  int columns = 0;
  bool previews = false;
  bool severalTicks = false;
  std::vector<int> fields{};  ///< The kernel::FieldKind of each coupling.
  kernel::StencilPass pass{};
  std::vector<FormulaKey> formulas{};

  /// The key is equal for variants that generate the same GLSL.
  [[nodiscard]] std::vector<int> cacheKey() const;
};

/// `shader` must be particles, winners, volumeDeposit, quads, composite, expose or hold.
Variant layerVariant(Shader shader, const LayerPlan& plan);

Variant depositVariant(int fieldKind, int columns);
Variant stencilVariant(kernel::StencilPass pass);

/// Every variant that these plans use, without duplicates.
std::vector<Variant> variantsFor(std::span<const LayerPlan> plans);

/// Whether the layer's pixels go to the highest slot, by atomics.
bool claimsPixels(const kernel::DrawingKey& key);

/// Packs the plan's ticks in the layout of TickBlock in layer.glsl.
std::vector<std::uint32_t> packTicks(const LayerPlan& plan);

std::string_view nameOf(Shader shader);
std::vector<gl::ShaderSource> shaderSources(const Variant& variant);

}  // namespace spindrift::gpu
