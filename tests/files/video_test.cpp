// What becomes of a video with other ffmpegs and damaged songs, and of a render whose name is
// taken.

#include "export/exporter.hpp"
#include "support/music.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

struct Video : testing::Test {
  Sandbox box;
  const std::string render = "spindrift render s.toml --size 64x36 --fps 10 --duration 1 ";

  Video() { box.write("s.toml", "[[layer]]\ncount = 100"); }

  /// Runs a command with a script in front of ffmpeg, which it calls as $real.
  [[nodiscard]] Outcome withWrapper(const std::string& script, const std::string& command) const {
    box.write("bin/ffmpeg", "#!/bin/bash\n" + script);
    return box.attempt("chmod +x bin/ffmpeg; real=$(which ffmpeg) PATH=$PWD/bin:$PATH " + command);
  }

  [[nodiscard]] std::string framesOf(const std::string& file) const {
    return box.run(
        "ffprobe -v error -count_frames -select_streams v -show_entries stream=nb_read_frames -of "
        "csv=p=0 " +
        file);
  }
};

TEST_F(Video, SurvivesDamagedFramesInItsSong) {
  box.run(R"(ffmpeg -v error -f lavfi -i sine=d=2 song.mp3
for at in 2000 3000 4000; do
  head -c 500 /dev/zero | tr '\0' '\377' | dd of=song.mp3 bs=1 seek=$at conv=notrunc status=none
done)");
  box.run(render + "--audio song.mp3 -o a.mp4");
  EXPECT_EQ(framesOf("a.mp4"), "10\n");
}

TEST_F(Video, IsJudgedByItsFramesWhateverFfmpegSays) {
  const std::string afterEncoding =
      R"("$real" "$@"; [[ $* == *rawvideo* ]] || exit 0; o=${*: -1}; )";
  EXPECT_EQ(withWrapper(afterEncoding + "echo Error in a packet >&2", render + "-o a.mp4").status,
            0);
  EXPECT_EQ(framesOf("a.mp4"), "10\n");

  box.write("b.mov", "old");
  const Outcome failed = withWrapper(afterEncoding + "exit 69", render + "-o b.mov");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, testing::ContainsRegex("kept as .*b-2.mov"));
  EXPECT_EQ(framesOf("b-2.mov"), "10\n");

  for (const std::string file : {"c.mp4", "c.webm", "c.mov"}) {
    box.write(file, "old");
    const std::string cutShort = R"(truncate -s -200 "${o#file:}"; echo disk full >&2)";
    EXPECT_EQ(withWrapper(afterEncoding + cutShort, render + "-o " + file).status, 1);
    EXPECT_EQ(box.read(file), "old");
  }
}

TEST_F(Video, UsesAnotherEncoderOrSaysWhatToInstall) {
  const std::string lacking =
      R"([[ $* == *-encoders ]] || exec "$real" "$@"; "$real" "$@" | grep -v 'libopus\|264')";
  writeSound(box, "song.flac", Groove{120, 2}.samples());
  EXPECT_EQ(withWrapper(lacking, render + "--audio song.flac -o a.webm").status, 0);
  EXPECT_EQ(box.run("ffprobe -v error -show_entries stream=codec_name -of csv=p=0 a.webm"),
            "vp9\nvorbis\n");
  EXPECT_THAT(withWrapper(lacking, render + "-o a.mp4").err,
              HasSubstr("no H.264 encoder; install a full build, which has libx264"));
}

TEST_F(Video, ProResFramesDeclareTheVersionThatHasAlpha) {
  writeSound(box, "song.flac", Groove{120, 2}.samples());
  box.run(render + "--audio song.flac --transparent -o a.mov");
  const std::string bytes = box.read("a.mov");
  std::string versions;
  for (std::size_t at = 0; (at = bytes.find("icpf", at + 1)) != std::string::npos;) {
    versions += std::to_string(bytes.at(at + 7));
  }
  EXPECT_EQ(versions, "1111111111");
  EXPECT_EQ(framesOf("a.mov"), "10\n");
}

TEST_F(Video, ShowsNoBandsInADarkGradient) {
  box.write("s.toml", R"(background = "#0b0e1c"
size = [320, 176]
trails.fade = 0
layer = [{ count = 1, life = 9, shape = "glow", size = 2400, name = "a", emitter = { emission = "once", speed = 0 } }])");
  for (const auto& [file, color] :
       {std::pair("a.mp4", "#304060"), {"a.mp4", "#283860"}, {"a.webm", "#304060"}}) {
    const std::string luma =
        box.run(fmt::format("spindrift render s.toml --set 'layer.a.color={1}' --at 1 --duration "
                            "0.1 -o {0}; ffmpeg -v error "
                            "-i {0} -vf extractplanes=y -f rawvideo -",
                            file, color));
    ASSERT_EQ(luma.size(), 6 * 320 * 176);
    int flat = 0;
    for (std::size_t block = 0; block < luma.size() / 64; ++block) {
      std::string levels;
      for (int row = 0; row < 8; ++row) {
        levels += luma.substr((block / 40 * 8 + row) * 320 + block % 40 * 8, 8);
      }
      flat += levels.find_first_not_of(levels[0]) == std::string::npos;
    }
    EXPECT_LT(flat, 0.05 * luma.size() / 64) << file;
  }
}

// On Windows, a player that has the file open blocks the rename in the same way.
TEST(FinishedRender, IsKeptIfItsNameHasBeenTaken) {
  for (const std::string type : {".mp4", ".png", ".tif"}) {
    const Sandbox box;
    const auto backend = makeBackend("cpu");
    ExportRequest request{.output = (box / ("a" + type)).string(), .size = Size{16, 16}};
    request.sheet = type == ".png" ? std::optional(Size{2, 1}) : std::nullopt;
    Exporter exporter(*backend, sceneOf("duration = 0.1\n[[layer]]\ncount = 9"), request);
    box.write("a" + type + "/in the way", "");
    EXPECT_THAT(
        [&] {
          while (exporter.advance()) {
          }
        },
        testing::ThrowsMessage<Failure>(HasSubstr("kept as " + (box / ("a-2" + type)).string())));
    box.run("ffmpeg -v error -i a-2" + type + " -f null -");
    EXPECT_TRUE(type != ".png" || !box.read("a.json").empty());
  }
}

}  // namespace
}  // namespace spindrift::test
