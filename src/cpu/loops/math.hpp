#pragma once

// Compiles the shared math with internal linkage. Define SPINDRIFT_REGISTERS before including this.

#include "cpu/loops/loops.hpp"
#include "kernel/dialect.hpp"

namespace spindrift::kernel::SPINDRIFT_VARIANT {
namespace {

#include "shared/appearance.glsl"
#include "shared/birth.glsl"
#include "shared/events.glsl"
#include "shared/glow.glsl"
#include "shared/hold.glsl"
#include "shared/lifecycle.glsl"
#include "shared/look.glsl"
#include "shared/ribbons.glsl"
#include "shared/smoke.glsl"

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT

namespace spindrift::cpu::SPINDRIFT_ISA {

using namespace kernel;                     // NOLINT(google-build-using-namespace)
using namespace kernel::SPINDRIFT_VARIANT;  // NOLINT(google-build-using-namespace)

/// A load can stall until the addresses of all earlier stores are known. So a loop that scatters
/// computes this many addresses before it stores to any of them.
constexpr int unrollCount = 8;

template <class Visit>
[[gnu::always_inline]] inline void forEachUnrolled(Visit visit) {
#pragma GCC unroll 8
  for (int i = 0; i < unrollCount; ++i) {
    visit(i);
  }
}

/// Calls body(value) with a compile-time constant if `value` is one of `Values`, and otherwise does
/// nothing. The caller must be flattened, so that the body is specialised for each value.
template <int... Values, class Body>
void withConstant(int value, Body body) {
  ((value == Values ? body(Values) : void()), ...);
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
