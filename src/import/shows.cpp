#include "import/shows.hpp"

#include <cmath>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "scene/builtin.hpp"
#include "scene/reader.hpp"
#include "scene/show.hpp"
#include "sim/validation.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

/// The files that a cue's scene needs. Throws an InputError if it is plain that it cannot play.
std::vector<fs::path> filesOfCue(const std::string& source) {
  if (source.empty() || isUntitled(source)) {
    throw InputError("it names no scene that was saved");
  }
  if (!namesSceneFile(source)) {
    return {};
  }
  if (std::error_code none; !fs::path(source).has_extension() && !fs::exists(source, none)) {
    requireBuiltin(fs::path(source).filename().string());
  }
  readStartOf(source, 1);
  if (extensionOf(source) != ".toml") {
    return {};
  }
  const OpenedScene outline{outlineOf(source), {}, source};
  requireCueable(outline);
  if (const std::string error = sceneError(outline.scene); !error.empty()) {
    throw InputError("{}: {}", source, error);
  }
  if (!outline.scene.audio.file.empty()) {
    readStartOf(outline.scene.audio.file, 1);
  }
  return filesOf(outline.scene);
}

/// Packs a scene under `folder`, into a folder of its own that holds nothing else.
fs::path packScene(const OpenedScene& opened, const fs::path& folder, SavedScene& saved) {
  requireCueable(opened);
  const bool isThere = opened.native && opened.file.parent_path().parent_path() == folder;
  fs::path file =
      isThere ? opened.file : unusedPath(folder / opened.title) / (opened.title + ".toml");
  append(saved.notices, saveScene(opened.scene, file, {opened.text, true}).notices);
  saved.notices.push_back(fmt::format("packed {} as {}", opened.title, file.string()));
  return file;
}

}  // namespace

std::string sourceNamed(const std::string& name) {
  return namesSceneFile(name) ? fs::absolute(name).lexically_normal().string() : name;
}

std::string titleOf(const Cue& cue) {
  return isUntitled(cue.scene) ? "untitled" : fs::path(cue.scene).stem().string();
}

OpenedScene newShow(std::vector<Cue> cues, const Audio& audio) {
  OpenedScene opened{{.audio = audio, .cues = std::move(cues)}, "show"};
  if (audio.song) {
    opened.title =
        fs::path(audio.file).stem().string() + (firstWaitingCue(opened.scene) ? "-set" : "-show");
  }
  opened.scene.size = defaultStageOfShow(opened.scene);
  opened.scene.duration = std::ceil(lastStartOf(opened.scene)) + lastCueSeconds;
  opened.inputs = filesOf(opened.scene);
  return opened;
}

void requireCueable(const OpenedScene& opened) {
  if (isShow(opened.scene)) {
    throw InputError("{}: it is a show, and a cue takes a scene", opened.file.string());
  }
}

CueOpener cueOpenerOf(SceneOpener opener) {
  return [open = std::move(opener)](const std::string& source) {
    OpenedScene opened = open(source, {});
    requireCueable(opened);
    return OpenedCue{std::move(opened.scene), std::move(opened.inputs)};
  };
}

void checkCues(OpenedScene& show) {
  std::set<std::string> seen;
  for (std::size_t place = 0; place < show.scene.cues.size(); ++place) {
    const std::string& source = show.scene.cues[place].scene;
    try {
      if (seen.insert(source).second) {
        append(show.inputs, filesOfCue(source));
      }
    } catch (const InputError& error) {
      show.warnings.push_back(fmt::format("cue {} will be skipped: {}", place + 1, error.what()));
    }
  }
}

SavedScene saveWithScenes(Scene scene, const fs::path& path, const SaveOptions& options,
                          const EditedScenes& edited) {
  SavedScene saved;
  const fs::path folder = fs::weakly_canonical(fs::absolute(path)).parent_path() / "scenes";
  std::map<std::string, std::string> packed;
  for (Cue& cue : scene.cues) {
    const bool isEdited = edited.contains(cue.scene);
    if (!options.packs || !(isEdited || namesSceneFile(cue.scene))) {
      continue;
    }
    if (const auto [entry, isNew] = packed.emplace(cue.scene, cue.scene); isNew) {
      try {
        entry->second =
            packScene(isEdited ? edited.at(cue.scene) : openScene(cue.scene), folder, saved)
                .string();
      } catch (const InputError& error) {
        saved.notices.push_back(fmt::format("left out {}", error.what()));
      }
    }
    cue.scene = packed[cue.scene];
  }
  const SavedScene own = saveScene(scene, path, options);
  append(saved.notices, own.notices);
  return {own.images, saved.notices};
}

}  // namespace spindrift
