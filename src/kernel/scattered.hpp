#pragma once

#include <cstddef>

#include "kernel/lanes.hpp"

// Gathers and scatter-adds of one, two or four words per lane. Lanes may have equal indices.
namespace spindrift::kernel::SPINDRIFT_VARIANT {

using WordPair [[gnu::vector_size(2 * sizeof(std::uint32_t))]] = std::uint32_t;
using WordQuad [[gnu::vector_size(4 * sizeof(std::uint32_t))]] = std::uint32_t;

/// Keeps lane indices in memory, because loading each is faster than extracting it from a register.
class LaneIndices {
 public:
  explicit LaneIndices(Int index) { store(values_, index); }

  std::ptrdiff_t operator[](int lane) const {
    return static_cast<const volatile std::int32_t*>(values_)[lane];
  }

 private:
  alignas(64) std::int32_t values_[laneCount];
};

template <class Packed>
Packed loadUnaligned(const void* from) {
  Packed packed;
  std::memcpy(&packed, from, sizeof packed);
  return packed;
}

template <class Packed>
void addUnaligned(std::uint32_t* to, const void* amounts) {
  const Packed sum = loadUnaligned<Packed>(to) + loadUnaligned<Packed>(amounts);
  std::memcpy(to, &sum, sizeof sum);
}

/// Picks from `a` (0 to 3) and `b` (4 to 7) within each group of four lanes, in one instruction.
template <int... Picks>
Words shuffledByFours(Words a, Words b) {
  constexpr auto sourceOf = [](int lane) {
    const int picks[]{Picks...};
    return lane / 4 * 4 + picks[lane % 4] % 4 + picks[lane % 4] / 4 * registerLanes;
  };
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    return __builtin_shufflevector(a, b, sourceOf(Lane)...);
  }
  (std::make_integer_sequence<int, registerLanes>());
}

inline void transposeByFours(Words& a, Words& b, Words& c, Words& d) {
  const Words firstAB = shuffledByFours<0, 4, 1, 5>(a, b);
  const Words firstCD = shuffledByFours<0, 4, 1, 5>(c, d);
  const Words lastAB = shuffledByFours<2, 6, 3, 7>(a, b);
  const Words lastCD = shuffledByFours<2, 6, 3, 7>(c, d);
  a = shuffledByFours<0, 1, 4, 5>(firstAB, firstCD);
  b = shuffledByFours<2, 3, 6, 7>(firstAB, firstCD);
  c = shuffledByFours<0, 1, 4, 5>(lastAB, lastCD);
  d = shuffledByFours<2, 3, 6, 7>(lastAB, lastCD);
}

/// Concatenates quadOf(0), quadOf(4) and so on into one register.
template <int Lanes = registerLanes, class QuadOf>
auto joinedByFours(QuadOf quadOf, int first = 0) {
  if constexpr (Lanes == 4) {
    return quadOf(first);
  } else {
    return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
      return __builtin_shufflevector(joinedByFours<Lanes / 2>(quadOf, first),
                                     joinedByFours<Lanes / 2>(quadOf, first + Lanes / 2), Lane...);
    }
    (std::make_integer_sequence<int, Lanes>());
  }
}

/// Calls visit(firstLane, registers...) for each register of the bundles.
template <class Visit, class... Bundles>
void forEachRegister(Visit visit, Bundles&... bundles) {
#if SPINDRIFT_REGISTERS == 1
  visit(0, bundles.raw...);
#else
  visit(0, bundles.raw.low...);
  visit(registerLanes, bundles.raw.high...);
#endif
}

struct Quads {
  Uint a, b, c, d;
};

inline Pairs gatherPairs(const std::uint32_t* table, Int index) {
  using Wide [[gnu::vector_size(sizeof(WordQuad))]] = std::uint64_t;
  const LaneIndices indices(index);
  const auto pairsFrom = [&](int first) {
    return joinedByFours([&](int lane) {
      return __builtin_bit_cast(
          WordQuad, (Wide{loadUnaligned<std::uint64_t>(table + indices[first + lane]),
                          loadUnaligned<std::uint64_t>(table + indices[first + lane + 1])}));
    });
  };
  Pairs pairs;
  forEachRegister(
      [&](int first, Words& low, Words& high) {
        const Words early = pairsFrom(first);
        const Words late = pairsFrom(first + 2);
        low = shuffledByFours<0, 2, 4, 6>(early, late);
        high = shuffledByFours<1, 3, 5, 7>(early, late);
      },
      pairs.low, pairs.high);
  return pairs;
}

/// Plain loads overlap their cache misses better than a gather instruction does.
inline Uint gatherBytes(const void* table, Int index) {
  const LaneIndices indices(index);
  alignas(64) std::uint32_t bytes[laneCount];
#pragma GCC unroll 32
  for (int lane = 0; lane < laneCount; ++lane) {
    bytes[lane] = static_cast<const std::uint8_t*>(table)[indices[lane]];
  }
  return load(bytes);
}

inline Quads gatherQuads(const std::uint32_t* table, Int index) {
  const LaneIndices indices(index);
  const auto quadsFrom = [&](int first) {
    return joinedByFours(
        [&](int lane) { return loadUnaligned<WordQuad>(table + indices[first + lane]); });
  };
  Quads quads;
  forEachRegister(
      [&](int first, Words& a, Words& b, Words& c, Words& d) {
        a = quadsFrom(first);
        b = quadsFrom(first + 1);
        c = quadsFrom(first + 2);
        d = quadsFrom(first + 3);
        transposeByFours(a, b, c, d);
      },
      quads.a, quads.b, quads.c, quads.d);
  return quads;
}

/// Calls use(lane, words) with each lane's four words.
template <class Use>
void forEachQuad(Quads quads, Use use) {
  forEachRegister(
      [&](int first, Words& a, Words& b, Words& c, Words& d) {
        transposeByFours(a, b, c, d);
        alignas(64) std::uint32_t words[4][registerLanes];
        storeFrom(a, words[0]);
        storeFrom(b, words[1]);
        storeFrom(c, words[2]);
        storeFrom(d, words[3]);
#pragma GCC unroll 16
        for (int lane = 0; lane < registerLanes; ++lane) {
          use(first + lane, words[lane % 4] + lane / 4 * 4);
        }
      },
      quads.a, quads.b, quads.c, quads.d);
}

inline void storeQuads(std::uint32_t* to, const Quads& quads) {
  forEachQuad(quads, [to](int lane, const std::uint32_t* words) {
    std::memcpy(to + 4 * lane, words, sizeof(WordQuad));
  });
}

inline void scatterAdd(std::uint32_t* table, Int index, const Quads& amount) {
  const LaneIndices indices(index);
  forEachQuad(amount, [&](int lane, const std::uint32_t* words) {
    addUnaligned<WordQuad>(table + indices[lane], words);
  });
}

inline void scatterAdd(std::uint32_t* table, Int index, const Pairs& amount) {
  const LaneIndices indices(index);
  alignas(64) std::uint32_t words[2 * laneCount];
  storePairs(words, amount);
#pragma GCC unroll 32
  for (int lane = 0; lane < laneCount; ++lane) {
    addUnaligned<WordPair>(table + indices[lane], words + 2 * lane);
  }
}

inline void scatterAdd(std::uint32_t* table, Int index, Uint amount) {
  const LaneIndices indices(index);
#pragma GCC unroll 32
  for (int lane = 0; lane < laneCount; ++lane) {
    table[indices[lane]] += amount[lane];
  }
}

}  // namespace spindrift::kernel::SPINDRIFT_VARIANT
