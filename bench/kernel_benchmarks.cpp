// Google Benchmark cases for the cpu backend's kernels, on the `stress` workload.

#include <benchmark/benchmark.h>

#include "base/system.hpp"
#include "cpu/cpu_backend.hpp"
#include "cpu/workers.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "sim/simulation.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t beyondCaches = 32'000'000;

struct Workload {
  std::unique_ptr<Backend> backend;
  Simulation simulation;

  Workload(const Scene& scene, const std::string& instructionSet)
      : backend(makeCpuBackend({0, instructionSet})),
        simulation(*backend, scene, {stageSizeOf(scene)}) {
    simulation.seek(2);
  }
};

void step(benchmark::State& state, const std::string& instructionSet) {
  Workload work(withCount(builtinScene("stress"), beyondCaches), instructionSet);
  while (state.KeepRunning()) {
    work.simulation.seek(work.simulation.tick() + 1, Simulation::Want::state);
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations()) * beyondCaches);
}

/// The floor under step(): the same memory read and written on the same threads, with no math.
void barePass(benchmark::State& state) {
  using Line [[gnu::vector_size(64)]] = std::uint32_t;
  constexpr std::size_t linesPerTask = 3072;
  const Pages pool(beyondCaches * sizeof(Particle));
  cpu::Workers workers(0);
  const auto sweep = [&] {
    workers.run(beyondCaches * sizeof(Particle) / sizeof(Line) / linesPerTask, [&](int task) {
      Line* lines = pool.as<Line>() + task * linesPerTask;
      for (std::size_t i = 0; i < linesPerTask; ++i) {
        __builtin_prefetch(lines + i + 36, 1);
        lines[i] += 1;
      }
    });
  };
  sweep();
  while (state.KeepRunning()) {
    sweep();
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations()) * beyondCaches);
}

/// One pass of whole frames, by the backend's own timers.
void pass(benchmark::State& state, const char* scene, Pass which,
          const std::string& instructionSet) {
  Workload work(builtinScene(scene), instructionSet);
  while (state.KeepRunning()) {
    work.backend->takeTimes();
    work.simulation.catchUp(1);
    work.simulation.finishPicture();
    state.SetIterationTime(work.backend->takeTimes()[static_cast<int>(which)] / 1000);
  }
}

void registerAll() {
  const auto add = [](const std::string& name, auto... arguments) {
    return benchmark::RegisterBenchmark(name.c_str(), arguments...)->Unit(benchmark::kMillisecond);
  };
  add("bare_pass", barePass)->UseRealTime();
  for (const std::string& set : usableInstructionSets()) {
    add("step/" + set, step, set)->UseRealTime();
    for (std::size_t i = 0; i < passNames.size(); ++i) {
      add(std::string(passNames[i]) + "/" + set, pass, "stress", static_cast<Pass>(i), set)
          ->UseManualTime()
          ->Iterations(20);
    }
    add("sprites/" + set, pass, "stress-sprites", Pass::composite, set)
        ->UseManualTime()
        ->Iterations(3);
  }
}

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  spindrift::registerAll();
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
