// Each force and obstacle against a closed form or an invariant.

#include <glm/geometric.hpp>

#include "support/engine.hpp"

namespace spindrift::test {
namespace {

constexpr double dt = 1.0 / 60;

/// One immortal particle at rest at (700, 360), 60 to the right of the stage's centre.
Scene probe(const std::string& parts, const std::vector<std::string>& settings = {}) {
  return sceneOf(R"([[layer]]
name = "a"
count = 1
rebirth = "never"
death = { age = false }
emitter = { at = [700, 360], speed = 0, emission = "once" }
)" + parts,
                 settings);
}

std::string force(const std::string& kind, const std::string& keys) {
  return fmt::format("[[layer.force]]\nkind = \"{}\"\n{}\n", kind, keys);
}

void expectNear(glm::vec2 actual, glm::dvec2 expected, double tolerance) {
  EXPECT_NEAR(actual.x, expected.x, tolerance);
  EXPECT_NEAR(actual.y, expected.y, tolerance);
}

struct Forces : OnBoth {
  Particle after(std::int64_t ticks, const Scene& scene) {
    return Play(GetParam(), scene, Size{8, 8}).slots(ticks).at(0);
  }
  glm::vec2 acceleration(const std::string& parts) {
    return after(1, probe(parts)).velocity * 60.0F;
  }
};
RUN_ON_BOTH_WITH_SLOW_GPU(Forces);

TEST_P(Forces, GravityFallsAsASumOfTicksInEitherOrder) {
  const std::string gravity = force("gravity", "acceleration = [-30, 600]");
  const glm::dvec2 step = glm::dvec2(-30, 600) * dt * dt;
  expectNear(after(60, probe(gravity)).position, glm::dvec2(700, 360) + step * (60 * 61 / 2.0),
             0.01);
  expectNear(after(60, probe(gravity, {"layer.a.motion.order=move-first"})).position,
             glm::dvec2(700, 360) + step * (59 * 60 / 2.0), 0.01);
}

TEST_P(Forces, FrictionDecaysEachAxisAndEndsAtExactlyZero) {
  const Scene scene = probe(force("friction", "drag = [2, 30]"),
                            {"layer.a.emitter.velocity_x=100", "layer.a.emitter.velocity_y=100"});
  EXPECT_NEAR(after(60, scene).velocity.x, 100 * std::exp(-2), 1e-3);
  EXPECT_EQ(after(60, scene).velocity.y, 0);
}

TEST_P(Forces, WindBringsTheVelocityTowardsItsOwn) {
  expectNear(after(30, probe(force("wind", "velocity = [80, -40]\ndrag = 3"))).velocity,
             glm::dvec2(80, -40) * (1 - std::exp(-1.5)), 1e-3);
}

TEST_P(Forces, SourcesFollowTheSoftenedInverseLaw) {
  const double pull = 2 * 500 * 20 * 60 / (60.0 * 60 + 20 * 20);
  expectNear(acceleration(force("attractor", "strength = 500\ncore = 20")), {-pull, 0}, 0.01);
  expectNear(acceleration(force("repeller", "strength = 500\ncore = 20")), {pull, 0}, 0.01);
  expectNear(acceleration(force("swirl", "strength = 500\ncore = 20")), {0, pull}, 0.01);
}

TEST_P(Forces, RadialAndTangentialIgnoreDistance) {
  expectNear(acceleration(force("radial", "strength = 50\nat = [400, -40]")), {30, 40}, 1e-3);
  expectNear(acceleration(force("tangential", "strength = 50\nat = [697, 356]")), {-40, 30}, 1e-3);
}

TEST_P(Forces, FalloffFadesToNothingAtItsRadius) {
  expectNear(acceleration(force("gravity", "acceleration = [0, 160]\nfalloff = 120")),
             {0, 160 * 0.75 * 0.75}, 1e-3);
  expectNear(acceleration(force("gravity", "falloff = 59")), {0, 0}, 0);
}

TEST_P(Forces, SpringAndHomeSwingWithTheirPeriod) {
  const std::string oncePerSecond = "stiffness = 39.4784";
  expectNear(after(30, probe(force("spring", oncePerSecond))).position, {580, 360}, 0.2);
  const Scene thrown = probe(force("home", oncePerSecond), {"layer.a.emitter.velocity_y=62.83"});
  expectNear(after(15, thrown).position, {700, 370}, 0.05);
  expectNear(after(60, thrown).position, {700, 360}, 0.05);
}

TEST_P(Forces, FollowThePointerAndItsButton) {
  Play play(GetParam(),
            probe(force("spring", "stiffness = 60\nat = \"pointer\"\nwhen = \"pressed\"")),
            Size{8, 8});
  play.simulation.setPointer(Pointer{{700, 460}, false});
  expectNear(play.slots(5).at(0).velocity, {0, 0}, 0);
  play.simulation.setPointer(Pointer{{700, 460}, true});
  expectNear(play.slots(6).at(0).velocity, {0, 100}, 1e-3);
}

TEST_P(Forces, TurbulenceHasNoDivergenceAndEvolves) {
  // On a ring, the flux through it is the mean outward push.
  const Scene scene =
      probe(force("turbulence", "strength = 600\nscale = 100\noctaves = 2\nevolve = 0.5"),
            {"layer.a.count=40k", "layer.a.emitter.shape=ring", "layer.a.emitter.radius=70"});
  Play play(GetParam(), scene, Size{8, 8});
  const std::vector<Particle> pushed = play.slots(1);
  const Summary outward = summarise(each(pushed, [](const Particle& p) {
    return glm::dot(p.velocity,
                    glm::normalize(p.position - p.velocity / 60.0F - glm::vec2(700, 360))) *
           60;
  }));
  EXPECT_GT(outward.deviation, 200);
  EXPECT_LT(std::abs(outward.mean), outward.deviation * 0.02);
  const Particle later =
      after(31, changed(scene, {"layer.a.count=1", "layer.a.emitter.start=0.5"}));
  const Particle frozen = after(31, changed(scene, {"layer.a.count=1", "layer.a.emitter.start=0.5",
                                                    "layer.a.force.turbulence.evolve=0"}));
  EXPECT_EQ(later.age(), 1);
  EXPECT_GT(glm::distance(later.velocity, frozen.velocity), 0.5);
}

TEST_P(Forces, StayFiniteOnTheirCentreAndAtExtremes) {
  for (const char* kind : {"attractor", "swirl", "radial"}) {
    expectNear(after(9, probe(force(kind, "strength = 1e6\nat = [700, 360]"))).position, {700, 360},
               0);
  }
  const Particle wild = after(400, probe(force("spring", "stiffness = 1e5"), {"tick_rate=1"}));
  EXPECT_TRUE(std::isfinite(wild.position.x + wild.velocity.x));
}

TEST_P(Forces, KeyframesAndWavesFollowTheScenesTime) {
  const Scene keyed = probe(
      "", {"layer.a.motion.kind=pinned",
           R"(layer.a.emitter.at={keys=[{at=1,value=[0,0]},{at=2,value=[100,0],ease="smooth"}]})"});
  expectNear(after(30, keyed).position, {0, 0}, 0);
  expectNear(after(75, keyed).position, {15.625, 0}, 1e-3);
  expectNear(after(200, keyed).position, {100, 0}, 0);
  const Scene waved = changed(
      keyed,
      {R"(layer.a.emitter.at={wave="sine",center=[50,50],amplitude=10,period=2,phase=[90,0]})"});
  expectNear(after(10, waved).position, {50 + 10 * std::sqrt(0.75), 55}, 1e-3);
}

TEST_P(Forces, SpiralRunsFromOneRadiusToTheOther) {
  const Scene scene =
      probe("", {"layer.a.motion.kind=spiral", "layer.a.life=2", "layer.a.emitter.angle=0",
                 "layer.a.motion.angular_speed=90", "layer.a.motion.start_radius=100",
                 "layer.a.motion.end_radius=20"});
  expectNear(after(0, scene).position, {800, 360}, 1e-3);
  expectNear(after(60, scene).position, {700, 420}, 0.01);
}

using Obstacles = Forces;
RUN_ON_BOTH_WITH_SLOW_GPU(Obstacles);

std::string obstacle(const std::string& kind, const std::string& keys) {
  return fmt::format("[[layer.obstacle]]\nkind = \"{}\"\n{}\n", kind, keys);
}

TEST_P(Obstacles, BounceAndFrictionFollowCoulomb) {
  for (const std::string& floor : {obstacle("line", "at = [700, 400]"),
                                   obstacle("box", "at = [700, 450]"), obstacle("walls", "")}) {
    const Scene scene = probe(
        floor + "bounce = 0.5\nfriction = 0.1",
        {"size=[1280,400]", "layer.a.emitter.velocity_x=100", "layer.a.emitter.velocity_y=200"});
    expectNear(after(20, scene).velocity, {100 - 0.1 * 300, -100}, 1e-3);
  }
}

TEST_P(Obstacles, ACircleReflectsAboutItsNormal) {
  const Scene scene =
      probe(obstacle("circle", "at = [800, 430.7107]\nradius = 100\nbounce = 1\nfriction = 0"),
            {"layer.a.emitter.velocity_x=600"});
  expectNear(after(10, scene).velocity, {0, -600}, 0.1);
}

TEST_P(Obstacles, NoSpeedPassesThroughAThinLine) {
  const Scene scene = probe(obstacle("line", "at = [700, 500]\nlength = 100000\nrotation = 10"),
                            {"layer.a.count=5000", "layer.a.emitter.speed={min=1,max=30000}",
                             "layer.a.emitter.angle={min=40,max=140}"});
  const Summary below =
      summarise(each(Play(GetParam(), scene, Size{8, 8}).slots(30), [](const Particle& p) {
        return glm::dot(glm::dvec2(p.position) - glm::dvec2(700, 500), directionOf(100));
      }));
  EXPECT_LT(below.most, 0);
}

TEST_P(Obstacles, RestingParticlesNeitherSinkNorLeakAtACorner) {
  const Scene scene = probe(force("gravity", "acceleration = [0, 900]") +
                                obstacle("line", "at = [620, 420]\nrotation = 45\nlength = 400") +
                                obstacle("line", "at = [780, 420]\nrotation = -45\nlength = 400"),
                            {"layer.a.count=500", "layer.a.emitter.speed={min=0,max=150}"});
  const Summary height = summarise(each(Play(GetParam(), scene, Size{8, 8}).slots(400),
                                        [](const Particle& p) { return p.position.y; }));
  EXPECT_LT(height.most, 500);
  EXPECT_GT(height.mean, 490);
}

TEST_P(Obstacles, PushOutParticlesThatAreBornInside) {
  const Scene scene =
      probe(obstacle("circle", "at = [700, 360]\nradius = 50"),
            {"layer.a.count=500", "layer.a.emitter.shape=disc", "layer.a.emitter.radius=50"});
  EXPECT_GE(summarise(each(Play(GetParam(), scene, Size{8, 8}).slots(1),
                           [](const Particle& p) {
                             return glm::distance(p.position, glm::vec2(700, 360));
                           }))
                .least,
            50);
}

TEST_P(Obstacles, WallsHoldAndEdgesWrap) {
  const Scene boxed = probe(obstacle("walls", "bounce = 1\nfriction = 0"),
                            {"layer.a.count=2000", "layer.a.emitter.speed={min=0,max=20000}"});
  for (const Particle& p : Play(GetParam(), boxed, Size{8, 8}).slots(100)) {
    ASSERT_TRUE(p.position.x >= 0 && p.position.x <= 1280 && p.position.y >= 0 &&
                p.position.y <= 720);
  }
  expectNear(after(60, probe("", {"layer.a.motion.wrap=true", "layer.a.emitter.velocity_x=600",
                                  "layer.a.emitter.velocity_y=-400"}))
                 .position,
             {20, 680}, 0.01);
}

}  // namespace
}  // namespace spindrift::test
