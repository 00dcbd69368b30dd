#include "ui/core/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace spindrift::ui {

namespace {

/// Takes a decimal comma as a point, except where it could separate thousands, as in 1,500.
std::string withDecimalPoint(std::string_view typed) {
  std::string text(typed);
  const std::size_t comma = text.find(',');
  if (comma != std::string::npos) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", comma + 1), text.size());
    const bool ambiguous = end - comma == 4 && parseNumber(text.substr(0, comma)).value_or(0) != 0;
    text[comma] = ambiguous ? ',' : '.';
  }
  return text;
}

/// Parses by recursive descent.
class Calculator {
 public:
  Calculator(std::string_view text, std::string_view unit) : rest_(text), unit_(unit) {}

  double whole() {
    const double result = sum();
    return trimmed(rest_).empty() && !failed_ ? result : NAN;
  }

 private:
  bool take(std::string_view word) {
    rest_ = trimmed(rest_);
    const bool found = !word.empty() && rest_.starts_with(word);
    rest_.remove_prefix(found ? word.size() : 0);
    return found;
  }

  double sum() {
    double result = product();
    for (bool adds = false; (adds = take("+")) || take("-");) {
      result += adds ? product() : -product();
    }
    return result;
  }

  double product() {
    double result = factor();
    for (bool multiplies = false; (multiplies = take("*") || take("×")) || take("/");) {
      result = multiplies ? result * factor() : result / factor();
    }
    return result;
  }

  double factor() {
    if (take("-") || take("−")) {
      return -factor();
    }
    take("+");
    const double base = take("(") ? bracketed() : time();
    return take("^") ? std::pow(base, factor()) : base;
  }

  double bracketed() {
    const double inner = sum();
    failed_ |= !take(")");
    return inner;
  }

  /// Seconds may come after minutes and hours, as in 1:05.
  double time() {
    double result = number();
    while (unit_ == "s" && take(":")) {
      result = result * 60 + number();
    }
    return result;
  }

  double number() {
    std::size_t end = std::min(rest_.find_first_not_of("0123456789.,"), rest_.size());
    if (rest_.substr(end).starts_with('e') || rest_.substr(end).starts_with('E')) {
      end = std::min(rest_.find_first_not_of("0123456789", end + 2), rest_.size());
    } else if (end < rest_.size() &&
               std::string_view("kKmMgG").find(rest_[end]) != std::string_view::npos) {
      ++end;
    }
    const std::string digits = withDecimalPoint(rest_.substr(0, end));
    rest_.remove_prefix(end);
    // The unit × is also a sign, so it counts as the unit only at the end.
    if (unit_ != "×" || trimmed(rest_) == unit_) {
      take(unit_);
    }
    const std::optional<double> plain = parseNumber(digits);
    const std::optional<std::int64_t> count = plain ? std::nullopt : parseCount(digits);
    failed_ |= !plain && !count;
    return plain.value_or(real(count.value_or(0)));
  }

  std::string_view rest_;
  std::string_view unit_;
  bool failed_ = false;
};

}  // namespace

std::optional<double> evaluate(std::string_view text, std::string_view unit) {
  constexpr std::size_t longest = 200;  // It bounds the recursion.
  const double result = text.size() <= longest ? Calculator(text, unit).whole() : NAN;
  return std::isfinite(result) ? std::optional(result) : std::nullopt;
}

}  // namespace spindrift::ui
