#include "video/decoding.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

namespace {

/// Containers round a frame's time, to as much as 1/600 s, and must not make it a frame late.
constexpr double timeSlack = 0.002;

// These curves are in ffmpeg's expressions, from {0} to a value between 0 and 1. For HDR, a light
// of 1 is 1000 cd/m². Many builds of ffmpeg lack zscale, which would know them.
constexpr std::string_view fromHlg =
    "pow(if(lt({0},0.5),{0}*{0}/3,(exp(({0}-0.55991073)/0.17883277)+0.28466892)/12),1.2)";
constexpr std::string_view fromPq =
    "st(1,pow({0},1/78.84375));10*pow(max(ld(1)-0.8359375,0)/(18.8515625-18.6875*ld(1)),6.2773946)";
constexpr std::string_view fromSrgb = "if(lt({0},0.04045),{0}/12.92,pow(({0}+0.055)/1.055,2.4))";
constexpr std::string_view toSrgb = "if(lt({0},0.0031308),{0}*12.92,1.055*pow({0},1/2.4)-0.055)";
/// Reference white is 203 cd/m² (ITU-R BT.2408). Light above 0.6 of that is compressed.
constexpr std::string_view toneMapping = "st(1,{0}*1000/203-0.6);0.6+ld(1)/(1+max(ld(1),0)*2.269)";

/// A filter that applies the curves in turn to each colour channel.
std::string curveFilter(std::initializer_list<std::string_view> curves) {
  std::string steps = "st(0,val/maxval)";
  for (const std::string_view curve : curves) {
    steps += fmt::format(";st(0,({}))", fmt::format(fmt::runtime(curve), "ld(0)"));
  }
  return fmt::format("lutrgb=r='{0}':g='{0}':b='{0}',", steps + ";min(ld(0),1)*maxval+0.5");
}

std::string colorFiltersFor(const Footage& footage) {
  const bool isHlg = footage.transfer == "arib-std-b67";
  const bool isHdr = isHlg || footage.transfer == "smpte2084";
  const bool isP3 = footage.primaries == "smpte432";
  if (!isHdr && !isP3 && footage.primaries != "bt2020") {
    return "";
  }
  const std::string toBt709 =
      isP3 ? "colorchannelmixer=1.2249:-0.2249:0:0:-0.0421:1.0421:0:0:-0.0196:-0.0786:1.0982,"
           : "colorchannelmixer=1.6605:-0.5876:-0.0729:0:-0.1246:1.1329:-0.0083:0:-0.0182:-0.1006:"
             "1.1188,";
  return "format=rgba64le," +
         curveFilter({isHlg   ? fromHlg
                      : isHdr ? fromPq
                              : fromSrgb}) +
         toBt709 + (isHdr ? curveFilter({toneMapping, toSrgb}) : curveFilter({toSrgb}));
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
  // ffmpeg 7 fills a gap of one frame only if no setpts follows the fps. So the first frame is
  // moved to 0 before it, in units of about a microsecond that make a frame a whole number.
  const std::int64_t scale = std::max<std::int64_t>(1'000'000 / resampling.frames, 1);
  const std::string filters = fmt::format(
      "{}settb=AVTB,setpts=PTS-({:.0f}),settb=1/{},setpts=PTS-{},fps={}:round=up,trim=start_pts=0,"
      "scale={}:{}:in_color_matrix={}:flags={},{}format=rgba",
      footage.interlaced ? "yadif," : "", (footage.origin + resampling.start + timeSlack) * 1e6,
      resampling.frames * scale, first * resampling.seconds * scale, rate, resampling.size.width,
      resampling.size.height, footage.matrix,
      resampling.quick ? "bilinear" : "bicubic+accurate_rnd+full_chroma_int+bitexact",
      colorFiltersFor(footage));
  append(words, {"-map", "0:V:0", "-vf", filters, "-fps_mode", "cfr", "-r", rate, "-f", "rawvideo",
                 "pipe:1"});
  return words;
}

}  // namespace spindrift
