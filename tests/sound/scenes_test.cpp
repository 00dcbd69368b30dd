// Scenes that follow a song.

#include "base/lists.hpp"
#include "scene/audio.hpp"
#include "scene/writer.hpp"
#include "sound/song.hpp"
#include "support/music.hpp"

namespace spindrift::test {
namespace {

constexpr const char* reactiveScene = R"(size = [64, 48]
tick_rate = 50
trails.fade = 0.1
background = { signal = "bass-hit", low = "#000000", high = "#ffffff", attack = 0, decay = 0 }
[[layer]]
name = "a"
count = 300
life = 0.9
emitter = { emission = "bursts", trigger = "bass-hit", burst = 100, interval = 0.3, speed = { signal = "treble", low = 5, high = 40 } }
)";

struct WithASong : testing::Test {
  WithASong() {
    writeSound(box, "song.flac", groove.samples());
    box.write("s.toml", reactiveScene);
  }

  [[nodiscard]] Scene withSong(Scene scene) const {
    setSong(scene, box / "song.flac");
    return scene;
  }

  Sandbox box;
  Groove groove{120, 8};
};

TEST_F(WithASong, ABurstFiresOnEachHitAndOnNothingElse) {
  Play play("cpu", withSong(sceneOf(reactiveScene)));
  std::vector<double> bursts;
  for (int tick = 0; tick < 400; ++tick) {
    const auto born =
        std::ranges::count_if(play.living(tick), [](const Particle& p) { return p.age() == 0; });
    EXPECT_TRUE(born == 0 || born == 100) << tick;
    if (born > 0) {
      bursts.push_back(tick / 50.0);
    }
  }
  EXPECT_EQ(agreement(bursts, groove.kicks(), 0.035), 1);
  EXPECT_THAT(Play("cpu", sceneOf(reactiveScene)).living(100), testing::IsEmpty());
  EXPECT_THAT(refusalOf([] { Play("cpu", sceneOf(reactiveScene, {"loop=2"})); }),
              HasSubstr("bursts to the sound"));
}

TEST_F(WithASong, SeeksAndPiecesEqualAStraightRunOnBothBackends) {
  const std::string render = "spindrift render s.toml --audio song.flac --fps 30 ";
  box.run(render + "--backend cpu -o whole/%03d.png");
  EXPECT_EQ(box.list("whole").size(), 240);
  box.run(render + "--backend gpu --frames 197-200 -o piece/%03d.png");
  box.expectSamePictures("whole/200.png", "piece/200.png");
  box.expectSamePictures("whole/197.png", "piece/197.png");
}

TEST_F(WithASong, AVideoHasItsSoundInStepToTheEnd) {
  writeSound(box, "song.mp3", groove.samples());
  for (const auto& [name, at] : {std::pair("a.mp4", 0.0), {"b.webm", 1.1}, {"c.mov", 1.1}}) {
    box.run(
        fmt::format("spindrift render s.toml --audio song.mp3 --set background.decay=0.05 --at {} "
                    "--quality draft -o {}",
                    at, name));
    const std::string grey = box.run(fmt::format(
        "ffmpeg -v error -i {} -fps_mode passthrough -vf scale=1:1 -pix_fmt gray -f rawvideo -",
        name));
    std::vector<double> flashes;
    for (std::size_t frame = 1; frame < grey.size(); ++frame) {
      if (static_cast<std::uint8_t>(grey[frame]) >
          static_cast<std::uint8_t>(grey[frame - 1]) + 90) {
        flashes.push_back(static_cast<double>(frame) / 50);
      }
    }
    std::vector<double> kicks = groove.kicks();
    std::ranges::for_each(kicks, [at = at](double& time) { time -= at; });
    const Song sound(box / name, BeatTracking::offline);
    EXPECT_NEAR(static_cast<double>(grey.size()) / 50, 8 - at, 0.021) << name;
    EXPECT_NEAR(sound.seconds(), 8 - at, 0.03) << name;
    EXPECT_EQ(agreement(flashes, kicks, 0.021), 1) << name;
    EXPECT_EQ(agreement(sound.beats(), kicks, 0.021, 0.1), 1) << name;
  }
}

TEST_F(WithASong, TheSongIsSavedAndPackedAndNeverOverwritten) {
  box.run("spindrift convert s.toml --audio song.flac --set audio.start=1 -o work/a.toml");
  EXPECT_THAT(box.read("work/a.toml"), HasSubstr("[audio]\nfile = \"../song.flac\"\nstart = 1"));
  box.run("spindrift convert work/a.toml --pack -o sent; mv song.flac kept.mov");
  EXPECT_EQ(lengthOf(readScene(box / "sent/a.toml")), 7);
  EXPECT_THAT(box.attempt("spindrift render work/a.toml -o a.png").err, HasSubstr("song.flac"));
  EXPECT_EQ(box.attempt("spindrift render s.toml --audio kept.mov -o kept.mov").status, 2);
  EXPECT_THAT(box.attempt("spindrift render snow --audio kept.mov --size 8x8 -o a.png").err,
              HasSubstr("only plays along"));
}

TEST_F(WithASong, AStartPastItsEndIsRefused) {
  const Outcome outcome =
      box.attempt("spindrift render s.toml --audio song.flac --set audio.start=100 -o a.mp4");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("audio.start is 100 s, but the song is 8 s long"));
  EXPECT_THAT(box.attempt("spindrift render s.toml --audio song.flac --at 9 -o a.mp4").err,
              HasSubstr("--at 9 is past the end of the song, at 8 s"));
  Scene scene = withSong(sceneOf(reactiveScene));
  scene.audio.start = 7.9;
  EXPECT_EQ(songError(scene), "");
}

TEST(SignalTracks, AreAllowedWhereverKeyframesAreAndSurviveSaving) {
  Scene scene = builtinScene("waterfall");
  const std::vector<Track*> tracks = tracksOf(scene);
  for (Track* track : tracks) {
    *track = Track(track->value);
    track->follow = {{.kind = SignalKind::bandHit, .decay = 1, .lowHertz = 30, .address = "/a\"b"},
                     track->value};
  }
  scene.show = {};
  EXPECT_GT(tracks.size(), 100);
  EXPECT_EQ(parseScene(sceneText(scene, {})), scene);
  EXPECT_THAT(refusalOf([] { sceneOf("look.glow = { signal = 'base', low = 0, high = 1 }"); }),
              HasSubstr("'bass'"));
  EXPECT_THAT(refusalOf([] { sceneOf("look.glow = { signal = 'bass', low = 0, high = 9 }"); }),
              HasSubstr("from 0 to 8"));
  EXPECT_THAT(refusalOf([] { sceneOf("look.glow = { signal = 'bass', low = 0 }"); }),
              HasSubstr("high"));
}

TEST_F(WithASong, ASceneWithoutSignalsIsUnchangedByIt) {
  const Scene plain = smallBuiltin("snow", 500);
  EXPECT_TRUE(sameBits(Play("cpu", plain).slots(30), Play("cpu", withSong(plain)).slots(30)));
}

struct MusicScene : WithASong, testing::WithParamInterface<std::string> {
  static constexpr Size size{160, 90};
  const Scene silent = changed(smallBuiltin(GetParam(), 20'000), {"prewarm=0"});
};
using SlowMusicScene = MusicScene;

const auto everyMusicScene =
    testing::ValuesIn(vectorOf<std::string>(musicSceneNames, std::identity()));
INSTANTIATE_TEST_SUITE_P(Scene, MusicScene, everyMusicScene,
                         [](const auto& test) { return test.param; });
INSTANTIATE_TEST_SUITE_P(, SlowMusicScene, everyMusicScene,
                         [](const auto& test) { return test.param; });

TEST_P(MusicScene, FollowsTheSongWithoutStrobing) {
  Play quiet("cpu", silent, size);
  Play loud("cpu", withSong(silent), size);
  const std::int64_t first = 3 * silent.tickRate;
  double last = meanLevel(loud.frame(first));
  for (std::int64_t tick = first + 1; tick < first + silent.tickRate; ++tick) {
    const double level = meanLevel(loud.frame(tick));
    EXPECT_LT(std::abs(level - std::exchange(last, level)), 0.04 * 255) << tick;
  }
  EXPECT_GT(meanDifference(quiet.frame(first), loud.frame(first)), 3);
  EXPECT_GT(meanLevel(quiet.frame(first)), 8);
}

TEST_P(SlowMusicScene, GivesTheSameBitsOnBothBackends) {
  Play gpu("gpu", withSong(silent), size);
  Play cpu("cpu", withSong(silent), size);
  cpu.frame(3 * silent.tickRate);  // The comparison must also hold after a seek back.
  const std::int64_t pastAHat = silent.tickRate * 6 / 10;
  EXPECT_TRUE(compare(gpu.simulation, cpu.simulation, pastAHat, {}, pastAHat - 2).agrees());
}

TEST(Quality, TradesSizeForFidelity) {
  const Sandbox box;
  const std::string render = "spindrift render silk --backend cpu --count 30k --size 160x90 ";
  box.run(render + "--frames 5-5 -o true.png");
  std::vector<double> sizes;
  std::vector<double> errors;
  for (const char* quality : {"draft", "good", "high", "best"}) {
    box.run(
        fmt::format("{} --duration 0.2 --quality {} -o a.mp4; ffmpeg -v error -y -i a.mp4 -vf "
                    "'select=eq(n\\,5)' -frames:v 1 a.png",
                    render, quality));
    sizes.push_back(static_cast<double>(box.read("a.mp4").size()));
    errors.push_back(meanDifference(box.image("a.png"), box.image("true.png")));
  }
  EXPECT_TRUE(std::ranges::is_sorted(sizes));
  EXPECT_TRUE(std::ranges::is_sorted(errors, std::greater()));
  EXPECT_GT(sizes.back(), 3 * sizes.front());
}

}  // namespace
}  // namespace spindrift::test
