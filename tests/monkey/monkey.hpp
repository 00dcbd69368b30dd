#pragma once

#include <random>

#include "monkey/invariants.hpp"
#include "ui/shell/main_loop.hpp"
#include "ui/widgets/names.hpp"

namespace spindrift::test {

/// Uses the real window at random. All its files are in `home`, and it stays in that folder.
class Monkey {
 public:
  Monkey(unsigned seed, std::filesystem::path home);

  /// Does one thing, prints what, and checks the invariants.
  void step();

 private:
  void writeFiles() const;
  void start();
  void act();

  void clickWidget();
  void clickAnywhere();
  void drag();
  void scroll();
  void pressShortcut();
  void typeText();
  void drop();
  void changeFile();
  void resize();
  void wait();

  [[nodiscard]] const ui::Widget* pickWidget();
  [[nodiscard]] glm::vec2 pointIn(const ui::Widget& widget);
  [[nodiscard]] glm::vec2 anyPoint();
  [[nodiscard]] bool picksFile();
  void click(glm::vec2 point, int button);
  void press(std::string_view keys);
  void send(const std::vector<ui::InputEvent>& events);

  std::size_t below(std::size_t count) { return random_() % count; }
  template <class List>
  const auto& oneOf(const List& list) {
    return list[below(std::size(list))];
  }

  std::mt19937 random_;
  std::filesystem::path home_;
  ui::WidgetMap widgets_;
  std::set<std::string> earlierWidgets_;
  std::optional<ui::MainLoop> loop_;
  std::optional<Invariants> invariants_;
};

}  // namespace spindrift::test
