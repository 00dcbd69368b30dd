#include "ui/document/session.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/rules.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/memory.hpp"
#include "sim/schedule.hpp"
#include "sim/timeline.hpp"
#include "ui/document/companions.hpp"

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
  const std::string obstacle = sceneError(next);
  return obstacle.empty() ? loopError(next) : obstacle;
}

void Session::edit(Scene edited, LightKeeper::Gain gain) {
  if (edited == scene() || hasDuplicateNames(edited)) {
    return;
  }
  updateParentNames(scene(), edited);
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
    bringCompanions(scene(), draft_);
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

void Session::replaceDocument(Document document) {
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
  rig.renewFeed();
}

void Session::adopt(Document document) {
  replaceDocument(std::move(document));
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
  const std::string song = scene().audio.file;
  document_.undo();
  if (displacedBy_.second && song == displacedBy_.first && scene().audio.file != song) {
    rig.listen(displacedBy_.second);
  }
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
    if (emitter.shape == kernel::emitImage && emitter.image.image &&
        emitter.keyOut == KeyColor::none && keyColorOf(*emitter.image.image) != KeyColor::none) {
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
    if (!opened.scene.audio.song && followsSound(opened.scene)) {
      opened.scene.audio = scene().audio;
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

Controls& Session::instruct() {
  if (playedRevision_ != document_.revision() || solo != playedSolo_ ||
      playedRig_ != rig.revision()) {
    playedRig_ = rig.revision();
    playedRevision_ = document_.revision();
    solo.follow(scene());
    playedSolo_ = solo;
    Scene shown = shownScene();
    controls.feed = shown.audio.live || recording() ? rig.feed() : nullptr;
    const auto isMidi = [](const Signal& control) { return control.kind != SignalKind::osc; };
    if (!settings.learned.empty() ||
        (shown.audio.live && std::ranges::any_of(controlsIn(shown), isMidi))) {
      rig.wantMidi();
    }
    controls.requests.scene = std::move(shown);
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
  if (controls.paused || controls.requests.seekTo) {
    rig.hush();
  }
  controls.loudspeaker = rig.loudspeaker();
  return controls;
}

void Session::report(Status news) {
  if (transport.follow(scene(), news)) {
    keepSongInStep(news);
    if (take_) {
      take_->add(news.seconds, news.byHand ? news.pointer : controls.hand.value_or(news.pointer),
                 news.byHand || controls.hand);
      take_->addControls(news.seconds, *rig.feed());
    }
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
    searchResult = "Not even a few particles hold that rate at this size.";
    notices.tell(searchResult, Notice::Kind::warning);
  } else if (status.foundCount) {
    setCount(std::min(*status.foundCount, status.mostParticles));
    searchResult =
        fmt::format("{} particles hold that rate here, on the {}, and are now the count.",
                    formatCount(*status.foundCount), status.onGpu ? "GPU" : "CPU");
    notices.tell(searchResult);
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
  adoptSongOnceReady();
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
