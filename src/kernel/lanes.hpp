#pragma once

#include <concepts>
#include <cstdint>

#include "kernel/registers.hpp"

// The capitalised types of the shared math. Each is a SIMD bundle with one particle per lane.
namespace spindrift::kernel::SPINDRIFT_VARIANT {

struct Bool {
  Bundle<int> mask;

  Bool() = default;
  explicit Bool(Bundle<int> bits) : mask(bits) {}
  explicit Bool(bool all) : mask(broadcast(-static_cast<int>(all))) {}

  friend Bool operator&&(Bool a, Bool b) { return Bool(a.mask & b.mask); }
  friend Bool operator||(Bool a, Bool b) { return Bool(a.mask | b.mask); }
  friend Bool operator!(Bool a) { return Bool(a.mask ^ broadcast(-1)); }
};

template <class T>
struct Lanes {
  Bundle<T> raw;

  Lanes() = default;
  explicit Lanes(Bundle<T> values) : raw(values) {}

  // Only the exact type broadcasts, so the C++ compiler catches a literal of the wrong one.
  template <std::same_as<T> Scalar>
  Lanes(Scalar value) : raw(broadcast(value)) {}  // NOLINT(google-explicit-constructor)

  template <class From>
  explicit Lanes(Lanes<From> other) : raw(converted<T>(other.raw)) {}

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

  friend Lanes min(Lanes a, Lanes b) { return Lanes(lesser(a.raw, b.raw)); }
  friend Lanes max(Lanes a, Lanes b) { return Lanes(greater(a.raw, b.raw)); }
  friend Lanes select(Bool condition, Lanes a, Lanes b) {
    return Lanes(blended(condition.mask, a.raw, b.raw));
  }
};

using Float = Lanes<float>;
using Int = Lanes<std::int32_t>;
using Uint = Lanes<std::uint32_t>;

/// One bit for each lane that is true.
inline std::uint64_t laneBits(Bool condition) { return signBits(condition.mask); }

inline bool anyLane(Bool condition) { return laneBits(condition) != 0; }

inline Uint floatBitsToUint(Float x) { return Uint(reinterpreted<std::uint32_t>(x.raw)); }
inline Float uintBitsToFloat(Uint x) { return Float(reinterpreted<float>(x.raw)); }
inline Float abs(Float x) { return uintBitsToFloat(floatBitsToUint(x) & 0x7fffffffU); }

template <class T>
Lanes<T> load(const T* from) {
  Lanes<T> lanes;
  loadInto(lanes.raw, from);
  return lanes;
}

template <class T>
void store(T* to, Lanes<T> lanes) {
  storeFrom(lanes.raw, to);
}

inline Int loadWidened(const std::uint16_t* from) {
  Int lanes;
  widenInto(lanes.raw, from);
  return lanes;
}

inline void storeNarrowed(std::uint16_t* to, Int lanes) { narrowFrom(lanes.raw, to); }

/// Returns first, first + 1, and so on across the lanes.
inline Int counting(int first) {
  static constexpr struct Steps {
    int values[laneCount]{};
    constexpr Steps() {
      for (int lane = 0; lane < laneCount; ++lane) {
        values[lane] = lane;
      }
    }
  } steps;
  return load(steps.values) + first;
}

template <class T>
Lanes<T> gather(const T* table, Int index) {
  return Lanes<T>(gathered(table, index.raw));
}

inline Uint gatherAdjacent(const std::uint16_t* table, Int index) {
  return Uint(gatheredAdjacent(table, index.raw));
}

/// The indices must not fall, nor rise by more than 2 a lane. It may read two bundles past the
/// last.
inline Float gatherNearby(const float* table, Int index) {
  return Float(gatheredNearby(table, index.raw));
}

/// One 64-bit value for each lane, split into low and high words.
struct Pairs {
  Uint low;
  Uint high;
};

inline Pairs loadPairs(const void* from) {
  Pairs pairs;
  loadSplit(pairs.low.raw, pairs.high.raw, static_cast<const std::uint32_t*>(from));
  return pairs;
}

inline void storePairs(void* to, Pairs pairs) {
  storeJoined(pairs.low.raw, pairs.high.raw, static_cast<std::uint32_t*>(to));
}

}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
