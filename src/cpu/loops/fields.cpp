// The loops that deposit particles into fields, run stencil passes, and sample the fields.

#define SPINDRIFT_REGISTERS 2

#include "cpu/loops/rows.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

#include "shared/fields/couplings.glsl"
#include "shared/fields/stencils.glsl"

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT

namespace spindrift::cpu::SPINDRIFT_ISA {

namespace {

template <int Kind>
[[gnu::flatten, gnu::noinline]] void depositBlocks(const DepositJob& plan, Slots slots) {
  const DepositJob job = plan;
  const Mesh mesh{job.cells, job.coupling.lattice};
  Mesh sums{job.sums, job.coupling.lattice};
  sums.lattice.first -= job.firstSumWord;
  const std::size_t blockWords = std::size_t{blockSlots} * job.columns;
  for (std::size_t block = slots.first / blockSlots; block * blockSlots < slots.end;
       block += job.blockStep) {
    const uint* words = job.words + block * blockWords;
    for (int word = 0; word < particleColumns * int{blockSlots}; word += 16) {
      __builtin_prefetch(words + 4 * blockWords * job.blockStep + word);
    }
    for (uint first = 0; first < blockSlots; first += laneCount) {
      Particle p = unpackParticle(loadRow(words + first), job.now);
      Uint slot = Uint(counting(0)) + static_cast<uint>(block * blockSlots + first);
      p.life = select(slot < slots.end, p.life, Int(0));
      if (anyLane(isAlive(p))) {
        depositParticle(Kind, mesh, sums, job.coupling, p);
      }
    }
  }
}

/// A layer's first field starts from the particle's velocity, and later ones from the stored flow.
template <int Kind, bool First>
[[gnu::flatten, gnu::noinline]] void findFlowsIn(const LayerJob& plan, const Coupling& field,
                                                 Slots slots, float* flows) {
  const LayerJob job = plan;
  const Coupling coupling = field;
  const Mesh mesh{job.cells, coupling.lattice};
  for (uint first = slots.first; first < slots.end; first += laneCount) {
    prefetchAhead<Cache::first>(job, first, 2 * slotsAhead);
    // With const, GCC 12 would keep `p` and `flow` in memory instead of registers.
    Particle p = unpackParticle(loadRow(wordsOf(job, first)), job.now);
    if (anyLane(isAlive(p))) {
      float* place = flows + flowPlaceOf(first - slots.first);
      Flow flow = First ? freeFlow(p.velocity) : loadFlow(place);
      storeFlow(place, coupledFlow(Kind, mesh, coupling, p.position, p.key, flow));
    }
  }
}

template <bool First>
void findFlowsIn(const LayerJob& job, const Coupling& field, Slots slots, float* flows) {
  switch (field.kind) {
    case fieldAir: return findFlowsIn<fieldAir, First>(job, field, slots, flows);
    case fieldLiquid: return findFlowsIn<fieldLiquid, First>(job, field, slots, flows);
    case fieldSlime: return findFlowsIn<fieldSlime, First>(job, field, slots, flows);
    case fieldFlock: return findFlowsIn<fieldFlock, First>(job, field, slots, flows);
    default: return findFlowsIn<fieldGravity, First>(job, field, slots, flows);
  }
}

template <void (*Pass)(const Stencil&, Cell)>
[[gnu::flatten, gnu::noinline]] void sweepRows(const SweepJob& job, Rows rows) {
  const Sweep& sweep = *job.sweep;
  const Stencil stencil{{job.cells, sweep.mesh},
                        {job.cells, sweep.other},
                        *job.field,
                        {job.obstacles->now, job.obstacleCount, job.obstacles->pictures,
                         job.pictureCount, job.distances},
                        {job.obstacles->before, job.obstacleCount},
                        sweep.from,
                        sweep.to,
                        sweep.gain};
  for (int row = rows.top; row < rows.bottom; ++row) {
    for (int column = 0; column < stencil.mesh.lattice.width; column += laneCount) {
      Pass(stencil, {column, row, counting(column)});
    }
  }
}

}  // namespace

void deposit(const DepositJob& job, Slots slots) {
  switch (job.coupling.kind) {
    case fieldAir: return depositBlocks<fieldAir>(job, slots);
    case fieldLiquid: return depositBlocks<fieldLiquid>(job, slots);
    case fieldSlime: return depositBlocks<fieldSlime>(job, slots);
    case fieldFlock: return depositBlocks<fieldFlock>(job, slots);
    default: return depositBlocks<fieldDensity>(job, slots);
  }
}

void findFlows(const LayerJob& job, Slots slots, float* flows) {
  findFlowsIn<true>(job, job.couplings[0], slots, flows);
  for (int field = 1; field < job.couplingCount; ++field) {
    findFlowsIn<false>(job, job.couplings[field], slots, flows);
  }
}

void moveSums(uint* from, uint* to, int count) {
  for (int word = 0; word < count; word += laneCount) {
    store(to + word, load(to + word) + load(from + word));
    store(from + word, Uint(0U));
  }
}

void sweep(const SweepJob& job, Rows rows) {
  switch (job.pass) {
#define STENCIL(name)     \
  case StencilPass::name: \
    return sweepRows<name>(job, rows);
#include "kernel/stencils.def"
#undef STENCIL
  }
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
