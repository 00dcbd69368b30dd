// Videos as phones and editors write them, as backdrops and as emitters.

#include <iterator>
#include <numeric>
#include <sstream>

#include "image/png.hpp"
#include "scene/reader.hpp"
#include "support/engine.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using Rgb = std::array<int, 3>;
/// The quarters of the test card, in reading order.
constexpr std::array<Rgb, 4> cardColors{
    {{200, 40, 30}, {30, 180, 60}, {20, 30, 210}, {224, 172, 140}}};

struct Clips : testing::Test {
  Sandbox box;

  Clips() {
    Image card({128, 72});
    for (int y = 0; y < 72; ++y) {
      for (int x = 0; x < 128; ++x) {
        const Rgb& color = cardColors.at(y / 36 * 2 + x / 64);
        std::ranges::copy(std::array{color[0], color[1], color[2], 255}, card.at(x, y));
      }
    }
    box.write("card.png", encodePng(card));
    box.write("empty.toml", "");
  }

  void encodeCard(const std::string& options) const {
    box.run("ffmpeg -v error -y -loop 1 -framerate 10 -t 0.5 -i card.png " + options);
  }

  /// Frame n of the 30 has the grey level 8n, and shows from the time that `when` gives for N.
  void encodeCounter(const std::string& name, const std::string& when = "N/10") const {
    box.run(fmt::format(
        "ffmpeg -v error -f lavfi -i "
        "'color=s=32x18:r=10:d=3,format=gbrp,geq=r=8*N:g=8*N:b=8*N,settb=1/1000,"
        "setpts=({})/TB' -fps_mode passthrough -enc_time_base 1/1000 -c:v libx264rgb -qp 0 -g 7 {}",
        when, name));
  }

  [[nodiscard]] Image still(const std::string& file, const std::string& options = "") const {
    box.run(
        fmt::format("spindrift render empty.toml --backend cpu --backdrop {} --at 0 {} -o out.png",
                    file, options));
    return box.image("out.png");
  }

  /// The numbers of the counter's frames that a render shows.
  [[nodiscard]] std::vector<int> shown(const std::string& options) const {
    const std::string bytes =
        box.run("spindrift render empty.toml --backend cpu -o - --backdrop " + options);
    std::vector<int> numbers;
    for (std::size_t at = 0; at < bytes.size(); at += std::size_t{32} * 18 * 4) {
      numbers.push_back((static_cast<std::uint8_t>(bytes[at]) + 4) / 8);
    }
    return numbers;
  }

  [[nodiscard]] std::string streamsOf(const std::string& file, const std::string& entries) const {
    return box.run(
        fmt::format("ffprobe -v error -show_entries stream={} -of csv=p=0 {}", entries, file));
  }

  [[nodiscard]] std::string refusal(const std::string& arguments) const {
    const Outcome outcome = box.attempt("spindrift render --backend cpu " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    return outcome.err;
  }
};

void expectCard(const Image& image, Size size, std::array<int, 4> order = {0, 1, 2, 3},
                int within = 3) {
  ASSERT_EQ(image.size, size);
  for (int quarter = 0; quarter < 4; ++quarter) {
    const auto pixel = pixelAt(image, size.width * (1 + quarter % 2 * 2) / 4,
                               size.height * (1 + quarter / 2 * 2) / 4);
    for (int channel = 0; channel < 3; ++channel) {
      EXPECT_NEAR(pixel.at(channel), cardColors.at(order.at(quarter)).at(channel), within)
          << "quarter " << quarter;
    }
  }
}

TEST_F(Clips, KeepTheirColoursInEachRangeAndMatrix) {
  for (const auto& [matrix, tag] : {std::pair("bt601", "smpte170m"), {"bt709", "bt709"}}) {
    for (const char* range : {"tv", "pc"}) {
      SCOPED_TRACE(fmt::format("{} {}", matrix, range));
      encodeCard(
          fmt::format("-vf scale=out_color_matrix={0}:out_range={2},format=yuv420p -colorspace {1} "
                      "-color_range {2} -qp 0 a.mp4",
                      matrix, tag, range));
      expectCard(still("a.mp4"), {128, 72});
    }
  }
}

TEST_F(Clips, WithoutTagsAreBt709IfTheyAreHighDefinition) {
  encodeCard("-vf scale=1280:720:out_color_matrix=bt709,format=yuv420p -preset ultrafast hd.mp4");
  expectCard(still("hd.mp4"), {1280, 720});
  encodeCard("-pix_fmt yuv420p -qp 0 sd.mp4");
  expectCard(still("sd.mp4"), {128, 72});
}

// zimg, behind ffmpeg's zscale, is the independent reference.
TEST_F(Clips, InHdrOrAWideGamutLookLikeThePictureThatTheyWereMadeFrom) {
  for (const auto& [transfer, primaries] : {std::pair("arib-std-b67", "bt2020"),
                                            {"smpte2084", "bt2020"},
                                            {"iec61966-2-1", "smpte432"}}) {
    SCOPED_TRACE(transfer);
    encodeCard(
        fmt::format("-vf "
                    "format=gbrp,zscale=tin=iec61966-2-1:pin=bt709:min=gbr:t={0}:p={1}:m=bt2020nc:"
                    "r=tv:npl=203,format=yuv420p10le "
                    "-color_trc {0} -color_primaries {1} -colorspace bt2020nc -c:v ffv1 a.mkv",
                    transfer, primaries));
    expectCard(still("a.mkv"), {128, 72}, {0, 1, 2, 3}, 8);
  }
}

TEST_F(Clips, AreUprightWithSquarePixelsAtAnySize) {
  encodeCard("-pix_fmt yuv420p -qp 0 a.mp4");
  box.run(
      "for turn in 90 180; do ffmpeg -v error -display_rotation $turn -i a.mp4 -c copy $turn.mp4 "
      "2>/dev/null ||"
      " ffmpeg -v error -i a.mp4 -c copy -metadata:s:v rotate=$turn $turn.mp4; done");
  expectCard(still("90.mp4"), {72, 128}, {1, 3, 0, 2});
  expectCard(still("180.mp4"), {128, 72}, {3, 2, 1, 0});
  encodeCard("-vf scale=96:72,setsar=4/3,format=yuv420p -qp 0 squeezed.mp4");
  expectCard(still("squeezed.mp4"), {128, 72});
  encodeCard("-vf scale=127:71,setsar=1,format=yuv420p -c:v ffv1 odd.mkv");
  expectCard(still("odd.mkv"), {127, 71});
  box.run("spindrift render empty.toml --backend cpu --backdrop odd.mkv -o odd.mp4");
  EXPECT_EQ(streamsOf("odd.mp4", "nb_frames"), "5\n");
}

TEST_F(Clips, WithAlphaShowTheBackground) {
  for (const char* format :
       {"-c:v qtrle a.mov", "-c:v libvpx-vp9 -pix_fmt yuva420p -lossless 1 a.webm"}) {
    encodeCard(fmt::format("-vf format=rgba,colorchannelmixer=aa=0.5 {}", format));
    const auto pixel = pixelAt(still(strrchr(format, ' ') + 1, "--set background=#0000ff"), 32, 18);
    EXPECT_NEAR(pixel[0], 100, 3) << format;
    EXPECT_NEAR(pixel[2], 143, 3) << format;
  }
}

TEST_F(Clips, ShowTheFrameOfEachMomentAlsoInAPieceOrAfterASeek) {
  encodeCounter("a.mp4");
  std::vector<int> all(30);
  std::iota(all.begin(), all.end(), 0);
  EXPECT_EQ(shown("a.mp4"), all);
  EXPECT_THAT(shown("a.mp4 --frames 17-19"), testing::ElementsAre(17, 18, 19));
  EXPECT_THAT(shown("a.mp4 --fps 25 --frames 49-53"), testing::ElementsAre(19, 20, 20, 20, 21));
  EXPECT_THAT(shown("a.mp4 --set backdrop.start=2.6"), testing::ElementsAre(26, 27, 28, 29));
}

TEST_F(Clips, WithAVariableRateShowEachFrameForAsLongAsItLasts) {
  encodeCounter("a.mp4", "N*N/300");
  const std::vector<int> all = shown("a.mp4 --fps 20 --duration 2.5");
  ASSERT_EQ(all.size(), 50);
  for (int frame = 0; frame < 50; ++frame) {
    EXPECT_EQ(all[frame], static_cast<int>(std::sqrt(frame * 15 + 0.5))) << frame;
  }
  EXPECT_THAT(shown("a.mp4 --fps 20 --frames 43-46"), testing::ElementsAreArray(&all[43], 4));
}

TEST_F(Clips, WithReorderedFramesAreSoughtExactly) {
  encodeCounter("slow.mp4", R"(if(lt(N\,10)\,N/30\,N/5))");
  box.run(
      "ffmpeg -v error -i slow.mp4 -fps_mode passthrough -enc_time_base 1/1000 -pix_fmt yuv444p "
      "-crf "
      "1 -x264-params open-gop=1:keyint=11:bframes=3:b-adapt=0:scenecut=0 a.mp4");
  const std::vector<int> all = shown("a.mp4 --fps 10 --duration 5");
  for (const int first : {8, 19, 43}) {
    EXPECT_THAT(shown(fmt::format("a.mp4 --fps 10 --frames {}-{}", first, first + 2)),
                testing::ElementsAreArray(&all.at(first), 3))
        << first;
  }
}

TEST_F(Clips, ThatChangeSizeKeepTheirTime) {
  encodeCounter("a.mp4");
  box.run(R"(ffmpeg -v error -i a.mp4 -vf trim=0:1.5 -pix_fmt yuv444p -qp 0 -r 10 first.h264
ffmpeg -v error -i a.mp4 -vf trim=start=1.5,setpts=PTS-STARTPTS,scale=64:36 -pix_fmt yuv444p -qp 0 -r 10 second.h264
cat first.h264 second.h264 > both.h264; ffmpeg -v error -r 10 -i both.h264 -c copy both.mp4)");
  const std::vector<int> all = shown("both.mp4");
  ASSERT_EQ(all.size(), 30);
  for (int frame = 0; frame < 30; ++frame) {
    EXPECT_NEAR(all[frame], frame, frame == 14 ? 1 : 0);
  }
}

TEST_F(Clips, KeepAPictureAndASoundThatBeginApartInStep) {
  encodeCounter("a.mp4");
  box.run(
      R"(ffmpeg -v error -itsoffset 1 -i a.mp4 -f lavfi -i 'sine=d=6,volume=0:enable=lt(t\,2)' -c:v copy -c:a flac late.mkv
spindrift render empty.toml --backend cpu --backdrop late.mkv -o late.mov
ffmpeg -v error -i a.mp4 -itsoffset 1 -f lavfi -i sine=d=1 -pix_fmt yuv420p beep.ts
spindrift render empty.toml --backend cpu --backdrop beep.ts --loop 1.5 --duration 3 -o beep.mov)");
  EXPECT_THAT(shown("late.mkv"), testing::SizeIs(30));
  EXPECT_THAT(shown("late.mkv --frames 20-21"), testing::ElementsAre(20, 21));
  const auto onsetsOf = [&](const std::string& file) {
    std::istringstream times(
        box.run("ffmpeg -i " + file +
                " -af silencedetect=d=0.2 -f null - 2>&1 | grep -oP 'silence_end: \\K[0-9.]+'"));
    return std::vector<double>(std::istream_iterator<double>(times), {});
  };
  using testing::DoubleNear;
  EXPECT_THAT(onsetsOf("late.mov"), testing::ElementsAre(DoubleNear(1, 0.03)));
  EXPECT_THAT(onsetsOf("beep.mov"),
              testing::ElementsAre(DoubleNear(1, 0.03), DoubleNear(2.5, 0.03)));
}

TEST_F(Clips, ThatEndEarlyHoldTheirLastFrameAndSaySo) {
  encodeCounter("a.mp4");
  EXPECT_THAT(shown("a.mp4 --frames 28-31"), testing::ElementsAre(28, 29, 29, 29));
  EXPECT_THAT(shown("a.mp4 --frames 900-900"), testing::ElementsAre(29));
  EXPECT_THAT(
      box.attempt(
             "spindrift render empty.toml --backend cpu --backdrop a.mp4 --duration 4 -o b.mp4")
          .err,
      HasSubstr("a.mp4 ends after 3 s"));
  EXPECT_THAT(refusal("empty.toml --backdrop a.mp4 --set backdrop.start=5 -o b.png"),
              HasSubstr("3 s long"));
}

TEST_F(Clips, GiveAnExportTheirSizeRateLengthAndSound) {
  box.run(
      "ffmpeg -v error -f lavfi -i testsrc2=s=90x160:r=30000/1001:d=1 -f lavfi -i "
      "'sine=d=1,volume=0:enable=lt(t\\,0.5)' "
      "-metadata location=+48.85+002.29/ -pix_fmt yuv420p phone.mp4");
  box.run("spindrift render phone.mp4 --backend cpu -o a.mp4");
  EXPECT_EQ(streamsOf("a.mp4", "codec_type,width,height,r_frame_rate"),
            "video,90,160,30000/1001\naudio,0/0\n");
  EXPECT_THAT(streamsOf("a.mp4", "nb_frames"), testing::StartsWith("30\n"));
  EXPECT_THAT(box.run("ffmpeg -i a.mp4 -af silencedetect=d=0.2 -f null - 2>&1"),
              testing::AllOf(testing::ContainsRegex("silence_end: 0.5[01]"),
                             testing::Not(HasSubstr("48.85"))));
  box.run("spindrift render phone.mp4 --backend cpu --set backdrop.sound=false -o mute.mp4");
  EXPECT_EQ(streamsOf("mute.mp4", "codec_type"), "video\n");
}

TEST_F(Clips, ThatCannotBeShownAreRefusedByTheirCause) {
  box.run(R"(ffmpeg -v error -f lavfi -i testsrc2=s=64x36:r=10:d=6 -movflags +faststart whole.mp4
head -c $(($(stat -c %s whole.mp4) / 2)) whole.mp4 > half.mp4; head -c 40 whole.mp4 > stub.mp4
ffmpeg -v error -f lavfi -i sine=d=1 sound.mp4)");
  EXPECT_THAT(refusal("empty.toml --backdrop half.mp4 -o a.mp4"),
              HasSubstr("half.mp4: it is cut short"));
  EXPECT_THAT(refusal("empty.toml --backdrop stub.mp4 -o a.mp4"),
              HasSubstr("stub.mp4: it is cut short"));
  EXPECT_THAT(refusal("empty.toml --backdrop sound.mp4 -o a.mp4"), HasSubstr("only sound"));
  EXPECT_THAT(refusal("snowfall --set overlay.title.image=whole.mp4 -o a.mp4"),
              HasSubstr("it is a video"));
  EXPECT_THAT(box.list(), testing::Not(testing::Contains("a.mp4")));
}

TEST_F(Clips, NeverLeadFfmpegToAnotherFile) {
  encodeCard("-pix_fmt yuv420p other.ts");
  box.write("list.mp4", "ffconcat version 1.0\nfile other.ts\n");
  box.write("stream.mp4",
            "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:0.5,\nother.ts\n#EXT-X-ENDLIST\n");
  for (const char* name : {"list.mp4", "stream.mp4"}) {
    EXPECT_THAT(refusal(fmt::format("empty.toml --backdrop {} -o a.png", name)),
                HasSubstr("Playlists are not read"));
  }
  box.write("url.toml", "backdrop.file = 'concat:other.ts'");
  EXPECT_THAT(refusal("url.toml -o a.png"), HasSubstr("No such file"));
  box.run("cp other.ts ./'-i concat:a%d.ts'");
  expectCard(still("./'-i concat:a%d.ts'"), {128, 72});
}

TEST_F(Clips, AreNeverOverwrittenAndArePacked) {
  encodeCard("-pix_fmt yuv420p a.mp4");
  const std::string original = box.read("a.mp4");
  box.write("s.toml", "backdrop.file = 'a.mp4'");
  for (const char* scene :
       {"a.mp4", "s.toml", "galaxy --backdrop a.mp4", "dissolve --image a.mp4"}) {
    EXPECT_THAT(refusal(fmt::format("{} -o ./a.mp4", scene)), HasSubstr("a.mp4"));
  }
  box.run(
      "spindrift convert s.toml --pack -o packed; rm a.mp4; spindrift render packed/s.toml "
      "--backend cpu --at 0 -o a.png");
  EXPECT_EQ(box.read("packed/a.mp4"), original);
  expectCard(box.image("a.png"), {128, 72});
}

TEST_F(Clips, OfChangingShapesDoNotWearTheStageDown) {
  encodeCard("wide.mp4");
  encodeCard("-vf transpose tall.mp4");
  box.write("s.toml", "backdrop = { file = 'tall.mp4', start = 0.2 }");
  box.run("spindrift convert s.toml --backdrop tall.mp4 -o s.toml");
  EXPECT_THAT(box.read("s.toml"), HasSubstr("start = 0.2"));
  box.run(
      "for clip in wide tall wide; do spindrift convert s.toml --backdrop $clip.mp4 -o s.toml; "
      "done");
  EXPECT_EQ(readScene(box / "s.toml").size, glm::dvec2(1280, 720));
}

TEST_F(Clips, GiveParticlesTheColoursOfTheFrameAtTheirBirth) {
  encodeCounter("a.mp4");
  const Scene scene = sceneOf(fmt::format(R"(size = [32, 18]
space = "display"
trails.fade = 0
look.dither = false
[[layer]]
count = 5000
life = 9
blend = "replace"
emitter = {{ shape = "image", image = '{}', size = [32, 18], speed = 0, emission = "once", start = 1.25 }})",
                                          (box / "a.mp4").string()));
  EXPECT_EQ(pixelAt(Play("cpu", scene).frame(170), 16, 9)[0], 12 * 8);
}

TEST_F(Clips, EmitWhereTheyMoveAndTheSameOnBothBackendsAndAfterASeek) {
  box.run(
      "ffmpeg -v error -f lavfi -i "
      "'color=s=64x36:r=30:d=1,format=gbrp,geq=r=255*lt(abs(X-8-min(N\\,15)*3)\\,4)*lt(Y\\,12):g="
      "255*gt(Y\\,24):b=0' -c:v ffv1 a.mkv");
  const Scene scene = sceneOf(fmt::format(R"(size = [64, 36]
[[layer]]
count = 3000
life = 0.1
emitter = {{ shape = "image", image = '{}', size = [64, 36], speed = 0, density = "motion" }})",
                                          (box / "a.mkv").string()));
  Play play("cpu", scene);
  for (int tick = 0; tick < 20; ++tick) {
    play.frame(tick);
  }
  EXPECT_EQ(play.frame(20), Play("cpu", scene).frame(20));
  const std::vector<Particle> born = play.living(20);
  ASSERT_GT(born.size(), 1000);
  EXPECT_LT(summarise(each(born, [](const Particle& p) { return p.position.y; })).most, 12);
  EXPECT_NEAR(summarise(each(born, [](const Particle& p) { return p.position.x; })).mean, 33, 4);
  EXPECT_THAT(play.living(50), testing::IsEmpty());
  const Comparison result =
      compareOn(*makeBackend("gpu"), *makeBackend("cpu"), scene, {64, 36}, 12);
  EXPECT_TRUE(result.agrees()) << describe(result);
}

}  // namespace
}  // namespace spindrift::test
