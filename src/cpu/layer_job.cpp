#include "cpu/layer_job.hpp"

#include "sim/force_arguments.hpp"

namespace spindrift::cpu {

PlannedJob::PlannedJob(LayerPlan plan, const Columns& particles) : plan_(std::move(plan)) {
  for (const kernel::Tick& tick : plan_.ticks) {
    packForces(plan_, tick, forceWords_);
  }
  int forces = 0;
  formulas_.reserve(plan_.formulas.size());
  for (const FormulaPlan& formula : plan_.formulas) {
    const formula::Program& program = *formula.program;
    formulas_.push_back({formula.frame,
                         program.operations.data(),
                         program.operations.data() + program.operations.size(),
                         formula.numbers.data(),
                         {program.answer[0], program.answer[1], program.answer[2]},
                         program.registers,
                         formula.sets});
    if (formula.ramp < 0) {
      ++forces;
    } else {
      followed_.at(formula.ramp) = &formulas_.back();
    }
  }
  job_ = {.key = plan_.key,
          .ramps = plan_.ramps.data(),
          .drawing = &plan_.drawing,
          .ticks = plan_.ticks.data(),
          .tickCount = static_cast<int>(plan_.ticks.size()),
          .previews = plan_.previews,
          .forceWords = forceWords_.data(),
          .forceLength = forceWords_.size() / std::max<std::size_t>(plan_.ticks.size(), 1),
          .sitePlaces = plan_.sites ? plan_.sites->places.data() : nullptr,
          .siteColors = plan_.sites ? plan_.sites->colors.data() : nullptr,
          .siteDepths = plan_.sites ? plan_.sites->depths.data() : nullptr,
          .texels = plan_.texture ? plan_.texture->texels.data() : nullptr,
          .distances = plan_.distances ? plan_.distances->data() : nullptr,
          .count = plan_.count,
          .words = wordsIn(&particles),
          .columns = particles.count,
          .now = particles.now,
          .couplings = plan_.couplings.data(),
          .couplingCount = static_cast<int>(plan_.couplings.size()),
          .cells = wordsIn(plan_.cells),
          .events = wordsIn(plan_.events),
          .formulas = formulas_.data(),
          .formulaCount = forces,
          .followed = followed_.data()};
}

}  // namespace spindrift::cpu
