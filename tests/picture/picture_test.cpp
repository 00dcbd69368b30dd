// Points, sprites, trails and the look.

#include <numbers>

#include "support/engine.hpp"

namespace spindrift::test {
namespace {

using Pixel = std::array<int, 4>;

/// One white particle that rests in the middle of pixel (32, 18), in display space with no trails.
Scene dot(const std::vector<std::string>& settings = {}) {
  return sceneOf(R"(size = [64, 36]
space = "display"
trails = { fade = 0 }
look = { dither = false }
[[layer]]
name = "a"
count = 1
life = 100
rebirth = "never"
samples = 1
emitter = { at = [32.5, 18.5], speed = 0, emission = "once" }
)",
                 settings);
}

struct Pixels : OnBoth {
  Image frame(const Scene& scene, std::int64_t tick = 0, std::optional<Size> size = {}) {
    return Play(GetParam(), scene, size).frame(tick);
  }
  /// The area that a white shape covers.
  double ink(const std::vector<std::string>& settings) {
    return meanLevel(frame(dot(settings))) * 64 * 36 / 255;
  }
};
RUN_ON_BOTH(Pixels);

/// The tests that need many shaders of their own.
using Looks = Pixels;
RUN_ON_BOTH_WITH_SLOW_GPU(Looks);

TEST_P(Pixels, APointLightsItsPixelInItsColour) {
  const Image image = frame(dot({"layer.a.color=#c86432"}));
  EXPECT_EQ(litPixels(image), 1);
  EXPECT_EQ(pixelAt(image, 32, 18), (Pixel{200, 100, 50, 255}));
}

TEST_P(Pixels, LightAddsLinearlyAndIsToneMapped) {
  for (const double brightness : {0.02, 0.3, 1.0}) {
    const double exposed = 1 - std::pow(1 - brightness / 8, 8);
    const Image image = frame(dot({"space=light", "layer.a.count=2", "layer.a.reference_count=2",
                                   fmt::format("layer.a.brightness={}", brightness / 2)}));
    EXPECT_NEAR(pixelAt(image, 32, 18)[0], 255 * (1.055 * std::pow(exposed, 1 / 2.4) - 0.055), 1.2);
  }
}

TEST_P(Pixels, SumsAreExactThroughCarries) {
  const Image image = frame(dot({"layer.a.count=100k", "layer.a.color=#fe01c8"}));
  EXPECT_EQ(pixelAt(image, 32, 18), (Pixel{254, 1, 200, 255}));
}

TEST_P(Pixels, StampsSumExactlyPastAFloatsWholeNumbers) {
  const Image image = frame(dot(
      {"layer.a.count=400k", "layer.a.color=#fd03c9", "layer.a.shape=square", "layer.a.size=2"}));
  EXPECT_EQ(pixelAt(image, 32, 18), (Pixel{253, 3, 201, 255}));
}

TEST_P(Pixels, ACrowdedPixelSaturatesAndNeverWraps) {
  // 263,173 × 64 × 255 passes 2^32 by 16,064, which this brightness would show as nearly black.
  const Scene scene = dot({"layer.a.count=263173", "layer.a.samples=64",
                           "layer.a.reference_count=263173", "layer.a.brightness=0.001"});
  EXPECT_EQ(pixelAt(frame(scene), 32, 18), (Pixel{255, 255, 255, 255}));
}

TEST_P(Looks, GradientsFollowLifeAndSpeed) {
  const std::string gradient = R"(gradient=["#ff0000","#0000ff"])";
  EXPECT_EQ(pixelAt(frame(dot({"layer.a.life=1", "layer.a.blend=replace",
                               "layer.a.color={" + gradient + "}"}),
                          12),
                    32, 18),
            (Pixel{204, 0, 51, 255}));
  EXPECT_EQ(pixelAt(frame(dot({"layer.a.emitter.speed=80", "layer.a.blend=replace",
                               "layer.a.color={over='speed',to=100," + gradient + "}"})),
                    32, 18),
            (Pixel{51, 0, 204, 255}));
}

TEST_P(Pixels, TrailsEndAtExactlyTheBackground) {
  for (const char* arithmetic : {"smooth", "flash"}) {
    for (const double blur : {0.0, 1.3, 9.0}) {
      Play play(GetParam(),
                dot({"background=#204060", "look.dither=true", "look.glow=1", "layer.a.life=0.2",
                     "layer.a.shape=square", "trails.fade=0.5", fmt::format("trails.blur={}", blur),
                     fmt::format("trails.arithmetic={}", arithmetic)}));
      const Image empty = frame(dot({"background=#204060", "layer.a.count=0"}));
      for (int tick = 0; tick < 14; ++tick) {
        play.frame(tick);
      }
      const Pixel trail = pixelAt(play.frame(14), 32, 18);
      EXPECT_GT(trail[0], 0x20);
      EXPECT_TRUE(trail[2] > trail[0] || trail[0] == 255) << "the background shows through";
      play.simulation.catchUp(1);
      for (int tick = 16; tick < 48; ++tick) {
        play.frame(tick);
      }
      EXPECT_EQ(play.frame(48), empty) << arithmetic << " " << blur;
    }
  }
}

TEST_P(Looks, LongTrailsLeaveNoGhostEvenAtSixteenBits) {
  for (const char* look : {"space=light", "layer.a.blend=alpha"}) {
    Play play(GetParam(), dot({look, "layer.a.life=0.2", "layer.a.shape=square", "trails.fade=5",
                               "trails.blur=1.3", "tick_rate=20"}));
    play.simulation.setView({{64, 36}, Fit::contain, 16, true});
    const Image clear({64, 36}, 16);
    for (int tick = 0; tick <= 3 * 5 * 20; ++tick) {
      const bool empty = play.frame(tick) == clear;
      ASSERT_TRUE(tick > 20 || !empty) << look;
    }
    EXPECT_EQ(play.frame(3 * 5 * 20), clear) << look;
  }
}

TEST_P(Looks, FastParticlesLeaveUnbrokenStreaks) {
  const Image image =
      frame(dot({"trails.fade=5", "layer.a.samples=8", "layer.a.emitter.at=[0.5,18.5]",
                 "layer.a.emitter.velocity_x=480"}),
            7);
  for (int x = 1; x < 56; ++x) {
    EXPECT_GT(pixelAt(image, x, 18)[0], 20) << x;
  }
}

TEST_P(Pixels, FramesBetweenTicksInterpolateAndFeedNothingBack) {
  const Scene scene =
      dot({"trails.fade=1", "layer.a.emitter.velocity_x=600", "layer.a.motion.wrap=true"});
  Play play(GetParam(), scene);
  EXPECT_EQ(pixelAt(play.frame(1, 0.5), 47, 18)[0], 255);
  EXPECT_EQ(pixelAt(play.frame(3, 0.1), 63, 18)[0], 255)
      << "it heads for the edge, not for where it wraps to";
  EXPECT_EQ(play.frame(4), frame(scene, 4));
  EXPECT_EQ(Play(GetParam(), changed(scene, {"layer.a.motion.interpolate=false"})).frame(1, 0.5),
            frame(scene, 1));
}

TEST_P(Looks, ShapesCoverTheirAreas) {
  constexpr double pi = std::numbers::pi;
  EXPECT_DOUBLE_EQ(ink({"layer.a.shape=square", "layer.a.size=6"}), 36);
  EXPECT_NEAR(ink({"layer.a.shape=square", "layer.a.size=20", "layer.a.rotation=30"}), 400, 6);
  EXPECT_NEAR(ink({"layer.a.shape=disc", "layer.a.size=20"}), pi * 100, 1.5);
  EXPECT_NEAR(ink({"layer.a.shape=ring", "layer.a.size=20", "layer.a.thickness=2"}), pi * 40, 1.5);
  EXPECT_NEAR(ink({"layer.a.shape=crosshair", "layer.a.size=11"}), 21, 0.1);
  EXPECT_NEAR(ink({"layer.a.shape=glow", "layer.a.size=20"}), pi * 25, 0.5);
  EXPECT_NEAR(ink({"layer.a.shape=glow", "layer.a.size=20", "layer.a.count=60k"}), pi * 25, 0.5)
      << "as stamps";
}

TEST_P(Looks, SquaresStayCrispWhenEnlarged) {
  const Image image = frame(
      dot({"layer.a.shape=square", "layer.a.size=3", "layer.a.blend=replace"}), 0, Size{160, 90});
  EXPECT_EQ(litPixels(image), 64);
  EXPECT_DOUBLE_EQ(meanLevel(image) * 160 * 90, 64 * 255);
}

TEST_P(Looks, TexturesStandUprightAndTurnClockwise) {
  Image texture({2, 2});
  texture.bytes = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 0};
  Scene scene = dot({"layer.a.shape=image", "layer.a.size=20", "layer.a.blend=alpha"});
  scene.layers[0].texture.image = std::make_shared<Image>(texture);
  EXPECT_EQ(pixelAt(frame(scene), 25, 11), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(pixelAt(frame(scene), 39, 25), (Pixel{0, 0, 0, 255}));
  EXPECT_EQ(pixelAt(frame(changed(scene, {"layer.a.rotation=90"})), 39, 11),
            (Pixel{255, 0, 0, 255}));
}

TEST_P(Pixels, EachBlendModeCombinesWithTheLayerBelow) {
  const auto over = [&](const std::string& blend) {
    Scene scene = dot({"layer.a.shape=square", "layer.a.blend=alpha", "layer.a.color=#0000c8"});
    scene.layers.push_back(dot({"layer.a.shape=square", "layer.a.blend=" + blend,
                                "layer.a.color=#64000033", "layer.a.name=b"})
                               .layers[0]);
    return pixelAt(frame(scene), 32, 18);
  };
  EXPECT_EQ(over("add"), (Pixel{20, 0, 200, 255}));
  EXPECT_EQ(over("alpha"), (Pixel{20, 0, 160, 255}));
  EXPECT_EQ(over("premultiplied"), (Pixel{100, 0, 160, 255}));
  EXPECT_EQ(over("replace"), (Pixel{20, 0, 0, 255}));
}

TEST_P(Pixels, TheHighestSlotIsOnTop) {
  for (const auto& [shape, blend] :
       {std::pair("point", "replace"), {"square", "replace"}, {"square", "alpha"}}) {
    Play play(GetParam(),
              dot({"layer.a.count=60k", "layer.a.size=2", fmt::format("layer.a.shape={}", shape),
                   fmt::format("layer.a.blend={}", blend),
                   "layer.a.color={min='#000000',max='#ffffff'}"}));
    const Pixel top = pixelAt(play.frame(0), 32, 18);
    const std::uint32_t last =
        colorsOf(play.simulation.previewPlan(0), 59'999, play.simulation.particles(0, 59'999, 1))
            .at(0);
    for (int channel = 0; channel < 3; ++channel) {
      EXPECT_NEAR(top[channel], last >> (8 * channel) & 255, 1) << shape << " " << blend;
    }
  }
}

TEST_P(Pixels, GlowSpreadsTheLightThatItIsAskedFor) {
  const Scene scene = dot({"size=[256,256]", "layer.a.emitter.at=center", "layer.a.shape=square",
                           "layer.a.size=40", "layer.a.color=#646464"});
  const Image glowing = frame(changed(scene, {"look.glow=1", "look.glow_spread=0.3"}));
  EXPECT_NEAR(meanLevel(glowing) / meanLevel(frame(scene)), 2, 0.05);
  EXPECT_GT(pixelAt(glowing, 152, 128)[0], 5);
}

TEST_P(Pixels, GlowIsRoundWhereverTheLightIs) {
  const auto glowAt = [&](int x, int y) {
    return frame(dot({"size=[640,400]", "space=light", "layer.a.shape=disc", "layer.a.size=40",
                      "layer.a.brightness=16", "look.glow=2", "look.glow_spread=0.8",
                      fmt::format("layer.a.emitter.at=[{}.5,{}.5]", x, y)}));
  };
  const Image centred = glowAt(320, 200);
  for (const auto& [x, y] : {std::pair(320, 200), {37, 61}, {583, 139}, {251, 378}}) {
    const Image image = glowAt(x, y);
    for (const int distance : {50, 125, 200}) {
      const int expected = pixelAt(centred, 320 + distance, 200)[0];
      ASSERT_GT(expected, 20);
      for (const auto& [right, down] :
           {std::pair(5, 0), {-5, 0}, {0, 5}, {0, -5}, {3, 4}, {-4, -3}}) {
        const int atX = x + right * distance / 5;
        const int atY = y + down * distance / 5;
        if (atX >= 0 && atX < 640 && atY >= 0 && atY < 400) {
          EXPECT_NEAR(pixelAt(image, atX, atY)[0], expected, 0.04 * expected + 1)
              << "from " << x << ", " << y << " at " << atX << ", " << atY;
        }
      }
    }
  }
}

TEST_P(Pixels, ALogoLeavesTheTrailsAboveItAndHidesThoseBelow) {
  const Scene scene = sceneOf(R"(size = [64, 36]
space = "display"
trails.fade = 2
look.dither = false
[[layer]]
name = "below"
count = 1
color = "#00ff00"
emitter = { at = [2.5, 14.5], angle = 0, speed = 60, emission = "once" }
[[layer]]
name = "logo"
count = 3000
color = "#0000ff"
blend = "replace"
release = { order = "wipe", start = 50, solid = true }
emitter = { shape = "text", text = "I", size = [30, 30], emission = "once", speed = 0 }
[[layer]]
name = "above"
count = 1
color = "#ff0000"
emitter = { at = [2.5, 20.5], angle = 0, speed = 60, emission = "once" })");
  const int trail = pixelAt(frame(changed(scene, {"layer.logo.muted=true"}), 40), 32, 20)[0];
  ASSERT_GT(trail, 50);
  for (const char* setting : {"release.solid=true", "release.solid=false", "trails=false"}) {
    const Image image = frame(changed(scene, {fmt::format("layer.logo.{}", setting)}), 40);
    EXPECT_EQ(pixelAt(image, 32, 20), (Pixel{trail, 0, 255, 255})) << setting;
    EXPECT_EQ(pixelAt(image, 32, 14), (Pixel{0, 0, 255, 255})) << setting;
    EXPECT_GT(pixelAt(image, 39, 14)[1], 50) << setting;
  }
}

TEST_P(Looks, DissolveStartsAsTheImageAndEndsEmpty) {
  Image logo({24, 16});
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 24; ++x) {
      const std::array<std::uint8_t, 4> color{static_cast<std::uint8_t>(x < 8 ? 0 : x * 10),
                                              static_cast<std::uint8_t>(x < 8 ? 0 : y * 15), 0,
                                              255};
      std::copy(color.begin(), color.end(), logo.at(x, y));
    }
  }
  Scene scene = changed(
      smallBuiltin("dissolve", 60'000),
      {"size=[48,32]", "layer.logo.emitter.size=[48,32]", "layer.sparks.emitter.size=[48,32]"});
  for (Layer& layer : scene.layers) {
    layer.emitter.image.image = std::make_shared<Image>(logo);
  }
  EXPECT_EQ(Play(GetParam(), scene, logo.size).frame(0), logo);
  Play play(GetParam(), changed(scene, {"layer.logo.release.solid=false"}));
  const Image start = play.frame(0);
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 48; ++x) {
      ASSERT_EQ(pixelAt(start, x, y), pixelAt(logo, x / 2, y / 2)) << x << "," << y;
    }
  }
  const std::int64_t end = std::llround(scene.duration * 60) - 1;
  EXPECT_TRUE(play.living(end, 0).empty() && play.living(end, 1).empty());
}

TEST(Brightness, StaysLevelWithCountSizeAndFrameRate) {
  const Scene galaxy = builtinScene("galaxy");
  const auto level = [&](std::int64_t count, Size size) {
    return meanLevel(Play("cpu", withCount(galaxy, count), size).frame(15));
  };
  const double usual = level(40'000, {320, 180});
  EXPECT_GT(usual, 20);
  EXPECT_NEAR(level(600'000, {320, 180}) / usual, 1, 0.08);
  EXPECT_NEAR(level(100'000, {960, 540}) / usual, 1, 0.08);

  Play behind("cpu", withCount(galaxy, 40'000), Size{320, 180});
  for (int frame = 0; frame < 5; ++frame) {
    behind.simulation.catchUp(3);
  }
  behind.simulation.finishPicture();
  EXPECT_NEAR(meanLevel(behind.simulation.backend().picture()) / usual, 1, 0.08);
  EXPECT_NEAR(
      meanLevel(Play("cpu", withCount(galaxy, 40'000), Size{320, 180}).frame(15, 0.5)) / usual, 1,
      0.05);
}

TEST(Composition, StaysTheSameWithCountAndSize) {
  const auto outline = [](std::int64_t count, Size size) {
    return resized(Play("cpu", withCount(builtinScene("galaxy"), count), size).frame(8), {16, 9});
  };
  const Image usual = outline(100'000, {640, 360});
  EXPECT_GT(pixelAt(usual, 8, 4)[0], pixelAt(usual, 0, 0)[0] + 100);
  EXPECT_LE(comparePixels(usual, outline(1'000'000, {1920, 1080})).largest, 16);
}

TEST(Fit, ContainShowsWhatLiesBeyondTheStageAndCoverCrops) {
  const Scene scene = dot({"layer.a.emitter.at=[32.5,-9.5]"});
  Play play("cpu", scene, Size{64, 64});
  EXPECT_EQ(pixelAt(play.frame(0), 32, 4)[0], 255);
  play.simulation.setView({{64, 64}, Fit::cover});
  EXPECT_EQ(litPixels(play.frame(1)), 0);
}

}  // namespace
}  // namespace spindrift::test
