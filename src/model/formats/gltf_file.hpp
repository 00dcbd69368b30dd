#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "model/companions.hpp"
#include "model/formats/gltf_value.hpp"

namespace spindrift {

/// A glTF or GLB file with its buffers. It keeps views of `bytes`.
///
/// TinyGLTF is not used. Debian's build of it refuses Draco meshes, and Debian's Draco exports
/// another release of it under the same names, which corrupts the heap when both are linked.
class GltfFile {
 public:
  GltfFile(std::string_view bytes, Companions& companions);

  [[nodiscard]] GltfValue root() const { return GltfValue(*root_); }
  /// An element of one of the top arrays, such as "nodes". It must exist.
  [[nodiscard]] GltfValue item(std::string_view array, std::size_t index) const;

  [[nodiscard]] std::size_t bufferBytes() const { return bufferBytes_; }
  [[nodiscard]] std::string_view bytesOfView(std::size_t view) const;
  /// Warns and returns null if the image cannot be read.
  std::shared_ptr<const Image> image(std::size_t index, ModelBuilder& builder);

 private:
  void addBuffer(std::string_view uri, std::string_view binaryChunk);

  Companions& companions_;
  std::shared_ptr<const nlohmann::json> root_;
  std::deque<std::string> loaded_;
  std::vector<std::string_view> buffers_;
  std::size_t bufferBytes_ = 0;
  std::map<std::size_t, std::shared_ptr<const Image>> images_;
};

}  // namespace spindrift
