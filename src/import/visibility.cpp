#include "import/visibility.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "base/numbers.hpp"
#include "scene/colors.hpp"
#include "sim/plan.hpp"

namespace spindrift {

namespace {

using Rgb = glm::dvec3;

bool showsImage(const Layer& layer) {
  return !layer.muted && layer.emitter.shape == kernel::emitImage && layer.emitter.image.image &&
         !layer.emitter.image.video;
}

bool addsLight(const Layer& layer) {
  return !layer.muted && layer.blend == kernel::blendAdd && !holdsSolid(layer);
}

bool isPaintedBy(const Scene& scene, const Asset& image) {
  return std::ranges::any_of(scene.layers, [&](const Layer& layer) {
    return showsImage(layer) && layer.emitter.image == image && !addsLight(layer);
  });
}

/// Whether two colours are close, both in WCAG's contrast ratio and in each channel.
bool lookSimilar(Rgb a, Rgb b) {
  const auto luminanceOf = [](Rgb color) {
    return dot(color * color, Rgb(0.2126, 0.7152, 0.0722)) + 0.05;
  };
  const Rgb difference = abs(a - b);
  return std::max({difference.r, difference.g, difference.b}) < 0.36 &&
         std::max(luminanceOf(a), luminanceOf(b)) < 2 * std::min(luminanceOf(a), luminanceOf(b));
}

Rgb colorAt(const Image& image, int x, int y) {
  const std::uint8_t* pixel = image.at(x, y);
  return Rgb(pixel[0], pixel[1], pixel[2]) / 255.0;
}

/// A logo is hidden if much of its outline is. A photo has no outline, and is hidden only if nearly
/// all of it is.
bool isHiddenOn(const Image& image, Rgb background) {
  const auto [width, height] = image.size;
  std::array<std::int64_t, 2> pixels{};  // Inside, and on the outline.
  std::array<std::int64_t, 2> hidden{};
  const auto isOpaque = [&](int x, int y) {
    return image.at(std::clamp(x, 0, image.size.width - 1),
                    std::clamp(y, 0, image.size.height - 1))[3] >= 128;
  };
  for (int y = 0; y < height; y += 1 + height / 512) {
    for (int x = 0; x < width; ++x) {
      if (isOpaque(x, y)) {
        const bool outline = !isOpaque(x - 2, y) || !isOpaque(x + 2, y) || !isOpaque(x, y - 2) ||
                             !isOpaque(x, y + 2);
        ++pixels.at(outline);
        hidden.at(outline) += lookSimilar(colorAt(image, x, y), background);
      }
    }
  }
  return pixels[1] > 0 ? real(hidden[1]) > 0.3 * real(pixels[1])
                       : real(hidden[0]) > 0.98 * real(pixels[0]);
}

/// Inverts the lightness of the dark pixels, and keeps their hue.
Image lightened(Image image) {
  image.svg.reset();
  for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
    const std::span<std::uint8_t> color(&image.bytes[at], 3);
    const auto [least, most] = std::ranges::minmax(color);
    for (std::uint8_t& channel : color) {
      channel += std::max(255 - least - most, 0);
    }
  }
  return image;
}

std::string lightenEverywhere(Scene& scene, const Asset& old, const Image& image) {
  const Asset light{.image = std::make_shared<Image>(lightened(image))};
  for (Layer& layer : scene.layers) {
    if (layer.emitter.image == old) {
      layer.emitter.image = light;
      layer.emitter.keyOut = KeyColor::none;
    }
  }
  return "the image is too dark to show in this scene, so its dark parts are drawn light";
}

/// On a light background, added light would vanish, and glow would only tint the image.
std::string changeBackground(Scene& scene, const Value& color) {
  scene.background = Track(color);
  const bool washedOut = !washedOutLayersOf(scene).empty();
  if (washedOut) {
    blendWashedOutLayersByAlpha(scene);
    scene.look.glow = Track();
  }
  return fmt::format("the image would not show on the background, so that is now {}{}",
                     formatColor(color), washedOut ? ", with alpha blending and no glow" : "");
}

}  // namespace

std::string makeImagesVisible(Scene& scene) {
  std::string notice;
  const Rgb background = scene.background.value * scene.background.value.a;
  for (const Layer& layer : scene.layers) {
    if (!showsImage(layer) || scene.background.value.a == 0 || scene.backdrop.file.image) {
      continue;
    }
    const Asset asset = layer.emitter.image;
    const Image image = keyedOut(*asset.image, layer.emitter.keyOut);
    const bool painted = isPaintedBy(scene, asset);
    if (!isHiddenOn(image, painted ? background : Rgb(0))) {
      continue;
    }
    const bool standsAlone = std::ranges::all_of(scene.layers, [&](const Layer& other) {
      return other.muted || (showsImage(other) && other.emitter.image == asset);
    });
    for (const char* color : {"#f0f0ec", "#0b0e1c", "#8c909c"}) {
      const Value other = parseColor(color).value();
      if (painted && (standsAlone || !isHiddenOn(image, Rgb(0))) && !isHiddenOn(image, other)) {
        return changeBackground(scene, other);
      }
    }
    if (isHiddenOn(image, Rgb(0))) {
      notice = lightenEverywhere(scene, asset, image);
    }
  }
  return notice;
}

std::vector<std::size_t> washedOutLayersOf(const Scene& scene) {
  const Value background = scene.background.value;
  const bool white = !scene.background.animated() && !scene.backdrop.file.image &&
                     std::min({background.r, background.g, background.b}) * background.a > 0.85;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; white && i < scene.layers.size(); ++i) {
    if (addsLight(scene.layers[i])) {
      places.push_back(i);
    }
  }
  return places;
}

void blendWashedOutLayersByAlpha(Scene& scene) {
  for (const std::size_t place : washedOutLayersOf(scene)) {
    scene.layers[place].blend = kernel::blendAlpha;
  }
}

std::string washOutWarningFor(const Scene& scene) {
  std::vector<std::string> names;
  for (const std::size_t place : washedOutLayersOf(scene)) {
    names.push_back(fmt::format("'{}'", scene.layers[place].name));
  }
  return names.empty() ? ""
                       : fmt::format(
                             "added light does not show on so bright a background; choose a darker "
                             "one, or set blend = \"alpha\" for {}",
                             fmt::join(names, ", "));
}

}  // namespace spindrift
