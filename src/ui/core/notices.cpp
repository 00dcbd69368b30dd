#include "ui/core/notices.hpp"

namespace spindrift::ui {

void Notices::add(std::string text, Notice::Kind kind) {
  constexpr std::size_t most = 4;
  std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
  if (shown_.size() == most) {
    shown_.erase(shown_.begin());
  }
  shown_.push_back({std::move(text), kind, {}});
}

bool Notices::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    add(error.what(), Notice::Kind::error);
    return false;
  }
}

void Notices::expire() {
  std::erase_if(shown_, [](const Notice& notice) {
    return notice.age.seconds() > (notice.kind == Notice::Kind::info ? 4 : 9);
  });
}

}  // namespace spindrift::ui
