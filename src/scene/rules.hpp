#pragma once

#include <algorithm>

#include "scene/scene.hpp"

// What a scene must keep to as a whole, however it was made.
namespace spindrift {

constexpr std::size_t maxSceneImagePixels = std::size_t{128} << 20;

/// Whether two layers, forces or obstacles of one list share a name.
template <class Named>
bool hasDuplicateNames(const std::vector<Named>& list) {
  return std::ranges::any_of(list, [&](const Named& one) {
    return std::any_of(&one + 1, list.data() + list.size(),
                       [&](const Named& other) { return other.name == one.name; });
  });
}

/// Both throw an InputError if the images are over the limit.
void requireImageBudget(std::size_t pixels);
void requireImageBudget(Scene scene);

}  // namespace spindrift
