#include "base/error.hpp"
#include "base/text.hpp"
#include "cpu/cpu_backend.hpp"
#include "cpu/kernels.hpp"

namespace spindrift {

// loops/table.cpp defines one for each instruction set.
#define SPINDRIFT_DECLARE_KERNELS(isa) \
  namespace cpu::isa {                 \
  extern const Kernels kernels;        \
  }

#ifdef __x86_64__
SPINDRIFT_DECLARE_KERNELS(avx512)
SPINDRIFT_DECLARE_KERNELS(avx2)
SPINDRIFT_DECLARE_KERNELS(sse2)
#elif defined(__aarch64__)
SPINDRIFT_DECLARE_KERNELS(neon)
#else
SPINDRIFT_DECLARE_KERNELS(portable)
#endif

/// The fastest come first. All of them give the same bits.
static std::vector<const cpu::Kernels*> usableKernels() {
  std::vector<const cpu::Kernels*> usable;
#ifdef SPINDRIFT_HAS_AVX512
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    usable.push_back(&cpu::avx512::kernels);
  }
#endif
#ifdef SPINDRIFT_HAS_AVX2
  if (__builtin_cpu_supports("avx2")) {
    usable.push_back(&cpu::avx2::kernels);
  }
#endif
#ifdef SPINDRIFT_HAS_SSE2
  usable.push_back(&cpu::sse2::kernels);
#endif
#ifdef __aarch64__
  usable.push_back(&cpu::neon::kernels);
#elif !defined(__x86_64__)
  usable.push_back(&cpu::portable::kernels);
#endif
  if (usable.empty()) {
    throw Failure(
        "this program was built for another processor; delete its build folder, and build it here");
  }
  return usable;
}

std::vector<std::string> usableInstructionSets() {
  std::vector<std::string> names;
  for (const cpu::Kernels* kernels : usableKernels()) {
    names.emplace_back(kernels->name);
  }
  return names;
}

const cpu::Kernels& cpu::kernelsNamed(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Kernels* kernels : usableKernels()) {
    if (name.empty() || name == kernels->name) {
      return *kernels;
    }
    names.emplace_back(kernels->name);
  }
  throw InputError("this processor has no instruction set '{}'; {}", name, suggest(name, names));
}

}  // namespace spindrift
