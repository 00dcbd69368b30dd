#include "video/frame_reader.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/numbers.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t framesAhead = 2;
/// A seek is usually quicker than decoding more seconds than this.
constexpr double farthestCatchUp = 2;

}  // namespace

/// One run of ffmpeg, from one frame onwards.
class FrameReader::Decoding {
 public:
  Decoding(const Resampling& resampling, Alpha alpha, std::int64_t first)
      : resampling_(resampling), alpha_(alpha), first_(first), wanted_(first), next_(first) {}

  ~Decoding() {
    std::unique_lock held(lock_);
    closing_ = true;
    if (ffmpeg_) {
      ffmpeg_->kill();
    }
    held.unlock();
    changed_.notify_all();
    thread_.join();
  }

  /// A run that has given no frame yet is not given up for lagging, or a slow one never would.
  [[nodiscard]] bool reaches(std::int64_t index, bool mayLag) {
    const std::scoped_lock held(lock_);
    const bool isFar = real(index - next_) > farthestCatchUp * resampling_.rate() + 1;
    const std::int64_t oldest = ended_ ? std::min(wanted_, std::max(next_ - 1, first_)) : wanted_;
    const bool isStarting = mayLag && frames_.empty();
    return index >= oldest && (!isFar || ended_ || isStarting);
  }

  /// The frame itself if it comes in time. Otherwise null or, with `mayLag`, the newest one.
  Frame take(std::int64_t index, double patience, bool mayLag) {
    std::unique_lock held(lock_);
    wanted_ = index;
    dropPassedFrames();
    changed_.notify_all();
    const auto isDecoded = [&] { return next_ > index || ended_; };
    const bool decoded = changed_.wait_for(
        held, std::chrono::duration<double>(std::min(patience, maxFootageSeconds)), isDecoded);
    if (failure_ && next_ <= index) {
      std::rethrow_exception(failure_);
    }
    return frames_.empty() || !(decoded || mayLag) ? nullptr : frames_.front();
  }

 private:
  void dropPassedFrames() {
    while (frames_.size() > 1 && next_ - std::ssize(frames_) < wanted_) {
      frames_.pop_front();
    }
  }

  void run() {
    std::exception_ptr failure;
    try {
      // Past the video's end there is no frame, so this backs up until it finds the last one.
      for (std::int64_t back = 0; !decodeFrom(std::max<std::int64_t>(first_ - back, 0));) {
        back = 2 * back + std::llround(std::ceil(resampling_.rate()));
      }
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    const std::scoped_lock held(lock_);
    failure_ = failure;
    ended_ = true;
    changed_.notify_all();
  }

  /// Returns false if there was no frame from there on.
  bool decodeFrom(std::int64_t first) {
    readStartOf(resampling_.footage->file, 1);  // This says so, if the file has gone.
    const std::vector<std::string> command = decodingCommand(resampling_, first);
    std::unique_lock held(lock_);
    if (closing_) {
      return true;
    }
    ffmpeg_ = startTool(command, Process::Flow::fromChild, "a video");
    for (next_ = first;;) {
      changed_.wait(held, [this] { return closing_ || next_ <= wanted_ + framesAhead; });
      held.unlock();
      Frame frame = readFrame();
      held.lock();
      if (closing_) {
        return true;
      }
      if (!frame) {
        break;
      }
      frames_.push_back(std::move(frame));
      ++next_;
      dropPassedFrames();
      changed_.notify_all();
    }
    requireWhole(ffmpeg_->finish(), first);
    return next_ > first;
  }

  [[nodiscard]] Frame readFrame() const {
    auto frame = std::make_shared<Texels>(resampling_.size.area());
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(*frame));
    if (ffmpeg_->read(bytes) < bytes.size()) {
      return nullptr;
    }
    if (alpha_ == Alpha::premultiplied && resampling_.footage->hasAlpha) {
      premultiply(*frame);
    }
    return frame;
  }

  /// ffmpeg exits with 0 at the end of a truncated file, and complains of some whole ones too.
  void requireWhole(const Process::ExitStatus& ending, std::int64_t first) const {
    const Footage& footage = *resampling_.footage;
    const double reached = resampling_.start + real(next_ + 1) / resampling_.rate();
    if (!ending.messages.empty() && next_ > first && reached < footage.seconds - 0.25) {
      throw InputError("{}: it is cut short or damaged after {:.1f} of its {:.1f} s",
                       footage.file.string(), reached, footage.seconds);
    }
    if (!ending.succeeded || next_ == 0) {
      throw InputError(
          "{}: it is cut short or damaged, or ffmpeg cannot decode it: {}", footage.file.string(),
          ending.messages.empty() ? "it has no frame there"
                                  : ending.messages.substr(0, ending.messages.find('\n')));
    }
  }

  const Resampling resampling_;
  const Alpha alpha_;
  const std::int64_t first_;

  std::mutex lock_;
  std::condition_variable changed_;
  std::unique_ptr<Process> ffmpeg_;
  std::deque<Frame> frames_;  ///< Those just before `next_`. The first is the nearest to `wanted_`.
  std::int64_t wanted_;
  std::int64_t next_;
  bool ended_ = false;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::thread thread_{[this] { run(); }};
};

FrameReader::FrameReader(Resampling resampling, Alpha alpha)
    : resampling_(std::move(resampling)), alpha_(alpha) {}

FrameReader::~FrameReader() = default;

/// Makes sure that a run is on its way to this frame, and returns the index within the video.
std::int64_t FrameReader::headFor(std::int64_t index, bool mayLag) {
  const double length = (resampling_.footage->seconds - resampling_.start) * resampling_.rate();
  index = std::max<std::int64_t>(std::min<std::int64_t>(index, std::llround(length) + 1), 0);
  if (!decoding_ || !decoding_->reaches(index, mayLag)) {
    decoding_.reset();
    decoding_ = std::make_unique<Decoding>(resampling_, alpha_, index);
  }
  return index;
}

FrameReader::Frame FrameReader::frameAt(std::int64_t index, double patience) {
  index = headFor(index, false);
  return decoding_->take(index, patience, false);
}

FrameReader::Frame FrameReader::frameUpTo(std::int64_t index) {
  index = headFor(index, true);
  return decoding_->take(index, 0, true);
}

Image thumbnailOf(const std::shared_ptr<const Footage>& footage) {
  const Size size = shrunkToFit(footage->size, 320);
  return imageOf(*FrameReader({footage, size}, FrameReader::Alpha::straight).frameAt(0), size);
}

}  // namespace spindrift
