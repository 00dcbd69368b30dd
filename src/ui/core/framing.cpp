#include "ui/core/framing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace spindrift::ui {

namespace {

constexpr double notchesToDouble = 3;

glm::dvec2 extentOf(Size size) { return {size.width, size.height}; }

PixelRect roundedRect(glm::dvec2 corner, glm::dvec2 extent) {
  const glm::ivec2 size = glm::max(glm::round(extent), 1.0);
  return {glm::round(corner), {size.x, size.y}};
}

double leastOf(glm::dvec2 both) { return std::min(both.x, both.y); }

}  // namespace

StageLayout::StageLayout(glm::vec2 units, float pixelDensity)
    : area{static_cast<int>(std::lround(units.x * pixelDensity)),
           static_cast<int>(std::lround(units.y * pixelDensity))} {
  const int shrink = std::max(1, divideUp(std::max(area.width, area.height), maxOutputSide));
  picture = {std::max(area.width / shrink, 1), std::max(area.height / shrink, 1)};
  density = pixelDensity / static_cast<float>(shrink);
}

PixelRect StageLayout::placeOf(const View& made, const View& present) const {
  const auto centerOf = [](const PixelRect& rect) {
    return glm::dvec2(rect.corner) + extentOf(rect.size) / 2.0;
  };
  const PixelRect from = frameOf(made);
  const PixelRect to = frameOf(present);
  const double scale = leastOf(extentOf(to.size) / extentOf(from.size));
  const glm::dvec2 stretch = extentOf(area) / extentOf(picture);
  return roundedRect((centerOf(to) - centerOf(from) * scale) * stretch,
                     extentOf(made.size) * scale * stretch);
}

PixelRect Framing::frameIn(Size picture, glm::dvec2 shape, double margin) {
  const glm::dvec2 room = extentOf(picture);
  const glm::dvec2 whole = shape * leastOf(glm::max(room - 2 * margin, 1.0) / shape);
  const double largest = std::min(maxOutputSide / std::max(whole.x, whole.y), 8.0);
  mostNotches_ = std::max(std::floor(std::log2(largest) * notchesToDouble), 0.0);
  notches_ = std::min(notches_, mostNotches_);
  const glm::dvec2 extent = glm::round(whole * magnification());
  // Part of the frame always stays in sight.
  const glm::dvec2 reach = (room + extent) / 2.0 - glm::min(room, extent) / 4.0;
  pan_ = glm::clamp(pan_, -reach, reach);
  return roundedRect(glm::floor((room - extent) / 2.0 + pan_), extent);
}

void Framing::zoom(double notches, glm::dvec2 about) {
  const double before = magnification();
  notches_ = std::clamp(notches_ + notches, -2 * notchesToDouble, mostNotches_);
  pan_ = notches_ == 0 ? glm::dvec2() : about + (pan_ - about) * magnification() / before;
}

double Framing::magnification() const { return std::exp2(notches_ / notchesToDouble); }

}  // namespace spindrift::ui
