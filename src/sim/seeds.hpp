#pragma once

#include <cstdint>
#include <string_view>

namespace spindrift {

/// SplitMix64's step: well mixed, and the same on every platform.
inline std::uint64_t hashCombine(std::uint64_t seed, std::uint64_t salt) {
  std::uint64_t x = seed + (salt + 1) * 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// Seeding by name lets layers and forces be reordered without changing their particles.
inline std::uint64_t hashCombine(std::uint64_t seed, std::string_view name) {
  for (const char letter : name) {
    seed = hashCombine(seed, static_cast<unsigned char>(letter));
  }
  return seed;
}

}  // namespace spindrift
