#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/stopwatch.hpp"

namespace spindrift::ui {

struct Notice {
  enum class Kind { news, warning, error };
  std::string words;
  Kind kind = Kind::news;
  Stopwatch age;
};

/// The few latest things that the window has to say, each for a while.
class Notices {
 public:
  void tell(std::string words, Notice::Kind kind = Notice::Kind::news);
  /// Runs `action`, and shows its failure instead of passing it on.
  bool attempt(const std::function<void()>& action);

  void expire();
  void clear() { shown_.clear(); }
  [[nodiscard]] const std::vector<Notice>& shown() const { return shown_; }

 private:
  std::vector<Notice> shown_;
};

}  // namespace spindrift::ui
