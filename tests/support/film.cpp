#include "support/film.hpp"

#include <algorithm>
#include <deque>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>

#include "base/numbers.hpp"
#include "cpu/cpu_backend.hpp"

namespace spindrift::test {

namespace {

constexpr FrameRate filmRate{60, 1};
constexpr Size filmCells{48, 27};
constexpr double beforeMoment = 0.02;
constexpr double afterMoment = 0.12;

/// In linear light.
std::vector<glm::vec3> cellsOfPicture(const Image& picture) {
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> table{};
    for (int level = 0; level < 256; ++level) {
      table[level] = glm::convertSRGBToLinear(glm::vec3(real(level) / 255)).x;
    }
    return table;
  }();
  std::vector<glm::vec4> sums(filmCells.area());
  for (int y = 0; y < picture.size.height; ++y) {
    const int row = y * filmCells.height / picture.size.height;
    for (int x = 0; x < picture.size.width; ++x) {
      const std::uint8_t* pixel = picture.at(x, y);
      sums[row * filmCells.width + x * filmCells.width / picture.size.width] +=
          glm::vec4(linear[pixel[0]], linear[pixel[1]], linear[pixel[2]], 1);
    }
  }
  std::vector<glm::vec3> means(sums.size());
  std::ranges::transform(sums, means.begin(), [](glm::vec4 sum) { return glm::vec3(sum) / sum.w; });
  return means;
}

double levelOf(glm::vec3 light) { return glm::dot(glm::convertLinearToSRGB(light), glm::vec3(85)); }

/// Counts the opposing changes of one cell that are at least `step` large.
struct Transitions {
  float step;
  int direction = 0;
  float least = INFINITY;
  float most = -INFINITY;
  std::deque<std::size_t> recent{};

  /// Returns whether the last second has had more than three flashes, each of two transitions.
  bool flashesAt(std::size_t frame, float value) {
    least = std::min(least, value);
    most = std::max(most, value);
    const int turned = direction <= 0 && value - least >= step  ? 1
                       : direction >= 0 && most - value >= step ? -1
                                                                : 0;
    if (turned != 0) {
      direction = turned;
      least = most = value;
      recent.push_back(frame);
    }
    std::erase_if(recent, [&](std::size_t old) { return old + filmRate.frames <= frame; });
    return recent.size() > 6;
  }
};

double largestShareIn(const std::vector<bool>& flashing) {
  constexpr Size field{filmCells.width / 3, filmCells.height / 3};
  int most = 0;
  for (int top = 0; top + field.height <= filmCells.height; ++top) {
    for (int left = 0; left + field.width <= filmCells.width; ++left) {
      int count = 0;
      for (int y = top; y < top + field.height; ++y) {
        const auto first = flashing.begin() + y * filmCells.width + left;
        count += static_cast<int>(std::count(first, first + field.width, true));
      }
      most = std::max(most, count);
    }
  }
  return most / real(field.area());
}

}  // namespace

Film::Film(const Scene& scene, Size size, double from, double to) : from_(from) {
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  Simulation simulation(*backend, scene, {size});
  simulation.setFrameRate(filmRate);
  for (std::int64_t frame = filmRate.frameAt(from); frame <= filmRate.frameAt(to); ++frame) {
    simulation.show(filmRate.timeOf(frame, scene.tickRate));
    frames_.push_back(cellsOfPicture(backend->picture()));
  }
}

const Film::Frame& Film::frameAt(double seconds) const {
  return frames_.at(filmRate.frameAt(seconds) - filmRate.frameAt(from_));
}

double Film::change(double first, double second) const {
  double sum = 0;
  for (std::size_t cell = 0; cell < filmCells.area(); ++cell) {
    const glm::vec3 difference = glm::convertLinearToSRGB(frameAt(first)[cell]) -
                                 glm::convertLinearToSRGB(frameAt(second)[cell]);
    sum += glm::dot(glm::abs(difference), glm::vec3(85));
  }
  return sum / real(filmCells.area());
}

double Film::changeAfter(std::span<const double> moments) const {
  double sum = 0;
  for (const double at : moments) {
    sum += change(at - beforeMoment, at + afterMoment);
  }
  return sum / real(moments.size());
}

double Film::brighteningAfter(std::span<const double> moments) const {
  double total = 0;
  for (const double at : moments) {
    double sum = 0;
    for (std::size_t cell = 0; cell < filmCells.area(); ++cell) {
      sum += levelOf(frameAt(at + afterMoment)[cell]) - levelOf(frameAt(at - beforeMoment)[cell]);
    }
    total += std::abs(sum) / real(filmCells.area());
  }
  return total / real(moments.size());
}

double Film::flashingArea() const {
  std::vector<Transitions> luminance(filmCells.area(), {0.1F});
  std::vector<Transitions> redness(filmCells.area(), {20});
  std::vector<bool> flashing(filmCells.area());
  double most = 0;
  for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
    for (std::size_t cell = 0; cell < flashing.size(); ++cell) {
      const glm::vec3 light = frames_[frame][cell];
      const bool isRed = light.r >= 0.8F * (light.r + light.g + light.b);
      const bool general =
          luminance[cell].flashesAt(frame, glm::dot(light, glm::vec3(0.2126F, 0.7152F, 0.0722F)));
      const bool red =
          redness[cell].flashesAt(frame, isRed ? (light.r - light.g - light.b) * 320 : 0);
      flashing[cell] = general || red;
    }
    most = std::ranges::count(flashing, true) > 0 ? std::max(most, largestShareIn(flashing)) : most;
  }
  return most;
}

}  // namespace spindrift::test
