#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // No test is to sound, or to listen, through the machine's own servers.
  setenv("PULSE_SERVER", "unix:/nonexistent", 1);
  setenv("JACK_DEFAULT_SERVER", "spindrift-tests-none", 1);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
