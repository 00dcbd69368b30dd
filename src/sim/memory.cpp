#include "sim/memory.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"
#include "scene/depth.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/field_layout.hpp"
#include "sim/layer_assets.hpp"
#include "sim/picture_obstacles.hpp"
#include "sim/plate_planner.hpp"
#include "sim/trail_groups.hpp"
#include "sim/validation.hpp"

namespace spindrift {

std::uint64_t particleBytesOf(const Scene& scene) {
  std::uint64_t words = 0;
  for (const Layer& layer : scene.layers) {
    words += layer.count * planStructure(layer).columns;
  }
  return words * sizeof(std::uint32_t);
}

std::uint64_t stateBytesOf(const Scene& scene) {
  return particleBytesOf(scene) +
         std::uint64_t{blocksOf(layOutFields(scene))} * kernel::blockSlots * sizeof(std::uint32_t);
}

std::uint32_t volumeBlocksOf(const Scene& scene) {
  return hasSmoke(scene) ? kernel::volumeWords / kernel::blockSlots : 0;
}

std::uint64_t memoryNeeded(const Backend& backend, const Scene& scene, const View& view) {
  constexpr std::uint64_t blockBytes = kernel::blockSlots * sizeof(std::uint32_t);
  constexpr std::uint64_t shutterBytes = 4 * (sizeof(float) + sizeof(std::uint16_t));
  constexpr std::uint64_t smokeBytes = 10 * sizeof(std::uint32_t);
  std::uint64_t bytes =
      backend.pictureBytes(view.size, trailGroupsOf(scene)) + LayerAssets::mostBytesFor(scene) +
      stateBytesOf(scene) +
      (std::uint64_t{spawnEventBlocksOf(scene)} + volumeBlocksOf(scene)) * blockBytes +
      (hasSmoke(scene) ? view.size.area() * smokeBytes : 0) + DistanceFields::mostBytesFor(scene) +
      PlatePlanner::mostBytesFor(scene, view) +
      (scene.look.shutter > 0 ? view.size.area() * shutterBytes : 0) +
      (warpsPicture(scene) ? view.size.area() * 4 * sizeof(std::uint16_t) : 0);
  for (const Layer& layer : scene.layers) {
    bytes += holdsSolid(layer) ? view.size.area() * 2 * sizeof(Texels::value_type) : 0;
  }
  return bytes;
}

void requireMemory(const Backend& backend, const Scene& scene, const View& view,
                   std::uint64_t held) {
  const auto [width, height] = view.size;
  if (std::min(width, height) < 1 || std::max(width, height) > maxOutputSide) {
    throw InputError("the picture cannot be {}x{}; each side is from 1 to {}", width, height,
                     maxOutputSide);
  }
  if (const std::string error = sceneError(scene); !error.empty()) {
    throw InputError("{}", error);
  }
  const std::uint64_t needed = memoryNeeded(backend, scene, view);
  if (needed > held && needed - held > backend.freeMemory()) {
    throw NotEnoughMemory("{} particles at {}x{} need {} of memory, and the {} backend has {}",
                          formatCount(totalCount(scene)), width, height, formatBytes(needed),
                          backend.name(), formatBytes(backend.freeMemory() + held));
  }
}

}  // namespace spindrift
