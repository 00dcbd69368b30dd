#pragma once

#include <span>

#include "scene/animation.hpp"
#include "scene/parameters.hpp"

// Editing a track. Each edit leaves one that a file could hold: in order, and within its limits.
namespace spindrift {

/// Places among a track's keys, rising.
using KeyPicks = std::vector<std::size_t>;

/// The time at which values are shown and keyed.
struct KeyCursor {
  Moment moment;
  double frame = 1.0 / 60;  ///< In seconds.

  /// The time of the nearest frame, with few enough digits to read well in a file.
  [[nodiscard]] double snapped(double seconds) const;
  /// Where it stands among a track's keys, which may be repeating.
  [[nodiscard]] double timeIn(const Track& track) const;
  [[nodiscard]] std::optional<std::size_t> keyIn(const Track& track) const;
};

/// The track's value there, within the limits.
Value valueWithin(const Track& track, const Spec& spec, Moment moment);

/// Makes the track have this value at the cursor: by a key there, or by moving a wave as a whole.
void setValue(Track& track, const Spec& spec, const KeyCursor& cursor, const Value& value);
/// Moves the whole of an animation.
void shiftValues(Track& track, const Spec& spec, const Value& by);
/// Shrinks a wave that would swing past the limits.
void limitSwing(Track& track, const Spec& spec);

/// A key at the cursor that holds the value which the track has there. Returns its place.
std::optional<std::size_t> addKey(Track& track, const Spec& spec, const KeyCursor& cursor);
/// Without its last key, a track keeps the value that it had at `moment`.
void removeKeys(Track& track, const KeyPicks& picks, Moment moment);
/// Puts keys, which are in order, among the others, and returns their places. Others that lie
/// nearer to one than `slack` give way to it. If they would be too many, nothing is done.
KeyPicks mergeKeys(Track& track, const Spec& spec, std::span<const Key> keys, double slack);
/// Takes the picked keys out, and merges `keys` in.
KeyPicks replaceKeys(Track& track, const Spec& spec, const KeyPicks& picks,
                     std::span<const Key> keys, double slack);

std::vector<Key> pickedKeys(const Track& track, const KeyPicks& picks);
/// The places of the keys from one time to another, as a range.
std::pair<std::size_t, std::size_t> keysBetween(const Track& track, double from, double to);

/// Removes at least half of the picked keys, those that matter least, and returns the places of the
/// rest. If that shows, curves join them.
KeyPicks thinOut(Track& track, const KeyPicks& picks);

}  // namespace spindrift
