#include "ui/document/document.hpp"

#include <algorithm>
#include <utility>

#include "base/file.hpp"
#include "scene/files.hpp"
#include "scene/matching.hpp"
#include "scene/parameters.hpp"
#include "scene/reader.hpp"
#include "scene/writer.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostUndoSteps = 200;

fs::file_time_type timeOf(const fs::path& file) {
  std::error_code missing;
  const fs::file_time_type time = fs::last_write_time(file, missing);
  // An editor that saves by emptying or renaming leaves a moment with nothing there.
  return missing || fs::is_empty(file, missing) ? fs::file_time_type::min() : time;
}

std::vector<Asset*> imageFilesOf(Scene& scene) {
  std::vector<Asset*> assets = assetsOf(scene);
  std::erase_if(assets, [](const Asset* asset) { return asset->path.empty(); });
  return assets;
}

}  // namespace

Document::Document(OpenedScene opened, Reopen reopen)
    : scene_(std::move(opened.scene)),
      saved_(scene_),
      title_(std::move(opened.title)),
      file_(opened.file.lexically_normal()),
      native_(opened.native),
      yAxis_(opened.yAxis),
      reopen_(std::move(reopen)),
      seenTime_(timeOf(file_)),
      knownTime_(seenTime_) {
  takeSourceOf(opened);
  reloadImages();
}

void Document::takeSourceOf(OpenedScene& opened) {
  inputs_ = std::move(opened.inputs);
  text_ = std::move(opened.text);
  overrides_.reset();
  if (opened.asWritten) {
    overrides_ = {std::move(*opened.asWritten), scene_};
  }
}

void Document::edit(Scene scene) {
  if (scene == scene_) {
    return;
  }
  for (const Asset* asset : imageFilesOf(scene)) {
    if (!imageTimes_.contains(asset->path)) {
      imageTimes_[asset->path] = timeOf(asset->path);
    }
  }
  if (!std::exchange(editing_, true)) {
    undo_.push_back(scene_);
    redo_.clear();
  }
  if (undo_.size() > mostUndoSteps) {
    undo_.pop_front();
  }
  scene_ = std::move(scene);
  ++revision_;
}

void Document::travel(std::deque<Scene>& from, std::deque<Scene>& to) {
  if (!from.empty()) {
    to.push_back(std::exchange(scene_, std::move(from.back())));
    from.pop_back();
    endEdit();
    ++revision_;
  }
}

bool Document::isOwnFile(const fs::path& path) const {
  std::error_code absent;
  return native_ && fs::equivalent(path, file_, absent);
}

void Document::packInto(const fs::path& path) const {
  requireReplaceable(path, inputs_);
  saveScene(scene_, path, {text_, true});
}

Scene Document::flipped() const {
  Scene up = openScene(file_.string(), YAxis::up).scene;
  Scene down = openScene(file_.string(), YAxis::down).scene;
  // It stands the way whose values, taken for its own, would leave it as it is.
  const bool standsUp = withEdits(up, down, scene_) == scene_;
  return standsUp ? withEdits(down, up, scene_) : withEdits(up, down, scene_);
}

void Document::saveAs(const fs::path& path) {
  std::vector<fs::path> images;
  if (isOwnFile(path)) {
    images =
        saveScene(overrides_ ? withEdits(overrides_->before, overrides_->after, scene_) : scene_,
                  path, {text_});
  } else {
    requireReplaceable(path, inputs_);
    images = saveScene(scene_, path, {text_});
    overrides_.reset();
    yAxis_.reset();
    file_ = fs::absolute(path).lexically_normal();
    inputs_.push_back(file_);
    title_ = path.stem().string();
    native_ = true;
    reopen_ = [file = file_] { return openScene(file.string()); };
  }
  for (const fs::path& image : images) {
    if (std::ranges::find(inputs_, image) == inputs_.end()) {
      inputs_.push_back(image);
    }
  }
  saved_ = scene_;
  knownTime_ = seenTime_ = timeOf(file_);
  ++revision_;
}

bool Document::fileHasOtherWork() const {
  const fs::file_time_type time = timeOf(file_);
  return time != knownTime_ && time != fs::file_time_type::min();
}

std::optional<OpenedScene> Document::changedOnDisk() {
  const fs::file_time_type time = timeOf(file_);
  if (time == seenTime_ || time == fs::file_time_type::min()) {
    return std::nullopt;
  }
  seenTime_ = time;
  return reopen_();
}

void Document::reload(OpenedScene opened) {
  endEdit();
  edit(std::move(opened.scene));
  takeSourceOf(opened);
  endEdit();
  saved_ = scene_;
  knownTime_ = seenTime_;
}

bool Document::reloadImages() {
  bool changed = false;
  for (const Asset* asset : imageFilesOf(scene_)) {
    const fs::file_time_type time = timeOf(asset->path);
    fs::file_time_type& seen = imageTimes_.try_emplace(asset->path, time).first->second;
    if (time != fs::file_time_type::min() && time != std::exchange(seen, time)) {
      replaceImage(assetsIn({})(asset->path.string()));
      changed = true;
    }
  }
  return changed;
}

/// In its history too, or an undo would bring back a picture that no file holds.
void Document::replaceImage(const Asset& image) {
  const auto replaceIn = [&](Scene& scene) {
    for (Asset* asset : imageFilesOf(scene)) {
      asset->image = asset->path == image.path ? image.image : asset->image;
    }
  };
  Scene trial = scene_;
  replaceIn(trial);
  requireImageBudget(trial);
  replaceIn(scene_);
  std::for_each(undo_.begin(), undo_.end(), replaceIn);
  std::for_each(redo_.begin(), redo_.end(), replaceIn);
  if (saved_) {
    replaceIn(*saved_);
  }
  if (overrides_) {
    replaceIn(overrides_->before);
    replaceIn(overrides_->after);
  }
  ++revision_;
}

}  // namespace spindrift::ui
