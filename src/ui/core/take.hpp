#pragma once

#include <map>
#include <optional>

#include "sim/timeline.hpp"

namespace spindrift::ui {

/// Adds a key to a recording, and returns by how many that has grown. While a value stands still,
/// its last key moves on.
int recordKey(Track& track, const Key& key);

/// The pointer's path, and the values of MIDI and OSC controls, while they are being recorded.
class Take {
 public:
  /// The pointer up to `last`: where the mouse held it, and elsewhere by the scene's script.
  static Take of(const Scene& scene, const PointerRecording& recording, std::int64_t last);

  Take() = default;
  /// It also records the controls that this scene's values follow.
  explicit Take(Scene scene);

  /// Where the mouse takes or leaves the pointer, that jumps and drags no particles along.
  void add(double seconds, const Pointer& pointer, bool byMouse);
  /// `playedAt` is the time by which `played` knows that moment.
  void addControls(double seconds, const Signals& played, double playedAt);

  [[nodiscard]] bool begun() const { return !path_.keys.empty(); }
  [[nodiscard]] double seconds() const { return begun() ? path_.keys.back().at : 0; }
  [[nodiscard]] bool full() const { return keys_ >= maxKeys; }

  /// The scene with this take as its pointer's script and its controls' keys, and long enough to
  /// hold it. Nothing if the take has no length.
  [[nodiscard]] std::optional<Scene> appliedTo(Scene scene) const;

  /// The live sound that is being written to a file, if any. It has yet to be analysed.
  Audio sound;
  double soundBegan = 0;  ///< By the clock of the audio capture.

 private:
  struct Control {
    Track track;
    std::size_t followers = 0;  ///< Each gets a copy of the keys.
  };

  void addKey(Track& track, const Key& key, std::size_t copies = 1) {
    keys_ += copies * recordKey(track, key);
  }

  Track path_;
  Track pressed_;
  std::map<Signal, Control> controls_;
  std::size_t keys_ = 0;
  bool byMouse_ = false;
  bool touched_ = false;
};

}  // namespace spindrift::ui
