#pragma once

#include <cstdint>

namespace spindrift {

/// Mixes an index into 64 bits that look random, with the steps of SplitMix64.
constexpr std::uint64_t mixedBits(std::uint64_t index) {
  std::uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

constexpr std::uint32_t reversedBits(std::uint32_t bits) {
  bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
  bits = (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
  bits = (bits & 0x0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f);
  return bits << 24 | (bits & 0xff00) << 8 | (bits >> 8 & 0xff00) | bits >> 24;
}

/// The van der Corput sequence with Owen scrambling, as a fraction of 2^32. Each step changes a bit
/// only by the bits below it, so the first 2^n values still fall in 2^n different strata.
constexpr std::uint32_t scrambledRadicalInverse(std::uint32_t index, std::uint32_t seed) {
  for (const std::uint32_t even : {0x9e3779b6u, 0x85ebca6au, 0xc2b2ae36u}) {
    index += seed;
    index ^= index * even;
  }
  return reversedBits(index);
}

/// Multiplies the index's bits by Pascal's triangle modulo 2. The radical inverse of the result is
/// the second dimension of the Sobol sequence.
constexpr std::uint32_t sobolDigits(std::uint32_t index) {
  index ^= index >> 1 & 0x55555555;
  index ^= index >> 2 & 0x33333333;
  index ^= index >> 4 & 0x0f0f0f0f;
  index ^= index >> 8 & 0x00ff00ff;
  return index ^ index >> 16;
}

}  // namespace spindrift
