#include "ui/core/scene_file.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/numbers.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/matching.hpp"
#include "scene/reader.hpp"
#include "scene/writer.hpp"
#include "sim/validation.hpp"

namespace spindrift::ui {

namespace fs = std::filesystem;

namespace {

/// Takes the amounts of `shown` from the scale of `after` back to that of `before`, so that a layer
/// which was edited under --count keeps its proportion to the others. If no layer is left at that
/// scale, the user has chosen a new total.
Scene inProportion(Scene saved, const Scene& shown, const Scene& before, const Scene& after) {
  Scene scaled = saved;
  bool anyLeft = false;
  const auto matches = matchByName(after.layers, shown.layers);
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (const std::optional<std::size_t> place = matches[i]) {
      const auto scale = [&](const auto& amountOf) {
        const double from = amountOf(after.layers[*place]);
        return from > 0 ? amountOf(before.layers.at(*place)) * (amountOf(shown.layers[i]) / from)
                        : amountOf(saved.layers[i]);
      };
      Layer& layer = scaled.layers[i];
      layer.count = std::llround(std::ceil(scale([](const Layer& l) { return real(l.count); })));
      layer.emitter.rate = scale([](const Layer& l) { return l.emitter.rate; });
      layer.emitter.burst = std::round(scale([](const Layer& l) { return l.emitter.burst; }));
      const std::int64_t count = shown.layers[i].count;
      anyLeft |= count == after.layers[*place].count && count != layer.count;
    }
  }
  return anyLeft && sceneError(scaled).empty() ? scaled : saved;
}

}  // namespace

std::optional<fs::file_time_type> writeTimeOf(const fs::path& file) {
  std::error_code missing;
  const fs::file_time_type time = fs::last_write_time(file, missing);
  return missing || fs::is_empty(file, missing) ? std::nullopt : std::optional(time);
}

SceneFile::SceneFile(const OpenedScene& opened, SceneOpener reopen)
    : title_(opened.title),
      path_(opened.file.lexically_normal()),
      untitledName_(opened.untitledName.empty() ? newUntitledName() : opened.untitledName),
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
  const bool builtin = std::ranges::count(builtinSceneNames(), title_) > 0;
  return !path_.empty() ? path_.string() : builtin ? title_ : untitledName_;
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
  if (!overrides_) {
    return scene;
  }
  const auto& [before, after] = *overrides_;
  return inProportion(withEdits(before, after, scene), scene, before, after);
}

Scene SceneFile::withFullCount(Scene scene) const {
  const bool isLowered = overrides_ && sharedCount(scene) == sharedCount(overrides_->after) &&
                         sharedCount(scene) < sharedCount(overrides_->before);
  return isLowered ? withCount(std::move(scene), sharedCount(overrides_->before)) : scene;
}

std::vector<std::string> SceneFile::save(const Scene& scene, const fs::path& path,
                                         NewFile newFile) {
  const fs::path target = fs::absolute(path).lexically_normal();
  std::error_code absent;
  const bool own = isSceneFile_ && (target == path_ || fs::equivalent(target, path_, absent));
  if (!own) {
    requireReplaceable(path, inputs_);
  }
  const bool storesOverrides = !own && newFile == NewFile::withOverrides;
  SavedScene saved =
      saveScene(storesOverrides ? scene : withoutOverrides(scene), path, {loadedText_});
  std::vector<fs::path>& needed = saved.images;
  if (!own) {
    title_ = path.stem().string();
    needed.push_back(path_ = target);
    isSceneFile_ = true;
    isEffect_ = false;
    reopen_ = reopen_ && !storesOverrides ? reopen_ : openPlainly;
  }
  if (storesOverrides) {
    overrides_.reset();
  }
  std::erase_if(needed,
                [&](const fs::path& file) { return std::ranges::count(inputs_, file) > 0; });
  inputs_.insert(inputs_.end(), needed.begin(), needed.end());
  knownText_ = std::move(saved.text);
  // Otherwise every later save would fail to patch the old text too, and leave another backup.
  loadedText_ = saved.lostLayout ? knownText_ : loadedText_;
  return saved.notices;
}

std::vector<std::string> SceneFile::pack(const Scene& scene, const fs::path& path,
                                         const EditedScenes& edited) const {
  requireReplaceable(path, inputs_);
  return saveWithScenes(scene, path, {loadedText_, true}, edited).notices;
}

std::vector<Scene*> SceneFile::keptScenes() {
  return overrides_ ? std::vector{&overrides_->before, &overrides_->after} : std::vector<Scene*>();
}

}  // namespace spindrift::ui
