// New, the gallery, recent files, export, and how Escape backs out.

#include "image/decode.hpp"
#include "scene/fields.hpp"
#include "support/workbench.hpp"
#include "ui/dialogs/export_choices.hpp"
#include "ui/document/user_files.hpp"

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
    clickEach({"Export/Format", "Format/PNG of this moment", "Export/Export…", "Export to/Save"});
    advanceUntil([&] { return !editor().exporting(); });
    idle();
    Image still = box.image("s.png");
    std::filesystem::remove(box / "s.png");
    return still;
  }
};

TEST_F(Dialog, NewStartsAnUntitledLoopingSceneAndRecentLeadsBack) {
  clickEach({"panel/File", "File/New…", "New scene/burst"});
  EXPECT_EQ(editor().title(), "untitled - Spindrift");
  EXPECT_EQ(layer().name, "sparks");
  EXPECT_FALSE(session().transport.endless);
  press("Ctrl+S");
  type("bang");
  press("Enter");
  EXPECT_EQ(readScene(box / "bang.toml"), scene());
  clickEach({"panel/File", "File/Open recent", "Open recent/s.toml"});
  EXPECT_EQ(layer().name, "left");
}

TEST_F(Dialog, TheGalleryPutsOwnScenesAfterTheShowpiecesAndKeepsTheirPictures) {
  press("G");
  std::vector<std::string> shelves;
  for (const ui::Widget& tile : widgets()) {
    const std::filesystem::path name = tile.name;
    if (name.parent_path().parent_path() == "Gallery" &&
        (shelves.empty() || shelves.back() != name.parent_path().filename())) {
      shelves.push_back(name.parent_path().filename());
    }
  }
  EXPECT_THAT(shelves,
              testing::ElementsAre("Showpieces", "Your scenes", "Classics", "Stress tests"));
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
  click("Showpieces/snow");
  EXPECT_EQ(editor().title(), "snow - Spindrift");
  EXPECT_TRUE(session().transport.endless);
}

TEST_F(Dialog, ExportHasPresetsALockedRatioAndAFit) {
  press("Ctrl+E");
  click("Preset/Vertical");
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

TEST(ExportChoices, KeepTheirTimesWhileTheyStillApply) {
  const Scene scene = sceneOf(twoLayers);
  ui::ExportChoices earlier({.scene = scene, .span = {0, 8}, .opening = 1});
  earlier.start = 2;
  earlier.duration = 3;
  const auto next = [&](ui::TimeSpan span, std::uint64_t opening) {
    ui::ExportChoices choices({.scene = scene, .span = span, .opening = opening});
    choices.carryOver(earlier);
    return std::pair(choices.start, choices.duration);
  };
  EXPECT_THAT(next({0, 8}, 1), testing::Pair(2, 3));
  EXPECT_THAT(next({1, 8}, 1), testing::Pair(1, 7));
  EXPECT_THAT(next({0, 8}, 2), testing::Pair(0, 8));
}

TEST(ExportChoices, KeepAChosenFrameRateInAnotherFormat) {
  constexpr int mov = 2;
  constexpr int gif = 3;
  ui::ExportChoices choices({.scene = sceneOf(twoLayers), .span = {0, 8}});
  choices.setFormat(gif);
  EXPECT_EQ(choices.rate, 50);
  choices.rate = 25;
  choices.setFormat(mov);
  EXPECT_EQ(choices.rate, 25);
}

TEST(ExportChoices, KeepATitlesTimeInALoopWhichHasNoHeadStart) {
  const Scene shown = sceneOf(R"(prewarm = 3
[[layer]]
count = 10
life = 3
emitter = { emission = "once", start = 4 })");
  ui::ExportChoices choices({.scene = shown, .span = {0, 5}});
  choices.loops = true;
  for (const Scene& scene : {shown, choices.scene()}) {
    Play play("cpu", scene);
    EXPECT_THAT(play.living(58), testing::IsEmpty());
    EXPECT_THAT(play.living(62), testing::SizeIs(10));
  }
}

TEST_F(Dialog, ALoopThatCannotBeIsRefusedBeforeAFileIsNamed) {
  session().edit(changed(scene(), {"layer.left.rebirth=never"}));
  press("Ctrl+E");
  clickEach({"Export/Seamless loop", "Export/Export…"});
  EXPECT_FALSE(has("Export to/Save"));
  clickEach({"Export/Seamless loop", "Export/Export…"});
  EXPECT_TRUE(has("Export to/Save"));
}

TEST_F(Dialog, AStillIsNotOfferedTheNameOfTheScenesOwnTexture) {
  session().edit(smallBuiltin("snow", 500));
  ASSERT_TRUE(session().saveAs(box / "s.toml"));
  const std::string texture = box.read("s.png");
  press("Ctrl+E");
  clickEach({"Export/Format", "Format/PNG of this moment", "Export/Export…", "Export to/Save"});
  advanceUntil([&] { return !editor().exporting(); });
  EXPECT_FALSE(isBlank(box.image("s-export.png")));
  EXPECT_EQ(box.read("s.png"), texture);
}

TEST_F(Dialog, ExportOffersTheLastName) {
  press("Ctrl+E");
  enter("Export/Size/x", "32");
  clickEach({"Export/Format", "Format/PNG of this moment", "Export/Export…"});
  type("take 1");
  press("Enter");
  advanceUntil([&] { return !editor().exporting(); });
  idle();
  press("Ctrl+E");
  clickEach({"Export/Format", "Format/GIF", "Export/Export…", "Export to/Save"});
  advanceUntil([&] { return !editor().exporting(); });
  EXPECT_THAT(box.list("."), testing::IsSupersetOf({"take 1.png", "take 1.gif"}));
}

TEST_F(Dialog, SoloShowsALayerAloneAndIsNoEdit) {
  const Image both = frame();
  click("layers/1/Solo");
  const Image solo = frame();
  EXPECT_EQ(solo, Play("cpu", changed(scene(), {"layer.left.muted=true"}), solo.size).frame(0));
  EXPECT_NE(solo, both);
  EXPECT_FALSE(session().document().unsaved());
  click("layers/1/Solo");
  EXPECT_EQ(frame(), both);
}

TEST_F(Dialog, EscapeBacksOutOfOneThingAtATime) {
  for (const auto& [opener, inside] : {std::pair("panel/File", "File/Quit"),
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
  EXPECT_FALSE(session().document().unsaved());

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

TEST(Show, NoDialogBringsThePanelUp) {
  Workbench bench(twoLayers, {.hideUi = true});
  const Image before = bench.frame();
  for (const char* keys : {"G", "Ctrl+N", "Ctrl+O", "Ctrl+E", "F1"}) {
    bench.press(keys);
    EXPECT_NE(bench.screen(), before) << keys;
    bench.press("Escape");
    EXPECT_EQ(bench.screen(), before) << keys;
  }
}

// After a scene is changed, scripts/pictures makes its picture afresh.
TEST(GalleryPictures, AreThoseOfTheScenesAsTheyAre) {
  constexpr Size coarse{48, 27};
  const auto check = [&](std::string_view name, const Scene& scene) {
    // Where particles act on each other, another count soon gives other details.
    const Scene played = hasFields(scene) ? scene : withLayersOfAtMost(scene, 150'000);
    const Image now = Play("cpu", played, Size{768, 432}).frame(tickAt(scene, scene.poster));
    EXPECT_LT(meanDifference(resized(now, coarse), resized(pictureOf(name), coarse)), 2) << name;
  };
  for (const std::string_view name : builtinSceneNames()) {
    // The others change their look with their count, and take long to replay in full.
    if (categoryOf(name) == GalleryCategory::showpiece) {
      check(name, builtinScene(name));
    }
  }
  for (const std::string_view name : starterNames()) {
    check(name, starterScene(name));
  }
}

}  // namespace
}  // namespace spindrift::test
