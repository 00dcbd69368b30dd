// Where and when particles are born, and when they die.

#include <glm/geometric.hpp>
#include <numbers>
#include <set>

#include "support/engine.hpp"

namespace spindrift::test {
namespace {

Scene emitting(const std::vector<std::string>& settings) {
  Scene scene = sceneOf(
      "[[layer]]\nname = \"a\"\ncount = 20000\nlife = 1\nemitter = { at = [0, 0], emission = "
      "\"once\" }");
  for (const std::string& setting : settings) {
    applySetting(scene, "layer.a." + setting);
  }
  return scene;
}

double radiusOf(const Particle& p) { return glm::length(p.position); }
double degreesOf(glm::vec2 v) { return std::atan2(v.y, v.x) * 180 / std::numbers::pi; }

struct Emitters : OnBoth {
  std::vector<Particle> living(const std::vector<std::string>& settings, std::int64_t tick = 0) {
    return Play(GetParam(), emitting(settings), Size{8, 8}).living(tick);
  }
};
RUN_ON_BOTH_WITH_SLOW_GPU(Emitters);

TEST_P(Emitters, APointHasItsSpreadAndSpeed) {
  const auto born = living({"emitter.angle={min=-135,max=-45}", "emitter.speed={min=200,max=600}"});
  ASSERT_EQ(born.size(), 20000);
  EXPECT_EQ(summarise(each(born, radiusOf)).most, 0);
  expectUniform(each(born, [](const Particle& p) { return degreesOf(p.velocity); }), -135, -45);
  expectUniform(each(born, [](const Particle& p) { return glm::length(p.velocity); }), 200, 600);
}

TEST_P(Emitters, LinesAndBoxesFillEvenly) {
  const auto line = living({"emitter.shape=line", "emitter.length=100", "emitter.rotation=90"});
  expectUniform(each(line, yOf), -50, 50);
  EXPECT_EQ(summarise(each(line, xOf)).deviation, 0);
  const auto box = living({"emitter.shape=box", "emitter.size=[60,20]"});
  expectUniform(each(box, xOf), -30, 30);
  expectUniform(each(box, yOf), -10, 10);
}

TEST_P(Emitters, DiscsAndRingsFillEvenly) {
  const auto disc = living({"emitter.shape=disc", "emitter.radius=10"});
  expectUniform(each(disc, [](const Particle& p) { return radiusOf(p) * radiusOf(p); }), 0, 100);
  expectUniform(each(disc, [](const Particle& p) { return degreesOf(p.position); }), -180, 180);
  const auto ring = living({"emitter.shape=ring", "emitter.radius=50", "emitter.thickness=8",
                            "emitter.aim=outward", "emitter.angle=90"});
  expectUniform(each(ring, radiusOf), 46, 54);
  EXPECT_GT(summarise(each(ring,
                           [](const Particle& p) {
                             return glm::dot(
                                 glm::normalize(p.velocity),
                                 glm::normalize(glm::vec2(-p.position.y, p.position.x)));
                           }))
                .least,
            0.9999);
}

TEST_P(Emitters, SpiralArmsWindAndClumpsGather) {
  for (const Particle& p : living({"count=500", "emitter.shape=spiral", "emitter.arm_width=0",
                                   "emitter.twist=200", "emitter.arms=3"})) {
    ASSERT_NEAR(std::remainder(degreesOf(p.position) - 200 * std::sqrt(radiusOf(p) / 100), 120), 0,
                0.01);
  }
  const std::vector<double> places = each(living({"emitter.shape=box", "emitter.clumps=12"}), xOf);
  EXPECT_EQ(std::set(places.begin(), places.end()).size(), 12);
}

TEST_P(Emitters, RangesCanBeTriangularOrAShell) {
  const auto speeds = [&](const std::string& distribution) {
    return each(living({"emitter.angle=0",
                        "emitter.speed={min=0,max=1,distribution='" + distribution + "'}"}),
                [](const Particle& p) { return p.velocity.x; });
  };
  EXPECT_LT(distanceFrom(speeds("triangular"),
                         [](double x) { return x < 0.5 ? 2 * x * x : 1 - 2 * (1 - x) * (1 - x); }),
            0.015);
  EXPECT_LT(distanceFrom(speeds("shell"),
                         [](double x) { return 1 - std::sqrt(std::max(1 - x * x, 0.0)); }),
            0.015);
}

TEST_P(Emitters, AStreamIsEvenAndKeepsItsPoolFull) {
  Play play(GetParam(), emitting({"emitter.emission=stream"}), Size{8, 8});
  for (const int tick : {0, 14, 29, 44}) {
    EXPECT_NEAR(play.living(tick).size(), 20000 * (tick + 1) / 60.0, 5);
  }
  EXPECT_EQ(play.living(200).size(), 20000);
  EXPECT_EQ(
      living({"emitter.emission=stream", "emitter.prefill=true", "emitter.start=1"}, 60).size(),
      20000);
}

TEST_P(Emitters, ARateIsExactAtAnyFrameRate) {
  for (const std::int64_t rate : {30, 144, 1000}) {
    Play play(GetParam(),
              emitting({"count=100", "life=20", "emitter.emission=rate", "emitter.rate=2.5"}),
              Size{8, 8});
    for (std::int64_t frame = 0; frame < 3 * rate; ++frame) {
      play.simulation.seek(FrameRate{rate, 1}.timeOf(frame, 60).tick, Simulation::Want::state);
    }
    EXPECT_EQ(play.living(180).size(), 8) << rate;
  }
}

TEST_P(Emitters, BurstsComeOnTimeAtRandomPlaces) {
  Play play(GetParam(),
            emitting({"count=300", "life=5", "emitter.emission=bursts", "emitter.burst=100",
                      "emitter.interval=0.5", "emitter.speed=0", "emitter.wander=[200,0]"}),
            Size{8, 8});
  EXPECT_EQ(play.living(29).size(), 100);
  EXPECT_EQ(play.living(30).size(), 200);
  const std::vector<double> places = each(play.living(60), xOf);
  EXPECT_EQ(std::set(places.begin(), places.end()).size(), 3);
}

TEST_P(Emitters, AFastEmitterLaysAnEvenRibbon) {
  for (const char* emission : {"stream", "rate"}) {
    const auto ribbon = living(
        {"count=1200", fmt::format("emitter.emission={}", emission), "emitter.rate=1200",
         "emitter.speed=0", "emitter.at={keys=[{at=0,value=[0,0]},{at=0.1,value=[1200,0]}]}"},
        6);
    std::vector<double> places = each(ribbon, xOf);
    std::erase(places, 0);
    EXPECT_LT(distanceFrom(places, [](double x) { return x / 1200; }), 0.02) << emission;
  }
}

TEST_P(Emitters, AFastStreamLeavesNoBandsAndSkipsNoObstacle) {
  const auto jetTowards = [&](double wall) {
    Scene scene =
        emitting({"count=12k", "emitter.emission=stream", "emitter.speed=6000", "emitter.angle=0"});
    scene.layers[0].obstacles.push_back(
        {.kind = kernel::hitBox, .at = {Anchor::stage, {wall + 1, 0}}, .size = {2, 100}});
    return each(Play(GetParam(), scene, Size{8, 8}).living(5), xOf);
  };
  EXPECT_LT(distanceFrom(jetTowards(5000), [](double x) { return x / 600; }), 0.02);
  EXPECT_LT(summarise(jetTowards(30)).most, 30);
}

TEST_P(Emitters, EmissionStartsStopsAndFlows) {
  const std::vector<std::string> timed{"emitter.emission=stream", "emitter.start=1",
                                       "emitter.duration=0.5"};
  EXPECT_EQ(living(timed, 59).size(), 0);
  EXPECT_NEAR(living(timed, 100).size(), 10000, 5);
  EXPECT_EQ(living(timed, 150).size(), 0);
  EXPECT_NEAR(living({"emitter.flow=0.25"}).size(), 5000, 200);
}

TEST_P(Emitters, DeathAndRebirthFollowTheirRules) {
  const auto ageAt = [&](std::vector<std::string> settings, std::int64_t tick) {
    settings.insert(settings.begin(),
                    {"count=1", "emitter.at=[100,100]", "emitter.angle=90", "emitter.speed=600"});
    const auto alive = living(settings, tick);
    return alive.empty() ? -1 : alive[0].age();
  };
  EXPECT_EQ(ageAt({"rebirth=never"}, 59), 59);
  EXPECT_EQ(ageAt({"rebirth=never"}, 60), -1);
  EXPECT_EQ(ageAt({"rebirth=never", "death.age=false"}, 500), 500);
  EXPECT_EQ(ageAt({"death.floor=195"}, 10), -1);
  EXPECT_EQ(ageAt({"death.floor=195"}, 63), 3);
  EXPECT_EQ(ageAt({"death.floor=195", "rebirth=death"}, 13), 3);
  EXPECT_EQ(ageAt({"death.outside=true", "life=5"}, 61), 61);
  EXPECT_EQ(ageAt({"death.outside=true", "life=5"}, 63), -1);
}

TEST_P(Emitters, AWipeReleasesInOrder) {
  const auto particles =
      living({"emitter.shape=box", "emitter.size=[100,10]", "emitter.angle=90", "life=5",
              "release.order=wipe", "release.start=0", "release.duration=1", "release.jitter=0"},
             30);
  for (const Particle& p : particles) {
    ASSERT_TRUE(std::abs(p.position.x) < 2 || (p.age() > 0) == (p.position.x < 0));
    ASSERT_TRUE(p.age() > 0 || std::abs(p.position.y) <= 5);
  }
  EXPECT_EQ(particles.size(), 20000);
}

TEST_P(Emitters, AnImageEmitsByAlphaOrBrightness) {
  Image image({2, 1});
  image.bytes = {255, 255, 255, 51, 85, 85, 85, 255};
  const auto shareOnTheLeft = [&](const char* density) {
    Scene scene = emitting({"emitter.shape=image", fmt::format("emitter.density={}", density),
                            "emitter.size=[20,20]"});
    scene.layers[0].emitter.image.image = std::make_shared<Image>(image);
    return summarise(each(Play(GetParam(), scene, Size{8, 8}).living(0),
                          [](const Particle& p) { return p.position.x < 0; }))
        .mean;
  };
  EXPECT_NEAR(shareOnTheLeft("alpha"), 51 / 306.0, 0.03);
  EXPECT_NEAR(shareOnTheLeft("brightness"), 51 / 136.0, 0.03);
  EXPECT_NEAR(shareOnTheLeft("even"), 0.5, 0.03);
}

TEST_P(Emitters, TextTakesTheShapeOfItsLetters) {
  const auto ring = living({"emitter.shape=text", "emitter.text=O", "emitter.size=[100,100]"});
  EXPECT_GT(summarise(each(ring, radiusOf)).least, 18);
  EXPECT_NEAR(summarise(each(ring, yOf)).most, 50, 1);
}

TEST(RandomNumbers, HighSlotsAndLateTicksShowNoPattern) {
  Play play("cpu",
            emitting({"count=17M", "life=0.05", "emitter.shape=box", "emitter.size=[2,2]",
                      "emitter.speed=0"}),
            Size{8, 8});
  const std::int64_t aMonth = 30LL * 86400 * 60;
  const auto lastSlots = [&](std::int64_t tick) {
    play.simulation.seek(tick, Simulation::Want::state);
    return play.simulation.particles(0, 16'980'000, 20000);  // Past a float's whole numbers.
  };
  const std::vector<Particle> first = lastSlots(aMonth);
  const std::vector<Particle> next = lastSlots(aMonth + 3);
  expectUniform(each(first, xOf), -1, 1);
  std::array<double, 3> products{};
  for (std::size_t i = 1; i < first.size(); ++i) {
    products[0] += xOf(first[i]) * yOf(first[i]);
    products[1] += xOf(first[i]) * xOf(first[i - 1]);
    products[2] += xOf(first[i]) * xOf(next[i]);
  }
  for (const double product : products) {
    EXPECT_LT(std::abs(product * 3 / 20000), 0.025);
  }
}

}  // namespace
}  // namespace spindrift::test
