#include "export/exporter.hpp"

#include "scene/files.hpp"

namespace spindrift {

Exporter::Exporter(Backend& backend, Scene scene, const ExportRequest& request) {
  checkRequest(scene, request);
  if (!isPrint(scene, request)) {
    sequence_ = std::make_unique<SequenceRenderer>(backend, std::move(scene), request, notices_);
    return;
  }
  ShotRequest wanted = request.shot;
  wanted.at = request.print.exposureTime > 0 ? wanted.at.value_or(0) : wanted.at;
  const Shot shot = planShot(scene, wanted, false);
  requireOneFrame(request, shot);
  noteEarlyEnd(scene, request, shot, notices_);
  requireReplaceable(request.output, filesOf(scene));
  requireReplaceable(request.output, request.inputs);
  TickTime time = shot.clock.timeOf(shot.first, scene.tickRate);
  time.tick = CrossFader::isNeededBy(scene) ? wrapTick(time.tick, loopLengthOf(scene)) : time.tick;
  tiled_ = std::make_unique<TiledRenderer>(
      backend, scene, viewOf(scene, request), time, request.print,
      [&](Simulation& simulation) { prepare(simulation, request, shot); });
  print_ = std::make_unique<PictureFile>(request.output, pictureKindOf(request.output).value(),
                                         rowFormatOf(scene, request));
}

bool Exporter::advance() {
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
