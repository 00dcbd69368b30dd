#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/engine.hpp"
#include "app/overrides.hpp"
#include "app/report.hpp"
#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "measure/count_search.hpp"
#include "scene/count.hpp"

namespace spindrift {

namespace {

constexpr double slowestSweptFrame = 1000;

class BenchCommand {
 public:
  explicit BenchCommand(const Options& options)
      : options_(options), scene_(openWithOverrides(options).scene), engine_(options) {
    const Scene first = options.sweep || options.targetFps ? withCount(scene_, 1) : scene_;
    const View view = viewFor(scene_, options);
    engine_.start(first, view,
                  [&](Backend& backend) { simulation_.emplace(backend, first, view); });
    simulation_->setPointer(options.output.pointer);
    const Size size = simulation_->view().size;
    print_("{} at {}x{} on the {} backend: {}{}\n", options.scene, size.width, size.height,
           engine_.backend().name(), engine_.backend().device(),
           engine_.emulated() ? ", a software driver: these are not a GPU's figures" : "");
    if (options.device && options.backend == BackendChoice::automatic &&
        engine_.driver() == nullptr) {
      printMessage("auto picks the CPU over that device; add --backend gpu to time it");
    }
  }

  Json run() {
    Json extra = options_.sweep                  ? sweep()
                 : options_.targetFps            ? search()
                 : options_.output.shot.duration ? burnIn()
                                                 : single();
    const Size size = simulation_->view().size;
    Json report{{"scene", options_.scene},
                {"device", engine_.backend().device()},
                {"backend", engine_.backend().name()},
                {"software_driver", engine_.emulated()},
                {"size", {size.width, size.height}}};
    report.update(extra);
    return report;
  }

 private:
  /// Timing starts at the scene's poster time, when its layers are full.
  [[nodiscard]] FrameBenchmark::Rules rulesFor(double seconds) const {
    const std::int64_t start = tickAt(scene_, options_.output.shot.at.value_or(scene_.poster));
    return options_.ticks ? FrameBenchmark::Rules{start, static_cast<std::size_t>(*options_.ticks)}
                          : FrameBenchmark::Rules{.startTick = start, .fewestSeconds = seconds};
  }

  FrameTimes timeFrames(double seconds) {
    return FrameBenchmark(*simulation_, rulesFor(seconds)).finish();
  }

  [[nodiscard]] Json summary(const FrameTimes& times) const {
    Json passes;
    for (std::size_t i = 0; i < passNames.size(); ++i) {
      passes[std::string(passNames[i])] = times.meanPasses()[i];
    }
    const std::int64_t count = totalCount(simulation_->scene());
    Json report{{"count", count},
                {"frames", times.count()},
                {"frame_ms",
                 {{"median", times.quantile(0.5)},
                  {"p99", times.quantile(0.99)},
                  {"worst", times.quantile(1)}}},
                {"stages_ms", passes},
                {"particles_per_second", real(count) * 1000 / times.quantile(0.5)},
                {"memory_bytes",
                 memoryNeeded(engine_.backend(), simulation_->scene(), simulation_->view())},
                {"particle_bytes", particleBytesOf(simulation_->scene())}};
    if (const WorkCounts& work = times.counts(); work.dispatches > 0) {
      report["work"] = {{"dispatches", work.dispatches},
                        {"barriers", work.barriers},
                        {"atomics", std::llround(work.atomics)},
                        {"bytes", std::llround(work.bytes)}};
    }
    return report;
  }

  /// If `seconds` is given, the fps column is the mean over that time, including stalls.
  void printRow(const std::string& label, const FrameTimes& times, double seconds = 0) {
    if (!std::exchange(headed_, true)) {
      print_("{:>12} {:>7} {:>10} {:>10} {:>8} {:>14}\n", "", "frames", "median ms", "p99 ms",
             "fps", "M particles/s");
    }
    const double median = times.quantile(0.5);
    print_("{:>12} {:>7} {:>10.2f} {:>10.2f} {:>8.1f} {:>14.1f}\n", label, times.count(), median,
           times.quantile(0.99), seconds > 0 ? real(times.count()) / seconds : 1000 / median,
           real(totalCount(simulation_->scene())) / median / 1000);
  }

  Json trial(std::int64_t count, double seconds) {
    simulation_->setScene(withCount(scene_, count));
    const FrameTimes times = timeFrames(seconds);
    printRow(formatCount(count), times);
    return summary(times);
  }

  Json single() {
    const FrameTimes times = timeFrames(3);
    printRow(formatCount(totalCount(scene_)), times);
    for (std::size_t i = 0; i < passNames.size(); ++i) {
      print_("{:>12} {:>18.2f}\n", passNames[i], times.meanPasses()[i]);
    }
    print_("memory: {} of particles, and at most {} of picture buffers\n",
           formatBytes(particleBytesOf(scene_)),
           formatBytes(engine_.backend().pictureBytes(simulation_->view().size)));
    if (const WorkCounts& work = times.counts(); work.dispatches > 0) {
      print_("a frame: {} dispatches, {} barriers, about {} atomics and {} moved\n",
             work.dispatches, work.barriers, formatCount(std::llround(work.atomics)),
             formatBytes(std::llround(work.bytes)));
    }
    return summary(times);
  }

  /// Tries 10k, 30k, 100k and so on, up to --count, the memory limit or a frame time of a second.
  Json sweep() {
    const std::int64_t most =
        std::min(options_.count.value_or(maxCount), mostParticles(*simulation_));
    Json rows = Json::array();
    for (std::int64_t count = 10'000;; count = count % 3 == 0 ? count / 3 * 10 : count * 3) {
      rows.push_back(trial(std::min(count, most), 0.5));
      if (count >= most ||
          (!options_.count && rows.back()["frame_ms"]["median"] > slowestSweptFrame)) {
        break;
      }
    }
    Json report = rows.back();
    report["sweep"] = rows;
    return report;
  }

  Json search() {
    CountFinder counts(*simulation_, scene_, 1000 / *options_.targetFps, rulesFor(0.4));
    Json report;
    while (counts.trying()) {
      if (const std::optional<CountFinder::Trial> trial = counts.advance()) {
        printRow(formatCount(trial->count), trial->times);
        report = counts.best() == trial->count ? summary(trial->times) : report;
      }
    }
    if (counts.best() == 0) {
      throw Failure("no count holds {} frames a second at this size; try a smaller --size",
                    *options_.targetFps);
    }
    print_("{} particles hold {} frames a second\n", formatCount(counts.best()),
           *options_.targetFps);
    report["target_fps"] = *options_.targetFps;
    return report;
  }

  /// It saves checkpoints as the window does, since those make the worst frames.
  Json burnIn() {
    simulation_->setCheckpoints(makeLiveCheckpoints());
    const double duration = *options_.output.shot.duration;
    const double interval = std::max(duration / 60, std::min(duration / 4, 1.0));
    FrameBenchmark(*simulation_, {rulesFor(0).startTick, 0}).finish();
    FrameTimes all;
    Json rows = Json::array();
    const Stopwatch watch;
    while (all.count() == 0 || watch.seconds() < duration) {
      FrameTimes recent;
      const Stopwatch intervalWatch;
      for (const double end = std::min(watch.seconds() + interval, duration);
           recent.count() == 0 || watch.seconds() < end;) {
        recent.measure(*simulation_);
      }
      all.add(recent);
      printRow(fmt::format("{:.1f} s", watch.seconds()), recent, intervalWatch.seconds());
      rows.push_back({{"seconds", watch.seconds()},
                      {"frames", recent.count()},
                      {"frame_ms", summary(recent)["frame_ms"]}});
    }
    printRow("all", all, watch.seconds());
    print_("the worst frame took {:.2f} ms\n", all.quantile(1));
    Json report = summary(all);
    report["over_time"] = rows;
    return report;
  }

  const Options& options_;
  ReportPrinter print_{options_.json};
  Scene scene_;
  Engine engine_;
  std::optional<Simulation> simulation_;
  bool headed_ = false;
};

}  // namespace

int benchCommand(const Options& options) {
  const Json report = BenchCommand(options).run();
  if (options.json) {
    printJson(report);
  }
  return 0;
}

}  // namespace spindrift
