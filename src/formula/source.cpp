#include "formula/source.hpp"

#include <algorithm>

#include "formula/preprocessor.hpp"

namespace spindrift::formula {

namespace {

/// GLSL ES has the same limit.
constexpr std::size_t maxTokenBytes = 1024;

}  // namespace

Source::Source(std::string_view code) : code_(code), tokens_(preprocessed(code)) {
  for (const Token& token : tokens_) {
    if (token.text.size() > maxTokenBytes) {
      throw FormulaError(code, token.span,
                         fmt::format("this word is over the limit of {} bytes", maxTokenBytes));
    }
    text_ += token.text + ' ';
    ends_.push_back(text_.size());
  }
  tokens_.push_back({"", {code.size(), 0}});
}

bool Source::contains(std::string_view part) const {
  return std::less_equal()(text().data(), part.data()) &&
         std::less_equal()(part.data(), text().data() + text_.size());
}

const Token& Source::tokenAt(std::string_view part) const {
  const auto offset = static_cast<std::size_t>(part.data() - text_.data());
  return tokens_[std::ranges::upper_bound(ends_, offset) - ends_.begin()];
}

Span Source::spanOf(std::string_view part) const {
  const Token* token = &tokenAt(part);
  const Token* last = &tokenAt(part.substr(part.empty() ? 0 : part.size() - 1));
  Span span = token->span;
  while (token != last) {
    span = joined(span, (++token)->span);
  }
  return span;
}

}  // namespace spindrift::formula
