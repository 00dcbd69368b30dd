#include "model/builder.hpp"

#include <bit>
#include <utility>

#include "model/limits.hpp"
#include "model/polygon.hpp"
#include "model/sequences.hpp"
#include "model/srgb.hpp"
#include "model/vectors.hpp"

namespace spindrift {

namespace {

constexpr std::size_t maxModelWarnings = 20;

/// Centres a model on 0, and makes its longest side 1.
class UnitFit {
 public:
  explicit UnitFit(const ModelBounds& bounds)
      : center_(bounds.center()), half_(largestMagnitude(bounds.halfSize())) {}

  glm::dvec3 operator()(const glm::dvec3& position) const {
    return half_ > 0 ? (position - center_) / half_ * 0.5 : glm::dvec3(0);
  }

 private:
  glm::dvec3 center_;
  double half_;
};

/// A key holds a Morton code of 13 bits for each axis, above an index.
constexpr int mortonIndexBits = 25;
constexpr std::uint64_t mortonIndexMask = (1 << mortonIndexBits) - 1;
static_assert(maxModelTriangles <= mortonIndexMask && maxModelSamples <= mortonIndexMask);

std::uint64_t mortonKey(const glm::dvec3& fitted, std::size_t index) {
  std::uint64_t code = 0;
  for (int axis = 0; axis < 3; ++axis) {
    auto bits = static_cast<std::uint64_t>(std::clamp((fitted[axis] + 0.5) * 8192, 0.0, 8191.0));
    bits = (bits | bits << 16) & 0x0000ff0000ff;
    bits = (bits | bits << 8) & 0x00f00f00f00f;
    bits = (bits | bits << 4) & 0x0c30c30c30c3;
    bits = (bits | bits << 2) & 0x249249249249;
    code |= bits << axis;
  }
  return code << mortonIndexBits | index;
}

/// False too if a corner is not finite. It does not depend on the unit.
bool hasArea(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  const double extent = std::max(largestMagnitude(b - a), largestMagnitude(c - a));
  const glm::dvec3 normal = glm::cross((b - a) / extent, (c - a) / extent);
  return glm::dot(normal, normal) > 1e-24;
}

/// Turns the triangle so that its shortest edge is opposite its first corner, and returns twice its
/// area. Strata then lie along and across a thin triangle.
double orient(MeshTriangle& triangle, const std::vector<MeshVertex>& vertices) {
  auto& corners = triangle.corners;
  const auto edge = [&](int from, int to) {
    return vertices[corners[to % 3]].position - vertices[corners[from % 3]].position;
  };
  std::array<double, 3> opposite{};
  for (int i = 0; i < 3; ++i) {
    opposite[i] = glm::dot(edge(i + 1, i + 2), edge(i + 1, i + 2));
  }
  std::rotate(corners.begin(),
              corners.begin() + (std::ranges::min_element(opposite) - opposite.begin()),
              corners.end());
  return glm::length(glm::cross(edge(0, 1), edge(0, 2)));
}

}  // namespace

void ModelBounds::include(const glm::dvec3& position) {
  low = glm::min(low, position);
  high = glm::max(high, position);
}

void ModelBuilder::addPoint(const ScanPoint& point) {
  if (!allFinite(point.position)) {
    ++skippedPoints_;
    return;
  }
  requireAtMost(++pointCount_, maxModelPoints, "points");
  pointBounds_.include(point.position);
  noteColor(point.color);
  // Reservoir sampling.
  if (points_.size() < maxModelSamples) {
    points_.push_back(point);
  } else if (const auto slot = mixedBits(pointCount_) % pointCount_; slot < points_.size()) {
    points_[slot] = point;
  }
}

std::uint32_t ModelBuilder::addVertex(const MeshVertex& vertex) {
  requireAtMost(geometry_.vertices.size() + 1, maxModelVertices, "vertices");
  noteColor(vertex.color);
  geometry_.vertices.push_back(vertex);
  return static_cast<std::uint32_t>(geometry_.vertices.size() - 1);
}

const MeshVertex& ModelBuilder::vertex(std::size_t index) const {
  if (index >= geometry_.vertices.size()) {
    throw InputError("a face refers to a vertex that does not exist");
  }
  return geometry_.vertices[index];
}

void ModelBuilder::addTriangle(const MeshTriangle& triangle) {
  requireAtMost(++triangleCount_, maxModelTriangles, "triangles");
  const auto [a, b, c] = triangle.corners;
  if (hasArea(vertex(a).position, vertex(b).position, vertex(c).position)) {
    geometry_.triangles.push_back(triangle);
    for (const std::uint32_t corner : triangle.corners) {
      meshBounds_.include(vertex(corner).position);
    }
  }
}

void ModelBuilder::addPolygon(std::span<const std::uint32_t> corners, std::uint32_t material) {
  requireAtMost(corners.size(), maxFaceCorners, "corners in a face");
  if (corners.size() == 3) {
    addTriangle({{corners[0], corners[1], corners[2]}, material});
  } else if (corners.size() > 3) {
    std::vector<glm::dvec3> positions(corners.size());
    std::ranges::transform(corners, positions.begin(),
                           [&](std::uint32_t corner) { return vertex(corner).position; });
    for (const auto& [a, b, c] : triangulated(positions)) {
      addTriangle({{corners[a], corners[b], corners[c]}, material});
    }
  }
}

std::uint32_t ModelBuilder::addMaterial(MeshMaterial material) {
  requireAtMost(geometry_.materials.size(), maxModelMaterials, "materials");
  geometry_.materials.push_back(std::move(material));
  return static_cast<std::uint32_t>(geometry_.materials.size() - 1);
}

void ModelBuilder::warn(const std::string& warning) {
  if (warnings_.size() < maxModelWarnings && std::ranges::count(warnings_, warning) == 0) {
    warnings_.push_back(warning);
  }
}

const ModelBounds& ModelBuilder::bounds() const {
  return geometry_.triangles.empty() ? pointBounds_ : meshBounds_;
}

void ModelBuilder::noteColor(const glm::vec3& color) {
  brightest_ = std::max({brightest_, color.x, color.y, color.z});
}

std::uint32_t ModelBuilder::srgbBytesOf(const glm::vec3& color) const {
  if (color == noColor || colorScale_ == ColorScale::ignored) {
    return 0xffffffff;
  }
  if (colorScale_ == ColorScale::linear) {
    return srgbBytesOfLinear({color, 1});
  }
  // Floats that were computed can be slightly over 1.
  const float least = brightest_ < 2 ? 1 : brightest_ < 256 ? 255 : 65535;
  return packedColorBytes({color / (colorScale_ == ColorScale::bytes ? 255 : least), 1});
}

/// Sorts the points along a Morton curve, and then takes them in van der Corput order.
void ModelBuilder::finishPoints() {
  const UnitFit fit(pointBounds_);
  std::vector<std::uint64_t> keys(points_.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = mortonKey(fit(points_[i].position), i);
  }
  std::ranges::sort(keys);
  const std::uint64_t strata = std::bit_ceil(keys.size());
  std::vector<std::uint32_t> order;
  order.reserve(keys.size());
  for (std::uint32_t i = 0; i < strata; ++i) {
    if (const auto rank = scrambledRadicalInverse(i, 0x2545f491) * strata >> 32;
        rank < keys.size()) {
      order.push_back(keys[rank] & mortonIndexMask);
    }
  }
  // Reading the points in sequence, and scattering the results, waits less for memory.
  std::vector<std::uint32_t> places(order.size());
  keys = std::vector<std::uint64_t>();
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    places[order[i]] = i;
  }
  order = std::vector<std::uint32_t>();
  geometry_ = {.points = std::vector<ModelSample>(points_.size())};
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const ScanPoint& point = points_[i];
    geometry_.points[places[i]] = {fit(point.position), unitOrZero(point.normal),
                                   srgbBytesOf(point.color)};
  }
}

void ModelBuilder::finishMesh() {
  const UnitFit fit(meshBounds_);
  auto& vertices = geometry_.vertices;
  for (MeshVertex& vertex : vertices) {
    vertex.position = fit(vertex.position);
    vertex.normal = unitOrZero(vertex.normal);
    if (colorScale_ != ColorScale::linear || vertex.color == noColor) {
      vertex.color = linearOfSrgbBytes(srgbBytesOf(vertex.color));
    }
  }
  const std::vector<MeshTriangle> unsorted = std::exchange(geometry_.triangles, {});
  std::vector<std::uint64_t> keys(unsorted.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto [a, b, c] = unsorted[i].corners;
    keys[i] =
        mortonKey((vertices[a].position + vertices[b].position + vertices[c].position) / 3.0, i);
  }
  std::ranges::sort(keys);
  geometry_.triangles.reserve(keys.size());
  geometry_.areaBefore.reserve(keys.size() + 1);
  double total = 0;
  for (const std::uint64_t key : keys) {
    geometry_.areaBefore.push_back(total);
    total += orient(geometry_.triangles.emplace_back(unsorted[key & mortonIndexMask]), vertices);
  }
  if (!(total > 0 && std::isfinite(total))) {
    throw InputError("its faces are too small for the distances between them");
  }
  geometry_.areaBefore.push_back(total);
  for (double& area : geometry_.areaBefore) {
    area /= total;
  }
}

Model ModelBuilder::finish(UpAxis up) && {
  const glm::dvec3 half = bounds().halfSize();
  if (!geometry_.triangles.empty()) {
    finishMesh();
  } else if (!points_.empty()) {
    finishPoints();
  } else if (triangleCount_ > 0) {
    throw InputError("none of its faces has an area");
  } else {
    throw InputError("it holds no faces and no {}points", skippedPoints_ > 0 ? "finite " : "");
  }
  if (skippedPoints_ > 0) {
    warn(fmt::format("points without finite coordinates were skipped: {}", skippedPoints_));
  }
  const double longest = largestMagnitude(half);
  return {.geometry = std::make_shared<const Geometry>(std::move(geometry_)),
          .size = longest > 0 ? half / longest : half,
          .up = up,
          .warnings = std::move(warnings_)};
}

}  // namespace spindrift
