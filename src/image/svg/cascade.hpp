#pragma once

#include "image/svg/css.hpp"
#include "image/svg/document.hpp"

namespace spindrift::svg {

inline bool usesVariable(std::string_view value) {
  return value.find("var(") != std::string_view::npos;
}

/// The rules of all the document's `style` elements.
std::vector<css::Rule> rulesOf(const Document& document);

/// Copies what the rules say of variables into the `style` attribute of each element for which it
/// wins the cascade. An element then needs only its ancestors to resolve them.
void inlineVariableRules(Document& document, Warnings& warnings);

}  // namespace spindrift::svg
