// Long exposures, tiles, smooth points, and image files for printing.

#include <cstring>
#include <set>

#include "export/exporter.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using Prints = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Prints);

Image printed(const std::string& on, const Scene& scene, const View& view,
              const PrintOptions& options, std::int64_t tick = 0) {
  const auto backend = makeBackend(on);
  TiledRenderer renderer(*backend, scene, view, {tick}, options, [](Simulation& /*simulation*/) {});
  Image whole(view.size, view.depth);
  for (int y = 0; !renderer.done();) {
    if (const std::optional<Image> rows = renderer.advance()) {
      paste(*rows, whole, 0, std::exchange(y, y + rows->size.height));
    }
  }
  return whole;
}

double redIn(const Image& light) {
  double sum = 0;
  for (std::size_t pixel = 0; pixel < light.size.area(); ++pixel) {
    sum += light.floatsAt(0, 0)[4 * pixel];
  }
  return sum;
}

/// White particles that stand at one place for ever.
Scene stillPoints(const std::vector<std::string>& settings = {}) {
  return sceneOf(R"(size = [32, 32]
look.dither = false
[[layer]]
name = "a"
count = 1000
rebirth = "never"
death.age = false
emitter = { at = [10.75, 20.5], speed = 0, emission = "once" })",
                 settings);
}

TEST_P(Prints, TilesEqualTheWholeGlowAndBlurIncluded) {
  const std::map<std::string, std::vector<std::string>> cases{
      {"galaxy", {"look.glow=2", "trails.fade=0.1", "trails.blur=12"}},
      {"stress-sprites", {"trails.fade=0", "look.glow=1"}},
      {"ribbons", {"trails.fade=0.05"}},
      {"dissolve", {"trails.fade=0"}}};
  for (const auto& [name, settings] : cases) {
    const Scene scene =
        changed(smallBuiltin(name, name == "stress-sprites" ? 50'000 : 3000), settings);
    const Image whole = Play(GetParam(), scene, Size{301, 170}).frame(12);
    ASSERT_FALSE(isBlank(whole)) << name;
    EXPECT_LE(
        comparePixels(printed(GetParam(), scene, {{301, 170}}, {.tile = 120}, 12), whole).largest,
        1)
        << name;
  }
}

using Exposures = OnBoth;
RUN_ON_BOTH(Exposures);

TEST_P(Exposures, ATiledExposureIsMeteredAsAWhole) {
  const Scene scene = smallBuiltin("attractor", 4000);
  const View view{.size = {200, 112}, .supersample = 2};
  const Image whole = printed(GetParam(), scene, view, {.exposureTime = 0.5});
  EXPECT_GT(meanLevel(whole), 10);
  EXPECT_LE(
      comparePixels(printed(GetParam(), scene, view, {.exposureTime = 0.5, .tile = 70}), whole)
          .largest,
      1);
  EXPECT_EQ(whole, printed("cpu", scene, view, {.exposureTime = 0.5}));
}

TEST_P(Exposures, OfStillSmokeAreItsLitFramesAddedUp) {
  const std::string ball = R"([[layer]]
dimensions = 3
count = 9000
blend = "smoke"
life = 9
emitter = { shape = "ball", radius = 12, speed = 0, emission = "once" }
)";
  const Scene scene = sceneOf("size = [32, 32]\ntrails.fade = 0\n" + ball + ball);
  const View view{.size = {32, 32}, .depth = floatDepth};
  EXPECT_NEAR(redIn(printed(GetParam(), scene, view, {.exposureTime = 0.1}, 1)) /
                  redIn(printed(GetParam(), scene, view, {}, 1)),
              6, 0.1);
}

TEST_P(Prints, AnExposureAddsUpAllLightWithNoLimit) {
  const View view{.size = {32, 32}, .depth = floatDepth};
  for (const char* setting : {"trails.fade=3", "layer.a.blend=replace", "space=display"}) {
    EXPECT_NEAR(redIn(printed(GetParam(), stillPoints({setting}), view, {.exposureTime = 2})),
                1000 * 120, 200)
        << setting;
  }
  const Scene discs =
      stillPoints({"layer.a.shape=disc", "layer.a.count=10", "layer.a.reference_count=10"});
  EXPECT_NEAR(
      redIn(printed(GetParam(), discs, view, {.exposureTime = 1})) / (10 * 60 * 16 * 3.1416), 1,
      0.02);
}

TEST_P(Prints, ASmoothPointSharesItsLightByWhereItIs) {
  const Scene scene =
      stillPoints({"layer.a.count=1", "trails.fade=0", "layer.a.reference_count=1"});
  const Image light =
      printed(GetParam(), scene, {.size = {32, 32}, .depth = floatDepth, .supersample = 8}, {}, 3);
  EXPECT_NEAR(*light.floatsAt(10, 20), 0.75, 0.03);
  EXPECT_NEAR(*light.floatsAt(11, 20), 0.25, 0.03);
  EXPECT_NEAR(redIn(light), 1, 0.01);
}

TEST(Print, InkDarkensThePaperInItsOwnColour) {
  const PrintOptions ink{.exposureTime = 0.1, .style = PrintStyle::ink, .paper = {1, 1, 0.8, 1}};
  const Image white = printed("cpu", stillPoints(), {{32, 32}}, ink);
  EXPECT_EQ(pixelAt(white, 0, 0), (std::array{255, 255, 204, 255}));
  EXPECT_EQ(pixelAt(white, 10, 20), (std::array{0, 0, 0, 255}));
  const Image red =
      printed("cpu", stillPoints({"layer.a.color=#ff0000", "layer.a.brightness=0.0002"}),
              {.size = {32, 32}, .transparent = true}, ink);
  EXPECT_EQ(pixelAt(red, 0, 0), (std::array{0, 0, 0, 0}));
  EXPECT_GT(pixelAt(red, 10, 20)[0], pixelAt(red, 10, 20)[1] + 30);
}

TEST(Print, OtherProgramsReadItsFiles) {
  const Sandbox box;
  box.run(R"(job="spindrift render galaxy --count 5k --at 0.2 --backend cpu"
$job --size 160x90 --depth 16 -o a.png
$job --size 160x90 --dpi 240 -o a.tif
$job --size 160x90 --transparent -o clear.tiff
$job --size 5x2cm --dpi 254 -o paper.png
$job --size A5 --dpi 20 -o a5.png)");
  EXPECT_THAT(box.run("identify -format '%m %z %x %[profile:icc] %[channels] .' a.tif"),
              testing::StartsWith("TIFF 16 240 sRGB built-in srgb "));
  EXPECT_THAT(box.run("identify -format '%[channels]' clear.tiff"), testing::StartsWith("srgba"));
  EXPECT_EQ(box.run("identify -format '%wx%h %x,' paper.png"), "500x200 100,");
  EXPECT_EQ(box.image("a5.png").size, (Size{165, 117}));
  EXPECT_LE(comparePixels(box.image("a.tif"), box.image("a.png")).largest, 1);
}

TEST(Print, LightInATransparentExrHasAlpha) {
  const Sandbox box;
  box.write("s.toml", R"(size = [1, 1]
trails.fade = 0
layer = [{ count = 1, brightness = 0.5, emitter = { speed = 0, emission = "once" } }])");
  const std::string bytes = box.run(
      "spindrift render s.toml --at 0 --transparent -o a.exr; ffmpeg -v error -i a.exr -f rawvideo "
      "-pix_fmt gbrapf32le -");
  std::array<float, 4> pixel{};
  ASSERT_EQ(bytes.size(), sizeof pixel);
  std::memcpy(pixel.data(), bytes.data(), sizeof pixel);
  EXPECT_THAT(pixel, testing::Each(testing::FloatNear(0.5F, 0.01F)));
}

TEST(Print, AnExrHoldsLinearLightPastWhite) {
  const Sandbox box;
  box.write("s.toml", R"(size = [4, 1]
background = "#808080"
trails.fade = 0
[[layer]]
count = 3
emitter = { at = [0.5, 0.5], speed = 0, emission = "once" })");
  box.run(
      "spindrift render s.toml --frames 1-2 -o %d.exr; spindrift render s.toml --exposure-time 1 "
      "-o long.exr");
  for (const auto& [file, light] : std::map<std::string, double>{{"2.exr", 3}, {"long.exr", 180}}) {
    const std::string bytes =
        box.run(fmt::format("ffmpeg -v error -i {} -f rawvideo -pix_fmt gbrapf32le -", file));
    std::array<float, 16> planes{};
    ASSERT_EQ(bytes.size(), sizeof planes);
    std::memcpy(planes.data(), bytes.data(), sizeof planes);
    EXPECT_NEAR(planes[0], light + 0.216, 0.005 * light) << file;
    EXPECT_NEAR(planes[1], 0.216, 0.003) << file;
    EXPECT_EQ(planes[15], 1) << file;
  }
}

TEST(Print, IsWiderThanAnyCanvas) {
  const Sandbox box;
  box.run(
      "spindrift render stress --count 20k --fit cover --size 30000x40 --set trails.blur=0 --at 0 "
      "-o wide.png");
  const std::string grey = box.run("ffmpeg -v error -i wide.png -f rawvideo -pix_fmt gray -");
  ASSERT_EQ(grey.size(), 30'000 * 40);
  std::set<std::size_t> litThirds;
  for (std::size_t at = 0; at < grey.size(); ++at) {
    if (grey[at] != 0) {
      litThirds.insert(at % 30'000 / 10'000);
    }
  }
  EXPECT_EQ(litThirds.size(), 3);
}

TEST(Print, RefusesConflictingFlags) {
  const Sandbox box;
  const std::map<std::string, std::string> messages{
      {"--size 30001x9 -o a.png", "from 1 to 30000"},
      {"--size A0 --dpi 1200 -o a.tif", "from 1 to 30000"},
      {"--size A1 -o a.mp4", "30000 for one still"},
      {"--exposure-time 1 -o %d.exr", "makes one still"},
      {"--exposure-time 1 --duration 2 -o a.png", "takes no --duration"},
      {"--duration 2 -o a.tif", "frames/%04d.tif"},
      {"--develop ink --paper A1 -o a.png", "goes to --size"},
      {"--dpi 300 -o a.gif", "--dpi is for stills"},
      {"--size A0 --set trails.blur=60 --set trails.fade=30 -o a.png", "lower trails.blur"}};
  for (const auto& [flags, message] : messages) {
    const Outcome outcome = box.attempt("spindrift render galaxy " + flags);
    EXPECT_EQ(outcome.status, 2) << flags;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(box.list(), testing::IsEmpty());
}

TEST(Print, AFullDiskIsReported) {
  const Sandbox box;
  for (const char* name : {"a.png", "a.tif", "a.exr"}) {
    const Outcome outcome = box.attempt(fmt::format(
        "ulimit -f 8; spindrift render galaxy --count 20k --size 320x180 --at 0.1 --tile 200 -o {}",
        name));
    EXPECT_THAT(outcome.err, HasSubstr(fmt::format("cannot write {}", name)));
    EXPECT_THAT(box.list(), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace spindrift::test
