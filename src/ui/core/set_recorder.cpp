#include "ui/core/set_recorder.hpp"

#include <cmath>

#include "scene/moves.hpp"
#include "scene/writer.hpp"
#include "ui/core/recording.hpp"
#include "ui/core/saving.hpp"
#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

constexpr double writeEverySeconds = 2;
/// A cue's file must stay within the limit of scene files, with its keys as well.
constexpr std::size_t mostMoveBytes = 1'500'000;
constexpr double continuingFadeSeconds = 1;

double inThousandths(double number) { return std::round(number * 1000) / 1000; }

/// A value that never changed needs no keys.
Track simplified(Track track) {
  const auto differs = [&](const Key& key) { return key.value != track.value; };
  return std::ranges::any_of(track.keys, differs) ? track : Track(track.value);
}

}  // namespace

Scene SetRecorder::Part::recorded() const {
  Scene scene = take.appliedTo(first).value_or(first);
  scene.moves = Shared(moves);
  scene.loop = moves.empty() ? scene.loop : 0;
  return scene;
}

void SetRecorder::Queue::write(const std::filesystem::path& file) {
  const std::scoped_lock inTurn(writing);
  std::unique_lock held(filling);
  std::map<std::filesystem::path, Part> due = std::exchange(parts, {});
  const std::optional<Scene> dueShow = std::exchange(show, std::nullopt);
  held.unlock();
  // The scenes go first, so that the show names none that is yet to be written.
  std::exception_ptr failure;
  std::erase_if(due, [&](const auto& part) {
    try {
      writeScene(part.second.recorded(), part.first);
      return true;
    } catch (const std::runtime_error&) {
      failure = std::current_exception();
      return false;
    }
  });
  held.lock();
  parts.merge(due);  // What failed is tried again, unless a newer state has come.
  held.unlock();
  if (dueShow) {
    writeScene(*dueShow, file);
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

SetRecorder::SetRecorder(Workspace& workspace) {
  const std::filesystem::path folder = newSetFolder();
  std::filesystem::create_directories(folder);
  file_ = folder / (folder.filename().string() + ".toml");
  show_.size = (workspace.isUnderShow() ? workspace.setList.show->scene() : workspace.scene()).size;
  if (workspace.live.listening()) {
    capture_ = workspace.live.capture();
    show_.audio.file = (folder / "sound.flac").string();
    captureBegan_ = capture_->startRecording(show_.audio.file);
  } else if (followsSong(workspace)) {
    show_.audio = workspace.scene().audio;
    show_.audio.start = inThousandths(show_.audio.start + workspace.elapsedSeconds());
  }
}

/// The recording keeps the time of its sound.
std::optional<double> SetRecorder::timeOf(const Workspace& workspace) {
  const double passed = sinceFrame_.lap();
  const Audio& audio = workspace.scene().audio;
  if (workspace.live.listening() ? workspace.live.capture() != capture_
                                 : capture_ || audio.song != show_.audio.song) {
    return std::nullopt;
  }
  if (capture_) {
    return std::max(capture_->history().end() - captureBegan_, seconds_);
  }
  if (!audio.song) {
    return seconds_ + (workspace.document().transport.stopped() ? 0 : std::min(passed, 1.0));
  }
  const double seconds = audio.start + workspace.elapsedSeconds() - show_.audio.start;
  const bool jumps = seconds < seconds_ - 1 || seconds > seconds_ + passed + 1;
  return jumps ? std::nullopt : std::optional(std::max(seconds, seconds_));
}

void SetRecorder::startPart(const Workspace& workspace, const Scene& scene, double fade) {
  if (part_) {
    const std::scoped_lock held(queue_->filling);
    queue_->parts.insert_or_assign(part_->file, *part_);
  }
  const std::shared_ptr<Document> document = workspace.playing();
  const std::filesystem::path file =
      file_.parent_path() / fmt::format("{:03}-{}.toml", show_.cues.size() + 1,
                                        document ? document->title() : "background");
  part_.emplace(Part{file, scene, Take(scene), *scene.moves});
  show_.cues.push_back({file.string(), show_.cues.empty() ? 0 : inThousandths(seconds_),
                        show_.cues.empty() ? 0 : fade});
  moveBytes_ = 0;
  warp_ = {};
}

void SetRecorder::recordScene(const Workspace& workspace) {
  const std::shared_ptr<Document> document = workspace.playing();
  const auto sceneNow = [&] {
    Scene scene = document
                      ? playableScene(*document, document->file().withFullCount(document->scene()))
                      : bareStageOf(workspace.scene());
    scene.audio = {};
    return scene;
  };
  const auto partSeconds = [&] {
    return inThousandths(warp_.sceneTimeAt(std::max(seconds_ - show_.cues.back().at, 0.0)));
  };
  const bool restarts = workspace.link.sceneSeconds() < sceneSeconds_;
  if (restarts && part_ && workspace.document().transport.stopped()) {
    return;  // Only the place where play goes on starts a cue.
  }
  sceneSeconds_ = workspace.link.sceneSeconds();
  const bool changes = std::exchange(document_, document).lock() != document;
  const std::uint64_t revision = document ? document->revision() : 0;
  const bool edited = std::exchange(revision_, revision) != revision;
  if (!part_ || changes || restarts) {
    startPart(workspace, last_ = sceneNow(), changes ? workspace.lastFadeSeconds : 0);
  } else if (edited || part_->take.full()) {
    // An edit that no moves can make, such as a new layer, goes on in a cue of its own.
    const Scene before = std::exchange(last_, sceneNow());
    const std::optional<std::size_t> bytes = addMoves(part_->moves, before, last_, partSeconds());
    if (!bytes || (moveBytes_ += *bytes) > mostMoveBytes || part_->take.full()) {
      startPart(workspace, last_, continuingFadeSeconds);
    }
  }
  const Status& status = workspace.status;
  part_->take.add(partSeconds(), status.pointer, status.byMouse);
  part_->take.addControls(partSeconds(), *workspace.live.timeMap(), sceneSeconds_);
  warp_.changeAt(partSeconds(), workspace.link.speed());
}

void SetRecorder::recordMaster(const Workspace& workspace) {
  const Scene& show = workspace.isUnderShow() ? workspace.setList.show->scene() : workspace.scene();
  const double own =
      numberAt(show.show.brightness, momentOf(show, tickAt(show, workspace.showSeconds())));
  const double at = inThousandths(seconds_);
  if (ShowSettings& settings = show_.show;
      settings.speed.keys.empty() || at > settings.speed.keys.back().at) {
    recordKey(settings.brightness, {at, {inThousandths(own * workspace.master.level()), 0, 0, 0}});
    recordKey(settings.speed, {at, {inThousandths(workspace.link.speed()), 0, 0, 0}, Ease::step});
  }
}

void SetRecorder::recordOverlays(const Workspace& workspace) {
  const Document* show = workspace.isUnderShow() ? workspace.setList.show.get() : nullptr;
  if (show == nullptr) {
    overlays_.follow({}, inThousandths(seconds_), 0);
  } else if (!show->editing()) {
    overlays_.follow(show->scene().overlays, inThousandths(seconds_),
                     inThousandths(workspace.showSeconds()));
  }
}

void SetRecorder::enqueue(const Workspace& workspace) {
  Scene show = show_;
  show.overlays = overlays_.recorded();
  show.duration = std::max(inThousandths(seconds_), 0.1);
  show.show = {.brightness = simplified(show_.show.brightness),
               .speed = simplified(show_.show.speed),
               .end = show.audio.file.empty() ? 0 : show.duration};
  show.audio.meter = capture_ ? meterFrom(workspace.live.meter(), captureBegan_) : show.audio.meter;
  const std::scoped_lock held(queue_->filling);
  queue_->parts.insert_or_assign(part_.value().file, *part_);
  queue_->show = std::move(show);
}

bool SetRecorder::addFrame(Workspace& workspace) {
  const std::optional<double> seconds = timeOf(workspace);
  if (!seconds || show_.cues.size() >= maxCues ||
      show_.show.brightness.keys.size() + show_.show.speed.keys.size() >= maxKeys) {
    return false;
  }
  const bool isFirst = !part_;
  seconds_ = *seconds;
  recordScene(workspace);
  recordMaster(workspace);
  recordOverlays(workspace);
  if (isFirst || (sinceWritten_.seconds() > writeEverySeconds && !workspace.savingSet.running())) {
    sinceWritten_.lap();
    enqueue(workspace);
    workspace.savingSet = workspace.runner.start(
        {}, [&workspace, queue = queue_, file = file_, isFirst](Task::Control&) {
          queue->write(file);
          return [&workspace, file, isFirst] { isFirst ? rememberFile(workspace, file) : void(); };
        });
  }
  return true;
}

void SetRecorder::finish(Workspace& workspace) {
  if (part_) {
    enqueue(workspace);
  }
  const std::shared_ptr<Process> sound = capture_ ? capture_->stopRecording() : nullptr;
  workspace.savingSet =
      workspace.runner.start({}, [&workspace, queue = queue_, file = file_, sound](Task::Control&) {
        queue->write(file);
        finishRecording(sound.get());
        return [&workspace, file] {
          rememberFile(workspace, file);
          workspace.notices.add(
              fmt::format("The set is saved as {}. File, Open recent has it.", file.string()));
        };
      });
}

void toggleSetRecording(Workspace& workspace) {
  if (workspace.setRecorder) {
    return endSetRecording(workspace);
  }
  endTake(workspace);
  workspace.document().transport.endless = true;
  workspace.setRecorder.emplace(workspace);
}

void recordSetFrame(Workspace& workspace) {
  if (workspace.setRecorder && !workspace.status.progress &&
      !workspace.document().transport.scrubbing && !workspace.setRecorder->addFrame(workspace)) {
    endSetRecording(workspace);
    workspace.notices.attempt([&] { workspace.setRecorder.emplace(workspace); });
    workspace.notices.warn(
        "The recording goes on in a new folder, because its sound jumped or changed, or it is "
        "full.");
  }
}

void endSetRecording(Workspace& workspace) {
  if (workspace.setRecorder) {
    workspace.setRecorder->finish(workspace);
    workspace.setRecorder.reset();
  }
}

}  // namespace spindrift::ui
