// Both backends share their math, so comparing them cannot show a change to it. These hashes do.

#include <fstream>

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

const std::string folder = SPINDRIFT_SOURCE_DIR "/tests/released";

std::vector<std::string> pins() {
  std::vector<std::string> lines;
  std::ifstream file(folder + "/pins.txt");
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with('#')) {
      lines.push_back(line);
    }
  }
  return lines;
}

std::string argumentsOf(const std::string& pin) { return pin.substr(2 * (16 + 1)); }

std::string sceneOfPin(const std::string& pin) {
  const std::string arguments = argumentsOf(pin);
  return arguments.substr(0, arguments.find(' '));
}

using Pin = testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(Released, Pin, testing::ValuesIn(pins()),
                         [](const auto& test) { return testName(sceneOfPin(test.param)); });

TEST_P(Pin, Holds) {
  EXPECT_EQ(Sandbox().run(fmt::format("'{}/pin.sh' {}", folder, argumentsOf(GetParam()))),
            GetParam() + "\n");
}

TEST(Pins, CoverEveryBuiltinScene) {
  std::vector<std::string> pinned = pins();
  std::transform(pinned.begin(), pinned.end(), pinned.begin(), sceneOfPin);
  EXPECT_THAT(pinned, testing::IsSupersetOf(builtinSceneNames()));
}

}  // namespace
}  // namespace spindrift::test
