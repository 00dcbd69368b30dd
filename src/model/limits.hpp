#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/error.hpp"

namespace spindrift {

// docs/models.md states these.
constexpr std::uint64_t maxModelFileBytes = std::uint64_t{8} << 30;
/// A glTF file and its buffers are held in memory, while the other formats are streamed.
constexpr std::size_t maxGltfBytes = std::size_t{1} << 30;
constexpr std::size_t maxGltfJsonValues = 20'000'000;
constexpr int maxGltfJsonDepth = 64;
constexpr std::size_t maxMtlBytes = std::size_t{16} << 20;
constexpr std::size_t maxModelLineBytes = std::size_t{1} << 20;
constexpr std::size_t maxModelTriangles = 20'000'000;
constexpr std::size_t maxModelVertices = 30'000'000;
constexpr std::size_t maxModelPoints = 500'000'000;
constexpr std::size_t maxModelMaterials = 65'536;
constexpr std::size_t maxModelTexturePixels = std::size_t{256} << 20;
constexpr std::size_t maxFaceCorners = 4096;
constexpr std::size_t maxNodeDepth = 256;
constexpr std::size_t maxModelInstances = 1'000'000;

inline void requireAtMost(std::uint64_t count, std::uint64_t limit, std::string_view things) {
  if (count > limit) {
    throw InputError("it is over the limit of {} {}", limit, things);
  }
}

}  // namespace spindrift
