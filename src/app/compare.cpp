#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/engine.hpp"
#include "app/overrides.hpp"
#include "app/report.hpp"
#include "base/file.hpp"
#include "export/sinks.hpp"
#include "scene/count.hpp"

namespace spindrift {

namespace {

/// The file names for the GPU, CPU and difference images. Empty if no output was requested.
std::vector<std::string> frameNamesFor(std::filesystem::path stem) {
  if (stem.empty()) {
    return {};
  }
  if (extensionOf(stem) == ".png") {
    stem.replace_extension();
  }
  const std::string start = stem.string() + (stem.has_filename() ? "-" : "");
  return {start + "gpu.png", start + "cpu.png", start + "diff.png"};
}

Json stateJson(const std::optional<StateDifference>& state) {
  if (!state) {
    return nullptr;
  }
  return {{"tick", state->tick},
          {"layer", state->layer},
          {"particle", state->slot},
          {"field", state->component},
          {"gpu", state->first},
          {"cpu", state->second},
          {"difference", state->first - state->second},
          {"particles", state->particles}};
}

}  // namespace

Json jsonOf(const Comparison& result, std::int64_t count) {
  return {{"same", result.agrees()},
          {"count", count},
          {"ticks", result.ticks},
          {"first_difference", stateJson(result.state)},
          {"differing_pixels", result.pixels.pixels},
          {"largest_pixel_difference", result.pixels.largest},
          {"pixel_tolerance", result.tolerance}};
}

int compareCommand(const Options& options) {
  const OpenedScene opened = openWithOverrides(options);
  const Scene& scene = opened.scene;
  const std::vector<std::string> frameNames = frameNamesFor(options.output.output);
  for (const std::string& name : frameNames) {
    requireReplaceable(name, opened.inputs);
  }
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
    Json report{{"same", result.agrees()},
                {"device", gpu.backend().device()},
                {"cpu", cpu.backend().device()}};
    report.update(jsonOf(result, totalCount(scene)));
    printJson(report);
  } else {
    fmt::print("gpu:    {}\ncpu:    {}\n", gpu.backend().device(), cpu.backend().device());
    fmt::print("state:  {}\npixels: {}\n", stateText(result, totalCount(scene)),
               pixelsText(result));
  }
  if (!frameNames.empty()) {
    makeStillSink(frameNames[0])->write(0, result.first);
    makeStillSink(frameNames[1])->write(0, result.second);
    makeStillSink(frameNames[2])->write(0, differenceImage(result.first, result.second));
  }
  return result.agrees() ? 0 : 1;
}

}  // namespace spindrift
