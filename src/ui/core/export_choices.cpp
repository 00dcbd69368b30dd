#include "ui/core/export_choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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

ExportChoices::ExportChoices(ExportSubject shown, ExportPreferences& lasting,
                             ExportScope& ofDocument)
    : subject(std::move(shown)), preferences(lasting), scope(ofDocument) {
  const Scene& scene = subject.scene;
  if (scope.sceneCount != sharedCount(scene)) {
    scope.count = scope.sceneCount = sharedCount(scene);
  }
  if (scope.span != subject.span || scope.sceneLoop != scene.loop) {
    scope.span = subject.span;
    scope.sceneLoop = scene.loop;
    scope.start = subject.span.from;
    scope.duration = subject.span.length();
    scope.loops = scene.loop > 0 && scope.duration == scene.loop;
  }
  setFormat(preferences.format);
}

void ExportChoices::setFormat(int index) {
  preferences.format = index;
  // Transparency is why people choose ProRes.
  const ExportRequest usual{.dpi = is(Frames::still) ? defaultDpi : 0,
                            .fit = subject.fit,
                            .transparent = format().extension == ".mov",
                            .sheet = is(Frames::sheet) ? std::optional(Size{8, 8}) : std::nullopt};
  FormatChoices& chosen =
      preferences.formats.try_emplace(index, FormatChoices{usual}).first->second;
  const Size size = outputSizeOf(subject.scene);
  if (const glm::dvec2 stage(size.width, size.height);
      std::exchange(chosen.stage, stage) != stage) {
    chosen.request.size = is(Frames::sheet) ? cellSizeOf(subject.scene) : size;
    chosen.rate = subject.scene.backdrop.file.video ? std::nullopt : chosen.rate;
  }
}

double ExportChoices::rate() const {
  return ofFormat().rate.value_or(
      rateFor(subject.scene, fmt::format("a{}", format().extension)).perSecond());
}

Scene ExportChoices::scene() const {
  const Scene& shown = subject.scene;
  if (isShow(shown)) {
    return withAdvanceAsTimes(shown);
  }
  Scene exported = scope.count == sharedCount(shown) ? shown : withCount(shown, scope.count);
  if (is(Frames::still) && scope.stops != 0) {
    shiftValues(exported.look.exposure, {"", "", -10, 10}, {scope.stops, 0, 0, 0});
  }
  // Exporting part of a looping scene keeps its loop, because the loop changes how it moves.
  if (!is(Frames::still) && (scope.loops || subject.span.length() == shown.loop)) {
    exported.loop = scope.loops ? scope.duration : 0;
    if (scope.loops && crossFadeTicksOf(exported) > 0) {
      exported.prewarm = std::min(shown.prewarm + scope.start, maxPrewarm);
    }
    fitToItsLoop(exported);
  }
  return exported;
}

std::string ExportChoices::suggestedName(const std::string& title) const {
  const std::string& stem = scope.name.empty() ? title : scope.name;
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
  const FormatChoices& chosen = ofFormat();
  ExportRequest request = chosen.request;
  request.pointer = subject.pointer;
  request.inputs = subject.inputs;
  request.openCue = subject.openCue;
  request.exactName = !is(Frames::sequence);
  if (is(Frames::still)) {
    request.shot.at = chosen.exposes ? exposureStart : subject.seconds;
    request.shot.rate = FrameRate{subject.scene.tickRate, 1};  // As the window shows it.
    request.recording = subject.recording;
    PrintOptions& print = request.print;
    print.exposureTime = chosen.exposes ? chosen.exposureTime : 0;
    print.paper = print.style == PrintStyle::ink ? print.paper : Value(1);
  } else {
    request.shot = {parseFrameRate(fmt::format("{}", rate())), scope.loops ? 0 : scope.start,
                    scope.duration};
  }
  if (is(Frames::sequence) && !NumberedName::parse(path.string())) {
    path.replace_filename(fmt::format("{}-%04d{}", path.stem().string(), format().extension));
  }
  request.output = path.string();
  return request;
}

Preview ExportChoices::preview(Size room) const {
  const ExportRequest request = requestFor(fmt::format("a{}", format().extension));
  Preview frame{scene(),
                viewOf(subject.scene, request),
                request.shot.at && is(Frames::still) ? *request.shot.at : subject.seconds,
                request.pointer,
                request.recording,
                request.print};
  frame.view.size = fitted({frame.view.size.width, frame.view.size.height}, room);
  frame.view.depth = 8;
  if (!is(Frames::still) &&
      (frame.seconds <= scope.start || frame.seconds >= scope.start + scope.duration)) {
    frame.seconds = scope.start + scope.duration / 3;
  }
  if (is(Frames::sheet)) {
    // More cells than these would not show in motion, and would be slow to make.
    constexpr int mostCells = 128;
    frame.seconds = *request.shot.at;
    frame.duration = scope.duration;
    frame.cells = static_cast<int>(std::min<std::size_t>(request.sheet->area(), mostCells));
  }
  return frame;
}

}  // namespace spindrift::ui
