#include "ui/core/scene_file.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"
#include "scene/builtin.hpp"
#include "scene/matching.hpp"
#include "scene/reader.hpp"
#include "scene/writer.hpp"

namespace spindrift::ui {

namespace fs = std::filesystem;

OpenedScene openPlainly(const std::string& name, const Progress& progress) {
  OpenedScene opened = openScene(name, {}, progress);
  std::ranges::copy(warningsFor(opened.scene), std::back_inserter(opened.warnings));
  return opened;
}

std::optional<fs::file_time_type> writeTimeOf(const fs::path& file) {
  std::error_code missing;
  const fs::file_time_type time = fs::last_write_time(file, missing);
  return missing || fs::is_empty(file, missing) ? std::nullopt : std::optional(time);
}

SceneFile::SceneFile(const OpenedScene& opened, SceneOpener reopen)
    : title_(opened.title),
      path_(opened.file.lexically_normal()),
      isSceneFile_(opened.native),
      isEffect_(opened.yAxis.has_value()),
      reopen_(std::move(reopen)),
      // A scene file may have changed since it was read, so the first takeTouch() has it compared.
      seenTime_(isSceneFile_ ? std::nullopt : writeTimeOf(path_)) {
  reloaded(opened);
}

void SceneFile::reloaded(const OpenedScene& opened) {
  inputs_ = opened.inputs;
  knownText_ = loadedText_ = opened.text;
  overrides_.reset();
  if (opened.asWritten) {
    overrides_ = {*opened.asWritten, opened.scene};
  }
}

std::string SceneFile::source() const {
  const bool builtin = path_.empty() && std::ranges::count(builtinSceneNames(), title_) > 0;
  return builtin ? title_ : path_.string();
}

bool SceneFile::takeTouch() {
  const std::optional<fs::file_time_type> time = writeTimeOf(path_);
  return time && time != std::exchange(seenTime_, time);
}

bool SceneFile::changedElsewhere() const {
  try {
    return isSceneFile_ && writeTimeOf(path_) && readFile(path_, maxSceneFileBytes) != knownText_;
  } catch (const InputError&) {
    return true;
  }
}

Scene SceneFile::withoutOverrides(const Scene& scene) const {
  return overrides_ ? withEdits(overrides_->before, overrides_->after, scene) : scene;
}

void SceneFile::save(const Scene& scene, const fs::path& path) {
  const fs::path target = fs::absolute(path).lexically_normal();
  std::error_code absent;
  const bool own = isSceneFile_ && (target == path_ || fs::equivalent(target, path_, absent));
  if (!own) {
    requireReplaceable(path, inputs_);
  }
  std::vector<fs::path> needed =
      saveScene(own ? withoutOverrides(scene) : scene, path, {loadedText_});
  if (!own) {
    title_ = path.stem().string();
    needed.push_back(path_ = target);
    isSceneFile_ = true;
    isEffect_ = false;
    reopen_ = openPlainly;
    overrides_.reset();
  }
  std::erase_if(needed,
                [&](const fs::path& file) { return std::ranges::count(inputs_, file) > 0; });
  inputs_.insert(inputs_.end(), needed.begin(), needed.end());
  knownText_ = readFile(path_, maxSceneFileBytes);
}

void SceneFile::pack(const Scene& scene, const fs::path& path) const {
  requireReplaceable(path, inputs_);
  saveScene(scene, path, {loadedText_, true});
}

std::vector<Scene*> SceneFile::keptScenes() {
  return overrides_ ? std::vector{&overrides_->before, &overrides_->after} : std::vector<Scene*>();
}

}  // namespace spindrift::ui
