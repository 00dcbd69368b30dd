// The formula interpreter. It runs each operation over a few hundred particles before the next.

#define SPINDRIFT_REGISTERS 2

#include "cpu/loops/rows.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

#include "shared/formula.glsl"

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT

namespace spindrift::cpu::SPINDRIFT_ISA::SPINDRIFT_SPACE {

namespace {

/// A formula's registers, each with one value per particle of a span. Together they fit in L1.
class Registers {
 public:
  static constexpr int mostLanes = 256;

  Registers(const FormulaJob& formula, int wanted) : formula_(formula) {
    const int room = floatCount / formula.registers / laneCount * laneCount;
    lanes = stride_ = room < wanted ? room : wanted;
  }

  void setInputs(int lane, const FormulaInputs& values) {
#pragma GCC unroll 11
    for (int input = 0; input < inputCountFor(dimensions); ++input) {
      store(floats_ + input * stride_ + lane, values.inputs[input]);
    }
  }

  [[nodiscard]] Float answer(int part, int lane) const {
    const int place = formula_.answer[part];
    return place < 0 ? Float(formula_.numbers[~place]) : load(floats_ + place * stride_ + lane);
  }

  [[gnu::flatten, gnu::noinline]] void run() {
    for (const Operation* step = formula_.operations; step != formula_.end; ++step) {
      switch (step->code) {
#define OPERATION(Name, operands, cost)                                    \
  case Opcode::op##Name:                                                   \
    apply<op##Name>(*step, std::make_integer_sequence<int, (operands)>()); \
    break;
#include "kernel/operations.def"
#undef OPERATION
      }
    }
  }

  int lanes;  ///< The number of lanes in use.

 private:
  static constexpr int floatCount = maxRegisters * widestBundle;

  struct Operand {
    const float* values;
    int mask;  ///< 0 for a constant, whose one bundle serves all lanes.
  };

  Operand operandAt(int place, float* spare) const {
    if (place >= 0) {
      return {floats_ + place * stride_, -1};
    }
    store(spare, Float(formula_.numbers[~place]));
    return {spare, 0};
  }

  template <auto Function, int... Index>
  void apply(const Operation& operation, std::integer_sequence<int, Index...> /*operands*/) {
    alignas(64) float spare[sizeof...(Index)][laneCount];
    const Operand from[]{operandAt(operation.operands[Index], spare[Index])...};
    float* to = floats_ + operation.to * stride_;
    for (int lane = 0, end = lanes; lane < end; lane += laneCount) {
      store(to + lane, Function(load(from[Index].values + (lane & from[Index].mask))...));
    }
  }

  const FormulaJob& formula_;
  int stride_;
  alignas(64) float floats_[floatCount];
};

/// Loads a particle with its age already advanced, as move() does before it applies forces.
Particle particleAt(const LayerJob& job, uint slot) {
  Particle p = unpackParticle(loadRow(wordsOf(job, slot)), job.now);
  p.age = nextAge(p);
  return p;
}

/// Processes `registers.lanes` slots, starting at `first`.
template <int Sets>
[[gnu::flatten, gnu::noinline]] void applyFormulaToSpan(const LayerJob& plan,
                                                        const FormulaFrame& given,
                                                        Registers& registers, uint first,
                                                        uint runStart, float* flows) {
  const LayerJob job = plan;
  const FormulaFrame frame = given;
  const int lanes = registers.lanes;
  Vec means[Registers::mostLanes / laneCount];
  const auto velocityAt = [&](int lane) { return flows + flowPlaceOf(first + lane - runStart); };
  const auto answerAt = [&](int lane) {
    return withDepth({registers.answer(0, lane), registers.answer(1, lane)},
                     registers.answer(2, lane));
  };
  for (int stage = 0; stage <= stagesOf(Sets); ++stage) {
    for (int lane = 0; lane < lanes; lane += laneCount) {
      Particle p = particleAt(job, first + lane);
      Vec velocity = loadFlow(velocityAt(lane)).velocity;
      Vec last = stage > 0 ? answerAt(lane) : Vec(0.0F);
      Vec& mean = means[lane / laneCount];
      mean = stage > 0 ? accumulateStage(Sets, stage - 1, mean, last) : Vec(0.0F);
      if (stage < stagesOf(Sets)) {
        registers.setInputs(lane, inputsAt(frame, stage, p, velocity, last));
      } else {
        velocity = applyFormula(frame, Sets, p.position, velocity, mean);
        storeVector(velocityAt(lane), velocity);
      }
    }
    if (stage < stagesOf(Sets)) {
      registers.run();
    }
  }
}

[[gnu::flatten, gnu::noinline]] void initFlows(const LayerJob& plan, Slots slots, float* flows) {
  const LayerJob job = plan;
  for (uint first = slots.first; first < slots.end; first += laneCount) {
    prefetchAhead<Cache::first>(job, first, 2 * slotsAhead);
    storeFlow(flows + flowPlaceOf(first - slots.first), freeFlow(particleAt(job, first).velocity));
  }
}

}  // namespace

void applyFormulas(const LayerJob& job, Slots slots, float* flows) {
  if (!isMovedByFields(job)) {
    initFlows(job, slots, flows);
  }
  for (int index = 0; index < job.formulaCount; ++index) {
    const FormulaJob& formula = job.formulas[index];
    const auto apply = formula.sets == setsVelocity       ? applyFormulaToSpan<setsVelocity>
                       : formula.sets == setsAcceleration ? applyFormulaToSpan<setsAcceleration>
                                                          : applyFormulaToSpan<setsPosition>;
    Registers registers(formula, Registers::mostLanes);
    for (uint first = slots.first; first < slots.end && formula.frame.acts != 0;
         first += registers.lanes) {
      const int left = static_cast<int>(slots.end - first);
      registers.lanes = left < registers.lanes ? left : registers.lanes;
      apply(job, formula.frame, registers, first, slots.first, flows);
    }
  }
}

[[gnu::flatten]] void followFormula(const FormulaJob& formula, const uint* row, float* places) {
  const Particle p = unpackParticle(loadRow(row), 0);
  Registers registers(formula, laneCount);
  registers.setInputs(0, inputsAt(formula.frame, 0, p, p.velocity, Vec(0.0F)));
  registers.run();
  store(places, registers.answer(0, 0));
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA::SPINDRIFT_SPACE
