// Reading, writing and overriding scenes.

#include <locale>

#include "base/file.hpp"
#include "base/text.hpp"
#include "image/png.hpp"
#include "scene/reference.hpp"
#include "scene/writer.hpp"
#include "support/random_scene.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;

std::string textOf(const Scene& scene) {
  return sceneText(scene, [](const Asset&) { return "image.png"; });
}

std::string refusalOfText(const std::string& text) {
  return refusalOf([&] { parseScene(text, "my.toml"); });
}

TEST(SceneFiles, EveryBuiltinSurvivesSavingAndOpening) {
  const Sandbox box;
  for (const std::string_view name : builtinSceneNames()) {
    writeScene(builtinScene(name), box / "scene.toml");
    EXPECT_TRUE(readScene(box / "scene.toml") == builtinScene(name)) << name;
  }
}

TEST(SceneFiles, EveryParameterSurvivesAtAnyValue) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    const std::string text =
        textOf(randomScene(seed, seed % 2 == 0 ? Values::moderate : Values::extreme));
    const Scene read = parseScene(text, "random", [](const std::string&) {
      return Asset{{}, std::make_shared<Image>()};
    });
    ASSERT_EQ(textOf(read), text);
  }
}

TEST(SceneFiles, FormatOneKeepsItsMeaning) {
  // Saved files leave defaults out, so this fails if one that was released is changed.
  Play play("cpu",
            sceneOf("format = 1\n[[layer]]\n[[layer.force]]\nkind = "
                    "\"turbulence\"\n[[layer.force]]\nkind = \"gravity\""),
            Size{8, 8});
  const Particle p = play.slots(100).at(7);
  EXPECT_EQ(fmt::format("{} {} {}", p.position.x, p.position.y, p.life()),
            "723.64233 426.14072 180");
}

TEST(SceneFiles, AnErrorNamesItsFileLineKeyAndWhatIsAllowed) {
  EXPECT_THAT(refusalOfText("\n[trails]\nblurr = 2"),
              AllOf(HasSubstr("my.toml:3: trails.blurr"), HasSubstr("did you mean 'blur'")));
  EXPECT_THAT(refusalOfText("[[layer]]\nname = \"a\"\nlife = -1"),
              HasSubstr("my.toml:3: layer.a.life: expected a number from 0 to 120 s"));
  EXPECT_THAT(refusalOfText("[[layer]]\n[[layer.force]]\nkind = \"gravty\""),
              HasSubstr("did you mean 'gravity'"));
  EXPECT_THAT(refusalOfText("[[layer]]\nlife = [1, 2]"), HasSubstr("{ min, max }"));
  EXPECT_THAT(refusalOfText("[layer]\ncount = 1"), HasSubstr("double brackets"));
  EXPECT_THAT(refusalOfText("[[layer]]\nname = \"a\"\n[[layer]]\nname = \"a\""),
              HasSubstr("already named"));
  EXPECT_THAT(refusalOfText("poster = nan"), HasSubstr("poster"));
  EXPECT_THAT(refusalOfText("[trails]\nfade = { wave = \"sine\", center = 1, amplitude = 2 }"),
              HasSubstr("must stay from 0"));
  EXPECT_THAT(refusalOfText("format = 2"), HasSubstr("format"));
  EXPECT_THAT(refusalOfText("\nsize = [1,"), HasSubstr("my.toml:2"));
  EXPECT_THAT(refusalOfText("description = \"caf\xe9\""), HasSubstr("UTF-8"));
}

TEST(SceneFiles, EquivalentSpellingsGiveTheSameScene) {
  const Scene clean = parseScene(
      "poster = 1.0\nbackground = \"#aabbcc\"\n[[layer]]\nname = \"étoiles\"\ncount = 2000000\n");
  EXPECT_TRUE(clean == parseScene("\xef\xbb\xbfposter = 1\r\nbackground = "
                                  "\"#ABC\"\r\n[[layer]]\r\nname = 'étoiles'\r\ncount = \"2M\""));
  EXPECT_TRUE(clean ==
              parseScene("poster=1\nbackground='#AaBbCcFF'\nlayer=[{name='étoiles',count=2e6}]"));
}

TEST(SceneFiles, AccentsInPathsAndCrlfInTextGiveTheSameFrames) {
  const Sandbox box;
  box.write("clean.toml",
            "[[layer]]\ncount = 900\nemitter.shape = 'text'\nemitter.text = "
            "\"\"\"\nÉté\nhiver\"\"\"\n");
  box.run(R"(mkdir 'mes scènes'; sed 's/$/\r/' clean.toml >'mes scènes/été.toml'
spindrift render clean.toml --at 0.2 -o clean.png
spindrift render 'mes scènes/été.toml' --at 0.2 -o crlf.png
iconv -f UTF-8 -t UTF-16 clean.toml >wide.toml)");
  box.expectSamePictures("clean.png", "crlf.png");
  EXPECT_THAT(refusalOf([&] { readScene(box / "wide.toml"); }), HasSubstr("UTF-8"));
}

TEST(SceneFiles, DecimalCommasInTheLocaleChangeNothing) {
  struct Commas : std::numpunct<char> {
    [[nodiscard]] char do_decimal_point() const override { return ','; }
  };
  const std::string usual = textOf(builtinScene("galaxy"));
  const Image frame = Play("cpu", smallBuiltin("galaxy", 500), Size{32, 18}).frame(1);
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  EXPECT_EQ(textOf(builtinScene("galaxy")), usual);
  EXPECT_LE(
      comparePixels(Play("gpu", smallBuiltin("galaxy", 500), Size{32, 18}).frame(1), frame).largest,
      blendedTolerance);
  std::locale::global(before);
}

TEST(SceneFiles, ImagePathsStayRelativeAndNothingIsOverwritten) {
  const Sandbox box;
  box.write("art/lögo.png", encodePng(Image({2, 2})));
  box.write("a/one.toml", "[[layer]]\ntexture = \"../art/lögo.png\"");
  writeScene(readScene(box / "a/one.toml"), box / "b/c/two.toml");
  EXPECT_THAT(box.read("b/c/two.toml"), HasSubstr("texture = \"../../art/lögo.png\""));

  box.write("mine.png", "precious");
  writeScene(builtinScene("dissolve"), box / "mine.toml");
  writeScene(builtinScene("dissolve"), box / "mine.toml");
  EXPECT_EQ(box.read("mine.png"), "precious");
  EXPECT_THAT(box.list(),
              testing::ElementsAre("a", "art", "b", "mine-2.png", "mine.png", "mine.toml"));
}

TEST(SceneFiles, ASceneThatWouldNotOpenIsNotSaved) {
  const Sandbox box;
  box.write("scene.toml", "old");
  Scene scene;
  scene.tickRate = 0;
  EXPECT_THAT(refusalOf([&] { writeScene(scene, box / "scene.toml"); }), HasSubstr("tick_rate"));
  EXPECT_EQ(box.read("scene.toml"), "old");
}

TEST(Settings, ReachAnyKeyByItsPath) {
  const Scene scene =
      sceneOf("[[layer]]\nname = \"a.b\"\n[[layer.force]]\nkind = \"gravity\"",
              {"background=#102030", "layer.a.b.force.gravity.acceleration=[0,300]",
               "layer.a.b.count=2.5M", "layer.a.b.life.max=9", "layer.a.b.emitter.at=pointer",
               "layer.a.b.emitter.text=1 = \"{}\" %s"});
  const Layer& layer = scene.layers[0];
  EXPECT_EQ(scene.background.value.b, 0x30 / 255.0);
  EXPECT_TRUE(ownValue(layer.forces[0], "acceleration") == Track(0, 300));
  EXPECT_EQ(layer.count, 2'500'000);
  EXPECT_TRUE(layer.life == Range(3, 9));
  EXPECT_TRUE(layer.emitter.at.anchor == Anchor::pointer);
  EXPECT_EQ(layer.emitter.text, "1 = \"{}\" %s");
  EXPECT_TRUE(parseScene(textOf(scene)) == scene);
}

TEST(Settings, AnErrorSuggestsTheNearestName) {
  const auto refusal = [](const char* setting) {
    return refusalOf([&] { changed(builtinScene("galaxy"), {setting}); });
  };
  EXPECT_THAT(refusal("layer.arm.count=1"), HasSubstr("did you mean 'arms'"));
  EXPECT_THAT(refusal("trails.fde=1"), HasSubstr("did you mean 'fade'"));
  EXPECT_THAT(refusal("trails=1"), HasSubstr("add the key to set; allowed: blur, fade"));
  EXPECT_THAT(refusal("trails.fade=99"), HasSubstr("from 0 to 30 s"));
  EXPECT_THAT(refusal("trails.fade"), HasSubstr("KEY=VALUE"));
  EXPECT_THAT(refusal("layer.arms.name=bulge"), HasSubstr("already named"));
  EXPECT_THAT(refusal("layer.arms.emitter.text=\xff"), HasSubstr("UTF-8"));
}

TEST(Counts, WithAThousandsPointAreRefusedInAFile) {
  const auto read = [](const std::string& count) {
    return parseScene("[[layer]]\nsize = 2.000\ncount = " + count, "a.toml", {}).layers[0].count;
  };
  EXPECT_EQ(read("50.0"), 50);
  for (const char* count : {"50.000", "'50.000'", "'50,000'"}) {
    EXPECT_THAT(refusalOf([&] { read(count); }), HasSubstr("could mean 50 or 50000"));
  }
}

TEST(Counts, AreReadAsTypedAndSharedExactly) {
  for (const auto& [text, count] : {std::pair("1500", 1500),
                                    {"250k", 250'000},
                                    {"2.1M", 2'100'000},
                                    {"1.500M", 1'500'000},
                                    {"1000.000", 1000},
                                    {"1e7", 10'000'000},
                                    {"20m", 20'000'000}}) {
    EXPECT_EQ(parseCount(text), count);
  }
  for (const char* text : {"", "M", "-5", "1.5", "1,500", "1.000", "10MM", "inf"}) {
    EXPECT_EQ(parseCount(text), std::nullopt) << text;
  }
  for (const std::int64_t count : {0, 1, 1001, 9'999'999}) {
    EXPECT_EQ(sharedCount(withCount(builtinScene("galaxy"), count)), count);
  }
  EXPECT_EQ(withCount(builtinScene("classic-fountain"), 8000).layers[0].emitter.rate, 4000);
  EXPECT_EQ(totalCount(withCount(builtinScene("classic-elastic"), 1000)), 1003);
}

TEST(Docs, TheSceneReferenceIsCurrent) {
  EXPECT_EQ(readFile(SPINDRIFT_SOURCE_DIR "/docs/reference.md", 1 << 20), referencePage())
      << "run: spindrift reference > docs/reference.md";
}

}  // namespace
}  // namespace spindrift::test
