#include "app/commands.hpp"

#include "app/console.hpp"
#include "app/engine.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/reader.hpp"
#include "scene/writer.hpp"
#include "sim/schedule.hpp"

namespace spindrift {

OpenedScene openWithOverrides(const Options& options) {
  OpenedScene opened = openScene(options.scene, options.yAxis);
  Scene& scene = opened.scene;
  for (const std::string& setting : options.settings) {
    applySetting(scene, setting);
  }
  scene.seed = options.seed.value_or(scene.seed);
  scene.loop = options.loop.value_or(scene.loop);
  if (options.count) {
    scene = withCount(std::move(scene), *options.count);
  }
  if (const std::string obstacle = loopObstacle(scene); !obstacle.empty()) {
    throw InputError("{}: {}", options.scene, obstacle);
  }
  for (std::string& warning : warningsFor(scene)) {
    opened.warnings.push_back(std::move(warning));
  }
  for (const std::string& warning : opened.warnings) {
    tell(fmt::format("warning: {}: {}", options.scene, warning));
  }
  return opened;
}

View viewFor(const Scene& scene, const Options& options) {
  return {options.output.size.value_or(stageSizeOf(scene)), options.output.fit};
}

int renderCommand(const Options& options) {
  const Scene scene = openWithOverrides(options).scene;
  Engine engine(options);
  ignoreWriteSignals();
  std::optional<ProgressLine> progress;
  std::optional<Exporter> exporter;
  engine.start(scene, viewOf(scene, options.output), [&](Backend& backend) {
    progress.emplace("rendering");
    exporter.emplace(backend, scene, options.output);
  });
  do {
    for (const std::string& notice : exporter->takeNotices()) {
      tell(notice);
    }
    progress->update(exporter->progress());
  } while (exporter->advance());
  return 0;
}

int convertCommand(const Options& options) {
  const std::string& output = options.output.output;
  if (extensionOf(output) != ".toml") {
    throw InputError("{}: convert writes scene files, whose names end in .toml", output);
  }
  ignoreWriteSignals();
  writeScene(openWithOverrides(options).scene, output);
  return 0;
}

int scenesCommand() {
  for (const std::string_view name : builtinSceneNames()) {
    fmt::print("{:<17} {}\n", name, builtinScene(name).description);
  }
  return 0;
}

int windowCommand(const Options& options) {
  const ExportRequest& request = options.output;
  WindowOptions window{openWithOverrides(options),
                       [&] { return openWithOverrides(options); },
                       options.backend,
                       options.cpu,
                       options.show,
                       request.size,
                       request.fit,
                       request.pointer,
                       request.shot.rate,
                       request.shot.at.value_or(0)};
  if (options.device || gl::countHardwareCards() > 1) {
    window.card = chosenCard(gl::listCards(), options.device);
  }
  runWindow(window);
  return 0;
}

}  // namespace spindrift
