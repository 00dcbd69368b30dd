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

/// The tracks of one property. A range whose ends are equal counts as one track.
std::vector<FoundTrack> rowsOf(const Member& member, Channels wanted) {
  std::vector<FoundTrack> found;
  const auto add = [&](std::size_t stop, const char* end, Track* track, Track* twin = nullptr) {
    if (wanted == Channels::all || track->animated()) {
      found.push_back({(stop > 0 ? fmt::format(" {}", stop) : "") + end, track, twin});
    }
  };
  const std::vector<Range*> ranges = rangesOf(member);
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const std::size_t stop = ranges.size() > 1 ? i + 1 : 0;
    if (ranges[i]->varies()) {
      add(stop, " min", &ranges[i]->min);
      add(stop, " max", &ranges[i]->max);
    } else {
      add(stop, "", &ranges[i]->min, &ranges[i]->max);
    }
  }
  for (Track* track : ranges.empty() ? tracksOf(member) : std::vector<Track*>()) {
    add(0, "", track);
  }
  return found;
}

/// What the channels of one scene, layer, force, obstacle or overlay have in common.
struct ChannelOwner {
  const char* table;
  std::string idPrefix{};
  KeyOwner item{};
  std::size_t keyStart = 0;
  std::string name{};
  std::int64_t dimensions = 3;
};

template <class Object>
void addChannels(Object& object, const ChannelOwner& owner, Channels wanted,
                 std::vector<Channel>& channels) {
  for (const Section& section : sectionsOf(object)) {
    for (const Property& each : section.properties) {
      const Property property = inDimensions(owner.dimensions, each);
      if (!property.applies) {
        continue;
      }
      for (const FoundTrack& found : rowsOf(property.member, wanted)) {
        const std::string path = fmt::format(
            "{}.{}", section.key.empty() ? owner.table : section.key, property.spec.key);
        channels.push_back({fmt::format("{}{}{}", owner.idPrefix, keyOf(path), found.part),
                            owner.name, fullLabelOf(path) + found.part, owner.item, owner.keyStart,
                            property.spec, found.track, found.twin});
      }
    }
  }
}

}  // namespace

std::vector<Channel> channelsOf(Scene& scene, Channels wanted) {
  std::vector<Channel> channels;
  addChannels(scene, {"scene"}, wanted, channels);
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    Layer& layer = scene.layers[i];
    const std::string prefix = "layer." + layer.name;
    const auto addParts = [&](auto& parts, const char* table) {
      for (auto& part : parts) {
        addChannels(part,
                    {table,
                     fmt::format("{}.{}.{}.", prefix, table, part.name),
                     {i},
                     prefix.size(),
                     part.name,
                     layer.dimensions},
                    wanted, channels);
      }
    };
    addChannels(layer, {"layer", prefix + ".", {i}, prefix.size(), "", layer.dimensions}, wanted,
                channels);
    addParts(layer.forces, "force");
    addParts(layer.obstacles, "obstacle");
  }
  for (std::size_t i = 0; i < scene.overlays.size(); ++i) {
    const std::string prefix = "overlay." + scene.overlays[i].name;
    addChannels(scene.overlays[i], {"overlay", prefix + ".", {.overlay = i}, prefix.size()}, wanted,
                channels);
  }
  return channels;
}

}  // namespace spindrift::ui
