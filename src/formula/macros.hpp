#pragma once

#include <map>
#include <span>

#include "formula/tokens.hpp"

namespace spindrift::formula {

/// The limit on all the text that a formula's macros produce, with a space after each token.
constexpr std::size_t maxExpansionBytes = 100'000;

/// The macros that are defined at one point of a formula. Each function throws a FormulaError.
class Macros {
 public:
  explicit Macros(std::string_view code) : code_(code) {}

  /// `line` is the macro's name and all that follows it. It replaces any macro of that name.
  void define(std::span<const Token> line);
  void undefine(const std::string& name) { macros_.erase(name); }
  [[nodiscard]] bool contains(const std::string& name) const { return macros_.contains(name); }

  Tokens expanded(std::span<const Token> tokens);

 private:
  struct Macro {
    bool takesArguments = false;
    std::map<std::string, std::size_t> parameters;  ///< The position of each.
    Tokens body;
    bool isExpanding = false;
  };

  /// A token, or the marker that follows a macro's expansion.
  struct Item {
    Token token;
    bool isFinal = false;  ///< Set on a macro's name in its own expansion, which stays as it is.
    Macro* ends = nullptr;
  };
  using Items = std::vector<Item>;

  Items expanded(Items pending, int depth);
  static bool hasNext(Items& pending);
  std::vector<Items> takeArguments(Items& pending, const Macro& macro, Token& use) const;
  Items substituted(const Macro& macro, const std::vector<Items>& arguments, Span use, int depth);

  std::string_view code_;
  std::map<std::string, Macro> macros_;
  std::size_t producedBytes_ = 0;
};

}  // namespace spindrift::formula
