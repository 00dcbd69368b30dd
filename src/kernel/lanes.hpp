#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <immintrin.h>
#endif

// The per-particle types of the shared math, as one SIMD register of particles or pixels each.
// Everything here lives in a namespace named for the instruction set that it is compiled for.
namespace spindrift::kernel::SPINDRIFT_ISA {

#if defined(__AVX512F__)
constexpr int laneCount = 16;
#elif defined(__AVX2__)
constexpr int laneCount = 8;
#else
constexpr int laneCount = 4;
#endif

template <class T>
using Register [[gnu::vector_size(laneCount * sizeof(T))]] = T;

struct Bool {
  Register<int> mask;

  Bool() = default;
  explicit Bool(Register<int> bits) : mask(bits) {}
  explicit Bool(bool all) : mask(Register<int>{} - static_cast<int>(all)) {}

  friend Bool operator&&(Bool a, Bool b) { return Bool(a.mask & b.mask); }
  friend Bool operator||(Bool a, Bool b) { return Bool(a.mask | b.mask); }
  friend Bool operator!(Bool a) { return Bool(~a.mask); }
};

template <class T>
struct Lanes {
  Register<T> raw;

  Lanes() = default;
  explicit Lanes(Register<T> values) : raw(values) {}

  // Only the exact type broadcasts, so the C++ compiler catches a literal of the wrong one.
  template <std::same_as<T> Scalar>
  Lanes(Scalar value) : raw(value - Register<T>{}) {}  // NOLINT(google-explicit-constructor)

  template <class From>
  explicit Lanes(Lanes<From> other) : raw(__builtin_convertvector(other.raw, Register<T>)) {}

  T operator[](int lane) const { return raw[lane]; }

  friend Lanes operator-(Lanes a) { return Lanes(-a.raw); }
  friend Lanes operator+(Lanes a, Lanes b) { return Lanes(a.raw + b.raw); }
  friend Lanes operator-(Lanes a, Lanes b) { return Lanes(a.raw - b.raw); }
  friend Lanes operator*(Lanes a, Lanes b) { return Lanes(a.raw * b.raw); }
  friend Lanes operator&(Lanes a, Lanes b) { return Lanes(a.raw & b.raw); }
  friend Lanes operator|(Lanes a, Lanes b) { return Lanes(a.raw | b.raw); }
  friend Lanes operator^(Lanes a, Lanes b) { return Lanes(a.raw ^ b.raw); }
  friend Lanes operator<<(Lanes a, T bits) { return Lanes(a.raw << bits); }
  friend Lanes operator>>(Lanes a, T bits) { return Lanes(a.raw >> bits); }

  friend Bool operator<(Lanes a, Lanes b) { return Bool(a.raw < b.raw); }
  friend Bool operator>(Lanes a, Lanes b) { return Bool(a.raw > b.raw); }
  friend Bool operator<=(Lanes a, Lanes b) { return Bool(a.raw <= b.raw); }
  friend Bool operator>=(Lanes a, Lanes b) { return Bool(a.raw >= b.raw); }
  friend Bool operator!=(Lanes a, Lanes b) { return Bool(a.raw != b.raw); }

  friend Lanes min(Lanes a, Lanes b) { return Lanes(a.raw < b.raw ? a.raw : b.raw); }
  friend Lanes max(Lanes a, Lanes b) { return Lanes(a.raw > b.raw ? a.raw : b.raw); }
  friend Lanes select(Bool condition, Lanes a, Lanes b) {
    return Lanes(condition.mask != 0 ? a.raw : b.raw);
  }
};

using Float = Lanes<float>;
using Int = Lanes<std::int32_t>;
using Uint = Lanes<std::uint32_t>;

/// One bit for each lane that is true.
inline unsigned laneBits(Bool condition) {
#if defined(__AVX512F__)
  return _mm512_movepi32_mask(__builtin_bit_cast(__m512i, condition.mask));
#elif defined(__AVX2__)
  return _mm256_movemask_ps(__builtin_bit_cast(__m256, condition.mask));
#elif defined(__SSE2__)
  return _mm_movemask_ps(__builtin_bit_cast(__m128, condition.mask));
#else
  unsigned bits = 0;
  for (int lane = 0; lane < laneCount; ++lane) {
    bits |= (condition.mask[lane] & 1U) << lane;
  }
  return bits;
#endif
}

inline bool anyLane(Bool condition) { return laneBits(condition) != 0; }

inline Uint floatBitsToUint(Float x) { return __builtin_bit_cast(Uint, x); }
inline Float uintBitsToFloat(Uint x) { return __builtin_bit_cast(Float, x); }
inline Float abs(Float x) { return uintBitsToFloat(floatBitsToUint(x) & 0x7fffffffU); }

template <class T>
Lanes<T> load(const T* from) {
  Lanes<T> lanes;
  std::memcpy(&lanes.raw, from, sizeof lanes);
  return lanes;
}

template <class T>
void store(T* to, Lanes<T> lanes) {
  std::memcpy(to, &lanes.raw, sizeof lanes);
}

/// first, first + 1, and so on.
inline Int counting(int first) {
  Register<int> steps{};
  for (int lane = 0; lane < laneCount; ++lane) {
    steps[lane] = lane;
  }
  return Int(steps) + first;
}

template <class T>
Lanes<T> gather(const T* table, Int index) {
  Register<T> values{};
  for (int lane = 0; lane < laneCount; ++lane) {
    values[lane] = table[index[lane]];
  }
  return Lanes<T>(values);
}

}  // namespace spindrift::kernel::SPINDRIFT_ISA
