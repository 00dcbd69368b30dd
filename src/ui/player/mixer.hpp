#pragma once

#include "ui/player/timeline_mixer.hpp"

namespace spindrift::ui {

/// Works the decks for the open show. In a live set, a scene changes when it is asked to, and fades
/// by the clock. A show that plays by its timeline is left to the TimelineMixer.
class Mixer {
 public:
  Mixer(Hardware hardware, const Scene& scene) : decks(std::move(hardware), scene) {}

  /// Cues the show's next scene, and changes to it once that is due. While the current document is
  /// `held`, no other takes its place.
  void followShow(Workspace& workspace, bool held);

  /// Whether the cross-fade's picture is still to change.
  [[nodiscard]] bool working() const {
    return decks.state() == Decks::State::fading &&
           !(timeline_.usesSpare() && decks.spareIsPaused());
  }

  Decks decks;

 private:
  void followSetList(Workspace& workspace, const Document* next);

  TimelineMixer timeline_;
  Stopwatch sinceFollowed_;
  std::uint64_t cuedRevision_ = 0;  ///< Of the set's document that the spare has, or 0.
  double fadeSeconds_ = 0;
  Stopwatch sinceChange_;
};

}  // namespace spindrift::ui
