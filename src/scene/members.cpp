#include "scene/parameters.hpp"

namespace spindrift {

namespace {

using Names = std::vector<std::string_view>;

bool same(const Choice& a, const Choice& b) { return a.index() == b.index(); }

template <class T>
bool same(const T* a, const T* b) {
  return *a == *b;
}

void copy(const Choice& from, const Choice& to) { to.choose(from.index()); }

template <class T>
void copy(const T* from, T* to) {
  *to = *from;
}

struct TrackCollector {
  std::vector<Track*> tracks;

  void operator()(Track* track) { tracks.push_back(track); }
  void operator()(Range* range) { tracks.insert(tracks.end(), {&range->min, &range->max}); }
  void operator()(Place* place) { tracks.push_back(&place->offset); }
  void operator()(Gradient* gradient) {
    for (GradientStop& stop : gradient->stops) {
      (*this)(&stop.value);
    }
  }
  void operator()(const auto& /*standsStill*/) {}

  template <class Object>
  void addFrom(Object& object) {
    for (const Section& section : sectionsOf(object)) {
      for (const Field& field : section.fields) {
        std::visit([this](const auto& member) { (*this)(member); }, field.member);
      }
    }
  }
};

}  // namespace

std::vector<Track*> tracksOf(Scene& scene) {
  TrackCollector collector;
  collector.addFrom(scene);
  for (Layer& layer : scene.layers) {
    collector.addFrom(layer);
    for (Force& force : layer.forces) {
      collector.addFrom(force);
    }
    for (Obstacle& obstacle : layer.obstacles) {
      collector.addFrom(obstacle);
    }
  }
  return std::move(collector.tracks);
}

bool sameValue(const Member& a, const Member& b) {
  return std::visit([&]<class T>(const T& first) { return same(first, std::get<T>(b)); }, a);
}

void copyValue(const Member& from, const Member& to) {
  std::visit([&]<class T>(const T& source) { copy(source, std::get<T>(to)); }, from);
}

Choice choiceOf(Ease& value) {
  static const Names names{"linear", "smooth", "in", "out", "step", "curve"};
  return {value, names};
}

Choice choiceOf(WaveShape& value) {
  static const Names names{"sine", "triangle", "square", "saw"};
  return {value, names};
}

Choice choiceOf(SignalKind& value) {
  static const Names names{"level",    "bass",    "mid",          "treble",    "band", "hit",
                           "bass-hit", "mid-hit", "treble-hit",   "band-hit",  "beat", "bar",
                           "phase",    "clock",   "midi-control", "midi-note", "osc"};
  return {value, names};
}

Choice choiceOf(Anchor& value) {
  static const Names names{"stage", "center", "pointer", "emitter"};
  return {value, names};
}

Choice choiceOf(kernel::Distribution& value) {
  static const Names names{"uniform", "triangular", "shell"};
  return {value, names};
}

Choice choiceOf(kernel::Over& value) {
  static const Names names{"life", "speed", "distance", "random", "crowding", "formula"};
  return {value, names};
}

}  // namespace spindrift
