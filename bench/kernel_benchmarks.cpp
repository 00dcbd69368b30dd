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

using Line [[gnu::vector_size(64)]] = std::uint32_t;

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
  constexpr std::size_t linesPerTask = 3072;
  const Pages pool(beyondCaches * kernel::columnsIn2d * sizeof(std::uint32_t));
  cpu::Workers workers(0);
  const auto sweep = [&] {
    workers.run(
        beyondCaches * kernel::columnsIn2d * sizeof(std::uint32_t) / sizeof(Line) / linesPerTask,
        [&](int task) {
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

/// The floor under a frame at 1920x1080, with no math. It reads each particle and writes two thirds
/// of it, copies one canvas to the other, and writes the picture.
void bareFrame(benchmark::State& state, std::int64_t particles) {
  constexpr std::size_t tasks = 64;
  constexpr std::size_t blockLines =
      kernel::blockSlots * kernel::columnsIn2d * sizeof(std::uint32_t) / sizeof(Line);
  constexpr std::size_t planeLines = std::size_t{1920} * 1080 * 2 / sizeof(Line);
  const std::size_t blocks = divideUp<std::size_t>(particles, kernel::blockSlots);
  const Pages pool(blocks * blockLines * sizeof(Line));
  const Pages picture(2 * planeLines * sizeof(Line));
  Pages trail(3 * planeLines * sizeof(Line));
  Pages canvas(trail.size());
  cpu::Workers workers(0);
  const auto frame = [&] {
    workers.run(tasks, [&](std::size_t task) {
      for (std::size_t block = blocks * task / tasks; block < blocks * (task + 1) / tasks;
           ++block) {
        Line* lines = pool.as<Line>() + block * blockLines;
        for (std::size_t i = 0; i < 8; ++i) {
          lines[i] += lines[8 + i / 2];
        }
      }
      for (std::size_t i = planeLines * task / tasks; i < planeLines * (task + 1) / tasks; ++i) {
        for (std::size_t line = 3 * i; line < 3 * i + 3; ++line) {
          canvas.as<Line>()[line] = trail.as<Line>()[line] + 1;
        }
        picture.as<Line>()[2 * i] = picture.as<Line>()[2 * i + 1] = canvas.as<Line>()[3 * i];
      }
    });
    std::swap(trail, canvas);
  };
  frame();
  frame();
  while (state.KeepRunning()) {
    frame();
  }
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
  for (const std::string scene : {"stress", "stress-sprites", "fireworks", "ink"}) {
    add("bare_frame/" + scene, bareFrame, totalCount(builtinScene(scene)))->UseRealTime();
  }
  add("bare_frame/galaxy", bareFrame, totalCount(withCount(builtinScene("galaxy"), 1000)))
      ->UseRealTime();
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
