// Particles that fly in and land on a picture.

#include <glm/geometric.hpp>

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

constexpr Size pictureSize{64, 36};

std::vector<glm::vec2> placesOf(const std::vector<Particle>& particles) {
  std::vector<glm::vec2> places;
  places.reserve(particles.size());
  for (const Particle& p : particles) {
    places.push_back(p.position);
  }
  return places;
}

/// Where the particles of a layer would be born if it did not assemble.
std::vector<glm::vec2> homesOf(Scene scene, std::size_t layer) {
  scene.layers = {scene.layers[layer]};
  scene.layers[0].assemble = {};
  scene.layers[0].emitter.from.clear();
  scene.layers[0].emitter.emission = Emission::once;
  return placesOf(Play("cpu", scene, pictureSize).slots(0));
}

int countAt(const std::vector<Particle>& particles, const std::vector<glm::vec2>& homes) {
  int count = 0;
  for (std::size_t i = 0; i < particles.size(); ++i) {
    count += particles[i].alive() && particles[i].position == homes[i] ? 1 : 0;
  }
  return count;
}

double meanSpeedOf(const std::vector<Particle>& particles) {
  return summarise(each(particles, [](const Particle& p) { return glm::length(p.velocity); })).mean;
}

using Assembling = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Assembling);

TEST_P(Assembling, EveryParticleLandsOnTheStatedTickWhateverTheForces) {
  const Scene scene = changed(smallBuiltin("reveal", 7000), {"layer.logo.assemble.duration=0"});
  const std::vector<glm::vec2> homes = homesOf(scene, 0);
  Play play(GetParam(), scene, pictureSize);
  const std::vector<Particle> before = play.slots(179);
  EXPECT_EQ(countAt(before, homes), 0);
  double lastSteps = 0;
  for (std::size_t i = 0; i < homes.size(); ++i) {
    lastSteps += glm::distance(before[i].position, homes[i]);
  }
  EXPECT_LT(lastSteps / 2000, meanSpeedOf(before) / 60)
      << "the last step is the shortest, and no jump";
  EXPECT_EQ(countAt(play.slots(180), homes), 2000);
  EXPECT_EQ(countAt(play.slots(300), homes), 2000);
  EXPECT_LT(countAt(play.slots(330), homes), 2000);
}

TEST_P(Assembling, AnUndisturbedFlightIsASmoothStep) {
  const Scene scene = sceneOf(R"([[layer]]
count = 1
emitter = { at = [0, 0], speed = 0, emission = "once" }
assemble = { order = "wipe", time = 2, duration = 0, flight = 2, distance = 100, direction = 0 })");
  Play play(GetParam(), scene, pictureSize);
  for (int tick = 0; tick <= 120; tick += 10) {
    const double share = tick / 120.0;
    EXPECT_NEAR(play.slots(tick)[0].position.x, 100 * (1 - share * share * (3 - 2 * share)), 0.5);
  }
}

TEST_P(Assembling, AWipeLandsInOrderOverItsDuration) {
  const Scene scene = sceneOf(R"([[layer]]
count = 2000
emitter = { shape = "box", size = [400, 100], emission = "once" }
assemble = { order = "wipe", time = 2, duration = 1, jitter = 0 })");
  const std::vector<glm::vec2> homes = homesOf(scene, 0);
  Play play(GetParam(), scene, pictureSize);
  EXPECT_EQ(countAt(play.slots(59), homes), 0);
  const std::vector<Particle> half = play.slots(90);
  for (std::size_t i = 0; i < half.size(); ++i) {
    EXPECT_TRUE(std::abs(homes[i].x - 640) < 4 ||
                (half[i].position == homes[i]) == (homes[i].x < 640))
        << i;
  }
  EXPECT_EQ(countAt(play.slots(120), homes), 2000);
  EXPECT_EQ(countAt(play.slots(900), homes), 2000) << "with no release, they stay";
}

TEST_P(Assembling, WhatHasLandedRidesAMovingEmitter) {
  const Scene scene =
      changed(withCount(starterScene("logo"), 100),
              {"layer.reveal.emitter.at={keys=[{at=3,value=[640,360]},{at=4,value=[740,360]}]}"});
  Play play(GetParam(), scene, pictureSize);
  const glm::vec2 landed = play.slots(180)[0].position;
  EXPECT_NEAR(play.slots(240)[0].position.x, landed.x + 100, 1e-3);
  EXPECT_EQ(play.frame(240),
            Play(GetParam(), changed(scene, {"layer.reveal.emitter.at=[740,360]"}), pictureSize)
                .frame(240));
}

TEST_P(Assembling, AMorphTakesEachParticleFromOnePictureToTheNext) {
  const Scene scene = smallBuiltin("morph", 3000);
  const std::vector<glm::vec2> from = homesOf(scene, 0);
  Play play(GetParam(), scene, pictureSize);
  int born = 0;
  std::vector<Particle> before = play.slots(180, 1);
  for (int tick = 181; tick <= 250; ++tick) {
    const std::vector<Particle> now = play.slots(tick, 1);
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (now[i].alive() && !before[i].alive()) {
        EXPECT_LT(glm::distance(now[i].position, from[i]), 2);
        ++born;
      }
    }
    before = now;
  }
  EXPECT_EQ(born, 1000);
  EXPECT_EQ(countAt(play.slots(348, 1), homesOf(scene, 1)), 1000);
}

TEST(Reveal, IsWholeAtTheStatedTimeAtAnyFrameRate) {
  const Sandbox box;
  const std::string job = "spindrift render reveal --count 5k --size 160x90 --set look.glow=0 ";
  box.run(job + "-o hold.png && " + job + "--at 2.9 -o early.png");
  EXPECT_NE(box.image("early.png"), box.image("hold.png"));
  for (const char* rate : {"24", "25", "29.97", "120"}) {
    box.run(job + "--at 3 -o whole.png --fps " + rate);
    box.expectSamePictures("whole.png", "hold.png");
  }
}

void expectRevealToHoldTheImageAt(const std::vector<Size>& sizes) {
  const Sandbox box;
  box.run(
      "convert -size 800x400 xc:none -fill '#f0c020' -draw 'circle 200,200 200,30' -fill '#20a0f0' "
      "-draw 'polygon 420,400 600,0 800,400' PNG32:logo.png");
  for (const Size size : sizes) {
    const int width = size.width * 840 / 1280;
    box.run(fmt::format(
        R"(spindrift render reveal --image logo.png --count 5k --size {0}x{1} --transparent -o shown.png
convert shown.png -background white -flatten -define png:compression-level=1 PNG32:shown.png
convert logo.png -filter Lanczos -resize {2}x{3}! -background white -gravity center -extent {0}x{1} -define png:compression-level=1 PNG32:good.png)",
        size.width, size.height, width, width / 2));
    const double shareOfLogo = width * (width / 2.0) / static_cast<double>(size.area()) * 3 / 4;
    EXPECT_LT(meanDifference(box.image("shown.png"), box.image("good.png")) / shareOfLogo, 2)
        << size.width;
  }
}

TEST(Reveal, HoldsTheUsersImage) { expectRevealToHoldTheImageAt({{1280, 720}}); }

TEST(SlowReveal, HoldsTheUsersImageAt4kAndInPortrait) {
  expectRevealToHoldTheImageAt({{3840, 2160}, {1024, 1820}});
}

TEST(OwnPictures, TakeThePlacesOfAnyScenesInOrder) {
  const Sandbox box;
  box.run(R"(convert -size 8x8 xc:red a.png
spindrift convert morph --text '"1" = %s' --image a.png -o morph.toml
spindrift convert fire --text Hot -o fire.toml)");
  const Scene morph = readScene(box / "morph.toml");
  EXPECT_EQ(morph.layers[0].emitter.text, "\"1\" = %s");
  EXPECT_EQ(morph.layers[1].emitter.image.path.filename(), "a.png");
  EXPECT_EQ(morph.layers[1].color.stops[0], Layer().color.stops[0]);
  EXPECT_EQ(morph.layers[2].emitter.text, "\"1\" = %s");
  EXPECT_TRUE(std::ranges::any_of(readScene(box / "fire.toml").layers, [](const Layer& layer) {
    return layer.emitter.shape == kernel::emitText && layer.emitter.text == "Hot";
  }));
  for (const char* flags : {"--text a --text b -o b.png", "--image none.png -o b.png",
                            "--image a.png -o a.png", "--text $'\\xff' -o b.png"}) {
    EXPECT_EQ(box.attempt(std::string("spindrift render reveal ") + flags).status, 2) << flags;
  }
}

}  // namespace
}  // namespace spindrift::test
