#include "export/exporter.hpp"

#include "scene/files.hpp"

namespace spindrift {

Exporter::Exporter(Backend& backend, Scene scene, const ExportRequest& request) {
  checkRequest(scene, request);
  if (isPrint(scene, request)) {
    startPrinting(backend, std::move(scene), request);
  } else {
    filming_ = std::make_unique<Filming>(backend, std::move(scene), request, notices_);
  }
}

void Exporter::startPrinting(Backend& backend, Scene scene, const ExportRequest& request) {
  ShotRequest wanted = request.shot;
  wanted.at = request.print.exposureTime > 0 ? wanted.at.value_or(0) : wanted.at;
  const Shot shot = planShot(scene, wanted, false);
  requireOneFrame(request, shot);
  noteEarlyEnd(scene, request, shot, notices_);
  requireReplaceable(request.output, filesOf(scene));
  requireReplaceable(request.output, request.inputs);
  TickTime time = shot.clock.timeOf(shot.first, scene.tickRate);
  time.tick = CrossFader::isNeededBy(scene) ? wrapTick(time.tick, loopLengthOf(scene)) : time.tick;
  printer_ = std::make_unique<Printer>(
      backend, scene, viewOf(scene, request), time, request.print,
      [&](Simulation& simulation) { prepare(simulation, request, shot); });
  print_ = std::make_unique<PictureFile>(request.output, pictureKindOf(request.output).value(),
                                         rowFormatOf(scene, request));
}

bool Exporter::advance() {
  if (filming_) {
    return filming_->advance();
  }
  if (!print_ || print_->writeSome()) {
    return print_ != nullptr;
  }
  if (printer_->done()) {
    std::exchange(print_, nullptr)->commit();
    return false;
  }
  if (std::optional<Image> rows = printer_->advance()) {
    print_->add(std::move(*rows));
  }
  return true;
}

double Exporter::progress() const { return filming_ ? filming_->progress() : printer_->progress(); }

}  // namespace spindrift
