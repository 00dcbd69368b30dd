// The two backends against each other, and the cpu backend against itself.

#include <cstdlib>
#include <sstream>

#include "scene/fields.hpp"
#include "scene/writer.hpp"
#include "support/engine.hpp"
#include "support/random_scene.hpp"

namespace spindrift::test {
namespace {

/// The shaders of each scene take seconds to compile, so most scenes are among the slow tests.
std::vector<std::string_view> builtinScenes(bool everyday) {
  std::vector<std::string_view> names = builtinSceneNames();
  std::erase_if(names, [&](std::string_view name) {
    return everyday != (name == defaultSceneName || name == benchmarkSceneName);
  });
  return names;
}

using Builtin = testing::TestWithParam<std::string_view>;
INSTANTIATE_TEST_SUITE_P(Scene, Builtin, testing::ValuesIn(builtinScenes(true)),
                         [](const auto& test) { return testName(test.param); });
INSTANTIATE_TEST_SUITE_P(Slow, Builtin, testing::ValuesIn(builtinScenes(false)),
                         [](const auto& test) { return testName(test.param); });

TEST_P(Builtin, GivesTheSameBitsOnBothBackendsPastARebirth) {
  const Scene scene = smallBuiltin(GetParam(), 10'000);
  double longest = 0;
  for (const Layer& layer : scene.layers) {
    longest = std::max(longest, peakOf(layer.life));
  }
  // Undrawn ticks lead up to the poster time, and the last stretch is compared tick by tick.
  // Fields take many passes for each tick, so only the `fields` long check plays them far.
  const std::int64_t lead = hasFields(scene) ? 30 : tickAt(scene, std::max(scene.poster, longest));
  Play gpu("gpu", scene, Size{320, 180});
  Play cpu("cpu", scene, Size{320, 180});
  const Comparison start = compare(gpu.simulation, cpu.simulation, 12);
  EXPECT_TRUE(start.agrees()) << describe(start);
  for (Play* play : {&gpu, &cpu}) {
    play->simulation.catchUp(lead);
    play->simulation.finishPicture();
  }
  for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
    EXPECT_TRUE(sameBits(gpu.simulation.particles(layer, 0, maxCount),
                         cpu.simulation.particles(layer, 0, maxCount)));
  }
  EXPECT_LE(
      comparePixels(gpu.simulation.backend().picture(), cpu.simulation.backend().picture()).largest,
      start.tolerance);
}

/// Mutes the layers that the driver blends. The frame that remains must be exact.
Scene withoutBlending(Scene scene, Size size) {
  const Play play("cpu", scene, size);
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    scene.layers[i].muted |= usesBlending(play.simulation.previewPlan(i).key.drawing);
  }
  return scene;
}

void expectSameBitsForRandomScenes(std::uint32_t first, std::uint32_t last) {
  constexpr Size size{97, 55};
  const auto gpu = makeBackend("gpu");
  const auto cpu = makeBackend("cpu");
  std::uint32_t blank = 0;
  for (std::uint32_t seed = first; seed <= last; ++seed) {
    const Scene scene = randomScene(seed, Values::moderate);
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed,
                             sceneText(scene, [](const Asset&) { return "image.png"; })));
    const Comparison result = compareOn(*gpu, *cpu, scene, size, 25);
    EXPECT_TRUE(result.agrees()) << describe(result);
    blank += isBlank(result.first) ? 1 : 0;
    if (result.pixels.pixels > 0) {
      const Comparison exact = compareOn(*gpu, *cpu, withoutBlending(scene, size), size, 25);
      EXPECT_EQ(exact.pixels.pixels, 0) << describe(exact);
    }
  }
  EXPECT_LT(blank, (last - first + 1) * 0.3) << "too few of the scenes drew anything";
}

TEST(SameBits, HoldForRandomScenes) { expectSameBitsForRandomScenes(0, 0); }

// RANDOM_SCENES=FIRST-LAST names other seeds.
TEST(SlowSameBits, HoldForRandomScenes) {
  std::uint32_t first = 0;
  std::uint32_t last = 9;
  if (const char* range = std::getenv("RANDOM_SCENES")) {
    char dash = 0;
    std::istringstream(range) >> first >> dash >> last;
  }
  expectSameBitsForRandomScenes(first, last);
}

TEST(SameBits, HoldForReplacingStreaks) {
  const Scene scene = sceneOf(R"(size = [64, 36]
[[layer]]
count = 20000
life = 0.2
blend = "replace"
color = { min = "#000000", max = "#ffffff" })");
  const auto gpu = makeBackend("gpu");
  for (const std::string& set : usableInstructionSets()) {
    const Comparison result = compareOn(*gpu, *makeCpuBackend({0, set}), scene, {64, 36}, 14);
    EXPECT_TRUE(!result.state && result.pixels.pixels == 0) << set << ": " << describe(result);
    EXPECT_FALSE(isBlank(result.first));
  }
}

// Some shader compilers truncate -0.5 to -0. The `drivers` long check runs this on one of them.
TEST(SameBits, HoldForPositionsThatSnapToZero) {
  const Scene scene = sceneOf(R"([[layer]]
count = 2000
life = 0.1
emitter = { shape = "box", at = [0, 0], size = [4, 4] }
motion.snap = true)");
  const Comparison result = compareOn(*makeBackend("gpu"), *makeBackend("cpu"), scene, {8, 8}, 9);
  EXPECT_TRUE(result.agrees()) << describe(result);
}

// At this count each invocation takes several particles, the pool is split into chunks, and the
// sums of pixels carry into their second words.
TEST(SameBits, HoldOverManyParticles) {
  const auto gpu = makeChunkedBackend(900'000);
  const auto cpu = makeBackend("cpu");
  for (const char* name : {"stress", "stress-clump"}) {
    const Comparison result = compareOn(*gpu, *cpu, smallBuiltin(name, 1'000'003), {97, 55}, 3);
    EXPECT_TRUE(result.agrees()) << name << ": " << describe(result);
  }
}

// At this count only some blocks of particles deposit into the fields. The GPU's chunks and the
// shares of the CPU's threads begin between those blocks.
TEST(SameBits, HoldWhereOnlySomeParticlesDeposit) {
  const Scene scene = sceneOf(R"(size = [90, 60]
[[layer]]
count = 200003
emitter = { shape = "box", size = [60, 40], emission = "once" }
force = [{ kind = "liquid", area = 2400 }, { kind = "air" }, { kind = "self-gravity" }])");
  const Comparison result =
      compareOn(*makeChunkedBackend(32 * 1001), *makeCpuBackend({3, {}}), scene, {45, 30}, 4);
  EXPECT_TRUE(result.agrees()) << describe(result);
}

// The CPU skips sprites that later ones hide, and the GPU draws them all.
TEST(SameBits, HoldWhereManySpritesOverlap) {
  for (const char* setting : {"blend=alpha", "blend=replace", "opacity={min=0.9,max=1.1}"}) {
    const Scene scene = changed(withCount(builtinScene("classic-fountain"), 4000),
                                {fmt::format("layer.balls.{}", setting)});
    const Comparison result =
        compareOn(*makeBackend("gpu"), *makeBackend("cpu"), scene, {275, 200}, 12);
    EXPECT_TRUE(!result.state && result.pixels.largest <= 1) << setting << ": " << describe(result);
    EXPECT_FALSE(isBlank(result.first));
  }
}

TEST(Compare, AllowsADifferenceOnlyWhereADriverBlends) {
  const auto toleranceWith = [](const std::vector<std::string>& settings) {
    const Scene scene = changed(smallBuiltin("stress-sprites", 100), settings);
    return compareOn(*makeBackend("cpu"), *makeBackend("cpu"), scene, {16, 9}, 0).tolerance;
  };
  EXPECT_EQ(toleranceWith({}), blendedTolerance);
  EXPECT_EQ(toleranceWith({"layer.points.count=50k"}), 0) << "stamps";
  EXPECT_EQ(toleranceWith({"layer.points.muted=true"}), 0);
  EXPECT_EQ(toleranceWith({"layer.points.blend=replace"}), 0);
}

void expectSameBitsOnEveryInstructionSet(std::uint32_t scenes) {
  const auto reference = makeCpuBackend({1, usableInstructionSets().back()});
  for (const std::string& set : usableInstructionSets()) {
    const auto other = makeCpuBackend({5, set});
    for (std::uint32_t seed = 0; seed < scenes; ++seed) {
      const Comparison result = compareOn(*reference, *other, randomScene(seed, Values::moderate),
                                          {seed % 2 == 0 ? 64 : 49, 36}, 12);
      EXPECT_TRUE(!result.state && result.pixels.pixels == 0)
          << set << ", seed " << seed << ": " << describe(result);
    }
  }
}

TEST(SameBits, HoldForAnyInstructionSetAndThreadCount) { expectSameBitsOnEveryInstructionSet(8); }

TEST(SlowSameBits, HoldForAnyInstructionSetAndThreadCount) {
  expectSameBitsOnEveryInstructionSet(25);
}

TEST(SameBits, HoldAcrossChunksAndAtAwkwardCounts) {
  const auto chunked = makeChunkedBackend(320);
  const auto cpu = makeBackend("cpu");
  for (const char* name : {"stress", "classic-swirl", "classic-fountain"}) {
    for (const int count : {0, 1, 33, 255, 256, 257, 1025}) {
      const Comparison result =
          compareOn(*chunked, *cpu, withCount(builtinScene(name), count), {80, 45}, 3);
      EXPECT_TRUE(result.agrees()) << name << " at " << count << ": " << describe(result);
    }
  }
}

TEST(SameBits, HoldThroughSeveralBatchesAndRounds) {
  const Scene scene = changed(withCount(builtinScene("stress"), 1'100'003),
                              {"layer.points.samples=4", "layer.points.life=0.2"});
  const Comparison result =
      compareOn(*makeBackend("gpu"), *makeBackend("cpu"), scene, {160, 90}, 1);
  EXPECT_TRUE(result.agrees()) << describe(result);
}

TEST(SameBits, HoldPastOneBatchOfQuads) {
  const Scene scene =
      changed(withCount(builtinScene("stress"), (1 << 18) + 20'000),
              {"layer.points.blend=alpha", "size=[160,90]", "layer.points.emitter.size=[160,90]"});
  const Comparison result =
      compareOn(*makeBackend("gpu"), *makeBackend("cpu"), scene, {160, 90}, 0);
  EXPECT_TRUE(result.agrees()) << describe(result);
}

TEST(Compare, NamesTheFirstDifferenceInState) {
  const Scene scene = smallBuiltin("stress", 500);
  Play first("gpu", scene, Size{80, 45});
  Play second("cpu",
              changed(scene, {"layer.points.force.gravity.acceleration={keys=[{at=0,value=[0,8]},{"
                              "at=0.11,value=[0,9],ease='step'}]}"}),
              Size{80, 45});
  const Comparison result = compare(first.simulation, second.simulation, 20);
  ASSERT_TRUE(result.state);
  EXPECT_FALSE(result.agrees());
  EXPECT_EQ(result.state->tick, 7);
  EXPECT_EQ(result.state->layer, "points");
  EXPECT_NE(result.state->first, result.state->second);
}

TEST(Compare, CountsPixelsThatDifferByOneLevel) {
  const Scene scene = smallBuiltin("stress", 0);
  Play first("gpu", scene, Size{8, 5});
  Play second("cpu", changed(scene, {"background=#000100"}), Size{8, 5});
  const Comparison result = compare(first.simulation, second.simulation, 1);
  EXPECT_FALSE(result.agrees());
  EXPECT_EQ(result.pixels.pixels, 40);
  EXPECT_EQ(litPixels(differenceImage(result.first, result.second)), 40);
}

std::vector<Particle> allParticles(const Simulation& simulation) {
  std::vector<Particle> all;
  for (std::size_t layer = 0; layer < simulation.scene().layers.size(); ++layer) {
    const std::vector<Particle> some = simulation.particles(layer, 0, maxCount);
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

/// Returns whether any particle lived to be checked.
bool expectFiniteState(const std::string& backend, const Scene& scene, std::uint32_t seed) {
  Play play(backend, scene, Size{33, 20});
  bool lived = false;
  for (const int ticks : {1, 9, 90}) {
    play.simulation.catchUp(ticks);
    play.simulation.preview(0.5);
    play.simulation.finishPicture();
    for (const Particle& p : allParticles(play.simulation)) {
      EXPECT_TRUE(std::isfinite(p.position.x + p.position.y + p.velocity.x + p.velocity.y)) << seed;
      lived = lived || p.alive();
    }
  }
  return lived;
}

/// Returns the number of scenes that had any living particle. The first few run on the GPU.
int expectFiniteStateInExtremeScenes(std::uint32_t scenes, std::uint32_t onGpu) {
  int withParticles = 0;
  for (std::uint32_t seed = 0; seed < scenes; ++seed) {
    const Scene scene = randomScene(seed, Values::extreme);
    withParticles += expectFiniteState(seed < onGpu ? "gpu" : "cpu", scene, seed) ? 1 : 0;
  }
  return withParticles;
}

TEST(Extremes, AnySceneThatLoadsRunsWithFiniteState) {
  EXPECT_GT(expectFiniteStateInExtremeScenes(30, 0), 12);
}

TEST(SlowExtremes, AnySceneThatLoadsRunsWithFiniteState) {
  EXPECT_GT(expectFiniteStateInExtremeScenes(200, 6), 80);
}

TEST(SlowExtremes, TheMostForcesAndObstaclesAndAnyLoopRun) {
  int looped = 0;
  for (std::uint32_t seed = 0; seed < 16; ++seed) {
    Scene scene = sceneOf("[[layer]]\ncount = 40\nlife = 0.2");
    Layer& layer = scene.layers[0];
    layer.dimensions = seed % 4 < 3 ? 2 : 3;
    for (std::uint32_t donor = seed * 100; layer.forces.size() < 16 || layer.obstacles.size() < 16;
         ++donor) {
      const Layer parts = randomScene(donor, Values::extreme).layers[0];
      if (parts.dimensions != layer.dimensions) {
        continue;
      }
      layer.forces.insert(layer.forces.end(), parts.forces.begin(), parts.forces.end());
      layer.obstacles.insert(layer.obstacles.end(), parts.obstacles.begin(), parts.obstacles.end());
    }
    layer.forces.resize(kernel::maxForces);
    for (Force& force : layer.forces) {
      force.cell = std::max(force.cell, 40.0);
    }
    layer.obstacles.resize(kernel::maxObstacles);
    EXPECT_TRUE(expectFiniteState("cpu", scene, seed));
    scene.loop = seed % 2 == 0 ? 0.001 : maxDuration;
    if (loopError(scene).empty()) {
      expectFiniteState("cpu", scene, seed);
      ++looped;
    }
  }
  EXPECT_GE(looped, 8);
}

}  // namespace
}  // namespace spindrift::test
