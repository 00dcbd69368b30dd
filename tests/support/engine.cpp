#include "support/engine.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace spindrift::test {

const gl::HeadlessContext& context() {
  static const gl::HeadlessContext only(
      gl::preferredCard(gl::listCards()).value_or(gl::Card()).index);
  return only;
}

std::unique_ptr<Backend> makeChunkedBackend(std::int64_t slots) {
  gl::Driver claimed = driver();
  claimed.storageBlockBytes =
      slots * static_cast<std::int64_t>(kernel::columnsIn2d * sizeof(std::uint32_t));
  return makeGpuBackend(claimed);
}

std::unique_ptr<Backend> makeBackend(const std::string& name) {
  return name == "gpu" ? makeGpuBackend(driver()) : makeCpuBackend();
}

Scene changed(Scene scene, const std::vector<std::string>& settings) {
  for (const std::string& setting : settings) {
    applySetting(scene, setting);
  }
  return scene;
}

Scene sceneOf(std::string_view text, const std::vector<std::string>& settings) {
  return changed(parseScene(text), settings);
}

Scene smallBuiltin(std::string_view name, std::int64_t count) {
  const Scene scene = builtinScene(name);
  return withCount(scene, std::min(count, sharedCount(scene)));
}

std::vector<Particle> Play::slots(std::int64_t tick, std::size_t layer) {
  simulation.seek(tick, Simulation::Want::state);
  return simulation.particles(layer, 0, maxCount);
}

std::vector<Particle> Play::living(std::int64_t tick, std::size_t layer) {
  std::vector<Particle> particles = slots(tick, layer);
  std::erase_if(particles, [](const Particle& particle) { return !particle.alive(); });
  return particles;
}

Image Play::frame(std::int64_t tick, double between) {
  simulation.show({tick, between});
  return backend_->picture();
}

std::string testName(std::string_view text) {
  std::string name(text);
  std::replace_if(
      name.begin(), name.end(), [](unsigned char letter) { return std::isalnum(letter) == 0; },
      '_');
  return name;
}

Summary summarise(const std::vector<double>& values) {
  if (values.empty()) {
    throw Failure("there are no values to summarise");
  }
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  return {*least, *most, mean, std::sqrt(squares / count)};
}

std::vector<double> each(const std::vector<Particle>& particles,
                         const std::function<double(const Particle&)>& measure) {
  std::vector<double> values(particles.size());
  std::transform(particles.begin(), particles.end(), values.begin(), measure);
  return values;
}

double distanceFrom(std::vector<double> values, const std::function<double(double)>& cdf) {
  std::sort(values.begin(), values.end());
  double largest = values.empty() ? 1 : 0;
  for (double rank = 0.5; const double value : values) {
    largest = std::max(largest, std::abs(cdf(value) - rank++ / static_cast<double>(values.size())));
  }
  return largest;
}

void expectUniform(const std::vector<double>& values, double least, double most) {
  const Summary summary = summarise(values);
  const double slack = (most - least) * 1e-4;
  EXPECT_GE(summary.least, least - slack);
  EXPECT_LE(summary.most, most + slack);
  // A truly uniform sample passes 999 times in 1,000.
  EXPECT_LT(distanceFrom(values, [&](double x) { return (x - least) / (most - least); }),
            1.95 / std::sqrt(values.size()));
}

Comparison compareOn(Backend& first, Backend& second, const Scene& scene, Size size,
                     std::int64_t ticks) {
  Simulation a(first, scene, {size});
  Simulation b(second, scene, {size});
  return compare(a, b, ticks);
}

std::string describe(const Comparison& result) {
  return result.state ? fmt::format("tick {}, slot {}, {}: {} against {}", result.state->tick,
                                    result.state->slot, result.state->component,
                                    result.state->first, result.state->second)
                      : fmt::format("{} pixels differ by up to {}", result.pixels.pixels,
                                    result.pixels.largest);
}

bool sameBits(const std::vector<Particle>& a, const std::vector<Particle>& b) {
  return !a.empty() && a.size() == b.size() &&
         std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

double meanLevel(const Image& image) {
  double sum = 0;
  for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
    sum += image.bytes[at] + image.bytes[at + 1] + image.bytes[at + 2];
  }
  return sum / 3 / static_cast<double>(image.size.area());
}

double meanDifference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.bytes.size(); ++i) {
    sum += std::abs(a.bytes[i] - b.bytes.at(i));
  }
  return sum / static_cast<double>(a.bytes.size());
}

std::array<int, 4> pixelAt(const Image& image, int x, int y) {
  const std::uint8_t* pixel = image.at(x, y);
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

int litPixels(const Image& image) {
  int lit = 0;
  for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
    lit += image.bytes[at] + image.bytes[at + 1] + image.bytes[at + 2] > 0 ? 1 : 0;
  }
  return lit;
}

bool isBlank(const Image& image) {
  for (std::size_t at = 0; at < image.bytes.size(); ++at) {
    if (std::abs(image.bytes[at] - image.bytes[at % 4]) > 1) {
      return false;
    }
  }
  return true;
}

std::string refusalOf(const std::function<void()>& action) {
  try {
    action();
    return "accepted";
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace spindrift::test
