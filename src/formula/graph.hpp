#pragma once

#include <array>
#include <map>
#include <optional>

#include "formula/program.hpp"

namespace spindrift::formula {

/// One number that a formula works with: its place in a Graph. The first are the inputs.
using Term = int;

/// What is wrong, from a part that does not know where in the text it is.
struct SemanticError {
  std::string why;
};

/// Operations on single numbers. None is held twice, and those on constants are done at once.
class Graph {
 public:
  Graph();

  Term constant(double value);
  Term named(std::string_view name);
  Term apply(kernel::Opcode code, Term a, Term b = 0, Term c = 0);

  Term negation(Term truth);
  Term both(Term a, Term b);
  Term either(Term a, Term b);

  [[nodiscard]] std::optional<float> valueOf(Term term) const;

  /// Only what the answer needs, with registers reused. Throws an SemanticError past a limit.
  [[nodiscard]] Program programFor(std::array<Term, 2> answer) const;

 private:
  struct Node {
    enum class Kind { input, number, operation } kind;
    kernel::Opcode code{};
    std::array<Term, 3> operands{};
    float constant = 0;
    std::string name{};
    auto operator<=>(const Node&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  Term termOf(const Node& node);
  [[nodiscard]] std::optional<Term> shortcut(const Node& node);
  [[nodiscard]] std::vector<Term> lastReaders(std::array<Term, 2> answer) const;

  std::vector<Node> nodes_;
  std::map<Node, Term> terms_;
};

int operandCountOf(kernel::Opcode code);

}  // namespace spindrift::formula
