#include "scene/colors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/lists.hpp"

namespace spindrift {

namespace {

Palette palette(std::string_view name, std::initializer_list<std::string_view> colors) {
  const auto trackOf = [](std::string_view color) { return Track(parseColor(color).value()); };
  return {name, Gradient(vectorOf<Range>(colors, trackOf)).stops};
}

}  // namespace

std::optional<Value> parseColor(std::string_view text) {
  if (!text.starts_with('#')) {
    return std::nullopt;
  }
  text.remove_prefix(1);
  const std::size_t digits = text.size() > 4 ? 2 : 1;
  if (text.size() != digits * 3 && text.size() != digits * 4) {
    return std::nullopt;
  }
  Value color(1);
  for (int channel = 0; !text.empty(); ++channel, text.remove_prefix(digits)) {
    unsigned level = 0;
    if (std::from_chars(text.data(), text.data() + digits, level, 16).ptr != text.data() + digits) {
      return std::nullopt;
    }
    color[channel] = (digits == 1 ? level * 17 : level) / 255.0;
  }
  return color;
}

std::string formatColor(const Value& color) {
  std::string text = "#";
  for (int channel = 0; channel < (color.a == 1 ? 3 : 4); ++channel) {
    text += fmt::format("{:02x}", std::lround(std::clamp(color[channel], 0.0, 1.0) * 255));
  }
  return text;
}

std::span<const Palette> palettes() {
  static const std::vector<Palette> all{
      palette("ember", {"#fff6d8", "#ffc04a", "#ff6a14", "#c41e0a", "#5a0808"}),
      palette("ice", {"#ffffff", "#b4ecff", "#4aa8ff", "#2448d8", "#1a1670"}),
      palette("aurora", {"#c8ffd8", "#30f0a0", "#18b4d8", "#6a50f0", "#d83cb4"}),
      palette("dusk", {"#ffe2a0", "#ff8c5a", "#f03c8c", "#8c32dc", "#2846c8"}),
      palette("ocean", {"#1428a0", "#1478e6", "#28d2e6", "#b4fff0", "#ffffff"}),
      palette("neon", {"#14f0ff", "#3c64ff", "#c828ff", "#ff288c", "#ffc828"}),
      palette("gold", {"#fffbe6", "#ffdc82", "#f0a832", "#b46414", "#5a2808"}),
      palette("rainbow",
              {"#ff3c3c", "#ffaa28", "#f0f03c", "#3ce664", "#28b4ff", "#8250ff", "#f046dc"}),
  };
  return all;
}

}  // namespace spindrift
