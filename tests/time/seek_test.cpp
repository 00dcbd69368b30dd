// The steps of a seek, and trails with Flash's arithmetic, which can depend on all earlier frames.

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

TEST(SeekPlan, ReplaysNoMoreThanAnExactResultNeeds) {
  using enum SeekStep::Work;
  const SeekGoal picture{.tick = 100, .replayFrom = 50, .drawFrom = 90};
  const SeekGoal state{.tick = 100, .replayFrom = 50, .drawFrom = 101};
  struct Row {
    const char* what;
    Playhead playhead;
    SeekGoal goal;
    SeekStep step;
  };
  for (const Row& row : std::vector<Row>{
           {"not started", {false, 100, 0}, picture, {50, true, step, 56}},
           {"past the goal", {true, 101, 0}, picture, {50, true, step, 56}},
           {"before what matters", {true, 48, 0}, picture, {50, true, step, 56}},
           {"just at what matters", {true, 49, 0}, picture, {{}, false, step, 56}},
           {"steps no further than the trails", {true, 85, 86}, picture, {{}, false, step, 89}},
           {"starts the trails afresh", {true, 89, 90}, picture, {{}, true, draw, 90}},
           {"goes on with true trails", {true, 95, 90}, picture, {{}, false, draw, 96}},
           {"trails that began too late", {true, 95, 91}, picture, {50, true, step, 56}},
           {"there", {true, 100, 0}, picture, {{}, false, none, 100}},
           {"there, but undrawn", {true, 100, 101}, picture, {50, true, step, 56}},
           {"state needs no trails", {true, 100, 101}, state, {{}, false, none, 100}},
           {"state is never drawn", {true, 99, 0}, state, {{}, false, step, 100}},
           {"the first tick", {}, {0, 0, 0}, {0, true, draw, 0}}}) {
    EXPECT_TRUE(nextStep(row.playhead, row.goal) == row.step) << row.what;
  }
}

struct FlashTrails : testing::TestWithParam<std::string> {
  Sandbox box;

  FlashTrails() {
    box.write("s.toml", fmt::format(R"(size = [97, 61]
tick_rate = 30
space = "{}"
trails = {{ arithmetic = "flash", fade = 0.25 }}
[[layer]]
count = 257)",
                                    GetParam()));
  }
};
INSTANTIATE_TEST_SUITE_P(In, FlashTrails, testing::Values("light", "display"),
                         [](const auto& test) { return test.param; });

TEST_P(FlashTrails, AreTheSameAfterASeekAsAfterPlaying) {
  for (const char* loop : {"", "--loop 4"}) {
    box.run(fmt::format(R"(spindrift render s.toml {0} --frames 600-600 -o sought/%d.png
spindrift render s.toml {0} --frames 0-600 -o played/%d.png)",
                        loop));
    box.expectSamePictures("sought/600.png", "played/600.png");
  }
}

TEST_P(FlashTrails, CloseTheirLoop) {
  const Outcome outcome = box.attempt("spindrift render s.toml --loop 4 --frames 0-120 -o %d.png");
  EXPECT_THAT(outcome.err, testing::Not(HasSubstr("seam")));
  EXPECT_LE(comparePixels(box.image("0.png"), box.image("120.png")).largest, 1);
  EXPECT_GT(comparePixels(box.image("0.png"), box.image("60.png")).largest, 8);
}

}  // namespace
}  // namespace spindrift::test
