// Backdrops, overlays, motion blur, recolouring and liquid surfaces.

#include <random>

#include "image/png.hpp"
#include "import/own_pictures.hpp"
#include "scene/backdrop.hpp"
#include "support/engine.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using Rgba = std::array<int, 4>;

Image noiseOf(Size size) {
  Image image(size);
  std::minstd_rand random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (std::size_t i = 0; i < image.bytes.size(); ++i) {
    image.bytes[i] = i % 4 == 3 ? 255 : random() >> 8;
  }
  return image;
}

Asset assetOf(const Image& image) { return {{}, std::make_shared<Image>(image)}; }

Asset patchOf(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
  Image image({1, 1});
  image.bytes = {red, green, blue, 255};
  return assetOf(image);
}

constexpr std::string_view squareOnStage = R"(size = [96, 54]
space = "display"
trails.fade = 0
look.dither = false
[[layer]]
name = "a"
count = 1
shape = "square"
size = 10
color = "#00ff00"
blend = "alpha"
death.age = false
emitter = { speed = 0, emission = "once" }
[[overlay]]
name = "o"
size = [20, 20])";

Scene withRedOverlay(const std::vector<std::string>& settings = {}) {
  Scene scene = sceneOf(squareOnStage, settings);
  scene.overlays[0].artwork.image = patchOf(255, 0, 0);
  return scene;
}

using Compositing = OnBoth;
RUN_ON_BOTH(Compositing);

TEST_P(Compositing, LeavesTheBackdropAloneWhereNoParticleReaches) {
  const Image photo = noiseOf({96, 54});
  for (const char* space : {"space=light", "space=display"}) {
    Scene scene =
        sceneOf(squareOnStage, {space, "look.dither=true", "look.exposure=3", "trails.fade=2",
                                "trails.blur=1", "background=#ff00ff", "overlay.o.muted=true",
                                "look.shutter=180", "look.shutter_samples=3"});
    scene.backdrop.file = assetOf(photo);
    const Image frame = Play(GetParam(), scene).frame(3);
    EXPECT_NE(pixelAt(frame, 48, 27), pixelAt(photo, 48, 27));
    for (int y = 0; y < 54; ++y) {
      for (int at = 0; at < 30 * 4; ++at) {
        ASSERT_NEAR(frame.at(0, y)[at], photo.at(0, y)[at], 1) << space << " in row " << y;
      }
    }
  }
}

TEST(Backdrops, CoverOrFitTheFrameAndFade) {
  Scene scene = sceneOf("size = [96, 54]\nbackground = '#0000ff'\nlook.dither = false");
  scene.backdrop.file = patchOf(200, 0, 0);
  EXPECT_EQ(pixelAt(Play("cpu", scene).frame(0), 0, 0), (Rgba{200, 0, 0, 255}));
  const Image fitted =
      Play("cpu", changed(scene, {"backdrop.fit=contain", "backdrop.opacity=0.4"})).frame(0);
  EXPECT_EQ(pixelAt(fitted, 20, 27), (Rgba{0, 0, 255, 255}));
  EXPECT_EQ(pixelAt(fitted, 21, 27), (Rgba{80, 0, 153, 255}));
}

TEST(Backdrops, OfAnotherShapeKeepTitlesAndEmittersInSight) {
  Scene scene = sceneOf(
      "[[layer]]\nemitter = { at = [128, 400], size = [1280, 720] }\n[[overlay]]\nsize = [900, "
      "200]");
  setBackdrop(scene, assetOf(Image({9, 16})));
  EXPECT_EQ(scene.size, glm::dvec2(405, 720));
  EXPECT_EQ(scene.layers[0].emitter.at.offset, Track(40.5, 400));
  EXPECT_NEAR(scene.overlays[0].size.value.x, 365, 1);
  EXPECT_EQ(scene.layers[0].emitter.size, Track(405, 720));
  setBackdrop(scene, assetOf(Image({16, 9})));
  EXPECT_EQ(scene.size, glm::dvec2(1280, 720));
  EXPECT_EQ(scene.layers[0].emitter.size, Track(1280, 720));
}

TEST_P(Compositing, PutsAnOverlayInFrontOrBehind) {
  const Image front = Play(GetParam(), withRedOverlay()).frame(1);
  EXPECT_EQ(pixelAt(front, 48, 27), (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(litPixels(front), 400);
  const Image behind = Play(GetParam(), withRedOverlay({"overlay.o.behind=true"})).frame(1);
  EXPECT_EQ(pixelAt(behind, 48, 27), (Rgba{0, 255, 0, 255}));
  EXPECT_EQ(pixelAt(behind, 40, 27), (Rgba{255, 0, 0, 255}));
}

TEST(Overlays, LeaveNoTrailOrGlowAndIgnoreTheCamera) {
  Play play("cpu", withRedOverlay(
                       {"layer.a.muted=true", "trails.fade=9", "look.glow=4", "camera.zoom=2",
                        "overlay.o.at={keys=[{at=0, value=[10, 27]}, {at=1, value=[70, 27]}]}"}));
  play.frame(30);
  const Image last = play.frame(60);
  EXPECT_EQ(litPixels(last), 400);
  EXPECT_EQ(pixelAt(last, 60, 17), (Rgba{255, 0, 0, 255}));
}

TEST(Overlays, ShowFromTheirStartToTheirEndAndFade) {
  Play play("cpu", withRedOverlay({"layer.a.muted=true", "overlay.o.start=1",
                                   "overlay.o.duration=2", "overlay.o.fade=0.5"}));
  for (const auto& [tick, red] :
       {std::pair(59, 0), {75, 128}, {90, 255}, {150, 255}, {165, 128}, {180, 0}}) {
    EXPECT_NEAR(pixelAt(play.frame(tick), 48, 27)[0], red, 1) << tick;
  }
}

TEST(Overlays, TakeAnOwnImageInItsOwnColoursAndKeyedOut) {
  Scene scene = sceneOf(squareOnStage,
                        {"overlay.o.color=#00ff00", "background=#0000ff", "layer.a.muted=true"});
  putPictures(scene, std::array{OwnPicture(patchOf(255, 255, 255))});
  EXPECT_EQ(pixelAt(Play("cpu", scene).frame(0), 48, 27), (Rgba{255, 255, 255, 255}));
  keyOutImages(scene, KeyColor::white);
  EXPECT_EQ(pixelAt(Play("cpu", scene).frame(0), 48, 27), (Rgba{0, 0, 255, 255}));
}

TEST(Overlays, DrawComposedAndDecomposedAccentsAlike) {
  const auto frameOf = [](const char* setting) {
    return Play("cpu", sceneOf(squareOnStage, {setting})).frame(0);
  };
  EXPECT_EQ(frameOf("overlay.o.text=\u00e9"), frameOf("overlay.o.text=e\u0301"));
}

TEST(Overlays, AreSharpAtAnySize) {
  const Scene scene =
      sceneOf(squareOnStage, {"layer.a.muted=true", "overlay.o.text=H", "overlay.o.size=[90, 50]"});
  const Image large = Play("cpu", scene, Size{3840, 2160}).frame(0);
  int white = 0;
  int grey = 0;
  for (int x = 0; x < 3840; ++x) {
    const int level = pixelAt(large, x, 500)[0];
    white += level == 255 ? 1 : 0;
    grey += level > 8 && level < 247 ? 1 : 0;
  }
  EXPECT_GT(white, 500);
  EXPECT_LE(grey, 8);  // Two stems have four edges.
}

TEST(MotionBlur, SpreadsAParticlesLightAlongItsPathInLinearLight) {
  const auto rowOf = [](const char* shutter) {
    Play play("cpu",
              sceneOf(squareOnStage, {"overlay.o.muted=true", "layer.a.emitter.at=[0, 27]",
                                      "layer.a.emitter.angle=0", "layer.a.emitter.speed=2400",
                                      "look.shutter_samples=40", shutter}));
    const Image frame = play.frame(2);
    std::vector<double> light;
    for (int x = 0; x < 96; ++x) {
      const double level = pixelAt(frame, x, 27)[1] / 255.0;
      light.push_back(level < 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4));
    }
    return light;
  };
  const std::vector<double> sharp = rowOf("look.shutter=0");
  const std::vector<double> blurred = rowOf("look.shutter=180");
  const auto lit = [](const std::vector<double>& row) {
    return std::ranges::count_if(row, [](double light) { return light > 0.01; });
  };
  EXPECT_EQ(lit(sharp), 10);
  EXPECT_NEAR(static_cast<double>(lit(blurred)), 10 + 20, 1);
  EXPECT_NEAR(summarise(blurred).most, 0.5, 0.02);
  EXPECT_NEAR(summarise(blurred).mean, summarise(sharp).mean, 0.004);
}

TEST(Recolouring, KeepsAnImagesColourItsBrightnessOrOnlyItsShape) {
  for (const auto& [colors, expected] : {std::pair("own", Rgba{0, 0, 0, 255}),
                                         {"gray", {0, 54, 0, 255}},
                                         {"none", {0, 255, 0, 255}}}) {
    Scene scene = sceneOf(squareOnStage, {"overlay.o.muted=true", "layer.a.emitter.shape=image",
                                          "layer.a.emitter.size=[1, 1]",
                                          fmt::format("layer.a.emitter.colors={}", colors)});
    scene.layers[0].emitter.image = patchOf(255, 0, 0);
    EXPECT_EQ(pixelAt(Play("cpu", scene).frame(1), 48, 27), expected) << colors;
  }
}

constexpr std::string_view calmPool = R"(size = [160, 90]
trails.fade = 0
look.dither = false
[[layer]]
name = "a"
count = 6000
death.age = false
surface = { show = true, color = "#00000000", shine = 0 }
emitter = { shape = "box", at = [80, 65], size = [160, 50], speed = 0, emission = "once" }
force = [{ kind = "liquid", area = 8000, cell = 3, viscosity = 60 }])";

TEST(LiquidSurfaces, AreOneSmoothBodyThatHidesItsParticles) {
  const Image frame = Play("cpu", sceneOf(calmPool, {"layer.a.surface.color=#0000ff"})).frame(60);
  for (int x = 0; x < 160; ++x) {
    ASSERT_EQ(pixelAt(frame, x, 30), (Rgba{0, 0, 0, 255})) << x;
    for (int y = 55; y < 90; ++y) {
      ASSERT_EQ(pixelAt(frame, x, y)[0], 0) << x << ", " << y;
      ASSERT_GT(pixelAt(frame, x, y)[2], 200) << x << ", " << y;
    }
  }
}

TEST(LiquidSurfaces, BendWhatLiesBehindThemAndNothingElse) {
  const Image photo = noiseOf({160, 90});
  const auto frameWith = [&](const char* refraction) {
    Scene scene = sceneOf(calmPool, {refraction, "layer.a.opacity=0"});
    scene.backdrop.file = assetOf(photo);
    return Play("cpu", scene).frame(60);
  };
  EXPECT_LT(meanDifference(frameWith("layer.a.surface.refraction=0"), photo), 0.5);
  const Image bent = frameWith("layer.a.surface.refraction=10");
  EXPECT_GT(meanDifference(bent, photo), 5);
  EXPECT_TRUE(std::equal(bent.at(0, 0), bent.at(0, 30), photo.at(0, 0)));
}

constexpr std::string_view everything = R"(size = [160, 90]
look = { glow = 0.5, shutter = 270, shutter_samples = 3 }
backdrop.file = "photo.png"
[[layer]]
count = 2000
life = 2
surface = { show = true, refraction = 6 }
emitter = { shape = "disc", at = [70, 10], radius = 10, rate = 4000, emission = "rate" }
force = [{ kind = "liquid", area = 2500, cell = 4 }]
[[overlay]]
name = "turning"
text = "V"
size = [60, 40]
rotation = { keys = [{ at = 0, value = 0 }, { at = 1, value = 40 }] }
color = "#ff8000c0"
obstacle = true
behind = true
[[overlay]]
name = "still"
text = "Up"
at = [120, 20]
size = [50, 30])";

TEST(Composites, AreTheSameInAPieceInTilesAndOnBothBackends) {
  const Sandbox box;
  box.write("photo.png", encodePng(noiseOf({50, 40})));
  box.write("s.toml", everything);
  box.run(R"(render="spindrift render s.toml --fps 24"
$render --backend cpu --frames 0-12 -o all-%d.png
$render --backend cpu --frames 11-12 -o piece-%d.png
$render --backend cpu --at 0.5 -o whole.png
$render --backend cpu --at 0.5 --tile 48 -o tiles.png
$render --backend gpu --at 0.5 -o gpu.png)");
  for (const char* name : {"piece-12.png", "whole.png", "gpu.png"}) {
    SCOPED_TRACE(name);
    box.expectSamePictures("all-12.png", name);
  }
  EXPECT_LE(comparePixels(box.image("all-12.png"), box.image("tiles.png")).largest, 1);
}

}  // namespace
}  // namespace spindrift::test
