#include "measure/count_search.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "scene/count.hpp"
#include "scene/depth.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t firstTrial = 1000;

/// Rounds down to three significant digits.
std::int64_t roundedDown(double count) {
  const double unit = significantUnit(count, 3);
  return std::llround(std::floor(count / unit) * unit);
}

}  // namespace

CountSearch::CountSearch(double frameMilliseconds, std::int64_t mostCount)
    : budget_(frameMilliseconds), fails_(mostCount + 1), next_(std::min(firstTrial, mostCount)) {}

void CountSearch::report(double milliseconds) {
  const bool fits = milliseconds <= budget_;
  (fits ? fits_ : fails_) = next_.value();
  failed_ = failed_ || !fits;
  const double low = real(fits_);
  const double high = real(fails_);
  if (fits_ == 0 || high <= low * 1.03 + 1) {
    next_.reset();
  } else {
    next_ = roundedDown(failed_ ? std::sqrt(low * high) : std::min(low * 4, high - 1));
  }
}

CountFinder::CountFinder(Simulation& simulation, Scene scene, double frameMilliseconds,
                         FrameBenchmark::Rules rules)
    : simulation_(simulation),
      scene_(std::move(scene)),
      rules_(rules),
      search_(frameMilliseconds, mostParticles(simulation)) {}

std::optional<CountFinder::Trial> CountFinder::advance() {
  const std::int64_t count = trying().value();
  if (!benchmark_) {
    simulation_.setScene(withCount(scene_, count));
    benchmark_.emplace(simulation_, rules_);
  }
  if (benchmark_->advance()) {
    return std::nullopt;
  }
  Trial trial{count, benchmark_->times()};
  benchmark_.reset();
  search_.report(trial.times.quantile(0.5));
  return trial;
}

std::int64_t particlesIn(std::uint64_t freeBytes, const Scene& scene) {
  const std::uint64_t each = sizeof(std::uint32_t) * kernel::columnsFor(has3dLayers(scene) ? 3 : 2);
  return std::min(static_cast<std::int64_t>(freeBytes / 10 * 9 / each), maxCount);
}

std::int64_t mostParticles(const Simulation& simulation) {
  return std::min(sharedCount(simulation.scene()) +
                      particlesIn(simulation.backend().freeMemory(), simulation.scene()),
                  maxCount);
}

}  // namespace spindrift
