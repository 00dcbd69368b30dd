#pragma once

#include <span>

#include "scene/animation.hpp"
#include "scene/parameters.hpp"

// Track editing. Every edit keeps the keys in order and within limits, so the track can be saved.
namespace spindrift {

/// Indices of a track's keys, in ascending order.
using KeyPicks = std::vector<std::size_t>;

/// The time at which values are shown and new keys are added.
struct KeyCursor {
  Moment moment;
  double frame = 1.0 / 60;  ///< The length of a frame, in seconds.

  /// The time of the nearest frame, cut to four decimals so that it reads well in a file.
  [[nodiscard]] double snapped(double seconds) const;
  /// The cursor's time on the track's keys, wrapped if they repeat.
  [[nodiscard]] double timeIn(const Track& track) const;
  [[nodiscard]] std::optional<std::size_t> keyIn(const Track& track) const;
};

/// The track's value at `moment`, clamped to the limits of `spec`.
Value valueWithin(const Track& track, const Spec& spec, Moment moment);

/// Sets the value at the cursor. A keyed track gets a key there, and a wave or signal is shifted.
void setValue(Track& track, const Spec& spec, const KeyCursor& cursor, const Value& value);
/// Adds `by` to every value of the track.
void shiftValues(Track& track, const Spec& spec, const Value& by);
/// Scales a track of vectors in pixels about a point, and rounds it to whole ones.
void scaleValues(Track& track, glm::dvec2 factor, glm::dvec2 about);
/// Reduces a wave's amplitude until it stays within the limits.
void limitSwing(Track& track, const Spec& spec);

/// Draws in the handles of any key whose ease or path could lead outside the limits.
void limitHandles(Track& track, const Spec& spec);
bool handlesStayWithin(Track track, const Spec& spec);
/// The most by which an ease's handle may overshoot, as a share of the change between two keys.
constexpr double maxOvershoot = 4;

/// Adds a key with the current value at the cursor, unless one is there, and returns its index.
std::optional<std::size_t> addKey(Track& track, const Spec& spec, const KeyCursor& cursor);
/// If no key is left, the track becomes a constant with the value that it had at `moment`.
void removeKeys(Track& track, const KeyPicks& picks, Moment moment);
/// Inserts sorted keys and returns their indices. Existing keys less than `slack` seconds from a
/// new one are removed. If the result would exceed maxKeys, nothing changes.
KeyPicks mergeKeys(Track& track, const Spec& spec, std::span<const Key> keys, double slack);
/// Removes the picked keys, then calls mergeKeys().
KeyPicks replaceKeys(Track& track, const Spec& spec, const KeyPicks& picks,
                     std::span<const Key> keys, double slack);

std::vector<Key> pickedKeys(const Track& track, const KeyPicks& picks);
/// The half-open range of indices of the keys with times from `from` to `to` inclusive.
std::pair<std::size_t, std::size_t> keysBetween(const Track& track, double from, double to);

/// Tries to remove at least half of the picked keys, least significant first, and returns the
/// indices of the rest. If the change would be visible, linear keys become curves.
KeyPicks thinOut(Track& track, const KeyPicks& picks);

}  // namespace spindrift
