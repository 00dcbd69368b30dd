#include "ui/session.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"
#include "scene/rules.hpp"
#include "sim/schedule.hpp"

namespace spindrift::ui {

namespace {

constexpr double fileCheckSeconds = 0.25;
constexpr double recoverySeconds = 1;
constexpr std::size_t mostNotices = 4;

}  // namespace

Session::Session(OpenedScene opened, Document::Reopen reopen)
    : document_(opened, std::move(reopen)) {
  for (std::string& warning : opened.warnings) {
    tell(std::move(warning), Notice::Kind::warning);
  }
}

void Session::tell(std::string words, Notice::Kind kind) {
  std::erase_if(notices, [&](const Notice& notice) { return notice.words == words; });
  if (notices.size() == mostNotices) {
    notices.erase(notices.begin());
  }
  notices.push_back({std::move(words), kind, {}});
}

bool Session::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    tell(error.what(), Notice::Kind::error);
    return false;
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
    return tell(objection, Notice::Kind::error);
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
  recovery_.drop();
  document_ = std::move(document);
  playedRevision_.reset();
  keptRevision_ = 0;
  proportions_.reset();
  take_.reset();
  fileError.clear();
  selectedLayer = 0;
  controls.seekTo = 0;
  controls.paused = false;
}

bool Session::open(const std::string& nameOrPath) {
  return attempt([&] {
    OpenedScene opened = openScene(nameOrPath);
    if (const std::string objection = objectionTo(opened.scene); !objection.empty()) {
      throw InputError("{}: {}", nameOrPath, objection);
    }
    notices.clear();
    for (const auto& warnings : {opened.warnings, warningsFor(opened.scene)}) {
      for (const std::string& warning : warnings) {
        tell(warning, Notice::Kind::warning);
      }
    }
    adopt({std::move(opened), [nameOrPath] { return openScene(nameOrPath); }});
  });
}

bool Session::saveAs(const std::filesystem::path& path) {
  return attempt([&] {
    document_.saveAs(path);
    recovery_.drop();
    fileError.clear();
    tell("Saved " + path.string());
  });
}

void Session::recover(const std::filesystem::path& copy) {
  attempt([&] {
    OpenedScene opened = openScene(copy.string());
    // Images that live beside the copy go with it, so they must be written again on saving.
    for (Layer& layer : opened.scene.layers) {
      for (Asset* asset : {&layer.texture, &layer.emitter.image}) {
        asset->path = asset->path.parent_path() == copy.parent_path() ? "" : asset->path;
      }
    }
    adopt({{std::move(opened.scene), opened.title}, {}});
    document_.markUnsaved();
    recovery_.keep(scene(), document_.title());
    Recovery::discard(copy);
  });
}

bool Session::setAside() {
  const bool kept = attempt([&] { recovery_.keep(scene(), document_.title()); });
  recovery_.leaveBehind();
  return kept;
}

void Session::toggleRecording() {
  if (!take_) {
    take_.emplace();
    controls.seekTo = 0;
    controls.paused = false;
    return tell("Recording the pointer. Press the button or P again to stop.");
  }
  if (std::optional<Scene> performed = std::exchange(take_, std::nullopt)->performedIn(scene())) {
    edit(std::move(*performed));
    controls.seekTo = 0;
    tell("The take is in the scene. It plays while the pointer is off the stage, and in exports.");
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
  if (!news.error.empty()) {
    tell(news.error, Notice::Kind::error);
  }
  controls.paused = controls.paused || news.halted;
  status = std::move(news);
  if (status.foundCount == 0) {
    tell("Not even a few particles hold that rate at this size.", Notice::Kind::warning);
  } else if (status.foundCount) {
    setCount(std::min(*status.foundCount, status.mostParticles));
    tell(fmt::format("{} particles hold that rate here.", formatCount(*status.foundCount)));
  }
}

void Session::keepRecoveryFresh() {
  if (keptRevision_ == document_.revision() || sinceKept_.seconds() < recoverySeconds) {
    return;
  }
  keptRevision_ = document_.revision();
  if (document_.unsaved()) {
    attempt([&] { recovery_.keep(scene(), document_.title()); });
  } else {
    recovery_.drop();
  }
  sinceKept_.lap();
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
    tell(edited ? "The file changed and was reloaded. Undo brings your edits back." : "Reloaded.");
  } catch (const std::runtime_error& error) {
    fileError = error.what();
  }
}

void Session::upkeep() {
  if (sinceFileCheck_.seconds() > fileCheckSeconds) {
    sinceFileCheck_.lap();
    reloadIfChanged();
  }
  keepRecoveryFresh();
  if (playedRevision_ != document_.revision()) {
    playedRevision_ = document_.revision();
    controls.scene = scene();
  }
  std::erase_if(notices, [](const Notice& notice) {
    return notice.age.seconds() > (notice.kind == Notice::Kind::news ? 4 : 9);
  });
}

}  // namespace spindrift::ui
