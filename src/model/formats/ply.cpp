#include "base/text.hpp"
#include "model/formats/formats.hpp"
#include "model/formats/ply_header.hpp"
#include "model/limits.hpp"
#include "model/vectors.hpp"

namespace spindrift {

namespace {

using PlyTriple = std::array<int, 3>;

/// Returns a number that no limit allows if the value is negative or too large.
std::uint32_t plyIndexOf(double value) {
  return value >= 0 && value < 0xffffffff ? static_cast<std::uint32_t>(value) : 0xffffffff;
}

/// Reads the rows of one element.
class PlyRows {
 public:
  PlyRows(ModelInput& input, const PlyHeader& header, const PlyElement& element)
      : input_(input),
        order_(header.byteOrder),
        properties_(element.properties),
        scalars_(properties_.size()),
        lists_(properties_.size()) {}

  void next() {
    for (std::size_t i = 0; i < properties_.size(); ++i) {
      const PlyProperty& property = properties_[i];
      if (!property.lengthType) {
        scalars_[i] = number(property.type);
        continue;
      }
      // Some exporters declare a list at the end of a row, and never write it.
      const bool absent = !order_ && i > 0 && trimmed(words_).empty();
      const std::uint32_t length = absent ? 0 : plyIndexOf(number(*property.lengthType));
      lists_[i].clear();
      requireAtMost(length, maxModelVertices, "numbers in a list");
      for (std::uint32_t item = 0; item < length; ++item) {
        lists_[i].push_back(number(property.type));
      }
    }
    words_ = {};
  }

  [[nodiscard]] double scalar(int property) const { return property < 0 ? 0 : scalars_[property]; }
  [[nodiscard]] const std::vector<double>& list(int property) const { return lists_[property]; }
  [[nodiscard]] glm::dvec3 triple(const PlyTriple& at, const glm::dvec3& absent = {}) const {
    return at[0] < 0 ? absent : glm::dvec3(scalar(at[0]), scalar(at[1]), scalar(at[2]));
  }

 private:
  double number(PlyType type) {
    if (!order_) {
      return textNumber();
    }
    const char* at = input_.bytes(bytesOf(type)).data();
    switch (type) {
      case PlyType::int8: return numberAt<std::int8_t>(at);
      case PlyType::uint8: return numberAt<std::uint8_t>(at);
      case PlyType::int16: return numberAt<std::int16_t>(at, *order_);
      case PlyType::uint16: return numberAt<std::uint16_t>(at, *order_);
      case PlyType::int32: return numberAt<std::int32_t>(at, *order_);
      case PlyType::uint32: return numberAt<std::uint32_t>(at, *order_);
      case PlyType::float32: return numberAt<float>(at, *order_);
      default: return numberAt<double>(at, *order_);
    }
  }

  /// A row is one line, so that a missing number cannot shift all later ones.
  double textNumber() {
    while (words_.data() == nullptr) {
      const std::optional<std::string_view> line = input_.line();
      if (!line) {
        throw InputError("the file ends too soon");
      }
      words_ = line->find_first_not_of(" \t") == std::string_view::npos ? words_ : *line;
    }
    try {
      return takeReal(words_);
    } catch (const InputError& error) {
      throw InputError("line {}: {}", input_.lineNumber(), error.what());
    }
  }

  ModelInput& input_;
  std::optional<std::endian> order_;
  const std::vector<PlyProperty>& properties_;
  std::vector<double> scalars_;
  std::vector<std::vector<double>> lists_;
  std::string_view words_;
};

int cornerListOf(const PlyElement& element) {
  return element.name == "face" && element.count > 0
             ? element.find({"vertex_indices", "vertex_index"}, true)
             : -1;
}

/// It must have a colour's three properties, or none. Bytes are never taken for fractions.
PlyTriple colorPropertiesOf(const PlyElement& element, ModelBuilder& builder) {
  const PlyTriple color{element.find({"red", "r", "diffuse_red"}),
                        element.find({"green", "g", "diffuse_green"}),
                        element.find({"blue", "b", "diffuse_blue"})};
  if (std::ranges::min(color) < 0) {
    return {-1, -1, -1};
  }
  builder.setColorScale(element.properties[color[0]].type == PlyType::uint8
                            ? ColorScale::bytes
                            : ColorScale::automatic);
  return color;
}

void readPlyVertices(PlyRows& rows, const PlyElement& element, bool isMesh, bool textured,
                     ModelBuilder& builder) {
  const PlyTriple position{element.find({"x"}), element.find({"y"}), element.find({"z"})};
  if (std::ranges::min(position) < 0) {
    throw InputError("its vertices need the properties x, y and z");
  }
  requireAtMost(element.count, isMesh ? maxModelVertices : maxModelPoints,
                isMesh ? "vertices" : "points");
  const PlyTriple normal{element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
                         element.find({"nz", "normal_z"})};
  const PlyTriple color = textured ? PlyTriple{-1} : colorPropertiesOf(element, builder);
  const int u = element.find({"s", "u", "texture_u"});
  const int v = element.find({"t", "v", "texture_v"});
  for (std::uint64_t i = 0; i < element.count; ++i) {
    rows.next();
    const ScanPoint point{rows.triple(position), rows.triple(normal), rows.triple(color, noColor)};
    if (isMesh) {
      builder.addVertex({point, {rows.scalar(u), 1 - rows.scalar(v)}});
    } else {
      builder.addPoint(point);
    }
  }
}

void readPlyFaces(PlyRows& rows, const PlyElement& element, std::uint64_t vertexCount,
                  const std::vector<std::uint32_t>& materials, ModelBuilder& builder) {
  requireAtMost(element.count, maxModelTriangles, "triangles");
  const int indices = cornerListOf(element);
  const int uvs = materials.empty() ? -1 : element.find({"texcoord"}, true);
  const int texture = element.find({"texnumber"});
  const bool plain = materials.empty() && vertexCount > 0 && builder.vertex(0).color == noColor;
  const PlyTriple color = plain ? colorPropertiesOf(element, builder) : PlyTriple{-1};
  std::vector<std::uint32_t> corners;
  for (std::uint64_t i = 0; i < element.count; ++i) {
    rows.next();
    corners.clear();
    const bool hasUvs = uvs >= 0 && rows.list(uvs).size() == 2 * rows.list(indices).size();
    for (const double index : rows.list(indices)) {
      std::uint32_t corner = plyIndexOf(index);
      if (corner >= vertexCount) {
        throw InputError("face {} refers to a vertex that does not exist", i + 1);
      }
      if (hasUvs || color[0] >= 0) {
        MeshVertex own = builder.vertex(corner);
        own.color = rows.triple(color, own.color);
        if (const std::size_t at = 2 * corners.size(); hasUvs) {
          own.uv = {rows.list(uvs)[at], 1 - rows.list(uvs)[at + 1]};
        }
        corner = builder.addVertex(own);
      }
      corners.push_back(corner);
    }
    const std::uint32_t number = plyIndexOf(rows.scalar(texture));
    builder.addPolygon(corners, number < materials.size() ? materials[number] : 0);
  }
}

/// One material for each texture that the header names. Empty if none can be read.
std::vector<std::uint32_t> plyMaterialsOf(const PlyHeader& header, Companions& companions,
                                          ModelBuilder& builder) {
  std::vector<std::uint32_t> materials;
  bool any = false;
  for (const std::string& name : header.textures) {
    const auto texture = companions.readTexture(name, builder);
    any = any || texture;
    materials.push_back(builder.addMaterial({.texture = texture}));
  }
  materials.resize(any ? materials.size() : 0);
  return materials;
}

UpAxis plyUpAxis(const std::string& comments, const ModelBounds& bounds) {
  const auto mentions = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return comments.find(word) != std::string::npos; });
  };
  if (mentions({"y-up", " y up", "y_up"})) {
    return UpAxis::y;
  }
  // Eastings and northings are far from their origin, and heights are not.
  const glm::dvec3 offset = glm::abs(bounds.center());
  const bool survey =
      std::min(offset.x, offset.y) > std::max({1e4, offset.z, bounds.halfSize().y * 4});
  return survey || mentions({"z-up", " z up", "z_up", "epsg", " utm", "blender", "cloudcompare",
                             "pdal", "lastools", "pix4d"})
             ? UpAxis::z
             : UpAxis::y;
}

}  // namespace

Model readPly(ModelInput& input, Companions& companions) {
  input.expectText();
  const PlyHeader header = readPlyHeader(input);
  const bool isMesh = std::ranges::any_of(
      header.elements, [](const PlyElement& element) { return cornerListOf(element) >= 0; });
  ModelBuilder builder;
  const auto materials =
      isMesh ? plyMaterialsOf(header, companions, builder) : std::vector<std::uint32_t>();
  std::optional<std::uint64_t> vertexCount;
  for (const PlyElement& element : header.elements) {
    PlyRows rows(input, header, element);
    if (element.name == "vertex" && !vertexCount) {
      readPlyVertices(rows, element, isMesh, !materials.empty(), builder);
      vertexCount = element.count;
      if (!isMesh) {
        break;
      }
    } else if (cornerListOf(element) >= 0) {
      if (!vertexCount) {
        throw InputError("its faces must come after its vertices");
      }
      readPlyFaces(rows, element, *vertexCount, materials, builder);
      break;
    } else {
      for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
        rows.next();
      }
    }
  }
  const UpAxis up = plyUpAxis(header.comments, builder.bounds());
  return std::move(builder).finish(up);
}

}  // namespace spindrift
