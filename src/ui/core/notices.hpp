#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/stopwatch.hpp"

namespace spindrift::ui {

struct Notice {
  enum class Kind { info, warning, error };

  std::string text;
  Kind kind = Kind::info;
  Stopwatch age;
};

/// The latest few messages, which the window shows for some seconds each.
class Notices {
 public:
  void add(std::string text, Notice::Kind kind = Notice::Kind::info);
  void warn(std::string text) { add(std::move(text), Notice::Kind::warning); }
  /// Runs `action`, and returns whether it worked. What it throws becomes a notice.
  bool attempt(const std::function<void()>& action);

  /// For Task::poll().
  auto errorHandler() {
    return [this](const std::string& message) { add(message, Notice::Kind::error); };
  }

  void expire();
  void clear() { shown_.clear(); }
  [[nodiscard]] const std::vector<Notice>& shown() const { return shown_; }

 private:
  std::vector<Notice> shown_;
};

}  // namespace spindrift::ui
