#include <cstring>

#include "export/frame_source.hpp"
#include "export/loop_closer.hpp"

namespace spindrift {

namespace {

/// Whether no channel differs by more than 1/255, in 8- or 16-bit images.
bool lookAlike(const Image& first, const Image& second) {
  const std::size_t width = first.depth / 8;
  for (std::size_t at = 0; at < first.bytes.size(); at += width) {
    const auto level = [&](const Image& image) {
      std::uint16_t deep = image.bytes[at] * 257;
      std::memcpy(&deep, &image.bytes[at], width == 2 ? 2 : 0);
      return deep;
    };
    if (std::abs(level(first) - level(second)) > 257) {
      return false;
    }
  }
  return true;
}

class SceneFrames final : public FrameSource {
 public:
  SceneFrames(Backend& backend, const FrameJob& job)
      : job_(job),
        simulation_(backend, job.scene, viewOf(job.scene, job.request)),
        tickOffset_(job.shot.firstTick),
        warmingUp_(loopTicksOf(job.scene) > 0 && !trailsForget(job.scene)) {
    const auto setUp = [&](Simulation& simulation) { prepare(simulation, job.request, job.shot); };
    setUp(simulation_);
    if (LoopCloser::isNeededBy(job.scene)) {
      fader_.emplace(simulation_, setUp);
    }
  }

  std::int64_t approach(std::int64_t frame) override {
    if (warmingUp_) {
      warmUpLoop();
      return 1;
    }
    const TickTime time = timeOf(frame);
    if (const std::int64_t left = simulation_.approachFrame(time); left > 0) {
      return left;
    }
    return (!fader_ || fader_->approach(time)) && simulation_.awaitBackdrop(time, 0.01) ? 0 : 1;
  }

  std::future<Image> render(std::int64_t frame) override {
    const TickTime time = timeOf(frame);
    simulation_.show(time);
    std::future<Image> picture = requestFrame(simulation_);
    return fader_ ? fader_->blended(time, std::move(picture)) : std::move(picture);
  }

 private:
  [[nodiscard]] TickTime timeOf(std::int64_t frame) const {
    TickTime time = job_.shot.clock.timeOf(job_.shot.first + frame, job_.scene.tickRate);
    time.tick += tickOffset_;
    return fader_ ? fader_->wrapped(time) : time;
  }

  /// Trails that never fade out completely have no lead-in of a known length. This plays the loop
  /// until a pass ends with the picture that it began with, and makes that tick the export's time
  /// 0.
  void warmUpLoop() {
    constexpr std::int64_t mostPasses = 100;
    const std::int64_t tick = warmUpPasses_ * loopTicksOf(job_.scene);
    if (simulation_.approach(tick) > 0) {
      return;
    }
    simulation_.finishPicture();
    const Image& end = simulation_.backend().picture();
    const bool closed = warmUpPasses_ > 0 && lookAlike(loopStart_, end);
    if (!closed && warmUpPasses_ < mostPasses) {
      loopStart_ = end;
      ++warmUpPasses_;
      return;
    }
    if (!closed) {
      job_.notices.emplace_back("these flash trails keep brightening, so the loop's seam may show");
    }
    tickOffset_ += tick;
    warmingUp_ = false;
    loopStart_ = {};
  }

  FrameJob job_;
  Simulation simulation_;
  std::optional<LoopCloser> fader_;
  std::int64_t tickOffset_;
  bool warmingUp_;
  std::int64_t warmUpPasses_ = 0;
  Image loopStart_;  ///< The picture at the start of the current warm-up pass.
};

}  // namespace

std::unique_ptr<FrameSource> makeSceneFrames(Backend& backend, const FrameJob& job) {
  return std::make_unique<SceneFrames>(backend, job);
}

}  // namespace spindrift
