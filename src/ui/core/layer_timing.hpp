#pragma once

#include <optional>

#include "scene/parameters.hpp"

// When a layer does what, as its bar on the timeline shows it. Times are those of the timeline.
namespace spindrift::ui {

struct Phase {
  const char* name;
  double from = 0;
  std::optional<double> to;  ///< Empty if it never ends.
  enum class Weight { faint, middle, full } weight = Weight::full;
};

/// In order. There is at least one.
std::vector<Phase> phasesOf(const Scene& scene, const Layer& layer);

/// The ends of phases that can be moved. Each sets one key, and later edges move along with it.
enum class Edge { start, stop, firstLanding, lastLanding, firstLeaving, lastLeaving };

/// Nothing if the layer has no such edge. An emission that never stops has its stop at infinity.
std::optional<double> timeOf(const Scene& scene, const Layer& layer, Edge edge);
/// Also moves the edge of a title's sparks, if they have it at the same time.
void moveEdge(Scene& scene, std::size_t place, Edge edge, double seconds);

/// Moves a layer in time with its keyframes, its sub-emitters and its sparks. A sub-emitter that
/// has no time of its own moves its parent.
void slideLayer(Scene& scene, std::size_t place, double seconds);
/// Moves one end of a stretch of time. A duration of 0 is endless, as a stop past `sceneEnd` makes
/// it.
void moveStartOrStop(double& start, double& duration, Edge edge, double time, double sceneEnd);
void delay(double& time, double seconds);
void delayKeys(const Property& property, double seconds);
/// Moves one layer's start by `seconds`, and its keyframes by `keySeconds`. Neither goes below 0.
void delayLayer(Layer& layer, double seconds, double keySeconds);

/// Whether it sets its own start, which a sub-emitter does only if it assembles.
bool hasOwnStart(const Layer& layer);
/// Lengthens the scene until it holds the layer's last particle, unless a song, a video or a loop
/// sets it.
void extendDurationFor(Scene& scene, const Layer& layer);

}  // namespace spindrift::ui
