#pragma once

#include <span>

#include "formula/graph.hpp"
#include "formula/types.hpp"

// The formula language's values, conversions and operators. Each function here throws a
// SemanticError if its operands have the wrong types.
namespace spindrift::formula {

/// Every component is a float. That of a bool is 0 or 1, and that of an int is whole.
struct Value {
  Type type;
  std::vector<Term> terms;
};

inline Value scalarOf(Term term, Scalar scalar = Scalar::real) { return {{scalar}, {term}}; }
Value zeroOf(Graph& graph, const Type& type);

/// The implicit conversion for a variable, an argument or a result of this type.
Value convertedTo(Graph& graph, const Type& type, Value value);
Value constructed(Graph& graph, const Type& type, std::span<const Value> arguments);

/// Scalar operands are broadcast to the shape of the others. The result has floats.
Value componentwise(Graph& graph, kernel::Opcode code, std::span<const Value> operands);
/// Combines all components, from the first to the last.
Term reduced(Graph& graph, kernel::Opcode code, const Value& value);
/// The type of the components of a sum of these values.
Scalar commonScalar(std::span<const Value> values);

Value prefixed(Graph& graph, std::string_view symbol, const Value& value);
Value combined(Graph& graph, std::string_view symbol, const Value& a, const Value& b);
Value chosen(Graph& graph, const Value& condition, const Value& a, const Value& b);
Term conditionOf(const Value& value);

void requireArguments(std::string_view function, std::size_t given, std::size_t wanted);

}  // namespace spindrift::formula
