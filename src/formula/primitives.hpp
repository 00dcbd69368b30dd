#pragma once

#include "formula/values.hpp"

// The built-in functions that cannot be written in the formula language. library.hpp has the rest.
namespace spindrift::formula {

std::vector<std::string_view> primitiveNames();

/// Returns nothing if `name` is not one of primitiveNames(). Throws a SemanticError.
std::optional<Value> calledPrimitive(Graph& graph, std::string_view name,
                                     std::span<const Value> arguments);

}  // namespace spindrift::formula
