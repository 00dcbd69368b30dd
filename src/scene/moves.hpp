#pragma once

#include <optional>

#include "scene/key_path.hpp"

// Moves are recorded edits. A simulation makes them again as it plays, just as the window did.
namespace spindrift {

inline bool hasMoves(const Scene& scene) { return !scene.moves->empty(); }

/// The property that a move sets. Throws an InputError if the scene lacks the key, or if that names
/// a file or fixes the scene's time or size.
Property movedProperty(Scene& scene, const std::string& key);

/// The scene after the moves up to this time.
Scene afterMoves(Scene scene, double seconds);
/// Whether any move lies after one of these times, and not after the other.
bool movesBetween(const Scene& scene, double first, double second);

/// Adds the moves that turn `before` into `after` at this time. Returns the bytes that they take in
/// a file, or nothing if no moves can do that.
std::optional<std::size_t> addMoves(std::vector<Move>& moves, Scene before, Scene after,
                                    double seconds);

/// Makes the moves of `after` follow what was renamed since `before`, and removes those of keys
/// that it no longer has. Returns whether any were removed.
bool retargetMoves(Scene before, Scene& after, const EarlierPlaces& earlier);

}  // namespace spindrift
