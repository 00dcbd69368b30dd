#pragma once

#include <map>

#include "scene/parameters.hpp"

namespace spindrift::ui {

/// What the rules need to know beyond the two scenes.
struct EditRules {
  /// How many particles fit in memory.
  std::int64_t mostParticles = maxCount;
  /// The edit shares out a new total, as `--count` does, so each layer keeps its brightness.
  bool scalesCounts = false;

  /// The rules set this if they did something that the user would not expect.
  std::string notice{};
  /// The rules set this if the edit shows only when the scene plays from its start.
  bool needsRestart = false;

  /// A layer's count and reference count before the user began to change the count.
  struct CountOrigin {
    std::int64_t count = 0;
    std::int64_t reference = 0;
    std::int64_t adjusted = -1;  ///< The last reference count that the rules set.
  };
  /// By layer identity. The rules keep these, so that a count which returns has its old brightness.
  std::map<std::uint64_t, CountOrigin> countOrigins{};
};

/// The scene that results when the user changes `before` into `edited`: their own change, and the
/// further changes without which it would seem not to work. An edit that could not be played, or
/// saved and opened again, is an InputError.
Scene applyEdit(const Scene& before, Scene edited, EditRules& rules);

/// Throws that InputError if `next` cannot take the place of `playing`.
void requirePlayable(const Scene& playing, const Scene& next, std::int64_t mostParticles);

/// The name itself if no sibling has it, or else the next in line, as sparks3 follows sparks2.
template <class Named>
std::string nameForCopy(const std::string& name, const std::vector<Named>& siblings) {
  const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return unusedName(name, siblings) == name
             ? name
             : unusedName(stem.empty() || stem.size() + 2 > maxNameBytes ? "copy" : stem, siblings);
}

/// Gives an identity to each layer that has none, or has that of an earlier one.
void assignIdentities(Scene& scene);

/// Makes each draft of a formula its code, if it is valid.
void adoptValidDrafts(Scene& scene);
void dropDrafts(Scene& scene);

}  // namespace spindrift::ui
