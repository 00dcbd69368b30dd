#pragma once

#include <map>
#include <span>

#include "formula/syntax.hpp"

// Finds the functions that a formula can call.
namespace spindrift::formula {

/// The definitions of each name, in the order of the text.
using Functions = std::map<std::string_view, std::vector<const Syntax*>>;

/// Does nothing for a prototype.
void addDefinition(Functions& functions, const Syntax& function);
std::span<const Syntax> parametersOf(const Syntax& function);

/// The functions that a prototype makes known before their definitions.
Functions prototypedFunctions(const Syntax& whole);

/// The part that gives the formula's answer. It is the last one, but for empty statements and for
/// helpers that were called through a prototype. Null if there is none.
const Syntax* lastPartOf(const Syntax& whole);

const Functions& libraryFunctions();
/// The names of the library's functions, and of the primitive ones.
const std::vector<std::string_view>& builtinFunctionNames();

}  // namespace spindrift::formula
