// tinyobjloader reads only the materials. Its reader of geometry takes NaN for 0, and either holds
// the whole file or drops the vertices' colours.

#include <charconv>

#include "base/text.hpp"
#include "model/formats/formats.hpp"
#include "model/formats/mtl.hpp"
#include "model/limits.hpp"

namespace spindrift {

namespace {

constexpr std::uint32_t noObjIndex = 0xffffffff;

/// Removes one of a corner's indices, such as the 3 of 3/1/2. They count from 1, or back from the
/// end. Returns noObjIndex if it is absent or out of range.
std::uint32_t takeObjIndex(std::string_view& corner, std::size_t count) {
  std::string_view text = corner.substr(0, corner.find('/'));
  corner.remove_prefix(std::min(corner.size(), text.size() + 1));
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  std::int64_t index = 0;
  std::from_chars(text.data(), text.data() + text.size(), index);
  index += index < 0 ? static_cast<std::int64_t>(count) : -1;
  return static_cast<std::uint64_t>(index) < count ? static_cast<std::uint32_t>(index) : noObjIndex;
}

class ObjReader {
 public:
  explicit ObjReader(Companions& companions) : materials_(companions, builder_) {}

  void read(std::string_view line) {
    const std::string_view keyword = takeWord(line);
    const std::string_view values = trimmed(line.substr(0, line.find(" #")));
    if (keyword == "v") {
      readPosition(values);
    } else if (keyword == "vn") {
      line = values;
      normals_.push_back({takeReal(line), takeReal(line), takeReal(line)});
    } else if (keyword == "vt") {
      line = values;
      uvs_.push_back({takeReal(line), line.empty() ? 0 : takeReal(line)});
    } else if (keyword == "f") {
      readFace(values);
    } else if (keyword == "usemtl") {
      material_ = materials_.use(std::string(trimmed(line)));
    } else if (keyword == "mtllib") {
      materials_.load(line);
    }
    requireAtMost(std::max({points_.size(), normals_.size(), uvs_.size()}), maxModelVertices,
                  "vertices");
  }

  Model finish() && {
    for (std::size_t i = 0; !hasFaces_ && i < points_.size(); ++i) {
      points_[i].normal = normals_.size() == points_.size() ? normals_[i] : glm::vec3(0);
      builder_.addPoint(points_[i]);
    }
    points_ = std::vector<ScanPoint>();
    return std::move(builder_).finish(UpAxis::y);
  }

 private:
  void readPosition(std::string_view values) {
    ScanPoint point{{takeReal(values), takeReal(values), takeReal(values)}};
    const std::array color{parseReal(takeWord(values)), parseReal(takeWord(values)),
                           parseReal(takeWord(values))};
    if (color[2]) {
      point.color = {color[0].value_or(0), color[1].value_or(0), color[2].value_or(0)};
    }
    points_.push_back(point);
  }

  /// A texture takes the place of the vertices' colours, and they take the place of Kd.
  void readFace(std::string_view values) {
    corners_.clear();
    bool colored = false;
    for (std::string_view word; !(word = takeWord(values)).empty();) {
      corners_.push_back(cornerOf(word));
      colored = colored || builder_.vertex(corners_.back()).color != noColor;
    }
    hasFaces_ = hasFaces_ || corners_.size() >= 3;
    builder_.addPolygon(corners_, colored ? 0 : material_.index);
  }

  std::uint32_t cornerOf(std::string_view word) {
    std::string_view rest = word;
    const std::uint32_t point = takeObjIndex(rest, points_.size());
    const std::uint32_t uv = takeObjIndex(rest, uvs_.size());
    const std::uint32_t normal = takeObjIndex(rest, normals_.size());
    if (point == noObjIndex) {
      throw InputError("the corner '{}' refers to a vertex that does not exist", printable(word));
    }
    MeshVertex vertex{points_[point]};
    vertex.normal = normal == noObjIndex ? glm::vec3(0) : normals_[normal];
    if (material_.textured) {
      const glm::vec2 place =
          (uv == noObjIndex ? glm::vec2(0) : uvs_[uv]) * material_.uvScale + material_.uvOffset;
      vertex.uv = {place.x, 1 - place.y};
      vertex.color = noColor;
    }
    latestVertices_.resize(points_.size(), noObjIndex);
    std::uint32_t& latest = latestVertices_[point];
    const auto matches = [&](const MeshVertex& other) {
      return other.normal == vertex.normal && other.uv == vertex.uv && other.color == vertex.color;
    };
    if (latest == noObjIndex || !matches(builder_.vertex(latest))) {
      latest = builder_.addVertex(vertex);
    }
    return latest;
  }

  ModelBuilder builder_;
  MtlLibrary materials_;
  ObjMaterial material_;
  std::vector<ScanPoint> points_;
  std::vector<glm::vec3> normals_;
  std::vector<glm::vec2> uvs_;
  std::vector<std::uint32_t> latestVertices_;  ///< For each point, so that faces can share it.
  std::vector<std::uint32_t> corners_;
  bool hasFaces_ = false;
};

}  // namespace

Model readObj(ModelInput& input, Companions& companions) {
  input.expectText();
  ObjReader reader(companions);
  std::string continued;
  forEachLine(input, [&](std::string_view line) {
    line = trimmed(line);
    if (line.ends_with('\\') && !line.starts_with('#')) {
      continued.append(line).back() = ' ';
      requireAtMost(continued.size(), maxModelLineBytes, "bytes in a line");
    } else {
      reader.read(continued.empty() ? line : continued.append(line));
      continued.clear();
    }
  });
  return std::move(reader).finish();
}

}  // namespace spindrift
