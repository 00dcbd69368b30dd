#include "sim/field_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>

namespace spindrift {

namespace {

using enum kernel::FieldKind;

constexpr int blockWords = kernel::blockSlots;
/// SIMD accesses may start before a field's first plane, and overrun its last.
constexpr int blocksBefore = 1;
constexpr int blocksAfter = 4;

constexpr double densityCell = 6;

struct Extent {
  glm::dvec2 origin;
  glm::dvec2 spacing;
  glm::dvec2 cells;
};

/// Stretches the cells slightly, so that a whole number of them fits the stage.
Extent fitted(glm::dvec2 stage, double cell, glm::dvec2 before, glm::dvec2 after) {
  const glm::dvec2 cells = glm::max(glm::round(stage / cell), 1.0);
  const glm::dvec2 spacing = stage / cells;
  return {(0.5 - before) * spacing, spacing, before + cells + after};
}

Extent extentOf(kernel::FieldKind kind, glm::dvec2 stage, double cell) {
  if (kind == fieldAir) {
    // A wall in the air acts on particles half a cell further out than it does on the mesh, so the
    // stage's edges are placed just short of cell centres.
    constexpr double gap = 0.05;
    Extent air = fitted(stage + 2 * gap, cell, {8.5, 8.5}, {8.5, 8.5});
    air.origin -= gap;
    return air;
  }
  if (kind == fieldLiquid) {
    return fitted(stage, cell, {1, 4}, {1, 1});
  }
  if (kind == fieldSlime) {
    return fitted(stage, cell, {}, {});
  }
  const double margin = kind == fieldDensity ? 2 * cell : std::max(stage.x, stage.y) / 4;
  const glm::dvec2 cells = glm::ceil((stage + 2 * margin) / cell) + 1.0;
  return {(stage - (cells - 1.0) * cell) / 2.0, glm::dvec2(cell), cells};
}

double cellOf(const Scene& scene, const SharedField& field) {
  const SharedField::Member first = field.members.front();
  const Force* force = fieldBindingsOf(scene.layers[first.layer])[first.binding].force;
  return force != nullptr ? force->cell
                          : std::max(densityCell, std::max(scene.size.x, scene.size.y) / 256);
}

int planesOf(kernel::FieldKind kind) {
  return kind == fieldAir      ? kernel::airPlanes
         : kind == fieldLiquid ? kernel::liquidPlanes
         : kind == fieldFlock  ? kernel::flockPlanes
                               : kernel::massSum + 1;
}

}  // namespace

std::string fieldError(const Scene& scene) {
  const std::vector<SharedField> fields = fieldsIn(scene);
  if (fields.size() > maxFields) {
    return fmt::format("the scene has {} fields, and the limit is {}", fields.size(), maxFields);
  }
  double total = 0;
  double most = 0;
  std::string_view finest;
  for (const SharedField& field : fields) {
    const glm::dvec2 cells = extentOf(field.kind, scene.size, cellOf(scene, field)).cells;
    total += cells.x * cells.y;
    if (cells.x * cells.y > most) {
      most = cells.x * cells.y;
      finest = scene.layers[field.members.front().layer].name;
    }
  }
  return total <= maxCells
             ? std::string()
             : fmt::format(
                   "the scene's fields have {:.0f} cells, and the limit is {}; raise `cell` in "
                   "layer '{}'",
                   total, maxCells, finest);
}

FieldLayout layOutField(SharedField field, glm::dvec2 stage, double cell,
                        std::uint32_t firstBlock) {
  const Extent extent = extentOf(field.kind, stage, cell);
  FieldLayout layout{std::move(field)};
  int nextWord = static_cast<int>(firstBlock + blocksBefore) * blockWords;
  const auto allocate = [&](glm::ivec2 size, int planes) {
    const int stride = divideUp(size.x + kernel::borderColumns, blockWords) * blockWords;
    const kernel::Lattice lattice{.width = size.x,
                                  .height = size.y,
                                  .first = nextWord + kernel::borderRows * stride,
                                  .stride = stride,
                                  .planeWords = (size.y + 2 * kernel::borderRows) * stride};
    nextWord += planes * lattice.planeWords;
    return lattice;
  };
  glm::ivec2 cells(extent.cells);
  layout.mesh = allocate(cells, planesOf(layout.kind));
  layout.mesh.origin = narrow(extent.origin);
  layout.mesh.spacing = narrow(extent.spacing);
  layout.mesh.inverseSpacing = narrow(1.0 / extent.spacing);
  if (layout.kind == fieldAir || layout.kind == fieldLiquid) {
    layout.levels.push_back(allocate(cells, kernel::solverPlanes));
    while (std::max(cells.x, cells.y) > 2) {
      cells = (cells + 1) / 2;
      layout.levels.push_back(allocate(cells, kernel::solverPlanes));
    }
  } else if (layout.kind == fieldFlock || layout.kind == fieldGravity) {
    // The widest Gaussian must be far wider than the mesh, so that omitted levels add under 0.5%.
    const auto side = static_cast<unsigned>(std::max(cells.x, cells.y));
    for (int level = 0; level < static_cast<int>(std::bit_width(side)) + 3; ++level) {
      cells = (cells + 3) / 2 + 1;
      layout.levels.push_back(allocate(cells, kernel::pullPlanes));
    }
  }
  layout.firstBlock = firstBlock;
  layout.blocks = nextWord / blockWords + blocksAfter - firstBlock;
  return layout;
}

std::vector<FieldLayout> layOutFields(const Scene& scene) {
  std::vector<FieldLayout> layouts;
  for (const SharedField& field : fieldsIn(scene)) {
    layouts.push_back(layOutField(field, scene.size, cellOf(scene, field), blocksOf(layouts)));
  }
  return layouts;
}

std::uint32_t blocksOf(const std::vector<FieldLayout>& layouts) {
  return layouts.empty() ? 0 : layouts.back().firstBlock + layouts.back().blocks;
}

int sumPlanesOf(kernel::FieldKind kind) {
  return kind == fieldLiquid ? 5 : kind == fieldAir || kind == fieldFlock ? 3 : 1;
}

}  // namespace spindrift
