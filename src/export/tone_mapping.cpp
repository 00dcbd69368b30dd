#include "export/tone_mapping.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#define SPINDRIFT_ISA tone_mapping
#define SPINDRIFT_REGISTERS 1
#include "kernel/dialect.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

#include "shared/glow.glsl"
#include "shared/look.glsl"

/// Coordinates are clamped to the image's edge.
Vec4 pixelsAt(const Image& image, Int x, int y) {
  const float* row = image.floatsAt(0, std::clamp(y, 0, image.size.height - 1));
  const Int first = min(max(x, 0), image.size.width - 1) << 2;
  return {gather(row, first), gather(row + 1, first), gather(row + 2, first),
          gather(row + 3, first)};
}

Vec4 glowAt(const ToneMapping& mapping, Int x, int y) {
  if (mapping.glow.bytes.empty()) {
    return Vec4(0.0F);
  }
  const Tap across = tapAt(x, mapping.finish.inverseGlowCell);
  const Tap down = tapAt(y, mapping.finish.inverseGlowCell);
  const auto along = [&](int row) {
    return lerp(pixelsAt(mapping.glow, across.first, row),
                pixelsAt(mapping.glow, across.first + 1, row), across.share);
  };
  return lerp(along(down.first[0]), along(down.first[0] + 1), down.share);
}

/// A missing plate is transparent.
Uint plateAt(const Image* plate, Int x, int y) {
  return plate != nullptr
             ? gather(reinterpret_cast<const uint*>(plate->at(0, y)), min(x, plate->size.width - 1))
             : Uint(0U);
}

Vec4 inLinearLight(const Vec4& color) { return premultiplied(decoded(unpremultiplied(color))); }

/// (1 - x/8)⁸ approximates exp(-x), and reaches exactly 0 at x = 8.
Float transmittance(Float amount) {
  Float passed = 1.0F - min(amount, 8.0F) * 0.125F;
  passed = passed * passed;
  passed = passed * passed;
  return passed * passed;
}

/// Ink absorbs the channels that its colour lacks. White light is treated as black ink.
Vec4 inked(const Vec4& paper, const Vec4& pixel) {
  constexpr float saturation = 0.88F;  // Below 1, so that thick ink of any colour darkens.
  const Vec4 light = pixel * (1 / canvasWhite);
  const Float amount = max(max(light.x, light.y), max(light.z, light.w));
  const Float grey = min(light.x, min(light.y, light.z));
  const auto passed = [&](Float channel) {
    return encoded(transmittance((amount - (channel - grey) * saturation) * 2.0F));
  };
  const Vec4 through(passed(light.x), passed(light.y), passed(light.z), 1.0F);
  const Float bare = min(through.x, min(through.y, through.z)) * (1.0F - paper.w);
  const Vec4 color = through * paper + through * (1.0F - paper.w) - bare;
  return exactClamp(color, 0.0F, 1.0F);
}

/// The same composite and alpha as displayed(), but without the tone curve.
Vec4 linear(const Finish& finish, const Vec4& pixel, const Vec4& glow, const Vec4& background) {
  const Vec4 light = (pixel + Vec4(glow.x, glow.y, glow.z, 0.0F) * finish.glow) * (1 / canvasWhite);
  Vec4 color = light + inLinearLight(background) * (1.0F - light.w);
  color.w = max(color.w, min(max(color.x, max(color.y, color.z)), 1.0F));
  return color;
}

template <class Level>
void put(const Vec4& values, int count, std::uint8_t* to) {
  for (int lane = 0; lane < count; ++lane) {
    const glm::vec<4, Level> pixel(values.x[lane], values.y[lane], values.z[lane], values.w[lane]);
    std::memcpy(to + lane * sizeof pixel, &pixel, sizeof pixel);
  }
}

[[gnu::flatten]] void toneMapRow(const ToneMapping& mapping, const HdrRegion& region, int y,
                                 Image& rows) {
  const Finish& finish = mapping.finish;
  const bool ink = mapping.style == PrintStyle::ink;
  for (int left = region.area.corner.x; left < region.area.end().x; left += laneCount) {
    const Int x = counting(left);
    const Vec4 pixel =
        pixelsAt(region.light, x - region.lightCorner.x, y - region.lightCorner.y) * mapping.gain;
    const Vec4 glow = glowAt(mapping, x, y) * mapping.gain;
    const Int column = x - region.lightCorner.x;
    const Vec4 background =
        plateOver(plateAt(region.back, column, y - region.lightCorner.y), Vec4(finish.background));
    const Uint front = plateAt(region.front, column, y - region.lightCorner.y);
    const int count = std::min(laneCount, region.area.end().x - left);
    std::uint8_t* to = rows.at(left, y - region.area.corner.y);
    if (rows.depth == floatDepth && finish.inLight != 0 && !ink) {
      const Vec4 above = inLinearLight(unpackColor(front));
      put<float>(over(above, above.w, linear(finish, pixel, glow, background)), count, to);
      continue;
    }
    const Vec4 color = plateOver(
        front, ink ? inked(background, pixel) : displayed(finish, pixel, glow, background));
    if (rows.depth == floatDepth) {
      put<float>(inLinearLight(color), count, to);
    } else if (rows.depth == 8) {
      put<std::uint8_t>(quantised(finish, color, x, y), count, to);
    } else {
      put<std::uint16_t>(quantised(finish, color, x, y), count, to);
    }
  }
}

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT

namespace spindrift {

HdrRegion regionOf(const Backend& backend, PixelRect area, const Image& light,
                   glm::ivec2 lightCorner) {
  const auto imageOf = [](Picture* plate) { return plate != nullptr ? &plate->read() : nullptr; };
  return {area, light, lightCorner, imageOf(backend.plates().back),
          imageOf(backend.plates().front)};
}

void averageCells(const HdrRegion& region, int cell, Image& means) {
  const Size cells = cellsOf(region.area.size, cell);
  tbb::parallel_for(0, cells.height, [&](int row) {
    for (int column = 0; column < cells.width; ++column) {
      const glm::ivec2 corner = region.area.corner + glm::ivec2(column, row) * cell;
      glm::dvec4 sum{};
      for (int y = 0; y < cell; ++y) {
        for (int x = 0; x < cell; ++x) {
          const glm::ivec2 at =
              min(corner + glm::ivec2(x, y), region.area.end() - 1) - region.lightCorner;
          sum += glm::make_vec4(region.light.floatsAt(at.x, at.y));
        }
      }
      const glm::vec4 mean = sum / static_cast<double>(cell * cell);
      std::copy_n(glm::value_ptr(mean), 4, means.floatsAt(corner.x / cell, corner.y / cell));
    }
  });
}

void toneMap(const ToneMapping& mapping, const HdrRegion& region, Image& rows) {
  tbb::parallel_for(region.area.corner.y, region.area.end().y, [&](int y) {
    kernel::SPINDRIFT_VARIANT::toneMapRow(mapping, region, y, rows);
  });
}

std::future<Image> requestFrame(const Simulation& simulation) {
  Backend& backend = simulation.backend();
  const View& view = simulation.view();
  if (view.depth != floatDepth) {
    return backend.requestPicture();
  }
  ToneMapping mapping{planFinish(simulation.scene(), view, simulation.momentOf(simulation.tick()))};
  Image light = backend.hdrImage();
  const HdrRegion whole = regionOf(backend, {{}, view.size}, light);
  if (mapping.finish.glow > 0) {
    Image means(cellsOf(view.size, mapping.finish.glowCell), floatDepth);
    averageCells(whole, mapping.finish.glowCell, means);
    mapping.glow = backend.spreadGlow(mapping.finish, means);
  }
  toneMap(mapping, whole, light);
  std::promise<Image> frame;
  frame.set_value(std::move(light));
  return frame.get_future();
}

}  // namespace spindrift
