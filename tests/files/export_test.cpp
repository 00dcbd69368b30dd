// Exports, decoded again with ffmpeg.

#include <nlohmann/json.hpp>

#include "export/exporter.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using testing::ElementsAre;

/// Red, green and blue squares, and a half-transparent white one.
constexpr const char* swatches = R"(size = [128, 32]
space = "display"
trails = { fade = 0 }
layer = [
  { count = 1, shape = "square", size = 32, blend = "alpha", color = "#ff0000", emitter = { at = [16, 16], speed = 0 } },
  { count = 1, shape = "square", size = 32, blend = "alpha", color = "#00ff00", emitter = { at = [48, 16], speed = 0 } },
  { count = 1, shape = "square", size = 32, blend = "alpha", color = "#0000ff", emitter = { at = [80, 16], speed = 0 } },
  { count = 1, shape = "square", size = 16, blend = "alpha", color = "#ffffff80", emitter = { at = [104, 16], speed = 0 } },
])";

constexpr const char* glowing = "galaxy --count 5k --size 96x56 --set background=#000000 ";

struct Export : testing::Test {
  Sandbox box;
  Export() { box.write("s.toml", swatches); }

  [[nodiscard]] std::string probe(const std::string& file, const std::string& entries) const {
    return box.run(fmt::format(
        "ffprobe -v error -count_frames -show_entries stream={} -of csv=p=0 {}", entries, file));
  }

  [[nodiscard]] Image firstFrame(const std::string& file, Size size) const {
    const std::string bytes =
        box.run(fmt::format("ffmpeg -v error {} -i {} -frames:v 1 -pix_fmt rgba -f rawvideo -",
                            file.ends_with("webm") ? "-c:v libvpx-vp9" : "", file));
    Image image(size);
    std::copy_n(bytes.begin(), std::min(bytes.size(), image.bytes.size()), image.bytes.begin());
    return image;
  }

  /// Runs a render over an older out.mp4, with a script in place of ffmpeg.
  [[nodiscard]] Outcome withFakeFfmpeg(const std::string& script) const {
    box.write("bin/ffmpeg", "#!/bin/bash\n[[ $* != *-encoders ]] || exit\n" + script);
    box.write("out.mp4", "old");
    return box.attempt(
        "chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH spindrift render s.toml --size 512x128 "
        "--duration 0.5 -o out.mp4");
  }

  void expectOldFileAlone() const {
    EXPECT_EQ(box.read("out.mp4"), "old");
    EXPECT_THAT(box.list(), testing::Not(testing::Contains(HasSubstr(".part"))));
  }
};

void expectNear(const std::array<int, 4>& actual, const std::array<int, 4>& expected,
                int tolerance) {
  for (int channel = 0; channel < 4; ++channel) {
    EXPECT_NEAR(actual[channel], expected[channel], tolerance) << "channel " << channel;
  }
}

/// The largest difference between two images laid over black, averaged over blocks.
double differenceOverBlack(const Image& a, const Image& b, int block) {
  double largest = 0;
  for (int cell = 0; cell < static_cast<int>(a.size.area()) / block / block * 3; ++cell) {
    const int columns = a.size.width / block;
    double sum = 0;
    for (int i = 0; i < block * block; ++i) {
      const int x = cell / 3 % columns * block + i % block;
      const int y = cell / 3 / columns * block + i / block;
      sum += (a.at(x, y)[cell % 3] * a.at(x, y)[3] - b.at(x, y)[cell % 3] * b.at(x, y)[3]) / 255.0;
    }
    largest = std::max(largest, std::abs(sum) / block / block);
  }
  return largest;
}

TEST_F(Export, EveryVideoFormatKeepsItsFramesAndColours) {
  for (const std::string file : {"a.mp4", "a.webm", "a.mov", "a.gif"}) {
    SCOPED_TRACE(file);
    box.run("spindrift render s.toml --fps 25 --duration 0.4 -o " + file);
    EXPECT_EQ(probe(file, "width,height,nb_read_frames"), "128,32,10\n");
    EXPECT_TRUE(file == "a.gif" || probe(file, "color_space") == "bt709\n");
    const Image frame = firstFrame(file, {128, 32});
    expectNear(pixelAt(frame, 16, 16), {255, 0, 0, 255}, 4);
    expectNear(pixelAt(frame, 48, 16), {0, 255, 0, 255}, 4);
    expectNear(pixelAt(frame, 80, 16), {0, 0, 255, 255}, 4);
  }
}

TEST_F(Export, OddSizesAndNtscRatesPlay) {
  box.run("spindrift render s.toml --size 401x301 --fps 29.97 --duration 0.2 -o a.mp4");
  EXPECT_EQ(probe("a.mp4", "width,height,pix_fmt,r_frame_rate,nb_read_frames"),
            "402,302,yuv420p,30000/1001,6\n");
  box.run("spindrift render s.toml --set background=#ffffff --size 41x31 --frames 0-0 -o b.mp4");
  expectNear(pixelAt(firstFrame("b.mp4", {42, 32}), 41, 31), {255, 255, 255, 255}, 4);
}

TEST_F(Export, TransparencyIsStraightInEightAndSixteenBits) {
  for (const char* backend : {"cpu", "gpu"}) {
    for (const int depth : {8, 16}) {
      box.run(fmt::format(
          "spindrift render s.toml --at 0 --transparent --depth {} --backend {} -o a.png", depth,
          backend));
      EXPECT_EQ(box.read("a.png")[24], depth);
      EXPECT_THAT(pixelAt(box.image("a.png"), 104, 16), ElementsAre(255, 255, 255, 128));
      EXPECT_EQ(pixelAt(box.image("a.png"), 125, 2)[3], 0);
    }
  }
}

TEST_F(Export, ATransparentRenderOverBlackEqualsTheOpaqueOne) {
  const std::string render = std::string("spindrift render ") + glowing + "--at 0.3 ";
  box.run(render + "-o opaque.png; " + render + "--transparent -o clear.png");
  const Image opaque = box.image("opaque.png");
  const Image clear = box.image("clear.png");
  EXPECT_LE(differenceOverBlack(clear, opaque, 1), 2);
  for (std::size_t at = 0; at < clear.bytes.size(); at += 4) {
    const int brightest = std::max({clear.bytes[at], clear.bytes[at + 1], clear.bytes[at + 2]});
    ASSERT_TRUE(clear.bytes[at + 3] == 0 || brightest == 255) << "a dark fringe over white";
  }
  for (const auto& [file, tolerance] : {std::pair("a.mov", 2), {"a.webm", 7}}) {
    box.run(render + "--transparent --duration 0.1 -o " + file);
    const Image frame = firstFrame(file, opaque.size);
    EXPECT_LE(differenceOverBlack(frame, opaque, 8), tolerance) << file;
    EXPECT_LT(pixelAt(frame, 0, 0)[3], 64) << file;
  }
}

TEST_F(Export, ABlackLogoStaysVisible) {
  box.run(
      "ffmpeg -v error -f lavfi -i color=black:s=16x16 -frames:v 1 logo.jpg\n"
      "spindrift render logo.jpg --count 50k --size 64x36 --at 0 --transparent -o a.png");
  expectNear(pixelAt(box.image("a.png"), 32, 18), {0, 0, 0, 255}, 1);
  EXPECT_EQ(pixelAt(box.image("a.png"), 2, 2)[3], 0);
}

TEST_F(Export, RawFramesGoToStandardOutput) {
  const std::string bytes = box.run("spindrift render s.toml --fps 30 --duration 0.1 -o -");
  EXPECT_EQ(bytes.size(), 3 * 128 * 32 * 4);
  EXPECT_EQ(bytes.substr(0, 4), std::string("\xff\0\0\xff", 4));
  EXPECT_EQ(box.attempt("spindrift render s.toml -o - | head -c 1").status, 1);
}

TEST_F(Export, ASheetSamplesTheDurationEvenlyAndHasAnAtlas) {
  box.run(
      "spindrift render classic-race --sheet 3x2 --size 40x40 --duration 1.2 -o run.png\n"
      "spindrift render classic-race --size 40x40 --at 0.8 --transparent -o cell.png");
  const auto atlas = nlohmann::json::parse(box.read("run.json"));
  const Image sheet = box.image("run.png");
  EXPECT_EQ(atlas["frames"].size(), 6);
  EXPECT_EQ(atlas["meta"]["image"], "run.png");
  EXPECT_EQ(atlas["meta"]["size"]["w"], sheet.size.width);
  const auto& cell = atlas["frames"]["run_0004.png"]["frame"];
  EXPECT_EQ(cell["x"], 44);
  const Image expected = box.image("cell.png");
  EXPECT_GT(litPixels(expected), 10);
  for (int i = 0; i < 40 * 40; ++i) {
    const auto actual =
        pixelAt(sheet, cell["x"].get<int>() + i % 40, cell["y"].get<int>() + i / 40);
    const auto wanted = pixelAt(expected, i % 40, i / 40);
    ASSERT_TRUE(wanted[3] == 0 ? actual[3] == 0 : actual == wanted) << i;
  }
}

TEST_F(Export, TheClearPixelsOfASheetHaveTheNearestColour) {
  for (const int depth : {8, 16}) {
    box.run(fmt::format("spindrift render s.toml --sheet 1x1 --size 128x32 --depth {} -o sheet.png",
                        depth));
    const Image sheet = box.image("sheet.png");
    EXPECT_THAT(pixelAt(sheet, 0, 0), ElementsAre(255, 0, 0, 0));
    EXPECT_THAT(pixelAt(sheet, 50, 35), ElementsAre(0, 255, 0, 0));
    EXPECT_THAT(pixelAt(sheet, 131, 18), ElementsAre(255, 255, 255, 0));
  }
}

TEST_F(Export, FrameRangesFromSeparateProcessesMatchOneRun) {
  box.run(
      fmt::format("spindrift render {0} --fps 10 --frames 100-105 -o one/%d.png\n"
                  "parallel --will-cite -q spindrift render {0} --fps 10 --frames {{}} -o "
                  "farm/%d.png ::: 100-101 102-103 104-105",
                  glowing));
  ASSERT_EQ(box.list("farm"), box.list("one"));
  for (const std::string& name : box.list("one")) {
    EXPECT_LE(comparePixels(box.image("one/" + name), box.image("farm/" + name)).largest, 1)
        << name;
  }
}

TEST_F(Export, ALoopSetsTheDuration) {
  const Outcome outcome =
      box.attempt(std::string("spindrift render ") + glowing + "--loop 1.04 --fps 10 -o a.mp4");
  EXPECT_THAT(outcome.err, HasSubstr("snaps"));
  EXPECT_EQ(probe("a.mp4", "nb_read_frames"), "10\n");
}

TEST_F(Export, OutputNamesAreTakenLiterally) {
  box.run(R"sh(for name in "a b'c\"\$(d).mp4" 100%done.png 50%d.mp4 pipe:1.mp4 -y.gif; do
  spindrift render s.toml --frames 0-0 --fps 10 "--output=$name"; done)sh");
  EXPECT_THAT(box.list(), ElementsAre("-y.gif", "100%done.png", "50%d.mp4", "a b'c\"$(d).mp4",
                                      "pipe:1.mp4", "s.toml"));
}

TEST_F(Export, WithoutFfmpegOnlyVideoFails) {
  const std::string render =
      "program=$(command -v spindrift); PATH=/nowhere $program render s.toml --frames 0-0 -o ";
  box.run(render + "a.png");
  const Outcome outcome = box.attempt(render + "a.mp4");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("apt install ffmpeg"));
  EXPECT_THAT(box.list(), ElementsAre("a.png", "s.toml"));
}

TEST_F(Export, AFailingFfmpegGivesItsReason) {
  for (const char* script :
       {"echo the reason >&2; exit 3", "cat >/dev/null; echo the reason >&2",
        R"(cat >/dev/null; o=${*: -1}; echo half >"${o#file:}"; echo the reason >&2; exit 3)",
        R"(cat >/dev/null; o=${*: -1}; echo half >"${o#file:}"; echo Error for the reason >&2)",
        "cat >/dev/null; echo the reason >&2; exit 3",
        "yes x | tr -d '\\n' | head -c 5M >&2; cat >/dev/null; echo the reason >&2; exit 1"}) {
    const Outcome outcome = withFakeFfmpeg(script);
    EXPECT_EQ(outcome.status, 1) << script;
    EXPECT_THAT(outcome.err, HasSubstr("the reason"));
    EXPECT_LT(outcome.err.size(), 4000);
    expectOldFileAlone();
  }
}

TEST_F(Export, CtrlCLeavesTheOldFileEvenIfFfmpegHangs) {
  const Outcome outcome = withFakeFfmpeg("kill -INT $PPID; sleep 600");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
  expectOldFileAlone();
}

TEST_F(Export, AFullDiskLeavesTheOldFile) {
  for (const std::string file : {"out.mp4", "out.png"}) {
    box.write(file, "old");
    EXPECT_EQ(box.attempt(std::string("ulimit -f 1; spindrift render ") + glowing +
                          "--backend cpu --frames 0-0 -o " + file)
                  .status,
              1);
    EXPECT_EQ(box.read(file), "old");
  }
  expectOldFileAlone();
}

TEST_F(Export, KnowsEveryFileThatItWouldReplace) {
  const auto replaces = [&](const char* name, std::optional<Size> sheet = {}) {
    return replacesFiles({.output = (box / name).string(), .sheet = sheet});
  };
  box.write("a-0040.png", "");
  box.write("a.json", "");
  EXPECT_TRUE(replaces("a-%04d.png"));
  EXPECT_FALSE(replaces("b-%04d.png"));
  EXPECT_TRUE(replaces("a.png", Size{2, 2}));
  EXPECT_FALSE(replaces("a.png"));
}

}  // namespace
}  // namespace spindrift::test
