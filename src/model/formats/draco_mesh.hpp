#pragma once

#include <cstdint>
#include <glm/vec4.hpp>
#include <memory>
#include <string_view>
#include <vector>

namespace draco {
class Mesh;
}

namespace spindrift {

/// A mesh that was compressed with Draco.
class DracoMesh {
 public:
  /// Throws an InputError if the data is damaged.
  explicit DracoMesh(std::string_view bytes);

  /// Three for each triangle.
  [[nodiscard]] std::vector<std::uint32_t> indices() const;
  /// Integers are not normalised. Missing components are those of (0, 0, 0, 1).
  [[nodiscard]] glm::dvec4 value(std::uint32_t attributeId, std::size_t vertex) const;

 private:
  std::shared_ptr<const draco::Mesh> mesh_;
};

}  // namespace spindrift
