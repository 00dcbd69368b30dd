#include "ui/dialogs/export_choices.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/count.hpp"
#include "scene/keyframes.hpp"
#include "sim/schedule.hpp"
#include "sim/timeline.hpp"

namespace spindrift::ui {

using Frames = ExportFormat::Frames;

bool ExportFormat::holdsAlpha() const {
  const std::optional<VideoFormat> video = videoFormatOf(fmt::format("a{}", extension));
  return !video || video->holdsAlpha;
}

std::span<const ExportFormat> exportFormats() {
  static constexpr std::array<ExportFormat, 10> formats{
      {{"MP4 video (H.264)", ".mp4", Frames::video},
       {"WebM video (VP9)", ".webm", Frames::video},
       {"MOV video (ProRes 4444)", ".mov", Frames::video},
       {"GIF", ".gif", Frames::video},
       {"PNG of this moment", ".png", Frames::still},
       {"PNG sequence", ".png", Frames::sequence},
       {"Sprite sheet", ".png", Frames::sheet},
       {"TIFF for printing", ".tif", Frames::still},
       {"OpenEXR of this moment", ".exr", Frames::still},
       {"OpenEXR sequence", ".exr", Frames::sequence}}};
  return formats;
}

ExportChoices::ExportChoices(ExportSubject shown)
    : subject(std::move(shown)),
      size(stageSizeOf(subject.scene)),
      cell(cellSizeOf(subject.scene)),
      count(sharedCount(subject.scene)),
      rate(static_cast<double>(subject.scene.tickRate)),
      start(subject.span.from),
      duration(subject.span.length()),
      loops(subject.scene.loop > 0 && duration == subject.scene.loop) {}

void ExportChoices::carryOver(const ExportChoices& earlier) {
  formatIndex = earlier.formatIndex;
  grid = earlier.grid;
  padding = earlier.padding;
  locked = earlier.locked;
  transparent = earlier.transparent;
  deep = earlier.deep;
  quality = earlier.quality;
  smooth = earlier.smooth;
  dpi = earlier.dpi;
  exposes = earlier.exposes;
  exposureTime = earlier.exposureTime;
  development = earlier.development;
  paper = earlier.paper;
  subject.fit = earlier.subject.fit;
  if (subject.scene.size == earlier.subject.scene.size) {
    size = earlier.size;
    cell = earlier.cell;
  }
  if (subject.scene.tickRate == earlier.subject.scene.tickRate) {
    rate = earlier.rate;
  }
  if (subject.opening != earlier.subject.opening) {
    return;
  }
  stops = earlier.stops;
  name = earlier.name;
  if (sharedCount(subject.scene) == sharedCount(earlier.subject.scene)) {
    count = earlier.count;
  }
  if (subject.span == earlier.subject.span && subject.scene.loop == earlier.subject.scene.loop) {
    start = earlier.start;
    duration = earlier.duration;
    loops = earlier.loops;
  }
}

void ExportChoices::setFormat(int index) {
  const auto usualRate = [&] {
    return rateFor(subject.scene, fmt::format("a{}", format().extension)).perSecond();
  };
  const bool chosen = rate != usualRate();
  formatIndex = index;
  rate = chosen ? rate : usualRate();
  if (!is(Frames::still) && std::max(size.width, size.height) > maxOutputSide) {
    size = stageSizeOf(subject.scene);
  }
}

Scene ExportChoices::scene() const {
  const Scene& shown = subject.scene;
  Scene exported = count == sharedCount(shown) ? shown : withCount(shown, count);
  if (is(Frames::still) && stops != 0) {
    shiftValues(exported.look.exposure, {"", "", -10, 10}, {stops, 0, 0, 0});
  }
  // Part of a looping scene keeps the loop, without which it would move in another way.
  if (!is(Frames::still) && (loops || subject.span.length() == shown.loop)) {
    exported.loop = loops ? duration : 0;
    if (loops && crossFadeTicksOf(exported) > 0) {
      exported.prewarm = std::min(shown.prewarm + start, maxPrewarm);
    } else if (loops) {
      // Such a loop has no head start, and a title is to stay with its keys.
      for (Layer& layer : exported.layers) {
        delayOneShot(layer, -headStartOf(shown));
      }
    }
    fitToItsLoop(exported);
  }
  return exported;
}

std::string ExportChoices::suggestedName(const std::string& title) const {
  const std::string& stem = name.empty() ? title : name;
  if (is(Frames::sequence)) {
    return fmt::format("{0}/{0}-%04d{1}", stem, format().extension);
  }
  const std::string plain = fmt::format("{}{}", stem, format().extension);
  const bool isInput = std::ranges::any_of(subject.inputs, [&](const std::filesystem::path& input) {
    return input.filename() == plain;
  });
  return isInput ? fmt::format("{}-export{}", stem, format().extension) : plain;
}

ExportRequest ExportChoices::requestFor(std::filesystem::path path) const {
  ExportRequest request{.exactName = !is(Frames::sequence),
                        .size = size,
                        .fit = subject.fit,
                        .supersample = smooth ? 4 : 1,
                        .transparent = transparent && format().holdsAlpha(),
                        .quality = quality,
                        .pointer = subject.pointer,
                        .inputs = subject.inputs};
  if (is(Frames::still)) {
    request.shot.at = exposes ? exposureStart : subject.seconds;
    request.dpi = dpi;
    request.print = {exposes ? exposureTime : 0, development,
                     development == PrintStyle::ink ? paper : Value(1)};
    request.recording = subject.performance;
  } else {
    request.shot = {parseFrameRate(fmt::format("{}", rate)), loops ? 0 : start, duration};
  }
  if (is(Frames::sequence) && !NumberedName::parse(path.string())) {
    path.replace_filename(fmt::format("{}-%04d{}", path.stem().string(), format().extension));
  }
  if (is(Frames::sheet)) {
    request.sheet = grid;
    request.size = cell;
    request.padding = static_cast<int>(padding);
  }
  if (!is(Frames::video) && deep) {
    request.depth = 16;
  }
  request.output = path.string();
  return request;
}

Sketch ExportChoices::preview(Size room) const {
  const ExportRequest request = requestFor(fmt::format("a{}", format().extension));
  Sketch sketch{scene(),
                viewOf(subject.scene, request),
                request.shot.at && is(Frames::still) ? *request.shot.at : subject.seconds,
                request.pointer,
                request.recording,
                request.print};
  sketch.view.size = fitted({sketch.view.size.width, sketch.view.size.height}, room);
  sketch.view.depth = 8;
  if (!is(Frames::still) && (sketch.seconds <= start || sketch.seconds >= start + duration)) {
    sketch.seconds = start + duration / 3;
  }
  return sketch;
}

}  // namespace spindrift::ui
