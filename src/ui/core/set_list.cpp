#include "ui/core/set_list.hpp"

#include <algorithm>

namespace spindrift::ui {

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
  return wanted_ ? wanted_ : neighbourOf(place_, 1);
}

void SetList::go(std::size_t place) {
  if (place < entries.size()) {
    entries[place].broken = false;
    wanted_ = place;
    direction_ = 1;
  }
}

void SetList::step(int by) {
  wanted_ = neighbourOf(wanted_.value_or(place_), by);
  direction_ = by;
}

void SetList::skip(std::size_t place) {
  entries.at(place).broken = true;
  wanted_ = wanted_ == place ? neighbourOf(place, direction_) : wanted_;
}

void SetList::arriveAt(std::size_t place) {
  // A file that was broken may have been mended by the time that its turn comes again.
  for (Entry& entry : entries) {
    entry.broken = entry.broken && place > place_;
  }
  place_ = place;
  wanted_.reset();
  secondsPlayed = 0;
}

void SetList::swap(std::size_t first, std::size_t second) {
  std::swap(entries.at(first), entries.at(second));
  place_ = place_ == first ? second : place_ == second ? first : place_;
  wanted_.reset();
  loading.cancel();
}

void SetList::remove(std::size_t place) {
  entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(place));
  place_ -= place <= place_ && place_ > 0 ? 1 : 0;
  wanted_.reset();
  loading.cancel();
}

}  // namespace spindrift::ui
