#pragma once

#include <glad/gl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "base/error.hpp"
#include "cpu/cpu_backend.hpp"
#include "gl/headless.hpp"
#include "gpu/gpu_device.hpp"
#include "measure/comparison.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/reader.hpp"

namespace spindrift::test {

using testing::HasSubstr;

/// The tests' one GL context. The test packages include a driver, so having none is a failure.
const gl::HeadlessContext& context();
inline const gl::Driver& driver() { return context().driver(); }

/// A gpu backend whose storage buffers hold this many plain particles, a multiple of 32.
std::unique_ptr<Backend> makeChunkedBackend(std::int64_t slots);

/// "cpu" or "gpu".
std::unique_ptr<Backend> makeBackend(const std::string& name);

/// A scene from its text, changed by settings as `--set` takes them.
Scene sceneOf(std::string_view text, const std::vector<std::string>& settings = {});
Scene changed(Scene scene, const std::vector<std::string>& settings);
Scene smallBuiltin(std::string_view name, std::int64_t count = 20'000);

/// A simulation of a scene, with a backend of its own.
class Play {
 public:
  Play(const std::string& backend, const Scene& scene, std::optional<Size> size = {})
      : backend_(makeBackend(backend)),
        simulation(*backend_, scene, {size.value_or(stageSizeOf(scene))}) {}

  /// A layer's slots at a tick, empty ones included.
  std::vector<Particle> slots(std::int64_t tick, std::size_t layer = 0);
  std::vector<Particle> living(std::int64_t tick, std::size_t layer = 0);
  Image frame(std::int64_t tick, double between = 0);

 private:
  std::unique_ptr<Backend> backend_;

 public:
  Simulation simulation;
};

/// Replaces everything but letters and digits with underscores.
std::string testName(std::string_view text);

/// Replaces one of GL's functions for a scope.
template <class Function>
class Hook {
 public:
  Hook(Function& slot, std::type_identity_t<Function> spy)
      : slot_(slot), real_(std::exchange(slot, spy)) {}
  Hook(const Hook&) = delete;
  Hook& operator=(const Hook&) = delete;
  ~Hook() { slot_ = real_; }

 private:
  Function& slot_;
  Function real_;
};

/// A suite that runs on both backends.
using OnBoth = testing::TestWithParam<std::string>;

#define RUN_ON_BOTH(Suite)                                           \
  INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values("cpu", "gpu"), \
                           [](const auto& test) { return test.param; })

/// For a suite whose shaders take long to compile. Its gpu half is among the slow tests, and
/// features_test.cpp checks every day that the gpu backend gives the same bits as the cpu backend.
#define RUN_ON_BOTH_WITH_SLOW_GPU(Suite)                                 \
  INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values("cpu"),            \
                           [](const auto& test) { return test.param; }); \
  INSTANTIATE_TEST_SUITE_P(Slow, Suite, testing::Values("gpu"),          \
                           [](const auto& test) { return test.param; })

struct Summary {
  double least;
  double most;
  double mean;
  double deviation;
};

Summary summarise(const std::vector<double>& values);
std::vector<double> each(const std::vector<Particle>& particles,
                         const std::function<double(const Particle&)>& measure);

inline double xOf(const Particle& p) { return p.position.x; }
inline double yOf(const Particle& p) { return p.position.y; }

/// The largest gap between the values' cumulative distribution and `cdf`: Kolmogorov's statistic.
double distanceFrom(std::vector<double> values, const std::function<double(double)>& cdf);
void expectUniform(const std::vector<double>& values, double least, double most);

/// Runs a scene on two backends, and compares their state at every tick and their last pictures.
Comparison compareOn(Backend& first, Backend& second, const Scene& scene, Size size,
                     std::int64_t ticks);
std::string describe(const Comparison& result);

bool sameBits(const std::vector<Particle>& a, const std::vector<Particle>& b);
double meanLevel(const Image& image);
double meanDifference(const Image& a, const Image& b);
std::array<int, 4> pixelAt(const Image& image, int x, int y);
/// How many pixels have any colour.
int litPixels(const Image& image);

/// Whether all pixels are alike, but for dither.
bool isBlank(const Image& image);

/// The message of the InputError that `action` throws, or "accepted".
std::string refusalOf(const std::function<void()>& action);

}  // namespace spindrift::test
