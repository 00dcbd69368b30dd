#include "sim/field_layout.hpp"

namespace spindrift {

namespace {

using enum kernel::StencilPass;
using kernel::pressurePlane;
using kernel::scratchPlane;

/// Two Jacobi steps with these Chebyshev weights reduce high-frequency error to a fifth.
constexpr float firstWeight = 0.56F;
constexpr float secondWeight = 1.39F;

/// The fraction of a liquid's density error that is corrected in one tick.
constexpr float spreadRate = 0.3F;

class Sweeps {
 public:
  explicit Sweeps(const FieldLayout& field) : mesh_(field.mesh), levels_(field.levels) {}

  void onMesh(std::initializer_list<kernel::StencilPass> passes) {
    for (const kernel::StencilPass pass : passes) {
      all_.push_back({pass, {mesh_, levels_.empty() ? mesh_ : levels_[0]}});
    }
  }

  /// The pressure projection, which removes the divergence of the flow.
  void project(int cycles) {
    all_.push_back({setUpPressure, {levels_[0], mesh_}});
    for (std::size_t level = 1; level < levels_.size(); ++level) {
      all_.push_back({coarsen, {levels_[level], levels_[level - 1]}});
    }
    for (int cycle = 0; cycle < cycles; ++cycle) {
      vCycle(pressurePlane);
    }
    onMesh({applyPressure});
  }

  void spread() {
    all_.push_back({setUpSpread, {.mesh = levels_[0], .other = mesh_, .gain = spreadRate}});
    vCycle(kernel::spreadPlane);
  }

  void pull() {
    const auto finerThan = [&](std::size_t level) {
      return level > 0 ? levels_[level - 1] : mesh_;
    };
    for (std::size_t level = 0; level < levels_.size(); ++level) {
      all_.push_back({coarsenDensity, {levels_[level], finerThan(level)}});
    }
    all_.push_back({sumPull, {levels_.back(), levels_.back()}});
    for (std::size_t level = levels_.size(); level-- > 0;) {
      all_.push_back({sumPull, {.mesh = finerThan(level), .other = levels_[level], .gain = 1}});
    }
  }

  std::vector<SweepPlan> take() { return std::move(all_); }

 private:
  void step(std::size_t level, int from, int to, float weight) {
    all_.push_back({relax, {levels_[level], levels_[level], from, to, weight}});
  }

  void smooth(std::size_t level, int plane) {
    step(level, plane, scratchPlane, firstWeight);
    step(level, scratchPlane, plane, secondWeight);
  }

  /// Improves the solution in `finest`, a plane of the first level.
  void vCycle(int finest) {
    const auto planeOf = [&](std::size_t level) { return level == 0 ? finest : pressurePlane; };
    smooth(0, finest);
    for (std::size_t level = 1; level < levels_.size(); ++level) {
      const kernel::Lattice& fine = levels_[level - 1];
      all_.push_back({findResidual, {fine, fine, planeOf(level - 1)}});
      all_.push_back(
          {restrictResidual, {.mesh = levels_[level], .other = fine, .gain = firstWeight}});
      step(level, scratchPlane, pressurePlane, secondWeight);
    }
    for (std::size_t level = levels_.size() - 1; level-- > 0;) {
      all_.push_back({addCorrection,
                      {.mesh = levels_[level], .other = levels_[level + 1], .to = planeOf(level)}});
      smooth(level, planeOf(level));
    }
  }

  const kernel::Lattice& mesh_;
  const std::vector<kernel::Lattice>& levels_;
  std::vector<SweepPlan> all_;
};

}  // namespace

std::vector<SweepPlan> sweepsOf(const FieldLayout& field) {
  Sweeps sweeps(field);
  switch (field.kind) {
    case kernel::fieldAir:
      sweeps.onMesh({gatherAir, confineVortices, advectAir, closeFaces});
      sweeps.project(2);
      sweeps.onMesh({carryAir});
      break;
    case kernel::fieldLiquid:
      sweeps.onMesh({gatherLiquid, closeFaces, fillLiquid});
      sweeps.project(3);
      sweeps.spread();
      sweeps.onMesh({carryLiquid});
      break;
    case kernel::fieldSlime: sweeps.onMesh({layScent, spreadScent}); break;
    case kernel::fieldFlock:
      sweeps.onMesh({gatherFlock});
      sweeps.pull();
      sweeps.onMesh({steerFlock});
      break;
    case kernel::fieldGravity:
      sweeps.onMesh({gatherDensity});
      sweeps.pull();
      break;
    case kernel::fieldDensity: sweeps.onMesh({gatherDensity}); break;
  }
  return sweeps.take();
}

std::vector<SweepPlan> surfaceSweepsOf(const FieldLayout& field, double tickRate) {
  constexpr double slopePerShear = 0.012;  // In seconds.
  using kernel::depthPlane;
  const auto blur = [&](int from, int to, float spacing) {
    return SweepPlan{blurLiquid, {field.mesh, field.mesh, from, to, spacing}};
  };
  return {blur(kernel::fillPlane, kernel::outlinePlane, 1),
          blur(kernel::outlinePlane, depthPlane + 1, 2),
          blur(depthPlane + 1, depthPlane, 3),
          {packSurface, {field.mesh, field.mesh, 0, 0, narrow(tickRate * slopePerShear)}}};
}

std::vector<kernel::StencilPass> passesOf(kernel::FieldKind kind) {
  std::vector<kernel::StencilPass> passes;
  for (const SweepPlan& sweep : sweepsOf(layOutField({kind, {}, {}}, {4, 4}, 1, 0))) {
    passes.push_back(sweep.pass);
  }
  if (kind == kernel::fieldSlime) {
    passes.push_back(mixScent);
  }
  return passes;
}

}  // namespace spindrift
