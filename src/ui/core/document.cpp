// A document's edits and their history. document_files.cpp has what concerns the disk.
#include "ui/core/document.hpp"

#include <utility>

#include "scene/count.hpp"

namespace spindrift::ui {

Document::Document(OpenedScene opened, SceneOpener reopen, Services services,
                   const std::filesystem::path& copy)
    : services_(services),
      file_(opened, std::move(reopen)),
      scene_(std::move(opened.scene)),
      saved_(copy.empty() ? std::optional(scene_) : std::nullopt),
      autosave_(copy.empty() ? Autosave() : Autosave(copy)) {
  assignIdentities(scene_);
  checkAssets();
}

void Document::edit(const Scene& before, Scene edited, bool scalesCounts) {
  rules_.mostParticles = services_.mostParticles;
  rules_.scalesCounts = scalesCounts;
  const bool accepted = services_.notices.attempt([&] {
    if (edited != scene_) {
      record(applyEdit(before, std::move(edited), rules_));
    }
  });
  if (const std::string notice = std::exchange(rules_.notice, {}); accepted && !notice.empty()) {
    services_.notices.add(notice);
  }
  if (std::exchange(rules_.needsRestart, false) && accepted && !transport.stopped()) {
    transport.seek(0);
  }
}

/// A take can hold megabytes of keys, so the copy is kept for as long as nothing changes.
void Document::editWith(const std::function<void(Scene&)>& change, bool idle) {
  if (std::exchange(workingCopy_.revision, 0) != revision_) {
    workingCopy_.scene = scene_;
    edition_ = uniqueNumber();
  }
  change(workingCopy_.scene);
  if (workingCopy_.scene == scene_) {
    workingCopy_.revision = revision_;
    // A list that was replaced by an equal one has still moved in memory.
    edition_ = idle ? edition_ : uniqueNumber();
  } else {
    edit(workingCopy_.scene);
  }
}

void Document::editOnce(const std::function<void(Scene&)>& change) {
  endEdit();
  editWith(change);
  endEdit();
}

const Scene& Document::startOfRun(std::string_view run) {
  if (std::exchange(run_, run) != run || beforeRun_.revision != revision_) {
    beforeRun_.scene = scene_;
  }
  return beforeRun_.scene;
}

void Document::editAfresh(std::string_view run, const std::function<void(Scene&)>& change) {
  Scene edited = startOfRun(run);
  change(edited);
  edit(beforeRun_.scene, std::move(edited), false);
  beforeRun_.revision = revision_;
}

void Document::editByController(const std::function<void(Scene&)>& change) {
  // A drag that is under way takes this into its own step, and must not undo it at its next move.
  if (editing_) {
    const bool inRun = beforeRun_.revision == revision_;
    editWith(change);
    if (inRun) {
      change(beforeRun_.scene);
      beforeRun_.revision = revision_;
    }
    return;
  }
  // Going on with the last step keeps a fader from pushing all other steps out of the history.
  editing_ = afterController_ == std::pair(revision_, undo_.size());
  editWith(change);
  const bool hasStep = editing_ && undo_.back() != scene_;
  endEdit();
  afterController_ = {hasStep ? revision_ : 0, undo_.size()};
}

void Document::amend(const std::function<void(Scene&)>& change) {
  change(scene_);
  std::ranges::for_each(undo_, change);
  std::ranges::for_each(redo_, change);
  // Without a file, there is nothing for the change to differ from.
  if (saved_ && file_.path().empty()) {
    change(*saved_);
  }
  sceneChanged();
}

bool Document::hasCueInHistory(const std::string& source) const {
  const auto cuesIt = [&](const Scene& show) {
    return std::ranges::count(show.cues, source, &Cue::scene) > 0;
  };
  return cuesIt(scene_) || std::ranges::any_of(undo_, cuesIt) || std::ranges::any_of(redo_, cuesIt);
}

void Document::setCount(std::int64_t count) {
  // Scaling from the last count each time would let a visit to 1 wipe out the proportions.
  edit(scene_, withCount(startOfRun("count"), count), true);
  beforeRun_.revision = revision_;
}

void Document::record(Scene next) {
  constexpr std::size_t mostUndoSteps = 200;
  if (next == scene_) {
    return;
  }
  if (!std::exchange(editing_, true)) {
    undo_.push_back(scene_);
    redo_.clear();
  }
  if (undo_.size() > mostUndoSteps) {
    undo_.pop_front();
  }
  scene_ = std::move(next);
  sceneChanged();
}

void Document::sceneChanged() {
  revision_ = uniqueNumber();
  solo.keepOnlyLayersOf(scene_);
  if (selection.shown == Focus::overlay && scene_.overlays.empty()) {
    selection.shown = Focus::layer;
    selection.focus = Focus::keys;  // A second Delete must not take a layer.
  }
}

void Document::endEdit() {
  if (editing_) {
    editWith(adoptValidDrafts);
    // An edit that ended where it began leaves nothing to undo.
    if (std::exchange(editing_, false) && undo_.back() == scene_) {
      undo_.pop_back();
    }
  }
}

/// The selection stays on its layer, wherever the new scene has that.
void Document::replaceScene(Scene next) {
  if (selection.layer < scene_.layers.size()) {
    const Layer* layer = findLayer(next, scene_.layers[selection.layer].id);
    selection.layer = layer != nullptr ? layer - next.layers.data() : selection.layer;
  }
  scene_ = std::move(next);
  sceneChanged();
}

void Document::restore(std::deque<Scene>& from, std::deque<Scene>& to) {
  endEdit();
  if (!from.empty()) {
    to.push_back(scene_);
    replaceScene(std::move(from.back()));
    from.pop_back();
  }
}

}  // namespace spindrift::ui
