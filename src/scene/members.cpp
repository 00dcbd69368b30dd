#include <algorithm>

#include "base/error.hpp"
#include "base/lists.hpp"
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

template <class Object>
void visitProperties(Object& object, const std::function<void(const Property&)>& visit) {
  for (const Section& section : sectionsOf(object)) {
    std::ranges::for_each(section.properties, std::cref(visit));
  }
}

}  // namespace

Gradient::Gradient(const std::vector<Range>& values) {
  const auto gaps = static_cast<double>(std::max<std::size_t>(values.size(), 2) - 1);
  for (const Range& value : values) {
    stops.push_back({static_cast<double>(stops.size()) / gaps, value});
  }
}

void forEachProperty(Scene& scene, const std::function<void(const Property&)>& visit) {
  forEachOwnProperty(scene, visit);
  for (Layer& layer : scene.layers) {
    forEachProperty(layer, visit);
  }
}

void forEachProperty(Layer& layer, const std::function<void(const Property&)>& visit) {
  visitProperties(layer, visit);
  for (Force& force : layer.forces) {
    visitProperties(force, visit);
  }
  for (Obstacle& obstacle : layer.obstacles) {
    visitProperties(obstacle, visit);
  }
}

void forEachOwnProperty(Scene& scene, const std::function<void(const Property&)>& visit) {
  visitProperties(scene, visit);
  for (Overlay& overlay : scene.overlays) {
    visitProperties(overlay, visit);
  }
}

void refuseModel(const Asset& asset) {
  if (asset.model) {
    throw InputError("{}: it is a model, which only emitter.model can show", asset.path.string());
  }
}

void requireStill(const Asset& asset) {
  refuseModel(asset);
  if (asset.video) {
    throw InputError("{}: it is a video, which only a backdrop or an emitter can show",
                     asset.path.string());
  }
}

void setAsset(const Property& property, Asset asset) {
  if (!property.takesModel) {
    property.takesVideo ? refuseModel(asset) : requireStill(asset);
  } else if (asset.video || (asset.image && asset.image->size.area() > 0)) {
    throw InputError("{}: it is a picture or a video, and not a model", asset.path.string());
  }
  *std::get<Asset*>(property.member) = std::move(asset);
}

std::vector<Range*> rangesOf(const Member& member) {
  std::vector<Range*> ranges;
  if (Range* const* range = std::get_if<Range*>(&member)) {
    ranges.push_back(*range);
  } else if (Gradient* const* gradient = std::get_if<Gradient*>(&member)) {
    for (GradientStop& stop : (*gradient)->stops) {
      ranges.push_back(&stop.value);
    }
  }
  return ranges;
}

std::vector<Track*> tracksOf(const Member& member) {
  std::vector<Track*> tracks;
  if (Track* const* track = std::get_if<Track*>(&member)) {
    tracks.push_back(*track);
  } else if (Place* const* place = std::get_if<Place*>(&member)) {
    tracks.push_back(&(*place)->offset);
  }
  for (Range* range : rangesOf(member)) {
    tracks.insert(tracks.end(), {&range->min, &range->max});
  }
  return tracks;
}

std::vector<Track*> tracksOf(Scene& scene) {
  std::vector<Track*> tracks;
  forEachProperty(scene, [&](const Property& each) { append(tracks, tracksOf(each.member)); });
  return tracks;
}

bool sameValue(const Member& a, const Member& b) {
  return std::visit([&]<class T>(const T& first) { return same(first, std::get<T>(b)); }, a);
}

void copyValue(const Member& from, const Member& to) {
  std::visit([&]<class T>(const T& source) { copy(source, std::get<T>(to)); }, from);
}

Choice choiceOf(Ease& value) {
  static const Names names{"linear", "smooth", "in", "out", "step", "curve", "bezier"};
  return {value, names};
}

Choice choiceOf(WaveShape& value) {
  static const Names names{"sine", "triangle", "square", "saw"};
  return {value, names};
}

Choice choiceOf(SignalKind& value) {
  static const Names names{"level",    "bass",    "mid",        "treble",       "band",      "hit",
                           "bass-hit", "mid-hit", "treble-hit", "band-hit",     "beat",      "bar",
                           "phase",    "clock",   "energy",     "midi-control", "midi-note", "osc"};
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
