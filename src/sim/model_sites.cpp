#include "sim/model_sites.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

#include "sim/seeds.hpp"

namespace spindrift {

namespace {

constexpr float mostStep = 65535;

/// The inverse of the shared normalOnModel(). No normal gives 0.
std::uint32_t octahedralCodeOf(glm::vec3 normal) {
  const float sum = std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z);
  if (sum == 0) {
    return 0;
  }
  glm::vec2 folded = glm::vec2(normal) / sum;
  if (normal.z < 0) {
    folded = {std::copysign(1 - std::abs(folded.y), folded.x),
              std::copysign(1 - std::abs(folded.x), folded.y)};
  }
  const glm::uvec2 bytes(folded * 127.0F + 128.5F);
  return bytes.x | bytes.y << 8;
}

/// In the cube from -1 to 1.
glm::vec3 randomOffset(std::size_t index) {
  const std::uint64_t bits = hashCombine(0, static_cast<std::int64_t>(index));
  return glm::vec3(bits & 0xffff, bits >> 16 & 0xffff, bits >> 32 & 0xffff) / 32768.0F - 1.0F;
}

}  // namespace

glm::vec3 upright(glm::vec3 v, UpAxis up) {
  switch (up) {
    case UpAxis::x: return {-v.y, -v.x, -v.z};
    case UpAxis::minusX: return {v.y, v.x, -v.z};
    case UpAxis::z: return {v.x, -v.z, v.y};
    case UpAxis::minusZ: return {v.x, v.z, -v.y};
    case UpAxis::minusY: return v;
    default: return {v.x, -v.y, -v.z};
  }
}

Sites sitesOf(const ModelFile* file, UpAxis up, std::size_t count) {
  const std::vector<ModelSample> samples =
      file != nullptr ? samplesOf(file->model, count) : std::vector<ModelSample>();
  if (samples.empty()) {
    return {{1, 1}, 0, {0}, {0}, {0}};
  }
  up = up == UpAxis::automatic ? file->model.up : up;
  const glm::ivec3 extent(glm::max(glm::abs(upright(file->model.size, up)) * mostStep, 1.0F));
  const std::vector<std::uint32_t> blank(count);
  Sites sites{
      {std::max(extent.x, extent.z), extent.y}, std::countr_zero(count), blank, blank, blank};
  // A scan with too few points repeats them, moved by about their spacing, which closes its gaps.
  const float spacing = 0.8F / std::sqrt(static_cast<float>(samples.size()));
  for (std::size_t i = 0; i < count; ++i) {
    const ModelSample& sample = samples[i % samples.size()];
    const glm::vec3 moved =
        sample.position +
        (i < samples.size() ? glm::vec3() : randomOffset(i) * std::min(spacing, 0.004F));
    const glm::uvec3 steps(
        glm::clamp((upright(moved, up) + 0.5F) * mostStep + 0.5F, 0.0F, mostStep));
    sites.places[i] = steps.x | steps.y << 16;
    sites.colors[i] = sample.color;
    sites.depths[i] = steps.z | octahedralCodeOf(upright(sample.normal, up)) << 16;
  }
  return sites;
}

}  // namespace spindrift
