#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "ui/core/task.hpp"

namespace spindrift::ui {

class Document;

/// How one scene of a set list gives way to the next.
struct SetTiming {
  Advance advance = Advance::manually;
  double every = 30;
  double fadeSeconds = 2;
};

/// The documents of a show in order, and the place that it has reached. show.hpp plays it.
class SetList {
 public:
  struct Entry {
    std::string source;  ///< A built-in scene's name, or a path.
    /// It is opened ahead of its turn, and stays open for as long as it has edits or their history.
    std::weak_ptr<Document> document{};
    bool broken = false;  ///< It is skipped until the list comes round again.
  };

  /// A place that holds the document: the one that is wanted, or else the first.
  [[nodiscard]] std::optional<std::size_t> find(const Document& document) const;
  /// The place of the scene that shows, if that is `document`.
  [[nodiscard]] std::optional<std::size_t> placeOf(const Document& document) const;
  /// The place that has been asked for. The scene changes once that one is ready.
  [[nodiscard]] std::optional<std::size_t> wanted() const { return wanted_; }
  /// That, or else the one that will probably be asked for.
  [[nodiscard]] std::optional<std::size_t> next() const;

  void go(std::size_t place);
  void step(int by);
  void skip(std::size_t place);
  /// The scene at this place now shows.
  void arriveAt(std::size_t place);
  void swap(std::size_t first, std::size_t second);
  void remove(std::size_t place);

  std::vector<Entry> entries;
  SetTiming timing;

  Task loading;  ///< Opens the scene at `loadingPlace`.
  std::size_t loadingPlace = 0;
  double secondsPlayed = 0;
  std::int64_t barsAtChange = 0;

 private:
  [[nodiscard]] std::optional<std::size_t> neighbourOf(std::size_t place, int by) const;

  std::size_t place_ = 0;
  std::optional<std::size_t> wanted_;
  int direction_ = 1;
};

}  // namespace spindrift::ui
