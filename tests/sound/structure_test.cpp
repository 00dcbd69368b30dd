// A song's energy and sections, and shows that are cut to them.

#include <nlohmann/json.hpp>

#include "import/auto_cut.hpp"
#include "scene/audio.hpp"
#include "scene/builtin.hpp"
#include "sound/sections.hpp"
#include "support/music.hpp"

namespace spindrift::test {
namespace {

using ArrangedSong = testing::TestWithParam<Arrangement>;
INSTANTIATE_TEST_SUITE_P(Piece, ArrangedSong, testing::Values(house),
                         [](const auto& test) { return testName(test.param.name); });
INSTANTIATE_TEST_SUITE_P(Slow, ArrangedSong, testing::Values(hipHop, drumAndBass),
                         [](const auto& test) { return testName(test.param.name); });

TEST_P(ArrangedSong, HasItsSectionsAndAnEnergyThatFollowsThem) {
  const Sandbox box;
  const Arrangement& piece = GetParam();
  const std::string file = writeSound(box, "a.wav", piece.samples());
  const Song song(file, BeatTracking::offline);
  const std::vector<SongSection> sections = sectionsOf(song);
  // The roll doubles its pace halfway through the build-up.
  const auto near = [&](double part) {
    // A section starts on a beat as it was heard, and drum and bass is heard at 2/3 of its tempo.
    const double start = piece.startOf(1) * part;
    const double beat =
        std::ranges::min(song.beats(), {}, [&](double at) { return std::abs(at - start); });
    return testing::Field(&SongSection::start,
                          testing::AnyOf(testing::DoubleNear(start, 0.15), beat));
  };
  EXPECT_THAT(sections, testing::ElementsAre(near(0), near(1), near(1.5), near(2), near(3)));
  const auto energyIn = [&](const Song& heard, double part, double later = 0) {
    return heard.history().valueOf({SignalKind::energy}, {}, piece.startOf(1) * part + later);
  };
  EXPECT_LT(energyIn(song, 0.7), 0.15);
  EXPECT_GT(energyIn(song, 1.9), energyIn(song, 1.2) + 0.1);
  EXPECT_LT(energyIn(song, 1.95), 0.6);
  EXPECT_GT(energyIn(song, 2, 0.4), 0.8);
  EXPECT_NEAR(energyIn(song, 2.5), energyIn(song, 2.5, 0.2), 0.04);
  EXPECT_LT(energyIn(song, 3, 3), 0.2);
  // Live, an intro is the loudest thing so far, but the ending is known to be quiet.
  const Song live(file, BeatTracking::live);
  EXPECT_GT(energyIn(live, 2.5), 0.9);
  EXPECT_LT(energyIn(live, 3.5), 0.25);
}

TEST(SongStructure, ASteadyGrooveAndSilenceAreOneSectionEach) {
  const Sandbox box;
  writeSound(box, "a.wav", Groove{120, 40, 0}.samples());
  writeSound(box, "b.wav", std::vector<float>(std::size_t{20} * musicRate));
  const auto sectionsIn = [&](const std::string& name) {
    return nlohmann::json::parse(box.run("spindrift analyze --json " + name))["sections"];
  };
  EXPECT_EQ(sectionsIn("a.wav").size(), 1);
  EXPECT_EQ(sectionsIn("b.wav"),
            nlohmann::json::parse(R"([{"start": 0, "end": 20, "energy": 0}])"));
}

TEST(SongStructure, AnIntervalLeavesOutHitsThatComeSooner) {
  const Sandbox box;
  const Song song(writeSound(box, "a.wav", fastDrums({5}, 4)), BeatTracking::offline);
  const auto jumpsWith = [&](double interval) {
    int jumps = 0;
    for (int frame = 1; frame < 400; ++frame) {
      const auto at = [&](int index) {
        return song.history().valueOf(
            {.kind = SignalKind::hit, .attack = 0, .decay = 0.02, .interval = interval}, {},
            index / 100.0);
      };
      jumps += at(frame) > at(frame - 1) + 0.5 ? 1 : 0;
    }
    return jumps;
  };
  EXPECT_NEAR(jumpsWith(0), 20, 1);
  EXPECT_NEAR(jumpsWith(0.34), 10, 1);
}

TEST(SongStructure, AutoCutGivesCalmScenesToQuietSections) {
  const Sandbox box;
  writeSound(box, "song.wav", house.samples());
  for (const auto& [name, period] : {std::pair("wild", 0.4), {"calm", 60.0}, {"middling", 6.0}}) {
    box.write(
        fmt::format("{}.toml", name),
        fmt::format("[[layer]]\ncount = 9\nshape = 'disc'\nsize = 300\nlife = 0.05\nemitter.at = "
                    "{{ wave = 'sine', center = [640, 360], amplitude = [400, 0], period = {} }}",
                    period));
  }
  box.run("spindrift convert wild.toml calm.toml middling.toml song.wav --auto-cut -o show.toml");
  const Scene show = readScene(box / "show.toml");
  const auto isCue = [&](const char* name, double part) {
    return testing::AllOf(
        testing::Field(&Cue::scene, testing::EndsWith(name)),
        testing::Field(&Cue::at, testing::DoubleNear(house.startOf(1) * part, 0.06)));
  };
  EXPECT_THAT(show.cues,
              testing::ElementsAre(isCue("calm.toml", 0), isCue("middling.toml", 1), testing::_,
                                   isCue("wild.toml", 2), isCue("calm.toml", 3)));
  EXPECT_EQ(show.cues.at(3).fade, 0);

  Audio late = show.audio;
  late.start = 25;
  const std::vector<Cue> cues = autoCut(late, {});
  ASSERT_EQ(cues.size(), 3);
  EXPECT_EQ(cues[0].at, 0);
  EXPECT_NEAR(cues[1].at, house.startOf(2) - 25, 0.06);
  EXPECT_EQ(cues[1].scene, musicSceneNames.back());
  EXPECT_THAT(box.attempt("spindrift render calm.toml wild.toml --auto-cut -o a.mp4").err,
              HasSubstr("name a song"));
}

TEST(SongStructure, ALongSongIsAnalysedOnceUntilItOrItsCacheChanges) {
  const Sandbox box;
  writeSound(box, "loop.wav", Groove{120, 2, 0}.samples(), "-ar 8000");
  const std::string analyze = "XDG_CACHE_HOME=$PWD/cache spindrift analyze long.wav --json";
  const std::string withoutFfmpeg = "PATH=" SPINDRIFT_PROGRAM_DIR " " + analyze;
  const std::string first =
      box.run("ffmpeg -v error -stream_loop 150 -i loop.wav long.wav && " + analyze);
  EXPECT_EQ(box.run(withoutFfmpeg), first);
  box.run("printf x | dd of=$(echo cache/spindrift/songs/*) bs=1 seek=9999 conv=notrunc");
  EXPECT_NE(box.attempt(withoutFfmpeg).status, 0);
  EXPECT_EQ(box.run(analyze), first);
  box.run("touch long.wav");
  EXPECT_NE(box.attempt(withoutFfmpeg).status, 0);
}

}  // namespace
}  // namespace spindrift::test
