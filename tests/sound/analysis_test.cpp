// Decoding sound files, and finding their beats, onsets and signals.

#include <nlohmann/json.hpp>
#include <random>

#include "sound/song.hpp"
#include "support/music.hpp"

namespace spindrift::test {
namespace {

std::vector<double> strokesOf(const Groove& groove) {
  std::vector<double> times = groove.kicks();
  std::ranges::copy(groove.hats(), std::back_inserter(times));
  return times;
}

TEST(Analysis, FindsBeatsAndOnsetsAtAnyTempoAndLevel) {
  const Sandbox box;
  for (const Groove& groove : {Groove{92, 20}, Groove{128, 20, 0.4, 0.02}, Groove{147, 20}}) {
    writeSound(box, "a.wav", groove.samples());
    for (const std::string flag : {"", " --live"}) {
      const auto found = nlohmann::json::parse(box.run("spindrift analyze a.wav --json" + flag));
      EXPECT_NEAR(found["tempo"], groove.tempo, 0.5) << flag;
      EXPECT_GT(agreement(found["beats"], groove.kicks(), 0.03, flag.empty() ? 0 : 6), 0.97)
          << groove.tempo << flag;
      EXPECT_GT(agreement(found["onsets"], strokesOf(groove), 0.02), 0.97) << groove.tempo;
    }
  }
}

TEST(Analysis, LiveTrackingDoesNotLookAhead) {
  const Sandbox box;
  std::vector<float> samples = Groove{120, 10}.samples();
  const Song shorter(writeSound(box, "a.wav", samples), BeatTracking::live);
  std::ranges::copy(Groove{151, 20}.samples(), std::back_inserter(samples));
  const Song longer(writeSound(box, "b.wav", samples), BeatTracking::live);
  ASSERT_GT(shorter.beats().size(), 10);
  EXPECT_TRUE(std::equal(shorter.beats().begin(), shorter.beats().end(), longer.beats().begin()));
  EXPECT_NEAR(longer.beats().back() - longer.beats().rbegin()[10], 600 / 151.0, 0.03);
}

TEST(Analysis, SilenceAndNoiseHaveNoBeat) {
  const Sandbox box;
  for (const char* source : {"anullsrc=d=30", "anoisesrc=d=30:seed=1",
                             "anoisesrc=d=30:c=pink:seed=2", "anoisesrc=d=30:c=brown:seed=3"}) {
    box.run(fmt::format("ffmpeg -v error -y -f lavfi -i {} a.wav", source));
    for (const BeatTracking tracking : {BeatTracking::offline, BeatTracking::live}) {
      const Song song(box / "a.wav", tracking);
      EXPECT_EQ(song.tempo(), 0) << source;
      EXPECT_THAT(song.beats(), testing::IsEmpty()) << source;
    }
  }
}

TEST(Songs, OfEveryFormatLayoutAndRateKeepTheirTime) {
  const Sandbox box;
  const Groove groove{120, 6};
  for (const auto& [name, options] : {std::pair("a.mp3", "-ac 2"),
                                      {"-é 100%.flac", "-ar 96000 -ac 6"},
                                      {"c:d.ogg", "-ar 22050"},
                                      {"e.wav", "-ar 11025 -c:a pcm_u8"},
                                      {"f.m4a", "-ac 6"},
                                      {"sub.wav", "-af 'pan=5.1|LFE=c0'"}}) {
    const Song song(writeSound(box, name, groove.samples(), options), BeatTracking::offline);
    EXPECT_NEAR(song.seconds(), 6, 0.03) << name;
    EXPECT_GT(agreement(song.beats(), groove.kicks(), 0.025), 0.9) << name;
    EXPECT_THAT(song.warnings(), testing::IsEmpty()) << name;
  }
}

TEST(Songs, ThatAreCutOrHoldNoSoundSaySo) {
  const Sandbox box;
  for (const std::string name : {"a.mp3", "a.flac", "a.wav", "a.m4a"}) {
    writeSound(box, name, Groove{120, 6}.samples());
    box.write("cut-" + name, box.read(name).substr(0, box.read(name).size() / 8 * 4));
    const Outcome outcome = box.attempt("spindrift analyze cut-" + name);
    EXPECT_THAT(outcome.err, HasSubstr("is cut short or damaged")) << name;
    EXPECT_EQ(outcome.status, name == "a.m4a" ? 2 : 0) << name;
  }
  box.run("spindrift render --audio cut-a.flac --size 32x18 --count 1k --fps 5 -o cut.mp4");
  box.run(
      "ffmpeg -v error -f lavfi -i color=d=1 mute.mp4; ffmpeg -v error -f lavfi -i "
      "anullsrc=r=100:cl=mono -t 15000 -c:a pcm_u8 long.wav");
  box.write("list.mp3", "ffconcat version 1.0\nfile a.wav\n");
  for (const auto& [file, message] : {std::pair("mute.mp4", "it holds no sound"),
                                      {"long.wav", "over the limit of 4 hours"},
                                      {"list.mp3", "is no MP3"},
                                      {"none.mp3", "none.mp3"},
                                      {"system", "only the window can listen"}}) {
    const Outcome outcome = box.attempt(fmt::format("spindrift render --audio {} -o x.png", file));
    EXPECT_EQ(outcome.status, 2) << file;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(Signals, TellTheKickFromTheHatsInAQuietSongAsInALoudOne) {
  using enum SignalKind;
  const Sandbox box;
  for (const double gain : {1.0, 0.05}) {
    const Song song(writeSound(box, "a.wav", Groove{.gain = gain}.samples()),
                    BeatTracking::offline);
    const auto valueAt = [&](Signal signal, double seconds) {
      signal.decay = 0.05;
      return song.history().valueOf(signal, {}, seconds);
    };
    constexpr double kick = 8.25 + 0.03;
    constexpr double hat = 8.5 + 0.03;
    for (const Signal& low :
         {Signal{bass}, {bassHit}, {beat}, {.kind = band, .lowHertz = 40, .highHertz = 200}}) {
      EXPECT_GT(valueAt(low, kick), 0.5) << static_cast<int>(low.kind);
      EXPECT_LT(valueAt(low, hat), 0.1) << static_cast<int>(low.kind);
    }
    for (const Signal& high : {Signal{treble}, {trebleHit}}) {
      EXPECT_GT(valueAt(high, hat), 0.5) << static_cast<int>(high.kind);
      EXPECT_LT(valueAt(high, kick), 0.1) << static_cast<int>(high.kind);
    }
    EXPECT_NEAR(valueAt({phase}, 8.5), 0.5, 0.06);
    EXPECT_EQ(valueAt({level}, 100), 0);
  }
}

TEST(Signals, RiseInTheirAttackAndFallByTheirDecay) {
  SpectrumHistory history(1000);
  for (int frame = 0; frame < 300; ++frame) {
    history.add({});
  }
  const Signal beat{.kind = SignalKind::beat, .attack = 0.1, .decay = 0.3};
  const Meter meter{.tempo = 10, .firstBeat = 1};
  EXPECT_EQ(history.valueOf(beat, meter, 0.98), 0);
  EXPECT_NEAR(history.valueOf(beat, meter, 1.04), 0.5, 0.01);
  EXPECT_NEAR(history.valueOf(beat, meter, 1.4), std::exp(-1), 0.02);
  EXPECT_EQ(history.countOf(SignalKind::beat, {120, 0.1}, 0, 2.9), 6);
  EXPECT_EQ(history.countOf(SignalKind::beat, {120, 0.1, 2}, 0, 2.9), 12);
  EXPECT_EQ(history.countOf(SignalKind::beat, {120, 0.1, 0.5}, 0, 2.9), 3);
  EXPECT_EQ(history.countOf(SignalKind::beat, {120, 0.1}, 0.6, 2.9), 3);
  EXPECT_EQ(history.countOf(SignalKind::bar, {120, 0.1}, 0, 2.9), 2);
}

}  // namespace
}  // namespace spindrift::test
