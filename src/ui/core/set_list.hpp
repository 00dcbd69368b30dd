#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "ui/core/task.hpp"

namespace spindrift::ui {

class Document;

/// The open show, the documents of its cues, and the place that it has reached. show.hpp plays it
/// cue by cue, and ShowPlayhead plays it by its timeline.
class SetList {
 public:
  /// There is one for each of the show's cues.
  struct Entry {
    std::uint64_t cue = 0;  ///< Its identity.
    std::string source;     ///< A built-in scene's name, or a path.
    /// It is opened ahead of its turn, and stays open for as long as it has edits or their history.
    std::weak_ptr<Document> document{};
    bool broken = false;  ///< It is skipped until the list comes round again.
  };

  /// What happens once the scene that is wanted has been opened.
  enum class Arrival { crossFade, cut, edit };

  /// Brings the entries into step with the cues.
  void follow(std::span<const Cue> cues);

  [[nodiscard]] std::optional<std::size_t> placeOf(std::uint64_t cue) const;
  /// A place that holds the document: the one that is wanted, or else the first.
  [[nodiscard]] std::optional<std::size_t> find(const Document& document) const;
  /// The place of the scene that shows, if that is `document`.
  [[nodiscard]] std::optional<std::size_t> placeOf(const Document& document) const;
  /// The place that has been asked for. The scene changes once that one is ready.
  [[nodiscard]] std::optional<std::size_t> wanted() const { return wanted_; }
  [[nodiscard]] Arrival arrival() const { return arrival_; }
  /// That, or else the one that will probably be asked for.
  [[nodiscard]] std::optional<std::size_t> next() const;
  /// The place of the scene that shows, if its cue has no time. It began at `sceneStart`.
  [[nodiscard]] std::optional<std::size_t> startedByHand() const;

  void go(std::size_t place, Arrival arrival = Arrival::crossFade);
  void step(int by);
  /// Makes this the next place, in place of the one that follows in the list.
  void standBy(std::size_t place) { standingBy_ = entries.at(place).cue; }
  void skip(std::size_t place);
  /// The scene at this place now shows.
  void arriveAt(std::size_t place);
  /// The same for a show that plays by its timeline, whose broken cues stay broken.
  void passTo(std::size_t place) { place_ = place; }
  void stay() { wanted_.reset(); }

  std::shared_ptr<Document> show;  ///< Null if none is open.
  std::vector<Entry> entries;
  std::uint64_t selected = 0;  ///< The identity of a cue.
  /// The scene that shows is being edited in its place on the timeline, and no cue follows it.
  bool editsCue = false;
  double sceneStart = 0;  ///< The time in the show at which that scene began.

  /// The song as it was when a scene outside the show was opened. It goes on with the next cue.
  std::optional<Audio> interruptedSong;

  Task loading;  ///< Opens `loadingSource`.
  std::string loadingSource;
  double secondsPlayed = 0;
  std::int64_t barsAtChange = 0;

 private:
  [[nodiscard]] std::optional<std::size_t> neighbourOf(std::size_t place, int by) const;

  std::size_t place_ = 0;
  std::optional<std::size_t> wanted_;
  Arrival arrival_ = Arrival::crossFade;
  std::uint64_t standingBy_ = 0;
  int direction_ = 1;
};

}  // namespace spindrift::ui
