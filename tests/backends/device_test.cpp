// Sharing a device, particle columns, interruption, and compiling shaders in advance.

#include <set>

#include "cpu/cpu_backend.hpp"
#include "image/lettering.hpp"
#include "sim/pool.hpp"
#include "sim/shader_keys.hpp"
#include "sim/timeline.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

struct Devices : OnBoth {
  std::shared_ptr<Device> device = GetParam() == "gpu" ? makeGpuDevice(driver()) : makeCpuDevice();
};
RUN_ON_BOTH(Devices);

TEST_P(Devices, ServeTwoScenesAtOnce) {
  const Scene first = smallBuiltin("stress", 2000);
  const Scene second =
      changed(smallBuiltin("stress", 500), {"layer.points.blend=alpha", "look.glow=1"});
  Backend one(device);
  Backend other(device);
  Simulation a(one, first, {{96, 54}});
  Simulation b(other, second, {{200, 40}});
  for (int tick = 0; tick <= 5; ++tick) {
    a.seek(tick);
    b.seek(tick);
  }
  a.finishPicture();
  b.finishPicture();
  EXPECT_EQ(one.picture(), Play(GetParam(), first, Size{96, 54}).frame(5));
  EXPECT_EQ(other.picture(), Play(GetParam(), second, Size{200, 40}).frame(5));
  EXPECT_FALSE(isBlank(other.picture()));
}

TEST_P(Devices, ChargeTheirTimeToNamedPasses) {
  Backend backend(device);
  Simulation simulation(backend, smallBuiltin("stress", 100), {{64, 36}});
  simulation.show({.tick = 7});
  backend.wait();
  EXPECT_GT(backend.takeTimes()[static_cast<int>(Pass::look)], 0);
  EXPECT_EQ(passNames[static_cast<int>(Pass::trails)], "trails");
}

TEST_P(Devices, StepAWiderPoolAndLeaveItsOtherColumnsAlone) {
  const Scene scene = smallBuiltin("stress", 100);
  Play plain(GetParam(), scene, Size{8, 8});
  const std::vector<Particle> start = plain.slots(3);
  LayerPlan plan = plain.simulation.previewPlan(0);
  plan.previews = false;
  plan.key.drawing.method = kernel::drawNothing;
  plan.columns = 9;

  Backend backend(device);
  const std::unique_ptr<Pool> pool = backend.makePool();
  pool->resize(100);
  pool->write(0, start);
  pool->setColumns(2, plan.columns);
  Columns& columns = pool->columns();
  std::vector<std::uint32_t> block(columns.blockWords());
  columns.read(1, block);
  block[wordIndex(5, 8, plan.columns)] = 77;
  columns.write(1, block);

  backend.step({pool.get(), plan});
  std::vector<Particle> stepped(100);
  pool->read(0, stepped);
  EXPECT_TRUE(sameBits(stepped, plain.slots(4)));
  columns.read(1, block);
  EXPECT_EQ(block[wordIndex(5, 8, plan.columns)], 77);
}

TEST_P(Devices, KeepAgesPastTheirClocksRange) {
  Play play(GetParam(),
            sceneOf("[[layer]]\ncount = 1\nlife = 1\nrebirth = 'never'\ndeath.age = false\n"
                    "emitter.emission = 'once'"),
            Size{8, 8});
  EXPECT_EQ(play.slots(kernel::maxAge).at(0).age(), kernel::maxAge);
  EXPECT_EQ(play.slots(kernel::maxAge + 1).at(0).age(), 60);
  EXPECT_EQ(play.slots(66'000).at(0).age(), 60 + (66'000 - 60) % (kernel::maxAge + 1 - 60));
}

TEST_P(Devices, StopWhenAskedAndThenReplayExactly) {
  const Scene scene = smallBuiltin("stress", 2000);
  std::atomic<bool> stop = false;
  Play play(GetParam(), scene, Size{96, 54});
  play.simulation.backend().stopWhen(&stop);
  play.simulation.seek(3);
  stop = true;
  EXPECT_THROW(play.frame(4), Interrupted);
  stop = false;
  play.simulation.seek(5);
  stop = true;
  EXPECT_THROW(play.simulation.finishPicture(), Interrupted);
  stop = false;
  EXPECT_EQ(play.frame(5), Play(GetParam(), scene, Size{96, 54}).frame(5));
}

TEST_P(Devices, KeepARequestedPictureThroughLaterFrames) {
  Play play(GetParam(), smallBuiltin("stress", 500), Size{33, 19});
  std::vector<Image> expected;
  std::vector<std::future<Image>> requested;
  for (int tick = 0; tick < 4; ++tick) {
    expected.push_back(play.frame(tick));
    requested.push_back(play.simulation.backend().requestPicture());
  }
  for (int tick = 0; tick < 4; ++tick) {
    EXPECT_EQ(requested[tick].get(), expected[tick]);
  }
  EXPECT_NE(expected[0], expected[3]);
}

TEST(Tables, AreSharedAmongLayersOfOneText) {
  const auto layerOf = [](const char* text) {
    return fmt::format("[[layer]]\ncount = 1\nemitter = {{ shape = 'text', text = '{}' }}\n", text);
  };
  const Play play("cpu", sceneOf(layerOf("a") + layerOf("b") + layerOf("a")), Size{8, 8});
  const Simulation& simulation = play.simulation;
  EXPECT_EQ(simulation.previewPlan(0).sites, simulation.previewPlan(2).sites);
  EXPECT_NE(simulation.previewPlan(0).sites, simulation.previewPlan(1).sites);
  EXPECT_EQ(LayerAssets::mostBytesFor(simulation.scene()),
            2 * LayerAssets::mostBytesFor(sceneOf(layerOf("a"))));
}

TEST(Tables, KeepOnlyTheSitesThatALayerReaches) {
  const Image word = drawLettering("word", 200, {});
  const Sites whole = sitesOf(word, Density::alpha);
  const Sites prefix = sitesOf(word, Density::alpha, SitePlacement::centred, 512);
  EXPECT_THAT(prefix.places, testing::ElementsAreArray(whole.places.data(), 512));
  EXPECT_THAT(prefix.colors, testing::ElementsAreArray(whole.colors.data(), 512));

  const Scene few = sceneOf("[[layer]]\ncount = 300\nemitter = { shape = 'text', text = 'a' }");
  Play raised("cpu", few, Size{64, 36});
  EXPECT_EQ(raised.simulation.previewPlan(0).sites->places.size(), 512);
  raised.simulation.setScene(withCount(few, 3000));
  raised.simulation.restart();
  EXPECT_EQ(raised.frame(200), Play("cpu", withCount(few, 3000), Size{64, 36}).frame(200));
}

/// Three solid words, one after another. Each but the first starts a group of trails.
Scene titles(std::string_view afterEach = "") {
  std::string text = "size = [64, 36]\ntick_rate = 10\ntrails = { fade = 0.6, blur = 0 }\n";
  for (int i = 0; i < 3; ++i) {
    text += fmt::format(R"([[layer]]
name = "word {0}"
count = 200
life = 0.3
rebirth = "never"
blend = "replace"
emitter = {{ shape = "text", text = "{0}", size = [30, 20], emission = "once", start = {1}, speed = 30 }}
release = {{ order = "wipe", start = 0.2, duration = 0.1, solid = true }}
{2}
)",
                        i, i * 4, fmt::format(fmt::runtime(afterEach), i));
  }
  return sceneOf(text);
}

TEST(Titles, CostNothingBeforeTheyStartOrOnceTheirTrailsAreGone) {
  Play play("gpu", titles());
  const auto workAt = [&](std::int64_t tick) {
    while (play.simulation.tick() < tick - 1) {
      play.simulation.catchUp(1);
    }
    play.simulation.backend().takeCounts();
    play.simulation.catchUp(1);
    return play.simulation.backend().takeCounts();
  };
  play.frame(0);
  const WorkCounts first = workAt(38);
  EXPECT_EQ(first.dispatches, 1);  // It fades the lowest trails.
  EXPECT_GT(workAt(42).dispatches, 4);
  EXPECT_EQ(workAt(78).dispatches, 1);

  // A late seek steps each finished title once, and draws none of them.
  play.simulation.restart();
  play.simulation.seek(500);
  EXPECT_EQ(play.simulation.backend().takeCounts().dispatches, 3 + trailTicksOf(titles()) + 1);
}

TEST(Titles, LookTheSameAsIfEveryGroupWereAlwaysDrawn) {
  Play idle("cpu", titles());
  Play busy("cpu", titles("[[layer]]\nname = 'unseen {}'\ncount = 2\nopacity = 0"));
  int lit = 0;
  for (int tick = 0; tick < 110; ++tick) {
    ASSERT_EQ(idle.frame(tick), busy.frame(tick)) << tick;
    lit += isBlank(idle.frame(tick)) ? 0 : 1;
  }
  EXPECT_GT(lit, 3 * 8);
}

TEST(Titles, KeepTheirLivingParticlesWhenAnEditEndsThemSooner) {
  const Scene scene = sceneOf(
      "[[layer]]\nname = 'a'\ncount = 9\nlife = 2\nrebirth = 'never'\nemitter = { emission = "
      "'once', speed = 0 }");
  Play play("cpu", scene, Size{64, 36});
  play.frame(5);
  play.simulation.setScene(changed(scene, {"layer.a.life=0.1"}));
  play.simulation.catchUp(100);
  play.simulation.finishPicture();
  EXPECT_FALSE(isBlank(play.simulation.backend().picture()));
  play.simulation.catchUp(30);
  EXPECT_TRUE(std::ranges::none_of(play.simulation.particles(0, 0, 9), &Particle::alive));
}

TEST(Titles, DieInALateFrameAsTheyDoInAReplay) {
  const Scene scene = sceneOf(R"(size = [64, 36]
[[layer]]
count = 200
life = 0.2
emitter = { emission = "bursts", burst = 200, interval = 0.5, duration = 3 })");
  for (int first = 1; first <= 14; ++first) {
    Play late("cpu", scene);
    late.frame(0);
    for (const int ticks : {first, 7, 7, 7, 7, 7}) {
      late.simulation.catchUp(ticks);
      ASSERT_TRUE(sameBits(late.simulation.particles(0, 0, 200),
                           Play("cpu", scene).slots(late.simulation.tick())))
          << first;
    }
  }
}

TEST(Titles, LiveTheirWholeLivesIfReleasedAfterALongHold) {
  const Scene held = sceneOf(R"(tick_rate = 10
[[layer]]
name = "a"
count = 9
life = 10
rebirth = "never"
emitter = { shape = "text", text = "a", emission = "once", speed = 0 }
assemble = { order = "wipe", time = 1 })");
  Play play("cpu", held, Size{64, 36});
  play.frame(20);
  play.simulation.setScene(changed(held, {"layer.a.life=0.5"}));
  play.simulation.catchUp(200);
  play.simulation.setScene(changed(held, {"layer.a.life=0.5", "layer.a.release.order=wipe"}));
  play.simulation.catchUp(150);
  EXPECT_TRUE(std::ranges::none_of(play.simulation.particles(0, 0, 9), &Particle::alive));
}

TEST(ShaderKeys, LeaveNothingToCompileForAKeyframeOrALateFrame) {
  // The zoom takes the squares from points through stamps to quads.
  const Scene scene = sceneOf(R"(size = [32, 18]
camera.zoom = { keys = [{ at = 0, value = 0.05 }, { at = 0.3, value = 4 }] }
trails = { fade = 0.05, blur = { keys = [{ at = 0, value = 0 }, { at = 0.2, value = 5 }] } }
look.glow = { keys = [{ at = 0.1, value = 0 }, { at = 0.2, value = 1 }] }
[[layer]]
count = 50000
life = 100
shape = "square"
blend = "replace")");
  Play play("gpu", scene);
  Simulation& simulation = play.simulation;
  EXPECT_TRUE(simulation.backend().prepare(shaderKeysOf(scene, simulation.view(), Pace::live)));
  const Hook<PFNGLLINKPROGRAMPROC> link{glLinkProgram,
                                        [](GLuint) { ADD_FAILURE() << "it compiled"; }};
  std::set<int> methods;
  for (const int ticks : {0, 1, 2, 9, 1, 3, 8}) {
    ticks == 0 ? simulation.seek(0) : simulation.catchUp(ticks);
    simulation.preview(0.5);
    simulation.finishPicture();
    methods.insert(simulation.previewPlan(0).key.drawing.method);
  }
  play.frame(17);
  EXPECT_THAT(methods,
              testing::ElementsAre(kernel::drawPoints, kernel::drawStamps, kernel::drawQuads));
}

}  // namespace
}  // namespace spindrift::test
