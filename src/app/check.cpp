#include <algorithm>

#include "app/commands.hpp"
#include "app/engine.hpp"
#include "app/report.hpp"
#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "measure/count_search.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/fields.hpp"

namespace spindrift {

namespace {

constexpr double targetRate = 60;

struct Workload {
  std::int64_t mostCompared;  ///< The full check's is high enough to use the stamp method.
  Size size;
  std::int64_t drawnTicks;
  std::int64_t fieldTicks;  ///< Fields cannot skip ticks, and cost the same at any count.
  std::int64_t fewestTimed;
  double trialSeconds;
};

constexpr Workload full{200'000, {640, 360}, 30, 60, 4'000'000, 0.4};
constexpr Workload quick{10'000, {160, 90}, 3, 3, 1'000'000, 0};

/// A failure is reported, and the check continues.
class CheckCommand {
 public:
  explicit CheckCommand(const Options& options)
      : json_(options.json),
        workload_(options.quick ? quick : full),
        gpu_(options, BackendChoice::gpu),
        cpu_(options, BackendChoice::cpu) {}

  int run() {
    const Stopwatch watch;
    describeMachine();
    print_("\nEach scene on both backends, at {}x{}: {} in all\n", workload_.size.width,
           workload_.size.height, builtinSceneNames().size());
    for (const std::string_view name : builtinSceneNames()) {
      compareScene(name);
    }
    const bool same = failures_ == 0;
    if (const std::optional<std::string> error = errorOf([this] { timeGpu(); })) {
      report_["timing_error"] = *error;
      print_("  timing failed: {}\n", *error);
    }
    report_.update({{"same", same}, {"passed", failures_ == 0}, {"seconds", watch.seconds()}});
    print_("\n{}, in {:.0f} s\n", failures_ == 0 ? "Passed" : "FAILED", watch.seconds());
    if (json_) {
      printJson(report_);
    }
    return failures_ == 0 ? 0 : 1;
  }

 private:
  std::optional<std::string> errorOf(const std::function<void()>& work) {
    try {
      work();
      return std::nullopt;
    } catch (const Failure& failure) {
      ++failures_;
      return failure.what();
    }
  }

  void describeMachine() {
    const gl::Driver& driver = *gpu_.driver();
    const std::uint64_t memory = gpu_.backend().freeMemory();
    report_ = {{"version", SPINDRIFT_VERSION},
               {"device", driver.renderer},
               {"vendor", driver.vendor},
               {"opengl", driver.version},
               {"software_driver", driver.software},
               {"free_memory_bytes", memory},
               {"max_storage_block_bytes", driver.storageBlockBytes},
               {"cpu", cpu_.backend().device()}};
    print_("Spindrift {}\ngpu: {}{}\n     OpenGL {}; {} free, in blocks of up to {}\ncpu: {}\n",
           SPINDRIFT_VERSION, driver.renderer,
           driver.software ? ", a software driver: its timings are not a GPU's" : "",
           driver.version, formatBytes(memory), formatBytes(driver.storageBlockBytes),
           cpu_.backend().device());
  }

  /// Skips to the poster time, which covers deaths and respawns, then compares tick by tick.
  void compareScene(std::string_view name) {
    const Scene whole = builtinScene(name);
    Scene scene = withCount(whole, std::min(sharedCount(whole), workload_.mostCompared));
    if (hasFields(scene)) {
      scene.prewarm = 0;
      scene.poster = real(workload_.fieldTicks) / real(scene.tickRate);
    }
    Json row{{"scene", name}, {"same", false}};
    std::string verdict;
    const std::optional<std::string> error = errorOf([&] {
      gpu_.renewGpuBackend();  // On a software driver, all scenes' shaders take gigabytes.
      Simulation onGpu(gpu_.backend(), scene, {workload_.size});
      Simulation onCpu(cpu_.backend(), scene, {workload_.size});
      const std::int64_t ticksAtOnce = tickAt(scene, scene.poster);
      const Comparison result =
          compare(onGpu, onCpu, ticksAtOnce + workload_.drawnTicks, {}, ticksAtOnce);
      row.update(jsonOf(result, totalCount(scene)));
      failures_ += result.agrees() ? 0 : 1;
      verdict = result.state ? "DIFFERS: the state " + stateText(result, totalCount(scene))
                : result.pixels.pixels == 0 ? "identical"
                : result.agrees()           ? "within tolerance; pixels: " + pixelsText(result)
                                            : "DIFFERS: pixels: " + pixelsText(result);
    });
    if (error) {
      row["error"] = *error;
    }
    report_["scenes"].push_back(row);
    print_("  {:<17} {}\n", name, error ? "FAILED: " + *error : verdict);
  }

  void timeGpu() {
    const Scene scene = builtinScene(benchmarkSceneName);
    const Size size = stageSizeOf(scene);
    print_("\n{} at {}x{}\n", benchmarkSceneName, size.width, size.height);
    gpu_.renewGpuBackend();
    Simulation simulation(gpu_.backend(), withCount(scene, 1), {size});
    const FrameBenchmark::Rules rules{.fewestSeconds = workload_.trialSeconds};
    CountFinder finder(simulation, scene, 1000 / targetRate, rules);
    while (finder.trying()) {
      finder.advance();
    }
    report_["most_particles_at_60_fps"] = finder.best();
    print_("  most particles at {} fps: {}\n", targetRate,
           finder.best() > 0 ? formatCount(finder.best())
                             : "none, as even an empty frame is too slow");
    simulation.setScene(withCount(scene, std::max(finder.best(), workload_.fewestTimed)));
    timePasses(simulation, FrameBenchmark(simulation, rules).finish());
  }

  /// One shader both steps and scatters, so the scatter time is its time minus that of a bare step.
  void timePasses(Simulation& simulation, const FrameTimes& frames) {
    const PassTimes passes = frames.meanPasses();
    const auto timeOf = [&](Pass pass) { return passes[static_cast<int>(pass)]; };
    const double step = stepMilliseconds(simulation);
    const std::int64_t count = totalCount(simulation.scene());
    const Json times{{"frame", frames.quantile(0.5)},
                     {"step", step},
                     {"scatter", std::max(timeOf(Pass::particles) - step, 0.0)},
                     {"trails", timeOf(Pass::trails)},
                     {"composite", timeOf(Pass::composite)},
                     {"look", timeOf(Pass::look)}};
    report_.update({{"timed_count", count}, {"times_ms", times}});
    print_("  milliseconds at {} particles:\n", formatCount(count));
    for (const auto& time : times.items()) {
      print_("    {:<10} {:>8.2f}\n", time.key(), time.value().get<double>());
    }
  }

  bool json_;
  ReportPrinter print_{json_};
  Workload workload_;
  Engine gpu_;
  Engine cpu_;
  Json report_;
  int failures_ = 0;
};

}  // namespace

int checkCommand(const Options& options) { return CheckCommand(options).run(); }

}  // namespace spindrift
