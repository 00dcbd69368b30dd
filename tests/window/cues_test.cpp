// A show in the window: its timeline, its master controls, and recording a live set.

#include "live/osc_input.hpp"
#include "scene/audio.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/show.hpp"
#include "sound/song.hpp"
#include "support/music.hpp"
#include "support/workbench.hpp"
#include "ui/core/opening.hpp"
#include "ui/core/saving.hpp"
#include "ui/core/show.hpp"
#include "ui/core/show_edits.hpp"

namespace spindrift::test {
namespace {

std::string dotsOn(const char* background, int tickRate = 60) {
  return fmt::format(R"(size = [160, 90]
tick_rate = {}
background = "{}"
look.dither = false
[[layer]]
name = "a"
count = 200
life = 0.5
emitter.speed = {{ signal = "bass", low = 10, high = 60 }}
[[control]]
name = "Glow"
drives = [{{ key = "look.glow", low = 0, high = 2 }}]
)",
                     tickRate, background);
}

struct ShowWindow : testing::Test, Workbench {
  ShowWindow() : Workbench(dotsOn("#000000"), {.size = {1100, 800}}) {
    box.write("red.toml", dotsOn("#ff0000"));
    box.write("blue.toml", dotsOn("#0000ff", 25));
  }

  void openShow(const std::string& text) {
    box.write("show.toml", text);
    drop((box / "show.toml").string());
  }
  void openVideo() {
    writeSound(box, "song.flac", Groove{120, 20, 0}.samples());
    openShow(
        "audio = { file = 'song.flac', tempo = 120 }\n[[cue]]\nscene = 'red.toml'\nat = 0\n"
        "[[cue]]\nscene = 'blue.toml'\nat = 8\nfade = 2\n");
  }
  void openLiveSet(const std::string& more = "") {
    openShow("[[cue]]\nscene = 'red.toml'\n[[cue]]\nscene = 'blue.toml'\nfade = 0.2\n" + more);
    playTo("red");
  }
  void playTo(const std::string& title) {
    advanceUntil([&] { return workspace().playing() && workspace().playing()->title() == title; });
  }
  void playFor(double seconds) {
    const double end = workspace().elapsedSeconds() + seconds;
    advanceUntil([&] { return workspace().elapsedSeconds() > end; });
  }
  const std::vector<Cue>& cues() { return workspace().setList.show->scene().cues; }
  glm::vec2 onStrip(double seconds) {
    return {std::lerp(at("ruler/0").x, at("ruler/10").x, static_cast<float>(seconds / 10)),
            at("cues/0").y};
  }
  std::array<int, 4> inCorner() {
    const glm::ivec2 corner(widget("stage/frame").low.x + 9, widget("stage/frame").high.y - 60);
    return pixelAt(screen(), corner.x, corner.y);
  }
  void send(int control, int value) {
    workspace().live.controllers().takeMidi(
        {0xb0, static_cast<unsigned char>(control), static_cast<unsigned char>(value)});
  }
};

TEST_F(ShowWindow, ThePausedPictureIsThatOfRenderAndStepsFrameByFrame) {
  openVideo();
  press("Space");
  for (const double seconds : {3.0, 12.0}) {
    document().transport.seek(seconds);
    const Image paused = frame();
    box.run(fmt::format("spindrift render show.toml --backend cpu --at {} --size {}x{} -o a.png",
                        seconds, paused.size.width, paused.size.height));
    EXPECT_EQ(paused, box.image("a.png")) << seconds;
  }
  for (int step = 0; step < 3; ++step) {
    press("Left");
    settle();
  }
  EXPECT_NEAR(document().transport.seconds(), 11.95, 1e-9);
  document().transport.seek(9);
  advanceUntil(
      [&] { return std::abs(inCorner()[0] - 128) < 2 && std::abs(inCorner()[2] - 128) < 2; });
}

TEST_F(ShowWindow, CuesChangeOnTimeAndABrokenOneIsSkipped) {
  box.write("broken.toml", "[[layer]]\ncount = -1");
  openShow(
      "duration = 2.4\n[[cue]]\nscene = 'red.toml'\n[[cue]]\nscene = 'broken.toml'\nat = 0.3\n"
      "[[cue]]\nscene = 'gone.toml'\nat = 0.5\n[[cue]]\nscene = 'blue.toml'\nat = 1\nfade = 0.5");
  EXPECT_TRUE(told("cue 2 will be skipped"));
  playTo("red");
  playTo("blue");
  EXPECT_GE(document().transport.seconds(), 1);
  advanceUntil([&] { return inCorner()[2] == 255; });
  EXPECT_EQ(document().title(), "show");
  playTo("red");
  EXPECT_LT(document().transport.seconds(), 1);
}

TEST_F(ShowWindow, CuesAreDraggedInSlidSnappedRemovedAndUndone) {
  openVideo();
  press("Space");
  dragTo(at("scenes/globe"), onStrip(14.1));
  ASSERT_EQ(cues().size(), 3);
  EXPECT_EQ(cues()[2], (Cue{"globe", 14, 1}));
  clickEach({"timeline/Snap", "to bars"});
  dragTo(onStrip(15), onStrip(4.6));
  EXPECT_EQ(cues()[1], (Cue{"globe", 4, 1}));
  dragTo(at("cues/fade"), {onStrip(6.2).x, at("cues/fade").y});
  EXPECT_EQ(cues()[1].fade, 2);
  dragTo(at("scenes/chladni"), onStrip(4) - glm::vec2(6, 0));
  EXPECT_EQ(cues()[1], (Cue{"chladni", 4, 2}));
  press("Ctrl+Z");
  press("Delete");
  EXPECT_EQ(cues().size(), 2);
  press("G");
  dragTo(at("Showpieces/galaxy"), onStrip(16));
  EXPECT_EQ(cues().back().scene, "galaxy");
  drop((box / "s.toml").string());
  EXPECT_EQ(cues()[0].scene, (box / "s.toml").string());
  for (int step = 0; step < 6; ++step) {
    EXPECT_TRUE(document().canUndo()) << step;
    press("Ctrl+Z");
  }
  EXPECT_FALSE(document().canUndo());
  EXPECT_FALSE(document().unsaved());
}

TEST_F(ShowWindow, ASceneIsEditedInPlaceAndSavedWithTheShow) {
  openVideo();
  press("Space");
  dragTo(at("scenes/globe"), onStrip(14));
  for (const auto& [seconds, title] : {std::pair(12, "blue"), {16, "globe"}}) {
    doubleClickAt(onStrip(seconds));
    advanceUntil([&, title = title] { return document().title() == title; });
    EXPECT_EQ(workspace().scene().audio.start, seconds == 12 ? 8 : 14);
    EXPECT_EQ(document().transport.workArea(workspace().scene()).to, 6);
    document().editOnce([](Scene& edited) { edited.background = Track(0, 1, 0, 1); });
    idle();
    click("Back to the show");
  }
  document().transport.seek(12);
  settle();
  EXPECT_EQ(inCorner()[1], 255);
  workspace().window.projecting = true;
  press("Ctrl+S");
  EXPECT_FALSE(told("show.toml")) << "it is saved in the background";
  advanceUntil([&] { return told("show.toml"); });
  EXPECT_EQ(readScene(box / "show.toml").cues.at(2).scene, (box / "globe.toml").string());
  EXPECT_EQ(readScene(box / "globe.toml").background, readScene(box / "blue.toml").background);
  EXPECT_EQ(readScene(box / "blue.toml").audio.song, nullptr);
  press("Ctrl+Q");
  EXPECT_TRUE(workspace().window.quitting);
}

TEST_F(ShowWindow, TheEditsOfABuiltInSceneStayWithTheirShow) {
  const std::string text = "[[cue]]\nscene = 'snow'\n[[cue]]\nscene = 'red.toml'\n";
  box.write("other.toml", text);
  openShow(text);
  playTo("snow");
  const std::shared_ptr<ui::Document> first = workspace().setList.show;
  first->editOnce([](Scene& show) { show.cues[1].fade = 3; });
  first->save(box / "show.toml");
  document().editOnce([](Scene& edited) { edited.seed = 77; });
  drop((box / "other.toml").string());
  click("Unsaved changes/Save");
  advanceUntil([&] { return workspace().setList.show != first; });
  playTo("snow");
  EXPECT_NE(scene().seed, 77);
  EXPECT_EQ(readScene(readScene(box / "show.toml").cues.at(0).scene).seed, 77);
  first->undo();
  EXPECT_EQ(first->scene().cues,
            (std::vector<Cue>{{(box / "snow.toml").string()}, {(box / "red.toml").string()}}));

  document().editOnce([](Scene& edited) { edited.seed = 78; });
  drop((box / "show.toml").string());
  clickEach({"Unsaved changes/Discard", "Unsaved changes/Discard"});
  EXPECT_EQ(box.read("other.toml"), text);
}

TEST_F(ShowWindow, APackTakesTheEditsAndLeavesTheOriginals) {
  openShow("[[cue]]\nscene = 'red.toml'\n[[cue]]\nscene = 'snow'\n");
  for (const char* title : {"red", "snow"}) {
    playTo(title);
    document().editOnce([](Scene& edited) { edited.seed = 77; });
    press(title == std::string("red") ? "Page Down" : "Shift+T");
  }
  ui::pack(workspace());
  std::get<ui::FileRequest>(*workspace().dialog()).use(box / "sent/show.toml");
  for (const Cue& cue : readScene(box / "sent/show.toml").cues) {
    EXPECT_EQ(readScene(cue.scene).seed, 77);
  }
  EXPECT_EQ(box.read("red.toml"), dotsOn("#ff0000"));
}

TEST_F(ShowWindow, ALoweredCountIsNeitherSavedNorRecorded) {
  workspace().opener = [](const std::string& name, const Progress& /*progress*/) {
    OpenedScene opened = openScene(name);
    opened.asWritten = opened.scene;
    opened.scene = isShow(opened.scene) ? opened.scene : withCount(opened.scene, 500);
    return opened;
  };
  openShow("[[cue]]\nscene = 'galaxy'\n[[cue]]\nscene = 'red.toml'\n");
  playTo("galaxy");
  document().editOnce([](Scene& edited) { edited.seed = 77; });
  ui::run(workspace(), "save-show");
  EXPECT_EQ(readScene(box / "galaxy.toml").layers, builtinScene("galaxy").layers);
  ui::addCue(workspace(), "snow");
  press("3");
  playTo("snow");
  press("Ctrl+S");
  std::get<ui::FileRequest>(*workspace().dialog()).use(box / "snow.toml");
  workspace().closeDialog();
  idle();
  EXPECT_EQ(readScene(box / "snow.toml").layers, builtinScene("snow").layers);
  ui::run(workspace(), "scene/1");
  playTo("galaxy");
  press("Shift+P");
  const std::filesystem::path file = workspace().setRecorder.value().file();
  playFor(0.1);
  press("Shift+P");
  advanceUntil([&] { return told("The set is saved"); });
  EXPECT_EQ(sharedCount(readScene(readScene(file).cues.at(0).scene)),
            sharedCount(builtinScene("galaxy")));
}

TEST_F(ShowWindow, TheTimelineOfALiveSetKeepsItsSceneAndItsListFadesRound) {
  openLiveSet("[[mapping]]\naction = 'next'\ncontrol = '/go'");
  EXPECT_TRUE(told("tick Listen"));
  playFor(0.2);
  press("Page Down");
  playTo("blue");
  const double seconds = workspace().showSeconds();
  press("Shift+T");
  playFor(0.2);
  EXPECT_TRUE(workspace().playsShow());
  EXPECT_EQ(workspace().playing()->title(), "blue");
  EXPECT_GT(workspace().showSeconds(), seconds);
  press("Page Down");
  playTo("red");
  EXPECT_EQ(workspace().lastFadeSeconds, 0.2);
}

TEST_F(ShowWindow, UntitledScenesAreToldApartInAnExport) {
  for (const char* starter : {"dust", "burst"}) {
    ui::openStarter(workspace(), starter);
    ui::addCurrentScene(workspace());
  }
  ui::returnToShow(workspace());
  const Scene show = scene();
  const CueOpener open = ui::cueOpenerOf(workspace());
  EXPECT_NE(open(show.cues.at(0).scene).scene, open(show.cues.at(1).scene).scene);
}

TEST_F(ShowWindow, AnUntitledSceneStaysWithItsCueThroughUndoAndACopy) {
  ui::addCurrentScene(workspace());
  ui::openStarter(workspace(), "dust");
  const Scene dust = scene();
  ui::addCurrentScene(workspace());
  ui::run(workspace(), "scene/1");
  playTo("s");
  ui::removeCue(workspace(), cues()[1].id.number);
  advanceUntil([turns = 0]() mutable { return ++turns > 3; });
  const std::shared_ptr<ui::Document> show = workspace().setList.show;
  show->undo();
  ui::followCues(workspace());
  ui::selectCue(workspace(), cues().at(1).id.number);
  ui::duplicateCue(workspace());
  ui::save(workspace(), show, false);
  std::get<ui::FileRequest>(*workspace().dialog()).use(box / "show.toml");
  const Scene saved = readScene(box / "show.toml");
  EXPECT_EQ(saved.cues.at(1).scene, saved.cues.at(2).scene);
  EXPECT_EQ(readScene(saved.cues[2].scene), dust);
}

TEST_F(ShowWindow, AnUntitledSceneFindsItsCueAfterAKill) {
  ui::addCurrentScene(workspace());
  ui::openStarter(workspace(), "dust");
  document().editOnce([](Scene& edited) { edited.seed = 77; });
  ui::addCurrentScene(workspace());
  restart("galaxy");
  for (std::size_t copy = 0; copy < 2; ++copy) {
    idle();
    click("Unsaved work/Recover");
    advanceUntil([&] { return !workspace().opening.running(); });
  }
  ui::followCues(workspace());
  EXPECT_EQ(ui::cueOpenerOf(workspace())(cues().at(1).scene).scene.seed, 77);
}

TEST_F(ShowWindow, TheSongGoesOnAfterANewSceneHasBeenAdded) {
  writeSound(box, "song.flac", Groove{120, 20, 0}.samples());
  openLiveSet("[audio]\nfile = 'song.flac'");
  playFor(0.2);
  ui::openStarter(workspace(), "dust");
  ui::addCurrentScene(workspace());
  ui::run(workspace(), "scene/2");
  playTo("blue");
  EXPECT_NE(workspace().scene().audio.song, nullptr);
  EXPECT_GT(workspace().scene().audio.start, 0.2);
}

TEST_F(ShowWindow, CancellingTheLastQuestionDiscardsNothing) {
  openLiveSet();
  workspace().setList.show->editOnce([](Scene& show) { show.cues[1].fade = 3; });
  drop((box / "s.toml").string());
  document().editOnce([](Scene& edited) { edited.seed = 77; });
  box.write("other.toml", "[[cue]]\nscene = 'red.toml'");
  drop((box / "other.toml").string());
  clickEach({"Unsaved changes/Discard", "Unsaved changes/Cancel"});
  EXPECT_EQ(scene().seed, 77);
  EXPECT_TRUE(document().unsaved());
  ui::startShow(workspace());
  idle();
  click("Unsaved changes/Cancel");
  EXPECT_EQ(cues().at(1).fade, 3);
}

TEST_F(ShowWindow, AChangeOfTheShowsFileIsOfferedWhileOneOfItsScenesPlays) {
  openLiveSet();
  workspace().setList.show->editOnce([](Scene& show) { show.cues[1].fade = 3; });
  box.write("show.toml", "[[cue]]\nscene = 'red.toml'\n[[cue]]\nscene = 'blue.toml'\nfade = 5");
  advanceUntil([&] { return has("Load it"); });
  idle();
  click("Load it");
  EXPECT_EQ(cues().at(1).fade, 5);
}

TEST_F(ShowWindow, NoExportReplacesAFileThatACueHasGainedSinceTheShowOpened) {
  openLiveSet();
  box.run("spindrift render blue.toml --backend cpu -o photo.png");
  document().editOnce(
      [&](Scene& edited) { edited.backdrop.file = assetsIn(box / "")("photo.png"); });
  ui::returnToShow(workspace());
  const ExportRequest request{.output = (box / "photo.png").string(),
                              .openCue = ui::cueOpenerOf(workspace())};
  EXPECT_THAT(inputsOf(scene(), request), testing::Contains(box / "photo.png"));
}

TEST_F(ShowWindow, ARecordingKeepsTheShowsBrightnessAndOverlaysAndOutlastsAFailedWrite) {
  openLiveSet("[show]\nbrightness = 0.5");
  press("Shift+P");
  const std::filesystem::path file = workspace().setRecorder.value().file();
  const std::filesystem::path blocked = file.parent_path() / "002-blue.toml";
  std::filesystem::create_directories(blocked / "in the way");
  for (const char* title : {"blue", "red"}) {
    press("Page Down");
    playTo(title);
  }
  advanceUntil([&] { return told("002-blue.toml"); });
  std::filesystem::remove_all(blocked);
  workspace().setList.show->editOnce([](Scene& edited) { edited.overlays.emplace_back(); });
  playFor(0.1);
  press("Shift+P");
  advanceUntil([&] { return told("The set is saved"); });
  const OpenedScene show = openScene(file.string());
  EXPECT_EQ(show.scene.cues.size(), 3);
  EXPECT_THAT(show.warnings, testing::IsEmpty());
  EXPECT_EQ(show.scene.show.brightness, Track(0.5));
  EXPECT_GT(show.scene.overlays.at(0).start, 0);
}

TEST(OverlayRecording, HasEachOverlayForAsLongAsTheShowHadIt) {
  const Overlay logo{.name = "logo", .start = 2, .duration = 20};
  Overlay title{.opacity = 0.5};
  ui::OverlayRecorder recorder;
  recorder.follow({logo}, 0, 10);
  recorder.follow({logo, title}, 3, 13);
  title.opacity = 1;
  recorder.follow({logo, title}, 5, 15);
  recorder.follow({logo}, 9, 19);
  const auto shows = [](const char* name, double start, double duration) {
    return testing::AllOf(testing::Field(&Overlay::name, testing::StartsWith(name)),
                          testing::Field(&Overlay::start, start),
                          testing::Field(&Overlay::duration, duration));
  };
  EXPECT_THAT(
      recorder.recorded(),
      testing::ElementsAre(shows("overlay", 3, 2), shows("overlay", 5, 4), shows("logo", 0, 12)));
}

TEST_F(ShowWindow, ScrubbingDuringARecordingStartsOneNewFolder) {
  openVideo();
  press("Shift+P");
  playFor(0.1);
  const std::filesystem::path folder =
      workspace().setRecorder.value().file().parent_path().parent_path();
  const auto folders = [&] {
    return std::distance(std::filesystem::directory_iterator(folder), {});
  };
  const std::ptrdiff_t before = folders();
  const auto onRuler = [&](double seconds) {
    return glm::vec2(onStrip(seconds).x, at("ruler/0").y);
  };
  dragTo(onRuler(3), onRuler(15));
  playFor(0.1);
  EXPECT_EQ(folders(), before + 1);
}

TEST_F(ShowWindow, ATitleAndUnsavedCuesComeBackAfterAKill) {
  openVideo();
  press("Space");
  enter("set/1/at", "5");
  clickEach({"panel/Overlays", "Add a title"});
  idle();
  type("Hello");
  restart("galaxy");
  click("Unsaved work/Recover");
  advanceUntil([&] { return workspace().playsShow(); });
  EXPECT_EQ(cues().at(1).at, 5);
  EXPECT_EQ(scene().overlays.at(0).artwork.text, "Hello");
  press("Ctrl+S");
  EXPECT_EQ(readScene(box / "show.toml"), scene());
}

TEST_F(ShowWindow, ADroppedSongBecomesAVideoInThreeClicks) {
  drop(writeSound(box, "song.flac", Groove{120, 1}.samples()));
  advanceUntil([&] { return has("Make a music video"); });
  click("Make a music video");
  advanceUntil([&] { return has("Render the video…"); });
  workspace().settings.folder = box / "";
  workspace().settings.exports.formats[0] = {{.size = Size{64, 36}}, {1280, 720}};
  click("Render the video…");
  idle();
  press("Enter");
  advanceUntil([&] { return told("Exported"); });
  EXPECT_NEAR(Song(box / "song-show.mp4", BeatTracking::offline).seconds(), 1, 0.05);
}

TEST_F(ShowWindow, ASetThatWasPutTogetherIsSavedWithItsMappings) {
  workspace().settings.learned["next"] = "note 36, channel 10";
  clickEach({"panel/Show", "Add this scene", "Add a file…"});
  type("blue.toml");
  press("Enter");
  clickEach({"set/1/more", "Move up"});
  press("Ctrl+Z");
  click("Save the show");
  press("Enter");
  workspace().settings.learned.clear();
  const Scene show = readScene(box / "show.toml");
  EXPECT_THAT(show.cues, testing::ElementsAre(Cue{(box / "s.toml").string(), Cue::waits, 2},
                                              Cue{(box / "blue.toml").string(), Cue::waits, 2}));
  restart((box / "show.toml").string());
  advanceUntil([&] { return document().title() == "s"; });
  workspace().live.controllers().takeMidi({0x99, 36, 100});
  playTo("blue");
}

TEST_F(ShowWindow, TheMastersDimAndSlowTheOutputAndThePreviewStaysOffIt) {
  openLiveSet(
      "[[mapping]]\naction = 'brightness'\ncontrol = 'Control 7 Channel 1'\n"
      "[[mapping]]\naction = 'sped'\ncontrol = '/a'");
  EXPECT_TRUE(told("'speed'"));
  editor().projectAt(Size{64, 36});
  advanceUntil([&] { return has("next preview"); });
  const glm::ivec2 corner(widget("next preview").low.x + 5, widget("next preview").low.y + 5);
  EXPECT_THAT(pixelAt(screen(), corner.x, corner.y), testing::ElementsAre(0, 0, 255, 255));
  send(7, 64);
  advanceUntil([&] { return workspace().master.brightness < 1; });
  EXPECT_THAT(pixelAt(editor().paintProjection().download(), 2, 2),
              testing::ElementsAre(testing::AnyOf(128, 129), 0, 0, testing::_));
  enter("master/speed", "0.25");
  playFor(0.1);
  const double lag = workspace().elapsedSeconds() - workspace().link.sceneSeconds() * 4;
  playFor(0.4);
  EXPECT_NEAR(workspace().elapsedSeconds() - workspace().link.sceneSeconds() * 4, lag, 1e-6);
  EXPECT_FALSE(document().unsaved());
}

TEST_F(ShowWindow, OscIsSwitchedOnForThisComputerAloneAndRemembered) {
  const int port = UdpSocket({}).port();
  clickEach({"panel/Show", "MIDI and OSC"});
  enter("osc/Port", std::to_string(port));
  EXPECT_FALSE(workspace().live.oscPort());
  click("OSC/on");
  EXPECT_EQ(workspace().live.oscAddress(), "127.0.0.1");
  box.run(fmt::format(R"(printf '/spindrift/blackout\0,\0\0\0' > /dev/udp/127.0.0.1/{})", port));
  advanceUntil([&] { return workspace().master.blackout; });
  ui::saveSettings(workspace().settings);
  restart("galaxy");
  EXPECT_EQ(workspace().live.oscPort(), port);
}

TEST_F(ShowWindow, ALiveSetIsRecordedWithItsSoundCuesAndMovesAndSurvivesAKill) {
  const SoundServer server(box);
  const auto playing = SoundServer::play(writeSound(box, "a.wav", Groove{180, 4}.samples()), "out");
  openLiveSet();
  clickEach({"panel/Sound", "System"});
  press("Shift+P");
  const std::filesystem::path file = workspace().setRecorder.value().file();
  playFor(0.3);
  workspace().live.controllers().set({SignalKind::osc, 0, 0, "/spindrift/control/1"}, 0.75);
  playFor(0.3);
  press("Page Down");
  playTo("blue");
  workspace().master.speed = 2;
  press("B");
  advanceUntil(
      [&] { return workspace().setRecorder->seconds() > 2.5 && !workspace().savingSet.running(); });
  // Nothing has ended the recording, so this is what a crash would leave.
  const Scene kept = readScene(file);
  EXPECT_GT(lengthOf(kept), 1.9);
  EXPECT_GT(kept.audio.song->seconds(), 1.5);
  press("Shift+P");
  advanceUntil([&] { return told("The set is saved"); });

  const Scene show = readScene(file);
  ASSERT_EQ(show.cues.size(), 2);
  EXPECT_GT(show.cues[1].at, 0.5);
  EXPECT_EQ(show.cues[1].fade, 0.2);
  EXPECT_EQ(numberAt(show.show.speed, {lengthOf(show)}), 2);
  const Move move = readScene(show.cues[0].scene).moves->at(0);
  EXPECT_EQ(move.key, "look.glow");
  EXPECT_THAT(move.values, testing::ElementsAre(testing::Pair(testing::Gt(0.2), "1.5")));
  box.run(fmt::format("spindrift render '{}' --backend cpu --fps 10 -o f/%03d.png", file.string()));
  EXPECT_EQ(pixelAt(box.image("f/001.png"), 2, 2)[0], 255);
  EXPECT_EQ(litPixels(box.image("f/" + box.list("f").back())), 0);
}

}  // namespace
}  // namespace spindrift::test
