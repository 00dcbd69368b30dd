#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "base/process.hpp"
#include "export/sinks.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr std::array<VideoFormat, 4> formats{
    {{".mp4", false, 8}, {".webm", true, 8}, {".mov", true, 16}, {".gif", false, 8}}};

/// Converts to BT.709 and tags the video. By default ffmpeg uses BT.601, but players assume BT.709.
Words inBt709(std::string_view before, std::string_view pixelFormat, Words codec) {
  const std::string filters = fmt::format(
      "{}scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp,"
      "format={},setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv",
      before, pixelFormat);
  append(codec, {"-vf", filters, "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc",
                 "bt709", "-color_range", "tv"});
  return codec;
}

/// Fine particles look like noise to an encoder, so the higher qualities are tuned to keep grain.
Words encoderFor(std::string_view extension, bool alpha, Quality quality) {
  const auto by = [quality](std::array<const char*, 4> choices) {
    return choices.at(static_cast<std::size_t>(quality));
  };
  if (extension == ".mp4") {
    return inBt709(
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,", "yuv420p",
        {"-c:v", "libx264", "-crf", by({"30", "22", "15", "10"}), "-preset",
         by({"veryfast", "veryfast", "fast", "medium"}), "-tune",
         by({"film", "film", "grain", "grain"}), "-movflags", "+faststart", "-f", "mp4"});
  }
  if (extension == ".webm") {
    // With lookahead on, ffmpeg 4.4 drops the last few frames of a transparent video.
    return inBt709("", alpha ? "yuva420p" : "yuv420p",
                   {"-c:v", "libvpx-vp9", "-crf", by({"42", "30", "16", "8"}), "-b:v", "0",
                    "-row-mt", "1", "-cpu-used", by({"8", "6", "4", "3"}), "-auto-alt-ref", "0",
                    "-lag-in-frames", "0", "-f", "webm"});
  }
  if (extension == ".mov") {
    return inBt709("", alpha ? "yuva444p10le" : "yuv444p10le",
                   {"-c:v", "prores_ks", "-profile:v", "4444", "-qscale:v",
                    by({"16", "8", "2", "1"}), "-vendor", "apl0", "-f", "mov"});
  }
  // One palette for the whole GIF would make ffmpeg hold every frame until the last.
  const std::string palettes =
      "format=rgb24,split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];"
      "[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4";
  return {"-vf", palettes, "-loop", "0", "-f", "gif"};
}

/// Decoding errors are ignored. They come from a truncated song, which the user was warned about.
bool reportsAFailedWrite(std::string_view messages) {
  for (std::size_t at = 0; (at = messages.find("Error ", at)) != std::string_view::npos; ++at) {
    if (!messages.substr(at).starts_with("Error while decoding")) {
      return true;
    }
  }
  return false;
}

/// The song is trimmed by sample count, to match the analysis, and padded with silence.
Words soundFor(std::string_view extension, const Soundtrack& soundtrack) {
  Words words = songInput(soundtrack.file);
  const std::string filters = fmt::format(
      "aresample=48000,aformat=channel_layouts=mono|stereo|5.1,asetpts=N/SR/TB,"
      "apad=whole_dur={1:.6f},atrim={0:.6f}:{1:.6f},asetpts=PTS-STARTPTS",
      soundtrack.from, soundtrack.from + soundtrack.length);
  append(words, {"-map", "0:v", "-map", "1:a:0", "-map_chapters", "-1", "-af", filters});
  if (extension == ".mov") {
    append(words, {"-c:a", "pcm_s24le"});
  } else {
    append(words, {"-c:a", extension == ".mp4" ? "aac" : "libopus", "-b:a", "256k"});
  }
  return words;
}

class VideoSink final : public Sink {
 public:
  VideoSink(const fs::path& path, Size size, int depth, FrameRate rate, bool alpha,
            const VideoOptions& options)
      : file_(path), alpha_(alpha) {
    Words words{"ffmpeg", "-hide_banner", "-loglevel", "error", "-y"};
    append(words, {"-f", "rawvideo", "-pix_fmt", depth == 8 ? "rgba" : "rgba64"});
    append(words, {"-video_size", fmt::format("{}x{}", size.width, size.height)});
    append(words, {"-framerate", fmt::format("{}/{}", rate.frames, rate.seconds), "-i", "pipe:0"});
    if (options.soundtrack && extensionOf(path) != ".gif") {
      append(words, soundFor(extensionOf(path), *options.soundtrack));
    }
    append(words, encoderFor(extensionOf(path), alpha, options.quality));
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
  }

  void finish() override {
    // Some releases of ffmpeg report a failed last write and still exit with 0.
    const Process::ExitStatus ending = ffmpeg_->finish();
    const bool empty = fs::is_regular_file(file_.path()) && fs::is_empty(file_.path());
    if (!ending.succeeded || empty || reportsAFailedWrite(ending.messages)) {
      throw Failure("ffmpeg {} and left no whole video: {}", ending.how, ending.messages);
    }
    file_.commit();
  }

  void abort() override { ffmpeg_->kill(); }

 private:
  PendingFile file_;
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
