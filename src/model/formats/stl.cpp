#include "base/text.hpp"
#include "model/formats/formats.hpp"
#include "model/limits.hpp"
#include "model/sequences.hpp"

namespace spindrift {

namespace {

constexpr std::size_t stlHeaderBytes = 84;
constexpr std::size_t stlFacetBytes = 50;

/// STL repeats a vertex for each of its faces. This shares most of them, to save memory.
class VertexCache {
 public:
  std::uint32_t indexOf(const glm::dvec3& position, ModelBuilder& builder) {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
      hash = mixedBits(hash ^ std::bit_cast<std::uint64_t>(position[axis]));
    }
    std::uint32_t& index = recent_[hash % recent_.size()];
    if (index == unused || builder.vertex(index).position != position) {
      index = builder.addVertex({{position}});
    }
    return index;
  }

 private:
  static constexpr std::uint32_t unused = 0xffffffff;
  std::vector<std::uint32_t> recent_ = std::vector<std::uint32_t>(1 << 16, unused);
};

std::uint64_t facetCountOf(std::string_view header) { return numberAt<std::uint32_t>(&header[80]); }

bool isWholeBinaryStl(std::string_view start, std::uint64_t size) {
  return start.size() >= stlHeaderBytes &&
         size == stlHeaderBytes + facetCountOf(start) * stlFacetBytes;
}

/// Binary files may start with "solid" too, but their count of facets has a byte below any text.
bool isTextStl(std::string_view start) {
  return lowerCase(trimmed(start)).starts_with("solid") &&
         (start.size() < stlHeaderBytes || static_cast<unsigned char>(start[83]) >= '\t');
}

void readBinaryStl(ModelInput& input, ModelBuilder& builder) {
  const std::uint64_t count = facetCountOf(input.bytes(stlHeaderBytes));
  if (stlHeaderBytes + count * stlFacetBytes > input.size()) {
    throw InputError("the file ends too soon for the {} triangles that it declares", count);
  }
  requireAtMost(count, maxModelTriangles, "triangles");
  VertexCache cache;
  for (std::uint64_t i = 0; i < count; ++i) {
    const char* at = input.bytes(stlFacetBytes).data();
    MeshTriangle triangle{};
    for (std::uint32_t& corner : triangle.corners) {
      at += 12;
      corner = cache.indexOf(
          {numberAt<float>(at), numberAt<float>(at + 4), numberAt<float>(at + 8)}, builder);
    }
    builder.addTriangle(triangle);
  }
}

void readTextStl(ModelInput& input, ModelBuilder& builder) {
  VertexCache cache;
  std::vector<std::uint32_t> corners;
  bool ended = false;
  forEachLine(input, [&](std::string_view line) {
    for (std::string word; !(word = lowerCase(takeWord(line))).empty();) {
      if (word == "vertex") {
        const glm::dvec3 position{takeReal(line), takeReal(line), takeReal(line)};
        corners.push_back(cache.indexOf(position, builder));
        requireAtMost(corners.size(), maxFaceCorners, "corners in a face");
      } else if (word == "endloop" || word == "endfacet") {
        builder.addPolygon(corners, 0);
        corners.clear();
      } else if (word == "solid" || word == "endsolid") {
        ended = word == "endsolid";
        return;  // The rest of the line is a name.
      }
    }
  });
  if (!corners.empty()) {
    throw InputError("the file ends too soon");
  }
  if (!ended) {
    builder.warn("it has no 'endsolid', so a part may be missing");
  }
}

}  // namespace

bool isStl(std::string_view start, std::uint64_t size) {
  return (size > stlHeaderBytes && isWholeBinaryStl(start, size)) ||
         (isTextStl(start) && start.find("facet normal") != std::string_view::npos);
}

Model readStl(ModelInput& input, Companions& /*companions*/) {
  ModelBuilder builder;
  const bool binary = isWholeBinaryStl(input.peek(stlHeaderBytes), input.size());
  if (!binary) {
    input.expectText();
  }
  if (!binary && isTextStl(input.peek(stlHeaderBytes))) {
    readTextStl(input, builder);
  } else {
    readBinaryStl(input, builder);
  }
  return std::move(builder).finish(UpAxis::z);
}

}  // namespace spindrift
