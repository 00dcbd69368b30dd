// Sound in the window, set lists, and what MIDI and OSC do to them.

#include "import/shows.hpp"
#include "scene/audio.hpp"
#include "sound/song.hpp"
#include "support/music.hpp"
#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

constexpr const char* bassBackground =
    R"(background = { signal = "bass", low = "#000000", high = "#ffffff" }
tick_rate = 30
[[layer]]
name = "a"
count = 10
)";

struct SetListWindow : testing::Test, Workbench {
  SetListWindow() : Workbench(bassBackground, {.size = {900, 900}}) {}

  void addScene(const std::string& name, const std::string& text) {
    box.write(name, text);
    cues.push_back({(box / name).string()});
    workspace().adoptShow(workspace().add(newShow(cues, {}), {}));
  }
  void addColours() {
    addScene("red.toml", "background = '#ff0000'\nlook.dither = false\n[[layer]]\ncount = 0");
    addScene("broken.toml", "[[layer]]\ncount = -1");
    addScene("blue.toml", "background = '#0000ff'\nlook.dither = false\n[[layer]]\ncount = 0");
  }
  void advanceBy(Advance advance, double every) {
    workspace().setList.show->editOnce([&](Scene& show) { show.show = {advance, every}; });
  }
  void playTo(const std::string& title) {
    advanceUntil([&] { return document().title() == title; });
  }
  void go(std::size_t place, const std::string& title) {
    workspace().setList.go(place);
    playTo(title);
  }
  void edit(const char* setting) {
    document().editOnce([&](Scene& edited) { applySetting(edited, setting); });
  }
  std::array<int, 4> onStage() {
    const glm::ivec2 middle = at("stage/frame");
    return pixelAt(screen(), middle.x - 40, middle.y - 40);
  }
  void dropSong() {
    static const std::vector<float> samples = Groove{120, 100}.samples();
    drop(writeSound(box, "song.flac", samples));
    advanceUntil([&] { return scene().audio.song != nullptr; });
  }

  std::vector<Cue> cues{{(box / "s.toml").string()}};
};

TEST_F(SetListWindow, ASceneThatChangedOnDiskWhileAnotherShowedIsNotSavedOverUnasked) {
  addColours();
  edit("seed=7");
  go(1, "red");
  box.write("s.toml", std::string(bassBackground) + "life = 9");
  go(0, "s");
  advanceUntil([&] { return has("Keep my edits"); });
  EXPECT_EQ(scene().seed, 7);
  press("Ctrl+S");
  press("Enter");
  EXPECT_THAT(box.read("s.toml"), HasSubstr("life = 9"));
  press("Enter");
  EXPECT_EQ(readScene(box / "s.toml"), scene());
}

TEST_F(SetListWindow, ASongThatPlaysOnIsNotSavedWithTheNextScene) {
  addColours();
  const std::string text = "loop = 3 # seamless\n[[layer]]\ncount = 0\n";
  addScene("looping.toml", text);
  dropSong();
  go(4, "looping");
  EXPECT_NE(workspace().shownScene().audio.song, nullptr);
  EXPECT_FALSE(document().unsaved());
  edit("layer.particles.count=5");
  press("Ctrl+S");
  EXPECT_EQ(box.read("looping.toml"), "loop = 3 # seamless\n[[layer]]\ncount = 5\n");
}

TEST_F(SetListWindow, ASongsTempoStaysThroughTheSetWhereverItWasChanged) {
  addColours();
  dropSong();
  press("[");
  go(1, "red");
  EXPECT_EQ(workspace().scene().audio.meter.scale, 0.5);
  press("[");
  EXPECT_FALSE(document().unsaved());
  go(3, "blue");
  EXPECT_EQ(workspace().scene().audio.meter.scale, 0.25);
  go(0, "s");
  EXPECT_EQ(scene().audio.meter.scale, 0.25);
}

TEST_F(SetListWindow, QuittingAsksAboutEachSceneAndCancellingLosesNone) {
  addColours();
  edit("seed=7");
  go(1, "red");
  edit("seed=8");
  go(3, "blue");
  press("Ctrl+Q");
  clickEach({"Unsaved changes/Discard", "Unsaved changes/Cancel"});
  EXPECT_FALSE(workspace().window.quitting);
  press("Ctrl+Q");
  clickEach({"Unsaved changes/Save", "Unsaved changes/Discard"});
  EXPECT_TRUE(workspace().window.quitting);
  EXPECT_EQ(readScene(box / "s.toml").seed, 7);
  EXPECT_EQ(readScene(box / "red.toml").seed, 1);
  restart("galaxy");
  EXPECT_FALSE(has("Unsaved work/Recover"));
}

TEST_F(SetListWindow, GoingRoundLeavesOneRecoveryCopyForEachUnsavedScene) {
  addColours();
  for (const char* setting : {"seed=7", "seed=8", "seed=9"}) {
    edit(setting);
    go(1, "red");
    edit(setting);
    go(0, "s");
  }
  for (int run = 0; run < 2; ++run) {
    restart("galaxy");
    EXPECT_EQ(box.list("config/spindrift/recovery").size(), 2);
    clickEach({"Unsaved work/Recover", "Unsaved work/Recover"});
    EXPECT_EQ(scene().seed, 9);
  }
  const std::string other = document().title() == "s" ? "red" : "s";
  press("Ctrl+S");
  clickEach({"bar/File", "File/Unsaved scenes", "Unsaved scenes/" + other});
  press("Ctrl+S");
  EXPECT_EQ(readScene(box / "s.toml").seed + readScene(box / "red.toml").seed, 18);
  EXPECT_THAT(box.list("config/spindrift/recovery"), testing::IsEmpty());
}

TEST_F(SetListWindow, ASceneOutsideTheListKeepsItsEditsWhenTheShowGoesOn) {
  addColours();
  press("Ctrl+N");
  click("New scene/dust");
  edit("seed=7");
  go(1, "red");
  clickEach({"bar/File", "File/Unsaved scenes", "Unsaved scenes/untitled"});
  EXPECT_EQ(scene().seed, 7);
}

TEST_F(SetListWindow, ATakeAndItsSoundComeBackAfterAKill) {
  const SoundServer server(box);
  const auto playing = SoundServer::play(writeSound(box, "a.wav", Groove{180, 4}.samples()), "out");
  clickEach({"panel/Sound", "System"});
  press("P");
  moveTo(at("stage/frame"));
  advanceUntil([&] { return document().transport.seconds() > 1.5; });
  restart("galaxy");
  click("Unsaved work/Recover");
  EXPECT_GT(scene().pointer.path.offset.keys.back().at, 1);
  ASSERT_NE(scene().audio.song, nullptr);
  EXPECT_GT(scene().audio.song->seconds(), 1);
}

TEST_F(SetListWindow, UnsavedEditsReturnWithTheirSceneAndTheListFollowsASaveAs) {
  addColours();
  document().editWith([](Scene& edited) { edited.layers[0].parameters["kick"] = 3; });
  workspace().setList.go(1);
  playTo("red");
  press("Ctrl+Shift+S");
  type("mine");
  press("Enter");
  workspace().setList.go(0);
  playTo("s");
  EXPECT_TRUE(layer().parameters.contains("kick"));
  EXPECT_EQ(workspace().setList.entries.at(1).source, (box / "mine.toml").string());
}

TEST_F(SetListWindow, ADroppedSongShowsOnTheTimelineAndThePausedPictureIsThatOfRender) {
  dropSong();
  advanceUntil([&] { return told("cannot be heard") && document().transport.seconds() > 0.3; });
  EXPECT_TRUE(has("waveform"));
  EXPECT_EQ(document().transport.workArea(scene()).to, 100);
  document().transport.paused = true;
  document().transport.seek(60.3);
  const Image paused = frame();
  EXPECT_GT(meanLevel(paused), 100);
  EXPECT_EQ(paused, rendered());

  clickEach({"panel/Sound", "Half"});
  EXPECT_EQ(scene().audio.meter.scale, 0.5);
  for (const double seconds : {10.0, 10.4, 10.8}) {
    document().transport.seek(seconds);
    press("M");
  }
  EXPECT_EQ(scene().audio.meter, (Meter{150, 10}));
  click("Auto");
  EXPECT_EQ(scene().audio.meter, Meter());
}

TEST_F(SetListWindow, TheSongPausesAndSeeksWithThePicture) {
  const SoundServer server(box);
  dropSong();
  const auto soundsPast = [&](double seconds) {
    advanceUntil([&] {
      return workspace().live.songPlayer() && workspace().live.songPlayer()->position() > seconds;
    });
    EXPECT_NEAR(workspace().live.songPlayer()->position(), document().transport.seconds(), 0.6);
  };
  soundsPast(0.7);
  settle();
  EXPECT_EQ(workspace().live.songPlayer(), nullptr);
  document().transport.seek(80);
  press("Space");
  soundsPast(80.7);
}

TEST_F(SetListWindow, AnyValueFollowsASignalOrLearnsAControlFromItsMenu) {
  clickEach({"layer.brightness/more", "Signal"});
  enter("layer.brightness/high", "4");
  enter("layer.brightness/decay", "0.5");
  EXPECT_EQ(layer().brightness.follow,
            (Follow{{.kind = SignalKind::bass, .decay = 0.5}, {4, 0, 0, 0}}));
  clickEach({"layer.brightness/more", "MIDI or OSC", "layer.brightness/Learn"});
  workspace().live.controllers().takeMidi({0xb4, 21, 127});
  workspace().live.controllers().takeMidi({0xb4, 53, 100});  // Its fine half.
  advanceUntil([&] { return layer().brightness.follow.value().signal.number == 21; });
  const std::uint64_t revision = document().revision();
  const auto brightness = [&] {
    const Scene shown = workspace().shownScene();
    return numberAt(shown.layers[0].brightness, momentOf(shown, workspace().status.tick));
  };
  advanceUntil([&] { return brightness() == layer().brightness.follow.value().high.x; });
  EXPECT_EQ(document().revision(), revision);
}

TEST_F(SetListWindow, AOneShotEffectThatIsGivenATriggerBurstsOnEveryBeat) {
  document().edit(changed(scene(), {"layer.a.rebirth=never", "layer.a.count=3000", "layer.a.life=1",
                                    "layer.a.emitter.emission=bursts"}));
  idle();
  clickEach({"emitter.trigger", "beat"});
  dropSong();
  Play play("cpu", scene());
  for (const std::int64_t afterBeat : {1810, 1825, 1840}) {
    EXPECT_LT(summarise(each(play.living(afterBeat), &Particle::age)).least, 4) << afterBeat;
  }
}

TEST_F(SetListWindow, ASetGoesOnAndBackSkipsABrokenFileAndBlacksOut) {
  addColours();
  press("Page Down");
  playTo("red");
  EXPECT_THAT(onStage(), testing::ElementsAre(255, 0, 0, 255));
  press("N");
  playTo("blue");
  EXPECT_TRUE(told("broken.toml"));
  press("Page Up");
  playTo("red");
  press("1");
  playTo("s");
  click("panel/Show");
  click("set/3/select");
  playTo("blue");
  press("B");
  advanceUntil([&] { return onStage()[2] == 0; });
  press("B");
  advanceUntil([&] { return onStage()[2] == 255; });
}

TEST_F(SetListWindow, ScenesCrossFadeAndTheProjectorShowsThePictureAlone) {
  addColours();
  editor().projectAt(Size{64, 36});
  workspace().setList.go(1);
  playTo("red");
  click("panel/Show");
  enter("set/Cross-fade", "6");
  workspace().setList.step(1);
  workspace().notices.add("Not for the audience");
  const auto projected = [&] { return editor().paintProjection().download(); };
  advanceUntil([&] { return pixelAt(projected(), 5, 5)[2] > 20; });
  const Image fading = projected();
  EXPECT_EQ(fading.size, (Size{64, 36}));
  EXPECT_TRUE(isBlank(fading));
  EXPECT_GT(pixelAt(fading, 5, 5)[0], 0);
  EXPECT_NEAR(pixelAt(fading, 5, 5)[0] + pixelAt(fading, 5, 5)[2], 255, 2);
}

TEST_F(SetListWindow, ASetAdvancesByTimeOrBarsWhileItsSongPlaysOn) {
  addColours();
  dropSong();
  advanceBy(Advance::byBars, 2);
  playTo("red");
  EXPECT_GT(workspace().scene().audio.start, 1.5);
  EXPECT_NE(workspace().scene().audio.song, nullptr);
  advanceBy(Advance::bySeconds, 1);
  const double before = workspace().scene().audio.start;
  playTo("blue");
  EXPECT_GT(workspace().scene().audio.start, before);
}

TEST_F(SetListWindow, ASetDoesNotAdvanceByItselfWhileABoxIsTypedIn) {
  addColours();
  click("panel/total");
  type("2");
  advanceBy(Advance::bySeconds, 0.1);
  advanceUntil(
      [&] { return workspace().setList.secondsPlayed > 0.2 || document().title() != "s"; });
  ASSERT_FALSE(workspace().setList.wanted());
  type("5");
  press("Enter");
  EXPECT_EQ(sharedCount(scene()), 25);
  advanceUntil([&] { return workspace().window.idleSeconds > 0.1; });
  ASSERT_FALSE(workspace().setList.wanted()) << "Undo must still reach this scene";
  click("bar/File");
  EXPECT_EQ(workspace().window.idleSeconds, 0);
  press("Escape");
  workspace().window.idleSeconds = 3;
  playTo("red");
}

TEST_F(SetListWindow, AReloadWaitsForWhatIsBeingTyped) {
  click("panel/total");
  type("25");
  idle();
  box.write("s.toml", std::string(bassBackground) + "life = 9");
  int frames = 0;
  advanceUntil([&] { return ++frames > 30; });
  press("Enter");
  EXPECT_EQ(sharedCount(scene()), 25);
  advanceUntil([&] { return document().hasConflict(); });
}

TEST_F(SetListWindow, TheRestOfAWordIsNoShortcutsWhenTheSceneChangesUnderIt) {
  addColours();
  click("panel/total");
  type("2");
  go(1, "red");
  idle();
  press("B");
  EXPECT_FALSE(workspace().master.blackout);
  press("Enter");
  press("B");
  EXPECT_TRUE(workspace().master.blackout);
}

TEST_F(SetListWindow, OscAndLearnedKeysRunTheShow) {
  addColours();
  ControllerState& controllers = workspace().live.controllers();
  controllers.set({SignalKind::osc, 0, 0, "/spindrift/scene/4"}, 1);
  playTo("blue");
  clickEach({"panel/Show", "MIDI and OSC", "Blackout/Learn"});
  controllers.takeMidi({0x99, 36, 20});
  advanceUntil([&] { return workspace().settings.learned.contains("blackout"); });
  EXPECT_FALSE(workspace().master.blackout);
  controllers.takeMidi({0x99, 36, 0});
  controllers.takeMidi({0x99, 36, 20});
  advanceUntil([&] { return workspace().master.blackout; });
}

TEST_F(SetListWindow, ATakeKeepsSoundAndControlsForRender) {
  const SoundServer server(box);
  const auto playing = SoundServer::play(writeSound(box, "a.wav", Groove{180, 4}.samples()), "out");
  document().editWith([](Scene& scene) {
    applySetting(scene, "look.glow={signal='osc',address='/glow',low=1,high=3,attack=0}");
  });
  clickEach({"panel/Sound", "System"});
  advanceUntil([&] { return onStage()[0] > 150; });
  press("P");
  advanceUntil([&] { return document().transport.seconds() > 0.5; });
  workspace().live.controllers().set({SignalKind::osc, 0, 0, "/glow"}, 0.5);
  const double turned = document().transport.seconds();
  advanceUntil([&] { return document().transport.seconds() > turned + 1.5; });
  press("P");
  ASSERT_NE(scene().audio.song, nullptr);
  EXPECT_EQ(scene().look.glow.keys.at(0).value.x, 1);
  EXPECT_EQ(scene().look.glow.keys.back().value.x, 2);
  press("Ctrl+S");
  box.run("spindrift render s.toml --size 32x18 -o take.mp4");
  EXPECT_THAT(box.run("spindrift analyze take.mp4"),
              testing::ContainsRegex("s, ([4-9]|[1-9][0-9]+) onsets"));
  EXPECT_FALSE(workspace().live.listening());
  press("Ctrl+Z");
  EXPECT_EQ(workspace().live.listening(), SoundUse::captureSystem);
}

}  // namespace
}  // namespace spindrift::test
