#include "video/footage.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <sstream>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

/// ffprobe's report, by keys such as streams.stream.0.width.
using Report = std::map<std::string, std::string>;

/// Calls visit(key, value) for each line of the report, which may be as long as the video.
void probe(const fs::path& file, const std::vector<std::string>& questions,
           const std::function<void(std::string key, std::string value)>& visit) {
  std::vector<std::string> words{"ffprobe", "-loglevel", "error", "-of", "flat"};
  append(words, questions);
  append(words, localInput(file));
  const auto ffprobe = startTool(words, Process::Flow::fromChild, "a video");
  std::string text;
  std::array<char, 4096> piece{};
  while (const std::size_t length = ffprobe->read(std::as_writable_bytes(std::span(piece)))) {
    std::istringstream lines(text.append(piece.data(), length));
    while (std::getline(lines, text) && !lines.eof()) {
      std::erase_if(text, [](char letter) { return letter == '"' || letter == '\r'; });
      visit(lowerCase(text.substr(0, text.find('='))), text.substr(text.find('=') + 1));
    }
  }
  if (!ffprobe->finish().succeeded) {
    throw InputError(
        "{}: it is cut short or damaged, or is no MP4, MOV, Matroska, WebM, AVI, MPEG, MXF, WMV or "
        "FLV video. Playlists are not read",
        file.string());
  }
}

/// Reads 30000/1001 or 4:3. Returns 0 for a ratio that is unknown.
double ratioIn(const std::string& text) {
  const std::size_t mark = std::min(text.find_first_of("/:"), text.size());
  const double below = mark < text.size() ? parseNumber(text.substr(mark + 1)).value_or(0) : 0;
  return below > 0 ? parseNumber(text.substr(0, mark)).value_or(0) / below : 0;
}

/// One stream's part of a report.
struct StreamReport {
  Report& report;
  std::string prefix;

  const std::string& operator[](const char* key) const { return report[prefix + key]; }
  [[nodiscard]] double number(const char* key) const {
    return parseNumber((*this)[key]).value_or(0);
  }
};

Size shownSizeOf(const StreamReport& stream) {
  const double aspect = ratioIn(stream["sample_aspect_ratio"]);
  const double width = std::round(stream.number("width") * (aspect > 0 ? aspect : 1));
  const Size size{static_cast<int>(std::clamp(width, 0.0, 1e6)),
                  static_cast<int>(stream.number("height"))};
  const bool turned = std::ranges::any_of(stream.report, [&](const auto& entry) {
    return entry.first.starts_with(stream.prefix) && entry.first.ends_with(".rotation") &&
           std::abs(std::abs(std::remainder(parseNumber(entry.second).value_or(0), 180)) - 90) < 1;
  });
  return turned ? Size{size.height, size.width} : size;
}

/// A phone's mean rate is a little under the one that it aims for. A screen recorder's has no such
/// aim, and the rate that ffprobe guesses for it may be in the thousands.
double nominalRateOf(const StreamReport& stream) {
  const double base = ratioIn(stream["r_frame_rate"]);
  const double mean = ratioIn(stream["avg_frame_rate"]);
  const bool baseFits =
      base > 0 && (mean > 0 ? base < 1.2 * mean || (base <= 60 && base != 2 * mean) : base <= 240);
  return std::clamp(baseFits ? base : mean > 0 ? std::round(mean) : 30, 1.0, 240.0);
}

/// Calls visit(time, isKeyframe) for the picture's packets, from where a seek to `from` lands.
void forEachPacket(const Footage& footage, double from, std::optional<double> to,
                   const std::function<void(double, bool)>& visit) {
  const auto stamp = [&](double seconds) {
    return fmt::format("{:.3f}", footage.origin + seconds);
  };
  // ffprobe 7.1 reads nothing of an interval that has no end.
  const double end = to.value_or(2 * maxFootageSeconds);
  std::optional<double> time;
  probe(footage.file,
        {"-select_streams", "V:0", "-show_entries", "packet=pts_time,dts_time,flags",
         "-read_intervals", (from > 0 ? stamp(from) : "") + "%" + stamp(end)},
        [&](const std::string& key, const std::string& value) {
          // An AVI has only the time of decoding.
          if (key.ends_with(".pts_time") || (key.ends_with(".dts_time") && !time)) {
            time = parseNumber(value);
          } else if (key.ends_with(".flags") && time) {
            visit(*time - footage.origin, value.starts_with('K'));
          }
        });
}

/// Matroska states only the length of its longest stream, and a browser's recording not even that.
double measuredEndOf(const Footage& footage, double fileSeconds) {
  std::optional<double> last;
  for (const double from : {fileSeconds - 1, 0.0}) {
    forEachPacket(footage, from, {}, [&](double time, bool /*isKeyframe*/) {
      last = std::max(last.value_or(0), time);
    });
    if (last) {
      break;
    }
  }
  return last.value_or(0) + 1 / footage.rate;
}

void readEncoding(const StreamReport& stream, Footage& footage) {
  const std::string& matrix = stream["color_space"];
  const std::string& pixels = stream["pix_fmt"];
  const bool isHd = stream.number("width") >= 1280 || stream.number("height") > 576;
  footage.matrix = matrix.starts_with("bt2020")                                     ? "bt2020"
                   : matrix == "smpte240m" || matrix == "bt709"                     ? matrix
                   : matrix == "unknown" && isHd && stream["codec_name"] != "mjpeg" ? "bt709"
                                                                                    : "bt601";
  footage.transfer = stream["color_transfer"];
  footage.primaries = stream["color_primaries"];
  // ffmpeg's own VP8 and VP9 decoders ignore the alpha plane.
  if (stream["tags.alpha_mode"] == "1") {
    footage.decoder = stream["codec_name"] == "vp8"   ? "libvpx"
                      : stream["codec_name"] == "vp9" ? "libvpx-vp9"
                                                      : "";
  }
  footage.hasAlpha =
      !footage.decoder.empty() || pixels == "pal8" ||
      std::ranges::any_of(std::array{"yuva", "ya", "gbrap", "rgba", "bgra", "argb", "abgr"},
                          [&](const char* start) { return pixels.starts_with(start); });
  footage.interlaced = stream["field_order"].size() == 2;  // tt, bb, tb or bt.
}

void requireWithinLimits(const Footage& footage) {
  const auto [width, height] = footage.size;
  if (width < 1 || height < 1) {
    throw InputError("{}: its picture is damaged, or this ffmpeg cannot decode it",
                     footage.file.string());
  }
  if (std::max(width, height) > maxImageSide || footage.size.area() > maxImagePixels) {
    throw InputError("{}: it is {}x{}; the limit is {} pixels a side and {} megapixels",
                     footage.file.string(), width, height, maxImageSide, maxImagePixels >> 20);
  }
  if (footage.seconds > maxFootageSeconds) {
    throw InputError("{}: it is over the limit of {} hours", footage.file.string(),
                     maxFootageSeconds / 3600);
  }
}

}  // namespace

bool isVideoFile(const fs::path& file) {
  if (std::error_code none; !fs::is_regular_file(file, none)) {
    return false;
  }
  const MediaType type = mediaTypeOf(readStartOf(file, 16 << 10));
  return !isImage(type) && (type.mime.starts_with("video/") ||
                            std::ranges::count(videoExtensions, extensionOf(file)) > 0);
}

Footage probeFootage(const fs::path& file) {
  Report report;
  probe(file, {"-show_streams", "-show_entries", "format=start_time,duration"},
        [&](std::string key, std::string value) { report[std::move(key)] = std::move(value); });
  Footage footage{file, fs::last_write_time(file)};
  const double beginning = parseNumber(report["format.start_time"]).value_or(0);
  const auto startOf = [&](const StreamReport& stream) {
    return std::max(parseNumber(stream["start_time"]).value_or(beginning) - beginning, 0.0);
  };
  std::optional<StreamReport> picture;
  for (int index = 0; report.contains(fmt::format("streams.stream.{}.index", index)); ++index) {
    const StreamReport stream{report, fmt::format("streams.stream.{}.", index)};
    if (stream["codec_type"] == "audio" && !std::exchange(footage.hasSound, true)) {
      footage.soundStart = startOf(stream);
    }
    if (!picture && stream["codec_type"] == "video" && stream["disposition.attached_pic"] != "1") {
      picture.emplace(stream);
    }
  }
  if (!picture) {
    throw InputError("{}: it {}", file.string(),
                     footage.hasSound ? "holds only sound, and no picture"
                                      : "is cut short, or holds no picture");
  }
  footage.size = shownSizeOf(*picture);
  footage.rate = nominalRateOf(*picture);
  footage.pictureStart = startOf(*picture);
  footage.origin = beginning + footage.pictureStart;
  footage.seconds = parseNumber(report["format.duration"]).value_or(0);
  readEncoding(*picture, footage);
  requireWithinLimits(footage);
  const double duration = picture->number("duration");
  footage.seconds =
      duration > 0 ? duration : measuredEndOf(footage, footage.seconds - footage.pictureStart);
  requireWithinLimits(footage);
  return footage;
}

double seekTimeFor(const Footage& footage, double seconds) {
  for (int attempt = 0;; ++attempt) {
    const double from = seconds - 0.25 * std::pow(4, attempt);
    if (from <= 0) {
      return 0;
    }
    bool reaches = false;
    forEachPacket(footage, from, seconds,
                  [&](double time, bool isKeyframe) { reaches |= isKeyframe && time <= seconds; });
    if (reaches) {
      return from;
    }
  }
}

}  // namespace spindrift
