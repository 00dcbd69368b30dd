#pragma once

#include <string>
#include <vector>

#include "gl/objects.hpp"
#include "sim/plan.hpp"

namespace spindrift::gpu {

enum class Pass {
  particles,
  winners,
  quads,
  composite,
  trails,
  glowStart,
  glowShrink,
  glowGrow,
  finish
};

/// A pass, specialised by GLSL constants. They state a scene's structure and never its values, so
/// dragging a slider compiles nothing.
struct Variant {
  Pass pass;
  std::string constants{};
  std::string forceCalls{};
  auto operator<=>(const Variant&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Reading ahead loads the plan, and each pixel's sum, before they are needed. It gives the same
/// result, and suits some drivers.
bool canReadAhead(const LayerPlan& plan);

/// For the particles, winners, quads and composite passes.
Variant layerVariant(Pass pass, const LayerPlan& plan, bool readsAhead = false);
Variant trailsVariant(const kernel::Fading& fading, bool fades);
Variant finishVariant(const kernel::Finish& finish);

std::string_view nameOf(Pass pass);

/// The whole text of each stage: the shared math, then the pass's thin entry point.
std::vector<gl::ShaderSource> shaderSources(const Variant& variant);

}  // namespace spindrift::gpu
