#include "ui/core/recolor.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "scene/parameters.hpp"

namespace spindrift::ui {

namespace {

/// Below this saturation a colour counts as white, grey or black.
constexpr double leastSaturation = 0.06;

double brightnessOf(const Value& color) { return std::max({color.r, color.g, color.b}); }

double saturationOf(const Value& color) {
  return 1 - (std::min({color.r, color.g, color.b}) + 1e-9) / (brightnessOf(color) + 1e-9);
}

double lumaOf(const Value& color) { return 0.3 * color.r + 0.59 * color.g + 0.11 * color.b; }

/// In turns, from -0.5 to 0.5.
double hueOf(const Value& c) {
  return std::atan2(std::numbers::sqrt3 * (c.g - c.b), 2 * c.r - c.g - c.b) /
         (2 * std::numbers::pi);
}

bool isTinted(const Value* color) { return saturationOf(*color) >= leastSaturation; }

Value sampleOf(const Palette& palette, double share) {
  const double at = share * real(palette.stops.size() - 1);
  const std::size_t first = std::min(static_cast<std::size_t>(at), palette.stops.size() - 2);
  return glm::mix(palette.stops[first].value.min.value, palette.stops[first + 1].value.min.value,
                  at - real(first));
}

/// `tint` at the brightness of `old`, and at a saturation between the two.
Value tinted(const Value& old, const Value& tint) {
  const double saturation = std::max(saturationOf(tint), 1e-3);
  const double wanted = std::lerp(saturationOf(old), saturation, 0.35);
  const Value full = tint / brightnessOf(tint);
  Value color = glm::mix(Value(1), full, std::min(wanted / saturation, 2.0)) * brightnessOf(old);
  color = glm::round(glm::clamp(color, 0.0, 1.0) * 255.0) / 255.0;
  return {color.r, color.g, color.b, old.a};
}

/// The colours that the tracks pass through. A wave's swing is left out.
std::vector<Value*> colorsIn(const std::vector<Track*>& tracks) {
  std::vector<Value*> colors;
  for (Track* track : tracks) {
    if (!track->wave) {
      colors.push_back(&track->value);
    }
    if (track->follow) {
      colors.push_back(&track->follow->high);
    }
    for (Key& key : track->keys) {
      colors.push_back(&key.value);
    }
  }
  return colors;
}

/// The distinct hues in order round the colour wheel, starting after the widest gap.
std::vector<double> huesInOrder(const std::vector<Value*>& colors) {
  std::vector<double> hues = vectorOf<double>(colors, [](Value* color) { return hueOf(*color); });
  std::ranges::sort(hues);
  hues.erase(std::unique(hues.begin(), hues.end()), hues.end());
  std::size_t first = 0;
  double widest = hues.empty() ? 0 : hues.front() + 1 - hues.back();
  for (std::size_t i = 1; i < hues.size(); ++i) {
    if (hues[i] - hues[i - 1] > widest) {
      widest = hues[i] - hues[i - 1];
      first = i;
    }
  }
  std::rotate(hues.begin(), hues.begin() + static_cast<std::ptrdiff_t>(first), hues.end());
  return hues;
}

/// Spreads the colours evenly over the palette in the order of their hues. It takes the direction
/// in which the light colours get the palette's light end.
void spreadOver(const Palette& palette, const std::vector<Value*>& colors) {
  const std::vector<double> hues = huesInOrder(colors);
  const std::vector<double> shares = vectorOf<double>(colors, [&](Value* color) {
    return (real(std::ranges::find(hues, hueOf(*color)) - hues.begin()) + 0.5) / real(hues.size());
  });
  // A palette may end in white, which has no hue to give.
  const auto tintAt = [&](double share) { return sampleOf(palette, std::lerp(0.1, 0.9, share)); };
  double agreement = 0;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    agreement += lumaOf(*colors[i]) * (lumaOf(tintAt(shares[i])) - lumaOf(tintAt(1 - shares[i])));
  }
  for (std::size_t i = 0; i < colors.size(); ++i) {
    *colors[i] = tinted(*colors[i], tintAt(agreement >= 0 ? shares[i] : 1 - shares[i]));
  }
}

/// A logo keeps its colours, and a child that takes its parent's gets them from there.
bool keepsItsWhite(const Layer& layer) {
  return layer.emitter.shape == kernel::emitImage || layer.emitter.inheritColor != Track();
}

/// A white or grey layer has no hues to replace. One plain colour gives way to the palette as it
/// is. Images get a light tint, and each stop of a gradient gets the hue at its place.
void colorPlainLayer(const Palette& palette, Layer& layer) {
  const Range first = layer.color.stops.front().value;
  const bool isImage = layer.shape == kernel::shapeImage;
  if (!isImage && layer.color == Gradient(first) && !first.varies() && !first.min.animated()) {
    layer.color.stops = palette.stops;
    layer.color.over = layer.death.age ? kernel::overLife : kernel::overRandom;
    for (Value* color : colorsIn(tracksOf(&layer.color))) {
      color->a = first.min.value.a;
    }
    return;
  }
  for (GradientStop& stop : layer.color.stops) {
    const Value saturated = isImage ? Value(1, 1, 0.6, 1) : Value(1, 1, 0.2, 1);
    for (Value* color : colorsIn(tracksOf(&stop.value))) {
      *color = tinted(*color * saturated, sampleOf(palette, std::lerp(0.35, 0.85, stop.at)));
    }
  }
}

}  // namespace

void recolor(Scene& scene, const Palette& palette) {
  const bool allKeep = std::ranges::all_of(scene.layers, keepsItsWhite);
  std::vector<Value*> colors;
  for (Layer& layer : scene.layers) {
    std::vector<Value*> own = colorsIn(tracksOf(&layer.color));
    std::erase_if(own, std::not_fn(isTinted));
    append(colors, own);
    if (own.empty() && (allKeep || !keepsItsWhite(layer))) {
      colorPlainLayer(palette, layer);
    }
  }
  spreadOver(palette, colors);
  const auto darkest = std::ranges::min_element(
      palette.stops, {}, [](const GradientStop& stop) { return lumaOf(stop.value.min.value); });
  for (Value* color : colorsIn({&scene.background})) {
    if (isTinted(color) && brightnessOf(*color) < 0.5) {
      *color = tinted(*color, darkest->value.min.value);
    }
  }
}

}  // namespace spindrift::ui
