#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/engine.hpp"
#include "app/shows.hpp"
#include "base/lists.hpp"
#include "import/shows.hpp"

namespace spindrift {

namespace {

/// The files that the flags put into a scene.
std::vector<std::filesystem::path> filesNamedBy(const Options& options) {
  std::vector<std::filesystem::path> files(options.models.begin(), options.models.end());
  for (const auto& picture : options.pictures) {
    if (const auto* file = std::get_if<std::filesystem::path>(&picture)) {
      files.push_back(*file);
    }
  }
  for (const std::optional<std::string>& name : {options.backdrop, options.font}) {
    name ? files.push_back(*name) : void();
  }
  return files;
}

}  // namespace

int renderCommand(const Options& options) {
  const OpenedScene opened = openSceneOrShow(options);
  const Scene scene = withAdvanceAsTimes(opened.scene);
  ExportRequest request = options.output;
  request.openCue = cueOpenerOf(openerWith(forOtherScenes(options, true)));
  request.inputs = opened.inputs;
  append(request.inputs, filesNamedBy(options));
  Engine engine(options);
  ignoreWriteSignals();
  keepFreedMemory();
  std::optional<ProgressLine> progress;
  std::optional<Exporter> exporter;
  engine.start(scene, drawnViewOf(scene, request), [&](Backend& backend) {
    progress.emplace("rendering");
    exporter.emplace(backend, scene, request, std::bind_front(&Engine::recover, &engine));
  });
  do {
    for (const std::string& notice : exporter->takeNotices()) {
      printMessage(notice);
    }
    progress->update(exporter->progress());
  } while (exporter->advance());
  std::ranges::for_each(exporter->takeNotices(), printMessage);
  return 0;
}

}  // namespace spindrift
