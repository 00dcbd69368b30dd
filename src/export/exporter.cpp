#include "export/exporter.hpp"

#include "export/loop_closer.hpp"
#include "sim/fallback.hpp"

namespace spindrift {

Exporter::Exporter(Backend& backend, Scene scene, ExportRequest request, Recover recover)
    : scene_(withAdvanceAsTimes(std::move(scene))),
      request_(std::move(request)),
      recover_(std::move(recover)) {
  checkRequest(scene_, request_);
  if (isPrint(scene_, request_)) {
    startPrint(backend);
  } else {
    sequence_ = std::make_unique<SequenceRenderer>(backend, scene_, request_, notices_);
  }
}

void Exporter::startPrint(Backend& backend) {
  ShotRequest wanted = request_.shot;
  wanted.at = request_.print.exposureTime > 0 ? wanted.at.value_or(0) : wanted.at;
  const Shot shot = planShot(scene_, wanted, false);
  requireOneFrame(request_, shot);
  noteEarlyEnd(scene_, request_, shot, notices_);
  requireReplaceable(request_.output, inputsOf(scene_, request_));
  TickTime time = shot.clock.timeOf(shot.first, scene_.tickRate);
  time.tick =
      LoopCloser::isNeededBy(scene_) ? wrapTick(time.tick, loopLengthOf(scene_)) : time.tick;
  const CuedStill still =
      isShow(scene_) ? stillOfShow(scene_, shot.clock, shot.first, request_.openCue, notices_)
                     : CuedStill{scene_, time};
  checkRequest(still.scene, request_);
  tiled_ = std::make_unique<TiledRenderer>(
      backend, still.scene, viewOf(scene_, request_), still.time, request_.print,
      [&](Simulation& simulation) { prepare(simulation, request_, shot); });
  print_ = std::make_unique<PictureFile>(request_.output, pictureKindOf(request_.output).value(),
                                         rowFormatOf(scene_, request_));
}

bool Exporter::advance() try { return step(); } catch (const Failure& failure) {
  if (!recover_ || !cpuMayHelp(failure)) {
    throw;
  }
  sequence_ ? sequence_->releaseBackend() : void();
  print_.reset();
  tiled_.reset();
  Backend* next = recover_(failure);
  if (next == nullptr) {
    throw;
  }
  sequence_ ? sequence_->resumeOn(*next) : startPrint(*next);
  return true;
}

bool Exporter::step() {
  if (sequence_) {
    return sequence_->advance();
  }
  if (!print_ || print_->writeSome()) {
    return print_ != nullptr;
  }
  if (tiled_->done()) {
    std::exchange(print_, nullptr)->commit();
    return false;
  }
  if (std::optional<Image> rows = tiled_->advance()) {
    print_->add(std::move(*rows));
  }
  return true;
}

double Exporter::progress() const { return sequence_ ? sequence_->progress() : tiled_->progress(); }

}  // namespace spindrift
