#pragma once

#include "formula/tokens.hpp"

namespace spindrift::formula {

/// A formula's text as the parser reads it, and the way back from there to the user's code.
class Source {
 public:
  /// The code must outlive this. Throws a FormulaError.
  explicit Source(std::string_view code);

  [[nodiscard]] std::string_view code() const { return code_; }
  /// The tokens after preprocessing, each followed by one space.
  [[nodiscard]] std::string_view text() const { return text_; }

  [[nodiscard]] bool contains(std::string_view part) const;
  /// The token at the start of a part of text(). At the end of text(), it is an empty one.
  [[nodiscard]] const Token& tokenAt(std::string_view part) const;
  /// Where a part of text() came from.
  [[nodiscard]] Span spanOf(std::string_view part) const;

 private:
  std::string_view code_;
  std::string text_;
  Tokens tokens_;
  std::vector<std::size_t> ends_;  ///< Where each token's space ends in text_.
};

}  // namespace spindrift::formula
