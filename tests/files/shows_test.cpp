// Show files: reading, saving, packing and rendering them, and recorded moves.

#include "import/shows.hpp"

#include "cpu/cpu_backend.hpp"
#include "export/exporter.hpp"
#include "scene/moves.hpp"
#include "scene/show.hpp"
#include "support/music.hpp"

namespace spindrift::test {
namespace {

constexpr const char* twoCues = R"(# My video
[audio]
file = "song.flac"

[[cue]]
scene = "a.toml"   # the intro
at = 0

# The chorus.
[[cue]]
scene = "parts/b.toml"
at = 2
fade = 1
)";

struct ShowFile : testing::Test {
  ShowFile() {
    writeSound(box, "song.flac", Groove{120, 4}.samples());
    const auto sceneIn = [](const char* color, int tickRate) {
      return fmt::format(R"(size = [64, 48]
tick_rate = {}
prewarm = 0.5
trails.fade = 0.1
[[layer]]
name = "a"
count = 300
life = 0.6
color = "{}"
emitter = {{ speed = {{ signal = "bass", low = 5, high = 90 }} }}
)",
                         tickRate, color);
    };
    box.write("a.toml", sceneIn("#ff4000", 60));
    box.write("parts/b.toml", sceneIn("#0040ff", 25));
    box.write("show.toml", twoCues);
  }

  void render(const std::string& arguments) const {
    box.run("spindrift render --backend cpu --fps 30 " + arguments);
  }
  [[nodiscard]] std::string errorOf(const std::string& text,
                                    const std::string& arguments = "") const {
    box.write("bad.toml", text);
    const Outcome outcome =
        box.attempt("spindrift render bad.toml --backend cpu -o bad.png " + arguments);
    EXPECT_EQ(outcome.status, 2) << text;
    return outcome.err;
  }

  Sandbox box;
};

TEST_F(ShowFile, NoOutputReplacesTheTextureOfACuesEffectOrModel) {
  render("a.toml -o texture.png");
  const std::string texture = box.read("texture.png");
  box.write("a.pex",
            "<particleEmitterConfig><texture name='texture.png'/><maxParticles value='9'/>"
            "<particleLifeSpan value='1'/></particleEmitterConfig>");
  box.write("a.mtl", "newmtl m\nmap_Kd texture.png");
  box.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1");
  for (const char* cue : {"a.pex", "a.obj"}) {
    // The picture is of another cue, so nothing but the check opens this one.
    box.write("one.toml",
              fmt::format("[[cue]]\nscene = 'a.toml'\n[[cue]]\nscene = '{}'\nat = 9", cue));
    for (const std::string how : {"", "--tile 16"}) {
      const Outcome outcome = box.attempt(
          "spindrift render one.toml --backend cpu --count 99 --size 32x32 --at 0 -o texture.png " +
          how);
      EXPECT_THAT(outcome.err, HasSubstr("the scene reads")) << cue << how;
      EXPECT_EQ(box.read("texture.png"), texture) << cue << how;
    }
  }
}

TEST_F(ShowFile, ACueThatIsTooLargeForTheBackendAsksForAnother) {
  const std::unique_ptr<Backend> first = makeCpuBackend();
  const std::unique_ptr<Backend> second = makeCpuBackend();
  bool recovered = false;
  ExportRequest request{.output = (box / "f/%d.png").string(), .shot = {.rate = FrameRate{2, 1}}};
  request.openCue = [&](const std::string& source) {
    Scene scene = readScene(source);
    scene.layers[0].count = source.ends_with("b.toml") && !recovered ? maxCount : 300;
    scene.layers.resize(scene.layers[0].count == maxCount ? 64 : 1, Layer(scene.layers[0]));
    return OpenedCue{scene};
  };
  Exporter exporter(*first, readScene(box / "show.toml"), request, [&](const Failure&) {
    return std::exchange(recovered, true) ? nullptr : second.get();
  });
  while (exporter.advance()) {
  }
  EXPECT_TRUE(recovered);
  EXPECT_EQ(box.list("f").size(), 8);
}

TEST_F(ShowFile, AFrameIsThatOfItsSceneOrAMixOfTwo) {
  render("show.toml -o all/%03d.png");
  EXPECT_EQ(box.list("all").size(), 120);
  render("a.toml --audio song.flac -o a/%03d.png");
  render("parts/b.toml --audio song.flac --set audio.start=2 -o b/%03d.png");
  box.expectSamePictures("all/000.png", "a/000.png");
  box.expectSamePictures("all/060.png", "a/060.png");
  box.expectSamePictures("all/090.png", "b/030.png");
  box.expectSamePictures("all/119.png", "b/059.png");
  Image mean = box.image("a/075.png");
  const Image other = box.image("b/015.png");
  std::ranges::transform(mean.bytes, other.bytes, mean.bytes.begin(),
                         [](int a, int b) { return (a + b + 1) / 2; });
  EXPECT_EQ(box.image("all/075.png"), mean);
}

TEST_F(ShowFile, SeeksAndPiecesEqualAStraightRenderOnBothBackendsAtAnySpeed) {
  box.write("show.toml", std::string(twoCues) + R"([show]
speed = { keys = [{ at = 1, value = 1 }, { at = 3, value = 0.3 }] }
brightness = { keys = [{ at = 0, value = 1 }, { at = 4, value = 0.5 }] }
[[overlay]]
text = "Hi"
size = [30, 20]
)");
  render("show.toml -o all/%03d.png");
  box.run("spindrift render show.toml --backend gpu --fps 30 --frames 88-91 -o piece/%03d.png");
  render("show.toml --at 1.5 -o still.png");
  box.expectSamePictures("all/088.png", "piece/088.png");
  box.expectSamePictures("all/091.png", "piece/091.png");
  box.expectSamePictures("all/045.png", "still.png");
}

TEST_F(ShowFile, ItsSpeedSlowsTheScenesAndItsBrightnessDimsThem) {
  box.write("slow.toml", "show.speed = 0.5\n[[cue]]\nscene = 'a.toml'\nat = 1");
  render("slow.toml --at 3 -o slow.png");
  render("a.toml --at 1 -o a.png");
  box.expectSamePictures("slow.png", "a.png");
  render("slow.toml --at 3 --set show.brightness=0.5 -o dim.png");
  render("slow.toml --at 3 --set show.brightness=0 -o black.png");
  const double black = meanLevel(box.image("black.png"));
  EXPECT_TRUE(isBlank(box.image("black.png")));
  EXPECT_NEAR((meanLevel(box.image("dim.png")) - black) / (meanLevel(box.image("a.png")) - black),
              0.5, 0.03);
  render("slow.toml --at 0.5 --set background=#00ff00 -o before.png");
  EXPECT_THAT(pixelAt(box.image("before.png"), 32, 24), testing::ElementsAre(0, 255, 0, 255));
}

TEST_F(ShowFile, AnOverlayKeepsToTheShowsTimeThroughAFade) {
  box.write(
      "show.toml",
      std::string(twoCues) +
          "[[overlay]]\ntext = 'I'\nsize = [90, 90]\ncolor = '#00ff00'\nstart = 1\nduration = 2.5");
  render("show.toml -o all/%03d.png");
  for (const char* frame : {"all/030.png", "all/075.png", "all/104.png"}) {
    EXPECT_THAT(pixelAt(box.image(frame), 32, 24), testing::ElementsAre(0, 255, 0, 255)) << frame;
  }
  EXPECT_NE(pixelAt(box.image("all/029.png"), 32, 24)[0], 0);
  EXPECT_NE(pixelAt(box.image("all/105.png"), 32, 24)[2], 0);
}

TEST_F(ShowFile, AVideoHasTheWholeSongAndReplacesNoFileOfItsScenes) {
  render("show.toml --quality draft -o v.mp4");
  EXPECT_THAT(box.run("spindrift analyze v.mp4"),
              testing::AllOf(HasSubstr("4.0"), HasSubstr(" 8 beats")));
  render("a.toml -o logo.png");
  box.write("a.toml", "[[overlay]]\nimage = 'logo.png'");
  EXPECT_EQ(box.attempt("spindrift render show.toml --at 3.5 -o logo.png").status, 2);
  render("parts/b.toml -o bad.png");
  const std::string picture = box.read("bad.png");
  for (const char* flag : {"--backdrop bad.png", "--image bad.png"}) {
    EXPECT_THAT(errorOf(twoCues, flag), HasSubstr("bad.png"));
    EXPECT_EQ(box.read("bad.png"), picture);
  }
}

TEST_F(ShowFile, ABrokenCueIsReportedOnOpeningAndSkipped) {
  box.write("worse.toml", std::string(twoCues) + R"([[cue]]
scene = "gone.toml"
at = 0.5
[[cue]]
scene = "pulsse"
at = 1
[[cue]]
scene = "typo.toml"
at = 3.2
[[cue]]
scene = "show.toml"
at = 3.4
[[cue]]
scene = "flat-smoke.toml"
at = 3.6
)");
  box.write("flat-smoke.toml", "[[layer]]\nblend = 'smoke'");
  box.write("typo.toml", "[[layer]]\ncont = 1");
  EXPECT_THAT(openScene((box / "worse.toml").string()).warnings,
              testing::ElementsAre(HasSubstr("cue 3 will be skipped"), HasSubstr("'pulse'"),
                                   HasSubstr("typo.toml:2"), HasSubstr("it is a show"),
                                   HasSubstr("smoke")));
  EXPECT_EQ(box.run("spindrift render worse.toml --backend cpu -o - | cksum"),
            box.run("spindrift render show.toml --backend cpu -o - | cksum"));
}

TEST_F(ShowFile, NoSoundSceneFileIsReportedAsBroken) {
  OpenedScene show;
  for (const auto& file : std::filesystem::directory_iterator(SPINDRIFT_SOURCE_DIR "/scenes")) {
    file.path().extension() == ".toml" ? show.scene.cues.push_back({file.path().string()}) : void();
  }
  checkCues(show);
  EXPECT_GT(show.scene.cues.size(), 40);
  EXPECT_THAT(show.warnings, testing::IsEmpty());
}

TEST_F(ShowFile, WhatItCannotHoldIsRefusedByName) {
  const std::string cue = "[[cue]]\nscene = 'a.toml'\n";
  EXPECT_THAT(errorOf(cue + "[[layer]]"), HasSubstr("no layers"));
  EXPECT_THAT(errorOf("look.glow = 1\n" + cue), HasSubstr("look.glow has no effect in a show"));
  EXPECT_THAT(errorOf(cue + "at = -1"), HasSubstr("from 0"));
  EXPECT_THAT(errorOf("[[cue]]\nat = 1"), HasSubstr("scene"));
  EXPECT_THAT(errorOf("[cue]\nscene = 'a.toml'"), HasSubstr("double brackets"));
  EXPECT_THAT(errorOf("show.speed = 2"), HasSubstr("needs a [[cue]]"));
  EXPECT_THAT(errorOf(cue + cue), HasSubstr("cue 2 has no time"));
  EXPECT_THAT(errorOf(cue, "--set layer.a.life=1"), HasSubstr("no layers"));
  EXPECT_THAT(errorOf(cue, "--set look.glwo=1"), HasSubstr("no scene of the show can be opened"));
  EXPECT_THAT(errorOf("[[cue]]\nscene = 'gone.toml'"), HasSubstr("no scene of the show"));
  EXPECT_THAT(errorOf(cue, "--sheet 2x2"), HasSubstr("not for a show"));
  EXPECT_THAT(box.attempt("spindrift dump show.toml").err, HasSubstr("it is a show"));
  EXPECT_THAT(box.attempt("spindrift convert show.toml --count 5 -o c.toml").err,
              HasSubstr("only names its scenes"));
}

TEST_F(ShowFile, ASetListIsSavedAsOneAndRendersOnceItAdvances) {
  box.run("spindrift convert a.toml parts song.flac galaxy --cross-fade 0.5 -o sets/live.toml");
  const Scene show = readScene(box / "sets/live.toml");
  EXPECT_THAT(box.read("sets/live.toml"),
              testing::AllOf(HasSubstr("\"../parts/b.toml\""), HasSubstr("\"galaxy\"")));
  EXPECT_EQ(show.cues.at(1), (Cue{(box / "parts/b.toml").string(), Cue::waits, 0.5}));
  EXPECT_NE(show.audio.song, nullptr);
  render("a.toml parts/b.toml song.flac --advance 2s --cross-fade 1 --at 2.5 -o set.png");
  render("show.toml --at 2.5 -o show.png");
  box.expectSamePictures("set.png", "show.png");
  Scene byBars = show;
  byBars.show = {Advance::byBars, 1};
  byBars.audio.meter = {.tempo = 160};
  EXPECT_EQ(withAdvanceAsTimes(byBars).cues.at(2).at, 3);
}

TEST_F(ShowFile, SavingKeepsItsTextAndPackingTakesItsScenes) {
  const OpenedScene opened = openScene((box / "show.toml").string());
  Scene show = opened.scene;
  show.cues[1].at = Cue::waits;
  show.cues.insert(show.cues.begin() + 1, {"pulse", 1.5});
  show.mappings = {{"next", "note 36, channel 10"}};
  saveScene(show, box / "show.toml", {opened.text});
  EXPECT_THAT(
      box.read("show.toml"),
      testing::AllOf(HasSubstr("# the intro"),
                     HasSubstr("# The chorus.\n[[cue]]\nscene = \"parts/b.toml\"\nfade = 1")));
  EXPECT_EQ(readScene(box / "show.toml"), show);

  box.write("show.toml", twoCues);
  render("a.toml -o parts/dot.png");
  box.write("parts/b.toml",
            box.read("parts/b.toml") + "[[overlay]]\nimage = 'dot.png'\nsize = [9, 9]");
  render("show.toml --at 2.5 -o before.png");
  box.run(
      "spindrift convert show.toml --pack -o sent; rm -r parts a.toml song.flac; mv sent moved");
  render("moved/show.toml --at 2.5 -o after.png");
  box.expectSamePictures("before.png", "after.png");
  box.run("spindrift convert moved/show.toml --pack -o moved");
  EXPECT_THAT(box.list("moved/scenes"), testing::ElementsAre("a", "b"));
}

TEST(CueMixes, AFadeEndsByTheNextCueWhateverTheirOrder) {
  const std::vector<Cue> cues{{"c", 6, 0}, {"a", 2, 0}, {"waits"}, {"b", 4, 10}};
  const auto mix = [&](double seconds) {
    return mixAt(cues, seconds, [](std::size_t) { return true; });
  };
  EXPECT_FALSE(mix(1).cue);
  EXPECT_EQ(mix(1).next, 1);
  EXPECT_EQ(mix(5).cue, 3);
  EXPECT_EQ(mix(5).outgoing, 1);
  EXPECT_EQ(mix(5).share, 0.5);
  EXPECT_EQ(mix(6).cue, 0);
  EXPECT_EQ(mix(6).share, 1);
}

TEST(RecordedMoves, ReplayLiveEditsExactlyAndSurviveSaving) {
  const Scene first = sceneOf(
      "size = [64, 48]\n[[layer]]\nname = 'a'\ncount = 500\nlife = 0.3\n[[layer.force]]\nkind = "
      "'gravity'");
  const std::map<int, std::vector<std::string>> edits{
      {10, {"layer.a.life=2", "trails.fade=1"}},
      {20, {"layer.a.color={ gradient = 'ice' }", "layer.a.count=900"}},
      {30, {"layer.a.life=0.2", "layer.a.force.gravity.acceleration=[90, 0]"}}};
  Play live("cpu", first);
  std::vector<Move> moves;
  for (int tick = 0; tick < 90; ++tick) {
    if (const Scene before = live.simulation.scene(); edits.contains(tick)) {
      live.simulation.setScene(changed(before, edits.at(tick)));
      EXPECT_GT(addMoves(moves, before, live.simulation.scene(), (tick - 0.5) / 60), 0U);
    }
    tick == 0 ? live.simulation.seek(0) : live.simulation.catchUp(1);
  }
  live.simulation.finishPicture();
  Scene recorded = first;
  recorded.moves = Shared(moves);
  const Scene reread = parseScene(sceneText(recorded, {}));
  EXPECT_EQ(reread, recorded);
  Play replay("cpu", reread);
  replay.frame(120);
  EXPECT_EQ(replay.frame(89), live.simulation.backend().picture());
  EXPECT_FALSE(addMoves(moves, first, changed(first, {"layer.a.name=b"}), 2));
  EXPECT_THAT(
      refusalOf([] { sceneOf("[[move]]\nkey = 'backdrop.file'\nvalues = [[0, 'a.png']]"); }),
      HasSubstr("cannot be moved"));
  EXPECT_THAT(refusalOf([] { sceneOf("[[move]]\nkey = 'look.glow'\nvalues = [[2, 1], [1, 1]]"); }),
              HasSubstr("from 2"));
  EXPECT_THAT(refusalOf([] { sceneOf("[[move]]\nkey = 'look.glow'\nvalues = [[2, 99]]"); }),
              HasSubstr("to 8"));
}

}  // namespace
}  // namespace spindrift::test
