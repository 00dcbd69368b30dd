#include "sound/decoder.hpp"

#include <system_error>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace spindrift {

std::vector<std::string> songInput(const std::filesystem::path& file) {
  constexpr const char* formats = "mp3,flac,ogg,wav,w64,aiff,aac,mov,matroska";
  const std::string url = "file:" + std::filesystem::absolute(file).string();
  return {"-protocol_whitelist", "file", "-format_whitelist", formats, "-i", url};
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
  append(words, songInput(file));
  // By default a downmix drops the LFE channel, which holds the deepest bass.
  append(words, {"-map", "0:a:0", "-af", "aresample=lfe_mix_level=1:rematrix_maxval=1", "-ar",
                 std::to_string(rate), "-ac", std::to_string(channels), "-f", "f32le", "pipe:1"});
  ffmpeg_ = startTool(words, Process::Flow::fromChild, "a song");
}

std::span<float> Decoder::read(std::span<float> samples) {
  return samples.first(ffmpeg_->read(std::as_writable_bytes(samples)) / sizeof(float));
}

std::optional<double> statedLengthOf(const std::filesystem::path& file) {
  std::vector<std::string> words = songInput(file);
  words.insert(words.begin(),
               {"ffprobe", "-loglevel", "error", "-select_streams", "a:0", "-show_entries",
                "stream=codec_type:format=duration", "-of", "default=noprint_wrappers=1:nokey=1"});
  const std::unique_ptr<Process> ffprobe = startTool(words, Process::Flow::fromChild, "a song");
  std::string answer(256, ' ');
  answer.resize(ffprobe->read(std::as_writable_bytes(std::span(answer))));
  if (!ffprobe->finish().succeeded) {
    throw InputError("{}: it is cut short or damaged, or is no MP3, FLAC, Ogg, WAV or M4A file",
                     file.string());
  }
  if (!answer.starts_with("audio")) {
    throw InputError("{}: it holds no sound", file.string());
  }
  return parseNumber(trimmed(std::string_view(answer).substr(answer.find('\n') + 1)));
}

}  // namespace spindrift
