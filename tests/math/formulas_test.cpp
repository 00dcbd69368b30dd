// Formulas as forces and gradients, in the engine and in files.

#include "scene/formulas.hpp"

#include <glm/geometric.hpp>

#include "gpu/variant.hpp"
#include "scene/patch.hpp"
#include "scene/writer.hpp"
#include "sim/shader_keys.hpp"
#include "support/pasted_glsl.hpp"
#include "support/random_formula.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

constexpr glm::dvec2 stageCenter{640, 360};

Scene formulaScene(const std::string& code, std::vector<std::string> settings = {}) {
  for (std::string& setting : settings) {
    setting.insert(0, setting.starts_with("tick_rate") ? "" : "layer.a.");
  }
  settings.push_back("layer.a.force.formula.code=" + code);
  return sceneOf(R"([[layer]]
name = "a"
count = 50
rebirth = "never"
death.age = false
parameters.k = 2
emitter = { shape = "ring", radius = 150, thickness = 200, emission = "once", smooth = false }
[[layer.force]]
kind = "formula")",
                 settings);
}

using Formula = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Formula);

/// The largest relative change, over time, of a function of the position in formula units.
double driftOf(Play& play, std::int64_t ticks, const std::function<double(glm::dvec2)>& quantity) {
  const std::vector<Particle> first = play.living(0);
  EXPECT_EQ(first.size(), 50);
  double drift = 0;
  for (int part = 1; part <= 7; ++part) {
    const std::vector<Particle> later = play.living(ticks * part / 7);
    for (std::size_t i = 0; i < first.size(); ++i) {
      const auto of = [&](const Particle& p) {
        return quantity((glm::dvec2(p.position) - stageCenter) / 100.0);
      };
      drift = std::max(drift, std::abs(of(later.at(i)) / of(first[i]) - 1));
      EXPECT_NE(later[i].position, first[i].position);
    }
  }
  return drift;
}

TEST_P(Formula, ACircleKeepsItsRadiusForTenTurns) {
  Play play(GetParam(), formulaScene("vec2(-p.y, p.x)"));
  EXPECT_LT(driftOf(play, 3770, [](glm::dvec2 p) { return glm::length(p); }), 1e-4);
}

TEST_P(Formula, PredatorsAndPreyKeepTheirInvariant) {
  Play play(GetParam(), formulaScene("vec2 q = p + 3; vec2(q.x * (3 - q.y), q.y * (q.x - 3))"));
  EXPECT_LT(driftOf(play, 1500,
                    [](glm::dvec2 p) {
                      const glm::dvec2 q = p + 3.0;
                      return q.x - 3 * std::log(q.x) + q.y - 3 * std::log(q.y) + 1;
                    }),
            1e-3);
}

TEST_P(Formula, CanReproduceTheSwirlForce) {
  Scene builtIn = formulaScene("p");
  builtIn.layers[0].forces = {makeForce(forceKind("swirl"))};
  const std::vector<Particle> expected = Play(GetParam(), builtIn).living(60);
  const std::vector<Particle> restated =
      Play(GetParam(), formulaScene("vec2(-p.y, p.x) * 6 / (dot(p, p) + 1)",
                                    {"force.formula.sets=acceleration"}))
          .living(60);
  ASSERT_EQ(restated.size(), 50);
  for (std::size_t i = 0; i < restated.size(); ++i) {
    EXPECT_LT(glm::distance(restated[i].position, expected[i].position), 0.01);
  }
}

TEST_P(Formula, KnowsTheTimeTheAgeThePointerAndItsParameters) {
  const auto after = [&](const std::string& code, std::vector<std::string> settings = {}) {
    settings.insert(settings.end(), {"emitter.shape=point", "emitter.start=1"});
    Play play(GetParam(), formulaScene(code, settings));
    play.simulation.setPointer(Pointer{{940, 160}, true});
    return (glm::dvec2(play.living(120).at(0).position) - stageCenter) / 100.0;
  };
  EXPECT_LT(glm::distance(after("vec2(t, age)"), {1.5, 0.5}), 1e-4);
  EXPECT_LT(glm::distance(after("pressed ? pointer : v", {"force.formula.sets=position"}), {3, -2}),
            1e-4);
  EXPECT_LT(glm::distance(after("vec2(pointer.y, k)", {"force.formula.y_up=true"}), {2, -2}), 1e-4);
  EXPECT_LT(glm::distance(
                after("vec2(k, life)",
                      {"force.formula.sets=position",
                       "parameters.k={ keys = [{ at = 0, value = 0 }, { at = 4, value = 1 }] }"}),
                {0.5, 3}),
            1e-4);
  EXPECT_EQ(after("vec2(1)", {"force.formula.when=released", "emitter.speed=0"}), glm::dvec2());
}

TEST_P(Formula, WithALagLetsOtherForcesAct) {
  Scene scene = formulaScene("vec2(1, 0)", {"force.formula.lag=0.5"});
  scene.layers[0].forces.push_back(makeForce(forceKind("gravity")));
  const glm::vec2 velocity = Play(GetParam(), scene).living(400).at(0).velocity;
  EXPECT_NEAR(velocity.x, 100, 0.01);
  EXPECT_NEAR(velocity.y, 400 * 0.5, 4);
}

TEST_P(Formula, GivesEachParticleRandomNumbersOfItsOwn) {
  Play play(GetParam(), formulaScene("vec2(random(0), random(1))",
                                     {"force.formula.sets=position", "count=5000"}));
  const std::vector<Particle> early = play.living(2);
  expectUniform(each(early, [](const Particle& p) { return p.position.x; }), 640 - 1e-3,
                740 + 1e-3);
  EXPECT_NEAR(
      summarise(each(early,
                     [](const Particle& p) { return (p.position.x - 690) * (p.position.y - 410); }))
          .mean,
      0, 50);
  EXPECT_NEAR(play.living(9)[7].position.x, early[7].position.x, 1e-3);
}

TEST_P(Formula, ColoursAGradient) {
  Play play(
      GetParam(),
      formulaScene(
          "vec2(0)",
          {"count=5000",
           R"(color={ over = "formula", code = "p.x > k - 2", gradient = ["#f00", "#00f"] })"}),
      Size{128, 72});
  const Image frame = play.frame(2);
  ASSERT_GT(litPixels(frame), 500);
  for (int x = 0; x < 128; ++x) {
    EXPECT_EQ(pixelAt(frame, x, 36)[x < 64 ? 2 : 0], 0) << x;
  }
}

/// Each shader holds ten formulas. The mantissa and exponent of a result become the particle's
/// velocity, so that no bit is lost.
void expectSameBitsForRandomFormulas(int count) {
  const auto gpu = makeBackend("gpu");
  const auto cpu = makeBackend("cpu");
  for (int first = 0; first < count; first += 10) {
    std::string code = "float a = 0;\n";
    for (int i = 0; i < 10; ++i) {
      code += fmt::format("float f{0}() {{ {1} }}\nif (floor(random(9) * 10) == {0}) a = f{0}();\n",
                          i, randomFormula(first + i));
    }
    code += "float e = floor(log2(abs(a)));\nvec2(a / exp2(e), e) - v";
    const Scene scene =
        formulaScene(code, {"tick_rate=1", "count=4000", "force.formula.sets=acceleration",
                            "force.formula.scale=1", "emitter.radius=3", "emitter.thickness=6",
                            "emitter.speed=0"});
    Simulation onGpu(*gpu, scene, {{8, 8}});
    Simulation onCpu(*cpu, scene, {{8, 8}});
    for (int tick = 1; tick <= 3; ++tick) {
      onGpu.seek(tick, Simulation::Want::state);
      onCpu.seek(tick, Simulation::Want::state);
      ASSERT_TRUE(sameBits(onGpu.particles(0, 0, 4000), onCpu.particles(0, 0, 4000))) << code;
    }
    EXPECT_GT(
        summarise(each(onCpu.particles(0, 0, 4000), [](const Particle& p) { return p.velocity.x; }))
            .deviation,
        0.1);
  }
}

TEST(Formulas, AtRandomGiveTheSameBits) { expectSameBitsForRandomFormulas(10); }

TEST(SlowFormulas, AtRandomGiveTheSameBits) {
  const char* wanted = std::getenv("RANDOM_FORMULAS");
  expectSameBitsForRandomFormulas(wanted != nullptr ? std::stoi(wanted) : 50);
}

TEST(SlowFormulas, ThatArePastedGiveTheSameBits) {
  const Scene scene =
      formulaScene(fmt::format("{}\nfloat x = p.x, y = p.y;\nvec2({} + {}, {} + {})", pastedHelpers,
                               pastedUses[0], pastedUses[1], pastedUses[2], pastedUses[3]),
                   {"count=2000"});
  const std::vector<Particle> onCpu = Play("cpu", scene).living(20);
  EXPECT_TRUE(sameBits(Play("gpu", scene).living(20), onCpu));
  EXPECT_GT(summarise(each(onCpu, [](const Particle& p) { return p.velocity.x; })).deviation, 10);
}

std::string shaderOf(const Scene& scene) {
  const LayerPlan plan = shaderKeysOf(scene, {{8, 8}}, Pace::offline).front();
  return gpu::shaderSources(gpu::layerVariant(gpu::Shader::particles, plan)).front().text;
}

TEST(Formulas, NeitherTextNorNumbersReachAShader) {
  const std::string text =
      shaderOf(formulaScene("float wombat = 4321 * k; /* numbat */ p * wombat"));
  for (const char* word : {"wombat", "numbat", "4321"}) {
    EXPECT_THAT(text, testing::Not(HasSubstr(word)));
  }
  EXPECT_EQ(text, shaderOf(formulaScene("p * (0.25 * k)", {"parameters.k=9"})));
  EXPECT_NE(text, shaderOf(formulaScene("p * (0.25 + k)")));
}

TEST(Formulas, EveryExampleMovesParticles) {
  EXPECT_GE(exampleFormulas().size(), 12);
  for (const auto& [name, code] : exampleFormulas()) {
    Scene scene = smallBuiltin("flow", 500);
    scene.layers[0].forces[0].code = code;
    const Summary speeds = summarise(each(
        Play("cpu", scene).living(30), [](const Particle& p) { return glm::length(p.velocity); }));
    EXPECT_TRUE(speeds.mean > 30 && speeds.mean < 600) << name << " " << speeds.mean;
  }
}

TEST(Formulas, AFileSaysWhereItsErrorIs) {
  const auto refusal = [](const std::string& rest) {
    return refusalOf([&] { Play("cpu", sceneOf("[[layer]]\nname = \"a\"\n" + rest)); });
  };
  EXPECT_THAT(refusal("[[layer.force]]\nkind = \"formula\"\ncode = '''\np\n * q'''"),
              HasSubstr(":5: layer.a.force.formula.code: line 2, column 4: unknown name 'q'"));
  EXPECT_THAT(refusal(R"(size = { over = "formula", gradient = [1, 2], code = "p" })"),
              HasSubstr("expected a float"));
  EXPECT_THAT(refusal(R"(size = { gradient = [1, 2], code = "1" })"),
              HasSubstr(R"(takes over = "formula")"));
  EXPECT_THAT(refusal("parameters.t = 1"), HasSubstr("already have a 't'"));
  EXPECT_THAT(refusal("parameters.\"a b\" = 1"), HasSubstr("letters, digits"));
  EXPECT_THAT(refusal(fmt::format("force = [{0}, {0}, {0}, {0}, {0}]", R"({ kind = "formula" })")),
              HasSubstr("up to 4 formula"));
  EXPECT_THAT(refusalOf([] { Play("cpu", formulaScene("p *")); }),
              HasSubstr("force 'formula', line 1, column 4"));
}

TEST(Formulas, AreSavedAsTypedAndPatchedInPlace) {
  Scene scene = formulaScene("// \"mine\" \\\np * k", {"parameters.k=1"});
  const std::string text = sceneText(scene, {});
  EXPECT_THAT(text, HasSubstr("\n// \"mine\" \\\np * k"));
  EXPECT_EQ(sceneOf(text), scene);
  scene.layers[0].parameters = {{"j", 3}};
  scene.layers[0].forces[0].code = "// '''\np * j";
  const std::optional<std::string> patched = patchedText("# Kept.\n" + text, scene, {}, {});
  EXPECT_THAT(patched.value_or(""), HasSubstr("# Kept."));
  EXPECT_EQ(sceneOf(patched.value_or("")), scene);
}

}  // namespace
}  // namespace spindrift::test
