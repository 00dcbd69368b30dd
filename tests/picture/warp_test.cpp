// The trails' feedback and the kaleidoscope.

#include <glm/geometric.hpp>

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

/// A spot that is drawn once, at (40, 0) from the centre, and then lives on in the trails.
constexpr const char* spotScene = R"(size = [201, 161]
space = "display"
look.dither = false
trails.fade = 8
[[layer]]
name = "a"
count = 1
life = 0.01
rebirth = "never"
shape = "disc"
size = 9
emitter = { at = [140.5, 80.5], speed = 0, emission = "once" }
)";

constexpr const char* swirlScene = R"(size = [131, 77]
trails = { fade = 0.2, blur = 1.5, zoom = 3, turn = -70, drift = [20, -9] }
look = { mirrors = 5, glow = 0.5 }
[[layer]]
name = "a"
count = 3000
life = 0.4
emitter = { shape = "box", size = [131, 77] }
)";

/// In pixels from the picture's centre.
glm::dvec2 centroidOf(const Image& image) {
  glm::dvec3 sum{};
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      sum += glm::dvec3(x, y, 1) * static_cast<double>(pixelAt(image, x, y)[0]);
    }
  }
  return glm::dvec2(sum) / sum.z - glm::dvec2(image.size.width - 1, image.size.height - 1) / 2.0;
}

using Warps = OnBoth;
RUN_ON_BOTH(Warps);

TEST_P(Warps, FeedbackZoomsTurnsAndDriftsAtItsRatesAtAnySizeAndTickRate) {
  const auto expectAt = [](const std::vector<std::string>& settings, glm::dvec2 place,
                           int scale = 1) {
    const Scene scene = sceneOf(spotScene, settings);
    const Image image =
        Play(GetParam(), scene, Size{201 * scale, 161 * scale}).frame(scene.tickRate / 2);
    EXPECT_LT(glm::distance(centroidOf(image) / (1.0 * scale), place), 0.3) << settings[0];
  };
  expectAt({"trails.zoom=4"}, {80, 0});
  expectAt({"trails.zoom=0.25", "tick_rate=20"}, {20, 0});
  expectAt({"trails.turn=180"}, {0, 40});
  expectAt({"trails.drift=[-30, 50]"}, {25, 25});
  expectAt({"trails.drift=[-30, 50]"}, {25, 25}, 2);
  EXPECT_EQ(litPixels(Play(GetParam(), sceneOf(spotScene, {"trails.drift=[200, 0]"})).frame(30)),
            0);
}

TEST_P(Warps, AKaleidoscopeRepeatsAndMirrorsTheWedgeRightOfTheCentre) {
  for (const int mirrors : {1, 2, 3, 5, 6, 7}) {
    // The spot lies a little clockwise of the middle of the right edge.
    const Scene scene = sceneOf(spotScene, {fmt::format("look.mirrors={}", mirrors),
                                            "layer.a.size=5", "layer.a.emitter.at=[169.8, 90.2]"});
    const Image image = Play(GetParam(), scene).frame(0);
    const auto levelAt = [&](double degrees) {
      const glm::ivec2 at = glm::dvec2(100.5, 80.5) + directionOf(degrees) * 70.0;
      return pixelAt(image, at.x, at.y)[0];
    };
    for (int wedge = 0; wedge < mirrors; ++wedge) {
      const double turn = 360.0 * wedge / mirrors;
      EXPECT_GT(levelAt(8 + turn), 240) << mirrors << " " << wedge;
      EXPECT_GT(levelAt(172 + turn), 240) << mirrors << " " << wedge;
      EXPECT_EQ(levelAt(-90 + turn), 0) << mirrors << " " << wedge;
    }
  }
}

TEST(Warped, BothBackendsGiveTheSameBitsAndASeekGivesThoseOfPlay) {
  for (const char* setting : {"look.mirrors=64", "trails.blur=0", "layer.a.blend=replace"}) {
    const Scene scene = sceneOf(swirlScene, {setting});
    Play played("cpu", scene);
    for (int tick = 0; tick < 90; ++tick) {
      played.frame(tick);
    }
    const Image last = played.frame(90, 0.5);
    EXPECT_GT(litPixels(last), 1000);
    EXPECT_EQ(Play("gpu", scene).frame(90, 0.5), last) << setting;
  }
}

TEST(Warped, OverlaysAreNotFoldedAndAPrintMatchesOrIsRefused) {
  const Sandbox box;
  box.write("s.toml",
            std::string(swirlScene) +
                "[[overlay]]\ntext = 'L'\nat = [15, 60]\nsize = [20, 20]\ncolor = '#ff0000'");
  const std::string render = "spindrift render s.toml --backend cpu --set look.dither=false ";
  box.run(render + "-o a.png && " + render + "--depth 8 -o a.tif");
  EXPECT_LT(meanDifference(box.image("a.png"), box.image("a.tif")), 0.1);
  const Image picture = box.image("a.png");
  EXPECT_NE(pixelAt(picture, 11, 60), pixelAt(picture, 130 - 11, 60));
  EXPECT_THAT(box.attempt(render + "--size 9000x100 -o b.png").err,
              HasSubstr("cannot be drawn in tiles"));
  EXPECT_THAT(box.attempt(render + "--exposure-time 1 -o b.png").err, HasSubstr("no kaleidoscope"));
}

}  // namespace
}  // namespace spindrift::test
