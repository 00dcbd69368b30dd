#include "ui/document/notices.hpp"

namespace spindrift::ui {

void Notices::tell(std::string words, Notice::Kind kind) {
  constexpr std::size_t most = 4;
  std::erase_if(shown_, [&](const Notice& notice) { return notice.words == words; });
  if (shown_.size() == most) {
    shown_.erase(shown_.begin());
  }
  shown_.push_back({std::move(words), kind, {}});
}

bool Notices::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    tell(error.what(), Notice::Kind::error);
    return false;
  }
}

void Notices::expire() {
  std::erase_if(shown_, [](const Notice& notice) {
    return notice.age.seconds() > (notice.kind == Notice::Kind::news ? 4 : 9);
  });
}

}  // namespace spindrift::ui
