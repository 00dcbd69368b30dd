#include "ui/core/channels.hpp"

#include <fmt/format.h>

#include "ui/core/labels.hpp"

namespace spindrift::ui {

namespace {

struct FoundTrack {
  std::string part;
  Track* track;
  Track* twin = nullptr;
};

/// The animated tracks of one property. A range whose ends are equal counts as one track.
std::vector<FoundTrack> animatedTracksOf(const Member& member) {
  std::vector<FoundTrack> found;
  const std::vector<Range*> ranges = rangesOf(member);
  for (int number = 1; Range * range : ranges) {
    const std::string part = ranges.size() > 1 ? fmt::format(" {}", number++) : "";
    if (range->varies()) {
      found.insert(found.end(), {{part + " min", &range->min}, {part + " max", &range->max}});
    } else {
      found.push_back({part, &range->min, &range->max});
    }
  }
  for (Track* track : ranges.empty() ? tracksOf(member) : std::vector<Track*>()) {
    found.push_back({"", track});
  }
  std::erase_if(found, [](const FoundTrack& each) { return !each.track->animated(); });
  return found;
}

/// `owner` gives the prefix of each id, the names to show, and the layer that the object is in.
template <class Object>
void addChannels(Object& object, const Channel& owner, std::vector<Channel>& channels) {
  for (const Section& section : sectionsOf(object)) {
    for (const Property& property : section.properties) {
      if (!property.applies) {
        continue;
      }
      for (const FoundTrack& found : animatedTracksOf(property.member)) {
        const std::string key =
            fmt::format("{}{}{}", section.key, section.key.empty() ? "" : ".", property.spec.key);
        const std::string path = section.key.empty() ? owner.label + "." + key : key;
        channels.push_back(
            {owner.id + key + found.part, owner.layer ? owner.owner : std::string(section.key),
             labelOf(path) + found.part, owner.layer, property.spec, found.track, found.twin});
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
