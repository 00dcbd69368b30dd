#include "support/shell.hpp"

namespace spindrift::test {
namespace {

TEST(Example, DrawsWhatTheProgramDrawsOfTheSameScene) {
  const Sandbox box;
  box.write("spray.toml", R"([[layer]]
emitter = { angle = { min = -105, max = -75 }, speed = { min = 300, max = 500 } }
force = [{ kind = "gravity" }]
)");
  box.run("'" SPINDRIFT_PROGRAM_DIR "/tests/embed'");
  box.run("spindrift render spray.toml --backend cpu --size 640x360 --at 2 -o rendered.png");
  box.expectSamePictures("fountain.png", "rendered.png");
}

}  // namespace
}  // namespace spindrift::test
