#include "base/thousands.hpp"

#include <fmt/format.h>

namespace spindrift {

std::string thousandsError(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t mark = text.find_first_not_of(digits);
  if (mark < 1 || mark > 3 || text[0] == '0' || text.size() != mark + 4 ||
      (text[mark] != '.' && text[mark] != ',') || text.find_last_not_of(digits) != mark) {
    return "";
  }
  const std::string_view small = text.substr(0, text.find_last_not_of('0') + 1);
  return fmt::format("it could mean {} or {}{}; write one of those",
                     small.substr(0, small.size() == mark + 1 ? mark : small.size()),
                     text.substr(0, mark), text.substr(mark + 1));
}

}  // namespace spindrift
