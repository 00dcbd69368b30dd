#pragma once

#include "ui/player/decks.hpp"

namespace spindrift::ui {

/// Works the decks for a show that plays by its timeline, where cues and fades follow the playhead.
class TimelineMixer {
 public:
  void follow(Workspace& workspace, Decks& decks);
  /// Whether the spare has one of the timeline's cues.
  [[nodiscard]] bool usesSpare() const { return cued_.has_value(); }

 private:
  void changeOnTime(Workspace& workspace, Decks& decks, std::optional<std::size_t> place);
  void playOutgoing(Workspace& workspace, Decks& decks, const CueMix& mix);
  void cue(const Workspace& workspace, Decks& decks, const CuedDocument& cued, double showSeconds);
  [[nodiscard]] bool hasCued(const Decks& decks, const CuedDocument& cued) const;

  std::optional<CuedDocument> cued_;
  double cuedFor_ = 0;  ///< The time in the show at which the spare stands ready.
  double lead_ = 0;     ///< How far ahead of the playhead a late cue was last made ready.
  bool late_ = false;
  std::uint64_t followedSeek_ = 0;
};

}  // namespace spindrift::ui
