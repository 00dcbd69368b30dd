#pragma once

#include <map>

#include "scene/fragment.hpp"
#include "scene/keyframes.hpp"
#include "ui/core/channels.hpp"
#include "ui/core/player_controls.hpp"
#include "ui/core/selection.hpp"

namespace spindrift::ui {

/// Copied keys, by the id of their row.
using KeyClipboard = std::map<std::string, CopiedKeys>;

/// Which keys are selected, and what can be done with them. It draws nothing.
class KeyEditor {
 public:
  /// Points the channels into `scene`, which is the same object for as long as `edition` is. A row
  /// whose number of keys was changed elsewhere loses its selection, and a new row becomes active.
  void open(Scene& scene, std::uint64_t edition, const KeyCursor& cursor);

  [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
  [[nodiscard]] const KeyCursor& cursor() const { return cursor_; }
  /// The row that takes new keys, and whose curve is shown. It may be null.
  [[nodiscard]] const Channel* active() const;
  void activate(const Channel& channel) { active_ = channel.id; }
  /// While a layer or a part of one has the focus, no key is selected, and no other layer's row is
  /// active.
  void follow(const Selection& selection);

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
  /// Moves one handle of a key's ease, which becomes a Bézier curve that keeps the other handle.
  static void setEaseHandle(const Channel& channel, std::size_t key, int component, bool arriving,
                            glm::dvec2 shares);
  /// Changes the only selected key.
  void rewrite(const Key& key);
  /// Thins out the selected keys, or the whole active row if fewer than three are selected.
  void thinOut();
  [[nodiscard]] TimeSpan pickedSpan() const;
  /// Speeds the selected keys up or slows them down, from the first of them.
  void stretchTo(double length);

  [[nodiscard]] KeyClipboard copy() const;
  /// The first key lands on the cursor. Keys go to their own row, or to the same key of the
  /// selected layer. Those of a single row go to the row that was clicked last, if it can take
  /// them. Throws if none of `rows` takes any.
  void paste(const KeyClipboard& clipboard, const std::vector<Channel>& rows,
             const Selection& selection, const KeyCursor& cursor);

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
  std::uint64_t edition_ = 0;
  KeyCursor cursor_;
  std::string active_;
  std::map<std::string, Picked> picks_;
  std::map<std::string, std::pair<Track, KeyPicks>> beforeDrag_;
};

}  // namespace spindrift::ui
