#pragma once

#include "scene/parameters.hpp"

// The entries of forces.def, then those of fields.def, and then the formula.
namespace spindrift {

/// Stands for the next of Force::own, and says how a force's function takes it.
enum class OwnValue { asItIs, keptPerTick };

struct ForceParameter {
  using Storage = std::variant<OwnValue, Range Force::*, double Force::*, std::int64_t Force::*,
                               std::string Force::*>;
  Storage storage;
  Track initial;
  Spec spec;
  bool shared = false;  ///< The first layer on a field sets it for all.
};

const std::vector<ForceParameter>& parametersOf(int kind);

/// The place in Force::own of the parameter with this key, which must exist.
std::size_t ownPlaceOf(int kind, std::string_view key);

/// Whether its function takes a centre.
bool isCentred(int kind);

}  // namespace spindrift
