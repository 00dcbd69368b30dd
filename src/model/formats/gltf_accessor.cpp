#include "model/formats/gltf_accessor.hpp"

#include "base/error.hpp"
#include "model/input.hpp"

namespace spindrift {

namespace {

GltfComponent componentOf(const GltfValue& owner) {
  const std::size_t code = owner["componentType"].whole();
  if (code < 5120 || code > 5126 || code == 5124) {
    throw InputError("an accessor has the unknown component type {}", code);
  }
  return static_cast<GltfComponent>(code);
}

int componentCountOf(std::string_view type) {
  constexpr std::array<std::string_view, 4> types{"SCALAR", "VEC2", "VEC3", "VEC4"};
  const auto index = std::ranges::find(types, type) - types.begin();
  if (index == std::ssize(types)) {
    throw InputError("an accessor holds '{}' in place of numbers or vectors", printable(type));
  }
  return static_cast<int>(index + 1);
}

std::size_t componentBytesOf(GltfComponent type) {
  return type <= GltfComponent::uint8 ? 1 : type <= GltfComponent::uint16 ? 2 : 4;
}

double componentAt(const char* first, std::size_t index, GltfComponent type) {
  const char* at = first + index * componentBytesOf(type);
  switch (type) {
    case GltfComponent::int8: return numberAt<std::int8_t>(at);
    case GltfComponent::uint8: return numberAt<std::uint8_t>(at);
    case GltfComponent::int16: return numberAt<std::int16_t>(at);
    case GltfComponent::uint16: return numberAt<std::uint16_t>(at);
    case GltfComponent::uint32: return numberAt<std::uint32_t>(at);
    default: return numberAt<float>(at);
  }
}

/// `owner` names a buffer view and an offset in it.
const char* startOfElements(const GltfFile& file, const GltfValue& owner, std::size_t count,
                            std::size_t stride, std::size_t elementBytes) {
  const std::string_view view = file.bytesOfView(owner["bufferView"].whole());
  const std::size_t offset = owner["byteOffset"].whole(0);
  // Each number is below 2^32, so this cannot overflow.
  if (offset + (count > 0 ? (count - 1) * stride + elementBytes : 0) > view.size()) {
    throw InputError("an accessor's {} elements do not fit in its buffer view", count);
  }
  return view.data() + offset;
}

}  // namespace

GltfElementType::GltfElementType(const GltfValue& accessor)
    : component(componentOf(accessor)),
      components(componentCountOf(accessor["type"].text())),
      normalized(accessor["normalized"].flag() && component <= GltfComponent::uint16) {}

glm::dvec4 GltfElementType::scaled(glm::dvec4 stored) const {
  constexpr std::array<double, 4> largest{127, 255, 32767, 65535};
  for (int i = 0; normalized && i < components; ++i) {
    const int type = static_cast<int>(component) - static_cast<int>(GltfComponent::int8);
    stored[i] = std::max(stored[i] / largest[type], -1.0);
  }
  return stored;
}

GltfAccessor::GltfAccessor(const GltfFile& file, const GltfValue& accessor)
    : type_(accessor),
      size_(accessor["count"].whole()),
      elementBytes_(type_.components * componentBytesOf(type_.component)) {
  if (const GltfValue view = accessor["bufferView"]) {
    stride_ =
        std::max(file.item("bufferViews", view.whole())["byteStride"].whole(0), elementBytes_);
    dense_ = startOfElements(file, accessor, size_, stride_, elementBytes_);
  } else if (size_ > file.bufferBytes()) {
    throw InputError("an accessor has {} elements, but no data for them", size_);
  }
  if (const GltfValue sparse = accessor["sparse"]) {
    readSparse(file, sparse);
  }
}

void GltfAccessor::readSparse(const GltfFile& file, const GltfValue& sparse) {
  const std::size_t count = sparse["count"].whole();
  const GltfComponent indexType = componentOf(sparse["indices"]);
  const std::size_t indexBytes = componentBytesOf(indexType);
  const char* indices = startOfElements(file, sparse["indices"], count, indexBytes, indexBytes);
  sparseValues_ = startOfElements(file, sparse["values"], count, elementBytes_, elementBytes_);
  double previous = -1;
  for (std::size_t i = 0; i < count; ++i) {
    const double index = componentAt(indices, i, indexType);
    if (!(index > previous && index >= 0 && index < static_cast<double>(size_))) {
      throw InputError("a sparse accessor's indices are out of order or out of range");
    }
    sparseIndices_.push_back(static_cast<std::size_t>(index));
    previous = index;
  }
}

glm::dvec4 GltfAccessor::at(std::size_t index) const {
  if (index >= size_) {
    throw InputError("it refers to element {} of an accessor that has {}", index, size_);
  }
  const char* element = dense_ == nullptr ? nullptr : dense_ + index * stride_;
  if (const auto found = std::ranges::lower_bound(sparseIndices_, index);
      found != sparseIndices_.end() && *found == index) {
    element = sparseValues_ + (found - sparseIndices_.begin()) * elementBytes_;
  }
  glm::dvec4 value(0, 0, 0, 1);
  for (int i = 0; i < type_.components; ++i) {
    value[i] = element == nullptr ? 0 : componentAt(element, i, type_.component);
  }
  return type_.scaled(value);
}

}  // namespace spindrift
