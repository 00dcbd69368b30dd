#pragma once

#include <string>

namespace spindrift {

/// Generates docs/reference.md from the parameter table.
std::string referencePage();

}  // namespace spindrift
