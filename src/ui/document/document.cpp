#include "ui/document/document.hpp"

#include <utility>

#include "scene/writer.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostUndoSteps = 200;

}  // namespace

Document::Document(OpenedScene opened, Reopen reopen)
    : scene_(std::move(opened.scene)),
      saved_(scene_),
      title_(std::move(opened.title)),
      file_(std::move(opened.file)),
      native_(opened.native),
      reopen_(std::move(reopen)),
      seenTime_(fileTime()),
      knownTime_(seenTime_) {}

void Document::edit(Scene scene) {
  if (scene == scene_) {
    return;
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

void Document::saveAs(const fs::path& path) {
  writeScene(scene_, path);
  saved_ = scene_;
  file_ = fs::absolute(path);
  title_ = path.stem().string();
  native_ = true;
  reopen_ = [file = file_] { return openScene(file.string()); };
  knownTime_ = seenTime_ = fileTime();
  ++revision_;
}

fs::file_time_type Document::fileTime() const {
  std::error_code missing;
  const fs::file_time_type time = fs::last_write_time(file_, missing);
  // An editor that saves by emptying or renaming leaves a moment with nothing there.
  return missing || fs::is_empty(file_, missing) ? fs::file_time_type::min() : time;
}

bool Document::fileHasOtherWork() const {
  const fs::file_time_type time = fileTime();
  return time != knownTime_ && time != fs::file_time_type::min();
}

std::optional<Scene> Document::changedOnDisk() {
  const fs::file_time_type time = fileTime();
  if (time == seenTime_ || time == fs::file_time_type::min()) {
    return std::nullopt;
  }
  seenTime_ = time;
  return reopen_().scene;
}

void Document::reload(Scene scene) {
  endEdit();
  edit(std::move(scene));
  endEdit();
  saved_ = scene_;
  knownTime_ = seenTime_;
}

}  // namespace spindrift::ui
