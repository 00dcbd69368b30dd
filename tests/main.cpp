#include <gtest/gtest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // A fixed seed makes a failure repeatable. Set RC_PARAMS to try more or other scenes.
  setenv("RC_PARAMS", "seed=1 max_success=12", 0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
