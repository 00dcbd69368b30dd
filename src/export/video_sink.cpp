#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "base/process.hpp"
#include "export/encoders.hpp"
#include "export/prores.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

constexpr std::array<VideoFormat, 4> formats{
    {{".mp4", false, 8}, {".webm", true, 8}, {".mov", true, 16}, {".gif", false, 8}}};

/// Counts the frames of a video file without decoding them. Returns 0 if the file is damaged.
std::int64_t framesIn(const fs::path& file) {
  const auto ffmpeg =
      startTool({"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-i",
                 "file:" + file.string(), "-map", "0:v", "-c", "copy", "-f", "framecrc", "pipe:1"},
                Process::Flow::fromChild, "video");
  // There is a line for each frame, after a header whose lines start with #.
  std::int64_t frames = 0;
  std::array<char, 4096> piece{};
  while (const std::size_t length = ffmpeg->read(std::as_writable_bytes(std::span(piece)))) {
    const std::string_view text(piece.data(), length);
    frames += std::ranges::count(text, '\n') - std::ranges::count(text, '#');
  }
  const Process::ExitStatus ending = ffmpeg->finish();
  return ending.succeeded && ending.messages.empty() ? frames : 0;
}

class VideoSink final : public Sink {
 public:
  VideoSink(const fs::path& path, Size size, int depth, FrameRate rate, bool alpha,
            const VideoOptions& options)
      : file_(path), extension_(extensionOf(path)), alpha_(alpha) {
    std::vector<std::string> words{"ffmpeg", "-hide_banner", "-loglevel", "error", "-y"};
    append(words, {"-f", "rawvideo", "-pix_fmt", depth == 8 ? "rgba" : "rgba64"});
    append(words, {"-video_size", fmt::format("{}x{}", size.width, size.height)});
    append(words, {"-framerate", fmt::format("{}/{}", rate.frames, rate.seconds), "-i", "pipe:0"});
    append(words, encodingFor(extension_, size, alpha, options));
    words.push_back("file:" + file_.path().string());
    ffmpeg_ = startTool(words, Process::Flow::toChild, "video");
  }

  void write(std::int64_t /*number*/, Image frame) override {
    if (alpha_) {
      unpremultiply(frame);
    }
    if (!ffmpeg_->write(frame.bytes)) {
      const Process::ExitStatus ending = ffmpeg_->finish();
      throw Failure("ffmpeg {} before the last frame: {}", ending.how, ending.messages);
    }
    ++frames_;
  }

  void finish() override {
    const Process::ExitStatus ending = ffmpeg_->finish();
    if (aborted_) {
      throw Interrupted();
    }
    const bool isFile = fs::is_regular_file(file_.path());
    if (isFile ? !isWhole(ending) : !ending.succeeded) {
      throw Failure("ffmpeg {} and left no whole video: {}", ending.how, ending.messages);
    }
    if (isFile && extension_ == ".mov") {
      correctProResVersion(file_.path());
    }
    if (!ending.succeeded) {
      throw Failure("ffmpeg {}, but its video has every frame, and is kept as {}: {}", ending.how,
                    file_.keep().string(), ending.messages);
    }
    commitOrKeep({&file_});
  }

  void abort() override {
    Sink::abort();
    ffmpeg_->kill();
  }

 private:
  /// Some releases of ffmpeg exit with 0 after a failed last write, and others print errors about
  /// a song that they go on to use. So after any message, the file itself decides.
  [[nodiscard]] bool isWhole(const Process::ExitStatus& ending) const {
    const bool clean = ending.succeeded && ending.messages.empty();
    return !fs::is_empty(file_.path()) && (clean || framesIn(file_.path()) >= frames_);
  }

  PendingFile file_;
  std::string extension_;
  std::int64_t frames_ = 0;
  bool alpha_;
  std::unique_ptr<Process> ffmpeg_;
};

}  // namespace

std::optional<VideoFormat> videoFormatOf(const fs::path& path) {
  const auto* found = std::ranges::find(formats, extensionOf(path), &VideoFormat::extension);
  return found == formats.end() ? std::nullopt : std::optional(*found);
}

std::unique_ptr<Sink> makeVideoSink(const fs::path& path, Size size, int depth, FrameRate rate,
                                    bool alpha, const VideoOptions& options) {
  return std::make_unique<VideoSink>(path, size, depth, rate, alpha, options);
}

}  // namespace spindrift
