#include "sim/backdrop_source.hpp"

namespace spindrift {

/// An export samples the video at its own rate, which is exact even if the video's rate varies.
/// Live play decodes no frame twice, and none that the scene is too slow to show.
FrameReader& BackdropSource::readerFor(const Scene& scene, Size size, FrameClock clock) {
  const Backdrop& backdrop = scene.backdrop;
  const bool live = clock.fidelity != Fidelity::exact;
  const FrameRate own = frameRateOf(*backdrop.file.video);
  const FrameRate rate = live && own.perSecond() < clock.rate.perSecond() ? own : clock.rate;
  if (const Resampling wanted{backdrop.file.video, size, rate.frames, rate.seconds, backdrop.start,
                              live};
      !reader_ || reader_->resampling() != wanted) {
    reader_.reset();
    reader_ = std::make_unique<FrameReader>(wanted, FrameReader::Alpha::premultiplied);
  }
  return *reader_;
}

BackdropSource::Frame BackdropSource::frameAt(const Scene& scene, Size size, double seconds,
                                              FrameClock clock) {
  const Asset& file = scene.backdrop.file;
  if (clock.fidelity != Fidelity::draft) {
    FrameReader& reader = readerFor(scene, size, clock);
    const std::int64_t index = reader.resampling().frameAt(seconds);
    if (FrameReader::Frame texels =
            clock.fidelity == Fidelity::exact ? reader.frameAt(index) : reader.frameUpTo(index)) {
      *last_ = {file.video, size, std::move(texels)};
    }
  }
  if (last_->video != file.video) {
    *last_ = {file.video, file.image->size,
              std::make_shared<const Texels>(premultipliedTexelsOf(*file.image))};
  }
  return *last_;
}

bool BackdropSource::await(const Scene& scene, Size size, double seconds, FrameClock clock,
                           double patience) {
  FrameReader& reader = readerFor(scene, size, clock);
  return reader.frameAt(reader.resampling().frameAt(seconds), patience) != nullptr;
}

void BackdropSource::close() {
  reader_.reset();
  *last_ = {};
}

}  // namespace spindrift
