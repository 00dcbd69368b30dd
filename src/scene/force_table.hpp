#pragma once

#include "scene/parameters.hpp"

// The table of force kinds: the entries of forces.def, then those of fields.def, then the formula.
namespace spindrift {

/// Marks a parameter as the next element of Force::own, and says how the shader receives it.
enum class OwnValue { asItIs, keptPerTick, normalized };

struct ForceParameter {
  using Storage = std::variant<OwnValue, Range Force::*, double Force::*, std::int64_t Force::*,
                               std::string Force::*>;
  Storage storage;
  Track initial;
  Spec spec;
  bool shared = false;  ///< The first layer on a field sets this for all of its layers.
};

const std::vector<ForceParameter>& parametersOf(int kind);

/// The index in Force::own of the parameter with this key, which must exist.
std::size_t ownPlaceOf(int kind, std::string_view key);

/// Whether the force's shader function takes a centre.
bool isCentred(int kind);

}  // namespace spindrift
