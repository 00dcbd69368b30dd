#include "export/paper.hpp"

#include <array>
#include <glm/common.hpp>

#include "base/text.hpp"

namespace spindrift {

std::optional<PaperSize> parsePaperSize(std::string_view text) {
  constexpr double millimetresInInch = 25.4;
  constexpr std::array seriesA{1189, 841, 594, 420, 297, 210, 148};
  const std::string words = lowerCase(trimmed(text));
  if (words.size() == 2 && words[0] == 'a' && words[1] >= '0' && words[1] <= '5') {
    const int number = words[1] - '0';
    return PaperSize{glm::dvec2(seriesA.at(number + 1), seriesA.at(number)) / millimetresInInch,
                     true};
  }
  const double inches = words.ends_with("in")   ? 1
                        : words.ends_with("cm") ? 10 / millimetresInInch
                        : words.ends_with("mm") ? 1 / millimetresInInch
                                                : 0;
  const std::size_t by = words.find('x');
  if (inches == 0 || by == std::string::npos) {
    return std::nullopt;
  }
  const glm::dvec2 size(parseNumber(words.substr(0, by)).value_or(0),
                        parseNumber(words.substr(by + 1, words.size() - by - 3)).value_or(0));
  return size.x > 0 && size.y > 0 ? std::optional(PaperSize{size * inches}) : std::nullopt;
}

Size pixelsOf(const PaperSize& paper, double dpi, glm::dvec2 stage) {
  const glm::ivec2 pixels = glm::clamp(glm::round(paper.inches * dpi), 1.0, 1e9);
  return paper.turns && stage.x > stage.y ? Size{pixels.y, pixels.x} : Size{pixels.x, pixels.y};
}

}  // namespace spindrift
