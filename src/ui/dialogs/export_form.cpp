#include "ui/dialogs/export_form.hpp"

#include <fmt/core.h>

#include <cmath>

#include "scene/count.hpp"
#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

namespace {

enum class Frames { video, still, sequence, sheet };

struct Format {
  std::string_view label;
  std::string_view extension;
  Frames frames;
};

constexpr std::array<Format, 7> formats{{{"MP4 video (H.264)", ".mp4", Frames::video},
                                         {"WebM video (VP9)", ".webm", Frames::video},
                                         {"MOV video (ProRes 4444)", ".mov", Frames::video},
                                         {"GIF", ".gif", Frames::video},
                                         {"PNG of this moment", ".png", Frames::still},
                                         {"PNG sequence", ".png", Frames::sequence},
                                         {"Sprite sheet", ".png", Frames::sheet}}};

bool holdsAlpha(const Format& format) {
  const std::optional<VideoFormat> video = videoFormatOf(fmt::format("a{}", format.extension));
  return !video || video->holdsAlpha;
}

void row(const char* label, const std::function<void()>& widget) {
  const Id id(label);
  ImGui::AlignTextToFramePadding();
  text(label, theme::quiet);
  ImGui::SameLine(em(8.5F));
  ImGui::PushItemWidth(-1);
  widget();
  ImGui::PopItemWidth();
}

Size sizeOf(const Value& value) {
  return {static_cast<int>(std::lround(value.x)), static_cast<int>(std::lround(value.y))};
}

}  // namespace

ExportForm::ExportForm(const Scene& scene)
    : size_(scene.size, 0, 0),
      cell_(cellSizeOf(scene).width, cellSizeOf(scene).height, 0, 0),
      count_(sharedCount(scene)),
      rate_(static_cast<double>(scene.tickRate)),
      duration_(scene.loop > 0 ? scene.loop : scene.duration),
      loops_(scene.loop > 0) {}

void ExportForm::draw() {
  std::vector<std::string_view> labels;
  labels.reserve(formats.size());
  for (const Format& format : formats) {
    labels.push_back(format.label);
  }
  row("Format", [&] { combo("##format", format_, labels); });
  const Format& format = formats[format_];
  const bool sheet = format.frames == Frames::sheet;
  Value& size = sheet ? cell_ : size_;
  row(sheet ? "Cell size" : "Size", [&] {
    editValue(size, {"", "px", 1, maxOutputSide, "", Arity::vector});
  });
  size = {sizeOf(size).width, sizeOf(size).height, 0, 0};
  row("Particles", [&] { editCount(count_, 0, maxCount); });
  if (sheet) {
    row("Columns, rows", [&] { editValue(grid_, {"", "", 1, 256, "", Arity::vector}); });
  } else if (format.frames != Frames::still) {
    row("Frame rate", [&] { editNumber(rate_, {"", "fps", 1, 1000}); });
  }
  if (format.frames != Frames::still) {
    row("Start", [&] { editNumber(start_, {"", "s", 0, maxSeconds}); });
    row("Duration", [&] { editNumber(duration_, {"", "s", 0.01, maxDuration}); });
    row("Seamless loop", [&] { ImGui::Checkbox("##loop", &loops_); });
  }
  if (holdsAlpha(format) && !sheet) {
    row("Transparent", [&] { ImGui::Checkbox("##transparent", &transparent_); });
  }
  if (format.frames != Frames::video) {
    row("16 bits", [&] { ImGui::Checkbox("##deep", &deep_); });
  }
}

std::string ExportForm::extension() const { return std::string(formats[format_].extension); }

Scene ExportForm::sceneToExport(const Scene& scene) const {
  Scene exported = count_ == sharedCount(scene) ? scene : withCount(scene, count_);
  if (formats[format_].frames != Frames::still) {
    exported.loop = loops_ ? duration_ : 0;
    exported.duration = duration_;
  }
  return exported;
}

ExportRequest ExportForm::requestFor(std::filesystem::path path, double now) const {
  const Format& format = formats[format_];
  ExportRequest request{.size = sizeOf(size_), .transparent = transparent_ && holdsAlpha(format)};
  if (format.frames == Frames::still) {
    request.shot.at = now;
  } else {
    request.shot = {parseFrameRate(fmt::format("{}", rate_)), start_, duration_};
  }
  if (format.frames == Frames::sequence && !NumberedName::parse(path.string())) {
    path.replace_filename(path.stem().string() + "-%04d.png");
  }
  if (format.frames == Frames::sheet) {
    request.sheet = sizeOf(grid_);
    request.size = sizeOf(cell_);
  }
  if (format.frames != Frames::video && deep_) {
    request.depth = 16;
  }
  request.output = path.string();
  return request;
}

bool ExportForm::replacesFiles(const std::filesystem::path& path) const {
  return spindrift::replacesFiles(requestFor(path, 0));
}

}  // namespace spindrift::ui
