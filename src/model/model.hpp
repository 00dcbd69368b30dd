#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/vec3.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.hpp"

namespace spindrift {

constexpr std::array<std::string_view, 7> modelExtensions{".glb", ".gltf", ".obj", ".ply",
                                                          ".stl", ".xyz",  ".csv"};

/// A layer uses no more of a model's samples than this, so a larger scan keeps a random subset.
constexpr std::size_t maxModelSamples = std::size_t{1} << 23;

enum class UpAxis { automatic, x, y, z, minusX, minusY, minusZ };

struct Geometry;

/// A mesh or a scan, in its file's axes. It is centred on 0, and its longest side is 1.
struct Model {
  std::shared_ptr<const Geometry> geometry;
  glm::vec3 size{};
  UpAxis up = UpAxis::y;  ///< The best guess, from the format and the coordinates.
  /// The other files that were read, such as materials and textures, relative to its folder.
  std::vector<std::filesystem::path> companions{};
  std::vector<std::string> warnings{};
};

struct ModelSample {
  glm::vec3 position;
  glm::vec3 normal;     ///< A unit vector, or zero in a scan that has no normals.
  std::uint32_t color;  ///< sRGB bytes with straight alpha, red in the lowest.
};

/// Whether the file's content, or else its extension, is that of a model.
bool isModelFile(const std::filesystem::path& path);

/// Throws an InputError that starts with the path. `progress` may throw to cancel.
Model readModel(const std::filesystem::path& path, const Progress& progress = {});
/// Reads a GLB that refers to no other file.
Model decodeModel(std::string_view bytes);

/// Samples triangles by area, or takes a scan's points, of which there may be fewer than `count`.
/// Any prefix covers the model evenly, and does not depend on `count` or on the machine.
std::vector<ModelSample> samplesOf(const Model& model, std::size_t count);

}  // namespace spindrift
