#pragma once

#include <string>

namespace spindrift {

/// docs/reference.md: every key of the parameter table, as Markdown.
std::string referencePage();

}  // namespace spindrift
