#include "gpu/variant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <set>

#include "gpu/formula_text.hpp"
#include "gpu/glsl.hpp"
#include "sim/field_layout.hpp"
#include "sim/force_arguments.hpp"

namespace spindrift::gpu {

namespace {

template <class Word, class Plain>
void append(std::vector<Word>& words, const Plain& value) {
  const auto* first = reinterpret_cast<const std::byte*>(&value);
  words.resize(words.size() + sizeof value / sizeof(Word));
  std::copy_n(first, sizeof value, reinterpret_cast<std::byte*>(&words.back() + 1) - sizeof value);
}

int lengthOf(const ForceKey& force) {
  int words = kernel::firstParameterWord;
  for (const ForceParameter& parameter : parametersOf(force.kind)) {
    words += wordsOf(argumentTypeOf(parameter));
  }
  return words;
}

// GLSL has no empty arrays.
int forceRowsOf(const std::vector<ForceKey>& forces) {
  int words = 0;
  for (const ForceKey& force : forces) {
    words += lengthOf(force);
  }
  return std::max(divideUp(words, 4), 1);
}

int obstacleRowsOf(const kernel::MotionKey& key) { return std::max(key.obstacleCount, 1); }

int pictureRowsOf(const kernel::MotionKey& key) { return std::max(key.pictureCount, 1); }

/// A struct of ints as a GLSL constructor call.
template <class Ints>
std::string constructor(std::string_view type, const Ints& value) {
  const auto members = std::bit_cast<std::array<int, sizeof value / sizeof(int)>>(value);
  return fmt::format("{}({})", type, fmt::join(members, ", "));
}

std::string constantsOf(const Variant& variant) {
  std::vector<std::string> ramps;
  for (const kernel::RampKey& ramp : variant.ramps) {
    ramps.push_back(constructor("RampKey", ramp));
  }
  return fmt::format(
      R"(#include "shared/blocks.glsl"
const BirthKey birthKey = {};
const MotionKey motionKey = {};
const DrawingKey drawingKey = {};
const RampKey rampKeys[rampCount] = RampKey[]({});
const int forceRows = {};
const int obstacleRows = {};
const int pictureRows = {};
const uint columns = {}u;
const bool previews = {};
const bool severalTicks = {};
const int couplingRows = {};
const int fieldKind = {};
)",
      constructor("BirthKey", variant.key.birth), constructor("MotionKey", variant.key.motion),
      constructor("DrawingKey", variant.key.drawing), fmt::join(ramps, ", "),
      forceRowsOf(variant.forces), obstacleRowsOf(variant.key.motion),
      pictureRowsOf(variant.key.motion), variant.columns, variant.previews, variant.severalTicks,
      std::max<std::size_t>(variant.fields.size(), 1),
      variant.fields.empty() ? 0 : variant.fields[0]);
}

std::string argumentAt(int word, ArgumentType type, bool varies) {
  if (type == ArgumentType::perParticle && varies) {
    return fmt::format("variedAt(forces, {}, body)", word);
  }
  const char* reader = type == ArgumentType::whole        ? "intAt"
                       : type == ArgumentType::vector     ? "vecAt"
                       : type == ArgumentType::noiseState ? "noiseStateAt"
                                                          : "floatAt";
  return fmt::format("{}(forces, {})", reader, word);
}

/// The GLSL statement that applies one force. It omits the features that the key rules out.
std::string callOf(const ForceKey& force, int start) {
  const std::string center = argumentAt(start + kernel::centerWord, ArgumentType::vector, false);
  std::string call = fmt::format("{}Force(body", forceKinds()[force.kind].name);
  call += isCentred(force.kind) ? ", " + center : "";
  int word = start + kernel::firstParameterWord;
  for (const ForceParameter& parameter : parametersOf(force.kind)) {
    call += ", " + argumentAt(word, argumentTypeOf(parameter), force.varies);
    word += wordsOf(argumentTypeOf(parameter));
  }
  call += ")";
  if (force.reaches) {
    call = fmt::format("withinReach(body, {}, {}, floatAt(forces, {}))", call, center,
                       start + kernel::reachWord);
  }
  const std::string gate = fmt::format("if (intAt(forces, {}) >= 0) ", start + kernel::kindWord);
  return fmt::format("  {}body.velocity = {};\n", force.gated ? gate : "", call);
}

std::string forceCallsOf(const std::vector<ForceKey>& forces) {
  std::string text = "vec applyForces(Forces forces, Body body) {\n";
  for (int start = 0; const ForceKey& force : forces) {
    text += callOf(force, start);
    start += lengthOf(force);
  }
  return text + "  return body.velocity;\n}\n";
}

/// Only a layer that has fields takes the time to compile their math.
std::string fieldCallsOf(const std::vector<int>& fields) {
  std::string text = fields.empty() ? "" : "#include \"shared/fields/couplings.glsl\"\n";
  text += "Flow applyFields(Couplings fields, Particle p) {\n  Flow flow = freeFlow(p.velocity);\n";
  for (int index = 0; const int kind : fields) {
    if (kind != kernel::fieldDensity) {
      text += fmt::format(
          "  flow = coupledFlow({0}, Mesh(0, couplings[{1}].lattice), couplings[{1}], "
          "p.position, p.key, flow);\n",
          kind, index++);
    }
  }
  return text + "  flow.velocity = velocityUnderFormulas(p, flow.velocity);\n  return flow;\n}\n";
}

std::string stencilCallOf(kernel::StencilPass pass) {
  constexpr std::array names{
#define STENCIL(name) #name,
#include "kernel/stencils.def"
#undef STENCIL
  };
  return fmt::format("void applyStencil(Stencil stencil, Cell cell) {{ {}(stencil, cell); }}\n",
                     names.at(static_cast<std::size_t>(pass)));
}

bool takesSeveralTicks(const LayerPlan& plan) { return plan.ticks.size() > 1; }

bool usesSpawnEvents(const Variant& variant) {
  return variant.shader == Shader::particles && !variant.previews &&
         (variant.key.motion.hasParent != 0 || variant.key.motion.hasChildren != 0);
}

}  // namespace

std::vector<int> Variant::cacheKey() const {
  std::vector<int> words{
      static_cast<int>(shader),       columns, previews, severalTicks, static_cast<int>(pass),
      static_cast<int>(fields.size())};
  words.insert(words.end(), fields.begin(), fields.end());
  std::ranges::copy(keyOf(formulas), std::back_inserter(words));
  append(words, key);
  append(words, ramps);
  for (const ForceKey& force : forces) {
    words.insert(words.end(), {force.kind, force.varies, force.reaches, force.gated});
  }
  return words;
}

Variant layerVariant(Shader shader, const LayerPlan& plan) {
  if (shader == Shader::particles || shader == Shader::winners || shader == Shader::volumeDeposit) {
    Variant variant{shader, plan.key, plan.ramps, plan.forces, plan.columns, plan.previews};
    variant.severalTicks = takesSeveralTicks(plan);
    std::ranges::transform(plan.couplings, std::back_inserter(variant.fields),
                           &kernel::Coupling::kind);
    variant.formulas.assign(plan.formulas.begin(), plan.formulas.end());
    return variant;
  }
  // The other shaders depend only on how the layer is drawn, so more layers can share them.
  Variant variant{shader};
  kernel::DrawingKey& key = variant.key.drawing;
  key = shader == Shader::hold ? heldKeyOf(plan) : plan.key.drawing;
  key.colorFromImage = key.streaks = key.align = key.hidesHeld = key.sliced = 0;
  key.assembles = key.tint = key.flips = key.flip = key.smooths = key.onlySpray = 0;
  key.perspective = key.spreads = key.puffs = key.veiled = 0;
  if (shader == Shader::composite || shader == Shader::expose) {
    key.shape = key.rotates = key.stretches = key.defocuses = 0;
  }
  return variant;
}

Variant depositVariant(int fieldKind, int columns) {
  return {.shader = Shader::deposit, .columns = columns, .fields = {fieldKind}};
}

Variant stencilVariant(kernel::StencilPass pass) {
  return {.shader = Shader::stencil, .pass = pass};
}

bool claimsPixels(const kernel::DrawingKey& key) {
  return key.blend == kernel::blendReplace && key.method != kernel::drawQuads;
}

std::vector<Variant> variantsFor(std::span<const LayerPlan> plans) {
  std::vector<Variant> variants{{Shader::blur},    {Shader::fade},     {Shader::downsample},
                                {Shader::halve},   {Shader::upsample}, {Shader::finish},
                                {Shader::overlay}, {Shader::paste},    {Shader::warp}};
  std::set<std::vector<int>> seen;
  const auto offer = [&](Variant variant) {
    const bool isNew = seen.insert(variant.cacheKey()).second;
    if (isNew) {
      variants.push_back(std::move(variant));
    }
    return isNew;
  };
  for (const LayerPlan& plan : plans) {
    const auto add = [&](Shader shader) { offer(layerVariant(shader, plan)); };
    for (const kernel::Coupling& coupling : plan.couplings) {
      const auto kind = static_cast<kernel::FieldKind>(coupling.kind);
      if (offer(depositVariant(kind, plan.columns))) {
        for (const kernel::StencilPass pass : passesOf(kind)) {
          offer(stencilVariant(pass));
        }
      }
    }
    add(Shader::particles);
    if (plan.key.drawing.onlySpray != 0) {
      offer({Shader::surface});
      offer(stencilVariant(kernel::StencilPass::blurLiquid));
      offer(stencilVariant(kernel::StencilPass::packSurface));
    }
    if (plan.key.drawing.blend == kernel::blendSmoke && plan.previews) {
      add(Shader::volumeDeposit);
      offer({Shader::volumeScan});
    }
    if (plan.key.drawing.hidesHeld != 0) {
      add(Shader::hold);
    }
    if (plan.key.drawing.method == kernel::drawQuads) {
      add(Shader::quads);
    }
    if (plan.key.drawing.method != kernel::drawNothing) {
      add(claimsPixels(plan.key.drawing) ? Shader::winners : Shader::composite);
    }
  }
  return variants;
}

std::vector<std::uint32_t> packTicks(const LayerPlan& plan) {
  std::vector<std::uint32_t> words;
  for (const kernel::Tick& tick : plan.ticks) {
    append(words, tick.births);
    append(words, tick.emitter);
    append(words, tick.motion);
    append(words, tick.assembly);
    append(words, tick.link);
    const std::size_t forcesEnd = words.size() + std::size_t{4} * forceRowsOf(plan.forces);
    packForces(plan, tick, words);
    words.resize(forcesEnd);
    for (int i = 0; i < obstacleRowsOf(plan.key.motion); ++i) {
      append(words, tick.obstacles[i]);
    }
    for (int i = 0; i < pictureRowsOf(plan.key.motion); ++i) {
      append(words, tick.pictures[i]);
    }
  }
  words.resize(words.size() / plan.ticks.size() *
               (takesSeveralTicks(plan) ? kernel::maxTicksPerPass : 1));
  return words;
}

std::string_view nameOf(Shader shader) {
  constexpr std::array names{"particles.comp",      "winners.comp",     "quad.frag",
                             "composite.comp",      "hold.comp",        "blur.comp",
                             "fade.frag",           "downsample.comp",  "halve.comp",
                             "upsample.comp",       "finish.comp",      "deposit.comp",
                             "stencil.comp",        "expose.comp",      "overlay.comp",
                             "paste.comp",          "surface.comp",     "shutter.comp",
                             "volume_deposit.comp", "volume_scan.comp", "warp.comp"};
  return names.at(static_cast<std::size_t>(shader));
}

std::vector<gl::ShaderSource> shaderSources(const Variant& variant) {
  const WrittenFiles written{
      {"variant.glsl", constantsOf(variant)},
      {"force_calls.glsl", formulaFunctionsOf(variant.formulas) + fieldCallsOf(variant.fields) +
                               forceCallsOf(variant.forces)},
      // Each drawing method has its own shader outputs, and a driver may allow only eight.
      {"variant_drawing.glsl", variant.key.drawing.method == kernel::drawQuads
                                   ? "#include \"passes/quad_list.glsl\""
                                   : "#include \"passes/scatter.glsl\""},
      {"event_words.glsl", usesSpawnEvents(variant) ? "#include \"passes/events.glsl\""
                                                    : "#include \"passes/no_events.glsl\""},
      {"distance_words.glsl", variant.key.motion.pictureCount > 0
                                  ? "#include \"passes/distances.glsl\""
                                  : "#include \"passes/no_distances.glsl\""},
      {"stencil_call.glsl", stencilCallOf(variant.pass)}};
  const auto textOf = [&](std::string_view file) {
    return assembleGlsl(fmt::format("passes/{}", file), written, variant.key.dimensions);
  };
  const std::string_view name = nameOf(variant.shader);
  if (name.ends_with(".comp")) {
    return {{GL_COMPUTE_SHADER, textOf(name)}};
  }
  return {{GL_VERTEX_SHADER, textOf(variant.shader == Shader::quads ? "quad.vert" : "screen.vert")},
          {GL_FRAGMENT_SHADER, textOf(name)}};
}

}  // namespace spindrift::gpu
