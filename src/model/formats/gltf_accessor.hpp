#pragma once

#include <glm/vec4.hpp>

#include "model/formats/gltf_file.hpp"

namespace spindrift {

enum class GltfComponent { int8 = 5120, uint8, int16, uint16, uint32 = 5125, float32 };

/// How an accessor stores each element.
struct GltfElementType {
  explicit GltfElementType(const GltfValue& accessor);

  /// Maps integers to the range from 0 or -1 to 1, if the accessor asks for that.
  [[nodiscard]] glm::dvec4 scaled(glm::dvec4 stored) const;

  GltfComponent component;
  int components;
  bool normalized;
};

/// Reads the elements of an accessor, after checking that all of them are within their buffers.
class GltfAccessor {
 public:
  GltfAccessor(const GltfFile& file, const GltfValue& accessor);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// The components that an element lacks are those of (0, 0, 0, 1).
  [[nodiscard]] glm::dvec4 at(std::size_t index) const;

 private:
  void readSparse(const GltfFile& file, const GltfValue& sparse);

  GltfElementType type_;
  std::size_t size_;
  std::size_t elementBytes_;
  std::size_t stride_ = 0;
  const char* dense_ = nullptr;  ///< Null if all elements but the sparse ones are zero.
  std::vector<std::size_t> sparseIndices_;
  const char* sparseValues_ = nullptr;
};

}  // namespace spindrift
