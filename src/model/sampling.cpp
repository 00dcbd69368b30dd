#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "model/geometry.hpp"
#include "model/sequences.hpp"
#include "model/srgb.hpp"
#include "model/vectors.hpp"

namespace spindrift {

namespace {

int texelIndex(float coordinate, int size, TextureWrap wrap) {
  if (wrap == TextureWrap::repeat) {
    coordinate -= std::floor(coordinate);
  } else if (wrap == TextureWrap::mirror) {
    coordinate = 1 - std::abs(coordinate - 2 * std::floor(coordinate / 2) - 1);
  }
  // In this order, std::max turns NaN into 0.
  const float inside = std::min(std::max(0.0f, coordinate), 1.0f);
  return std::min(static_cast<int>(inside * static_cast<float>(size)), size - 1);
}

std::uint32_t surfaceColor(const MeshMaterial& material, glm::vec4 color, glm::vec2 uv) {
  color *= material.color;
  if (const Image* texture = material.texture.get()) {
    std::uint32_t texel = 0;
    std::memcpy(&texel,
                texture->at(texelIndex(uv.x, texture->size.width, material.wrap[0]),
                            texelIndex(uv.y, texture->size.height, material.wrap[1])),
                sizeof texel);
    color *= linearOfSrgbBytes(texel);
  }
  if (material.alphaMode != AlphaMode::blend) {
    color.w = material.alphaMode == AlphaMode::opaque || color.w >= material.alphaCutoff ? 1 : 0;
  }
  return srgbBytesOfLinear(color);
}

/// Maps the unit square to the triangle, and preserves area.
ModelSample sampleOfTriangle(const Geometry& mesh, const MeshTriangle& triangle, double u,
                             double v) {
  const MeshVertex& a = mesh.vertices[triangle.corners[0]];
  const MeshVertex& b = mesh.vertices[triangle.corners[1]];
  const MeshVertex& c = mesh.vertices[triangle.corners[2]];
  const double fromFirst = std::sqrt(u);
  const auto weightB = static_cast<float>(fromFirst * (1 - v));
  const auto weightC = static_cast<float>(fromFirst * v);
  const auto mixed = [&](const auto& atA, const auto& atB, const auto& atC) {
    return atA + (atB - atA) * weightB + (atC - atA) * weightC;
  };
  const glm::dvec3 toB = b.position - a.position;
  const glm::dvec3 toC = c.position - a.position;
  const glm::vec3 smooth = mixed(a.normal, b.normal, c.normal);
  const glm::vec4 color(mixed(a.color, b.color, c.color), mixed(a.alpha, b.alpha, c.alpha));
  return {a.position + toB * double{weightB} + toC * double{weightC},
          glm::dot(smooth, smooth) > 1e-8f ? glm::normalize(smooth)
                                           : glm::vec3(glm::normalize(glm::cross(toB, toC))),
          surfaceColor(mesh.materials[triangle.material], color, mixed(a.uv, b.uv, c.uv))};
}

/// Finds the triangle at a fraction of the area. The search widens from `near`.
std::size_t triangleAt(const std::vector<double>& areaBefore, double fraction, std::size_t near) {
  std::size_t low = near;
  std::size_t high = near + 1;
  for (std::size_t step = 1; areaBefore[low] > fraction; step *= 2) {
    low -= std::min(step, low);
  }
  for (std::size_t step = 1; areaBefore[high] <= fraction; step *= 2) {
    high = std::min(high + step, areaBefore.size() - 1);
  }
  const double* first = areaBefore.data();
  return std::upper_bound(first + low + 1, first + high, fraction) - first - 1;
}

/// The first dimension of a Sobol sequence chooses the triangle. What remains of it places the
/// sample, together with the second, so samples are stratified among triangles and within each.
std::vector<ModelSample> samplesOfMesh(const Geometry& mesh, std::uint32_t count) {
  std::vector<ModelSample> samples(count);
  const std::uint32_t strata = std::bit_ceil(std::max(count, 2u));
  const int unusedBits = 32 - std::countr_zero(strata);
  std::size_t triangle = 0;
  for (std::uint32_t stratum = 0; stratum < strata; ++stratum) {
    // This order visits nearby triangles one after another, which keeps them in the cache.
    const std::uint32_t index = reversedBits(stratum) >> unusedBits;
    if (index >= count) {
      continue;
    }
    const double u = (scrambledRadicalInverse(index, 0x2545f491) + 0.5) * 0x1p-32;
    const double v = (scrambledRadicalInverse(sobolDigits(index), 0x68e31da5) + 0.5) * 0x1p-32;
    triangle = triangleAt(mesh.areaBefore, u, triangle);
    const double start = mesh.areaBefore[triangle];
    samples[index] = sampleOfTriangle(mesh, mesh.triangles[triangle],
                                      (u - start) / (mesh.areaBefore[triangle + 1] - start), v);
  }
  return samples;
}

}  // namespace

std::vector<ModelSample> samplesOf(const Model& model, std::size_t count) {
  const Geometry& geometry = *model.geometry;
  if (geometry.triangles.empty()) {
    const ModelSample* first = geometry.points.data();
    return {first, first + std::min(count, geometry.points.size())};
  }
  return samplesOfMesh(geometry, static_cast<std::uint32_t>(std::min(count, maxModelSamples)));
}

}  // namespace spindrift
