// The shared files that read a layer's plan. What are globals to a shader are members here.

struct LayerMath {
  const Form form;
  const Ramp* const ramps;
  const Drawing& drawing;
  const Tick* const ticks;
  const cpu::LayerJob& job;

  explicit LayerMath(const cpu::LayerJob& of) : LayerMath(of, of.form) {}
  LayerMath(const cpu::LayerJob& of, const Form& as)
      : form(as), ramps(of.ramps), drawing(*of.drawing), ticks(of.ticks), job(of) {}

  Uint sitePlace(Uint index) { return gather(job.sitePlaces, Int(index)); }
  Uint siteColor(Uint index) { return gather(job.siteColors, Int(index)); }
  Uint texel(Int index) { return gather(job.texels, index); }

  enum class ForceKind {
#define FORCE(name, ...) name,
#include "scene/forces.def"
#undef FORCE
  };

  Vec2 applyForces(int t, Body body) {
    for (int i = 0; i < form.forceCount; ++i) {
      const Force& force = ticks[t].forces[i];
      switch (static_cast<ForceKind>(force.kind)) {
#define FORCE(name, ...)                                                \
  case ForceKind::name:                                                 \
    body.velocity = withinReach(force, body, name##Force(force, body)); \
    break;
#include "scene/forces.def"
#undef FORCE
        default: break;
      }
    }
    return body.velocity;
  }

// clang-format off
#include "shared/lifecycle.glsl"
#include "shared/sprites.glsl"
#include "shared/appearance.glsl"
#include "shared/composite.glsl"
  // clang-format on
};
