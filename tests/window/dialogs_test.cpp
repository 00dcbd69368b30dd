// New, the gallery, recent files, export, and how Escape backs out.

#include "image/decode.hpp"
#include "scene/depth.hpp"
#include "scene/fields.hpp"
#include "support/workbench.hpp"
#include "ui/core/export_choices.hpp"
#include "ui/core/user_files.hpp"
#include "ui/dialogs/desktop_picker.hpp"

namespace spindrift::test {
namespace {

constexpr const char* twoLayers = R"(duration = 0.1
trails.fade = 0
[[layer]]
name = "left"
count = 500
emitter = { shape = "disc", at = [200, 360], prefill = true }
[[layer]]
name = "right"
count = 500
emitter = { shape = "disc", at = [1080, 360], prefill = true }
)";

struct Dialog : testing::Test, Workbench {
  Dialog() : Workbench(twoLayers) { press("Space"); }

  Image exportStill() {
    clickEach({"Export/Export…", "Export to/Save"});
    advanceUntil([&] { return !document().exporting.running(); });
    idle();
    Image still = box.image("s.png");
    std::filesystem::remove(box / "s.png");
    return still;
  }
};

TEST_F(Dialog, NewStartsAnUntitledLoopingSceneAndRecentLeadsBack) {
  clickEach({"bar/File", "File/New…", "New scene/burst"});
  EXPECT_EQ(editor().title(), "untitled - Spindrift");
  EXPECT_EQ(layer().name, "sparks");
  EXPECT_FALSE(document().transport.endless);
  press("Ctrl+S");
  type("bang");
  press("Enter");
  EXPECT_EQ(readScene(box / "bang.toml"), scene());
  clickEach({"bar/File", "File/Open recent", "Open recent/s.toml"});
  EXPECT_EQ(layer().name, "left");
}

TEST_F(Dialog, TheGalleryPutsOwnScenesAfterTheShowpiecesAndKeepsTheirPictures) {
  press("G");
  std::vector<std::string> categories;
  for (const ui::Widget& tile : widgets()) {
    const std::filesystem::path name = tile.name;
    if (name.parent_path().parent_path() == "Gallery" &&
        (categories.empty() || categories.back() != name.parent_path().filename())) {
      categories.push_back(name.parent_path().filename());
    }
  }
  EXPECT_THAT(categories, testing::ElementsAre("Showpieces", "For music", "Your scenes", "Classics",
                                               "Stress tests"));
  const auto pictures = [] {
    std::vector<std::filesystem::path> found;
    std::error_code none;
    std::copy_if(std::filesystem::directory_iterator(ui::thumbnailFolder(), none), {},
                 std::back_inserter(found), [](const std::filesystem::path& path) {
                   return !path.filename().string().starts_with('.');
                 });
    return found;
  };
  advanceUntil([&] { return !pictures().empty(); });
  EXPECT_FALSE(isBlank(readImage(pictures().front())));
  click("Showpieces/aurora");
  EXPECT_EQ(editor().title(), "aurora - Spindrift");
  EXPECT_TRUE(document().transport.endless);
}

TEST_F(Dialog, ExportHasPresetsALockedRatioAndAFit) {
  press("Ctrl+E");
  clickEach({"Export/Format", "Format/PNG of this moment", "Preset/Vertical"});
  enter("Export/Size/x", "90");
  advanceUntil([&] { return has("Export/preview"); });
  const ui::Widget preview = widget("Export/preview");
  EXPECT_NEAR((preview.high.x - preview.low.x) / (preview.high.y - preview.low.y), 9.0 / 16, 0.01);
  const Image whole = exportStill();
  EXPECT_EQ(whole.size, (Size{90, 160}));
  EXPECT_FALSE(isBlank(whole));

  press("Ctrl+E");
  clickEach({"Export/Fit", "Fit/Fill, and crop"});
  const Image cropped = exportStill();
  EXPECT_EQ(cropped.size, whole.size);
  EXPECT_TRUE(isBlank(cropped));
}

struct ExportChoices : testing::Test {
  static constexpr int mp4 = 0;
  static constexpr int mov = 2;
  static constexpr int gif = 3;
  static constexpr int tiff = 7;

  ui::ExportPreferences preferences;
  ui::ExportScope scope;

  ui::ExportChoices open(ui::TimeSpan span = {0, 8}, const Scene& scene = sceneOf(twoLayers)) {
    return {{.scene = scene, .span = span}, preferences, scope};
  }
};

TEST_F(ExportChoices, KeepTheirTimesWhileTheyStillApply) {
  const auto next = [&](ui::TimeSpan span) {
    const ShotRequest shot = open(span).requestFor("a.mp4").shot;
    return std::pair(shot.at.value(), shot.duration.value());
  };
  open();
  scope.start = 2;
  scope.duration = 3;
  EXPECT_THAT(next({0, 8}), testing::Pair(2, 3));
  EXPECT_THAT(next({1, 8}), testing::Pair(1, 7));
}

TEST_F(Dialog, AnotherDocumentStartsWithItsOwnExportTimes) {
  press("Ctrl+E");
  enter("Export/Start", "0.05");
  press("Escape");
  EXPECT_EQ(document().exportScope.start, 0.05);
  box.write("t.toml", twoLayers);
  drop((box / "t.toml").string());
  press("Ctrl+E");
  EXPECT_EQ(document().exportScope.start, 0);
}

TEST_F(ExportChoices, KeepAChosenFrameRateWithItsFormat) {
  ui::ExportChoices choices = open();
  choices.setFormat(gif);
  EXPECT_EQ(choices.rate(), 50);
  choices.ofFormat().rate = 25;
  choices.setFormat(mov);
  EXPECT_EQ(choices.rate(), 60);
  choices.setFormat(gif);
  EXPECT_EQ(choices.rate(), 25);
}

TEST_F(Dialog, EachFormatsSettingsOutlastTheProgram) {
  press("Ctrl+E");
  enter("Export/Frame rate", "24");
  clickEach({"Preset/4K", "Export/Format", "Format/Sprite sheet"});
  enter("Export/Grid/x", "3");
  ui::saveSettings(workspace().settings);
  restart((box / "s.toml").string());
  const ui::ExportPreferences& kept = workspace().settings.exports;
  press("Ctrl+E");
  EXPECT_EQ(kept.formats.at(kept.format).request.sheet, (Size{3, 8}));
  EXPECT_EQ(kept.formats.at(0).request.size, (Size{3840, 2160}));
  EXPECT_EQ(kept.formats.at(0).rate, 24);
}

TEST_F(ExportChoices, PreviewASheetWithTheCellsThatItsExportHas) {
  const Scene scene = sceneOf("size = [64, 64]\n[[layer]]\ncount = 200\nemitter.emission = 'once'");
  ui::ExportChoices choices = open({0.1, 0.5}, scene);
  choices.setFormat(6);
  ExportRequest& request = choices.ofFormat().request;
  request.size = {64, 64};
  request.sheet = {1, 4};
  request.padding = 0;
  const std::vector<Image> cells = ui::renderCells(choices.preview({64, 64}), false);
  const Sandbox box;
  const std::unique_ptr<Backend> backend = makeBackend("cpu");
  for (Exporter exporter(*backend, scene, choices.requestFor(box / "sheet.png"));
       exporter.advance();) {
  }
  const Image sheet = box.image("sheet.png");
  ASSERT_EQ(cells.size(), 4);
  EXPECT_NE(cells[1], cells[2]);
  for (int i = 0; i < 64 * 64 * 4; ++i) {
    ASSERT_EQ(pixelAt(cells[i / 4096], i % 64, i / 64 % 64)[3], pixelAt(sheet, i % 64, i / 64)[3])
        << i;
  }
}

TEST_F(ExportChoices, AreKeptApartForEachFormat) {
  ui::ExportChoices print = open();
  print.setFormat(tiff);
  print.ofFormat().request.size = {3508, 2480};
  ui::ExportChoices video = open();
  video.setFormat(mp4);
  EXPECT_EQ(video.requestFor("a.mp4").size, (Size{1280, 720}));
  EXPECT_FALSE(video.requestFor("a.mp4").transparent);
  video.setFormat(mov);
  EXPECT_TRUE(video.requestFor("a.mov").transparent);
  video.setFormat(tiff);
  EXPECT_EQ(video.requestFor("a.tif").size, (Size{3508, 2480}));
}

TEST_F(ExportChoices, KeepALayersStartTimeInALoop) {
  const Scene shown = sceneOf(R"(prewarm = 3
[[layer]]
count = 10
life = 3
emitter = { emission = "once", start = 4 })");
  const ui::ExportChoices choices = open({0, 5}, shown);
  scope.loops = true;
  for (const Scene& scene : {shown, choices.scene()}) {
    Play play("cpu", scene);
    EXPECT_THAT(play.living(58), testing::IsEmpty());
    EXPECT_THAT(play.living(62), testing::SizeIs(10));
  }
}

TEST_F(Dialog, AnImpossibleLoopIsRefusedBeforeAFileIsNamed) {
  document().edit(changed(scene(), {"layer.left.rebirth=never"}));
  press("Ctrl+E");
  clickEach({"Export/Seamless loop", "Export/Export…"});
  EXPECT_FALSE(has("Export to/Save"));
  clickEach({"Export/Seamless loop", "Export/Export…"});
  EXPECT_TRUE(has("Export to/Save"));
}

TEST_F(Dialog, AStillIsNotOfferedTheNameOfTheScenesOwnTexture) {
  document().edit(smallBuiltin("snow", 500));
  document().save(box / "s.toml");
  const std::string texture = box.read("s.png");
  press("Ctrl+E");
  clickEach({"Export/Format", "Format/PNG of this moment", "Export/Export…", "Export to/Save"});
  advanceUntil([&] { return !document().exporting.running(); });
  EXPECT_FALSE(isBlank(box.image("s-export.png")));
  EXPECT_EQ(box.read("s.png"), texture);
}

TEST_F(Dialog, ExportOffersTheLastName) {
  press("Ctrl+E");
  clickEach({"Export/Format", "Format/PNG of this moment"});
  enter("Export/Size/x", "32");
  click("Export/Export…");
  type("take 1");
  press("Enter");
  advanceUntil([&] { return !document().exporting.running(); });
  idle();
  press("Ctrl+E");
  clickEach({"Export/Format", "Format/GIF"});
  enter("Export/Size/x", "32");
  clickEach({"Export/Export…", "Export to/Save"});
  advanceUntil([&] { return !document().exporting.running(); });
  EXPECT_THAT(box.list("."), testing::IsSupersetOf({"take 1.png", "take 1.gif"}));
}

TEST_F(Dialog, TheSpeedTabHasNoTimesOfTheOtherBackend) {
  click("panel/Speed");
  press("Space");
  advanceUntil([&] { return has("measured"); });
  settle();
  click("GPU");
  advanceUntil([&] { return has("GPU/chosen"); });
  EXPECT_TRUE(has("unmeasured"));
}

TEST_F(Dialog, ALongTaskShowsItsProgressAndCanBeCancelled) {
  document().songAnalysis = workspace().runner.start("Analysing", [](ui::Task::Control& control) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
      control.reporter()(0.5);
    }
    return ui::Task::Finish();
  });
  advanceUntil([&] { return has("Analysing/Cancel"); });
  idle();
  click("Analysing/Cancel");
  EXPECT_FALSE(document().busy());
}

TEST_F(Dialog, SoloShowsALayerAloneAndIsNoEdit) {
  const Image both = frame();
  click("layers/1/Solo");
  const Image solo = frame();
  EXPECT_EQ(solo, Play("cpu", changed(scene(), {"layer.left.muted=true"}), solo.size).frame(0));
  EXPECT_NE(solo, both);
  EXPECT_FALSE(document().unsaved());
  click("layers/1/Solo");
  EXPECT_EQ(frame(), both);
}

TEST_F(Dialog, EscapeBacksOutOfOneThingAtATime) {
  for (const auto& [opener, inside] : {std::pair("bar/File", "File/Quit"),
                                       {"emitter.shape", "emitter.shape/ring"},
                                       {"layer.life/more", "menu/Keyframes"}}) {
    click(opener);
    ASSERT_TRUE(has(inside));
    press("Escape");
    EXPECT_FALSE(has(inside));
  }
  click("layer.life");
  type("9");
  press("Escape");
  EXPECT_FALSE(document().unsaved());

  press("Ctrl+E");
  click("Export/Format");
  press("Escape");
  EXPECT_FALSE(has("Format/GIF"));
  EXPECT_TRUE(has("Export/Format"));
  press("Escape");
  EXPECT_FALSE(has("Export/Format"));
}

TEST_F(Dialog, SavingTakesWhatIsBeingTyped) {
  click("layer.life");
  type("9");
  press("Ctrl+S");
  EXPECT_EQ(readScene(box / "s.toml").layers[0].life, Range(9));
}

// The frame in which a dialog closes still draws the dialog's pictures.
TEST(ClosingDialogs, LeavesNoGlError) {
  Workbench bench(twoLayers, {.size = {1100, 800}, .paints = true});
  for (const auto& [keys, button] : {std::pair("G", "Gallery/Close"),
                                     {"G", "Gallery/New…"},
                                     {"Ctrl+N", "New scene/Cancel"},
                                     {"Ctrl+E", "Export/Export…"},
                                     {"G", "Showpieces/galaxy"}}) {
    bench.press(keys);
    bench.advanceUntil([&] { return !bench.has("preview under way"); });
    EXPECT_NO_THROW(bench.click(button)) << button;
    bench.press("Escape");
  }
}

TEST(HiddenPanel, StaysHiddenAfterAnyDialog) {
  Workbench bench(twoLayers, {.hideUi = true});
  const Image before = bench.frame();
  for (const char* keys : {"G", "Ctrl+N", "Ctrl+O", "Ctrl+E", "F1"}) {
    bench.press(keys);
    EXPECT_NE(bench.screen(), before) << keys;
    bench.press("Escape");
    EXPECT_EQ(bench.screen(), before) << keys;
  }
}

/// Renders the scenes for which `wanted` holds, and compares them with their gallery pictures.
void expectCurrentPictures(const std::function<bool(std::string_view)>& wanted) {
  constexpr Size coarse{48, 27};
  const auto check = [&](std::string_view name, const Scene& scene) {
    // Where particles act on each other or shade each other, another count gives other details.
    const Scene played =
        hasFields(scene) || hasSmoke(scene) ? scene : withLayersOfAtMost(scene, 150'000);
    const Image now = Play("cpu", played, Size{768, 432}).frame(tickAt(scene, scene.poster));
    EXPECT_LT(meanDifference(resized(now, coarse), resized(pictureOf(name), coarse)), 2)
        << name << ": run scripts/pictures";
  };
  for (const std::string_view name : builtinSceneNames()) {
    // The others change their look with their count, and take long to replay in full.
    if (categoryOf(name) <= GalleryCategory::music && wanted(name)) {
      check(name, builtinScene(name));
    }
  }
  for (const std::string_view name : starterNames()) {
    if (wanted(name)) {
      check(name, starterScene(name));
    }
  }
}

// scripts/pictures records the hashes of each scene and of the picture that it made of it.
TEST(GalleryPictures, MatchTheScenesThatChangedSinceTheyWereMade) {
  const std::string verdicts =
      Sandbox()
          .attempt("cd '" SPINDRIFT_SOURCE_DIR "' && sha256sum -c tests/window/pictures.sha256")
          .out;
  expectCurrentPictures([&](std::string_view name) {
    const auto unchanged = [&](const char* extension) {
      return verdicts.find(fmt::format("/{}.{}: OK", name, extension)) != std::string::npos;
    };
    return name == "blank" || !unchanged("toml") || !unchanged("jpg");
  });
}

TEST(SlowGalleryPictures, MatchTheirScenes) {
  expectCurrentPictures([](std::string_view /*name*/) { return true; });
}

TEST(ChosenFolder, OfALogoIsNotWhereTheSceneIsSaved) {
  ui::Workspace workspace(openScene("galaxy"), openPlainly);
  workspace.settings.folder = "/films";
  const auto ignore = [](const std::filesystem::path& /*path*/) {};
  ui::usePickedFile(workspace, {"Image", {".png"}, ignore}, "/stock/logo.png");
  EXPECT_EQ(ui::rememberedFolder(workspace, {"Image", {".png"}, ignore}), "/stock");
  EXPECT_EQ(ui::rememberedFolder(workspace, {"Save", {".toml"}, ignore, "a.toml"}), "/films");
}

}  // namespace
}  // namespace spindrift::test
