// Frame rates, seeks, loops, live edits and the window's clock.

#include "export/shot.hpp"
#include "measure/count_search.hpp"
#include "sim/pacer.hpp"
#include "sim/schedule.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

constexpr Size small{96, 54};

Scene stream(const std::vector<std::string>& settings = {}) {
  return sceneOf(R"(trails = { blur = 20, fade = 0.2 }
[[layer]]
name = "a"
count = 3000
life = { min = 0.4, max = 0.8 }
emitter = { at = { wave = "sine", center = [640, 360], amplitude = 90, period = 1.1 }, speed = { min = 50, max = 500 }, rate = 900, burst = 700, interval = 0.3 }
force = [{ kind = "turbulence", strength = 900 }]
)",
                 settings);
}

/// Draws every tick from the start.
Image playedTo(Play& play, std::int64_t tick) {
  for (std::int64_t each = 0; each < tick; ++each) {
    play.frame(each);
  }
  return play.frame(tick);
}

using Time = OnBoth;
RUN_ON_BOTH(Time);

using Replays = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Replays);

TEST_P(Replays, StateAndTrailsDoNotDependOnTheFrameRate) {
  Play reference(GetParam(), stream(), small);
  const Image expected = playedTo(reference, 120);
  for (const std::int64_t rate : {24, 144}) {
    Play play(GetParam(), stream(), small);
    for (std::int64_t frame = 0; frame <= 2 * rate; ++frame) {
      play.simulation.show(FrameRate{rate, 1}.timeOf(frame, 60));
    }
    EXPECT_EQ(play.simulation.backend().picture(), expected) << rate;
    EXPECT_TRUE(sameBits(play.slots(120), reference.slots(120))) << rate;
  }
}

TEST_P(Replays, ASeekEqualsPlayingFromTheStart) {
  for (const char* setting :
       {"emitter.emission=stream", "emitter.emission=rate", "emitter.emission=bursts",
        "emitter.emission=once", "emitter.prefill=true", "rebirth=death", "death.floor=400"}) {
    const Scene scene = stream({fmt::format("layer.a.{}", setting)});
    Play played(GetParam(), scene, small);
    const Image expected = playedTo(played, 130);
    Play sought(GetParam(), scene, small);
    sought.frame(170);
    EXPECT_LE(comparePixels(sought.frame(130), expected).largest, 1) << setting;
    EXPECT_TRUE(sameBits(sought.slots(130), played.slots(130))) << setting;
  }
}

TEST(Seek, ReplaysNoMoreForAnHourThanForHalfAMinute) {
  const auto ticksToReplay = [](const Scene& scene, std::int64_t seconds) {
    return Play("cpu", scene, small).simulation.approach(seconds * scene.tickRate);
  };
  for (const char* name : {"galaxy", "silk", "snow", "fireworks"}) {
    EXPECT_EQ(ticksToReplay(smallBuiltin(name, 100), 3600),
              ticksToReplay(smallBuiltin(name, 100), 30))
        << name;
  }
  EXPECT_GT(ticksToReplay(stream({"layer.a.rebirth=death"}), 3600), 215'000);
}

TEST(Seek, PrewarmingEqualsPlayingForThatTime) {
  const Scene still = stream({"layer.a.emitter.at=center", "layer.a.force.turbulence.evolve=0"});
  EXPECT_TRUE(sameBits(Play("cpu", changed(still, {"prewarm=2"}), small).slots(0),
                       Play("cpu", still, small).slots(120)));
}

TEST(Loops, KeepTheTimesOfTheTimeline) {
  const Scene late = sceneOf(R"(prewarm = 0.5
[[layer]]
name = "a"
count = 10
life = 3
emitter = { emission = "bursts", burst = 10, interval = 4, start = 1.5 })");
  for (const char* emission : {"bursts", "once"}) {
    Scene scene = changed(late, {fmt::format("layer.a.emitter.emission={}", emission)});
    Scene crossFaded = changed(scene, {"loop=4"});
    crossFaded.layers[0].forces =
        sceneOf("[[layer]]\nforce = [{ kind = 'flock' }]").layers[0].forces;
    for (const Scene& each : {scene, changed(scene, {"loop=4"}), crossFaded}) {
      Play play("cpu", each, small);
      EXPECT_THAT(play.living(59), testing::IsEmpty()) << emission;
      EXPECT_THAT(play.living(60), testing::SizeIs(10)) << emission;
    }
  }
}

TEST(Seek, MotionIsAsSmoothAfterAMonth) {
  const std::int64_t frame = 30LL * 86400 * 30000 / 1001 / 30000 * 30000;
  EXPECT_EQ((FrameRate{30000, 1001}.timeOf(frame + 1, 60).tick), frame / 30000 * 60060 + 2);
  EXPECT_DOUBLE_EQ((FrameRate{30000, 1001}.timeOf(frame + 1, 60).between), 0.002);
  const std::int64_t manyPeriods = 66LL * 2'400'000;
  Play early("cpu", stream({"layer.a.motion.kind=pinned", "layer.a.life=0.8"}), small);
  Play late("cpu", early.simulation.scene(), small);
  for (int tick = 66; tick < 70; ++tick) {
    EXPECT_NEAR(late.living(manyPeriods + tick).at(0).position.x,
                early.living(tick).at(0).position.x, 1e-3);
  }
}

std::vector<Particle> inLoopOrder(Play& play, std::int64_t tick, std::size_t layer) {
  const std::vector<Particle> slots = play.slots(tick, layer);
  const Schedule schedule(play.simulation.scene(), play.simulation.scene().layers[layer]);
  std::vector<Particle> ordered;
  for (std::int64_t place = 0; place < std::ssize(slots); ++place) {
    ordered.push_back(slots[schedule.runAt(place, tick).slot]);
  }
  return ordered;
}

void expectSeamless(const std::string& backend, const Scene& scene) {
  const std::int64_t length = loopTicksOf(scene);
  Play start(backend, scene, small);
  Play through(backend, scene, small);
  const Image first = start.frame(0);
  EXPECT_GT(comparePixels(first, through.frame(length / 2)).largest, 8) << "it moves";
  EXPECT_LE(comparePixels(first, playedTo(through, length)).largest, 1);
  for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
    EXPECT_TRUE(sameBits(inLoopOrder(start, 0, layer), inLoopOrder(through, length, layer)));
  }
  EXPECT_FALSE(start.living(0).empty()) << "it starts full";
}

TEST_P(Replays, LoopsCloseWhetherLongerOrShorterThanALife) {
  for (const char* emission : {"stream", "rate", "bursts"}) {
    for (const double loop : {0.5, 1.7}) {
      SCOPED_TRACE(fmt::format("{} for {} s", emission, loop));
      expectSeamless(GetParam(), stream({fmt::format("loop={}", loop),
                                         fmt::format("layer.a.emitter.emission={}", emission)}));
    }
  }
}

TEST(Loop, GalaxySilkAndSnowLoop) {
  for (const char* name : {"galaxy", "silk", "snow"}) {
    SCOPED_TRACE(name);
    expectSeamless("cpu", changed(smallBuiltin(name, 5000), {"loop=3"}));
  }
}

TEST(Loop, NamesTheLayerThatPreventsIt) {
  EXPECT_THAT(loopError(changed(builtinScene("classic-drill"), {"loop=2"})),
              HasSubstr("'debris' is not reborn on a cycle"));
  EXPECT_THAT(loopError(stream({"loop=2", "layer.a.emitter.duration=1"})),
              HasSubstr("'a' stops emitting"));
  EXPECT_THAT(loopError(stream({"loop=0.5", "layer.a.count=1"})),
              HasSubstr("'a' outlives the loop"));
}

TEST(Loop, SnapsToWholeTicksAndFrames) {
  Scene scene = stream({"loop=2.03"});
  const Shot shot = planShot(scene, {FrameRate{24, 1}}, true);
  EXPECT_EQ(shot.count, 48);
  EXPECT_EQ(scene.loop, 2);
  EXPECT_THAT(shot.notice, HasSubstr("snaps"));

  const Shot ntsc = planShot(scene, {parseFrameRate("29.97")}, true);
  EXPECT_EQ(ntsc.clock.timeOf(ntsc.count, 60).tick, loopTicksOf(scene));
  EXPECT_EQ(ntsc.clock.timeOf(ntsc.count, 60).between, 0);
}

TEST_P(Time, CatchingUpKeepsTheStateExact) {
  Play behind(GetParam(), stream(), small);
  for (const int ticks : {1, 7, 23, 2, 67}) {
    behind.simulation.catchUp(ticks);
  }
  EXPECT_TRUE(sameBits(behind.slots(100), Play(GetParam(), stream(), small).slots(100)));
}

TEST_P(Time, EditsAndBackendSwitchesRestartNothing) {
  Play untouched(GetParam(), stream(), small);
  const auto other = makeBackend(GetParam() == "cpu" ? "gpu" : "cpu");
  Play edited(GetParam(), stream(), small);
  edited.slots(50);
  Scene scene = changed(withCount(stream(), 9000), {"layer.a.color=#ff0000", "trails.fade=1"});
  scene.layers.insert(scene.layers.begin(), Layer{.name = "new", .count = 10});
  edited.simulation.setScene(scene);
  edited.simulation.catchUp(5);
  edited.simulation.setBackend(*other);
  edited.simulation.catchUp(5);
  EXPECT_TRUE(sameBits(edited.simulation.particles(1, 0, 3000), untouched.slots(60)));
  EXPECT_GT(edited.living(60, 1).size(), untouched.living(60).size() + 1000);
}

TEST_P(Time, ACountBeyondMemoryIsRefusedAndTheOldOneStays) {
  Play play(GetParam(), stream(), small);
  Scene huge = stream({"layer.a.count=2G"});
  huge.layers.resize(maxLayers, huge.layers[0]);
  EXPECT_THAT(refusalOf([&] { play.simulation.setScene(huge); }), HasSubstr("of memory"));
  EXPECT_THAT(refusalOf([&] { play.simulation.setView({{9000, 10}}); }), HasSubstr("8192"));
  EXPECT_EQ(play.slots(5).size(), 3000);
}

TEST(Pacer, KeepsRealTimeThroughUnevenFrames) {
  Pacer pacer;
  std::int64_t ticks = 0;
  for (int frame = 0; frame < 300; ++frame) {
    ticks += pacer.advance(std::array{0.004, 0.09, 0.006}[frame % 3], 60).ticks;
  }
  EXPECT_NEAR(ticks, 600, 1);
  EXPECT_NEAR(pacer.speed(), 1, 1e-6);
}

TEST(Pacer, IsSmoothAt144AndSteadyAt60) {
  Pacer fast;
  Pacer level;
  double shown = 0;
  for (std::int64_t frame = 0, ticks = 0; frame < 500; ++frame) {
    const Pacer::Step step = fast.advance(1 / 144.0, 60);
    ticks += step.ticks;
    const double now = static_cast<double>(ticks) + step.between;
    EXPECT_TRUE(frame < 5 || std::abs(now - shown - 60 / 144.0) < 1e-9) << frame;
    shown = now;
    EXPECT_EQ(level.advance(1 / 60.0 + (frame % 2 == 0 ? 0.002 : -0.002), 60).ticks, 1) << frame;
  }
}

TEST(Pacer, DrawsEveryTickWhileItKeepsUpWithoutGliding) {
  Pacer pacer;
  for (int frame = 0; frame < 300; ++frame) {
    const Pacer::Step step = pacer.advance(frame % 10 == 9 ? 0.045 : 0.03, 30, false);
    EXPECT_LE(step.ticks, 1) << frame;
    EXPECT_EQ(step.between, 0);
  }
}

TEST(Pacer, BoundsTheCatchUpAfterASuspendAndSlowsWhenTooHeavy) {
  Pacer pacer;
  EXPECT_LE(pacer.advance(3600, 60).ticks, 15);
  for (int frame = 0; frame < 20; ++frame) {
    pacer.advance(0.5, 60);
  }
  EXPECT_EQ(pacer.advance(0.5, 60).ticks, 1);
  EXPECT_LT(pacer.speed(), 0.1);
}

TEST(CountSearch, FindsTheLargestCountThatFits) {
  for (const std::int64_t most : {5'000'000, 500'000'000}) {
    CountSearch search(16, most);
    while (const auto count = search.next()) {
      search.report(2 + static_cast<double>(*count) / 1e6);
    }
    const auto expected = static_cast<double>(std::min<std::int64_t>(most, 14'000'000));
    EXPECT_LE(search.best(), expected);
    EXPECT_GE(search.best(), expected * 0.97);
  }
}

}  // namespace
}  // namespace spindrift::test
