#include "ui/document/session.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/rules.hpp"
#include "sim/field_layout.hpp"
#include "sim/schedule.hpp"
#include "sim/timeline.hpp"

namespace spindrift::ui {

namespace {

constexpr double fileCheckSeconds = 0.25;

}  // namespace

Session::Session(OpenedScene opened, Document::Reopen reopen, bool isShow)
    : document_(opened, std::move(reopen)), isShow_(isShow) {
  beginPlay();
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
  const std::string obstacle = fieldObstacle(next);
  return obstacle.empty() ? loopObstacle(next) : obstacle;
}

void Session::edit(Scene edited, LightKeeper::Gain gain) {
  if (edited == scene() || hasTwins(edited)) {
    return;
  }
  fitToItsLoop(edited);
  if (const std::string objection = objectionTo(edited); !objection.empty()) {
    return notices.tell(objection, Notice::Kind::error);
  }
  lightKeeper_.adjust(edited, scene(), gain);
  document_.edit(std::move(edited));
}

/// A take can hold megabytes of keys, so the copy is kept for as long as nothing changes.
void Session::editWith(const std::function<void(Scene&)>& change) {
  if (std::exchange(draftRevision_, document_.revision()) != document_.revision()) {
    draft_ = scene();
  }
  change(draft_);
  if (draft_ != scene()) {
    draftRevision_.reset();
    edit(std::move(draft_));
  }
}

void Session::setCount(std::int64_t count) {
  // Scaling from the last count each time would let a visit to 1 wipe out the proportions.
  if (!proportions_ || countRevision_ != document_.revision()) {
    proportions_ = scene();
  }
  edit(withCount(*proportions_, count), LightKeeper::Gain::detail);
  countRevision_ = document_.revision();
}

void Session::adopt(Document document) {
  safekeeper_.drop();
  rememberWorkArea();
  document_ = std::move(document);
  ++opening_;
  draftRevision_.reset();
  playedRevision_.reset();
  proportions_.reset();
  take_.reset();
  lightKeeper_ = {};
  fileError.clear();
  selection = {};
  solo = {};
  beginPlay();
}

void Session::beginPlay() {
  const std::vector<std::string_view> builtins = builtinSceneNames();
  const bool builtin = document_.file().empty() && !document_.unsaved() &&
                       std::count(builtins.begin(), builtins.end(), document_.title()) > 0;
  transport.endless = isShow_ || panelHidden || (builtin && !endOf(scene()));
  transport.paused = false;
  transport.marked.reset();
  if (const auto area = settings.workAreas.find(document_.file().string());
      area != settings.workAreas.end() && !transport.endless) {
    transport.marked = {area->second[0], area->second[1]};
  }
  transport.restart(scene());
  rememberFile();
  noticeCard();
}

void Session::rememberWorkArea() {
  const std::string file = document_.file().string();
  if (transport.marked) {
    settings.workAreas[file] = {transport.marked->from, transport.marked->to};
  }
  std::erase_if(settings.workAreas, [&](const auto& area) {
    return (area.first == file && !transport.marked) ||
           std::count(recent.begin(), recent.end(), area.first) == 0;
  });
}

void Session::rememberFile() {
  if (document_.file().empty()) {
    return;
  }
  try {
    addRecentFile(document_.file());
    recent = recentFiles();
  } catch (const std::runtime_error&) {
    // A list that cannot be kept is no reason to interrupt the work.
  }
}

void Session::undo() {
  document_.undo();
  safekeeper_.reclaim(document_);
}

void Session::redo() {
  document_.redo();
  safekeeper_.reclaim(document_);
}

void Session::flipEffect() {
  notices.attempt([&] {
    edit(document_.flipped());
    transport.seek(transport.seconds());
  });
}

void Session::packInto(const std::filesystem::path& path) {
  notices.attempt([&] {
    document_.packInto(path);
    notices.tell("Packed the scene and its files into " + path.parent_path().string());
  });
}

void Session::noticeCard() {
  for (const Layer& layer : scene().layers) {
    const Emitter& emitter = layer.emitter;
    if (emitter.shape == kernel::emitImage && emitter.image.image && emitter.keyOut == Card::none &&
        cardOf(*emitter.image.image) != Card::none) {
      notices.tell(
          "If this logo stands on a plain card, Key out, under Emitter, makes that clear.");
    }
  }
}

void Session::startFrom(std::string_view starter) {
  notices.clear();
  Scene scene = starterScene(starter);
  scene.description.clear();
  adopt({{std::move(scene), "untitled"}, {}});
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
    rememberFile();
    notices.tell(fmt::format("Saved {}{}", path.string(),
                             document_.overridden() ? ", without the command line's changes" : ""));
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
    handsOff = false;
    transport.seek(0);
    transport.paused = false;
    return notices.tell("Recording the pointer. Press the button or P again to stop.");
  }
  const Take take = *std::exchange(take_, std::nullopt);
  if (std::optional<Scene> performed = take.performedIn(scene())) {
    performed->duration = std::max(performed->duration, take.seconds());
    edit(std::move(*performed));
    transport.marked.reset();
    transport.markEnd(scene(), take.seconds());
    transport.seek(0);
    handsOff = true;
    notices.tell("The take is now the scene's pointer path, and the work area.");
  }
}

void Session::keepPerformance() {
  const std::shared_ptr<const Performance> performance = transport.performanceIn(scene());
  if (!performance) {
    return;
  }
  // The rest of a path that the scene already has stays.
  const double end = scene().pointer.path.offset.animated() ? lengthOf(scene()) : 0;
  const Take take =
      Take::of(scene(), *performance, std::max(transport.tickIn(scene()), tickAt(scene(), end)));
  if (take.full()) {
    return notices.tell("That is too long a time for a take. Record one with P.",
                        Notice::Kind::warning);
  }
  if (std::optional<Scene> performed = take.performedIn(scene())) {
    edit(std::move(*performed));
    transport.seek(transport.seconds());
  }
}

void Session::endRecording() {
  if (recording()) {
    toggleRecording();
  }
}

Controls& Session::instruct() {
  if (playedRevision_ != document_.revision() || solo != playedSolo_) {
    playedRevision_ = document_.revision();
    solo.follow(scene());
    playedSolo_ = solo;
    controls.requests.scene = shownScene();
  }
  const bool wasPaused = controls.paused;
  transport.instruct(scene(), controls);
  if (std::exchange(playedView_, controls.view) != controls.view || controls.paused != wasPaused ||
      controls.requests.any()) {
    ++controls.revision;
  }
  if (recording()) {
    controls.loop.reset();
  }
  return controls;
}

void Session::report(Status news) {
  if (transport.follow(scene(), news) && take_) {
    take_->add(news.seconds, news.byHand ? news.pointer : controls.hand.value_or(news.pointer));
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
  transport.paused = transport.paused || news.halted;
  if (!(news.progress || news.preparing) || !(status.progress || status.preparing)) {
    sinceOnTime_.lap();
  }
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
    const std::optional<OpenedScene> reloaded = document_.changedOnDisk();
    if (!reloaded) {
      return;
    }
    fileError = objectionTo(reloaded->scene);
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
  rememberWorkArea();
  if (sinceFileCheck_.seconds() > fileCheckSeconds) {
    sinceFileCheck_.lap();
    reloadIfChanged();
    notices.attempt([&] {
      if (document_.reloadImages()) {
        notices.tell("An image changed and was reloaded.");
      }
    });
  }
  notices.attempt([&] { safekeeper_.keepFresh(document_); });
  notices.expire();
}

}  // namespace spindrift::ui
