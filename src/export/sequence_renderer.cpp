#include "export/sequence_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "base/numbers.hpp"
#include "base/system.hpp"
#include "export/loop_closer.hpp"
#include "scene/audio.hpp"

namespace spindrift {

namespace {

std::optional<Soundtrack> soundtrackOf(const Scene& scene, const Shot& shot) {
  const double rate = shot.rate.perSecond();
  const double first = real(shot.first) / rate;
  const std::optional<SceneSound> sound = soundOf(scene);
  if (!sound) {
    return std::nullopt;
  }
  return Soundtrack{
      sound->file,
      sound->start,
      scene.loop,
      scene.loop > 0 ? std::fmod(first, scene.loop) : first,
      real(shot.count) / rate,
      scene.audio.song ? std::nullopt : std::optional(scene.backdrop.file.video->soundStart)};
}

/// Each frame being written holds a copy of the picture, and its encoding.
std::size_t writersFor(const View& view) {
  const std::uint64_t frameBytes = view.size.area() * view.depth / 2;
  const std::uint64_t most = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  return std::clamp<std::uint64_t>(freeHostMemory() / (8 * frameBytes), 1, most);
}

}  // namespace

SequenceRenderer::SequenceRenderer(Backend& backend, Scene scene, const ExportRequest& request,
                                   std::vector<std::string>& notices, std::unique_ptr<Sink> sink)
    : notices_(notices),
      scene_(std::move(scene)),
      request_(request),
      numbered_(numberingOf(request)) {
  const std::optional<VideoFormat> video = videoFormatOf(request.output);
  ShotRequest wanted = request.shot;
  // With --frames, a GIF keeps the usual rate, so that frame numbers mean the same in all formats.
  wanted.rate = wanted.rate || wanted.frames ? wanted.rate : rateFor(scene_, request.output);
  const bool holdsMany = video || numbered_ || request.sheet || request.output == "-";
  shot_ = planShot(scene_, wanted, video || request.sheet || (holdsMany && !request.shot.at));
  if (!holdsMany) {
    requireOneFrame(request, shot_);
  }
  noteEarlyEnd(scene_, request, shot_, notices_);
  if (request.sheet) {
    const auto cells = static_cast<std::int64_t>(request.sheet->area());
    const TickTime start = shot_.clock.timeOf(shot_.first, scene_.tickRate);
    const double ticks = real(shot_.count * scene_.tickRate) / shot_.clock.perSecond();
    shot_.firstTick = start.tick;
    shot_.rate =
        shot_.clock = {cells * scene_.tickRate, std::max<std::int64_t>(1, std::llround(ticks))};
    shot_.first = 0;
    shot_.count = cells;
  }
  if (!sink) {
    inputs_ = inputsOf(scene_, request);
    checkOutputs();
  }

  const View view = viewOf(scene_, request);
  const bool alpha = video && video->holdsAlpha && (view.transparent || isSeeThrough(scene_));
  const VideoOptions encoding{request.quality, soundtrackOf(scene_, shot_), scene_.look.dither};
  const RowFormat format = rowFormatOf(scene_, request);
  resumeOn(backend);
  if (LoopCloser::isNeededBy(scene_)) {
    notices_.push_back(LoopCloser::noticeFor(scene_));
  }
  sink_ = sink ? std::move(sink)
          : video
              ? makeVideoSink(request.output, view.size, view.depth, shot_.rate, alpha, encoding)
          : request.sheet ? makeSheetSink(request.output, *request.sheet, view.size, view.depth,
                                          shot_.rate, request.padding)
          : request.output == "-" ? makeRawSink()
                                  : makePictureSink(request.output, numbered_,
                                                    pictureKindOf(request.output).value(), format);
  writers_ = sink_->concurrent() ? writersFor(view) : 1;

  if (!shot_.notice.empty()) {
    notices_.push_back(shot_.notice);
  }
  if (video && video->extension == ".gif" && shot_.rate.perSecond() > fastestGif) {
    notices_.push_back(fmt::format(
        "browsers slow GIFs of over {0} frames a second; consider --fps {0}", fastestGif));
  }
  if (video && video->extension == ".mp4" &&
      (view.size.width % 2 != 0 || view.size.height % 2 != 0)) {
    notices_.emplace_back("H.264 needs even sides, so an odd one repeats its last line");
  }
}

void SequenceRenderer::releaseBackend() {
  lastFrame_ = {};
  source_.reset();
  rendered_ = handedOn_;
}

void SequenceRenderer::resumeOn(Backend& backend) {
  source_ = (isShow(scene_) ? makeShowFrames : makeSceneFrames)(
      backend, {scene_, request_, shot_, notices_});
}

SequenceRenderer::~SequenceRenderer() {
  sink_->abort();
  writes_.clear();
}

/// Waits briefly until at most `pending` writes remain. Returns false on a timeout, and rethrows
/// the error of a failed write.
bool SequenceRenderer::drainTo(std::size_t pending) {
  while (writes_.size() > pending) {
    if (writes_.front().wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
      return false;
    }
    std::future<void> done = std::move(writes_.front());
    writes_.pop_front();
    done.get();
  }
  return true;
}

/// Checks output names before rendering. writeLastFrame() checks the rest of a long sequence.
void SequenceRenderer::checkOutputs() const {
  constexpr std::int64_t mostAtOnce = 20'000;
  for (std::int64_t index = 0; numbered_ && index < std::min(shot_.count, mostAtOnce); ++index) {
    requireReplaceable(numbered_->with(shot_.first + index), inputs_);
  }
  if (!numbered_ && request_.output != "-") {
    requireReplaceable(request_.output, inputs_);
  }
  if (request_.sheet) {
    requireReplaceable(std::filesystem::path(request_.output).replace_extension(".json"), inputs_);
  }
}

void SequenceRenderer::writeLastFrame() {
  if (lastFrame_.valid()) {
    if (numbered_) {
      requireReplaceable(numbered_->with(shot_.first + rendered_ - 1), inputs_);
    }
    writes_.push_back(std::async(std::launch::async, &Sink::write, sink_.get(),
                                 shot_.first + rendered_ - 1, std::exchange(lastFrame_, {}).get()));
    handedOn_ = rendered_;
  }
}

bool SequenceRenderer::advance() {
  if (rendered_ == shot_.count) {
    if (!drainTo(writers_ - 1)) {
      return true;
    }
    writeLastFrame();
    if (drainTo(0) && !std::exchange(finishing_, true)) {
      writes_.push_back(std::async(std::launch::async, &Sink::finish, sink_.get()));
    }
    return !writes_.empty();
  }
  const std::int64_t ticksLeft = source_->approach(rendered_);
  if (rendered_ == 0) {
    leadIn_ = std::max(leadIn_, ticksLeft);
    leadInLeft_ = ticksLeft;
  }
  if (ticksLeft == 0 && drainTo(writers_ - 1)) {
    std::future<Image> frame = source_->render(rendered_);
    writeLastFrame();
    lastFrame_ = std::move(frame);
    ++rendered_;
  }
  return true;
}

double SequenceRenderer::progress() const {
  const double ticksPerFrame = std::max(1.0, real(scene_.tickRate) / shot_.clock.perSecond());
  return (real(leadIn_ - leadInLeft_) + real(rendered_) * ticksPerFrame) /
         (real(leadIn_) + real(shot_.count) * ticksPerFrame);
}

}  // namespace spindrift
