#include "ui/dialogs/export_form.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/numbers.hpp"
#include "scene/audio.hpp"
#include "sim/schedule.hpp"

namespace spindrift::ui {

namespace {

using Frames = ExportFormat::Frames;

void row(const char* name, const Body& widget) { captioned(name, 6.6F, widget); }

bool editPair(Size& size, std::string_view unit, int most) {
  Value value(size.width, size.height, 0, 0);
  const bool changed =
      editValue(value, {"", unit, 1, static_cast<double>(most), "", Arity::vector});
  size = {static_cast<int>(std::lround(value.x)), static_cast<int>(std::lround(value.y))};
  return changed;
}

/// Video needs even dimensions, so a length that must be rounded is rounded to an even number.
int sideNear(double exact, int most) {
  const double side =
      std::abs(exact - std::round(exact)) < 1e-6 ? exact : 2 * std::round(exact / 2);
  return std::clamp(static_cast<int>(std::lround(side)), 1, most);
}

void drawCheckerboard(const Box& box) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float side = em(0.6F);
  list.PushClipRect(box.low, box.high, true);
  list.AddRectFilled(box.low, box.high, IM_COL32(48, 48, 52, 255));
  for (int y = 0; static_cast<float>(y) * side < box.height(); ++y) {
    for (int x = y % 2; static_cast<float>(x) * side < box.width(); x += 2) {
      const ImVec2 at(box.low.x + static_cast<float>(x) * side,
                      box.low.y + static_cast<float>(y) * side);
      list.AddRectFilled(at, {at.x + side, at.y + side}, IM_COL32(66, 66, 72, 255));
    }
  }
  list.PopClipRect();
}

}  // namespace

void ExportForm::draw() {
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::BeginGroup();
  ImGui::PushItemWidth(std::min(em(25), room * 0.66F));
  editPicture();
  choices_.is(Frames::still) ? editPrint() : editTime();
  row("Smooth", [&] {
    if (bool smooth = request().supersample > 1; checkbox("", smooth, "Soften jagged edges")) {
      request().supersample = smooth ? 4 : 1;
    }
    tooltip("Shares each point among the pixels that it lies between. It takes longer.");
  });
  if (choices_.format().holdsAlpha() && !choices_.is(Frames::sheet)) {
    row("Transparent", [&] { checkbox("", request().transparent); });
  }
  if (choices_.is(Frames::video) && choices_.format().extension != ".gif") {
    static constexpr std::array<std::string_view, 4> qualities{"Draft", "Good", "High", "Best"};
    row("Quality", [&] { editChoice(Choice(request().quality, qualities)); });
    if (const Scene& scene = choices_.subject.scene; soundOf(scene) || scene.audio.live) {
      row("Sound", [&] {
        label(scene.audio.song ? (isShow(scene) ? "The show's song" : "The scene's song")
              : soundOf(scene) ? "That of the backdrop"
                               : "None. Record a take for that.");
      });
    }
  }
  if (choices_.format().extension == ".png") {
    row("16 bits", [&] {
      if (bool deep = request().depth == 16; checkbox("", deep)) {
        request().depth = deep ? std::optional(16) : std::nullopt;
      }
    });
  }
  ImGui::PopItemWidth();
  ImGui::EndGroup();
  ImGui::SameLine(0, em(1));
  showPreview();
}

void ExportForm::editPicture() {
  const bool upright = choices_.subject.scene.size.y > choices_.subject.scene.size.x;
  const std::array<FrameSize, 4> presets{
      {{"1080p", upright ? Size{1080, 1920} : Size{1920, 1080}},
       {"4K", upright ? Size{2160, 3840} : Size{3840, 2160}},
       {"Square", {1080, 1080}},
       upright ? FrameSize{"Wide", {1920, 1080}} : FrameSize{"Vertical", {1080, 1920}}}};
  static constexpr std::array<std::string_view, 2> fits{"Show the whole frame", "Fill, and crop"};
  std::vector<std::string_view> labels;
  std::ranges::transform(exportFormats(), std::back_inserter(labels), &ExportFormat::label);
  row("Format", [&] {
    if (int index = choices_.preferences.format; combo(index, labels)) {
      choices_.setFormat(index);
      lockedShape_.reset();
    }
  });
  if (choices_.is(Frames::sheet)) {
    row("Cell size", [&] { editSize(*request().size); });
    row("Grid", [&] { editPair(*request().sheet, "", 256); });
    row("Padding", [&] {
      if (std::int64_t padding = request().padding; editCount(padding, 0, maxSheetPadding)) {
        request().padding = static_cast<int>(padding);
      }
    });
    row("Sheet", [&] {
      const Size size = sheetSizeOf(*request().sheet, *request().size, request().padding);
      label(fmt::format("{} × {} px, at {:.3g} fps", size.width, size.height,
                        static_cast<double>(request().sheet->area()) / choices_.scope.duration));
    });
  } else {
    row("Preset", [&] { pickSize(presets); });
    if (choices_.is(Frames::still)) {
      row("Paper", [&] { pickSize(papers()); });
    }
    row("Size", [&] { editSize(*request().size); });
  }
  row("Fit", [&] {
    editChoice(Choice(request().fit, fits));
    tooltip("How the scene's frame goes into a picture of another shape");
  });
  if (!isShow(choices_.subject.scene)) {
    row("Particles", [&] { editCount(choices_.scope.count, 0, maxCount); });
  }
}

void ExportForm::editSize(Size& size) {
  const Size before = size;
  const glm::dvec2 shape = lockedShape_.value_or(glm::dvec2(size.width, size.height));
  const int most = choices_.is(Frames::still) ? maxPrintSide : maxOutputSide;
  ImGui::PushItemWidth(ImGui::CalcItemWidth() - em(4.4F));
  if (editPair(size, "px", most) && choices_.ofFormat().locked) {
    const double scale =
        std::min(size.width != before.width ? size.width / shape.x : size.height / shape.y,
                 most / std::max(shape.x, shape.y));
    size = {sideNear(shape.x * scale, most), sideNear(shape.y * scale, most)};
  }
  ImGui::PopItemWidth();
  ImGui::SameLine();
  checkbox("lock", choices_.ofFormat().locked, "Lock");
  tooltip("Width and height keep their ratio.");
  lockedShape_ = choices_.ofFormat().locked ? std::optional(shape) : std::nullopt;
}

std::vector<FrameSize> ExportForm::papers() const {
  std::vector<FrameSize> sizes;
  for (const char* name : {"A4", "A3", "A2", "A1", "A0"}) {
    const Size size =
        pixelsOf(parsePaperSize(name).value(), request().dpi, choices_.subject.scene.size);
    if (std::max(size.width, size.height) <= maxPrintSide) {
      sizes.push_back({name, size});
    }
  }
  return sizes;
}

void ExportForm::pickSize(std::span<const FrameSize> sizes) {
  if (const std::optional<Size> size = pickFrameSize(sizes, *request().size)) {
    request().size = *size;
    lockedShape_.reset();
  }
}

/// If the size is that of a paper format, it follows the resolution to keep that format.
void ExportForm::editResolution() {
  const std::vector<FrameSize> before = papers();
  const std::size_t paper =
      std::ranges::find(before, *request().size, &FrameSize::size) - before.begin();
  ImGui::SetNextItemWidth(em(6));
  if (editNumber(request().dpi, {"", "dpi", 1, 2400}, Digits::whole) &&
      paper < std::min(before.size(), papers().size())) {
    request().size = papers()[paper].size;
  }
  const glm::dvec2 centimetres =
      glm::dvec2(request().size->width, request().size->height) * 2.54 / request().dpi;
  ImGui::SameLine();
  label(fmt::format("{:.1f} × {:.1f} cm", centimetres.x, centimetres.y));
}

void ExportForm::editPrint() {
  static constexpr std::array<std::string_view, 2> developments{"Glow", "Ink on paper"};
  row("Resolution", [&] { editResolution(); });
  row("Long exposure",
      [&] { checkbox("", choices_.ofFormat().exposes, "Add up a stretch of time"); });
  if (choices_.ofFormat().exposes) {
    row("Start", [&] { editNumber(choices_.exposureStart, {"", "s", 0, maxSeconds}); });
    row("Duration", [&] {
      editNumber(choices_.ofFormat().exposureTime, {"", "s", 0.01, maxDuration});
    });
  }
  row("Develop as", [&] { editChoice(Choice(request().print.style, developments)); });
  if (!isShow(choices_.subject.scene)) {
    row("Strength", [&] {
      editNumber(choices_.scope.stops, {"", "stops", -10, 10});
      tooltip("Each stop doubles the light, or the ink.");
    });
  }
  if (request().print.style == PrintStyle::ink) {
    row("Paper colour", [&] {
      editValue(request().print.paper, {"", "", 0, 1, "", Arity::color});
    });
  }
}

void ExportForm::editTime() {
  if (!choices_.is(Frames::sheet)) {
    row("Frame rate", [&] {
      if (double rate = choices_.rate(); editNumber(rate, {"", "fps", 1, 1000})) {
        choices_.ofFormat().rate = rate;
      }
    });
  }
  const bool fades = choices_.scope.loops && crossFadeTicksOf(choices_.scene()) > 0;
  row(fades ? "Prewarm" : "Start", [&] {
    choices_.scope.loops && !fades
        ? label("0 s, where a loop's keys begin")
        : void(editNumber(choices_.scope.start, {"", "s", 0, maxSeconds}));
  });
  row("Duration", [&] {
    editNumber(choices_.scope.duration,
               {"", "s", 0.01, std::max(maxDuration, choices_.subject.span.length())});
  });
  if (!isShow(choices_.subject.scene)) {
    row("Seamless loop",
        [&] { checkbox("", choices_.scope.loops, fades ? "By a cross-fade" : ""); });
  }
}

/// A running preview is never cancelled, so that the picture keeps updating during a drag.
void ExportForm::updatePreview(Size room) {
  // An error is reported if the user exports the scene.
  previewing_.poll([this](const std::string& /*error*/) { preview_.clear(); });
  if (previewing_.running()) {
    return;
  }
  if (const Preview wanted = choices_.preview(room); wanted != std::exchange(previewed_, wanted)) {
    previewing_ = runner_.start(
        {}, [this, wanted, openCue = choices_.subject.openCue](Task::Control& control) {
          const std::atomic<bool>& stop = control.cancelled;
          return [this, pictures = wanted.cells > 0 ? renderCells(wanted, stop)
                                                    : std::vector{render(wanted, stop, openCue)}] {
            preview_ = std::vector<Texture>(pictures.size());
            for (std::size_t i = 0; i < pictures.size(); ++i) {
              preview_[i].upload(pictures[i]);
            }
          };
        });
  }
}

std::string ExportForm::previewCaption(std::size_t cell) const {
  const double seconds = previewed_->seconds;
  const double exposure = previewed_->print.exposureTime;
  const std::size_t cells =
      previewed_->cells > 0 && !preview_.empty() ? request().sheet.value_or(Size()).area() : 0;
  return previewing_.running() ? "Making the preview…"
         : cells > 0    ? fmt::format("Cell {} of {}", cell * cells / preview_.size() + 1, cells)
         : exposure > 0 ? fmt::format("Preview of {:.2f} to {:.2f} s", seconds, seconds + exposure)
                        : fmt::format("Preview at {:.2f} s", seconds);
}

void ExportForm::showPreview() {
  const float side = std::max(std::floor(std::min(ImGui::GetContentRegionAvail().x, em(22))), 1.0F);
  const float height =
      std::floor(std::min({side, em(16), ImGui::GetIO().DisplaySize.y * 0.55F}) + 1);
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  updatePreview({static_cast<int>(side * density), static_cast<int>(height * density)});
  ImGui::BeginGroup();
  ImGui::Dummy({side, height});
  const double laps = playing_.seconds() / choices_.scope.duration;
  const auto cell = static_cast<std::size_t>((laps - std::floor(laps)) * real(preview_.size()));
  const Texture* picture = cell < preview_.size() ? &preview_[cell] : nullptr;
  const Box box =
      Box::ofItem().fitting(picture != nullptr ? picture->size() : previewed_->view.size);
  drawCheckerboard(box);
  drawImage(*ImGui::GetWindowDrawList(), picture != nullptr ? picture->id() : 0, box);
  ImGui::GetWindowDrawList()->AddRect(box.low, box.high, theme::faint);
  named(previewing_.running() ? "preview under way" : "preview", box.low, box.high);
  const std::string caption = previewCaption(cell);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (side - widthOf(caption)) / 2);
  label(caption);
  ImGui::EndGroup();
}

}  // namespace spindrift::ui
