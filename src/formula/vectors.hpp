#pragma once

#include <span>

#include "formula/graph.hpp"

// The formula language's values, operators and primitive functions. Each function here throws a
// SemanticError if its operands have the wrong types.
namespace spindrift::formula {

/// A scalar, or a vector of up to four components.
struct Vector {
  std::vector<Term> terms;
  bool truth = false;  ///< Whether the value is boolean, so that each term is 0 or 1.
};

std::string typeNameOf(const Vector& value);

/// The implicit conversion for a variable, an argument or a result of this type.
Vector convertedTo(Graph& graph, std::string_view type, Vector value);
Vector constructed(Graph& graph, std::string_view type, std::span<const Vector> arguments);

/// The component indices of a swizzle such as yx or rgb, on a vector of this width.
std::vector<std::size_t> placesOf(std::string_view letters, std::size_t width);

/// Scalar operands are broadcast to the width of the vector operands.
Vector componentwise(Graph& graph, kernel::Opcode code, std::span<const Vector> operands);

Vector prefixed(Graph& graph, std::string_view symbol, const Vector& value);
Vector combined(Graph& graph, std::string_view symbol, const Vector& a, const Vector& b);
Vector chosen(Graph& graph, const Vector& condition, const Vector& a, const Vector& b);
Term conditionOf(const Vector& value);

/// Returns nothing if `name` is not one of basicFunctions().
std::optional<Vector> calledBasic(Graph& graph, std::string_view name,
                                  std::span<const Vector> arguments);
std::vector<std::string_view> basicFunctions();

void requireArguments(std::string_view function, std::size_t given, std::size_t wanted);

}  // namespace spindrift::formula
