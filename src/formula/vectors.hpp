#pragma once

#include <span>

#include "formula/graph.hpp"

// The language's values, and what its operators and its most basic functions do to them. Each
// throws an SemanticError to operands that do not fit.
namespace spindrift::formula {

/// A number, or a vector of up to four.
struct Vector {
  std::vector<Term> terms;
  bool truth = false;  ///< Each is 0 or 1.
};

std::string typeNameOf(const Vector& value);

/// A value as a variable, an argument or a result of this type holds it.
Vector convertedTo(Graph& graph, std::string_view type, Vector value);
Vector constructed(Graph& graph, std::string_view type, std::span<const Vector> arguments);

/// The places that letters such as yx or rgb pick from a vector of this width.
std::vector<std::size_t> placesOf(std::string_view letters, std::size_t width);

/// A number among vectors stands for each of their components.
Vector componentwise(Graph& graph, kernel::Opcode code, std::span<const Vector> operands);

Vector prefixed(Graph& graph, std::string_view symbol, const Vector& value);
Vector combined(Graph& graph, std::string_view symbol, const Vector& a, const Vector& b);
Vector chosen(Graph& graph, const Vector& condition, const Vector& a, const Vector& b);
Term conditionOf(const Vector& value);

/// Nothing, unless this is one of basicFunctions().
std::optional<Vector> calledBasic(Graph& graph, std::string_view name,
                                  std::span<const Vector> arguments);
std::vector<std::string_view> basicFunctions();

void requireArguments(std::string_view function, std::size_t given, std::size_t wanted);

}  // namespace spindrift::formula
