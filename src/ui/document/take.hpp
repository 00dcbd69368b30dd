#pragma once

#include <optional>
#include <set>

#include "sim/timeline.hpp"

namespace spindrift::ui {

/// The pointer's path, and what MIDI and OSC play, while they are being recorded.
class Take {
 public:
  /// The pointer up to `last`: by the performance, and elsewhere by the scene's script.
  static Take of(const Scene& scene, const PointerRecording& performance, std::int64_t last);

  explicit Take(const std::set<Signal>& controls = {});

  /// The pointer leaps, and drags nothing along, where a hand comes or goes.
  void add(double seconds, const Pointer& pointer, bool byHand);
  void addControls(double seconds, const Signals& played);

  [[nodiscard]] bool begun() const { return !path_.keys.empty(); }
  [[nodiscard]] double seconds() const { return begun() ? path_.keys.back().at : 0; }
  [[nodiscard]] bool full() const { return keys_ >= maxKeys; }
  /// The scene with this take as its pointer's script and its controls' keys, unless the take has
  /// no length.
  [[nodiscard]] std::optional<Scene> performedIn(Scene scene) const;

 private:
  void addKey(Track& track, const Key& key);

  Track path_;
  Track pressed_;
  std::map<Signal, Track> controls_;
  std::size_t keys_ = 0;
  bool byHand_ = false;
  bool touched_ = false;
};

}  // namespace spindrift::ui
