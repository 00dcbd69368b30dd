// Documents and their files, without a window.

#include <thread>

#include "scene/builtin.hpp"
#include "scene/writer.hpp"
#include "support/music.hpp"
#include "support/shell.hpp"
#include "ui/core/commands.hpp"
#include "ui/core/framing.hpp"
#include "ui/core/mappings.hpp"
#include "ui/core/opening.hpp"
#include "ui/core/recovery.hpp"
#include "ui/core/sound.hpp"
#include "ui/core/workspace.hpp"
#include "ui/shell/frame_clock.hpp"
#include "ui/shell/input.hpp"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* commentedScene = R"(# Two layers
[[layer]]
name = "a"
count = 300
[[layer]]
name = "b"
count = 100)";

SceneOpener withCountOf(std::int64_t count) {
  return [count](const std::string& name, const Progress&) {
    OpenedScene opened = openScene(name);
    opened.asWritten = std::exchange(opened.scene, withCount(opened.scene, count));
    return opened;
  };
}

struct Documents : testing::Test {
  Sandbox box;
  std::optional<ui::Workspace> workspace;

  Documents() {
    setenv("XDG_CONFIG_HOME", (box / "config").c_str(), 1);
    box.write("s.toml", commentedScene);
    start(path());
  }

  /// Starts a new workspace. The previous one ends as it would at a signal.
  void start(const std::string& name) { workspace.emplace(openScene(name), openPlainly); }
  [[nodiscard]] std::string path() const { return (box / "s.toml").string(); }
  ui::Document& document() { return workspace->document(); }
  const Scene& scene() { return document().scene(); }
  void edit(const char* setting) { document().edit(changed(scene(), {setting})); }
  void updateUntil(const std::function<bool()>& done) {
    for (int tries = 0; tries < 4000 && !done(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      workspace->update();
    }
    ASSERT_TRUE(done());
  }
  void open(const std::string& name) {
    ui::openDocument(*workspace, name);
    updateUntil([&] { return !workspace->opening.running(); });
  }
  void answer(std::string_view label) {
    ASSERT_NE(workspace->dialog(), nullptr);
    const ui::Question question = std::get<ui::Question>(*workspace->dialog());
    workspace->closeDialog();
    std::ranges::find(question.answers, label, &ui::Question::Answer::label)->act();
    updateUntil([&] { return !workspace->opening.running(); });
  }
  void recover() {
    ui::offerRecovery(*workspace);
    answer("Recover");
  }
  void rewrite(const std::string& text) {
    const fs::file_time_type before = fs::last_write_time(path());
    box.write("s.toml", text);
    fs::last_write_time(path(), before + std::chrono::seconds(1));
  }
  /// The recovery copies' scene files, whether a document owns them or not.
  std::vector<fs::path> copies() {
    std::vector<fs::path> files;
    std::error_code none;
    for (const fs::path& folder : fs::directory_iterator(box / "config/spindrift/recovery", none)) {
      if (fs::exists(folder / "s.toml")) {
        files.push_back(folder / "s.toml");
      }
    }
    return files;
  }
};

TEST_F(Documents, ADragIsOneStepToUndo) {
  edit("look.glow=1");
  edit("look.glow=2");
  document().endEdit();
  edit("look.glow=3");
  document().undo();
  EXPECT_EQ(scene().look.glow.value.x, 2);
  document().undo();
  EXPECT_FALSE(document().unsaved());
  document().redo();
  EXPECT_EQ(scene().look.glow.value.x, 2);
}

TEST_F(Documents, AShowWhoseLastCueIsAtTheLimitOfTimeCanBeSaved) {
  workspace.emplace(newShow({{"snow", 0}}, {}), openPlainly);
  document().editOnce([](Scene& show) { show.cues.push_back({"fire", maxSeconds + 10}); });
  document().save(box / "show.toml");
  EXPECT_EQ(readScene(box / "show.toml").cues.at(1).at, maxSeconds);
}

TEST_F(Documents, MovesFollowARenamedLayerAndKeepTheirText) {
  const std::string moves =
      "\n# Louder\n[[move]]\nkey = \"layer.a.brightness\"\nvalues = [[1, 2]]\n"
      "[[move]]\nkey = \"layer.b.brightness\"\nvalues = [[1, 3]]\n";
  box.write("s.toml", commentedScene + moves);
  start(path());
  document().editOnce([](Scene& edited) {
    edited.layers[0].name = "c";
    edited.layers.pop_back();
  });
  document().save(path());
  EXPECT_THAT(box.read("s.toml"),
              HasSubstr("# Louder\n[[move]]\nkey = \"layer.c.brightness\"\nvalues = [[1, 2]]"));
  EXPECT_EQ(readScene(path()).moves->size(), 1);
  EXPECT_THAT(box.list(), testing::Not(testing::Contains(HasSubstr(".bak"))));
}

TEST_F(Documents, ATextThatCannotBePatchedIsBackedUpOnceAndWithANotice) {
  OpenedScene opened = openScene(path());
  opened.text += "\nno such line";
  workspace.emplace(opened, openPlainly);
  for (const char* setting : {"look.glow=1", "look.glow=2", "look.glow=3"}) {
    edit(setting);
    document().save(path());
  }
  EXPECT_THAT(box.list(), testing::Contains(HasSubstr(".bak")).Times(1));
  EXPECT_THAT(workspace->notices.shown().at(0).text, HasSubstr("s.toml.bak"));
}

TEST_F(Documents, TheSelectionAndSoloStayWithALayerThatIsRenamedAndMoved) {
  document().solo.toggle(scene().layers[0]);
  document().editOnce([](Scene& edited) {
    edited.layers[0].name = "c";
    std::swap(edited.layers[0], edited.layers[1]);
  });
  EXPECT_TRUE(document().solo.has(scene().layers[1]));
  document().selection.layer = 1;
  document().undo();
  EXPECT_EQ(document().selection.layer, 0);
  EXPECT_TRUE(document().solo.has(scene().layers[0]));
}

TEST_F(Documents, TheCountKeepsItsProportionsAndRespectsMemory) {
  workspace->status.mostParticles = 1'000'000;
  for (const std::int64_t count : {1, 4000, 2'000'000}) {
    document().setCount(count);
  }
  EXPECT_EQ(scene().layers[0].count, 3000);
  EXPECT_EQ(scene().layers[1].count, 1000);
  EXPECT_THAT(workspace->notices.shown().back().text, HasSubstr("memory"));
}

TEST_F(Documents, AChangedFileReloadsAsAStepToUndo) {
  rewrite("seed = 5");
  updateUntil([&] { return scene().seed == 5; });
  EXPECT_FALSE(document().unsaved());
  document().undo();
  EXPECT_EQ(scene().layers.size(), 2);
}

TEST_F(Documents, ABrokenFileLeavesTheLastGoodSceneAndAMendedOneWaitsForAnAnswer) {
  edit("look.glow=1");
  rewrite("seed = ");
  updateUntil([&] { return !document().fileError().empty(); });
  EXPECT_EQ(scene().layers.size(), 2);
  EXPECT_TRUE(document().file().changedElsewhere());

  rewrite("seed = 5");
  updateUntil([&] { return document().hasConflict(); });
  EXPECT_EQ(document().fileError(), "");
  EXPECT_EQ(scene().look.glow.value.x, 1);
  ui::run(*workspace, "load-changed");
  EXPECT_EQ(scene().seed, 5);
  EXPECT_FALSE(document().file().changedElsewhere());
  document().undo();
  EXPECT_EQ(scene().look.glow.value.x, 1);
  ui::run(*workspace, "save");
  EXPECT_EQ(readScene(path()).look.glow.value.x, 1);
  EXPECT_THAT(copies(), testing::IsEmpty());
}

TEST_F(Documents, OnlyAChangeOfTextCountsAndEvenWithItsTimeUnchanged) {
  rewrite(commentedScene);
  EXPECT_FALSE(document().file().changedElsewhere());
  const fs::file_time_type time = fs::last_write_time(path());
  box.write("s.toml", "seed = 5");
  fs::last_write_time(path(), time);
  ui::run(*workspace, "save");
  EXPECT_EQ(box.read("s.toml"), "seed = 5");
  EXPECT_NE(workspace->dialog(), nullptr);
}

TEST_F(Documents, UnsavedWorkIsCopiedInTheBackgroundAndNotOfferedWhileItIsOpen) {
  edit("seed=42");
  updateUntil([&] { return !copies().empty(); });
  EXPECT_EQ(readScene(copies().at(0)).seed, 42);
  EXPECT_THAT(ui::abandonedCopies(), testing::IsEmpty());
  document().undo();
  updateUntil([&] { return copies().empty(); });
}

TEST_F(Documents, RecoveredWorkHasItsPathAndItsCommentsButNotTheCommandLinesChanges) {
  OpenedScene opened = openScene(path());
  opened.asWritten = opened.scene;
  opened.scene.seed = 9;
  workspace.emplace(opened, openPlainly);
  edit("layer.b.life=2");
  for (int run = 0; run < 3; ++run) {
    start("galaxy");
    recover();
    EXPECT_EQ(copies().size(), 1);
  }
  EXPECT_EQ(scene().seed, 9);
  EXPECT_TRUE(document().unsaved());
  ui::run(*workspace, "save");
  EXPECT_EQ(box.read("s.toml"), std::string(commentedScene) + "\nlife = 2\n");
  EXPECT_THAT(copies(), testing::IsEmpty());
}

TEST_F(Documents, RecoveredWorkRevertsToItsFileWithTheCommandLinesCount) {
  edit("layer.b.life=2");
  start("galaxy");
  workspace->opener = withCountOf(40);
  recover();
  ui::run(*workspace, "revert");
  updateUntil([&] { return !document().unsaved(); });
  EXPECT_EQ(sharedCount(scene()), 40);
  document().undo();
  EXPECT_EQ(sharedCount(scene()), 400);
  EXPECT_TRUE(document().unsaved());
}

TEST_F(Documents, UnderAnotherCountALayerIsSavedInProportionAndATotalAsItIs) {
  box.write("s.toml",
            std::string(commentedScene) + "\nemitter = { emission = 'bursts', burst = 80 }");
  workspace.emplace(withCountOf(100)(path(), {}), withCountOf(100));
  ASSERT_EQ(scene().layers[1].emitter.burst, 20);
  edit("layer.b.emitter.burst=30");
  ui::run(*workspace, "save");
  const Scene saved = openScene(path()).scene;
  EXPECT_EQ(saved.layers[0].count, 300);
  EXPECT_EQ(saved.layers[1].count, 4 * scene().layers[1].count);
  EXPECT_EQ(saved.layers[1].emitter.burst, 120);

  document().setCount(2000);
  ui::run(*workspace, "save");
  EXPECT_EQ(sharedCount(openScene(path()).scene), 2000);
}

TEST_F(Documents, RecoveredWorkIsNotSavedOverAFileThatChangedMeanwhile) {
  edit("seed=42");
  start("galaxy");
  rewrite("seed = 5");
  recover();
  updateUntil([&] { return document().hasConflict(); });
  ui::run(*workspace, "save");
  EXPECT_EQ(box.read("s.toml"), "seed = 5");
}

TEST_F(Documents, TheLastReleasesRecoveryCopyAndSettingsOpenWhole) {
  writeScene(changed(smallBuiltin("snow", 500), {"seed=42"}),
             box / "config/spindrift/recovery/1-0badf00d/s.toml");
  box.write("config/spindrift/settings.json", R"({"folder": "/tmp", "handles": false,
"learned": {"scene/3": "note 36, channel 10"}, "work_areas": {"/a.toml": [1.0, 2.5]}})");
  start("galaxy");
  const ui::Settings& settings = workspace->settings;
  EXPECT_EQ(settings.folder, "/tmp");
  EXPECT_FALSE(settings.handles);
  EXPECT_THAT(settings.workAreas,
              testing::ElementsAre(testing::Pair("/a.toml", std::array{1.0, 2.5})));
  EXPECT_THAT(settings.learned,
              testing::ElementsAre(testing::Pair("scene/3", "note 36, channel 10")));
  workspace->adoptShow(workspace->add(newShow({{"snow"}, {"snow"}, {"snow"}}, {}), {}));
  ui::obey(*workspace, {{{SignalKind::midiNote, 10, 36}, 1, true}});
  EXPECT_EQ(workspace->setList.wanted(), 2);
  workspace->adoptShow(nullptr);
  recover();
  EXPECT_TRUE(document().unsaved());
  document().save(box / "kept.toml");
  EXPECT_THAT(copies(), testing::IsEmpty());
  EXPECT_EQ(readScene(box / "kept.toml").seed, 42);
  EXPECT_THAT(box.list(), testing::Contains("kept.png"));
}

TEST_F(Documents, ACopyThatCannotBeReadIsKept) {
  box.write("config/spindrift/recovery/1/s.toml", "seed = ");
  recover();
  EXPECT_THAT(workspace->notices.shown().back().text, HasSubstr("The copy is kept"));
  EXPECT_EQ(copies().size(), 1);
}

TEST_F(Documents, DiscardedWorkLeavesNoCopy) {
  edit("seed=42");
  document().writeRecoveryCopy();
  open("galaxy");
  answer("Discard");
  EXPECT_EQ(document().title(), "galaxy");
  workspace.reset();
  EXPECT_THAT(copies(), testing::IsEmpty());
}

TEST_F(Documents, AShowQuitsUnaskedOnlyIfItsCopiesCanBeWritten) {
  workspace->window.panelHidden = true;
  edit("seed=42");
  fs::remove_all(box / "config");
  box.write("config", "a file where the folder should be");
  ui::run(*workspace, "quit");
  EXPECT_FALSE(workspace->window.quitting);
  EXPECT_NE(workspace->dialog(), nullptr);
  fs::remove(box / "config");
  ui::run(*workspace, "quit");
  EXPECT_TRUE(workspace->window.quitting);
  EXPECT_EQ(copies().size(), 1);
}

TEST_F(Documents, ASongsAnalysisBelongsToItsScene) {
  const std::string song = writeSound(box, "song.flac", Groove{120, 8}.samples());
  ui::run(*workspace, "add-scene");
  const std::shared_ptr<ui::Document> first = workspace->current();
  ui::chooseSong(*workspace, song);
  ui::openStarter(*workspace, "dust");
  updateUntil([&] { return first->scene().audio.song != nullptr; });
  EXPECT_EQ(scene().audio, Audio());

  ui::chooseSong(*workspace, song);
  ui::openStarter(*workspace, "burst");
  // The show and its scene stay open beside the new one.
  updateUntil([&] { return workspace->documents().size() == 3; });
  EXPECT_EQ(scene().audio, Audio());
}

TEST_F(Documents, TheNextSceneTakesTheSongAndTheCommandLinesCountButItsFileDoesNot) {
  const std::string text =
      "look.glow = { signal = 'bass', low = 0, high = 1 }\n[[layer]]\ncount = 9\n";
  box.write("reactive.toml", text);
  workspace->opener = withCountOf(77);
  ui::chooseSong(*workspace, writeSound(box, "song.flac", Groove{120, 8}.samples()));
  updateUntil([&] { return scene().audio.song != nullptr; });
  open((box / "reactive.toml").string());
  answer("Discard");
  EXPECT_EQ(sharedCount(scene()), 77);
  EXPECT_NE(workspace->shownScene().audio.song, nullptr);
  ui::run(*workspace, "save");
  EXPECT_EQ(box.read("reactive.toml"), text);
  ui::run(*workspace, "keep-song");
  ui::run(*workspace, "save");
  EXPECT_THAT(box.read("reactive.toml"), HasSubstr("song.flac"));
}

TEST_F(Documents, ARecordedTakePlaysBackFromTheSavedFile) {
  ui::run(*workspace, "record");
  const std::uint64_t seek = workspace->link.nextControls().seek;
  for (int tick = 0; tick <= 60; tick += 2) {
    workspace->link.takeStatus({.seek = seek,
                                .seconds = tick / 60.0,
                                .pointer = {{std::min(tick, 30) * 10, 7}, tick >= 40},
                                .byMouse = true});
  }
  ui::run(*workspace, "record");
  document().save(box / "take.toml");
  const Scene saved = readScene(box / "take.toml");
  EXPECT_EQ(document().transport.workArea(saved), (ui::TimeSpan{0, 1}));
  EXPECT_NEAR(scriptedPointer(saved, {0.25}).at.x, 150, 1e-9);
  EXPECT_NEAR(scriptedPointer(saved, {0.9}).at.x, 300, 1e-9);
  EXPECT_FALSE(scriptedPointer(saved, {0.65}).pressed);
  EXPECT_TRUE(scriptedPointer(saved, {0.7}).pressed);
}

TEST_F(Documents, ATakeEndsWholeWhenThePlayheadGoesBack) {
  ui::run(*workspace, "record");
  const std::uint64_t seek = workspace->link.nextControls().seek;
  for (const double seconds : {0.0, 1.0, 2.0, 0.5}) {
    workspace->link.takeStatus(
        {.seek = seek, .seconds = seconds, .pointer = {{seconds, 0}}, .byMouse = true});
  }
  EXPECT_EQ(scene().pointer.path.offset.keys.size(), 3);
}

TEST_F(Documents, ASongThatIsDroppedWithASceneGoesToThatScene) {
  writeScene(smallBuiltin("ribbons", 100), box / "reactive.toml");
  ui::openFile(*workspace, (box / "reactive.toml").string());
  ui::openFile(*workspace, writeSound(box, "song.flac", Groove{120, 8}.samples()));
  updateUntil([&] { return scene().audio.song != nullptr; });
  EXPECT_EQ(document().title(), "reactive");
}

TEST_F(Documents, OpeningASceneOfTheSetListGoesToItsPlaceAndKeepsTheShowsSong) {
  Scene withSong;
  setSong(withSong, writeSound(box, "song.flac", Groove{120, 8}.samples()));
  workspace->carriedSong = withSong.audio;
  workspace->adoptShow(workspace->add(newShow({{path()}, {"galaxy"}}, {}), {}));
  open("galaxy");
  EXPECT_EQ(workspace->setList.placeOf(document()), 1);
  EXPECT_EQ(workspace->scene().audio.song, withSong.audio.song);
}

TEST_F(Documents, PackingAsksBeforeItReplacesAnEarlierPack) {
  ui::run(*workspace, "pack");
  const ui::FileRequest request = std::get<ui::FileRequest>(*workspace->dialog());
  EXPECT_FALSE(request.replaces(box / "x.toml"));
  request.use(box / "x.toml");
  EXPECT_THAT(box.list("x"), testing::ElementsAre("x.toml"));
  EXPECT_TRUE(request.replaces(box / "x.toml"));
}

TEST_F(Documents, AFileKeepsItsWorkArea) {
  document().transport.markEnd(scene(), 4);
  open("galaxy");
  EXPECT_FALSE(document().transport.marked);
  ui::saveSettings(workspace->settings);
  start(path());
  EXPECT_EQ(document().transport.marked, (ui::TimeSpan{0, 4}));
}

TEST_F(Documents, AFrameThatFailsPausesTheScene) {
  workspace->link.takeStatus({.state = ui::PlaybackState::halted, .error = "out of memory"});
  EXPECT_TRUE(document().transport.paused);
  EXPECT_EQ(workspace->notices.shown().back().text, "out of memory");
}

TEST(Task, ReportsProgressAndIsCancelledWithoutWaiting) {
  std::atomic<bool> released = false;
  bool finished = false;
  {
    ui::TaskRunner runner;
    ui::Task task = runner.start("slow", [&](ui::Task::Control& control) {
      control.reporter()(0.5);
      while (!released) {
        std::this_thread::yield();
      }
      EXPECT_THROW(control.reporter()(0.6), Interrupted);
      return [&] { finished = true; };
    });
    while (task.progress() != 0.5) {
      task.poll({});
    }
    task = {};
    released = true;
  }
  EXPECT_FALSE(finished);
}

TEST(Task, TellsItsOwnerWhatItsWorkThrew) {
  ui::TaskRunner runner;
  ui::Task task =
      runner.start({}, [](ui::Task::Control&) -> ui::Task::Finish { throw InputError("no"); });
  std::string error;
  task.poll([&](const std::string& message) { error = message; }, 60);
  EXPECT_EQ(error, "no");
  EXPECT_FALSE(task.running());
}

TEST(CommandTable, HasDistinctIdsAndShortcutsThatAKeyCanGive) {
  std::set<std::string> keys;
  for (int key = 0; key < 400; ++key) {
    for (int modifiers = 0; modifiers < 4; ++modifiers) {
      keys.insert(ui::shortcutOf({key, true, modifiers}));
    }
  }
  for (const ui::Command& command : ui::commands()) {
    EXPECT_EQ(&ui::commandNamed(command.id), &command);
    for (const std::string& shortcut : {command.shortcut, command.otherShortcut}) {
      if (!shortcut.empty()) {
        EXPECT_EQ(ui::commandForKeys(shortcut), &command) << shortcut;
        EXPECT_TRUE(keys.contains(shortcut) || shortcut == "1 to 9") << shortcut;
      }
    }
  }
}

TEST(FrameClock, RestsWhileNothingChangesOrNothingShows) {
  const auto framesOf = [](ui::FrameClock::Demand demand) {
    ui::FrameClock clock;
    int frames = 0;
    for (int turn = 0; turn < 100; ++turn) {
      const bool draws = clock.takeFrame(demand);
      EXPECT_EQ(clock.rest() > 0, !draws);
      frames += draws ? 1 : 0;
    }
    return frames;
  };
  EXPECT_EQ(framesOf({.changing = true}), 100);
  EXPECT_LE(framesOf({.changing = false}), 3);
  EXPECT_EQ(framesOf({.changing = true, .visible = false}), 0);
  EXPECT_EQ(framesOf({.visible = false, .exporting = true}), 100);
}

TEST(StageLayout, HasAPictureAtAnySizeAndKeepsThePointerOnItAtAnyScale) {
  EXPECT_EQ(ui::StageLayout({0, 0}, 1).picture, (Size{1, 1}));
  EXPECT_EQ(ui::StageLayout({0, 300}, 1).picture, (Size{1, 300}));
  for (const float scale : {1.0F, 1.25F, 2.0F}) {
    for (const float width : {800.0F, 6000.0F}) {
      const ui::StageLayout layout({width, 400}, scale);
      EXPECT_EQ(layout.area.width, width * scale);
      EXPECT_EQ(layout.picture.width, width * layout.density);
      EXPECT_LE(layout.picture.width, maxOutputSide);
    }
  }
}

}  // namespace
}  // namespace spindrift::test
