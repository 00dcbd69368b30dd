#pragma once

#include <optional>
#include <string>

#include "sim/simulation.hpp"

namespace spindrift {

/// Blending is the one step that a driver does its own way. Frames that use it agree within this
/// many levels of 255; all others agree exactly.
constexpr int blendedTolerance = 2;

bool usesBlending(const kernel::DrawingKey& key);

struct StateDifference {
  std::int64_t tick = 0;
  std::string layer;
  std::int64_t slot = 0;
  std::string_view component;
  double first = 0;
  double second = 0;
  std::int64_t particles = 0;  ///< How many differ at that tick, in that layer.
};

struct PixelDifference {
  std::int64_t pixels = 0;  ///< How many differ at all.
  int largest = 0;
};

struct Comparison {
  std::int64_t ticks = 0;  ///< The last that was compared.
  std::optional<StateDifference> state;
  PixelDifference pixels;
  int tolerance = 0;
  Image first;  ///< The two frames that differ most.
  Image second;

  [[nodiscard]] bool agrees() const { return !state && pixels.largest <= tolerance; }
};

/// Runs two simulations of one scene through `ticks`, or until their state differs. Then compares
/// their frames at that tick and halfway to the next. After the first tick, they take `ticksAtOnce`
/// at once.
Comparison compare(Simulation& first, Simulation& second, std::int64_t ticks,
                   const Progress& progress = {}, std::int64_t ticksAtOnce = 1);

/// Both take 8-bit images of one size.
PixelDifference comparePixels(const Image& first, const Image& second);
/// Black where they agree, and clearly lit even where they differ by one level.
Image differenceImage(const Image& first, const Image& second);

}  // namespace spindrift
