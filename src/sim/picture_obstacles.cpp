#include "sim/picture_obstacles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/lists.hpp"
#include "scene/artwork.hpp"
#include "sim/distance_field.hpp"

namespace spindrift {

namespace {

/// A path that needs more steps than this, by running close along a surface, is cut short.
constexpr int mostTraceSteps = 48;
/// Their table then fits the largest buffer of any driver that is in use.
constexpr std::size_t maxSolidArtworks = 64;

/// A particle rests this far from a picture, in stage pixels or in texels, whichever is more.
constexpr double skinOnStage = 0.75;
constexpr double skinInTexels = 1.5;

/// The keys that obstacles and overlays share have the same names.
template <class Use>
auto withOwnerOf(SolidPicture picture, Use use) {
  return picture.overlay != nullptr ? use(*picture.overlay) : use(*picture.obstacle);
}

Artwork artworkOf(SolidPicture picture) {
  return withOwnerOf(picture, [](const auto& owner) { return spindrift::artworkOf(owner); });
}

std::vector<Artwork> solidArtworksOf(const Scene& scene) {
  std::vector<Artwork> artworks;
  for (const Layer& layer : scene.layers) {
    for (const SolidPicture picture : solidPicturesOf(scene, layer)) {
      if (Artwork artwork = artworkOf(picture); std::ranges::count(artworks, artwork) == 0) {
        artworks.push_back(std::move(artwork));
      }
    }
  }
  return artworks;
}

}  // namespace

std::vector<SolidPicture> solidPicturesOf(const Scene& scene, const Layer& layer) {
  std::vector<SolidPicture> pictures;
  for (const Obstacle& obstacle : layer.obstacles) {
    if (isPicture(obstacle) && !obstacle.muted) {
      pictures.push_back({&obstacle});
    }
  }
  for (const Overlay& overlay : scene.overlays) {
    if (overlay.obstacle && !overlay.muted && layer.motion.hitsOverlays) {
      pictures.push_back({.overlay = &overlay});
    }
  }
  return pictures;
}

std::string pictureObstacleError(const Scene& scene) {
  for (const Layer& layer : scene.layers) {
    if (const std::size_t count = solidPicturesOf(scene, layer).size();
        count > kernel::maxPictureObstacles) {
      return fmt::format("layer '{}' hits {} images and texts, and the limit is {}", layer.name,
                         count, kernel::maxPictureObstacles);
    }
  }
  const std::size_t count = solidArtworksOf(scene).size();
  return count > maxSolidArtworks
             ? fmt::format(
                   "the scene's obstacles have {} different images and texts, and the limit is {}",
                   count, maxSolidArtworks)
             : "";
}

std::uint64_t DistanceFields::mostBytesFor(const Scene& scene) {
  return solidArtworksOf(scene).size() * maxDistanceTexels * 11 / 10 * sizeof(Texels::value_type);
}

const DistanceFields::Entry* DistanceFields::find(const Artwork& artwork) const {
  const auto found = std::ranges::find(entries_, artwork, &Entry::artwork);
  return found != entries_.end() ? &*found : nullptr;
}

void DistanceFields::update(const Scene& scene, const DistanceFields* lender) {
  const std::vector<Artwork> wanted = solidArtworksOf(scene);
  const auto hasAll = [&](const DistanceFields* fields) {
    return fields != nullptr && std::ranges::equal(fields->entries_, wanted, {}, &Entry::artwork);
  };
  if (hasAll(this) || hasAll(lender)) {
    *this = hasAll(this) ? *this : *lender;
    // An image that was loaded again is equal, and its new address makes later lookups quick.
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      entries_[i].artwork = wanted[i];
    }
    return;
  }
  std::vector<Entry> entries;
  Texels table(1);  // A buffer cannot be empty.
  for (const Artwork& artwork : wanted) {
    const DistanceFields* holder = find(artwork) != nullptr || lender == nullptr ? this : lender;
    if (const Entry* old = holder->find(artwork)) {
      entries.push_back({artwork, old->shape, old->size, table.size()});
      append(table, std::span(*holder->table_).subspan(old->first, old->size.area()));
    } else {
      const Image picture = drawArtwork(artwork);
      const DistanceField field = distanceFieldOf(picture);
      entries.push_back({artwork, picture.size, field.size, table.size()});
      append(table, field.texels);
    }
  }
  entries_ = std::move(entries);
  table_ = wanted.empty() ? nullptr : std::make_shared<const Texels>(std::move(table));
}

kernel::PictureObstacle DistanceFields::plan(const Scene& scene, const Layer& layer,
                                             SolidPicture picture, const Instant& now,
                                             const Instant& before) const {
  const Entry& field = *find(artworkOf(picture));
  const int texels = std::max(field.size.width, field.size.height) - 2 * kernel::distanceMargin;
  return withOwnerOf(picture, [&](const auto& owner) {
    const auto texelSizeAt = [&](const Instant& instant) {
      const glm::dvec2 extent = fittedInto(valueAt(owner.size, instant.moment), field.shape);
      return std::max(extent.x, extent.y) / texels;
    };
    constexpr double finest = 1e-4;
    const double texelSize = texelSizeAt(now);
    if (field.size.area() == 0 || texelSize < finest ||
        (picture.overlay != nullptr && !showsAt(*picture.overlay, now.moment.seconds))) {
      return kernel::PictureObstacle{};
    }
    const auto placeAt = [&](const Instant& instant) {
      return narrow(picture.overlay != nullptr ? locate(owner.at, scene, instant)
                                               : locate(owner.at, scene, layer, instant));
    };
    const auto axisAt = [&](const Instant& instant) {
      return narrow(directionOf(numberAt(owner.rotation, instant.moment)) /
                    std::max(texelSizeAt(instant), finest));
    };
    return kernel::PictureObstacle{
        .bounce = intervalOf(owner.bounce, now.moment),
        .at = placeAt(now),
        .axis = axisAt(now),
        .atBefore = placeAt(before),
        .axisBefore = axisAt(before),
        .texelSize = narrow(texelSize),
        .skin = narrow(std::max(skinOnStage / texelSize, skinInTexels)),
        .friction = narrow(numberAt(owner.friction, now.moment)),
        .side = picture.obstacle != nullptr && picture.obstacle->inside ? -1.0F : 1.0F,
        .width = field.size.width,
        .height = field.size.height,
        .first = static_cast<int>(field.first),
        .mostSteps = mostTraceSteps};
  });
}

}  // namespace spindrift
