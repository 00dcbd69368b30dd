#include "formula/program.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>

namespace spindrift::formula {

namespace {

std::string placeOf(std::string_view code, std::size_t offset) {
  const std::string_view before = code.substr(0, offset);
  const auto startsLetter = [](char byte) { return (byte & 0xc0) != 0x80; };
  return fmt::format(
      "line {}, column {}", 1 + std::ranges::count(before, '\n'),
      1 + std::ranges::count_if(before.substr(before.rfind('\n') + 1), startsLetter));
}

}  // namespace

FormulaError::FormulaError(std::string_view code, Span where, std::string_view why,
                           std::string unknown)
    : InputError("{}: {}", placeOf(code, where.start), why),
      span(where),
      unknownName(std::move(unknown)) {}

bool Program::reads(std::string_view name) const {
  return std::ranges::count(numbers, name, &Number::name) > 0;
}

std::shared_ptr<const Program> programOf(const std::string& code, ResultType answer,
                                         const std::vector<std::string>& parameters,
                                         int dimensions) {
  constexpr std::size_t mostKept = 1024;  // Twice the formulas that a scene can hold.
  using Key = std::tuple<std::string, ResultType, std::vector<std::string>, int>;
  static std::mutex lock;
  static std::map<Key, std::shared_ptr<const Program>, std::less<>> kept;

  const std::scoped_lock held(lock);
  if (const auto found = kept.find(std::tie(code, answer, parameters, dimensions));
      found != kept.end()) {
    return found->second;
  }
  auto program = std::make_shared<const Program>(compile(code, answer, parameters, dimensions));
  if (kept.size() >= mostKept) {
    kept.clear();
  }
  return kept[{code, answer, parameters, dimensions}] = std::move(program);
}

float sanitized(double number) {
  const auto limited =
      static_cast<float>(std::clamp<double>(number, -kernel::largestNumber, kernel::largestNumber));
  return std::abs(limited) >= kernel::smallestNumber ? limited : 0;
}

}  // namespace spindrift::formula
