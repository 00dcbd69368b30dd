// Text in any font and script.

#include "image/lettering.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

const TypeStyle sans{"DejaVu Sans"};

double aspectOf(const std::string& text, const TypeStyle& style) {
  const Size size = drawLettering(text, 800, style).size;
  return static_cast<double>(size.width) / size.height;
}

/// Whether each column has any ink within the top 1/`parts` of the image.
std::vector<bool> inkedColumns(const Image& image, int parts = 1) {
  std::vector<bool> inked(image.size.width);
  for (int y = 0; y < image.size.height / parts; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      inked[x] = inked[x] || pixelAt(image, x, y)[3] > 0;
    }
  }
  return inked;
}

TEST(Type, SeesOnlyTheFontsOfTheTests) {
  EXPECT_THAT(installedFonts(), testing::ElementsAre("DejaVu Sans", "DejaVu Serif", "Inter",
                                                     "Lohit Devanagari", "VL Gothic"));
}

TEST(Type, TakesAFontByNameByStyleOrByFile) {
  const Image bold = drawLettering("Rag", 300, {"DejaVu Serif", "", 700});
  const FontUse use = fontUseOf("Rag", {"dejavu serif Bold"});
  EXPECT_FALSE(use.fontIsMissing);
  ASSERT_EQ(use.files.size(), 1);
  EXPECT_EQ(use.files[0].filename(), "DejaVuSerif-Bold.ttf");
  EXPECT_EQ(drawLettering("Rag", 300, {"DejaVu Serif Bold"}), bold);
  EXPECT_EQ(drawLettering("Rag", 300, {use.files[0].string()}), bold);
  EXPECT_NE(drawLettering("Rag", 300, {"DejaVu Serif"}), bold);
  EXPECT_THAT(installedFonts(), testing::Contains("DejaVu Serif"));
}

TEST(Type, IsAlignedAndSpacedInAnyFont) {
  for (const TypeStyle& plain : {TypeStyle(), sans}) {
    TypeStyle style = plain;
    for (const auto& [align, place] :
         {std::pair(TextAlign::left, 0.03), {TextAlign::center, 0.5}, {TextAlign::right, 0.97}}) {
      style.align = align;
      const std::vector<bool> top = inkedColumns(drawLettering("I\nIIIIIIIIIIIIII", 400, style), 3);
      EXPECT_NEAR(std::ranges::find(top, true) - top.begin(), place * 400, 14) << plain.font;
    }
    EXPECT_GT(aspectOf("IIII", {.font = plain.font, .letterSpacing = 0.5}),
              2 * aspectOf("IIII", plain));
    EXPECT_NEAR(
        aspectOf("III\nIII", {.font = plain.font, .lineSpacing = 2}) / aspectOf("III\nIII", plain),
        0.62, 0.03);
  }
}

TEST(Type, ArabicJoinsAndRunsFromTheRight) {
  for (const TypeStyle& style : {TypeStyle(), sans}) {
    const std::vector<bool> joined = inkedColumns(drawLettering("بببب", 300, style));
    EXPECT_LE(std::ranges::count(joined, false), 2);
    // Only the first letter, alef, is tall.
    const std::vector<bool> tall = inkedColumns(drawLettering("اببب", 300, style), 8);
    EXPECT_GT(std::ranges::find(tall, true) - tall.begin(), 240);
  }
}

TEST(Type, OtherScriptsFallBackToAFontThatHasThem) {
  for (const TypeStyle& style : {TypeStyle(), sans}) {
    const FontUse use = fontUseOf("Aa 日本語 हिन्दी", style);
    EXPECT_EQ(use.missingGlyph, "");
    EXPECT_GE(use.files.size(), 3);
    EXPECT_NE(drawLettering("日", 64, style), drawLettering("本", 64, style));
  }
}

TEST(Type, WhatIsMissingGetsAWarningAndTheRestIsDrawn) {
  const Sandbox box;
  box.write("bad.ttf", "no font");
  for (const auto& [flags, words] : {std::pair("--font Nonesuch", "'Nonesuch' is not installed"),
                                     {"--font gone.otf", "gone.otf' does not exist"},
                                     {"--font bad.ttf", "bad.ttf' is damaged"},
                                     {"--text 'A\U000F0000'", "no installed font has"}}) {
    const Outcome outcome = box.attempt(
        fmt::format("spindrift render title --count 20k --size 96x54 -o a.png {}", flags));
    EXPECT_THAT(outcome.err, HasSubstr(words));
    EXPECT_FALSE(isBlank(box.image("a.png")));
  }
}

TEST(Type, APackedSceneLooksTheSameWhereNoFontIsInstalled) {
  const Sandbox box;
  box.run(R"(sed '/<dir>/d' "$FONTCONFIG_FILE" >none.conf)");
  const std::string file = fontUseOf("a", {"DejaVu Serif"}).files.at(0).string();
  for (const std::string font : {"DejaVu Serif Bold", "my, font.ttf"}) {
    box.run(fmt::format(R"(rm -rf moved; cp '{}' 'my, font.ttf'
spindrift convert reveal --text 'Aa 日本 हिन्दी' --font '{}' --count 1k -o s.toml
spindrift render s.toml --size 320x180 -o before.png
spindrift convert s.toml --pack -o packed; mv packed moved; rm 'my, font.ttf'
FONTCONFIG_FILE=$PWD/none.conf spindrift render moved/s.toml --size 320x180 -o after.png 2>said
cp moved/s.toml first; spindrift convert moved/s.toml --pack -o moved; cmp first moved/s.toml)",
                        file, font));
    box.expectSamePictures("before.png", "after.png");
    EXPECT_THAT(box.read("said"), testing::Not(HasSubstr("warning")));
  }
}

}  // namespace
}  // namespace spindrift::test
