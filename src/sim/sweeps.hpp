#pragma once

#include "sim/field_layout.hpp"
#include "sim/plan.hpp"

// The stencil passes of each kind of field, in order.
namespace spindrift {

/// From the sums that particles have left to the planes that they read.
std::vector<SweepPlan> sweepsOf(const FieldLayout& field);

/// Has one slime smell another's scent, `gain` times as strongly as its own.
SweepPlan scentMixingOf(const FieldLayout& field, const FieldLayout& other, float gain);

/// Every pass that a field of this kind can use.
std::vector<kernel::StencilPass> passesOf(kernel::FieldKind kind);

}  // namespace spindrift
