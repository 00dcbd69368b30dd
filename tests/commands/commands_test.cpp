// The program as a user runs it.

#include <nlohmann/json.hpp>

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::StartsWith;

struct Commands : OnBoth {
  Sandbox box;
  std::string run(const std::string& arguments) {
    return box.run(fmt::format("spindrift {} --backend {}", arguments, GetParam()));
  }
};
RUN_ON_BOTH(Commands);

TEST_P(Commands, RenderWritesStillsAndNumberedSequences) {
  run("render galaxy --count 5k --size 64x36 --at 0.2 -o still.png");
  run("render galaxy --count 5k --size 64x36 --fps 10 --frames 1-3 -o frames/%04d.png");
  EXPECT_THAT(box.list("frames"), ElementsAre("0001.png", "0002.png", "0003.png"));
  EXPECT_EQ(box.image("still.png"), box.image("frames/0002.png"));
  EXPECT_GT(meanLevel(box.image("still.png")), 10);
}

TEST_P(Commands, DumpPrintsTheParticlesOfClassicRace) {
  EXPECT_EQ(run("dump classic-race --fps 15 --at 1"),
            "frame,tick,layer,index,x,y,vx,vy,color\n15,30,frames,0,130,170,0,300,#ff8a4cff\n15,30,"
            "time,0,270,320,0,300,#4cc2ffff\n");
}

TEST_P(Commands, DumpGivesOneStateAtAnyFrameRate) {
  const auto rows = [&](int rate) {
    return box.run(
        fmt::format("spindrift dump stress --count 300 --at 2 --fps {} --backend {} | cut -d, -f2-",
                    rate, GetParam()));
  };
  const std::string usual = rows(60);
  EXPECT_EQ(std::count(usual.begin(), usual.end(), '\n'), 301);
  EXPECT_EQ(rows(24), usual);
  EXPECT_EQ(rows(144), usual);
}

TEST_P(Commands, BenchReportsItsFigures) {
  const Json report = Json::parse(run("bench --count 5k --size 64x36 --frames 4 --json"));
  EXPECT_EQ(report["backend"], GetParam());
  EXPECT_EQ(report["count"], 5000);
  EXPECT_EQ(report["frames"], 4);
  EXPECT_GE(report["frame_ms"]["p99"], report["frame_ms"]["median"]);
  EXPECT_EQ(report["stages_ms"].size(), 4);
  EXPECT_GT(report["memory_bytes"], 5000 * 24);
  EXPECT_GE(report["frame_ms"]["worst"], report["frame_ms"]["p99"]);
  // Two blurs, the particles, the composite and the finish. A barrier comes before each, and after.
  const Json work{{"dispatches", 5},
                  {"barriers", 6},
                  {"atomics", 5000},
                  {"bytes", 5000 * 40 + 64 * 36 * (16 + 16 + 32 + 12)}};
  const Json blurred =
      Json::parse(run("bench --count 5k --size 64x36 --frames 1 --set trails.blur=60 --json"));
  EXPECT_EQ(blurred.value("work", Json()), GetParam() == "gpu" ? work : Json());
}

// The frame would take hours, so ending at all shows that it was stopped part-way.
TEST_P(Commands, CtrlCStopsAFrameInTheMiddle) {
  box.write("s.toml",
            "[[layer]]\ncount = '5M'\nshape = 'glow'\nsize = 4096\nemitter.emission = 'once'");
  const Outcome outcome = box.attempt(fmt::format(
      R"(spindrift render s.toml --at 0 --backend {} -o a.png &
until (( $(cut -d ' ' -f 14 /proc/$!/stat) > 200 )); do sleep 0.1; done
kill -INT $!; timeout 60 tail --pid $! -f /dev/null || kill -KILL $!; wait $!)",
      GetParam()));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("spindrift: interrupted"));
  EXPECT_THAT(box.list(), ElementsAre("s.toml"));
}

TEST(Command, CtrlCEndsARenderWhoseReaderHasStalled) {
  const Outcome outcome = Sandbox().attempt(R"(mkfifo pipe; exec 3<>pipe
spindrift render classic-race -o - >pipe &
head -c 1 <&3 >/dev/null
kill -INT $!; timeout 60 tail --pid $! -f /dev/null || kill -KILL $!; wait $!)");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("spindrift: interrupted"));
}

TEST(Command, MoreThreadsThanCoresRunInSilence) {
  EXPECT_EQ(
      Sandbox().attempt("spindrift render classic-race --backend cpu --threads 300 -o a.png").err,
      "");
}

// Mesa can make its software driver report itself as hardware, and as too old for our shaders.
TEST(Command, AutoGoesOnWithTheCpuIfTheShadersDoNotBuild) {
  const Sandbox box;
  box.disguiseDriverAsCard();
  const std::string card = "HOME=$PWD MESA_SHADER_CACHE_DISABLE=true ";
  const std::string job = " classic-race --device 0 --size 64x36";
  EXPECT_EQ(Json::parse(box.run(card + "spindrift bench --json --frames 1" + job))["backend"],
            "gpu");
  const std::string broken =
      card + "MESA_GL_VERSION_OVERRIDE=4.5 MESA_GLSL_VERSION_OVERRIDE=330 spindrift ";
  for (const char* command : {"render -o auto.png", "dump", "bench --frames 1"}) {
    const Outcome outcome = box.attempt(fmt::format("{}{}{}", broken, command, job));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("going on with the cpu backend: the driver cannot compile"));
  }
  box.run("spindrift render -o cpu.png --backend cpu" + job);
  box.expectSamePictures("auto.png", "cpu.png");
  EXPECT_EQ(box.attempt(broken + "render -o gpu.png --backend gpu" + job).status, 1);

  const Outcome check = box.attempt(broken + "check --quick");
  EXPECT_EQ(check.status, 1);
  EXPECT_THAT(check.out, HasSubstr("\nFAILED, in"));
  for (const std::string_view name : builtinSceneNames()) {
    EXPECT_THAT(check.out,
                HasSubstr(fmt::format("{:<17} FAILED: the driver cannot compile", name)));
  }
}

// The everyday tests run `check` only on a driver that compiles nothing, in the test above.
TEST(SlowCommand, CheckComparesEverySceneAndTimesThePassesApart) {
  const Json report = Json::parse(Sandbox().run("spindrift check --quick --json"));
  EXPECT_EQ(report["passed"], true);
  EXPECT_EQ(report["software_driver"], driver().software);
  ASSERT_EQ(report["scenes"].size(), builtinSceneNames().size());
  for (const Json& scene : report["scenes"]) {
    EXPECT_EQ(scene["same"], true) << scene;
  }
  for (const char* pass : {"frame", "step", "trails", "composite", "look"}) {
    EXPECT_GT(report["times_ms"][pass], 0) << pass;
  }
  EXPECT_TRUE(report["times_ms"]["scatter"].is_number());
  EXPECT_TRUE(report["most_particles_at_60_fps"].is_number_integer());
}

TEST(Command, BenchSweepsCountsAndRunsForADuration) {
  const Sandbox box;
  const std::string bench = "spindrift bench --backend cpu --size 64x36 --json ";
  EXPECT_EQ(Json::parse(box.run(bench + "--sweep --count 100k --frames 2"))["sweep"].size(), 3);
  EXPECT_FALSE(Json::parse(box.run(bench + "--count 1k --duration 0.2"))["over_time"].empty());
}

TEST(Command, DumpKeepsANameAsText) {
  const Sandbox box;
  box.write("s.toml", "[[layer]]\nname = '=1,\"{}\"'\ncount = 1");
  EXPECT_THAT(box.run("spindrift dump s.toml --at 0"), HasSubstr("\n0,0,\"'=1,\"\"{}\"\"\",0,"));
}

TEST(Command, DumpEndsForAnyCountsOfParentsAndChildren) {
  const Sandbox box;
  box.write("s.toml", R"([[layer]]
name = "parent"
life = 1
emitter.emission = "once"
[[layer]]
name = "child"
emitter.from = "parent")");
  // Each parent has an equal share of the slots, and those that are left over stay empty.
  for (const auto& [parents, slots, born] :
       {std::tuple(2, 3, 2), {3, 11, 9}, {5, 2, 2}, {4, 8, 8}, {1, 0, 0}}) {
    EXPECT_EQ(box.run(fmt::format("timeout 60 spindrift dump s.toml --at 1.5 --set "
                                  "layer.parent.count={} --set layer.child.count={} >rows\n"
                                  "grep -c child rows || true",
                                  parents, slots)),
              fmt::format("{}\n", born));
  }
  EXPECT_THAT(box.run("timeout 60 spindrift dump fireworks --count 10k"), HasSubstr("\n"));
}

TEST(Command, CompareReportsAndSavesFrames) {
  const Sandbox box;
  const Json report = Json::parse(
      box.run("spindrift compare stress --count 2k --size 64x36 --ticks 5 --json -o out"));
  EXPECT_EQ(report["same"], true);
  EXPECT_EQ(report["ticks"], 5);
  EXPECT_THAT(box.list(), ElementsAre("out-cpu.png", "out-diff.png", "out-gpu.png"));
}

TEST(Command, ConvertKeepsOverridesAndFrames) {
  const Sandbox box;
  box.run(R"(spindrift convert fire --count 800 --seed 7 --set look.glow=2 -o f.toml
spindrift render f.toml --size 64x36 --at 0.1 -o saved.png
spindrift render fire --count 800 --seed 7 --set look.glow=2 --size 64x36 --at 0.1 -o original.png)");
  box.expectSamePictures("saved.png", "original.png");
  EXPECT_THAT(box.read("f.toml"), HasSubstr("seed = 7"));
}

TEST(Command, ScenesAndInfoDescribeWhatThereIs) {
  const Sandbox box;
  EXPECT_THAT(box.run("spindrift scenes"), StartsWith("galaxy "));
  const Json info = Json::parse(box.run("spindrift info --json"));
  EXPECT_EQ(info["auto"]["backend"], driver().suitsGpuBackend() ? "gpu" : "cpu");
}

TEST(Command, AValueStaysWithItsFlag) {
  const Sandbox box;
  for (const auto& [flags, text] : {std::pair("--text= --font= -o a.toml", ""),
                                    {"--text=-o -o=a.toml", "-o"},
                                    {"--text -5= --output=a.toml", "-5="},
                                    {"--text=a=b -oa.toml", "a=b"}}) {
    box.run(fmt::format("rm -f a.toml; spindrift convert reveal {}", flags));
    EXPECT_EQ(readScene(box / "a.toml").layers.at(0).emitter.text, text);
  }
}

TEST(Command, BadUsageGetsOneLineAndStatus2) {
  const Sandbox box;
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"render galxy -o a.png", "did you mean 'galaxy'"},
           {"rendr galaxy", "did you mean 'render'"},
           {"render galaxy -o a.png --cuont 5", "did you mean '--count'"},
           {"render galaxy", "--output"},
           {"render galaxy -o a.bmp", ".png"},
           {"render galaxy -o a.png --duration 1", "%04d"},
           {"render galaxy -o a.mp4 --transparent", ".webm"},
           {"dump galaxy --count ten", "whole number"},
           {"dump galaxy --count 1.000", "could mean 1 or 1000"},
           {"dump galaxy --count 2,500", "could mean 2,5 or 2500"},
           {"dump galaxy --set layer.arms.count=50.000", "could mean 50 or 50000"},
           {"dump galaxy --size 1.000x500", "could mean 1 or 1000"},
           {"render galaxy -o a.png --dpi 1.200", "could mean 1.2 or 1200"},
           {"render galaxy --image= -o a.png", "the name of a file"},
           {"render galaxy --count= -o a.png", "whole number"},
           {"render galaxy --text --transparent -o a.png", "--text: its value is missing"},
           {"render galaxy -o --transparent", "-o: its value is missing"},
           {"dump galaxy --size 9000x9", "8192"},
           {"dump galaxy --fps 0", "29.97"},
           {"dump galaxy --frames 5-2", "A-B"},
           {"dump missing.toml", "missing.toml"},
           {"dump classic-race --loop 2", "'frames'"},
           {"dump galaxy --device 9", "--device 9"}}) {
    const Outcome outcome = box.attempt("spindrift " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, AllOf(StartsWith("spindrift: "), HasSubstr(message)));
    EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
  }
  EXPECT_TRUE(box.list().empty());
}

TEST(Command, WithoutComputeShadersOrEglTheCpuBackendIsUsed) {
  const Sandbox box;
  for (const char* lack : {"MESA_GL_VERSION_OVERRIDE=4.1 spindrift render --device 0",
                           "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null spindrift render"}) {
    const std::string render = fmt::format("{} classic-race -o a.png", lack);
    box.run(render);
    const Outcome outcome = box.attempt(render + " --backend gpu");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("--backend cpu"));
  }
  const Outcome outcome = box.attempt("spindrift");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("spindrift render"));
}

}  // namespace
}  // namespace spindrift::test
