#pragma once

// The shared math as C++, private to the file that includes it. That file first defines
// SPINDRIFT_REGISTERS.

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

}  // namespace
}  // namespace spindrift::kernel::SPINDRIFT_VARIANT

namespace spindrift::cpu::SPINDRIFT_ISA {

using namespace kernel;                     // NOLINT(google-build-using-namespace)
using namespace kernel::SPINDRIFT_VARIANT;  // NOLINT(google-build-using-namespace)

/// A load can be held up until the addresses of all earlier stores are known. So a loop that
/// scatters finds this many addresses before it stores to any.
constexpr int unrollCount = 8;

template <class Visit>
[[gnu::always_inline]] inline void forEachUnrolled(Visit visit) {
#pragma GCC unroll 8
  for (int i = 0; i < unrollCount; ++i) {
    visit(i);
  }
}

/// Calls body(value) with the value as a constant if it is one of these, so that the body is
/// compiled for each. The caller flattens it.
template <int... Values, class Body>
void withConstant(int value, Body body) {
  ((value == Values ? body(Values) : void()), ...);
}

}  // namespace spindrift::cpu::SPINDRIFT_ISA
