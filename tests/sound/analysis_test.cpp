// Decoding sound files, and finding their beats, onsets and signals.

#include <cstring>
#include <nlohmann/json.hpp>
#include <random>

#include "base/numbers.hpp"
#include "sound/song.hpp"
#include "support/music.hpp"

namespace spindrift::test {
namespace {

std::vector<double> strokesOf(const Groove& groove) {
  std::vector<double> times = groove.kicks();
  std::ranges::copy(groove.hats(), std::back_inserter(times));
  return times;
}

/// Makes a file from an ffmpeg source, such as `anoisesrc=d=5`.
Song songFrom(const Sandbox& box, const std::string& source) {
  box.run(fmt::format("ffmpeg -v error -y -f lavfi -i \"{}\" -c:a pcm_f32le a.wav", source));
  return {box / "a.wav", BeatTracking::offline};
}

/// A signal's value at each frame, from `from` seconds to the song's end.
std::vector<double> curveOf(const Song& song, SignalKind kind, double from = 0) {
  std::vector<double> values;
  for (auto frame = std::lround(from * spectrumFrameRate);
       real(frame) < song.seconds() * spectrumFrameRate; ++frame) {
    values.push_back(song.history().valueOf({kind}, {}, real(frame) / spectrumFrameRate));
  }
  return values;
}

void expectSameSignals(const Song& song, const Song& original, double from) {
  using enum SignalKind;
  for (const SignalKind kind : {level, bass, mid, treble, bassHit, beat}) {
    EXPECT_THAT(curveOf(song, kind, from),
                testing::Pointwise(testing::DoubleNear(0.08), curveOf(original, kind, from)))
        << static_cast<int>(kind);
  }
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

TEST(Analysis, BeatsStopWhenNoiseFollowsTheMusic) {
  const Sandbox box;
  for (const float hiss : {0.002F, 0.2F}) {
    std::vector<float> samples = Groove{120, 10}.samples();
    std::minstd_rand random;
    std::generate_n(std::back_inserter(samples), 12 * musicRate,
                    [&] { return hiss * (static_cast<float>(random() % 2001) / 1000 - 1); });
    writeSound(box, "a.wav", samples);
    for (const BeatTracking tracking : {BeatTracking::offline, BeatTracking::live}) {
      const Song song(box / "a.wav", tracking);
      ASSERT_GT(song.beats().size(), 10);
      EXPECT_GT(song.beats().back(), 9.7) << hiss;
      EXPECT_LT(song.beats().back(), 13) << hiss;
    }
  }
}

TEST(Analysis, LiveBeatsStopWhenApplauseFollowsTheMusic) {
  const Sandbox box;
  std::vector<float> samples = Groove{120, 10}.samples();
  std::minstd_rand random;
  float clap = 0;
  std::generate_n(std::back_inserter(samples), 10 * musicRate, [&] {
    clap = random() % (musicRate / 12) == 0 ? 0.3F : clap * 0.998F;
    return clap * (static_cast<float>(random() % 2001) / 1000 - 1);
  });
  const Song song(writeSound(box, "a.wav", samples), BeatTracking::live);
  ASSERT_GT(song.beats().size(), 10);
  EXPECT_LT(song.beats().back(), 15);
}

TEST(Analysis, ASoftStrokeOnEveryBeatOutweighsFewerLoudOnesBetween) {
  const Sandbox box;
  // The numbers of ffmpeg's own random() change from one version to the next.
  const std::string noise = "st(0,mod(ld(0)*1664525+1013904223,4294967296))/4294967296";
  const std::string stroke = "(" + noise + "-0.5+sin(2*PI*80*t))*exp(-40*mod(t,0.25))";
  songFrom(box, "aevalsrc='" + stroke + "*if(lt(mod(t,0.5),0.25),0.2,0.6*lt(mod(t,2),1.5))':d=15");
  std::vector<double> beats(30);
  for (int beat = 0; beat < 30; ++beat) {
    beats[beat] = beat / 2.0;
  }
  for (const BeatTracking tracking : {BeatTracking::offline, BeatTracking::live}) {
    EXPECT_GT(agreement(Song(box / "a.wav", tracking).beats(), beats, 0.04, 4.9), 0.9);
  }
}

TEST(Songs, ThatWereWrittenToAPipeAreWhole) {
  const Sandbox box;
  writeSound(box, "a.wav", Groove{120, 1}.samples());
  box.run(
      "ffmpeg -v error -i a.wav -f wav - >piped.wav -rf64 always -f wav pipe:3 3>rf64.wav "
      "-f flac pipe:4 4>piped.flac -f ogg pipe:5 5>piped.ogg");
  std::vector<std::string> names{"piped.wav", "rf64.wav", "piped.flac", "piped.ogg"};
  // Other writers leave these sizes in the header.
  for (const std::uint32_t size : {0U, 0x7fff'f000U, 0x8000'0000U}) {
    std::string bytes = box.read("piped.wav");
    std::memcpy(&bytes[4], &size, sizeof size);
    std::memcpy(&bytes[bytes.find("data") + 4], &size, sizeof size);
    box.write(names.emplace_back(fmt::format("{}.wav", size)), bytes);
  }
  for (const std::string& name : names) {
    const Song song(box / name, BeatTracking::offline);
    EXPECT_NEAR(song.seconds(), 1, 0.01) << name;
    EXPECT_THAT(song.warnings(), testing::IsEmpty()) << name;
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
  for (const std::string name : {"a.mp3", "a.flac", "a.wav", "a.m4a", "a.ogg", "a.opus", "a.mka"}) {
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
  writeSound(box, "ten.wav", Groove{120, 1}.samples(), "-af 'pan=10C|c0=c0'");
  box.write("list.mp3", "ffconcat version 1.0\nfile a.wav\n");
  for (const auto& [file, message] : {std::pair("mute.mp4", "it holds no sound"),
                                      {"long.wav", "over the limit of 4 hours"},
                                      {"list.mp3", "is no MP3"},
                                      {"ten.wav", "which speakers its 10 channels are for"},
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

TEST(Signals, AreTheSameWithAnInvertedChannelOrAnOffsetOrAtALowVolume) {
  const Sandbox box;
  const std::vector<float> samples = Groove{120, 6}.samples();
  const Song original(writeSound(box, "a.wav", samples), BeatTracking::offline);
  for (const char* filter : {"pan=stereo|c0=c0|c1=-1*c0", "pan=quad|c2=c0|c3=-1*c0",
                             "aeval=val(0)+0.2", "volume=-40dB"}) {
    SCOPED_TRACE(filter);
    const Song song(
        writeSound(box, "b.wav", samples, fmt::format("-af '{}' -c:a pcm_f32le", filter)),
        BeatTracking::offline);
    EXPECT_THAT(song.warnings(), testing::IsEmpty());
    expectSameSignals(song, original, 1);
  }
}

TEST(Signals, RestInRoomNoiseHumAndAConstantOffset) {
  using enum SignalKind;
  const Sandbox box;
  for (const char* source :
       {"aevalsrc=0.05:d=10", "anoisesrc=d=10:c=pink:a=0.005:seed=1",
        "anoisesrc=d=10:c=brown:a=0.01:seed=2", "anoisesrc=d=10:a=0.01:seed=3",
        "aevalsrc=0.003*sin(2*PI*50*t)+0.001*sin(2*PI*150*t)+0.0005*random(0):d=10"}) {
    const Song song = songFrom(box, source);
    for (const SignalKind kind : {level, bass, mid, treble, hit, bassHit, midHit, trebleHit}) {
      EXPECT_LT(std::ranges::max(curveOf(song, kind)), 0.02) << source << static_cast<int>(kind);
    }
  }
}

TEST(Signals, FollowAHeldNoteButNotTheHissBehindIt) {
  const Sandbox box;
  const Song song = songFrom(box, "aevalsrc=0.1*sin(2*PI*80*t)+0.002*random(0):d=8");
  EXPECT_GT(std::ranges::min(curveOf(song, SignalKind::bass, 1)), 0.4);
  EXPECT_LT(std::ranges::max(curveOf(song, SignalKind::treble)), 0.02);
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
