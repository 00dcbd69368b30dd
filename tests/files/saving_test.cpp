// Outputs never overwrite inputs, and saving keeps the comments and layout of a scene file.

#include "image/png.hpp"
#include "scene/patch.hpp"
#include "scene/writer.hpp"
#include "support/random_scene.hpp"
#include "support/workbench.hpp"
#include "ui/core/workspace.hpp"

namespace spindrift::test {
namespace {

using testing::ElementsAre;

struct Outputs : testing::Test {
  Sandbox box;

  Outputs() {
    Image image({2, 2});
    image.bytes.assign(16, 200);
    box.write("in.png", encodePng(image));
    box.write(
        "s.toml",
        "# mine\n[[layer]]\ncount = 9\nemitter = { shape = \"image\", image = \"in.png\" }\n");
    box.write("fx.json",
              R"({"maxParticles": 9, "particleLifespan": 1, "textureFileName": "in.png"})");
  }

  [[nodiscard]] std::string contents() const {
    return box.run("find . -type f | sort | xargs md5sum");
  }

  void expectRefused(const std::string& arguments, const std::string& words) const {
    const std::string before = contents();
    const Outcome outcome = box.attempt("spindrift " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(words)) << arguments;
    EXPECT_EQ(contents(), before) << arguments;
  }
};

TEST_F(Outputs, NeverReplaceAnInputByAnyName) {
  box.run(
      "ln -s in.png soft.png; ln in.png hard.png; ln -s . here; ln -s in.png f2.png; ln -s in.png "
      "x-cpu.png\n"
      "ln -s s.toml scene.gif; ln -s in.png link.toml; cp in.png other.png");
  for (const char* arguments :
       {"render in.png -o in.png", "render s.toml -o soft.png", "render s.toml -o hard.png",
        "render s.toml -o here/new/../in.png", "render fx.json -o in.png",
        "render s.toml --frames 0-3 -o f%d.png", "render s.toml -o scene.gif",
        "render s.toml --set layer.particles.emitter.image=other.png -o in.png",
        "render s.toml --set layer.particles.emitter.image=other.png -o other.png",
        "render fx.json --sheet 2x2 -o fx.png", "compare s.toml -o x",
        "convert s.toml -o link.toml", "convert fx.json --pack -o link.toml"}) {
    expectRefused(arguments, "which the scene reads");
  }
}

TEST_F(Outputs, NeverReplaceReadOnlyFilesOrOtherProgramsJson) {
  box.run(
      "echo old | tee a.png a.mp4 a.toml n1.png >/dev/null; chmod 444 a.* n1.png; echo '{\"mine\": "
      "1}' >sh.json");
  for (const char* arguments :
       {"render s.toml -o a.png", "render s.toml -o a.mp4", "convert s.toml -o a.toml",
        "render s.toml --frames 0-2 -o n%d.png"}) {
    expectRefused(arguments, "read-only");
  }
  expectRefused("render s.toml --sheet 2x2 -o sh.png", "no atlas");
  box.run(
      "for again in 1 2; do spindrift render s.toml --sheet 2x2 --duration 0.1 -o ours.png; done");
}

TEST_F(Outputs, KeepAPercentEscapeInTheirName) {
  box.run("spindrift render s.toml --size 8x8 -o 'out/logo%d0%b0.png'");
  EXPECT_THAT(box.list("out"), ElementsAre("logo%d0%b0.png"));
}

TEST_F(Outputs, APackedSceneAndALinkedOneFindTheirImages) {
  box.run(R"(mkdir other links; convert -size 2x2 xc:red other/in.png
set -- s.toml --set layer.particles.shape=image --set layer.particles.texture=other/in.png
spindrift render "$@" --size 64x36 -o before.png
spindrift convert "$@" --pack -o a
mv a moved; rm -r other in.png; ln -s ../moved/s.toml links/s.toml
spindrift render links/s.toml --size 64x36 -o after.png)");
  box.expectSamePictures("before.png", "after.png");
  EXPECT_THAT(box.list("moved"), ElementsAre("in-2.png", "in.png", "s.toml"));
  EXPECT_THAT(box.read("moved/s.toml"), testing::StartsWith("# mine\n"));
}

TEST_F(Outputs, APackTakesOnlyWhatTheSceneUsesAndListsIt) {
  box.run("mkdir private; cp in.png private/photo.png; echo secret | tee private/{notes,fake.ttf}");
  box.write("stranger/s.toml", R"([[layer]]
texture = "../private/photo.png"
emitter = { image = "../private/photo.png", font = "../private/fake.ttf", font_folder = "../private/notes" }
[[layer]]
emitter = { shape = "text", font = "../private/fake.ttf", font_folder = "../private/notes" }
[[layer]]
emitter = { shape = "image", image = "link.png" })");
  const Outcome outcome = box.attempt(
      "ln -s ../in.png stranger/link.png; spindrift convert stranger/s.toml --pack -o sent");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(box.run("find sent -type f ! -path 'sent/fonts/*' | sort"),
            "sent/link.png\nsent/s.toml\n");
  EXPECT_EQ(box.attempt("grep -rq secret sent").status, 1);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("copied /[^ ]*/in.png to /[^ ]*/sent/link.png"));
  box.run("rm -r private; spindrift render sent/s.toml --size 8x8 -o a.png");
}

TEST_F(Outputs, ConvertKeepsEachTextThatItReplaces) {
  for (const std::string backup : {"mine.toml.bak", "mine.toml-2.bak"}) {
    box.write("mine.toml", "# " + backup);
    EXPECT_THAT(box.attempt("spindrift convert galaxy -o mine.toml").err, HasSubstr(backup));
    EXPECT_EQ(box.read(backup), "# " + backup);
  }
  EXPECT_EQ(box.attempt("spindrift convert galaxy -o mine.toml").err, "");
  box.write("sent/s.toml", "# edited");
  box.run("spindrift convert s.toml --pack -o sent");
  EXPECT_EQ(box.read("sent/s.toml.bak"), "# edited");
}

TEST_F(Outputs, ConvertingInPlaceKeepsComments) {
  const std::string before = box.read("s.toml");
  box.run("spindrift convert s.toml --seed 4 -o s.toml");
  EXPECT_EQ(box.read("s.toml"), std::string(before).insert(7, "seed = 4\n"));
}

TEST_F(Outputs, AGifPlaysInRealTimeAndATransparentWebmHasEveryFrame) {
  box.run(
      "for name in a.gif 'a.webm --transparent'; do spindrift render s.toml --size 16x16 "
      "--duration 1 -o $name; done");
  const std::string probe = "ffprobe -v error -of csv=p=0 -show_entries ";
  EXPECT_EQ(box.run(probe + "packet=duration a.gif | sort | uniq -c | xargs"), "50 2\n");
  EXPECT_EQ(box.run(probe + "stream=nb_read_frames -count_frames a.webm"), "60\n");
}

TEST_F(Outputs, TheManualsFfmpegLineKeepsColours) {
  box.write("plain.toml", "background = \"#c83214\"\nlook.dither = false");
  box.run(
      "spindrift render plain.toml --size 64x36 --frames 0-1 -o silk/%04d.png\n"
      "sed -n '/^ffmpeg -framerate/,/silk.mp4$/p' '" SPINDRIFT_SOURCE_DIR
      "/docs/export.md' >line\n"
      "bash line </dev/null\n"
      "ffmpeg -v error -i silk.mp4 -vf scale=in_color_matrix=bt709 -pix_fmt rgba -f rawvideo "
      "played");
  const std::string played = box.read("played");
  for (int channel = 0; const int level : {200, 50, 20}) {
    EXPECT_NEAR(static_cast<std::uint8_t>(played.at(channel++)), level, 3);
  }
  EXPECT_EQ(box.run("ffprobe -v error -of csv=p=0 -show_entries stream=color_space silk.mp4"),
            "bt709\n");
}

const std::string typed = R"(# My effect
size = [ 640,360 ]   # small

[[layer]]   # the first
name = 'ü'   # note
life = {min=1,   max=2}   # seconds
emitter.shape = "disc"
brightness.keys = [
  { at = 0, value = 1 },   # dim
  { at = 2, value = 5 },   # bright
]
force = [{ kind = "wind" }, { kind = "wind", drag = 3 }]

[layer.opacity]   # fades
over = "life"
gradient = [1, 0]

# about b
[[layer]]
name = "b"
count = "20k"

[[layer.force]]
kind = "gravity"   # down

[look]
glow = 1 # soft)";

std::string patched(const std::string& text, const Scene& scene) {
  const auto path = [](const Asset& asset) {
    return asset.path.empty() ? "image.png" : asset.path.string();
  };
  return patchedText(text, scene, path, [](const std::string& name) { return name; })
      .value_or("not patched");
}

std::string replaced(std::string text, const std::string& old, const std::string& words) {
  return text.replace(text.find(old), old.size(), words);
}

TEST(Patch, ChangesOnlyTheTextOfWhatWasEdited) {
  const std::vector<std::array<std::string, 3>> edits{
      {"size=[640,480]", "360 ]", "480 ]"},
      {"look.glow=0", "glow = 1", "glow = 0"},
      {"look.exposure=2", "# soft", "# soft\nexposure = 2\n"},
      {"trails.fade=2", "# small\n", "# small\ntrails.fade = 2\n"},
      {"layer.ü.name=x", "'ü'", "\"x\""},
      {"layer.ü.life.max=3", "max=2", "max=3"},
      {"layer.ü.life=4", "{min=1,   max=2}", "4"},
      {"layer.ü.emitter.radius=7", "\"disc\"\n", "\"disc\"\nemitter.radius = 7\n"},
      {"layer.ü.force.wind2.muted=true", "drag = 3", "drag = 3, muted = true"},
      {"layer.ü.opacity.gradient=[1,0.5]", "[1, 0]", "[1, 0.5]"},
      {"layer.ü.brightness.keys=[{at=0,value=1},{at=2,value=6}]", "value = 5", "value = 6"},
      {"layer.b.force.gravity.when=pressed", "# down\n", "# down\nwhen = \"pressed\"\n"}};
  const auto onWindows = [](const std::string& text) {
    std::string lines = "\xef\xbb\xbf";
    for (const char letter : text) {
      lines += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    return lines;
  };
  EXPECT_EQ(patched(typed, parseScene(typed)), typed);
  for (const auto& [setting, old, words] : edits) {
    const Scene scene = changed(parseScene(typed), {setting});
    EXPECT_EQ(patched(typed, scene), replaced(typed, old, words));
    EXPECT_EQ(patched(onWindows(typed), scene), onWindows(replaced(typed, old, words)));
  }
}

TEST(Patch, KeepsEveryCommentThroughChangesOfFormAndOrder) {
  Scene scene = changed(parseScene(typed), {"layer.ü.opacity=0.5", "layer.ü.brightness=3"});
  scene.layers[0].forces.erase(scene.layers[0].forces.begin());
  scene.layers[1].forces.insert(scene.layers[1].forces.begin(), makeForce(forceKind("swirl")));
  scene.layers[1].obstacles.push_back(makeObstacle(1));
  std::swap(scene.layers[0], scene.layers[1]);
  scene.layers.emplace_back().referenceCount = 7;
  const std::string text = patched(typed, scene);
  EXPECT_EQ(parseScene(text), scene) << text;
  EXPECT_EQ(std::count(text.begin(), text.end(), '#'), std::count(typed.begin(), typed.end(), '#'))
      << text;
  EXPECT_THAT(text, HasSubstr("# about b\n[[layer]]\nname = \"b\""));
}

TEST(Patch, MovesAKeysCommentWithIt) {
  const std::string dim = "  { at = 0, value = 1 },   # dim\n";
  const std::string bright = "  { at = 2, value = 5 },   # bright\n";
  for (const auto& [keys, lines] : std::vector<std::pair<std::string, std::string>>{
           {"{at=0,value=1},{at=1,value=3},{at=2,value=5}",
            fmt::format("{}  {{ at = 1, value = 3 }},\n{}", dim, bright)},
           {"{at=2,value=5},{at=3,value=1}", bright + replaced(dim, "0", "3")},
           {"{at=2,value=5}", bright}}) {
    EXPECT_EQ(patched(typed, changed(parseScene(typed),
                                     {fmt::format("layer.ü.brightness.keys=[{}]", keys)})),
              replaced(typed, dim + bright, lines));
  }
}

TEST(Patch, KeepsCommentsWhenAValueIsMinusZero) {
  const std::string text = "# Mine\ncamera.roll = 5\n";
  Scene scene = parseScene(text);
  scene.camera.roll.keys = {{0, Value(-0.0, 0, 0, 0)}};
  EXPECT_THAT(patchedText(text, scene, {}, {}).value(), HasSubstr("# Mine"));
}

TEST(Patch, TurnsAnyTextIntoAnyScene) {
  const auto name = [](const Asset& asset) { return asset.model ? "model.glb" : "image.png"; };
  for (int seed = 0; seed < 12; ++seed) {
    const std::string from =
        seed % 3 == 0 ? typed : sceneText(randomScene(seed + 100, Values::moderate), name);
    EXPECT_TRUE(patchedText(from, randomScene(seed, Values::extreme), name,
                            [](const std::string& text) { return text; }))
        << seed;
  }
}

TEST(Saving, LeavesTheCommandLinesOverridesOutOfTheFile) {
  Sandbox box;
  setenv("XDG_CONFIG_HOME", (box / "config").c_str(), 1);
  box.write("s.toml", typed);
  OpenedScene opened = openScene((box / "s.toml").string());
  opened.asWritten = opened.scene;
  opened.scene = changed(withCount(opened.scene, 500), {"seed=9"});
  ui::Workspace workspace(opened, nullptr);
  ui::Document& document = workspace.document();
  document.save(box / "s.toml");
  EXPECT_EQ(box.read("s.toml"), typed);
  for (const char* glow : {"2", "3"}) {
    document.edit(changed(document.scene(), {fmt::format("look.glow={}", glow)}));
    document.save(box / "s.toml");
    EXPECT_EQ(box.read("s.toml"), replaced(typed, "glow = 1", fmt::format("glow = {}", glow)));
  }
  document.endEdit();
  Scene fewer = document.scene();
  fewer.layers.erase(fewer.layers.begin());
  document.edit(fewer);
  document.save(box / "s.toml");
  document.undo();
  document.save(box / "s.toml");
  EXPECT_EQ(box.read("s.toml"), replaced(typed, "glow = 1", "glow = 3"));
  document.save(box / "copy.toml");
  EXPECT_EQ(readScene(box / "copy.toml"), document.scene());
}

TEST_F(Outputs, OfTheWindowNeverReplaceAnInputAndCanPackThem) {
  Workbench bench("");
  bench.drop((box / "fx.json").string());
  const std::string before = contents();
  bench.press("Ctrl+E");
  bench.clickEach({"Export/Format", "Format/PNG of this moment", "Export/Export…"});
  bench.type((box / "in.png").string());
  bench.press("Enter");
  bench.click("Export to/Save");
  bench.advanceUntil([&] { return !bench.document().exporting.running(); });
  EXPECT_THAT(bench.workspace().notices.shown().back().text, HasSubstr("which the scene reads"));
  EXPECT_EQ(contents(), before);

  bench.drop((box / "s.toml").string());
  bench.idle();
  bench.clickEach({"bar/File", "File/Pack into a folder…", "Pack the scene and its files/Save"});
  EXPECT_THAT(box.list("s-packed"), ElementsAre("in.png", "s.toml"));
}

}  // namespace
}  // namespace spindrift::test
