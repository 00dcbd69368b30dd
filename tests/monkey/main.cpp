// spindrift_monkey FOLDER SEED STEPS uses the window at random, in a folder that it creates. It
// prints each step, and ends with status 1 at the first fault. It needs a display.
#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>

#include <cstdlib>

#include "monkey/monkey.hpp"

int main(int argc, char** argv) try {
  if (argc != 4 || std::filesystem::exists(argv[1])) {
    fmt::print(stderr, "usage: spindrift_monkey NEW_FOLDER SEED STEPS\n");
    return 2;
  }
  const std::filesystem::path home = std::filesystem::absolute(argv[1]) / "home";
  setenv("HOME", home.c_str(), 1);
  setenv("XDG_CONFIG_HOME", (home / ".config").c_str(), 1);
  // It must not use the machine's own sound servers or file chooser.
  setenv("PULSE_SERVER", "unix:/nonexistent", 1);
  setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
  setenv("JACK_DEFAULT_SERVER", "spindrift-tests-none", 1);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // ThreadSanitizer cannot see how TBB and llvmpipe synchronise their workers, so they get none.
  const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
  setenv("LP_NUM_THREADS", "0", 1);

  spindrift::test::Monkey monkey(std::stoul(argv[2]), home);
  for (long steps = std::stol(argv[3]); steps > 0; --steps) {
    monkey.step();
  }
  fmt::print("no fault\n");
} catch (const std::exception& fault) {
  fmt::print("FAULT: {}\n", fault.what());
  return 1;
}
