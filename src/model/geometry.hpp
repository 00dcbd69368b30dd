#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "image/image.hpp"
#include "model/model.hpp"

namespace spindrift {

/// Stands for white, whatever the scale of the file's colours.
constexpr glm::vec3 noColor{-1};

struct ScanPoint {
  glm::dvec3 position{};
  glm::vec3 normal{};
  glm::vec3 color = noColor;
};

struct MeshVertex : ScanPoint {
  glm::vec2 uv{};  ///< (0, 0) is the texture's top left corner.
  float alpha = 1;
};

struct MeshTriangle {
  std::array<std::uint32_t, 3> corners;  ///< Anticlockwise, as seen from outside.
  std::uint32_t material = 0;
};

enum class TextureWrap { repeat, clamp, mirror };
enum class AlphaMode { opaque, mask, blend };

struct MeshMaterial {
  glm::vec4 color{1};  ///< Linear. It multiplies the texture and the vertices' colours.
  std::shared_ptr<const Image> texture{};
  std::array<TextureWrap, 2> wrap{};
  AlphaMode alphaMode = AlphaMode::blend;
  float alphaCutoff = 0.5f;
};

/// Holds either points or triangles.
struct Geometry {
  std::vector<ModelSample> points;   ///< Any prefix covers the scan evenly.
  std::vector<MeshVertex> vertices;  ///< Their colours are linear.
  /// In Morton order. Each has its shortest edge opposite its first corner.
  std::vector<MeshTriangle> triangles;
  /// For each triangle, the fraction of the area that lies before it, and then 1.
  std::vector<double> areaBefore;
  std::vector<MeshMaterial> materials;
};

}  // namespace spindrift
