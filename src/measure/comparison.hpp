#pragma once

#include <optional>
#include <string>

#include "sim/simulation.hpp"

namespace spindrift {

/// Hardware blending is the one step that varies among drivers. Frames that use it agree within
/// this many levels of 255, and all other frames agree exactly.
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
  std::int64_t ticks = 0;  ///< The last tick that was compared.
  std::optional<StateDifference> state;
  PixelDifference pixels;
  int tolerance = 0;
  Image first;  ///< The two frames that differ most.
  Image second;

  [[nodiscard]] bool agrees() const { return !state && pixels.largest <= tolerance; }
};

/// Runs two simulations of one scene for `ticks`, or until their state differs, and compares their
/// frames at that tick and halfway to the next. The second step takes `ticksAtOnce` ticks together.
Comparison compare(Simulation& first, Simulation& second, std::int64_t ticks,
                   const Progress& progress = {}, std::int64_t ticksAtOnce = 1);

/// The two findings in words, for a comparison that has the GPU first.
std::string stateText(const Comparison& result, std::int64_t count);
std::string pixelsText(const Comparison& result);

/// Both functions take 8-bit images of equal size.
PixelDifference comparePixels(const Image& first, const Image& second);
/// The result is black where the images agree, and clearly visible for a difference of one level.
Image differenceImage(const Image& first, const Image& second);

}  // namespace spindrift
