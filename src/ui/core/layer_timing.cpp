#include "ui/core/layer_timing.hpp"

#include <algorithm>
#include <cmath>

#include "scene/audio.hpp"
#include "scene/keyframes.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/sub_emitter_slots.hpp"
#include "sim/timeline.hpp"
#include "ui/core/layer_rules.hpp"

namespace spindrift::ui {

namespace {

double roundedTime(double seconds) { return std::round(seconds * 1e4) / 1e4; }

/// If this is false, there is no release, or it counts from each particle's own birth.
bool leavesAtFixedTime(const Layer& layer) {
  return layer.release.order != kernel::releaseNone &&
         (assembles(layer) || (layer.emitter.emission == Emission::once && !isChild(layer)));
}

/// These times count from the start of the prewarm, as `emitter.start` does.
double landedAt(const Layer& layer) {
  return layer.emitter.start + (assembles(layer) ? layer.assemble.time : 0);
}

double firstLandingOf(const Layer& layer) {
  return std::max(landedAt(layer) - layer.assemble.duration, layer.emitter.start);
}

double firstLeavingOf(const Layer& layer) { return landedAt(layer) + peakOf(layer.release.start); }

double firstBirthOf(const Scene& scene, const Layer& layer) {
  const std::vector<const Layer*> chain = parentChainOf(scene, layer);
  double birth = chain.back()->emitter.start;
  for (std::size_t i = chain.size() - 1; i-- > 0;) {
    const Layer& parent = *chain[i + 1];
    if (chain[i]->emitter.on == kernel::spawnOnDeath && !parent.death.collision) {
      birth = (leavesAtFixedTime(parent) ? firstLeavingOf(parent) : birth) +
              std::min(troughOf(parent.life.min), troughOf(parent.life.max));
    }
    birth = std::max(birth, chain[i]->emitter.start);
  }
  return birth;
}

void setEdge(Layer& layer, Edge edge, double time, double sceneEnd) {
  const auto between = [](double from, double to) {
    return std::clamp(roundedTime(to - from), 0.0, maxPhaseSeconds);
  };
  const auto setPeak = [](Track& track, double peak) {
    shiftValues(track, {"", "", 0, maxPhaseSeconds}, {peak - peakOf(track), 0, 0, 0});
    track = track.animated() ? track : Track(peak);
  };
  Emitter& emitter = layer.emitter;
  const auto setLandings = [&](double first, double duration) {
    layer.assemble.time = between(emitter.start, std::max(first, emitter.start) + duration);
    layer.assemble.duration = duration;
  };
  switch (edge) {
    case Edge::start:
    case Edge::stop: return moveStartOrStop(emitter.start, emitter.duration, edge, time, sceneEnd);
    case Edge::firstLanding: return setLandings(time, layer.assemble.duration);
    case Edge::lastLanding:
      return setLandings(firstLandingOf(layer), between(firstLandingOf(layer), time));
    case Edge::firstLeaving: return setPeak(layer.release.start, between(landedAt(layer), time));
    case Edge::lastLeaving:
      return setPeak(layer.release.duration, between(firstLeavingOf(layer), time));
  }
}

/// Whether both show one picture as parts of one effect.
bool areCompanions(const Scene& scene, const Layer& a, const Layer& b) {
  return &a == &b || followsPictureOf(scene, a, b) || followsPictureOf(scene, b, a);
}

}  // namespace

bool hasOwnStart(const Layer& layer) { return !isChild(layer) || assembles(layer); }

std::optional<double> timeOf(const Scene& scene, const Layer& layer, Edge edge) {
  const Emitter& emitter = layer.emitter;
  const auto when = [&](bool exists, double time) {
    return exists ? std::optional(time - headStartOf(scene)) : std::nullopt;
  };
  const bool plain = !isChild(layer) && !assembles(layer);
  switch (edge) {
    case Edge::start: return when(plain, emitter.start);
    case Edge::stop:
      return when(plain && emitter.emission != Emission::once && layer.rebirth != Rebirth::never,
                  emitter.duration > 0 ? emitter.start + emitter.duration : INFINITY);
    case Edge::firstLanding: return when(assembles(layer), firstLandingOf(layer));
    case Edge::lastLanding: return when(assembles(layer), landedAt(layer));
    case Edge::firstLeaving: return when(leavesAtFixedTime(layer), firstLeavingOf(layer));
    default: return when(leavesAtFixedTime(layer), releaseEndOf(layer));
  }
}

std::vector<Phase> phasesOf(const Scene& scene, const Layer& layer) {
  using enum Phase::Weight;
  const auto at = [&](Edge edge) { return timeOf(scene, layer, edge); };
  const std::optional<double> end = lastDeathTimeOf(scene, layer);
  std::vector<Phase> phases;
  double from = firstBirthOf(scene, layer) - headStartOf(scene);
  const auto add = [&](const char* name, std::optional<double> to, Phase::Weight weight) {
    phases.push_back({name, from, to ? std::optional(std::max(*to, from)) : to, weight});
    from = phases.back().to.value_or(from);
  };
  if (assembles(layer)) {
    add("Flies", at(Edge::firstLanding), faint);
    add("Lands", at(Edge::lastLanding), middle);
  }
  if (assembles(layer) || leavesAtFixedTime(layer)) {
    add("Holds", at(Edge::firstLeaving), full);
  } else if (layer.emitter.emission != Emission::once || isChild(layer)) {
    const std::optional<double> stop = at(Edge::stop);
    add("Emits", !end ? end : stop ? stop : *end - peakOf(layer.life), full);
  }
  if (leavesAtFixedTime(layer)) {
    add("Leaves", at(Edge::lastLeaving), middle);
  }
  if (phases.empty() || phases.back().to) {
    add("Lives", end, phases.empty() || phases.back().from == from ? middle : faint);
  }
  return phases;
}

void moveEdge(Scene& scene, std::size_t place, Edge edge, double seconds) {
  const Scene before = scene;
  const Layer& dragged = before.layers[place];
  const double head = headStartOf(scene);
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    if (areCompanions(before, before.layers[i], dragged) &&
        timeOf(before, before.layers[i], edge) == timeOf(before, dragged, edge)) {
      setEdge(scene.layers[i], edge, seconds + head, lengthOf(before) + head);
    }
  }
  if (edge != Edge::start && edge != Edge::stop) {
    extendDurationFor(scene, scene.layers[place]);
  }
}

void moveStartOrStop(double& start, double& duration, Edge edge, double time, double sceneEnd) {
  constexpr double shortest = 0.05;
  const double stop = start + duration;
  if (edge == Edge::start) {
    start = std::max(roundedTime(std::min(time, duration > 0 ? stop - shortest : maxSeconds)), 0.0);
    duration = duration > 0 ? roundedTime(stop - start) : 0;
  } else {
    duration = time > sceneEnd ? 0 : std::max(roundedTime(time - start), shortest);
  }
}

void delay(double& time, double seconds) {
  time =
      seconds == 0 ? time : std::clamp(std::round((time + seconds) * 1e6) / 1e6, 0.0, maxSeconds);
}

void delayKeys(const Property& property, double seconds) {
  for (Track* track : tracksOf(property.member)) {
    // The last of repeating keys is their period, so they cannot move.
    for (Key& key : track->keys) {
      delay(key.at, track->repeat ? 0 : seconds);
    }
  }
}

void delayLayer(Layer& layer, double seconds, double keySeconds) {
  if (hasOwnStart(layer) || layer.emitter.start > 0) {
    delay(layer.emitter.start, seconds);
  }
  forEachProperty(layer, [&](const Property& property) { delayKeys(property, keySeconds); });
}

void slideLayer(Scene& scene, std::size_t place, double seconds) {
  const Scene before = scene;
  const std::vector<const Layer*> chain = parentChainOf(before, before.layers[place]);
  const auto found = std::ranges::find_if(chain, [](const Layer* l) { return hasOwnStart(*l); });
  const Layer& leader = found != chain.end() ? **found : *chain.back();
  seconds = std::max(seconds, -leader.emitter.start);
  std::vector<std::size_t> moved;
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    if (std::ranges::any_of(parentChainOf(before, before.layers[i]), [&](const Layer* link) {
          return areCompanions(before, *link, leader);
        })) {
      delayLayer(scene.layers[i], seconds, seconds);
      moved.push_back(i);
    }
  }
  if (seconds <= 0) {
    return;
  }
  for (const std::size_t i : moved) {
    extendDurationFor(scene, scene.layers[i]);
  }
}

void extendDurationFor(Scene& scene, const Layer& layer) {
  if (const std::optional<double> end = lastDeathTimeOf(scene, layer);
      end && scene.loop == 0 && !scene.audio.song && !scene.backdrop.file.video) {
    constexpr double slack = 0.1;
    scene.duration = std::clamp(std::ceil(*end - slack), scene.duration, maxSeconds);
  }
}

}  // namespace spindrift::ui
