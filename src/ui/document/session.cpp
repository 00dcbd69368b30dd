#include "ui/document/session.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"
#include "scene/rules.hpp"
#include "sim/schedule.hpp"

namespace spindrift::ui {

namespace {

constexpr double fileCheckSeconds = 0.25;

}  // namespace

Session::Session(OpenedScene opened, Document::Reopen reopen)
    : document_(opened, std::move(reopen)) {
  for (std::string& warning : opened.warnings) {
    notices.tell(std::move(warning), Notice::Kind::warning);
  }
}

/// Why a scene could not be played in place of this one, or saved and opened again.
std::string Session::objectionTo(const Scene& next) const {
  const std::int64_t added = totalCount(next) - totalCount(scene());
  if (added > 0 && sharedCount(scene()) + added > status.mostParticles) {
    return fmt::format("there is memory for about {} particles",
                       formatCount(status.mostParticles / 100'000 * 100'000));
  }
  try {
    requireImageBudget(next);
  } catch (const InputError& error) {
    return error.what();
  }
  return loopObstacle(next);
}

void Session::edit(Scene edited) {
  if (edited == scene() || hasTwins(edited)) {
    return;
  }
  if (const std::string objection = objectionTo(edited); !objection.empty()) {
    return notices.tell(objection, Notice::Kind::error);
  }
  document_.edit(std::move(edited));
}

void Session::setCount(std::int64_t count) {
  // Scaling from the last count each time would let a visit to 1 wipe out the proportions.
  if (!proportions_ || countRevision_ != document_.revision()) {
    proportions_ = scene();
  }
  edit(withCount(*proportions_, count));
  countRevision_ = document_.revision();
}

void Session::adopt(Document document) {
  safekeeper_.drop();
  document_ = std::move(document);
  playedRevision_.reset();
  proportions_.reset();
  take_.reset();
  fileError.clear();
  selectedLayer = 0;
  controls.seekTo = 0;
  controls.paused = false;
}

bool Session::open(const std::string& nameOrPath) {
  return notices.attempt([&] {
    OpenedScene opened = openScene(nameOrPath);
    if (const std::string objection = objectionTo(opened.scene); !objection.empty()) {
      throw InputError("{}: {}", nameOrPath, objection);
    }
    notices.clear();
    for (const auto& warnings : {opened.warnings, warningsFor(opened.scene)}) {
      for (const std::string& warning : warnings) {
        notices.tell(warning, Notice::Kind::warning);
      }
    }
    adopt({std::move(opened), [nameOrPath] { return openScene(nameOrPath); }});
  });
}

bool Session::saveAs(const std::filesystem::path& path) {
  return notices.attempt([&] {
    document_.saveAs(path);
    safekeeper_.drop();
    fileError.clear();
    notices.tell("Saved " + path.string());
  });
}

void Session::recover(const std::filesystem::path& copy) {
  notices.attempt([&] {
    adopt(Safekeeper::read(copy));
    safekeeper_.takeOver(document_, copy);
  });
}

bool Session::setAside() {
  return notices.attempt([&] { safekeeper_.setAside(document_); });
}

void Session::toggleRecording() {
  if (!take_) {
    take_.emplace();
    controls.seekTo = 0;
    controls.paused = false;
    return notices.tell("Recording the pointer. Press the button or P again to stop.");
  }
  if (std::optional<Scene> performed = std::exchange(take_, std::nullopt)->performedIn(scene())) {
    edit(std::move(*performed));
    controls.seekTo = 0;
    notices.tell(
        "The take is in the scene. It plays while the pointer is off the stage, and in exports.");
  }
}

void Session::endRecording() {
  if (recording()) {
    toggleRecording();
  }
}

void Session::report(Status news) {
  const bool restarting = controls.seekTo || (take_ && !take_->begun() && news.seconds > 0);
  if (take_ && !restarting) {
    take_->add(news.seconds, news.pointer);
  }
  if (take_ && take_->full()) {
    toggleRecording();
  }
  if (!news.warning.empty()) {
    notices.tell(news.warning, Notice::Kind::warning);
  }
  if (!news.error.empty()) {
    notices.tell(news.error, Notice::Kind::error);
  }
  controls.paused = controls.paused || news.halted;
  status = std::move(news);
  if (status.foundCount == 0) {
    notices.tell("Not even a few particles hold that rate at this size.", Notice::Kind::warning);
  } else if (status.foundCount) {
    setCount(std::min(*status.foundCount, status.mostParticles));
    notices.tell(fmt::format("{} particles hold that rate here.", formatCount(*status.foundCount)));
  }
}

void Session::reloadIfChanged() {
  try {
    const std::optional<Scene> reloaded = document_.changedOnDisk();
    if (!reloaded) {
      return;
    }
    fileError = objectionTo(*reloaded);
    if (!fileError.empty()) {
      return;
    }
    const bool edited = document_.unsaved();
    if (edited) {
      setAside();
    }
    document_.reload(*reloaded);
    notices.tell(edited ? "The file changed and was reloaded. Undo brings your edits back."
                        : "Reloaded.");
  } catch (const std::runtime_error& error) {
    fileError = error.what();
  }
}

void Session::upkeep() {
  if (sinceFileCheck_.seconds() > fileCheckSeconds) {
    sinceFileCheck_.lap();
    reloadIfChanged();
  }
  notices.attempt([&] { safekeeper_.keepFresh(document_); });
  if (playedRevision_ != document_.revision()) {
    playedRevision_ = document_.revision();
    controls.scene = scene();
  }
  notices.expire();
}

}  // namespace spindrift::ui
