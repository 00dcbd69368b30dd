#include "measure/timing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/stopwatch.hpp"

namespace spindrift {

void FrameTimes::measure(Simulation& simulation) {
  Backend& backend = simulation.backend();
  backend.wait();
  backend.takeTimes();
  backend.takeCounts();
  const Stopwatch watch;
  simulation.catchUp(1);
  simulation.finishPicture();
  backend.wait();
  frames_.push_back(watch.milliseconds());
  std::ranges::transform(passes_, backend.takeTimes(), passes_.begin(), std::plus());
  counts_ = backend.takeCounts();
}

void FrameTimes::add(const FrameTimes& more) {
  frames_.insert(frames_.end(), more.frames_.begin(), more.frames_.end());
  std::ranges::transform(passes_, more.passes_, passes_.begin(), std::plus());
  counts_ = more.counts_;
}

double FrameTimes::totalSeconds() const {
  return std::accumulate(frames_.begin(), frames_.end(), 0.0) / 1000;
}

double FrameTimes::quantile(double share) const {
  std::vector<double> sorted = frames_;
  std::ranges::sort(sorted);
  return sorted.at(std::lround(share * static_cast<double>(sorted.size() - 1)));
}

PassTimes FrameTimes::meanPasses() const {
  PassTimes means = passes_;
  for (double& mean : means) {
    mean /= static_cast<double>(count());
  }
  return means;
}

double stepMilliseconds(Simulation& simulation) {
  Backend& backend = simulation.backend();
  std::array<double, 7> times{};
  for (double& time : times) {
    simulation.seek(simulation.tick() + 1, Simulation::Want::state);
    backend.wait();
    time = backend.takeTimes()[static_cast<int>(Pass::particles)];
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

bool FrameBenchmark::advance() {
  // The warm-up is long enough to build the shaders, and for a GPU to raise its clocks.
  constexpr std::size_t warmUpFrames = 6;
  constexpr double longestWarmUp = 3;
  if (!hasPicture() && simulation_.approach(rules_.startTick, Simulation::Want::state) > 0) {
    simulation_.backend().wait();
    return true;
  }
  if (warmUp_.count() < warmUpFrames && warmUp_.totalSeconds() < longestWarmUp) {
    warmUp_.measure(simulation_);
    return true;
  }
  const auto wantsMore = [this] {
    return times_.count() < rules_.fewestFrames || times_.totalSeconds() < rules_.fewestSeconds;
  };
  if (wantsMore()) {
    times_.measure(simulation_);
  }
  return wantsMore();
}

const FrameTimes& FrameBenchmark::finish() {
  while (advance()) {
  }
  return times_;
}

}  // namespace spindrift
