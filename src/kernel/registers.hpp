#pragma once

#include <cstdint>
#include <cstring>
#include <utility>

#ifdef __SSE2__
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// SIMD registers, built on the compiler's portable vector types. Intrinsics are used only where
// those types give poor code, and each has a portable fallback.
//
// The build sets the instruction set, SPINDRIFT_ISA. The including file sets SPINDRIFT_REGISTERS,
// the number of registers (1 or 2) that one value spans. Two registers hide the latency of long
// dependency chains. Each combination has its own namespace.
#if SPINDRIFT_REGISTERS == 1
#define SPINDRIFT_VARIANT SPINDRIFT_ISA::single
#else
#define SPINDRIFT_VARIANT SPINDRIFT_ISA::paired
#endif

namespace spindrift::kernel::SPINDRIFT_VARIANT {

#if defined(__AVX512F__)
#define SPINDRIFT_X86(name) _mm512_##name
constexpr int registerLanes = 16;
#elif defined(__AVX2__)
#define SPINDRIFT_X86(name) _mm256_##name
constexpr int registerLanes = 8;
#elif defined(__SSE2__)
#define SPINDRIFT_X86(name) _mm_##name
constexpr int registerLanes = 4;
#else
constexpr int registerLanes = 4;
#endif

constexpr int laneCount = registerLanes * SPINDRIFT_REGISTERS;
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

template <class T>
using Register [[gnu::vector_size(registerLanes * sizeof(T))]] = T;

template <class R>
R lesser(R a, R b) {
  return a < b ? a : b;
}

template <class R>
R greater(R a, R b) {
  return a > b ? a : b;
}

#ifdef SPINDRIFT_X86
inline Register<float> lesser(Register<float> a, Register<float> b) {
  return SPINDRIFT_X86(min_ps)(a, b);
}
inline Register<float> greater(Register<float> a, Register<float> b) {
  return SPINDRIFT_X86(max_ps)(a, b);
}
#endif

template <class R>
R blended(Register<int> mask, R a, R b) {
  return mask != 0 ? a : b;
}

template <class To, class R>
Register<To> converted(R from) {
  return __builtin_convertvector(from, Register<To>);
}

template <class To, class R>
Register<To> reinterpreted(R from) {
  return __builtin_bit_cast(Register<To>, from);
}

inline std::uint64_t signBits(Register<int> mask) {
#if defined(__AVX512F__)
  return _mm512_movepi32_mask(__builtin_bit_cast(__m512i, mask));
#elif defined(SPINDRIFT_X86)
  return static_cast<unsigned>(SPINDRIFT_X86(movemask_ps)(reinterpreted<float>(mask)));
#elif defined(__aarch64__)
  return static_cast<unsigned>(vaddvq_s32((mask >> 31) & Register<int>{1, 2, 4, 8}));
#else
  std::uint64_t bits = 0;
  for (int lane = 0; lane < registerLanes; ++lane) {
    bits |= (mask[lane] & 1U) << lane;
  }
  return bits;
#endif
}

template <class R, class T>
void loadInto(R& values, const T* from) {
  std::memcpy(&values, from, sizeof values);
}

template <class R, class T>
void storeFrom(R values, T* to) {
  std::memcpy(to, &values, sizeof values);
}

template <class T>
Register<T> gathered(const T* table, Register<int> index) {
#if defined(__AVX512F__)
  return reinterpreted<T>(
      _mm512_i32gather_epi32(__builtin_bit_cast(__m512i, index), table, sizeof(T)));
#else
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    return Register<T>{table[index[Lane]]...};
  }
  (std::make_integer_sequence<int, registerLanes>());
#endif
}

/// Each lane gets table[index] in its low half, and table[index + 1] in its high half. It may read
/// 32 elements to either side of those.
inline Register<std::uint32_t> gatheredAdjacent(const std::uint16_t* table, Register<int> index) {
#if defined(__AVX512F__)
  // The indices usually run on from the first lane's, or up to the last lane's. Two loads and a
  // permutation are then much faster than a gather.
  const int first = index[0];
  const int last = index[registerLanes - 1] - 30;
  const auto fromFirst = reinterpreted<std::uint32_t>(index - first);
  const auto fromLast = reinterpreted<std::uint32_t>(index - last);
  const auto wide = [](auto lanes) { return __builtin_bit_cast(__m512i, lanes); };
  const Register<std::uint32_t> nearer = fromFirst < fromLast ? fromFirst : fromLast;
  if (_mm512_cmpgt_epu32_mask(wide(nearer), _mm512_set1_epi32(30)) != 0) {
    return reinterpreted<std::uint32_t>(_mm512_i32gather_epi32(wide(index), table, sizeof *table));
  }
  const Register<std::uint32_t> place = fromFirst < fromLast ? fromFirst : fromLast + 32;
  return reinterpreted<std::uint32_t>(_mm512_permutex2var_epi16(_mm512_loadu_si512(table + first),
                                                                wide(place | (place + 1) << 16),
                                                                _mm512_loadu_si512(table + last)));
#else
  const auto pairAt = [table](int at) { return table[at] | std::uint32_t{table[at + 1]} << 16U; };
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    return Register<std::uint32_t>{pairAt(index[Lane])...};
  }
  (std::make_integer_sequence<int, registerLanes>());
#endif
}

/// The same, for indices that are at least the first and less than two registers past it. A shuffle
/// is much faster than a gather, but it reads all of those two registers.
inline Register<float> gatheredNearby(const float* table, Register<int> index) {
#if defined(__AVX2__)
  Register<float> low;
  Register<float> high;
  loadInto(low, table + index[0]);
  loadInto(high, table + index[0] + registerLanes);
  index -= index[0];
#endif
#if defined(__AVX512F__)
  return _mm512_permutex2var_ps(low, __builtin_bit_cast(__m512i, index), high);
#elif defined(__AVX2__)
  return blended<Register<float> >(
      index < registerLanes, _mm256_permutevar8x32_ps(low, __builtin_bit_cast(__m256i, index)),
      _mm256_permutevar8x32_ps(high, __builtin_bit_cast(__m256i, index)));
#else
  return gathered(table, index);
#endif
}

using Halves [[gnu::vector_size(registerLanes * sizeof(std::uint16_t))]] = std::uint16_t;

inline void widenInto(Register<int>& values, const std::uint16_t* from) {
  Halves halves;
  loadInto(halves, from);
#if defined(__AVX512F__)  // Without the intrinsic, GCC 12 widens in two halves.
  values =
      reinterpreted<int>(_mm512_maskz_cvtepu16_epi32(0xffff, __builtin_bit_cast(__m256i, halves)));
#elif defined(__AVX2__)
  values = reinterpreted<int>(_mm256_cvtepu16_epi32(__builtin_bit_cast(__m128i, halves)));
#elif defined(__aarch64__)  // Without the intrinsic, GCC 12 widens lane by lane.
  values = reinterpreted<int>(vmovl_u16(halves));
#else
  values = converted<int>(halves);
#endif
}

inline void narrowFrom(Register<int> values, std::uint16_t* to) {
#if defined(__AVX512F__)  // Without the intrinsic, GCC 12 uses a slower shuffle.
  storeFrom(_mm512_maskz_cvtepi32_epi16(0xffff, __builtin_bit_cast(__m512i, values)), to);
#elif defined(__aarch64__)
  storeFrom(vmovn_s32(values), to);
#else
  storeFrom(__builtin_convertvector(values, Halves), to);
#endif
}

using Words = Register<std::uint32_t>;

/// Loads two registers of words, and de-interleaves them.
inline void loadSplit(Words& even, Words& odd, const std::uint32_t* from) {
  Words a;
  Words b;
  loadInto(a, from);
  loadInto(b, from + registerLanes);
  [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    even = __builtin_shufflevector(a, b, (2 * Lane)...);
    odd = __builtin_shufflevector(a, b, (2 * Lane + 1)...);
  }
  (std::make_integer_sequence<int, registerLanes>());
}

inline void storeJoined(Words even, Words odd, std::uint32_t* to) {
  [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    constexpr int n = registerLanes;
    storeFrom(__builtin_shufflevector(even, odd, (Lane / 2 + Lane % 2 * n)...), to);
    storeFrom(__builtin_shufflevector(even, odd, ((n + Lane) / 2 + Lane % 2 * n)...), to + n);
  }
  (std::make_integer_sequence<int, registerLanes>());
}

#if SPINDRIFT_REGISTERS == 1

template <class T>
using Bundle = Register<T>;

template <class T>
Bundle<T> broadcast(T value) {
  return value - Register<T>{};  // Unlike adding, subtracting 0 keeps the sign of -0.
}

#else

template <class T>
struct Bundle {
  Register<T> low;
  Register<T> high;

  T operator[](int lane) const {
    return lane < registerLanes ? low[lane] : high[lane - registerLanes];
  }
  Bundle operator-() const { return {-low, -high}; }
  Bundle operator<<(T bits) const { return {low << bits, high << bits}; }
  Bundle operator>>(T bits) const { return {low >> bits, high >> bits}; }

#define SPINDRIFT_ON_BOTH(Result, op) \
  Result operator op(Bundle other) const { return {low op other.low, high op other.high}; }
  SPINDRIFT_ON_BOTH(Bundle, +)
  SPINDRIFT_ON_BOTH(Bundle, -)
  SPINDRIFT_ON_BOTH(Bundle, *)
  SPINDRIFT_ON_BOTH(Bundle, &)
  SPINDRIFT_ON_BOTH(Bundle, |)
  SPINDRIFT_ON_BOTH(Bundle, ^)
  SPINDRIFT_ON_BOTH(Bundle<int>, <)
  SPINDRIFT_ON_BOTH(Bundle<int>, >)
  SPINDRIFT_ON_BOTH(Bundle<int>, <=)
  SPINDRIFT_ON_BOTH(Bundle<int>, >=)
  SPINDRIFT_ON_BOTH(Bundle<int>, !=)
#undef SPINDRIFT_ON_BOTH
};

template <class T>
Bundle<T> broadcast(T value) {
  return {value - Register<T>{}, value - Register<T>{}};
}

template <class T>
Bundle<T> lesser(Bundle<T> a, Bundle<T> b) {
  return {lesser(a.low, b.low), lesser(a.high, b.high)};
}

template <class T>
Bundle<T> greater(Bundle<T> a, Bundle<T> b) {
  return {greater(a.low, b.low), greater(a.high, b.high)};
}

template <class T>
Bundle<T> blended(Bundle<int> mask, Bundle<T> a, Bundle<T> b) {
  return {blended(mask.low, a.low, b.low), blended(mask.high, a.high, b.high)};
}

template <class To, class T>
Bundle<To> converted(Bundle<T> from) {
  return {converted<To>(from.low), converted<To>(from.high)};
}

template <class To, class T>
Bundle<To> reinterpreted(Bundle<T> from) {
  return {reinterpreted<To>(from.low), reinterpreted<To>(from.high)};
}

inline std::uint64_t signBits(Bundle<int> mask) {
  return signBits(mask.low) | signBits(mask.high) << registerLanes;
}

template <class T>
void loadInto(Bundle<T>& values, const T* from) {
  loadInto(values.low, from);
  loadInto(values.high, from + registerLanes);
}

template <class T>
void storeFrom(Bundle<T> values, T* to) {
  storeFrom(values.low, to);
  storeFrom(values.high, to + registerLanes);
}

template <class T>
Bundle<T> gathered(const T* table, Bundle<int> index) {
  return {gathered(table, index.low), gathered(table, index.high)};
}

inline Bundle<std::uint32_t> gatheredAdjacent(const std::uint16_t* table, Bundle<int> index) {
  return {gatheredAdjacent(table, index.low), gatheredAdjacent(table, index.high)};
}

inline Bundle<float> gatheredNearby(const float* table, Bundle<int> index) {
  return {gatheredNearby(table, index.low), gatheredNearby(table, index.high)};
}

inline void widenInto(Bundle<int>& values, const std::uint16_t* from) {
  widenInto(values.low, from);
  widenInto(values.high, from + registerLanes);
}

inline void narrowFrom(Bundle<int> values, std::uint16_t* to) {
  narrowFrom(values.low, to);
  narrowFrom(values.high, to + registerLanes);
}

inline void loadSplit(Bundle<std::uint32_t>& even, Bundle<std::uint32_t>& odd,
                      const std::uint32_t* from) {
  loadSplit(even.low, odd.low, from);
  loadSplit(even.high, odd.high, from + laneCount);
}

inline void storeJoined(Bundle<std::uint32_t> even, Bundle<std::uint32_t> odd, std::uint32_t* to) {
  storeJoined(even.low, odd.low, to);
  storeJoined(even.high, odd.high, to + laneCount);
}

#endif

}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
