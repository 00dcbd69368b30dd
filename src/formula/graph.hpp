#pragma once

#include <array>
#include <map>
#include <optional>

#include "formula/program.hpp"

namespace spindrift::formula {

/// A scalar value, as the index of its node in a Graph. The inputs have the first indices.
using Term = int;

/// An error without a source position, which the compiler adds.
struct SemanticError {
  std::string why;
};

/// A graph of scalar operations, with common subexpressions shared and constants folded.
class Graph {
 public:
  explicit Graph(int dimensions);

  Term constant(double value);
  Term named(std::string_view name);
  Term apply(kernel::Opcode code, Term a, Term b = 0, Term c = 0);

  /// Counts work towards the limit that bounds the time to refuse a formula.
  void spend(std::size_t steps);

  Term negation(Term truth);
  Term both(Term a, Term b);
  Term either(Term a, Term b);

  [[nodiscard]] std::optional<float> valueOf(Term term) const;

  /// Drops dead code and allocates registers. Throws a SemanticError if a limit is exceeded.
  [[nodiscard]] Program programFor(std::array<Term, 3> answer) const;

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
  [[nodiscard]] std::optional<Term> simplified(const Node& node);
  [[nodiscard]] std::vector<Term> lastReaders(std::array<Term, 3> answer) const;

  int inputs_;
  std::vector<Node> nodes_;
  std::map<Node, Term> terms_;
  std::size_t steps_ = 0;
};

int operandCountOf(kernel::Opcode code);

}  // namespace spindrift::formula
