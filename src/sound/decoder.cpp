#include "sound/decoder.hpp"

#include <system_error>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "sound/container.hpp"

namespace spindrift {

std::vector<std::string> localInput(const std::filesystem::path& file) {
  constexpr const char* formats =
      "mp3,flac,ogg,wav,w64,aiff,aac,mov,matroska,avi,mpegts,mpeg,mxf,asf,flv";
  const std::string url = "file:" + std::filesystem::absolute(file).string();
  std::vector<std::string> words{"-protocol_whitelist", "file", "-format_whitelist", formats};
  if (isStreamedRf64(file)) {
    append(words, {"-ignore_length", "1"});
  }
  append(words, {"-i", url});
  return words;
}

std::unique_ptr<Process> startTool(const std::vector<std::string>& arguments, Process::Flow flow,
                                   std::string_view purpose) {
  try {
    return std::make_unique<Process>(arguments, flow);
  } catch (const std::system_error& error) {
    throw Failure("{} needs the {} program, which did not start ({}); {}", purpose,
                  arguments.front(), error.code().message(), howToGetFfmpeg);
  }
}

Decoder::Decoder(const std::filesystem::path& file, int rate, int channels, double from) {
  std::vector<std::string> words{"ffmpeg", "-nostdin", "-loglevel", "warning"};
  if (from > 0) {
    append(words, {"-ss", fmt::format("{:.4f}", from)});
  }
  append(words, localInput(file));
  // By default a downmix drops the LFE channel, which holds the deepest bass. "4C" accepts four
  // channels in any layout, whereas -ac would mix them into the usual one.
  const std::string filters =
      channels == 2
          ? fmt::format(
                "aresample={}:lfe_mix_level=1:rematrix_maxval=1,aformat=channel_layouts=stereo",
                rate)
          : fmt::format("aformat=channel_layouts={}C,aresample={}", channels, rate);
  append(words, {"-map", "0:a:0", "-af", filters, "-f", "f32le", "pipe:1"});
  ffmpeg_ = startTool(words, Process::Flow::fromChild, "a song");
}

std::span<float> Decoder::read(std::span<float> samples) {
  return samples.first(ffmpeg_->read(std::as_writable_bytes(samples)) / sizeof(float));
}

SongFormat probeSong(const std::filesystem::path& file) {
  std::vector<std::string> words = localInput(file);
  words.insert(words.begin(), {"ffprobe", "-loglevel", "error", "-select_streams", "a:0",
                               "-show_entries", "stream=channels,channel_layout:format=duration",
                               "-of", "default=noprint_wrappers=1"});
  const std::unique_ptr<Process> ffprobe = startTool(words, Process::Flow::fromChild, "a song");
  std::string answer(256, ' ');
  answer.resize(ffprobe->read(std::as_writable_bytes(std::span(answer))));
  if (!ffprobe->finish().succeeded) {
    if (completenessOf(file) == Completeness::streamed) {
      throw InputError(
          "{}: its header has no length, and ffmpeg cannot read it; save it to a file, not a pipe",
          file.string());
    }
    throw InputError("{}: it is cut short or damaged, or is no MP3, FLAC, Ogg, WAV or M4A file",
                     file.string());
  }
  const auto numberAfter = [&](const std::string& key) {
    const std::size_t at = answer.find(key);
    const std::string rest = at == std::string::npos ? "" : answer.substr(at + key.size());
    return parseNumber(trimmed(rest.substr(0, rest.find('\n'))));
  };
  const auto channels = static_cast<int>(numberAfter("channels=").value_or(0));
  if (channels < 1) {
    throw InputError("{}: it holds no sound", file.string());
  }
  // These are the counts for which ffmpeg guesses a layout. It can play and export no others.
  if (channels > 8 && channels != 16 && channels != 24 &&
      answer.find("layout=unknown") != std::string::npos) {
    throw InputError("{}: it does not say which speakers its {} channels are for; mix it to stereo",
                     file.string(), channels);
  }
  return {channels, numberAfter("duration=")};
}

}  // namespace spindrift
