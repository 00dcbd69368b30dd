#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/engine.hpp"
#include "base/file.hpp"
#include "io/sinks.hpp"
#include "scene/count.hpp"
#include "sim/comparison.hpp"

namespace spindrift {

namespace {

using Json = nlohmann::ordered_json;

void saveFrames(const Comparison& result, std::filesystem::path stem) {
  if (extensionOf(stem) == ".png") {
    stem.replace_extension();
  }
  const std::string start = stem.string() + (stem.has_filename() ? "-" : "");
  makePngSink(start + "gpu.png")->write(0, result.first);
  makePngSink(start + "cpu.png")->write(0, result.second);
  makePngSink(start + "diff.png")->write(0, differenceImage(result.first, result.second));
}

Json stateJson(const std::optional<StateDifference>& state) {
  if (!state) {
    return nullptr;
  }
  return {{"tick", state->tick},
          {"layer", state->layer},
          {"particle", state->slot},
          {"field", state->field},
          {"gpu", state->first},
          {"cpu", state->second},
          {"difference", state->first - state->second},
          {"particles", state->particles}};
}

void printText(const Comparison& result, std::int64_t count) {
  if (const auto& state = result.state) {
    fmt::print(
        "state:  differs first at tick {}, layer '{}', particle {}, field {}: gpu {:.9g}, cpu "
        "{:.9g}, by {:.3g} "
        "({} particles of the layer differ)\n",
        state->tick, state->layer, state->slot, state->field, state->first, state->second,
        std::abs(state->first - state->second), state->particles);
  } else {
    fmt::print("state:  identical, in {} particles through {} ticks\n", count, result.ticks);
  }
  if (result.pixels.pixels == 0) {
    fmt::print("pixels: identical, all {}\n", result.first.size.area());
  } else {
    fmt::print(
        "pixels: {} of {} differ, by at most {} of 255; the tolerance for this scene is {}\n",
        result.pixels.pixels, result.first.size.area(), result.pixels.largest, result.tolerance);
  }
}

}  // namespace

int compareCommand(const Options& options) {
  const Scene scene = openWithOverrides(options).scene;
  const Engine gpu(options, BackendChoice::gpu);
  const Engine cpu(options, BackendChoice::cpu);
  Simulation onGpu(gpu.backend(), scene, viewFor(scene, options));
  Simulation onCpu(cpu.backend(), scene, viewFor(scene, options));
  onGpu.setPointer(options.output.pointer);
  onCpu.setPointer(options.output.pointer);

  const std::int64_t ticks =
      options.ticks.value_or(tickAt(scene, options.output.shot.at.value_or(scene.poster)));
  const Comparison result = [&] {
    ProgressLine progress("comparing");
    return compare(onGpu, onCpu, ticks, [&](double share) { progress.update(share); });
  }();

  if (options.json) {
    const Json report{{"same", result.agrees()},
                      {"device", gpu.backend().device()},
                      {"cpu", cpu.backend().device()},
                      {"count", totalCount(scene)},
                      {"ticks", result.ticks},
                      {"first_difference", stateJson(result.state)},
                      {"differing_pixels", result.pixels.pixels},
                      {"largest_pixel_difference", result.pixels.largest},
                      {"pixel_tolerance", result.tolerance}};
    fmt::print("{}\n", report.dump(2));
  } else {
    fmt::print("gpu:    {}\ncpu:    {}\n", gpu.backend().device(), cpu.backend().device());
    printText(result, totalCount(scene));
  }
  if (!options.output.output.empty()) {
    saveFrames(result, options.output.output);
  }
  return result.agrees() ? 0 : 1;
}

}  // namespace spindrift
