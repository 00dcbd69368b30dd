#pragma once

#include <future>
#include <map>
#include <set>

#include "ui/document/session.hpp"
#include "ui/show/decks.hpp"
#include "ui/show/set_list.hpp"

namespace spindrift::ui {

/// Plays a set list: it keeps the next scene ready, and changes to it when that is asked or due.
class Show {
 public:
  /// The session has opened the scene at `first`, if the list has any.
  Show(SetList list, std::size_t first, Session& session, Decks& decks);

  /// Each takes effect once that scene is ready.
  void go(std::size_t index);
  void step(int by);
  /// Once a frame. No scene changes while it is `held`.
  void update(bool held);

  /// The place of the scene that shows, if it is from the list, and of one that has been asked for.
  [[nodiscard]] std::optional<std::size_t> current() const;
  [[nodiscard]] std::optional<std::size_t> wanted() const { return wanted_; }
  void move(std::size_t from, std::size_t to);
  void remove(std::size_t index);
  /// Adds the session's scene. It must be built in or have a file.
  void addCurrent();

  /// How dark the output is, from 0 to 1.
  [[nodiscard]] double darkness() const { return darkness_; }
  [[nodiscard]] bool working() const;

  SetList set;
  bool blackout = false;

 private:
  struct Cue {
    std::string name;
    std::future<OpenedScene> loading;
    std::optional<OpenedScene> opened{};
  };

  [[nodiscard]] std::optional<std::size_t> neighbourOf(std::size_t index, int by) const;
  [[nodiscard]] bool due() const;
  void prepare(const std::string& name);
  void skip(const std::string& name, const std::string& why);
  void rememberCurrent();
  void change(std::size_t index, OpenedScene opened);

  Session& session_;
  Decks& decks_;
  std::size_t place_;
  std::uint64_t opening_;  ///< The session's, when it opened the scene at that place.
  std::optional<std::size_t> wanted_;
  int direction_ = 1;
  std::optional<Cue> cue_;
  std::set<std::string> broken_;
  std::map<std::string, Scene> unsaved_;
  double played_ = 0;
  std::int64_t barsAtChange_ = 0;
  double darkness_ = 0;
  Stopwatch sinceUpdate_;
};

}  // namespace spindrift::ui
