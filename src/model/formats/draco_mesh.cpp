#include "model/formats/draco_mesh.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "model/input.hpp"
#include "model/limits.hpp"

namespace spindrift {

namespace {

/// The decoder allocates by the counts at the start of the data, so they are checked first.
void requireModestCounts(draco::DecoderBuffer buffer) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
      header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 ||
      header.version_minor != 2) {
    throw InputError("its Draco data is not a mesh of version 2.2");
  }
  buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
  draco::GeometryMetadata metadata;
  std::uint8_t traversal = 0;
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  const bool edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
  if (((header.flags & METADATA_FLAG_MASK) != 0 &&
       !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) ||
      (edgebreaker && !buffer.Decode(&traversal)) || !draco::DecodeVarint(&first, &buffer) ||
      !draco::DecodeVarint(&second, &buffer)) {
    throw InputError("its Draco data is damaged");
  }
  requireAtMost(edgebreaker ? second : first, maxModelTriangles, "triangles");
  requireAtMost(edgebreaker ? first : second, maxModelVertices, "vertices");
}

template <class Component>
glm::dvec4 dracoComponents(const char* bytes, int count) {
  glm::dvec4 value(0, 0, 0, 1);
  for (int i = 0; i < std::min(count, 4); ++i) {
    value[i] = numberAt<Component>(bytes + i * sizeof(Component), std::endian::native);
  }
  return value;
}

}  // namespace

DracoMesh::DracoMesh(std::string_view bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  requireModestCounts(buffer);
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    throw InputError("its Draco data is damaged");
  }
  mesh_ = std::move(decoded).value();
}

std::vector<std::uint32_t> DracoMesh::indices() const {
  std::vector<std::uint32_t> corners;
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh_->face(face)) {
      corners.push_back(corner.value());
    }
  }
  return corners;
}

glm::dvec4 DracoMesh::value(std::uint32_t attributeId, std::size_t vertex) const {
  const draco::PointAttribute* attribute = mesh_->GetAttributeByUniqueId(attributeId);
  const draco::PointIndex point(static_cast<std::uint32_t>(vertex));
  if (attribute == nullptr ||
      (!attribute->is_mapping_identity() && vertex >= attribute->indices_map_size()) ||
      attribute->mapped_index(point).value() >= attribute->size()) {
    throw InputError("its Draco data lacks attribute {}", attributeId);
  }
  const auto* bytes = reinterpret_cast<const char*>(attribute->GetAddressOfMappedIndex(point));
  const int count = attribute->num_components();
  switch (attribute->data_type()) {
    case draco::DT_INT8: return dracoComponents<std::int8_t>(bytes, count);
    case draco::DT_UINT8: return dracoComponents<std::uint8_t>(bytes, count);
    case draco::DT_INT16: return dracoComponents<std::int16_t>(bytes, count);
    case draco::DT_UINT16: return dracoComponents<std::uint16_t>(bytes, count);
    case draco::DT_UINT32: return dracoComponents<std::uint32_t>(bytes, count);
    case draco::DT_FLOAT32: return dracoComponents<float>(bytes, count);
    default: throw InputError("its Draco attribute {} has a type that glTF lacks", attributeId);
  }
}

}  // namespace spindrift
