#pragma once

#include <map>

#include "scene/keyframes.hpp"
#include "ui/core/channels.hpp"
#include "ui/core/controls.hpp"

namespace spindrift::ui {

/// Copied keys, by the id of their row. It outlasts the document that they came from.
struct CopiedKeys {
  std::vector<Key> keys;
  Arity arity;
};
using KeyClipboard = std::map<std::string, CopiedKeys>;

/// Which keys are selected, and what can be done with them. It draws nothing.
class KeyEditor {
 public:
  /// Takes this frame's channels, which serve until the next call. A row whose number of keys was
  /// changed elsewhere loses its selection, and a new row becomes the active one.
  void open(std::vector<Channel> channels, const KeyCursor& cursor);

  [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
  [[nodiscard]] const KeyCursor& cursor() const { return cursor_; }
  /// The row that takes new keys, and whose curve is shown. Null only if there are none.
  [[nodiscard]] const Channel* active() const;
  void activate(const Channel& channel) { active_ = channel.id; }

  [[nodiscard]] const KeyPicks& picksOf(const Channel& channel) const;
  [[nodiscard]] bool isPicked(const Channel& channel, std::size_t key) const;
  [[nodiscard]] std::size_t pickCount() const;
  /// The first row that has a selected key.
  [[nodiscard]] const Channel* firstPicked() const;
  /// Adds to the selection.
  void pick(const Channel& channel, const KeyPicks& keys);
  void unpick(const Channel& channel, std::size_t key);
  void pickRow(const Channel& channel);
  void pickAll();
  void pickNone() { picks_.clear(); }

  /// Adds a key to a row, and selects it alone.
  void add(const Channel& channel, const KeyCursor& at);
  /// The same for the active row, at the playhead.
  void addAtCursor();
  void removePicked();
  /// The ease of the selected keys, if they all have the same.
  [[nodiscard]] std::optional<Ease> sharedEase() const;
  void setEase(Ease ease);
  /// Changes the only selected key.
  void rewrite(const Key& key);
  /// Thins out the selected keys, or the whole active row if fewer than three are selected.
  void thinOut();
  [[nodiscard]] TimeSpan pickedSpan() const;
  /// Speeds the selected keys up or slows them down, from the first of them.
  void stretchTo(double length);

  void copy(KeyClipboard& clipboard) const;
  /// The first key lands on the cursor. Keys of one row go to the active row, if it can take them.
  void paste(const KeyClipboard& clipboard);

  /// Each step of a drag starts from the keys as they were, so it removes none that it passes over.
  void beginDrag();
  void drag(double seconds, const Value& by);

  /// The time of the nearest key before or after the cursor.
  [[nodiscard]] std::optional<double> neighbour(int direction) const;

 private:
  struct Picked {
    KeyPicks keys;
    std::size_t of = 0;
  };

  void setPicks(const Channel& channel, KeyPicks keys);
  [[nodiscard]] double shifted(double at, double seconds) const;

  std::vector<Channel> channels_;
  bool opened_ = false;
  KeyCursor cursor_;
  std::string active_;
  std::map<std::string, Picked> picks_;
  std::map<std::string, std::pair<Track, KeyPicks>> beforeDrag_;
};

}  // namespace spindrift::ui
