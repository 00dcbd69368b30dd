#include "ui/core/key_editor.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numeric>

#include "base/error.hpp"

namespace spindrift::ui {

namespace {

constexpr const char* noRow = "none";

const Channel* find(const std::vector<Channel>& channels, const std::string& id) {
  const auto found = std::find_if(channels.begin(), channels.end(),
                                  [&](const Channel& channel) { return channel.id == id; });
  return found == channels.end() ? nullptr : &*found;
}

bool takesKeys(const Channel* channel, Arity arity) {
  return channel != nullptr &&
         (channel->spec.arity == arity || (isVector(channel->spec.arity) && isVector(arity))) &&
         !channel->track->driven();
}

/// The row of a layer or overlay that has the same key as the row `id` of any other.
const Channel* sameKeyIn(const std::vector<Channel>& rows, const KeyOwner& item,
                         std::string_view id) {
  const std::string_view table = item.overlay ? "overlay." : "layer.";
  const auto keyStart = std::min(id.find('.', table.size()), id.size());
  const auto found = std::ranges::find_if(rows, [&](const Channel& row) {
    return row.item == item && id.starts_with(table) &&
           row.id.substr(row.keyStart) == id.substr(keyStart);
  });
  return found != rows.end() ? &*found : nullptr;
}

}  // namespace

void KeyEditor::open(Scene& scene, std::uint64_t edition, const KeyCursor& cursor) {
  cursor_ = cursor;
  if (edition == edition_) {
    return;
  }
  std::vector<Channel> channels = channelsOf(scene);
  for (const Channel& channel : channels) {
    if (edition_ != 0 && channels.size() > channels_.size() &&
        find(channels_, channel.id) == nullptr) {
      activate(channel);
    }
  }
  edition_ = edition;
  channels_ = std::move(channels);
  std::erase_if(picks_, [&](const auto& entry) {
    const Channel* channel = find(channels_, entry.first);
    return channel == nullptr || channel->track->keys.size() != entry.second.of;
  });
}

const Channel* KeyEditor::active() const {
  const Channel* channel = find(channels_, active_);
  return channel != nullptr || channels_.empty() || active_ == noRow ? channel : &channels_.front();
}

void KeyEditor::follow(const Selection& selection) {
  if (selection.focus == Focus::keys) {
    return;
  }
  pickNone();
  if (const Channel* row = active();
      row == nullptr || (row->item != KeyOwner() && row->item != selection.item())) {
    const auto first = std::ranges::find(channels_, selection.item(), &Channel::item);
    active_ = first != channels_.end() ? first->id : noRow;
  }
}

const KeyPicks& KeyEditor::picksOf(const Channel& channel) const {
  static const KeyPicks none;
  const auto found = picks_.find(channel.id);
  return found == picks_.end() ? none : found->second.keys;
}

bool KeyEditor::isPicked(const Channel& channel, std::size_t key) const {
  const KeyPicks& picks = picksOf(channel);
  return std::binary_search(picks.begin(), picks.end(), key);
}

std::size_t KeyEditor::pickCount() const {
  std::size_t count = 0;
  for (const auto& [id, picked] : picks_) {
    count += picked.keys.size();
  }
  return count;
}

const Channel* KeyEditor::firstPicked() const {
  return picks_.empty() ? nullptr : find(channels_, picks_.begin()->first);
}

void KeyEditor::setPicks(const Channel& channel, KeyPicks keys) {
  if (keys.empty()) {
    picks_.erase(channel.id);
  } else {
    picks_[channel.id] = {std::move(keys), channel.track->keys.size()};
  }
}

void KeyEditor::pick(const Channel& channel, const KeyPicks& keys) {
  const KeyPicks& before = picksOf(channel);
  KeyPicks both;
  std::set_union(before.begin(), before.end(), keys.begin(), keys.end(), std::back_inserter(both));
  setPicks(channel, std::move(both));
}

void KeyEditor::unpick(const Channel& channel, std::size_t key) {
  KeyPicks keys = picksOf(channel);
  std::erase(keys, key);
  setPicks(channel, std::move(keys));
}

void KeyEditor::pickRow(const Channel& channel) {
  KeyPicks keys(channel.track->keys.size());
  std::iota(keys.begin(), keys.end(), 0);
  setPicks(channel, std::move(keys));
}

void KeyEditor::pickAll() {
  for (const Channel& channel : channels_) {
    pickRow(channel);
  }
}

void KeyEditor::add(const Channel& channel, const KeyCursor& at) {
  if (channel.track->driven()) {
    return;
  }
  if (const std::optional<std::size_t> key = addKey(*channel.track, channel.spec, at)) {
    channel.changed();
    pickNone();
    setPicks(channel, {*key});
    activate(channel);
  }
}

void KeyEditor::addAtCursor() {
  if (const Channel* channel = active()) {
    add(*channel, cursor_);
  }
}

void KeyEditor::removePicked() {
  for (const Channel& channel : channels_) {
    removeKeys(*channel.track, picksOf(channel), cursor_.moment);
    channel.changed();
  }
  pickNone();
}

std::optional<Ease> KeyEditor::sharedEase() const {
  std::optional<Ease> shared;
  for (const Channel& channel : channels_) {
    for (const std::size_t key : picksOf(channel)) {
      const Ease ease = channel.track->keys[key].ease;
      if (shared.value_or(ease) != ease) {
        return std::nullopt;
      }
      shared = ease;
    }
  }
  return shared;
}

void KeyEditor::setEase(Ease ease) {
  for (const Channel& channel : channels_) {
    for (const std::size_t key : picksOf(channel)) {
      channel.track->keys[key].ease = ease;
    }
    channel.changed();
  }
}

void KeyEditor::setEaseHandle(const Channel& channel, std::size_t key, int component, bool arriving,
                              glm::dvec2 shares) {
  const auto tidy = [](glm::dvec2 handle) {
    return glm::vec2(
        glm::round(glm::clamp(handle, {0, -maxOvershoot}, {1, 1 + maxOvershoot}) * 100.0) / 100.0);
  };
  std::vector<Key>& keys = channel.track->keys;
  const BezierHandles were = easeHandlesOf(keys, key, component);
  keys[key].handles = {tidy(arriving ? glm::dvec2(were.leaving) : shares),
                       tidy(arriving ? shares : glm::dvec2(were.arriving))};
  keys[key].ease = Ease::bezier;
  channel.changed();
}

void KeyEditor::rewrite(const Key& key) {
  const Channel& channel = *firstPicked();
  const KeyPicks picks = picksOf(channel);
  Track& track = *channel.track;
  if (Key& old = track.keys[picks.front()]; old.at == key.at) {
    old = key;  // Sorting again could swap two keys that have the same time.
    track.value = track.keys.front().value;
  } else {
    setPicks(channel, replaceKeys(track, channel.spec, picks, {&key, 1}, 0));
  }
  channel.changed();
}

void KeyEditor::thinOut() {
  if (pickCount() < 3 && active() != nullptr) {
    pickRow(*active());
  }
  for (const Channel& channel : channels_) {
    setPicks(channel, spindrift::thinOut(*channel.track, picksOf(channel)));
    channel.changed();
  }
}

TimeSpan KeyEditor::pickedSpan() const {
  TimeSpan span{maxSeconds, 0};
  for (const Channel& channel : channels_) {
    if (const KeyPicks& picks = picksOf(channel); !picks.empty()) {
      span = {std::min(span.from, channel.track->keys[picks.front()].at),
              std::max(span.to, channel.track->keys[picks.back()].at)};
    }
  }
  return span;
}

void KeyEditor::stretchTo(double length) {
  const TimeSpan span = pickedSpan();
  for (const Channel& channel : channels_) {
    const KeyPicks picks = picksOf(channel);
    if (picks.empty() || span.length() <= 0) {
      continue;
    }
    std::vector<Key> keys = pickedKeys(*channel.track, picks);
    for (Key& key : keys) {
      key.at = std::round((span.from + (key.at - span.from) * length / span.length()) * 1e6) / 1e6;
    }
    setPicks(channel, replaceKeys(*channel.track, channel.spec, picks, keys, 0));
    channel.changed();
  }
}

KeyClipboard KeyEditor::copy() const {
  KeyClipboard clipboard;
  for (const Channel& channel : channels_) {
    if (!picksOf(channel).empty()) {
      clipboard[channel.id] = {pickedKeys(*channel.track, picksOf(channel)), channel.spec.arity};
    }
  }
  return clipboard;
}

/// A key that lies on a frame snaps to a frame. Other keys, such as a take's, keep their spacing.
double KeyEditor::shifted(double at, double seconds) const {
  const bool onFrame = std::abs(cursor_.snapped(at) - at) < 2e-4;
  return seconds == 0 ? at : onFrame ? cursor_.snapped(at + seconds) : at + seconds;
}

void KeyEditor::paste(const KeyClipboard& clipboard, const std::vector<Channel>& rows,
                      const Selection& selection, const KeyCursor& cursor) {
  cursor_ = cursor;
  double first = maxSeconds;
  for (const auto& [id, clip] : clipboard) {
    first = std::min(first, clip.keys.front().at);
  }
  pickNone();
  for (auto [id, clip] : clipboard) {
    const Channel* own = find(rows, id);
    const Channel* inSelected = sameKeyIn(rows, selection.item(), id);
    const std::array candidates =
        selection.focus == Focus::keys
            ? std::array{clipboard.size() == 1 ? find(rows, active_) : nullptr, own, inSelected}
            : std::array{inSelected, own, own};
    const auto taker = std::ranges::find_if(
        candidates, [arity = clip.arity](const Channel* row) { return takesKeys(row, arity); });
    if (taker == candidates.end()) {
      continue;
    }
    const Channel* target = *taker;
    for (Key& key : clip.keys) {
      key.at = shifted(key.at, cursor_.snapped(cursor_.moment.seconds) - first);
    }
    setPicks(*target, mergeKeys(*target->track, target->spec, clip.keys, cursor_.frame / 4));
    target->changed();
  }
  if (picks_.empty()) {
    throw InputError(
        "no row takes these keys; give a value of their kind a key, and click its row");
  }
}

void KeyEditor::beginDrag() {
  beforeDrag_.clear();
  for (const Channel& channel : channels_) {
    if (!picksOf(channel).empty()) {
      beforeDrag_[channel.id] = {*channel.track, picksOf(channel)};
    }
  }
}

void KeyEditor::drag(double seconds, const Value& by) {
  seconds = std::round(seconds / cursor_.frame) * cursor_.frame;
  for (const auto& [id, before] : beforeDrag_) {
    seconds = std::max(seconds, -before.first.keys[before.second.front()].at);
  }
  for (const auto& [id, before] : beforeDrag_) {
    const Channel* channel = find(channels_, id);
    if (channel == nullptr) {
      continue;
    }
    std::vector<Key> keys = pickedKeys(before.first, before.second);
    for (Key& key : keys) {
      key.at = shifted(key.at, seconds);
      key.value += channel == active() ? by : Value();
      for (int i = 0; i < Value::length(); ++i) {
        key.value[i] = by[i] != 0 ? std::round(key.value[i] * 1e6) / 1e6 : key.value[i];
      }
    }
    *channel->track = before.first;
    setPicks(*channel, replaceKeys(*channel->track, channel->spec, before.second, keys,
                                   seconds == 0 ? 0 : cursor_.frame / 4));
    channel->changed();
  }
}

std::optional<double> KeyEditor::neighbour(int direction) const {
  const double now = cursor_.moment.seconds;
  std::optional<double> nearest;
  for (const Channel& channel : channels_) {
    const std::vector<Key>& keys = channel.track->keys;
    const auto [first, end] =
        keysBetween(*channel.track, now - cursor_.frame / 2, now + cursor_.frame / 2);
    if (direction < 0 && first > 0) {
      nearest = std::max(nearest.value_or(0), keys[first - 1].at);
    } else if (direction > 0 && end < keys.size()) {
      nearest = std::min(nearest.value_or(maxSeconds), keys[end].at);
    }
  }
  return nearest;
}

}  // namespace spindrift::ui
