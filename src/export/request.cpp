#include "export/request.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "scene/backdrop.hpp"
#include "scene/files.hpp"

namespace spindrift {

namespace {

constexpr int defaultCellSide = 256;

double dpiOf(const ExportRequest& request) {
  return request.dpi == 0 && request.paper ? defaultDpi : request.dpi;
}

bool isOneStill(const ExportRequest& request) {
  return pictureKindOf(request.output) && !numberingOf(request) && !request.sheet;
}

void checkStill(const Scene& scene, const ExportRequest& request) {
  const PrintOptions& print = request.print;
  const char* flag = print.exposureTime > 0           ? "--exposure-time"
                     : print.style == PrintStyle::ink ? "--develop ink"
                     : print.tile                     ? "--tile"
                                                      : nullptr;
  if (flag != nullptr && !isOneStill(request)) {
    throw InputError("{} makes one still, in a .png, .tif or .exr file", flag);
  }
  if (print.exposureTime > 0 && (request.shot.duration || request.shot.frames)) {
    throw InputError("a long exposure starts at --at, and takes no --duration or --frames");
  }
  if (print.exposureTime > 0 && scene.look.mirrors > 0) {
    throw InputError("a long exposure has no kaleidoscope; set look.mirrors to 0");
  }
  if (const auto [width, height] = viewOf(scene, request).size;
      std::max(width, height) > maxOutputSide && !isOneStill(request)) {
    throw InputError("--size {}x{}: each side is from 1 to {}, or to {} for one still", width,
                     height, maxOutputSide, maxPrintSide);
  }
}

}  // namespace

bool isSeeThrough(const Scene& scene) {
  const Track& background = scene.background;
  return background.value.a < 1 || (background.wave && background.wave->amplitude.a != 0) ||
         (background.follow && background.follow->high.a < 1) ||
         std::ranges::any_of(background.keys, [](const Key& key) { return key.value.a < 1; });
}

std::optional<NumberedName> numberingOf(const ExportRequest& request) {
  return request.exactName || videoFormatOf(request.output) ? std::nullopt
                                                            : NumberedName::parse(request.output);
}

void checkRequest(const Scene& scene, const ExportRequest& request) {
  const std::optional<PictureKind> kind = pictureKindOf(request.output);
  const std::optional<VideoFormat> video = videoFormatOf(request.output);
  if (!kind && !video && request.output != "-") {
    throw InputError(
        "{}: the output must end in .png, .tif, .exr, .mp4, .webm, .mov or .gif, or be - for raw "
        "RGBA",
        request.output);
  }
  if (video && request.transparent && !video->holdsAlpha) {
    throw InputError("{} files cannot be --transparent; use .png, .webm or .mov", video->extension);
  }
  if (request.sheet && (kind != PictureKind::png || numberingOf(request) || request.shot.frames)) {
    throw InputError("--sheet writes one .png file, and takes its frames from --at and --duration");
  }
  if (request.dpi > 0 && !request.paper && (!kind || request.sheet)) {
    throw InputError("--dpi is for stills and sequences, in .png, .tif or .exr files");
  }
  if (const std::optional<std::size_t> place = firstWaitingCue(scene)) {
    throw InputError(
        "cue {} has no time, so it waits for a key; give it a time, use auto-cut, let the show "
        "advance by itself, or record the set as you play it",
        *place + 1);
  }
  if (request.sheet && isShow(scene)) {
    throw InputError("--sheet is for a scene, and not for a show");
  }
  checkStill(scene, request);
}

bool replacesFiles(const ExportRequest& request) {
  namespace fs = std::filesystem;
  const fs::path output = fs::absolute(request.output);
  const auto numbered = numberingOf(request) ? NumberedName::parse(output.string()) : std::nullopt;
  std::error_code missing;
  if (!numbered) {
    return fs::exists(output, missing) ||
           (request.sheet && fs::exists(fs::path(output).replace_extension(".json"), missing));
  }
  const fs::directory_iterator neighbours(output.parent_path(), missing);
  return std::any_of(begin(neighbours), end(neighbours), [&](const fs::path& file) {
    return file.string().starts_with(numbered->before) && file.string().ends_with(numbered->after);
  });
}

std::vector<std::filesystem::path> inputsOf(const Scene& scene, const ExportRequest& request) {
  std::vector<std::filesystem::path> inputs = filesOf(scene);
  append(inputs, request.inputs);
  if (!isShow(scene) || !replacesFiles(request)) {
    return inputs;
  }
  std::set<std::string> seen;
  for (const Cue& cue : scene.cues) {
    try {
      if (seen.insert(cue.scene).second) {
        append(inputs, request.openCue(cue.scene).inputs);
      }
    } catch (const InputError&) {
      // The export reports this cue when it skips it.
    }
  }
  return inputs;
}

FrameRate rateFor(const Scene& scene, const std::filesystem::path& output) {
  const FrameRate usual = usualRateOf(scene);
  return extensionOf(output) == ".gif" && usual.perSecond() > fastestGif ? FrameRate{fastestGif, 1}
                                                                         : usual;
}

Size cellSizeOf(const Scene& scene) {
  const double scale = defaultCellSide / std::max(scene.size.x, scene.size.y);
  const auto side = [&](double length) {
    return std::max(1, static_cast<int>(std::lround(length * scale)));
  };
  return {side(scene.size.x), side(scene.size.y)};
}

View viewOf(const Scene& scene, const ExportRequest& request) {
  const std::optional<VideoFormat> video = videoFormatOf(request.output);
  const std::optional<PictureKind> kind = pictureKindOf(request.output);
  const int defaultDepth = video ? video->depth : kind == PictureKind::tiff ? 16 : 8;
  return {.size = request.paper ? pixelsOf(*request.paper, dpiOf(request), scene.size)
                                : request.size.value_or(request.sheet ? cellSizeOf(scene)
                                                                      : outputSizeOf(scene)),
          .fit = request.fit,
          .depth = kind == PictureKind::exr ? floatDepth : request.depth.value_or(defaultDepth),
          .transparent = request.transparent || request.sheet,
          .supersample = request.supersample};
}

bool isPrint(const Scene& scene, const ExportRequest& request) {
  const Size size = viewOf(scene, request).size;
  return isOneStill(request) &&
         (request.print != PrintOptions() || pictureKindOf(request.output) != PictureKind::png ||
          std::max(size.width, size.height) > maxOutputSide);
}

View drawnViewOf(const Scene& scene, const ExportRequest& request) {
  checkRequest(scene, request);
  const View view = viewOf(scene, request);
  return isPrint(scene, request)
             ? Tiling(printedScene(scene, request.print), view, request.print.tile).largestView()
             : view;
}

void prepare(Simulation& simulation, const ExportRequest& request, const Shot& shot) {
  simulation.setPointer(request.pointer);
  simulation.setPointerRecording(request.recording);
  if (!request.sheet) {
    simulation.setFrameRate(shot.clock);
  }
}

void requireOneFrame(const ExportRequest& request, const Shot& shot) {
  if (shot.count > 1) {
    throw InputError("{}: {} frames need a numbered name, such as frames/%04d{}", request.output,
                     shot.count, extensionOf(request.output));
  }
}

void noteEarlyEnd(const Scene& scene, const ExportRequest& request, const Shot& shot,
                  std::vector<std::string>& notices) {
  const double last = static_cast<double>(shot.first + shot.count - 1) / shot.clock.perSecond();
  if (std::string notice =
          shortFootageNotice(scene, scene.loop > 0 ? std::min(last, scene.loop) : last);
      !notice.empty()) {
    notices.push_back(std::move(notice));
  }
  // Much of a sheet is empty if the effect is over before its last quarter.
  const double seen = (static_cast<double>(shot.first) +
                       (request.sheet ? 0.75 * static_cast<double>(shot.count) : 0)) /
                      shot.clock.perSecond();
  if (const std::optional<double> end =
          scene.loop == 0 && !request.shot.frames ? endOf(scene) : std::nullopt;
      end && *end < seen) {
    notices.push_back(
        fmt::format("the last particle is gone after {:.3g} s; see --at and --duration", *end));
  }
}

RowFormat rowFormatOf(const Scene& scene, const ExportRequest& request) {
  const View view = viewOf(scene, request);
  return {view.size, view.depth,
          !view.transparent && !isSeeThrough(printedScene(scene, request.print)), dpiOf(request),
          request.print.exposureTime > 0};
}

}  // namespace spindrift
