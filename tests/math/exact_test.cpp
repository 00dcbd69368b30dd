// The functions that exact.glsl builds from sums and products, against the C library's.

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#define SPINDRIFT_ISA tested
#define SPINDRIFT_REGISTERS 1
#include "kernel/dialect.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

#include "shared/look.glsl"

/// The largest relative error over sixty powers of ten.
template <class Ours, class Theirs>
double errorOf(Ours ours, Theirs theirs, double least = 1e-30) {
  double largest = 0;
  for (int step = 0; step < 60'000; ++step) {
    const auto x = static_cast<float>(std::max(least, std::pow(10, step / 1000.0 - 30)));
    largest = std::max(largest, std::abs(ours(Float(x))[0] / theirs(double{x}) - 1));
  }
  return largest;
}

TEST(Exact, ReciprocalsAndRootsAreWithinTheirStatedErrors) {
  const auto inverse = [](double x) { return 1 / x; };
  const auto inverseOfRoot = [](double x) { return 1 / std::sqrt(x); };
  EXPECT_LT(errorOf(roughReciprocal, inverse), 7e-6);
  EXPECT_LT(errorOf(reciprocal, inverse), 2e-7);
  EXPECT_LT(errorOf(roughInverseSqrt, inverseOfRoot), 5e-6);
  EXPECT_LT(errorOf(exactInverseSqrt, inverseOfRoot, 1e-20), 2e-7);
  EXPECT_LT(errorOf(
                exactSqrt, [](double x) { return std::sqrt(x); }, 1e-20),
            3e-7);
  EXPECT_EQ(exactSqrt(0.0F)[0], 0);
  EXPECT_EQ(exactNormalize(Vec2(0.0F)).x[0], 0);
}

TEST(Exact, DirectionsAreCosineAndSineAndExactOnTheAxes) {
  for (int step = -30'000; step <= 30'000; ++step) {
    const float turns = static_cast<float>(step) / 10'000;
    ASSERT_NEAR(direction(turns).x[0], std::cos(2 * std::numbers::pi * turns), 1e-6) << turns;
    ASSERT_NEAR(direction(turns).y[0], std::sin(2 * std::numbers::pi * turns), 1e-6) << turns;
  }
  EXPECT_EQ(direction(0.25F).x[0], 0);
  EXPECT_EQ(direction(-0.5F).x[0], -1);
}

TEST(Exact, TheToneCurveRisesToWhiteAndFollowsItsFormula) {
  float before = 0;
  for (int step = 0; step <= 7000; ++step) {
    const auto light = static_cast<float>(std::pow(10, step / 1000.0 - 6));
    const double film = 1 - std::pow(1 - std::min(light, 8.0F) / 8.0, 8);
    const double srgb = film > 0.0031308 ? 1.055 * std::pow(film, 1 / 2.4) - 0.055 : 12.92 * film;
    const float level = toneMapped(Float(light))[0];
    ASSERT_NEAR(level, srgb, 0.2 / 255) << light;
    ASSERT_GE(level, before) << light;
    // A dark bundle takes a shortcut, which must not change a pixel.
    ASSERT_EQ(toneMapped(Vec4(Float(0.0F), Float(light), Float(0.0F), Float(0.0F))).y[0],
              light > 1 ? toneMapped(Float(light + (light - 1) * 0.1F))[0] : level);
    before = level;
  }
  EXPECT_EQ(toneMapped(Float(0.0F))[0], 0);
  EXPECT_GE(before, 1);
}

TEST(Exact, RoundingGoesTheStatedWay) {
  for (const float x : {-1e6F, -2.0F, -1.5F, -1e-3F, 0.0F, 0.999F, 1.0F, 8388607.5F}) {
    EXPECT_EQ(exactFloor(x)[0], std::floor(x));
    EXPECT_EQ(exactTrunc(x)[0], std::trunc(x));
  }
}

TEST(Exact, FlushTinyGivesAFiniteNumberAndNeverNegativeZero) {
  for (const float tiny : {-0.0F, 1e-40F, -9e-7F}) {
    EXPECT_EQ(floatBitsToUint(flushTiny(tiny))[0], 0);
  }
  EXPECT_EQ(flushTiny(-INFINITY)[0], -1e6F);
  EXPECT_TRUE(std::isfinite(flushTiny(NAN)[0]));
  EXPECT_EQ(flushTiny(0.3F)[0], 0.3F);
}

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
