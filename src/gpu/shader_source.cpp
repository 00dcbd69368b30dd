#include "gpu/shader_source.hpp"

#include <fmt/format.h>

#include <bit>

#include "base/resources.hpp"
#include "scene/parameters.hpp"

namespace spindrift::gpu {

namespace {

using Files = std::initializer_list<std::string_view>;

std::string joined(Files files) {
  std::string text;
  for (const std::string_view file : files) {
    text += resource(fmt::format("shaders/{}", file));
  }
  return text;
}

/// A struct of ints as a GLSL constructor call.
template <class Ints>
std::string constructor(std::string_view type, const Ints& value) {
  const auto members = std::bit_cast<std::array<int, sizeof value / sizeof(int)>>(value);
  return fmt::format("{}({})", type, fmt::join(members, ", "));
}

std::string flag(std::string_view name, bool value) {
  return fmt::format("const bool {} = {};\n", name, value);
}

std::string forceCalls(const std::vector<ForceForm>& forces) {
  std::string text = "vec2 applyForces(int t, Body body) {\n  Force force;\n";
  for (std::size_t i = 0; i < forces.size(); ++i) {
    const auto [kind, varies, reaches, rests] = forces[i];
    text += fmt::format(
        "  force = specialised(ticks[t].forces[{}], {}, {}, {});\n"
        "  if (force.kind >= 0) body.velocity = withinReach(force, body, {}Force(force, body));\n",
        i, varies, reaches, rests, forceKinds()[kind].name);
  }
  return text + "  return body.velocity;\n}\n";
}

std::string particleMath(const Variant& variant) {
  return joined({"shared/noise.glsl", "shared/forces.glsl", "shared/obstacles.glsl",
                 "shared/emitters.glsl", "shared/particle.glsl", "passes/layer.glsl"}) +
         variant.forceCalls +
         joined({"shared/lifecycle.glsl", "shared/sprites.glsl", "shared/appearance.glsl",
                 "shared/composite.glsl", "passes/chunk.glsl", "passes/sums.glsl"});
}

std::string mathFor(const Variant& variant) {
  switch (variant.pass) {
    case Pass::particles: return particleMath(variant) + joined({"passes/scatter.glsl"});
    case Pass::winners: return particleMath(variant);
    case Pass::quads:
    case Pass::composite:
      return joined({"passes/layer.glsl", "shared/sprites.glsl", "shared/composite.glsl",
                     "passes/sums.glsl"});
    case Pass::trails: return {};
    default: return joined({"shared/glow.glsl", "shared/look.glsl", "passes/pyramid.glsl"});
  }
}

}  // namespace

bool canReadAhead(const LayerPlan& plan) {
  // A copy of the plan that a long loop indexes could land in slow memory.
  return plan.ticks.size() == 1 && plan.form.obstacleCount == 0;
}

Variant layerVariant(Pass pass, const LayerPlan& plan, bool readsAhead) {
  const kernel::Form& form = plan.form;
  if (pass == Pass::quads || pass == Pass::composite) {
    // These see only how the layer is drawn, so layers that move differently share them.
    const kernel::Form drawn{.method = form.method,
                             .shape = pass == Pass::quads ? form.shape : 0,
                             .blend = form.blend,
                             .inLight = form.inLight,
                             .flash = form.flash,
                             .rotates = pass == Pass::quads ? form.rotates : 0};
    return {pass, fmt::format("const Form form = {};\n", constructor("Form", drawn)), {}};
  }
  std::vector<std::string> ramps;
  for (const kernel::Ramp& ramp : plan.ramps) {
    ramps.push_back(constructor("Ramp", ramp));
  }
  return {pass,
          fmt::format("const Form form = {};\nconst Ramp ramps[rampCount] = Ramp[]({});\n{}{}{}",
                      constructor("Form", form), fmt::join(ramps, ", "),
                      flag("previews", plan.previews), flag("severalTicks", plan.ticks.size() > 1),
                      readsAhead && canReadAhead(plan) ? "#define READS_AHEAD\n" : ""),
          forceCalls(plan.forces)};
}

Variant trailsVariant(const kernel::Fading& fading, bool fades) {
  return {Pass::trails,
          flag("blurs", fading.inverseWidth < 1) + flag("flash", fading.flash != 0) +
              flag("fades", fades),
          {}};
}

Variant finishVariant(const kernel::Finish& finish) {
  return {Pass::finish, flag("glows", finish.glow > 0) + flag("inLight", finish.inLight != 0), {}};
}

std::string_view nameOf(Pass pass) {
  constexpr std::array names{"particles.comp",   "winners.frag",   "quad.frag",
                             "composite.frag",   "trails.frag",    "glow_start.frag",
                             "glow_shrink.frag", "glow_grow.frag", "finish.frag"};
  return names.at(static_cast<std::size_t>(pass));
}

std::vector<gl::ShaderSource> shaderSources(const Variant& variant) {
  const std::string head =
      "#version 430 core\n" + joined({"passes/dialect.glsl", "shared/blocks.glsl"});
  const std::string body = head + variant.constants +
                           joined({"shared/exact.glsl", "shared/random.glsl", "shared/color.glsl",
                                   "shared/trails.glsl"}) +
                           mathFor(variant) +
                           joined({fmt::format("passes/{}", nameOf(variant.pass))});
  if (variant.pass == Pass::particles) {
    return {{GL_COMPUTE_SHADER, body}};
  }
  const std::string vertex =
      joined({variant.pass == Pass::quads ? "passes/quad.vert" : "passes/screen.vert"});
  return {{GL_VERTEX_SHADER, head + vertex}, {GL_FRAGMENT_SHADER, body}};
}

}  // namespace spindrift::gpu
