// Sound in the window, set lists, and what MIDI and OSC do to them.

#include "scene/audio.hpp"
#include "support/music.hpp"
#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

constexpr const char* shining =
    R"(background = { signal = "bass", low = "#000000", high = "#ffffff" }
tick_rate = 30
[[layer]]
name = "a"
count = 10
)";

struct Gig : testing::Test, Workbench {
  Gig() : Workbench(shining, {.size = {900, 900}}) {}

  void playUntil(const std::function<bool()>& done) {
    advanceUntil([&] {
      editor().upkeep();
      return done();
    });
  }

  std::string addScene(const std::string& name, const std::string& text) {
    box.write(name, text);
    return editor().show().set.scenes.emplace_back((box / name).string());
  }

  void addColours() {
    editor().show().addCurrent();
    addScene("red.toml", "background = '#ff0000'\nlook.dither = false\n[[layer]]\ncount = 0");
    addScene("broken.toml", "[[layer]]\ncount = -1");
    addScene("blue.toml", "background = '#0000ff'\nlook.dither = false\n[[layer]]\ncount = 0");
    editor().show().set.fadeSeconds = 0;
  }

  void playTo(const std::string& title) {
    playUntil([&] { return session().document().title() == title; });
  }

  std::array<int, 4> onStage() { return pixelAt(screen(), 100, 300); }

  bool told(const std::string& words) {
    return std::ranges::any_of(session().notices.shown(), [&](const ui::Notice& notice) {
      return notice.words.find(words) != std::string::npos;
    });
  }

  void dropSong() {
    editor().openFile(writeSound(box, "song.flac", Groove{120, 100}.samples()));
    playUntil([&] { return scene().audio.song != nullptr; });
  }
};

TEST_F(Gig, UnsavedEditsReturnWithTheirSceneAndTheListFollowsASaveAs) {
  addColours();
  session().editWith([](Scene& edited) { edited.layers[0].parameters["kick"] = 3; });
  editor().show().go(1);
  playTo("red");
  press("Ctrl+Shift+S");
  type("mine");
  press("Enter");
  editor().show().go(0);
  playTo("s");
  EXPECT_TRUE(layer().parameters.contains("kick"));
  EXPECT_EQ(editor().show().set.scenes.at(1), (box / "mine.toml").string());
}

TEST_F(Gig, ADroppedSongShowsOnTheTimelineAndThePausedPictureIsThatOfRender) {
  dropSong();
  playUntil([&] { return told("cannot be heard") && session().transport.seconds() > 0.3; });
  EXPECT_TRUE(has("waveform"));
  EXPECT_EQ(session().transport.workArea(scene()).to, 100);
  session().transport.paused = true;
  session().transport.seek(60.3);
  const Image paused = frame();
  EXPECT_GT(meanLevel(paused), 100);
  EXPECT_EQ(paused, rendered());

  clickEach({"panel/Sound", "Half"});
  EXPECT_EQ(scene().audio.meter.scale, 0.5);
  for (const double seconds : {10.0, 10.4, 10.8}) {
    session().transport.seek(seconds);
    press("M");
  }
  EXPECT_EQ(scene().audio.meter, (Meter{150, 10}));
  click("Auto");
  EXPECT_EQ(scene().audio.meter, Meter());
}

TEST_F(Gig, TheSongPausesAndSeeksWithThePicture) {
  const SoundServer server(box);
  dropSong();
  const auto soundsPast = [&](double seconds) {
    playUntil([&] {
      return session().rig.loudspeaker() && session().rig.loudspeaker()->position() > seconds;
    });
    EXPECT_NEAR(session().rig.loudspeaker()->position(), session().transport.seconds(), 0.6);
  };
  soundsPast(0.7);
  settle();
  EXPECT_EQ(session().rig.loudspeaker(), nullptr);
  session().transport.seek(80);
  press("Space");
  soundsPast(80.7);
}

TEST_F(Gig, AnyValueFollowsASignalOrLearnsAControlFromItsDots) {
  clickEach({"layer.brightness/more", "Signal"});
  enter("layer.brightness/high", "4");
  enter("layer.brightness/decay", "0.5");
  EXPECT_EQ(layer().brightness.follow,
            (Follow{{.kind = SignalKind::bass, .decay = 0.5}, {4, 0, 0, 0}}));
  clickEach({"layer.brightness/more", "MIDI or OSC", "layer.brightness/Learn"});
  session().rig.desk().takeMidi({0xb4, 21, 127});
  playUntil([&] { return layer().brightness.follow.value().signal.number == 21; });
  const std::uint64_t revision = session().document().revision();
  const auto brightness = [&] {
    const Scene shown = session().shownScene();
    return numberAt(shown.layers[0].brightness, momentOf(shown, session().status.tick));
  };
  playUntil([&] { return brightness() == layer().brightness.follow.value().high.x; });
  EXPECT_EQ(session().document().revision(), revision);
}

TEST_F(Gig, AOneShotEffectThatIsGivenATriggerBurstsOnEveryBeat) {
  session().edit(changed(scene(), {"layer.a.rebirth=never", "layer.a.count=3000", "layer.a.life=1",
                                   "layer.a.emitter.emission=bursts"}));
  idle();
  clickEach({"emitter.trigger", "beat"});
  dropSong();
  Play play("cpu", scene());
  for (const std::int64_t afterBeat : {1810, 1825, 1840}) {
    EXPECT_LT(summarise(each(play.living(afterBeat), &Particle::age)).least, 4) << afterBeat;
  }
}

TEST_F(Gig, ASetGoesOnAndBackSkipsABrokenFileAndBlacksOut) {
  addColours();
  press("Page Down");
  playTo("red");
  EXPECT_THAT(onStage(), testing::ElementsAre(255, 0, 0, 255));
  press("N");
  playTo("blue");
  EXPECT_TRUE(told("broken.toml"));
  press("Page Up");
  playTo("red");
  press("1 to 9");
  playTo("s");
  click("panel/Show");
  click("set/3/select");
  playTo("blue");
  press("B");
  playUntil([&] { return onStage()[2] == 0; });
  press("B");
  playUntil([&] { return onStage()[2] == 255; });
}

TEST_F(Gig, ScenesCrossFadeAndTheProjectorShowsThePictureAlone) {
  addColours();
  editor().projectAt(Size{64, 36});
  editor().show().go(1);
  playTo("red");
  editor().show().set.fadeSeconds = 6;
  editor().show().step(1);
  session().notices.tell("Not for the audience");
  const auto projected = [&] { return editor().paintProjection().download(); };
  playUntil([&] { return pixelAt(projected(), 5, 5)[2] > 20; });
  const Image fading = projected();
  EXPECT_EQ(fading.size, (Size{64, 36}));
  EXPECT_TRUE(isBlank(fading));
  EXPECT_GT(pixelAt(fading, 5, 5)[0], 0);
  EXPECT_NEAR(pixelAt(fading, 5, 5)[0] + pixelAt(fading, 5, 5)[2], 255, 2);
}

TEST_F(Gig, ASetAdvancesByTimeOrBarsWhileItsSongPlaysOn) {
  addColours();
  dropSong();
  SetList& set = editor().show().set;
  set.advance = Advance::byBars;
  set.every = 2;
  playTo("red");
  EXPECT_GT(scene().audio.start, 1.5);
  EXPECT_NE(scene().audio.song, nullptr);
  set.advance = Advance::bySeconds;
  set.every = 1;
  const double before = scene().audio.start;
  playTo("blue");
  EXPECT_GT(scene().audio.start, before);
}

TEST_F(Gig, OscAndLearnedKeysRunTheShow) {
  addColours();
  ControllerState& desk = session().rig.desk();
  desk.set({SignalKind::osc, 0, 0, "/spindrift/scene/4"}, 1);
  playTo("blue");
  clickEach({"panel/Show", "MIDI and OSC", "Blackout/Learn"});
  desk.takeMidi({0x99, 36, 20});
  playUntil([&] { return session().settings.learned.contains("blackout"); });
  EXPECT_FALSE(editor().show().blackout);
  desk.takeMidi({0x99, 36, 0});
  desk.takeMidi({0x99, 36, 20});
  playUntil([&] { return editor().show().blackout; });
}

TEST_F(Gig, ATakeKeepsSoundAndControlsForRender) {
  const SoundServer server(box);
  const auto playing = SoundServer::play(writeSound(box, "a.wav", Groove{180, 4}.samples()), "out");
  session().editWith([](Scene& scene) {
    applySetting(scene, "look.glow={signal='osc',address='/glow',low=1,high=3,attack=0}");
  });
  clickEach({"panel/Sound", "System"});
  playUntil([&] { return onStage()[0] > 150; });
  press("P");
  playUntil([&] { return session().transport.seconds() > 0.5; });
  session().rig.desk().set({SignalKind::osc, 0, 0, "/glow"}, 0.5);
  const double turned = session().transport.seconds();
  playUntil([&] { return session().transport.seconds() > turned + 1.5; });
  press("P");
  ASSERT_NE(scene().audio.song, nullptr);
  EXPECT_EQ(scene().look.glow.keys.at(0).value.x, 1);
  EXPECT_EQ(scene().look.glow.keys.back().value.x, 2);
  press("Ctrl+S");
  box.run("spindrift render s.toml --size 32x18 -o take.mp4");
  EXPECT_THAT(box.run("spindrift analyze take.mp4"),
              testing::ContainsRegex("s, ([4-9]|[1-9][0-9]+) onsets"));
  EXPECT_FALSE(session().rig.listening());
  press("Ctrl+Z");
  EXPECT_EQ(session().rig.listening(), SoundUse::captureSystem);
}

}  // namespace
}  // namespace spindrift::test
