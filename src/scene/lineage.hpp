#pragma once

#include <algorithm>
#include <optional>

#include "scene/scene.hpp"

// Which parts of one version of a scene carry on in another.
namespace spindrift {

/// The old item that each new one continues: its namesake, or else one renamed in place.
template <class Named>
std::vector<std::optional<std::size_t>> ancestorsOf(const std::vector<Named>& before,
                                                    const std::vector<Named>& after) {
  const auto placeOf = [](const std::vector<Named>& list,
                          const Named& wanted) -> std::optional<std::size_t> {
    const auto found = std::find_if(list.begin(), list.end(),
                                    [&](const Named& item) { return item.name == wanted.name; });
    return found == list.end() ? std::nullopt : std::optional<std::size_t>(found - list.begin());
  };
  std::vector<std::optional<std::size_t>> places;
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto namesake = placeOf(before, after[i]);
    const bool renamed = !namesake && i < before.size() && !placeOf(after, before[i]);
    std::optional<std::size_t> place = renamed ? i : namesake;
    if constexpr (requires { after[i].kind; }) {
      place = place && before[*place].kind == after[i].kind ? place : std::nullopt;
    }
    places.push_back(place);
  }
  return places;
}

/// Makes the edits that led from `before` to `after` on `other` instead, which has the layers,
/// forces and obstacles of `before`, and may differ in any value.
Scene withEdits(Scene other, Scene before, Scene after);

}  // namespace spindrift
