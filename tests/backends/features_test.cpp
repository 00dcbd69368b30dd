// Each feature gives the same bits on both backends. The tests of math/ and picture/ check the cpu
// backend against closed forms, and these carry that over to the gpu backend. A layer takes about a
// second to compile on a software driver, so each one has as many features as it can hold.

#include "scene/fields.hpp"
#include "scene/parameters.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

void expectSameOnBothBackends(const Scene& scene, std::int64_t ticks) {
  const Comparison result =
      compareOn(*makeBackend("gpu"), *makeBackend("cpu"), scene, {96, 54}, ticks);
  EXPECT_TRUE(result.agrees()) << describe(result);
  EXPECT_FALSE(isBlank(result.first));
}

std::string everyForceAndObstacle() {
  std::string text = R"([[layer]]
count = 3000
life = { min = 0.1, max = 0.5 }
emitter = { shape = "box", size = [1280, 720], speed = { min = 0, max = 2000 }, prefill = true }
)";
  for (int kind = 0; kind < std::ssize(forceKinds()); ++kind) {
    if (!fieldKindOf(kind)) {
      text += fmt::format("[[layer.force]]\nkind = '{}'\n", forceKinds()[kind].name);
    }
  }
  for (const Kind& kind : obstacleKinds()) {
    text += fmt::format("[[layer.obstacle]]\nkind = '{}'\n", kind.name);
  }
  return text;
}

TEST(SameBitsOfFeatures, EveryForceAndObstacle) {
  expectSameOnBothBackends(sceneOf(everyForceAndObstacle()), 20);
}

TEST(SameBitsOfFeatures, EveryForceAndObstacleIn3d) {
  Scene scene = sceneOf(everyForceAndObstacle());
  scene.layers[0].dimensions = 3;
  expectSameOnBothBackends(
      changed(scene, {"layer.particles.force.formula.code=vec3(-p.y, p.z, v.x)",
                      "layer.particles.force.formula.lag=1",
                      "layer.particles.obstacle.box.size=[200, 100, 50]",
                      "layer.particles.obstacle.plane.tilt=20", "camera.kind=perspective",
                      "camera.orbit=30", "camera.aperture=200"}),
      20);
}

TEST(SameBitsOfFeatures, BlurredPointsThatReplaceEachOther) {
  expectSameOnBothBackends(sceneOf(R"(size = [96, 54]
camera = { kind = "perspective", aperture = 30, focus = 60 }
[[layer]]
count = 300
blend = "replace"
color = { min = "#f00", max = "#0ff" }
emitter = { shape = "disc", radius = 4, speed = 0, prefill = true })"),
                           3);
}

TEST(SlowSameBits, HoldForSmokeOfWhichOnlySomeCastsShadows) {
  expectSameOnBothBackends(sceneOf(R"(size = [96, 54]
[[layer]]
dimensions = 3
count = 2100007
blend = "smoke"
emitter = { shape = "ball", radius = 20, speed = 0, prefill = true })"),
                           0);
}

TEST(SameBitsOfFeatures, SmokeFromAModelWithSparksInIt) {
  Scene scene = sceneOf(R"(size = [96, 54]
camera = { kind = "perspective", tilt = -20, aperture = 30 }
[[layer]]
name = "model"
dimensions = 3
count = 4000
blend = "smoke"
life = 0.05
emitter = { shape = "model", size = [60, 50], turn = 30, emission = "once" }
release = { order = "wipe", start = 0, duration = 0.2 }
[[layer]]
name = "puffs"
dimensions = 3
count = 500
blend = "smoke"
density = 9000
shape = "glow"
size = 3
emitter = { shape = "ball", radius = 1, speed = 0, prefill = true }
[[layer]]
dimensions = 3
count = 4000
shape = "disc"
size = 2
stretch = 0.1
emitter = { from = "model", shape = "sphere", radius = 9, flow = 0.05 })");
  scene.layers[0].emitter.model = builtinScene(modelSceneName).layers[0].emitter.model;
  expectSameOnBothBackends(scene, 10);
}

TEST(SameBitsOfFeatures, EveryEmitterShapeAndEmission) {
  Scene scene = sceneOf(R"(layer = [
  { emitter = { shape = "point", emission = "rate", rate = 900 }, motion.kind = "spiral" },
  { emitter = { shape = "line", emission = "bursts", burst = 50, interval = 0.05 } },
  { emitter = { shape = "disc", emission = "once" }, motion.kind = "orbit" },
  { emitter = { shape = "ring", aim = "outward" }, rebirth = "death", death.floor = 400 },
  { emitter = { shape = "spiral", clumps = 9 }, motion.wrap = true },
  { emitter = { shape = "text", text = "a" }, release = { order = "wipe", start = 0, duration = 0.1 } }])");
  for (Layer& layer : scene.layers) {
    layer.count = 300;
    layer.life = {0.05, 0.15};
  }
  Play gpu("gpu", scene, Size{8, 8});
  Play cpu("cpu", scene, Size{8, 8});
  for (int tick = 0; tick <= 15; ++tick) {
    for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
      ASSERT_TRUE(sameBits(gpu.slots(tick, layer), cpu.slots(tick, layer)))
          << "layer " << layer << " at tick " << tick;
    }
  }
}

// SameBits.HoldWhereOnlySomeParticlesDeposit has the liquid, the air and self-gravity.
TEST(SameBitsOfFeatures, SlimeFlockAndCrowding) {
  expectSameOnBothBackends(sceneOf(R"(size = [96, 54]
[[layer]]
count = 3000
color = { over = "crowding", gradient = ["#000", "#fff"] }
emitter = { shape = "box", size = [60, 40], emission = "once" }
force = [{ kind = "slime" }, { kind = "flock" }])"),
                           10);
}

TEST(SameBitsOfFeatures, RibbonsAndAssemblingStreaksOfAFlipbook) {
  Scene scene = sceneOf(R"(size = [96, 54]
[[layer]]
count = 30
life = 0.5
shape = "ribbon"
size = { gradient = [5, 1] }
emitter = { at = { wave = "sine", center = [48, 27], amplitude = 20, period = [0.4, 0.3] }, speed = 0 }
[[layer]]
count = 40
shape = "image"
size = 6
color = { over = "speed", gradient = ["#fff", "#8f8"] }
stretch = 0.05
flipbook = { columns = 2, play = "random" }
emitter = { shape = "box", size = [60, 30], emission = "once" }
assemble = { order = "wipe", time = 0.3, duration = 0.2, flight = 0.2, distance = 20 })");
  Image cells({2, 1});
  cells.bytes = {255, 0, 0, 255, 0, 0, 255, 255};
  scene.layers[1].texture.image = std::make_shared<Image>(cells);
  expectSameOnBothBackends(scene, 14);
}

}  // namespace
}  // namespace spindrift::test
