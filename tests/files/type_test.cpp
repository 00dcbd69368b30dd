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

/// Its "A" is a triangle, and its "B" and "😀" are a square. A colour font's are red.
TypeStyle shapesFont(const std::string& name) {
  return {SPINDRIFT_SOURCE_DIR "/tests/files/fonts/" + name};
}

TEST(Type, AWebFontLooksAsItsPlainFormDoesUnderAnyName) {
  const Sandbox box;
  const Image plain = drawLettering("AB", 90, shapesFont("plain.ttf"));
  box.run(fmt::format("mkdir fonts; cp '{}' fonts/wrong.ttf", shapesFont("plain.woff2").font));
  const std::string wrong = (box / "fonts/wrong.ttf").string();
  for (const TypeStyle& style : {shapesFont("plain.woff"), shapesFont("plain.woff2"), {wrong}}) {
    EXPECT_EQ(drawLettering("AB", 90, style), plain) << style.font;
    EXPECT_THAT(fontUseOf("AB", style).files, testing::ElementsAre(style.font));
  }
  EXPECT_EQ(drawLettering("AB", 90, {"Shapes", (box / "fonts").string()}), plain);

  const std::string packed = box.read("fonts/wrong.ttf");
  box.write("cut.woff2", packed.substr(0, 200));
  EXPECT_TRUE(fontUseOf("AB", {(box / "cut.woff2").string()}).fontIsMissing);
  box.write("large.woff2", std::string(packed).replace(16, 1, "\x7f"));
  EXPECT_THAT(fontUseOf("AB", {(box / "large.woff2").string()}).fileError, HasSubstr("64 MiB"));
}

TEST(Type, AWebFontIsPackedAsItIsAndLeavesNoTemporaryFile) {
  const Sandbox box;
  box.run(fmt::format(
      "mkdir tmp; TMPDIR=$PWD/tmp spindrift convert reveal --text AB --font '{0}' --pack -o sent\n"
      "cmp sent/plain.woff2 '{0}'",
      shapesFont("plain.woff2").font));
  EXPECT_THAT(box.list("tmp"), testing::IsEmpty());
}

TEST(Type, AColourFontInLayersIsDrawnWithOrWithoutOutlines) {
  const Image plain = drawLettering("AB\n😀", 90, shapesFont("plain.ttf"));
  Image red = plain;
  for (std::size_t at = 0; at < red.bytes.size(); at += 4) {
    red.bytes[at + 1] = red.bytes[at + 2] = 0;
  }
  for (const char* name : {"colr0.ttf", "colr0-only.ttf"}) {
    const Image image = drawLettering("AB\n😀", 90, shapesFont(name));
    ASSERT_EQ(image.size, red.size) << name;
    EXPECT_LT(meanDifference(image, red), 4) << name;
  }
}

/// What cairo draws of these depends on its version.
TEST(Type, AnotherColourFontIsDrawnOrNamed) {
  const Sandbox box;
  for (const auto& [name, form] : {std::pair("colr1.ttf", "COLRv1"),
                                   {"colr1-only.woff2", "COLRv1"},
                                   {"svg.ttf", "SVG"},
                                   {"svg-only.ttf", "SVG"}}) {
    const Image image = drawLettering("B", 20, shapesFont(name));
    const std::array<int, 4> middle = pixelAt(image, image.size.width / 2, image.size.height / 2);
    const Outcome outcome = box.attempt(fmt::format(
        "spindrift convert reveal --text B --font '{}' -o a.toml", shapesFont(name).font));
    EXPECT_EQ(outcome.status, middle[3] == 0 ? 2 : 0) << name;
    EXPECT_EQ(outcome.err.find(fmt::format("colour font in {} form", form)) == std::string::npos,
              (middle == std::array{255, 0, 0, 255}))
        << name << outcome.err;
  }
}

TEST(Type, AFontThatLacksLettersOfItsOwnScriptIsReported) {
  const TypeStyle subset = shapesFont("plain.woff2");
  EXPECT_EQ(fontUseOf("AB ABC", subset).borrowedGlyph, "C");
  EXPECT_EQ(fontUseOf("日本", subset).borrowedGlyph, "日");
  EXPECT_EQ(fontUseOf("日本", subset).lender, "VL Gothic");
  EXPECT_EQ(fontUseOf("A B 日本", subset).borrowedGlyph, "");
  EXPECT_EQ(fontUseOf("Abc", {"DejaVu Serif Bold"}).borrowedGlyph, "");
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
