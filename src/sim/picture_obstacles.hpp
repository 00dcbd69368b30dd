#pragma once

#include "sim/plan.hpp"

// Image and text obstacles: a layer's own, and the overlays that are obstacles.
namespace spindrift {

/// One of them, whichever it is. It points into the scene.
struct SolidPicture {
  const Obstacle* obstacle = nullptr;
  const Overlay* overlay = nullptr;

  bool operator==(const SolidPicture& other) const {
    return overlay == other.overlay && (overlay != nullptr || *obstacle == *other.obstacle);
  }
};

std::vector<SolidPicture> solidPicturesOf(const Scene& scene, const Layer& layer);

/// Why a layer has too many of them; empty if none has.
std::string pictureObstacleError(const Scene& scene);

/// The distance fields of a scene's solid pictures, in one table.
class DistanceFields {
 public:
  static std::uint64_t mostBytesFor(const Scene& scene);

  /// Makes only the fields that neither this nor `lender` has already.
  void update(const Scene& scene, const DistanceFields* lender);

  /// Null if the scene has no solid picture.
  [[nodiscard]] const std::shared_ptr<const Texels>& table() const { return table_; }

  [[nodiscard]] kernel::PictureObstacle plan(const Scene& scene, const Layer& layer,
                                             SolidPicture picture, const Instant& now,
                                             const Instant& before) const;

 private:
  struct Entry {
    Artwork artwork;
    Size shape;  ///< Of the artwork, which is fitted into the obstacle's size by it.
    Size size;
    std::size_t first = 0;
  };

  [[nodiscard]] const Entry* find(const Artwork& artwork) const;

  std::vector<Entry> entries_;
  std::shared_ptr<const Texels> table_;
};

}  // namespace spindrift
