#include "ui/core/set_list.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "scene/show.hpp"
#include "ui/core/document.hpp"

namespace spindrift::ui {

void SetList::follow(std::span<const Cue> cues) {
  const auto isEntryOf = [](const Cue& cue, const Entry& entry) {
    return cue.id.number == entry.cue && cue.scene == entry.source;
  };
  if (std::ranges::equal(cues, entries, isEntryOf)) {
    return;
  }
  const std::uint64_t current = place_ < entries.size() ? entries[place_].cue : 0;
  entries = vectorOf<Entry>(cues, [&](const Cue& cue) {
    const auto kept = std::ranges::find_if(entries, std::bind_front(isEntryOf, cue));
    std::error_code none;
    return kept != entries.end()
               ? *kept
               : Entry{cue.id.number,
                       cue.scene,
                       {},
                       namesSceneFile(cue.scene) && !std::filesystem::exists(cue.scene, none)};
  });
  place_ =
      placeOf(current).value_or(std::max<std::size_t>(std::min(place_, entries.size()), 1) - 1);
  wanted_.reset();
}

std::optional<std::size_t> SetList::placeOf(std::uint64_t cue) const {
  const auto found = std::ranges::find(entries, cue, &Entry::cue);
  return found != entries.end() ? std::optional<std::size_t>(found - entries.begin())
                                : std::nullopt;
}

std::optional<std::size_t> SetList::find(const Document& document) const {
  const auto holdsIt = [&](const Entry& entry) { return entry.document.lock().get() == &document; };
  const auto first = std::ranges::find_if(entries, holdsIt);
  return first == entries.end() ? std::nullopt
         : wanted_ && holdsIt(entries[*wanted_])
             ? wanted_
             : std::optional<std::size_t>(first - entries.begin());
}

std::optional<std::size_t> SetList::placeOf(const Document& document) const {
  return place_ < entries.size() && entries[place_].document.lock().get() == &document
             ? std::optional(place_)
             : std::nullopt;
}

std::optional<std::size_t> SetList::neighbourOf(std::size_t place, int by) const {
  for (std::size_t tries = 0; tries < entries.size(); ++tries) {
    place = (place + entries.size() + by) % entries.size();
    if (!entries[place].broken) {
      return place;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> SetList::next() const {
  const std::optional<std::size_t> chosen = wanted_ ? wanted_ : placeOf(standingBy_);
  return chosen ? chosen : neighbourOf(place_, 1);
}

std::optional<std::size_t> SetList::startedByHand() const {
  const bool waits = show && place_ < show->scene().cues.size() && sceneStart > 0 &&
                     firstWaitingCue(show->scene()) && show->scene().cues[place_].at == Cue::waits;
  return waits ? std::optional(place_) : std::nullopt;
}

void SetList::go(std::size_t place, Arrival arrival) {
  if (place < entries.size()) {
    entries[place].broken = false;
    wanted_ = place;
    arrival_ = arrival;
    direction_ = 1;
  }
}

void SetList::step(int by) {
  wanted_ = by > 0 && !wanted_ ? next() : neighbourOf(wanted_.value_or(place_), by);
  arrival_ = Arrival::crossFade;
  direction_ = by;
}

void SetList::skip(std::size_t place) {
  entries.at(place).broken = true;
  standingBy_ = standingBy_ == entries[place].cue ? 0 : standingBy_;
  wanted_ = wanted_ == place ? neighbourOf(place, direction_) : wanted_;
}

void SetList::arriveAt(std::size_t place) {
  // A file that was broken may have been mended by the time that its turn comes again.
  for (Entry& entry : entries) {
    entry.broken = entry.broken && place > place_;
  }
  place_ = place;
  wanted_.reset();
  standingBy_ = 0;
  secondsPlayed = 0;
}

}  // namespace spindrift::ui
