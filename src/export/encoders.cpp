#include "export/encoders.hpp"

#include <array>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

namespace {

using Words = std::vector<std::string>;

/// The encoders of the installed ffmpeg. Some builds, such as Fedora's, leave out the usual ones.
class Encoders {
 public:
  Encoders() {
    const auto ffmpeg =
        startTool({"ffmpeg", "-hide_banner", "-encoders"}, Process::Flow::fromChild, "video");
    listing_.resize(ffmpeg->read(std::as_writable_bytes(std::span(listing_))));
  }

  /// Each choice is an encoder's name and its arguments. An ffmpeg that lists nothing gets the
  /// first, so that its own message explains the failure.
  [[nodiscard]] Words firstOf(const char* flag, std::string_view codec,
                              const std::vector<Words>& choices) const {
    for (Words choice : choices) {
      if (listing_.empty() || listing_.find(" " + choice[0] + " ") != std::string::npos) {
        choice.insert(choice.begin(), flag);
        return choice;
      }
    }
    throw Failure(
        "this ffmpeg has no {} encoder; install a full build, which has {} (on Fedora, RPM "
        "Fusion's ffmpeg), or choose another format",
        codec, choices[0][0]);
  }

 private:
  std::string listing_ = std::string(1 << 18, ' ');
};

/// Converts to BT.709 and tags the video. By default ffmpeg uses BT.601, but players assume BT.709.
Words inBt709(std::string_view before, std::string_view pixelFormat, bool grain) {
  // Encoders smooth the picture's dither away, which leaves bands in gradients. They keep a still
  // grain of one level in the luma.
  const std::string filters = fmt::format(
      "{}scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd+full_chroma_inp,"
      "format={},{}setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv",
      before, pixelFormat, grain ? "noise=c0s=3:c0f=u," : "");
  return {"-vf",   filters,      "-colorspace", "bt709",        "-color_primaries",
          "bt709", "-color_trc", "bt709",       "-color_range", "tv"};
}

/// Fine particles look like noise to an encoder, so the higher qualities are tuned to keep grain.
Words pictureFor(const Encoders& encoders, std::string_view extension, Size size, bool alpha,
                 const VideoOptions& options) {
  const auto by = [&](std::array<const char*, 4> choices) {
    return choices.at(static_cast<std::size_t>(options.quality));
  };
  const bool grain = options.dither && options.quality >= Quality::high;
  Words words;
  if (extension == ".mp4") {
    const char* quantiser = by({"32", "24", "12", "12"});  // OpenH264 goes no lower.
    Words x264{"libx264",
               "-crf",
               by({"30", "22", "15", "10"}),
               "-preset",
               by({"veryfast", "veryfast", "fast", "medium"}),
               "-tune",
               by({"film", "film", "grain", "grain"}),
               "-aq-strength",
               by({"1", "1", "0.8", "0.8"})};
    if (grain) {  // Otherwise a keyframe loses the grain, and shows bands.
      append(x264, {"-x264-params", "trellis=0:deadzone-intra=0"});
    }
    words = encoders.firstOf(
        "-c:v", "H.264",
        {x264, {"libopenh264", "-b:v", "200M", "-qmin", quantiser, "-qmax", quantiser}});
    const std::string toEvenSides = fmt::format(
        "pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1},", size.width % 2, size.height % 2);
    append(words,
           inBt709(size.width % 2 + size.height % 2 > 0 ? toEvenSides : "", "yuv420p", grain));
    append(words, {"-movflags", "+faststart"});
  } else if (extension == ".webm") {
    // With lookahead on, ffmpeg 4.4 drops the last few frames of a transparent video.
    words = encoders.firstOf(
        "-c:v", "VP9",
        {{"libvpx-vp9", "-crf", by({"42", "30", "16", "8"}), "-b:v", "0", "-row-mt", "1",
          "-cpu-used", by({"8", "6", "4", "3"}), "-auto-alt-ref", "0", "-lag-in-frames", "0"}});
    append(words, inBt709("", alpha ? "yuva420p" : "yuv420p", grain));
  } else if (extension == ".mov") {
    words = encoders.firstOf("-c:v", "ProRes",
                             {{"prores_ks", "-profile:v", "4444", "-qscale:v",
                               by({"16", "8", "2", "1"}), "-vendor", "apl0"}});
    append(words, inBt709("", alpha ? "yuva444p10le" : "yuv444p10le", false));
  } else {
    // One palette for the whole GIF would make ffmpeg hold every frame until the last.
    words = {"-loop", "0", "-vf",
             "format=rgb24,split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=0[p];"
             "[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4"};
  }
  append(words, {"-f", std::string(extension.substr(1))});
  return words;
}

/// The song is trimmed by sample count, to match the analysis, and padded with silence.
Words soundFor(const Encoders& encoders, std::string_view extension, const Soundtrack& soundtrack) {
  Words words = localInput(soundtrack.file);
  const auto cut = [](double from, double length) {
    return fmt::format(",apad=whole_dur={1:.6f},atrim={0:.6f}:{1:.6f},asetpts=PTS-STARTPTS", from,
                       from + length);
  };
  const auto& [file, start, loop, from, length, delay] = soundtrack;
  std::string filters =
      delay ? fmt::format("asetpts=PTS-STARTPTS+{:.6f}/TB,aresample=48000:async=1:first_pts=0",
                          *delay)
            : "aresample=48000";
  filters += ",aformat=channel_layouts=mono|stereo|5.1,asetpts=N/SR/TB";
  filters += loop > 0 && from + length > loop + 1e-6
                 ? fmt::format("{},aloop=loop=-1:size={:.0f},asetpts=N/SR/TB{}", cut(start, loop),
                               loop * 48000, cut(from, length))
                 : cut(start + from, length);
  // The user was warned of a damaged song when it was analysed, so it must not fail the video.
  append(words, {"-map", "0:v", "-map", "1:a:0", "-map_chapters", "-1", "-map_metadata", "-1",
                 "-af", filters, "-max_error_rate", "1"});
  append(words, extension == ".mov" ? Words{"-c:a", "pcm_s24le"}
                : extension == ".mp4"
                    ? encoders.firstOf("-c:a", "AAC",
                                       {{"aac", "-b:a", "256k"}, {"libfdk_aac", "-b:a", "256k"}})
                    : encoders.firstOf("-c:a", "Opus or Vorbis",
                                       {{"libopus", "-b:a", "256k"}, {"libvorbis", "-q:a", "8"}}));
  return words;
}

}  // namespace

Words encodingFor(std::string_view extension, Size size, bool alpha, const VideoOptions& options) {
  const Encoders encoders;
  Words words = options.soundtrack && extension != ".gif"
                    ? soundFor(encoders, extension, *options.soundtrack)
                    : Words();
  append(words, pictureFor(encoders, extension, size, alpha, options));
  return words;
}

}  // namespace spindrift
