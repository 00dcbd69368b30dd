#include "sim/running_fields.hpp"

#include <algorithm>

namespace spindrift {

namespace {

bool continues(const FieldLayout& field, const FieldLayout& earlier) {
  return field.kind == earlier.kind && field.name == earlier.name &&
         field.mesh.width == earlier.mesh.width && field.mesh.height == earlier.mesh.height;
}

}  // namespace

void RunningFields::adopt(Backend& backend, const Scene& scene) {
  std::vector<FieldLayout> layouts = layOutFields(scene);
  if (!std::ranges::equal(layouts, layouts_, continues)) {
    std::unique_ptr<Columns> cells = backend.makeCells(blocksOf(layouts));
    for (const FieldLayout& field : layouts) {
      for (const FieldLayout& earlier : layouts_) {
        if (continues(field, earlier)) {
          cells->write(field.firstBlock, cells_->wordsOf(earlier.firstBlock, earlier.blocks));
        }
      }
    }
    cells_ = std::move(cells);
  }
  layouts_ = std::move(layouts);
}

RunningFields RunningFields::copiedTo(Backend& backend) const {
  RunningFields copy;
  copy.layouts_ = layouts_;
  if (cells_) {
    copy.cells_ = backend.makeCells(cells_->blocks());
    copy.cells_->write(0, cells_->wordsOf(0, cells_->blocks()));
  }
  return copy;
}

void RunningFields::restart() {
  if (cells_) {
    cells_->resize(0);
    cells_->resize(blocksOf(layouts_));
  }
}

}  // namespace spindrift
