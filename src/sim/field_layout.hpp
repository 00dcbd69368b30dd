#pragma once

#include "scene/fields.hpp"

// Where a scene's fields lie on the stage and in memory.
namespace spindrift {

constexpr std::size_t maxFields = 64;
/// Of all of a scene's fields together, margins included.
constexpr std::int64_t maxCells = 1 << 22;

/// Why the scene's fields are too many or too fine; empty if they are not.
std::string fieldError(const Scene& scene);

struct FieldLayout : SharedField {
  kernel::Lattice mesh{};
  /// A pressure solver's levels from the mesh's size down, or the coarser levels of a pull.
  std::vector<kernel::Lattice> levels{};
  /// All of them lie in these blocks of kernel::blockSlots words.
  std::uint32_t firstBlock = 0;
  std::uint32_t blocks = 0;
};

/// The scene must have no fieldError().
std::vector<FieldLayout> layOutFields(const Scene& scene);
/// A field on its own.
FieldLayout layOutField(SharedField field, glm::dvec2 stage, double cell, std::uint32_t firstBlock);

/// How many blocks hold them all.
std::uint32_t blocksOf(const std::vector<FieldLayout>& layouts);

/// How many planes of sums a field has, from kernel::massSum on.
int sumPlanesOf(kernel::FieldKind kind);

}  // namespace spindrift
