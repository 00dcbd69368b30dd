#pragma once

#include "scene/fields.hpp"
#include "sim/plan.hpp"

// Lays out a scene's fields on the stage and in memory, and orders their passes (sweeps.cpp).
namespace spindrift {

constexpr std::size_t maxFields = 64;
/// The limit for all of a scene's fields together, including their margins.
constexpr std::int64_t maxCells = 1 << 22;

/// Why the scene's fields are too many or too fine; empty if they are not.
std::string fieldError(const Scene& scene);

struct FieldLayout : SharedField {
  kernel::Lattice mesh{};
  /// The levels of the pressure solver, finest first, or the coarser levels of the gravity pyramid.
  std::vector<kernel::Lattice> levels{};
  /// The mesh and its levels occupy these blocks of kernel::blockSlots words.
  std::uint32_t firstBlock = 0;
  std::uint32_t blocks = 0;
};

/// The scene must have no fieldError().
std::vector<FieldLayout> layOutFields(const Scene& scene);
FieldLayout layOutField(SharedField field, glm::dvec2 stage, double cell, std::uint32_t firstBlock);

std::uint32_t blocksOf(const std::vector<FieldLayout>& layouts);

/// The number of planes that particles deposit into, starting at kernel::massSum.
int sumPlanesOf(kernel::FieldKind kind);

/// The stencil passes, in order, that turn the particles' deposits into the planes that they read.
std::vector<SweepPlan> sweepsOf(const FieldLayout& field);
/// The passes that make a liquid's surfacePlane. They run for each frame, and not for each tick.
std::vector<SweepPlan> surfaceSweepsOf(const FieldLayout& field, double tickRate);
/// Every pass that a field of this kind can use.
std::vector<kernel::StencilPass> passesOf(kernel::FieldKind kind);

}  // namespace spindrift
