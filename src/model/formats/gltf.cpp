#include <glm/mat3x3.hpp>
#include <numeric>

#include "base/text.hpp"
#include "model/formats/draco_mesh.hpp"
#include "model/formats/formats.hpp"
#include "model/formats/gltf_accessor.hpp"
#include "model/formats/gltf_material.hpp"
#include "model/formats/gltf_nodes.hpp"
#include "model/limits.hpp"
#include "model/vectors.hpp"

namespace spindrift {

namespace {

/// The modes below these are points and lines.
constexpr std::size_t gltfTriangles = 4;
constexpr std::size_t gltfTriangleFan = 6;

struct PlacedPrimitive {
  GltfValue primitive;
  std::span<const glm::dmat4> transforms;
};

/// A primitive in its mesh's own frame. Without triangles, its vertices are points.
struct GltfPart {
  std::vector<MeshVertex> vertices;
  std::vector<std::uint32_t> corners;
};

std::size_t modeOf(const GltfValue& primitive) { return primitive["mode"].whole(gltfTriangles); }

/// Refuses a model that instancing makes too large, before any of it is built.
std::vector<PlacedPrimitive> placedPrimitivesOf(
    const GltfFile& file, const std::map<std::size_t, std::vector<glm::dmat4>>& instances) {
  std::vector<PlacedPrimitive> placed;
  std::uint64_t copies = 0;
  std::uint64_t triangles = 0;
  std::uint64_t points = 0;
  for (const auto& [mesh, transforms] : instances) {
    const GltfValue primitives = file.item("meshes", mesh)["primitives"];
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      requireAtMost(copies += transforms.size(), maxModelInstances, "nodes and instances");
      const GltfValue primitive = primitives[i];
      const GltfValue positions = primitive["attributes"]["POSITION"];
      if (!positions) {
        continue;
      }
      placed.push_back({primitive, transforms});
      const std::uint64_t count =
          file.item("accessors", primitive["indices"].whole(positions.whole()))["count"].whole();
      if (const std::size_t mode = modeOf(primitive); mode < gltfTriangles) {
        requireAtMost(points += transforms.size() * count, maxModelVertices, "vertices");
      } else if (count >= 3) {
        triangles += transforms.size() * (mode == gltfTriangles ? count / 3 : count - 2);
        requireAtMost(triangles, maxModelTriangles, "triangles");
      }
    }
  }
  return placed;
}

std::vector<std::uint32_t> indicesOf(const GltfFile& file, const GltfValue& primitive) {
  const GltfValue positions = file.item("accessors", primitive["attributes"]["POSITION"].whole());
  const std::size_t vertexCount = GltfAccessor(file, positions).size();
  if (!primitive["indices"]) {
    std::vector<std::uint32_t> indices(vertexCount);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
  }
  const GltfAccessor accessor(file, file.item("accessors", primitive["indices"].whole()));
  std::vector<std::uint32_t> indices(accessor.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const double index = accessor.at(i).x;
    if (!(index >= 0 && index < static_cast<double>(vertexCount))) {
      throw InputError("a face refers to a vertex that does not exist");
    }
    indices[i] = static_cast<std::uint32_t>(index);
  }
  return indices;
}

/// Turns a strip or a fan into three corners for each triangle.
std::vector<std::uint32_t> triangleListOf(std::vector<std::uint32_t> indices, std::size_t mode) {
  if (mode <= gltfTriangles) {
    return indices;
  }
  std::vector<std::uint32_t> corners;
  for (std::size_t i = 2; i < indices.size(); ++i) {
    const bool fan = mode == gltfTriangleFan;
    corners.insert(corners.end(), {indices[fan ? 0 : i - 2 + i % 2],
                                   indices[fan ? i - 1 : i - 1 - i % 2], indices[i]});
  }
  return corners;
}

/// Returns the vertices that are used, and renumbers the indices to match. Many primitives may
/// share one large accessor.
std::vector<std::uint32_t> compact(std::vector<std::uint32_t>& indices) {
  std::vector<std::uint32_t> used = indices;
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  if (!used.empty() && used.back() >= used.size()) {
    for (std::uint32_t& index : indices) {
      index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    }
  }
  return used;
}

/// The attributes of a primitive, from accessors or from Draco data.
class GltfAttributes {
 public:
  GltfAttributes(const GltfFile& file, const GltfValue& primitive)
      : file_(file),
        primitive_(primitive),
        extension_(primitive.extension("KHR_draco_mesh_compression")) {
    if (extension_) {
      draco_.emplace(file.bytesOfView(extension_["bufferView"].whole()));
    }
  }

  /// Three for each triangle, or one for each point.
  [[nodiscard]] std::vector<std::uint32_t> indices() const {
    return draco_ ? draco_->indices()
                  : triangleListOf(indicesOf(file_, primitive_), modeOf(primitive_));
  }

  /// Calls `take` with each index into `used` and that vertex's value, if the attribute exists.
  void read(std::string_view name, const std::vector<std::uint32_t>& used,
            const std::function<void(std::size_t, const glm::dvec4&)>& take) const {
    const GltfValue index = primitive_["attributes"][name];
    if (!index) {
      return;
    }
    const GltfValue accessor = file_.item("accessors", index.whole());
    if (const GltfValue compressed = extension_["attributes"][name]; compressed && draco_) {
      const GltfElementType type(accessor);
      const auto id = static_cast<std::uint32_t>(compressed.whole());
      for (std::size_t i = 0; i < used.size(); ++i) {
        take(i, type.scaled(draco_->value(id, used[i])));
      }
    } else {
      const GltfAccessor values(file_, accessor);
      for (std::size_t i = 0; i < used.size(); ++i) {
        take(i, values.at(used[i]));
      }
    }
  }

 private:
  const GltfFile& file_;
  GltfValue primitive_;
  GltfValue extension_;
  std::optional<DracoMesh> draco_;
};

GltfPart partOf(const GltfFile& file, const GltfValue& primitive, const GltfMaterial& material) {
  const GltfAttributes attributes(file, primitive);
  std::vector<std::uint32_t> indices = attributes.indices();
  const std::vector<std::uint32_t> used = compact(indices);
  requireAtMost(used.size(), maxModelVertices, "vertices");
  std::vector<MeshVertex> vertices(used.size(), {{.color = glm::vec3(1)}});
  using Value = const glm::dvec4&;
  attributes.read("POSITION", used, [&](std::size_t i, Value v) { vertices[i].position = v; });
  attributes.read("NORMAL", used, [&](std::size_t i, Value v) { vertices[i].normal = v; });
  attributes.read("COLOR_0", used, [&](std::size_t i, Value v) {
    vertices[i].color = v;
    vertices[i].alpha = static_cast<float>(v.w);
  });
  attributes.read(material.uvAttribute, used, [&](std::size_t i, Value v) {
    vertices[i].uv = material.uvTransform * glm::dvec3(v.x, v.y, 1);
  });
  indices.resize(modeOf(primitive) >= gltfTriangles ? indices.size() : 0);
  return {std::move(vertices), std::move(indices)};
}

void place(const GltfPart& part, const GltfMaterial& material, const glm::dmat4& transform,
           ModelBuilder& builder) {
  // The cofactors transform normals, even if a scale is zero.
  const glm::dmat3 linear(transform);
  const glm::dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                             glm::cross(linear[0], linear[1]));
  const bool mirrored = glm::dot(linear[0], cofactors[0]) < 0;
  std::uint32_t end = 0;
  for (MeshVertex vertex : part.vertices) {
    vertex.position = transform * glm::dvec4(vertex.position, 1);
    vertex.normal = unitOrZero(cofactors * glm::dvec3(mirrored ? -vertex.normal : vertex.normal));
    if (part.corners.empty()) {
      builder.addPoint({vertex.position, vertex.normal, vertex.color * material.color});
    } else {
      end = builder.addVertex(vertex) + 1;
    }
  }
  const auto first = static_cast<std::uint32_t>(end - part.vertices.size());
  for (std::size_t i = 0; i + 3 <= part.corners.size(); i += 3) {
    builder.addTriangle({{first + part.corners[i], first + part.corners[i + (mirrored ? 2 : 1)],
                          first + part.corners[i + (mirrored ? 1 : 2)]},
                         material.index});
  }
}

}  // namespace

Model readGltf(ModelInput& input, Companions& companions) {
  if (input.size() > maxGltfBytes) {
    throw InputError("the file is over the limit of {}", formatBytes(maxGltfBytes));
  }
  GltfFile file(input.bytes(input.size()), companions);
  const auto instances = instancesOfMeshes(file);
  ModelBuilder builder;
  builder.setColorScale(ColorScale::linear);
  std::map<std::size_t, GltfMaterial> materials;
  for (const auto& [primitive, transforms] : placedPrimitivesOf(file, instances)) {
    input.report();
    const auto [entry, isNew] = materials.try_emplace(primitive["material"].whole(SIZE_MAX));
    if (isNew) {
      entry->second = addGltfMaterial(file, primitive["material"], builder);
    }
    const GltfPart part = partOf(file, primitive, entry->second);
    // Draco's counts are known only now.
    requireAtMost(part.corners.size() / 3 * transforms.size(), maxModelTriangles, "triangles");
    for (const glm::dmat4& transform : transforms) {
      place(part, entry->second, transform, builder);
    }
  }
  return std::move(builder).finish(UpAxis::y);
}

}  // namespace spindrift
