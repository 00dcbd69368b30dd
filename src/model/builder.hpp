#pragma once

#include <limits>
#include <span>

#include "model/geometry.hpp"

namespace spindrift {

/// What a file's colours mean. All but `linear` are sRGB.
enum class ColorScale {
  automatic,  ///< White is 1, 255 or 65535, whichever is the least that holds every value.
  bytes,
  linear,
  ignored
};

struct ModelBounds {
  glm::dvec3 low{std::numeric_limits<double>::infinity()};
  glm::dvec3 high{-std::numeric_limits<double>::infinity()};

  void include(const glm::dvec3& position);
  [[nodiscard]] glm::dvec3 center() const { return low / 2.0 + high / 2.0; }
  [[nodiscard]] glm::dvec3 halfSize() const { return high / 2.0 - low / 2.0; }
};

/// Collects what a reader finds, in the file's units, and enforces the limits. Material 0 is white.
class ModelBuilder {
 public:
  /// Keeps a random subset of at most maxModelSamples. Points count only if there are no faces.
  void addPoint(const ScanPoint& point);
  std::uint32_t addVertex(const MeshVertex& vertex);
  void addTriangle(const MeshTriangle& triangle);
  void addPolygon(std::span<const std::uint32_t> corners, std::uint32_t material);
  std::uint32_t addMaterial(MeshMaterial material);
  void setColorScale(ColorScale scale) { colorScale_ = scale; }
  void warn(const std::string& warning);

  /// Throws an InputError if there is no such vertex.
  [[nodiscard]] const MeshVertex& vertex(std::size_t index) const;
  /// The bounds of the points, and of the triangles that have an area.
  [[nodiscard]] const ModelBounds& bounds() const;

  /// Throws an InputError if there is nothing to sample.
  Model finish(UpAxis up) &&;

 private:
  void noteColor(const glm::vec3& color);
  [[nodiscard]] std::uint32_t srgbBytesOf(const glm::vec3& color) const;
  void finishPoints();
  void finishMesh();

  Geometry geometry_{.materials = {MeshMaterial{}}};
  std::vector<ScanPoint> points_;
  std::uint64_t pointCount_ = 0;
  std::uint64_t skippedPoints_ = 0;
  std::size_t triangleCount_ = 0;  ///< Includes those of no area.
  ModelBounds pointBounds_;
  ModelBounds meshBounds_;
  ColorScale colorScale_ = ColorScale::automatic;
  float brightest_ = 0;
  std::vector<std::string> warnings_;
};

}  // namespace spindrift
