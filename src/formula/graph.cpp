#include "formula/graph.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace spindrift::formula {

namespace {

using enum kernel::Opcode;

struct Traits {
  int operands;
  int cost;
};

Traits traitsOf(kernel::Opcode code) {
  static constexpr std::array table{
#define OPERATION(Name, operands, cost) Traits{operands, cost},
#include "kernel/operations.def"
#undef OPERATION
  };
  return table.at(static_cast<std::size_t>(code));
}

/// Folds only the operations that round identically on every machine.
std::optional<float> folded(kernel::Opcode code, float a, float b) {
  switch (code) {
    case opAdd: return a + b;
    case opSubtract: return a - b;
    case opMultiply: return a * b;
    case opDivide: return a / (b != 0 ? b : kernel::smallestNumber);
    case opMin: return std::min(a, b);
    case opMax: return std::max(a, b);
    case opLess: return a < b ? 1 : 0;
    case opDiffer: return a != b ? 1 : 0;
    case opAbs: return std::abs(a);
    case opFloor: return std::floor(a);
    case opSqrt: return std::sqrt(std::max(a, 0.0F));
    default: return std::nullopt;
  }
}

void requireWithin(std::size_t amount, std::size_t limit, std::string_view what) {
  if (amount > limit) {
    throw SemanticError{fmt::format("it takes {} {}, and the limit is {}", amount, what, limit)};
  }
}

constexpr Term unread = -1;
/// Any formula within maxCost needs far fewer steps.
constexpr std::size_t maxSteps = 300'000;

}  // namespace

int operandCountOf(kernel::Opcode code) { return traitsOf(code).operands; }

Graph::Graph(int dimensions)
    : inputs_(kernel::inputCountFor(dimensions)), nodes_(inputs_, {Node::Kind::input}) {}

Term Graph::termOf(const Node& node) {
  const auto [entry, isNew] = terms_.try_emplace(node, static_cast<Term>(nodes_.size()));
  if (isNew) {
    nodes_.push_back(node);
  }
  return entry->second;
}

Term Graph::constant(double value) {
  return termOf({.kind = Node::Kind::number, .constant = sanitized(value)});
}

Term Graph::named(std::string_view name) {
  return termOf({.kind = Node::Kind::number, .name = std::string(name)});
}

std::optional<float> Graph::valueOf(Term term) const {
  const Node& node = nodes_[term];
  return node.kind == Node::Kind::number && node.name.empty() ? std::optional(node.constant)
                                                              : std::nullopt;
}

std::optional<Term> Graph::simplified(const Node& node) {
  const auto [a, b, c] = node.operands;
  const std::optional<float> first = valueOf(a);
  const std::optional<float> second = operandCountOf(node.code) > 1 ? valueOf(b) : 0;
  if (node.code == opChoose && (first || b == c)) {
    return first != 0 ? b : c;
  }
  if (const float power = second.value_or(0);
      node.code == opPow && (power == 2 || power == 3 || power == 4)) {
    const Term square = apply(opMultiply, a, a);
    return power == 2 ? square : apply(opMultiply, square, power == 3 ? a : square);
  }
  const std::optional<float> value =
      first && second ? folded(node.code, *first, *second) : std::nullopt;
  return value ? std::optional(constant(*value)) : std::nullopt;
}

Term Graph::apply(kernel::Opcode code, Term a, Term b, Term c) {
  spend(1);
  const Node node{Node::Kind::operation, code, {a, b, c}};
  const std::optional<Term> known = simplified(node);
  return known ? *known : termOf(node);
}

void Graph::spend(std::size_t steps) {
  if ((steps_ += steps) > maxSteps) {
    throw SemanticError{fmt::format("it takes far more than the limit of {} operations", maxCost)};
  }
}

Term Graph::negation(Term truth) { return apply(opSubtract, constant(1), truth); }

Term Graph::both(Term a, Term b) {
  return valueOf(b) ? apply(opChoose, b, a, b) : apply(opChoose, a, b, constant(0));
}

Term Graph::either(Term a, Term b) {
  return valueOf(b) ? apply(opChoose, b, b, a) : apply(opChoose, a, constant(1), b);
}

/// For each term, the last live term that reads it, or `unread` if it is dead.
std::vector<Term> Graph::lastReaders(std::array<Term, 3> answer) const {
  std::vector<Term> readers(nodes_.size(), unread);
  readers[answer[0]] = readers[answer[1]] = readers[answer[2]] = static_cast<Term>(nodes_.size());
  for (auto term = static_cast<Term>(nodes_.size()) - 1; term >= 0; --term) {
    if (const Node& node = nodes_[term];
        readers[term] != unread && node.kind == Node::Kind::operation) {
      for (const Term operand : std::span(node.operands).first(operandCountOf(node.code))) {
        readers[operand] = std::max(readers[operand], term);
      }
    }
  }
  return readers;
}

Program Graph::programFor(std::array<Term, 3> answer) const {
  std::vector<Term> readers = lastReaders(answer);
  Program program;
  program.inputs = program.registers = inputs_;
  program.readsTime = readers[kernel::inputTime] != unread;
  std::vector<std::int16_t> places(nodes_.size());
  std::vector<std::int16_t> freeRegisters;
  for (Term term = 0; term < static_cast<Term>(nodes_.size()); ++term) {
    const Node& node = nodes_[term];
    if (readers[term] == unread || node.kind == Node::Kind::input) {
      places[term] = static_cast<std::int16_t>(term);
      continue;
    }
    if (node.kind == Node::Kind::number) {
      places[term] = static_cast<std::int16_t>(~program.numbers.size());
      program.numbers.push_back({node.constant, node.name});
      continue;
    }
    kernel::Operation& operation = program.operations.emplace_back(kernel::Operation{node.code});
    for (int i = 0; i < operandCountOf(node.code); ++i) {
      const Term operand = node.operands[i];
      operation.operands[i] = places[operand];
      if (readers[operand] == term && nodes_[operand].kind == Node::Kind::operation) {
        freeRegisters.push_back(places[operand]);
        readers[operand] = unread;
      }
    }
    if (freeRegisters.empty()) {
      freeRegisters.push_back(static_cast<std::int16_t>(program.registers++));
    }
    places[term] = operation.to = freeRegisters.back();
    freeRegisters.pop_back();
    program.cost += traitsOf(node.code).cost;
  }
  requireWithin(program.cost, maxCost, "operations");
  requireWithin(program.numbers.size(), maxNumbers, "different numbers");
  requireWithin(program.registers, kernel::maxRegisters, "values at once");
  std::ranges::transform(answer, program.answer, [&](Term term) { return places[term]; });
  return program;
}

}  // namespace spindrift::formula
