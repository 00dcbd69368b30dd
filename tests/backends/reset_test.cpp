// Exports through a reset of the graphics card. window_test.cpp has the window's test.

#include "cpu/cpu_backend.hpp"
#include "export/exporter.hpp"
#include "gl/debug.hpp"
#include "gpu/gpu_device.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

TEST(CardReset, ARenderGoesOnFromTheSameFrameOnTheCardAndThenOnTheCpu) {
  const Sandbox box;
  box.disguiseDriverAsCard();
  // The loop snaps to another length.
  const std::string render =
      "spindrift render stress --count 500 --size 32x18 --fps 20 --loop 4.02 --frames 0-11 -o - ";
  const auto withResets = [&](const char* pictures, const char* backend) {
    return box.attempt(
        fmt::format("HOME=$PWD RESET_AT_PICTURES='{}' LD_PRELOAD='{}/tests/libresetting_card.so' "
                    "{} --device 0 --backend {}",
                    pictures, SPINDRIFT_PROGRAM_DIR, render, backend));
  };
  const std::string whole = box.run(render + "--backend cpu");
  const Outcome once = withResets("12", "gpu");
  EXPECT_THAT(once.err, HasSubstr("was reset; going on where it was"));
  EXPECT_TRUE(once.status == 0 && once.out == whole);
  const Outcome twice = withResets("1 7", "auto");
  EXPECT_THAT(twice.err, HasSubstr("cpu backend: the graphics card was reset"));
  EXPECT_TRUE(twice.status == 0 && twice.out == whole);
  EXPECT_EQ(withResets("1 7", "gpu").status, 1);
}

TEST(CardReset, APrintStartsAgain) {
  const Sandbox box;
  const Scene scene = smallBuiltin("stress", 500);
  const std::unique_ptr<Backend> cpu = makeCpuBackend();
  const auto print = [&](Backend& backend, const std::string& name) {
    ExportRequest request;
    request.output = (box / name).string();
    request.size = Size{32, 18};
    request.shot.at = 0.1;
    request.print.tile = 16;
    Exporter exporter(backend, scene, request,
                      [&](const Failure&) -> Backend* { return cpu.get(); });
    while (exporter.advance()) {
    }
  };
  print(*cpu, "whole.png");
  const std::unique_ptr<Backend> gpu = makeGpuBackend(driver());
  static int polls = 0;
  const Hook<PFNGLGETGRAPHICSRESETSTATUSARBPROC> reset{
      glGetGraphicsResetStatusARB,
      []() -> GLenum { return ++polls > 2 ? GL_GUILTY_CONTEXT_RESET_ARB : GL_NO_ERROR; }};
  print(*gpu, "resumed.png");
  EXPECT_EQ(polls, 3);
  box.expectSamePictures("whole.png", "resumed.png");
}

}  // namespace
}  // namespace spindrift::test
