#pragma once

#include <algorithm>

#include "scene/scene.hpp"

// Limits that apply to a whole scene, whether it was read from a file or edited.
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

/// Both overloads throw an InputError if the images exceed maxSceneImagePixels in total.
void requireImageBudget(std::size_t pixels);
void requireImageBudget(Scene scene);

}  // namespace spindrift
