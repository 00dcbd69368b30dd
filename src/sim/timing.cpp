#include "sim/timing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/numbers.hpp"
#include "base/stopwatch.hpp"
#include "scene/count.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t firstTrial = 1000;

/// Down to three significant digits.
std::int64_t tidied(double count) {
  const double unit = significantUnit(count, 3);
  return std::llround(std::floor(count / unit) * unit);
}

}  // namespace

void FrameTimes::measure(Simulation& simulation) {
  Backend& backend = simulation.backend();
  backend.wait();
  backend.takeTimes();
  const Stopwatch watch;
  simulation.catchUp(1);
  simulation.develop();
  backend.wait();
  FrameTimes frame;
  frame.frames_ = {watch.milliseconds()};
  frame.stages_ = backend.takeTimes();
  add(frame);
}

void FrameTimes::add(const FrameTimes& more) {
  frames_.insert(frames_.end(), more.frames_.begin(), more.frames_.end());
  std::transform(stages_.begin(), stages_.end(), more.stages_.begin(), stages_.begin(),
                 std::plus());
}

double FrameTimes::totalSeconds() const {
  return std::accumulate(frames_.begin(), frames_.end(), 0.0) / 1000;
}

double FrameTimes::quantile(double share) const {
  std::vector<double> sorted = frames_;
  std::sort(sorted.begin(), sorted.end());
  return sorted.at(std::lround(share * static_cast<double>(sorted.size() - 1)));
}

StageTimes FrameTimes::meanStages() const {
  StageTimes means = stages_;
  for (double& mean : means) {
    mean /= static_cast<double>(count());
  }
  return means;
}

CountSearch::CountSearch(double frameMilliseconds, std::int64_t mostCount)
    : budget_(frameMilliseconds), fails_(mostCount + 1), next_(std::min(firstTrial, mostCount)) {}

void CountSearch::report(double milliseconds) {
  const bool fits = milliseconds <= budget_;
  (fits ? fits_ : fails_) = next_.value();
  failed_ = failed_ || !fits;
  const auto low = static_cast<double>(fits_);
  const auto high = static_cast<double>(fails_);
  if (fits_ == 0 || high <= low * 1.03 + 1) {
    next_.reset();
  } else {
    next_ = tidied(failed_ ? std::sqrt(low * high) : std::min(low * 4, high - 1));
  }
}

std::int64_t mostParticles(const Simulation& simulation) {
  const Backend& backend = simulation.backend();
  // Some room stays free for the rest of the program, and of the machine.
  const auto spare = static_cast<std::int64_t>(backend.freeMemory() / 10 * 9 / sizeof(Particle));
  return std::min(sharedCount(simulation.scene()) + spare, maxCount);
}

}  // namespace spindrift
