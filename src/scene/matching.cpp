#include "scene/matching.hpp"

#include <algorithm>

#include "scene/parameters.hpp"

namespace spindrift {

namespace {

/// Members are looked up by key, as a layer's formula parameters can be added and removed.
const Member* memberOf(const Section& section, std::string_view key) {
  const auto found = std::ranges::find(section.properties, key, [](auto& f) { return f.spec.key; });
  return found != section.properties.end() ? &found->member : nullptr;
}

template <class Object>
void takeUnedited(Object& other, Object& before, Object& after) {
  const std::vector<Section> theirs = sectionsOf(other);
  const std::vector<Section> old = sectionsOf(before);
  const std::vector<Section> edited = sectionsOf(after);
  for (std::size_t s = 0; s < edited.size(); ++s) {
    for (const Property& property : edited[s].properties) {
      const Member* was = memberOf(old[s], property.spec.key);
      const Member* wanted = memberOf(theirs[s], property.spec.key);
      if (was != nullptr && wanted != nullptr && sameValue(*was, property.member)) {
        copyValue(*wanted, property.member);
      }
    }
  }
}

template <class Item>
void takeUnedited(std::vector<Item>& other, std::vector<Item>& before, std::vector<Item>& after) {
  const auto matches = matchByName(before, after);
  for (std::size_t i = 0; i < after.size() && other.size() == before.size(); ++i) {
    if (const std::optional<std::size_t> place = matches[i]) {
      if constexpr (std::is_same_v<Item, Layer>) {
        takeUnedited(other[*place].forces, before[*place].forces, after[i].forces);
        takeUnedited(other[*place].obstacles, before[*place].obstacles, after[i].obstacles);
      } else if constexpr (requires { after[i].kind; }) {
        if (other[*place].kind != after[i].kind) {
          continue;
        }
      }
      takeUnedited(other[*place], before[*place], after[i]);
    }
  }
}

}  // namespace

Scene withEdits(Scene other, Scene before, Scene after) {
  takeUnedited(other.layers, before.layers, after.layers);
  takeUnedited(other.overlays, before.overlays, after.overlays);
  takeUnedited(other, before, after);
  after.controls = after.controls == before.controls ? other.controls : after.controls;
  after.cues = after.cues == before.cues ? other.cues : after.cues;
  after.audio.song = after.audio.file == other.audio.file ? other.audio.song : after.audio.song;
  return after;
}

}  // namespace spindrift
