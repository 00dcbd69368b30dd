#pragma once

#include "scene/parameters.hpp"

// The entries of forces.def.
namespace spindrift {

/// Stands for the next of Force::own.
using OwnValue = std::monostate;

struct ForceParameter {
  using Home = std::variant<OwnValue, Track Force::*, Range Force::*, double Force::*,
                            std::int64_t Force::*>;
  Home home;
  Track initial;
  Spec spec;
};

const std::vector<ForceParameter>& parametersOf(int kind);

/// Whether its function takes a centre.
bool isCentred(int kind);

}  // namespace spindrift
