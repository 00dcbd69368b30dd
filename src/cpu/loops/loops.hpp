#pragma once

#include <type_traits>

#include "cpu/kernels.hpp"

// The members of Kernels, for the instruction set that SPINDRIFT_ISA names.
namespace spindrift::cpu::SPINDRIFT_ISA {

template <auto Member>
using Loop = std::remove_pointer_t<std::remove_cvref_t<decltype(Kernels().*Member)>>;

/// Computes the effect of the job's fields on these slots. The job has only one tick.
void findFlows(const LayerJob& job, Slots slots, float* flows);

// particles.cpp and formulas.cpp are compiled once for each of these namespaces.
#if DIMENSIONS == 3
#define SPINDRIFT_SPACE in3d
#else
#define SPINDRIFT_SPACE in2d
#endif

namespace in2d {
extern const ParticleKernels particles;
}
namespace in3d {
extern const ParticleKernels particles;
}

namespace SPINDRIFT_SPACE {
/// Applies the job's formulas, on top of the flows from its fields if it has any.
void applyFormulas(const LayerJob& job, Slots slots, float* flows);
/// Evaluates a gradient's formula for one bundle. `row` has a pool's layout, with a `now` of 0.
void followFormula(const kernel::FormulaJob& formula, const std::uint32_t* row, float* places);
}  // namespace SPINDRIFT_SPACE

[[gnu::always_inline]] inline bool isMovedByFields(const LayerJob& job) {
  return job.couplingCount > 0 && job.couplings->kind != kernel::fieldDensity;
}

Loop<&Kernels::deposit> deposit;
Loop<&Kernels::moveSums> moveSums;
Loop<&Kernels::sweep> sweep;
Loop<&Kernels::depositSmoke> depositSmokeOf;
Loop<&Kernels::scanVolume> scanVolumeRow;
Loop<&Kernels::gatherPoints> gatherPoints;
Loop<&Kernels::composite> composite;
Loop<&Kernels::expose> expose;
Loop<&Kernels::compositeHeld> compositeHeld;
Loop<&Kernels::overlay> overlay;
Loop<&Kernels::fade> fade;
Loop<&Kernels::warp> warp;
Loop<&Kernels::sumCells> sumCells;
Loop<&Kernels::averageCells> averageCells;
Loop<&Kernels::halve> halve;
Loop<&Kernels::upsample> upsample;
Loop<&Kernels::finish> finish;
Loop<&Kernels::paste> paste;
Loop<&Kernels::shadeSurface> shadeSurface;
Loop<&Kernels::addSubframe> addSubframe;

// Each of these is instantiated for both kinds of sprite record.
template <class Record>
void gatherSprites(const LayerJob& job, Page<Record> page, Tile& tile);
template <class Record>
void cullSprites(const LayerJob& job, Page<Record> page, Rows band, OcclusionMask& cover);

template <class Record>
constexpr bool isPlain = std::is_same_v<Record, SpriteRecord>;

}  // namespace spindrift::cpu::SPINDRIFT_ISA
