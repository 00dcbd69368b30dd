// Particles that act on each other, against experiments and closed forms.

#include <glm/geometric.hpp>
#include <numbers>
#include <numeric>

#include "sim/field_layout.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

/// A layer that starts at rest in a box, and lives for ever.
std::string block(std::string_view name, std::int64_t count, glm::dvec2 at, glm::dvec2 size,
                  std::string_view force) {
  return fmt::format(R"(
[[layer]]
name = "{}"
count = {}
death.age = false
emitter = {{ shape = "box", at = [{}, {}], size = [{}, {}], speed = 0, emission = "once" }}
force = [{{ {} }}]
)",
                     name, count, at.x, at.y, size.x, size.y, force);
}

double quantile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

double horizontalOf(const Particle& p) { return p.position.x; }
double verticalOf(const Particle& p) { return p.position.y; }
double speedOf(const Particle& p) { return glm::length(p.velocity); }

glm::dvec2 meanVelocity(const std::vector<Particle>& particles) {
  glm::dvec2 sum{};
  for (const Particle& p : particles) {
    sum += p.velocity;
  }
  return sum / static_cast<double>(particles.size());
}

/// The density in each square of a stage, row by row, where 1 is that of an even spread.
std::vector<double> densities(const std::vector<Particle>& particles, glm::ivec2 stage, int side) {
  const glm::ivec2 squares = stage / side;
  std::vector<double> shares(squares.x * squares.y);
  for (const Particle& p : particles) {
    const glm::ivec2 square = glm::clamp(glm::ivec2(p.position) / side, glm::ivec2(0), squares - 1);
    shares[square.y * squares.x + square.x] +=
        static_cast<double>(shares.size()) / static_cast<double>(particles.size());
  }
  return shares;
}

/// The share of the particles that would have to move to make one picture the other.
double mismatch(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                            [](double x, double y) { return std::abs(x - y); }) /
         static_cast<double>(2 * a.size());
}

using Liquid = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Liquid);

// Martin and Moyce 1952, for a column twice as high as it is wide.
TEST_P(Liquid, ADamBreaksAsInTheExperiment) {
  constexpr double width = 120;
  Play play(GetParam(), sceneOf("size = [600, 300]" + block("a", 12'000, {60, 180}, {width, 240},
                                                            "kind = 'liquid', area = 28800")));
  for (const auto& [time, front] : {std::pair{0.84, 1.22},
                                    {1.43, 1.67},
                                    {1.98, 2.33},
                                    {2.51, 3.0},
                                    {2.98, 3.67},
                                    {3.33, 4.11}}) {
    const double ticks = time / std::sqrt(2 * 900 / width) * 60;
    const auto frontAt = [&](double tick) {
      return quantile(each(play.living(static_cast<std::int64_t>(tick)), horizontalOf), 0.999) /
             width;
    };
    const double before = frontAt(ticks);
    EXPECT_NEAR(std::lerp(before, frontAt(ticks + 1), ticks - std::floor(ticks)) / front, 1, 0.15)
        << time;
  }
}

TEST_P(Liquid, KeepsItsLevelForAMinuteAndRests) {
  Play play(GetParam(),
            sceneOf("size = [96, 192]\ntick_rate = 30" +
                    block("a", 3000, {48, 132}, {96, 120}, "kind = 'liquid', area = 11520")));
  for (const int seconds : {1, 10, 30, 60}) {
    const double depth = 2 * (192 - summarise(each(play.living(seconds * 30), verticalOf)).mean);
    EXPECT_NEAR(depth / 120, 1, 0.03) << seconds;
  }
  EXPECT_LT(summarise(each(play.living(1800), speedOf)).mean, 3);
}

TEST_P(Liquid, RisesAroundAnObstacleAndCarriesTracers) {
  Play play(GetParam(),
            sceneOf("size = [192, 192]" +
                    block("a", 4000, {48, 96}, {96, 192},
                          "kind = 'liquid', area = 18432, viscosity = 30") +
                    "obstacle = [{ kind = 'box', at = [156, 162], size = [72, 60], bounce = 0 }]" +
                    block("spray", 500, {48, 96}, {96, 192}, "kind = 'liquid', area = 0")));
  const double level = 192 - (18432 + 72 * 60) / 192.0;
  EXPECT_NEAR(quantile(each(play.living(360), verticalOf), 0.01), level, 6);
  EXPECT_NEAR(summarise(each(play.living(360, 1), verticalOf)).mean,
              summarise(each(play.living(360), verticalOf)).mean, 8);
}

using Air = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Air);

const std::string circling =
    "pointer.path = { wave = 'sine', center = [160, 120], amplitude = [90, 70], period = [2, 1.4] "
    "}\n";

TEST_P(Air, KeepsEvenlySpreadParticlesEven) {
  Play play(GetParam(),
            sceneOf(circling + "size = [320, 240]" +
                    block("a", 96'000, {160, 120}, {320, 240}, "kind = 'air', diffusion = 0") +
                    "obstacle = [{ kind = 'walls' }]"));
  const std::vector<Particle> stirred = play.living(300);
  EXPECT_GT(summarise(each(stirred, speedOf)).mean, 40);
  // Chance alone gives a deviation of 0.045.
  const Summary spread = summarise(densities(stirred, {320, 240}, 20));
  EXPECT_LT(spread.deviation, 0.09);
  EXPECT_GT(spread.least, 0.7);
}

// The tracers have no obstacle of their own, so only the air can keep them out.
TEST_P(Air, GoesAroundObstacles) {
  Play play(GetParam(), sceneOf("size = [320, 240]" +
                                block("fan", 2000, {160, 215}, {120, 30}, "kind = 'air'") +
                                "obstacle = [{ kind = 'circle', at = [160, 120], radius = 36 }]" +
                                block("tracers", 2000, {160, 185}, {80, 30},
                                      "kind = 'air', weight = 0, diffusion = 0")));
  for (int tick = 20; tick <= 120; tick += 20) {
    const auto clearance = [](const Particle& p) { return glm::distance(p.position, {160, 120}); };
    EXPECT_GT(summarise(each(play.living(tick, 1), clearance)).least, 36 - 6) << tick;
  }
  EXPECT_LT(quantile(each(play.living(120, 1), verticalOf), 0.3), 120);
}

using SelfGravity = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(SelfGravity);

TEST_P(SelfGravity, IsTheSumOverPairs) {
  // A single mass shows the mesh's largest error. One near the edge would show a periodic image.
  for (const auto& [count, at, size] :
       {std::tuple<int, glm::dvec2, glm::dvec2>{1, {201.3, 118.7}, {}},
        {1, {2, 3}, {}},
        {300, {120, 90}, {90, 40}}}) {
    Play play(GetParam(),
              sceneOf("size = [400, 240]" +
                      block("mass", count, at, size, "kind = 'self-gravity', mass = 2") +
                      block("probes", 3000, {200, 120}, {400, 240},
                            "kind = 'self-gravity', mass = 0, strength = 30")));
    const std::vector<Particle> masses = play.living(0);
    const std::vector<Particle> probes = play.living(0, 1);
    const std::vector<Particle> pulled = play.living(1, 1);
    double worst = 0;
    for (std::size_t i = 0; i < probes.size(); ++i) {
      glm::dvec2 sum{};
      double nearest = 1e9;
      for (const Particle& mass : masses) {
        const glm::dvec2 offset = mass.position - probes[i].position;
        sum += offset / glm::dot(offset, offset) * (30 * 100 * 2.0 / count);
        nearest = std::min(nearest, glm::length(offset));
      }
      const double error =
          glm::distance(glm::dvec2(pulled[i].velocity) * 60.0, sum) / glm::length(sum);
      worst = std::max(worst, nearest > 4 * 4 ? error : 0);
    }
    EXPECT_LT(worst, 0.03) << count;
  }
}

TEST_P(SelfGravity, ADriftingClusterKeepsItsMomentum) {
  Play play(
      GetParam(),
      sceneOf("size = [400, 240]" + block("a", 2000, {60, 80}, {40, 40}, "kind = 'self-gravity'"),
              {"layer.a.emitter.velocity_x=50", "layer.a.emitter.velocity_y=15"}));
  const std::vector<Particle> later = play.living(300);
  EXPECT_LT(glm::distance(meanVelocity(later), {50, 15}), 0.05);
  EXPECT_GT(summarise(each(later, speedOf)).deviation, 10);
}

using Flock = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Flock);

TEST_P(Flock, AlignsWithoutNoise) {
  const Scene scene = sceneOf("size = [400, 400]\ntick_rate = 30" +
                                  block("a", 3000, {200, 200}, {400, 400},
                                        "kind = 'flock', wander = 0, range = 0, cell = 20"),
                              {"layer.a.emitter.speed=170", "layer.a.motion.wrap=true"});
  const auto alignment = [](const std::vector<Particle>& birds) {
    return glm::length(meanVelocity(birds)) / summarise(each(birds, speedOf)).mean;
  };
  Play play(GetParam(), scene);
  EXPECT_LT(alignment(play.living(0)), 0.05);
  EXPECT_GT(alignment(play.living(600)), 0.9);
  Play unaligned("cpu", changed(scene, {"layer.a.force.flock.align=0"}));
  EXPECT_LT(alignment(unaligned.living(600)), 0.2);
}

using Slime = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Slime);

TEST_P(Slime, GathersIntoVeinsAndFollowsOrShunsAnother) {
  const auto overlapAt = [](double attraction) {
    const auto colony = [&](std::string_view name) {
      return block(name, 20'000, {128, 128}, {256, 256},
                   fmt::format("kind = 'slime', field = '{}', others = {}", name, attraction));
    };
    Play play(GetParam(), sceneOf("size = [256, 256]" + colony("a") + colony("b")));
    const std::vector<double> first = densities(play.living(120), {256, 256}, 8);
    EXPECT_GT(summarise(first).deviation, 0.8);
    return 1 - mismatch(first, densities(play.living(120, 1), {256, 256}, 8));
  };
  EXPECT_GT(overlapAt(1), 0.75);
  EXPECT_LT(overlapAt(-1), 0.25);
}

using Crowding = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Crowding);

TEST_P(Crowding, IsOneWhereALayerIsSpreadOverTheStage) {
  for (const double share : {1.0, 0.25}) {
    Scene scene = sceneOf("size = [120, 120]" + block("a", 60'000, {60, 60}, {120 * share, 120},
                                                      "kind = 'gravity', muted = true"),
                          {"layer.a.color={over='crowding',gradient=['#000000','#ff0000'],to=5}"});
    Play play(GetParam(), scene);
    std::vector<Particle> inner = play.living(1);
    std::erase_if(inner, [](const Particle& p) { return glm::distance(p.position, {60, 60}) > 8; });
    std::vector<double> crowds;
    for (const std::uint32_t color : colorsOf(play.simulation.previewPlan(0), 0, inner)) {
      crowds.push_back((color & 0xff) * 5.0 / 255);
    }
    EXPECT_NEAR(summarise(crowds).mean * share, 1, 0.04);
  }
}

using EachField = testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(Kind, EachField,
                         testing::Values("air", "liquid", "slime", "flock", "self-gravity"),
                         [](const auto& test) { return testName(test.param); });

Scene lopsided(const std::string& kind, std::int64_t count) {
  return sceneOf(
      "size = [320, 240]" + block("a", count, {130, 130}, {160, 110}, "kind = '" + kind + "'"),
      {"layer.a.emitter.velocity_x=40", "layer.a.emitter.rotation=20",
       "layer.a.force." + kind + (kind == "liquid" ? ".area=17600" : ".stir=60")});
}

TEST_P(EachField, MovesAlikeAtAnyCountAndOutputSize) {
  const auto layoutOf = [](std::int64_t count, std::int64_t tick) {
    return densities(Play("cpu", lopsided(GetParam(), count)).living(tick), {320, 240}, 40);
  };
  const std::vector<double> fine = layoutOf(400'000, 40);
  EXPECT_LT(mismatch(layoutOf(20'000, 40), fine), 0.06);
  EXPECT_GT(mismatch(layoutOf(20'000, 0), fine), 0.15);

  const Scene scene = lopsided(GetParam(), 2000);
  Play small("cpu", scene, Size{16, 9});
  Play large("cpu", scene, Size{500, 500});
  large.frame(20);
  EXPECT_TRUE(sameBits(small.slots(20), large.slots(20)));
}

TEST_P(EachField, IsStirredByThePointer) {
  const Scene still = lopsided(GetParam(), 5000);
  const Scene swept =
      changed(still, {"pointer.path={keys=[{at=0,value=[130,200]},{at=0.3,value=[130,60]}]}"});
  const std::vector<Particle> calm = Play("cpu", still).slots(18);
  const std::vector<Particle> stirred = Play("cpu", swept).slots(18);
  int moved = 0;
  for (std::size_t i = 0; i < calm.size(); ++i) {
    moved += glm::distance(calm[i].position, stirred[i].position) > 10 ? 1 : 0;
  }
  EXPECT_GT(moved, 500);
  EXPECT_TRUE(sameBits(
      calm, Play("cpu", changed(swept, {"layer.a.force." + GetParam() + ".stir=0"})).slots(18)));
}

TEST(Fields, AreNotStirredByAPointerThatJumps) {
  const Scene still = lopsided("liquid", 2000);
  const auto stirred = [&](const char* ease) {
    const std::string path = fmt::format(
        "pointer.path={{keys=[{{at=0.1,value=[0,0]}},{{at=0.11,value=[200,200],ease='{}'}}]}}",
        ease);
    return !sameBits(Play("cpu", still).slots(12), Play("cpu", changed(still, {path})).slots(12));
  };
  EXPECT_TRUE(stirred("linear"));
  EXPECT_FALSE(stirred("step"));
}

// A sum that overflowed would give a negative density, or a flow in the wrong direction.
TEST_P(EachField, HoldsEveryParticleInOneCellAtAnySpeed) {
  for (const std::int64_t count : {1, 3'000'000}) {
    Play play(
        "cpu",
        sceneOf("size = [64, 64]" + block("a", count, {33, 33}, {}, "kind = '" + GetParam() + "'"),
                {"layer.a.emitter.velocity_x=1e5",
                 "layer.a.color={over='crowding',gradient=['#000000','#ffffff'],to=1}"}));
    const Particle start{.position = {33, 33}, .clock = 1};
    play.simulation.seek(1, Simulation::Want::state);
    EXPECT_EQ(colorsOf(play.simulation.previewPlan(0), 0, {&start, 1}).at(0), 0xffffffff) << count;
    const Particle after = play.simulation.particles(0, 0, 1).at(0);
    EXPECT_TRUE(std::isfinite(after.position.x + after.position.y));
    EXPECT_GE(after.velocity.x, 0) << count;
  }
}

TEST(Fields, PastTheLimitAreRefused) {
  const Scene fine =
      sceneOf("size = [2048, 2048]" + block("moss", 9, {}, {}, "kind = 'slime', cell = 1"));
  EXPECT_EQ(fieldError(fine), "");
  EXPECT_THAT(refusalOf([&] {
                Play("cpu", changed(fine, {"size=[2049,2048]"}), Size{8, 8});
              }),
              HasSubstr("4196352 cells, and the limit is 4194304; raise `cell` in layer 'moss'"));
}

TEST(Fields, KeepWhatTheyHoldThroughAnEditAndAChangeOfBackend) {
  const Scene scene = lopsided("air", 3000);
  Play edited("cpu", scene);
  edited.slots(10);
  Scene more = scene;
  more.layers.insert(more.layers.begin(), lopsided("slime", 10).layers[0]);
  more.layers[0].name = "first";
  edited.simulation.setScene(more);
  edited.slots(15);
  const auto gpu = makeBackend("gpu");
  edited.simulation.setBackend(*gpu);
  EXPECT_TRUE(sameBits(edited.slots(20, 1), Play("cpu", scene).slots(20)));
  edited.simulation.setScene({});
}

}  // namespace
}  // namespace spindrift::test
