// An image whose particles are all at rest is drawn as the image itself.

#include "import/open.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

struct Held : OnBoth {
  Sandbox box;

  Scene logoOf(const std::string& size) {
    box.run(
        fmt::format("convert -size 800x400 xc:none -fill '#f0c020' -draw 'circle 200,200 200,30' "
                    "-fill '#20a0f0' "
                    "-draw 'polygon 420,400 600,0 800,400' -resize {}! PNG32:logo.png",
                    size));
    return openScene((box / "logo.png").string()).scene;
  }
};
RUN_ON_BOTH_WITH_SLOW_GPU(Held);

TEST_P(Held, ALogoOfAnySizeIsAGoodResamplingAtAnyOutputSize) {
  for (const auto& [size, output] : {std::pair("32x16", Size{3840, 2160}),
                                     {"200x100", {1280, 720}},
                                     {"512x256", {1920, 1080}},
                                     {"3000x1500", {640, 360}}}) {
    const Image shown = Play(GetParam(), withCount(logoOf(size), 1000), output).frame(30);
    const int width = output.width * 840 / 1280;
    box.run(fmt::format(
        "convert logo.png -filter Lanczos -resize {}x{}! -background '#252e48' -gravity center "
        "-extent {}x{} -define png:compression-level=1 PNG32:good.png",
        width, width / 2, output.width, output.height));
    const double shareOfLogo = width * (width / 2.0) / static_cast<double>(output.area()) * 3 / 4;
    EXPECT_LT(meanDifference(shown, box.image("good.png")) / shareOfLogo, 2) << size;
  }
}

TEST_P(Held, ThePictureDisappearsWhereItsParticlesAreReleased) {
  box.run("convert -size 20x10 xc:white white.png");
  const Scene scene = changed(
      openScene((box / "white.png").string()).scene,
      {"background=#000000", "layer.sparks.muted=true", "layer.logo.count=200k",
       "layer.logo.life=0.01", "layer.logo.release.jitter=0", "layer.logo.release.angle=0"});
  Play play(GetParam(), scene, Size{320, 180});
  EXPECT_EQ(litPixels(play.frame(60)), 210 * 105);
  const Image half = play.frame(150);
  EXPECT_NEAR(litPixels(half), 105 * 105, 2 * 105);
  EXPECT_EQ(pixelAt(half, 150, 90)[0], 0);
  EXPECT_EQ(pixelAt(half, 170, 90)[0], 255);
  EXPECT_EQ(litPixels(play.frame(242)), 0);
}

TEST_P(Held, TheParticlesOfASmallImageFillItToo) {
  box.run("convert -size 200x100 xc:white white.png");
  const Scene scene =
      changed(openScene((box / "white.png").string()).scene,
              {"background=#000000", "layer.logo.release.solid=false", "layer.sparks.muted=true"});
  EXPECT_EQ(litPixels(Play(GetParam(), scene, Size{1280, 720}).frame(0)), 840 * 420);
}

TEST(HeldPicture, HasTheSameBitsOnBothBackendsUnderAnyCamera) {
  const Scene scene = changed(
      smallBuiltin("dissolve", 3000),
      {"camera.roll=20", "camera.tilt=30", "camera.zoom={wave=\"sine\",center=2,amplitude=0.5}",
       "space=light", "trails.fade=0.2", "layer.logo.emitter.rotation=-35"});
  for (const Scene& each : {scene, changed(scene, {"layer.logo.emitter.shape=text",
                                                   "layer.logo.release.order=noise"})}) {
    const Image picture = Play("cpu", each, Size{161, 91}).frame(130);
    EXPECT_FALSE(isBlank(picture));
    EXPECT_EQ(Play("gpu", each, Size{161, 91}).frame(130), picture);
  }
}

}  // namespace
}  // namespace spindrift::test
