#include "video/decoding.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

namespace {

/// Containers round a frame's time, to as much as 1/600 s, and must not make it a frame late.
constexpr double timeSlack = 0.002;

/// HDR's reference white of 203 cd/m² (ITU-R BT.2408) comes out just under white.
std::string colorFiltersFor(const Footage& footage) {
  const bool isHdr = footage.transfer == "arib-std-b67" || footage.transfer == "smpte2084";
  const bool isWide = footage.primaries == "bt2020" || footage.primaries == "smpte432";
  if (!isHdr && !isWide) {
    return "";
  }
  return fmt::format(
      "format=gbrap16le,zscale=tin={}:pin={}:min=gbr:rin=full:t=linear:p=bt709:npl=203,"
      "format=gbrapf32le,{}zscale=t=iec61966-2-1,",
      isHdr ? footage.transfer : "iec61966-2-1", isWide ? footage.primaries : "bt2020",
      isHdr ? "tonemap=mobius:param=0.6:peak=5:desat=0," : "");
}

}  // namespace

std::vector<std::string> decodingCommand(const Resampling& resampling, std::int64_t first) {
  const Footage& footage = *resampling.footage;
  const double from = real(first) / resampling.rate();
  std::vector<std::string> words{"ffmpeg", "-nostdin", "-loglevel", "error", "-copyts"};
  // The filters choose the frames, so the seek has only to land early enough.
  if (const double seek = seekTimeFor(footage, resampling.start + from); seek > 0) {
    append(words, {"-noaccurate_seek", "-ss", fmt::format("{:.3f}", footage.pictureStart + seek)});
  }
  if (!footage.decoder.empty()) {
    append(words, {"-c:v", footage.decoder});
  }
  append(words, localInput(footage.file));
  // The fps filter puts the frames on a grid that does not depend on the seek, and numbers them.
  // A change of size restarts the filters, so gaps are filled after them, by the constant rate.
  const std::string rate = fmt::format("{}/{}", resampling.frames, resampling.seconds);
  const std::string filters = fmt::format(
      "{}settb=AVTB,setpts=PTS-({:.0f}),fps={}:round=up,trim=start_pts={},setpts=PTS-{},"
      "scale={}:{}:in_color_matrix={}:flags={},{}format=rgba",
      footage.interlaced ? "yadif," : "", (footage.origin + resampling.start + timeSlack) * 1e6,
      rate, first, first, resampling.size.width, resampling.size.height, footage.matrix,
      resampling.quick ? "bilinear" : "bicubic+accurate_rnd+full_chroma_int+bitexact",
      colorFiltersFor(footage));
  append(words, {"-map", "0:V:0", "-vf", filters, "-vsync", "cfr", "-r", rate, "-f", "rawvideo",
                 "pipe:1"});
  return words;
}

}  // namespace spindrift
