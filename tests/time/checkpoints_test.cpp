// Seeks and loops in scenes with fields, whose state depends on all earlier ticks.

#include "gl/objects.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

constexpr std::string_view smoke = R"(size = [48, 32]
tick_rate = 10
trails.fade = 0.3
[[layer]]
name = "a"
count = 500
life = 2
emitter = { shape = "disc", radius = 8, speed = 5 }
force = [{ kind = "air", heat = 20 }])";

/// The number of steps that a seek takes. Each step is one tick.
int slicesTo(Simulation& simulation, std::int64_t tick) {
  int slices = 1;
  while (simulation.approach(tick) > 0) {
    ++slices;
  }
  return slices;
}

class SeekCheckpoints : public testing::Test {
 protected:
  SeekCheckpoints() { play_.simulation.setCheckpoints(checkpoints_); }

  void expectAsReplayed(Play& play, std::int64_t tick,
                        const std::shared_ptr<const PointerRecording>& recording = nullptr) {
    Play replay("cpu", play.simulation.scene());
    replay.simulation.setPointerRecording(recording);
    const Image picture = play.frame(tick);
    EXPECT_FALSE(isBlank(picture));
    EXPECT_EQ(picture, replay.frame(tick));
    EXPECT_TRUE(sameBits(play.slots(tick), replay.slots(tick)));
  }

  Scene scene_ = sceneOf(smoke);
  std::shared_ptr<Checkpoints> checkpoints_ =
      std::make_shared<Checkpoints>(30 * stateBytesOf(scene_));
  Play play_{"cpu", scene_};
};

TEST_F(SeekCheckpoints, TenMinutesScrubBackQuicklyAndExactlyWithinTheBudget) {
  play_.slots(6000);
  EXPECT_EQ(checkpoints_->size(), 30);
  for (const int tick : {5950, 3001, 777, 4500}) {
    EXPECT_LT(slicesTo(play_.simulation, tick), 600) << tick;
    expectAsReplayed(play_, tick);
  }
}

TEST_F(SeekCheckpoints, AreUsedByAnotherBackendAndAnotherLook) {
  play_.slots(200);
  Play other("gpu", changed(scene_, {"layer.a.color=#ff8000", "look.glow=1"}));
  other.simulation.setCheckpoints(checkpoints_);
  EXPECT_LT(slicesTo(other.simulation, 195), 30);
  expectAsReplayed(other, 195);
}

TEST(Snapshots, KeepTheirWordsWhileLaterOnesAreTaken) {
  const std::unique_ptr<Backend> backend = makeBackend("cpu");
  const std::unique_ptr<Columns> cells = backend->makeCells(3);
  const auto wordsOf = [&](std::uint32_t value) {
    return std::vector(3 * cells->blockWords(), value);
  };
  std::vector<std::unique_ptr<Snapshot>> snapshots;
  for (std::uint32_t value = 0; value < 4; ++value) {
    cells->write(0, wordsOf(value));
    snapshots.push_back(cells->snapshot(2));
    EXPECT_TRUE(snapshots.back()->advance());
    // Every second one is finished in time for the next to use its memory again.
    EXPECT_FALSE(value % 2 == 1 && snapshots.back()->advance());
  }
  for (std::uint32_t value = 0; value < 4; ++value) {
    EXPECT_EQ(snapshots[value]->words(), wordsOf(value));
  }
}

TEST_F(SeekCheckpoints, LeaveTheGpuInPartsOnLaterTicks) {
  Play live("gpu", scene_);
  live.simulation.setCheckpoints(checkpoints_);
  live.simulation.seek(19, Simulation::Want::state);
  static const PFNGLGETNAMEDBUFFERSUBDATAPROC read = glGetNamedBufferSubData;
  static std::size_t bytesRead = 0;
  const Hook<PFNGLGETNAMEDBUFFERSUBDATAPROC> counted{
      glGetNamedBufferSubData, [](GLuint buffer, GLintptr offset, GLsizeiptr bytes, void* to) {
        bytesRead += bytes;
        read(buffer, offset, bytes, to);
      }};
  const auto readInOneTick = [&] {
    bytesRead = 0;
    live.simulation.catchUp(1);
    return bytesRead;
  };
  const std::size_t kept = checkpoints_->size();
  EXPECT_EQ(readInOneTick(), 0);
  EXPECT_EQ(checkpoints_->size(), kept + 1);
  for (int tick = 21; tick < 24; ++tick) {
    EXPECT_THAT(readInOneTick(),
                testing::AllOf(testing::Gt(0), testing::Lt(stateBytesOf(scene_) / 9)));
  }
  // A seek may need a checkpoint that is still on its way.
  EXPECT_LT(slicesTo(play_.simulation, 39), 25);
  expectAsReplayed(play_, 39);
}

TEST_F(SeekCheckpoints, AreDroppedByAnEditOfTheMotion) {
  play_.slots(100);
  play_.simulation.setScene(changed(scene_, {"layer.a.force.air.heat=-20"}));
  play_.slots(200);
  EXPECT_GT(slicesTo(play_.simulation, 190), 190);
  expectAsReplayed(play_, 190);
}

TEST_F(SeekCheckpoints, AreUsedOnlyWithThePointerMovementsThatMadeThem) {
  const auto recording = std::make_shared<PointerRecording>();
  play_.simulation.catchUp(30);
  // Frames of two ticks each, as a slow window takes them.
  for (int tick = 32; tick <= 60; tick += 2) {
    const Pointer pointer{{tick * 0.5, 16}, true};
    (*recording)[tick - 1] = {{tick == 32 ? pointer.at.x : pointer.at.x - 0.5, 16}, true};
    (*recording)[tick] = pointer;
    play_.simulation.setPointer(pointer);
    play_.simulation.catchUp(2);
  }
  play_.simulation.setPointer(std::nullopt);
  play_.simulation.catchUp(140);
  play_.simulation.setPointerRecording(recording);
  EXPECT_LT(slicesTo(play_.simulation, 190), 30);
  expectAsReplayed(play_, 190, recording);

  play_.simulation.setPointerRecording(nullptr);
  EXPECT_GT(slicesTo(play_.simulation, 180), 150);
  expectAsReplayed(play_, 180);
}

TEST(FieldLoops, CloseByACrossFadeWithANoticeAndRenderInExactPieces) {
  const Sandbox box;
  box.write("s.toml", smoke);
  const std::string render = "spindrift render s.toml --backend cpu --fps 20 --loop 4 ";
  EXPECT_THAT(box.attempt(render + "-o whole/%02d.png").err,
              HasSubstr("cross-fade over its last 1 s"));
  ASSERT_EQ(box.list("whole").size(), 80);
  // Coarse, to show the smoke's shape and not its grain.
  const auto frame = [&](int number) {
    return resized(box.image(fmt::format("whole/{:02}.png", number)), {6, 4});
  };
  double largestStep = 0;
  for (int number = 0; number < 55; ++number) {
    largestStep = std::max(largestStep, meanDifference(frame(number), frame(number + 1)));
  }
  EXPECT_LE(meanDifference(frame(79), frame(0)), largestStep);
  EXPECT_GT(meanDifference(frame(59), frame(0)), 2 * largestStep);

  box.run(render + "--frames 69-83 -o piece/%02d.png");
  box.expectSamePictures("whole/69.png", "piece/69.png");
  box.expectSamePictures("whole/03.png", "piece/83.png");
}

TEST(SharedFieldKeys, GetAWarningWhereTheyDoNothing) {
  const Sandbox box;
  box.write("s.toml",
            std::string(smoke) +
                "\n[[layer]]\nname = 'b'\ncount = 9\nforce = [{ kind = 'air', curl = 2 }]");
  EXPECT_THAT(box.attempt("spindrift render s.toml --backend cpu -o a.png").err,
              HasSubstr("layer 'b': `curl` does nothing here, as layer 'a' sets it"));
}

}  // namespace
}  // namespace spindrift::test
