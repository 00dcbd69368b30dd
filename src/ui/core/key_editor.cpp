#include "ui/core/key_editor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace spindrift::ui {

namespace {

const Channel* find(const std::vector<Channel>& channels, const std::string& id) {
  const auto found = std::find_if(channels.begin(), channels.end(),
                                  [&](const Channel& channel) { return channel.id == id; });
  return found == channels.end() ? nullptr : &*found;
}

bool takesKeys(const Channel* channel, Arity arity) {
  return channel != nullptr && channel->spec.arity == arity && !channel->track->driven();
}

}  // namespace

void KeyEditor::open(std::vector<Channel> channels, const KeyCursor& cursor) {
  for (const Channel& channel : channels) {
    if (opened_ && channels.size() > channels_.size() && find(channels_, channel.id) == nullptr) {
      activate(channel);
    }
  }
  opened_ = true;
  channels_ = std::move(channels);
  cursor_ = cursor;
  std::erase_if(picks_, [&](const auto& entry) {
    const Channel* channel = find(channels_, entry.first);
    return channel == nullptr || channel->track->keys.size() != entry.second.of;
  });
}

const Channel* KeyEditor::active() const {
  const Channel* channel = find(channels_, active_);
  return channel != nullptr || channels_.empty() ? channel : &channels_.front();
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

void KeyEditor::copy(KeyClipboard& clipboard) const {
  if (picks_.empty()) {
    return;
  }
  clipboard.clear();
  for (const Channel& channel : channels_) {
    if (!picksOf(channel).empty()) {
      clipboard[channel.id] = {pickedKeys(*channel.track, picksOf(channel)), channel.spec.arity};
    }
  }
}

/// A key that lies on a frame snaps to a frame. Other keys, such as a take's, keep their spacing.
double KeyEditor::shifted(double at, double seconds) const {
  const bool onFrame = std::abs(cursor_.snapped(at) - at) < 2e-4;
  return seconds == 0 ? at : onFrame ? cursor_.snapped(at + seconds) : at + seconds;
}

void KeyEditor::paste(const KeyClipboard& clipboard) {
  double first = maxSeconds;
  for (const auto& [id, clip] : clipboard) {
    first = std::min(first, clip.keys.front().at);
  }
  pickNone();
  for (auto [id, clip] : clipboard) {
    const Channel* target =
        clipboard.size() == 1 && takesKeys(active(), clip.arity) ? active() : find(channels_, id);
    if (!takesKeys(target, clip.arity)) {
      continue;
    }
    for (Key& key : clip.keys) {
      key.at = shifted(key.at, cursor_.snapped(cursor_.moment.seconds) - first);
    }
    setPicks(*target, mergeKeys(*target->track, target->spec, clip.keys, cursor_.frame / 4));
    target->changed();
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
