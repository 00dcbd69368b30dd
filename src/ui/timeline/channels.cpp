#include "ui/timeline/channels.hpp"

#include <fmt/format.h>

#include "ui/panel/catalog.hpp"

namespace spindrift::ui {

namespace {

/// Finds the animated tracks of one parameter.
struct TrackFinder {
  struct Found {
    std::string part;
    Track* track;
    Track* twin = nullptr;
  };
  std::vector<Found> found;

  void operator()(Track* track, const std::string& part = {}, Track* twin = nullptr) {
    if (track->animated()) {
      found.push_back({part, track, twin});
    }
  }

  void operator()(Range* range, const std::string& part = {}) {
    if (range->varies()) {
      (*this)(&range->min, part + " min");
      (*this)(&range->max, part + " max");
    } else {
      (*this)(&range->min, part, &range->max);
    }
  }

  void operator()(Gradient* gradient) {
    const bool several = gradient->stops.size() > 1;
    for (int number = 1; GradientStop & stop : gradient->stops) {
      (*this)(&stop.value, several ? fmt::format(" {}", number++) : "");
    }
  }

  void operator()(Place* place) { (*this)(&place->offset); }
  void operator()(const auto& /*standsStill*/) {}
};

/// `owner` has the id, the names and the layer of the object.
template <class Object>
void addChannels(Object& object, const Channel& owner, std::vector<Channel>& channels) {
  for (const Section& section : sectionsOf(object)) {
    for (const Property& field : section.properties) {
      TrackFinder finder;
      if (field.applies) {
        std::visit([&](const auto& member) { finder(member); }, field.member);
      }
      for (const TrackFinder::Found& found : finder.found) {
        const std::string key =
            fmt::format("{}{}{}", section.key, section.key.empty() ? "" : ".", field.spec.key);
        const std::string path = section.key.empty() ? owner.label + "." + key : key;
        channels.push_back(
            {owner.id + key + found.part, owner.layer ? owner.owner : std::string(section.key),
             labelOf(path) + found.part, owner.layer, field.spec, found.track, found.twin});
      }
    }
  }
}

template <class Part>
void addParts(std::vector<Part>& parts, const char* table, const Channel& layer,
              std::vector<Channel>& channels) {
  for (Part& part : parts) {
    addChannels(part,
                {fmt::format("{}{}.{}.", layer.id, table, part.name),
                 fmt::format("{}, {}", layer.owner, part.name), table, layer.layer},
                channels);
  }
}

}  // namespace

std::vector<Channel> channelsOf(Scene& scene) {
  std::vector<Channel> channels;
  addChannels(scene, {.label = "scene"}, channels);
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    Layer& layer = scene.layers[i];
    const Channel owner{"layer." + layer.name + ".", layer.name, "layer", i};
    addChannels(layer, owner, channels);
    addParts(layer.forces, "force", owner, channels);
    addParts(layer.obstacles, "obstacle", owner, channels);
  }
  return channels;
}

}  // namespace spindrift::ui
