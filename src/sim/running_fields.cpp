#include "sim/running_fields.hpp"

#include <algorithm>

#include "sim/plan_fields.hpp"
#include "sim/sweeps.hpp"

namespace spindrift {

namespace {

bool continues(const FieldLayout& field, const FieldLayout& earlier) {
  return field.kind == earlier.kind && field.name == earlier.name &&
         field.mesh.width == earlier.mesh.width && field.mesh.height == earlier.mesh.height;
}

FieldPlanner plannerOf(const FieldLayout& field, const TickSpan& span) {
  return {span.scene, field, span.instantOf(span.last), span.instantBefore(span.last), span.last};
}

}  // namespace

void RunningFields::adopt(Backend& backend, const Scene& scene) {
  std::vector<FieldLayout> layouts = layOutFields(scene);
  if (!std::ranges::equal(layouts, layouts_, continues)) {
    std::unique_ptr<Columns> cells = layouts.empty() ? nullptr : backend.makeCells();
    if (cells) {
      cells->resize(blocksOf(layouts));
    }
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
    copy.cells_ = backend.makeCells();
    copy.cells_->resize(cells_->blocks());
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

FieldsPlan RunningFields::planTick(const TickSpan& span,
                                   const std::vector<RunningLayer>& layers) const {
  FieldsPlan plan{.cells = cells_.get()};
  FieldPlan mixing;  // It comes last, when every scent is up to date.
  for (const FieldLayout& field : layouts_) {
    const FieldPlanner planner = plannerOf(field, span);
    for (std::size_t member = 0; member < field.members.size(); ++member) {
      const RunningLayer& layer = layers[field.members[member].layer];
      const DepositPlan deposit{planner.coupling(member), layer.used(), planner.blockStep(member)};
      if (deposit.count > 0 && deposit.coupling.weight > 0) {
        plan.deposits.push_back({layer.pool(), deposit});
      }
    }
    plan.fields.push_back(planner.plan());
    const float attraction = field.kind == kernel::fieldSlime ? planner.attractionToOthers() : 0;
    for (const FieldLayout& other : layouts_) {
      if (attraction != 0 && other.kind == field.kind && &other != &field) {
        mixing.sweeps.push_back(scentMixingOf(field, other, attraction));
      }
    }
  }
  if (!mixing.sweeps.empty()) {
    plan.fields.push_back(std::move(mixing));
  }
  return plan;
}

void RunningFields::couple(LayerPlan& plan, std::size_t layer, const TickSpan& span) const {
  for (const FieldLayout& field : layouts_) {
    for (std::size_t member = 0; member < field.members.size(); ++member) {
      if (field.members[member].layer == layer) {
        plan.couplings.at(field.members[member].binding) = plannerOf(field, span).coupling(member);
        plan.cells = cells_.get();
      }
    }
  }
}

}  // namespace spindrift
