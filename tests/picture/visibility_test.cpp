// Pictures that would not show against the background.

#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

struct Visibility : testing::Test {
  Sandbox box;

  void drawDisc(const std::string& color, const std::string& card = "none") const {
    box.run(
        fmt::format("convert -size 64x64 xc:{} -fill '{}' -draw 'circle 32,32 32,4' PNG32:logo.png",
                    card, color));
  }

  /// Returns the messages.
  [[nodiscard]] std::string render(const std::string& arguments) const {
    const Outcome outcome =
        box.attempt("spindrift render " + arguments + " --count 5k --size 64x36 -o a.png");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.err;
  }

  [[nodiscard]] int contrast() const {
    const Image image = box.image("a.png");
    return std::abs(pixelAt(image, 32, 18)[1] - pixelAt(image, 1, 1)[1]);
  }
};

TEST_F(Visibility, ADarkLogoKeepsItsColoursOnALightBackground) {
  for (const char* color : {"black", "#001f5b", "#303030"}) {
    drawDisc(color);
    for (const char* scene : {"reveal --image logo.png", "logo.png --at 0"}) {
      EXPECT_THAT(render(scene), HasSubstr("so that is now #f0f0ec")) << color;
      EXPECT_GT(contrast(), 150) << color;
    }
  }
  EXPECT_THAT(render("reveal --image logo.png --at 1"), HasSubstr("with alpha blending"));
  const std::vector<std::uint8_t> inFlight = box.image("a.png").bytes;
  EXPECT_LT(std::ranges::min(inFlight), 100) << "the sparks must show too";
  drawDisc("black", "white");
  EXPECT_EQ(render("reveal --image logo.png"), "");
  EXPECT_THAT(render("reveal --image logo.png --key-out white"), HasSubstr("background"));
  EXPECT_GT(contrast(), 150);
}

TEST_F(Visibility, ADarkLogoIsLightenedWhereParticlesAddLight) {
  drawDisc("black");
  box.write("s.toml", "[[layer]]\nemitter = { speed = 0, prefill = true }");
  EXPECT_THAT(render("s.toml --image logo.png"), HasSubstr("drawn light"));
  EXPECT_GT(contrast(), 100);
}

TEST_F(Visibility, ALogoThatShowsAndAChosenBackgroundAreLeftAlone) {
  for (const char* color : {"white", "#d02020", "#2060ff"}) {
    drawDisc(color);
    EXPECT_EQ(render("reveal --image logo.png"), "") << color;
  }
  drawDisc("black");
  EXPECT_EQ(render("reveal --image logo.png --set background=#400000"), "");
  EXPECT_THAT(pixelAt(box.image("a.png"), 1, 1), testing::ElementsAre(64, 0, 0, 255));
}

TEST_F(Visibility, LightOnWhiteGetsAMessageThatNamesTheRemedy) {
  EXPECT_THAT(render("galaxy --at 0 --set background=#ffffff"),
              HasSubstr("set blend = \"alpha\" for 'arms', 'bulge'"));
  EXPECT_EQ(render("galaxy --at 0 --set background=#ffffff --transparent"), "");
}

TEST_F(Visibility, TheWindowAppliesBothRemedies) {
  Workbench bench("background = '#ffffff'\n[[layer]]\ncount = 10");
  bench.click("notices/Set their Blend to alpha");
  EXPECT_EQ(bench.scene().layers[0].blend, kernel::blendAlpha);
  bench.idle();
  EXPECT_FALSE(bench.has("notices/Set their Blend to alpha"));

  bench.document().edit(smallBuiltin("reveal", 1000));
  drawDisc("black");
  bench.drop((box / "logo.png").string());
  EXPECT_GT(bench.scene().background.value.g, 0.9);
}

}  // namespace
}  // namespace spindrift::test
