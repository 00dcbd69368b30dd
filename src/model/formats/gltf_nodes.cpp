#include "model/formats/gltf_nodes.hpp"

#include <glm/gtc/quaternion.hpp>
#include <numeric>
#include <set>

#include "model/formats/gltf_accessor.hpp"
#include "model/limits.hpp"

namespace spindrift {

namespace {

/// A translation, a quaternion and a scale.
using Pose = std::array<glm::dvec4, 3>;
constexpr Pose restPose{{{0, 0, 0, 1}, {0, 0, 0, 1}, {1, 1, 1, 1}}};

glm::dmat4 matrixOf(const Pose& pose) {
  const auto& [translation, rotation, scale] = pose;
  glm::dmat4 matrix =
      glm::mat4_cast(glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
  for (int axis = 0; axis < 3; ++axis) {
    matrix[axis] *= scale[axis];
    matrix[3][axis] = translation[axis];
  }
  return matrix;
}

glm::dmat4 matrixOf(const GltfValue& node) {
  if (const GltfValue numbers = node["matrix"]) {
    glm::dmat4 matrix(1);
    for (int i = 0; i < 16; ++i) {
      matrix[i / 4][i % 4] = numbers[i].number(matrix[i / 4][i % 4]);
    }
    return matrix;
  }
  Pose pose = restPose;
  const std::array parts{node["translation"], node["rotation"], node["scale"]};
  for (int part = 0; part < 3; ++part) {
    for (int i = 0; i < 4; ++i) {
      pose[part][i] = parts[part][i].number(pose[part][i]);
    }
  }
  return matrixOf(pose);
}

/// The poses of EXT_mesh_gpu_instancing, or else only the rest pose.
std::vector<Pose> posesOf(const GltfFile& file, const GltfValue& node) {
  const GltfValue attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
  const std::array parts{attributes["TRANSLATION"], attributes["ROTATION"], attributes["SCALE"]};
  std::vector<Pose> poses{restPose};
  for (int part = 0; part < 3; ++part) {
    if (parts[part]) {
      const GltfAccessor values(file, file.item("accessors", parts[part].whole()));
      requireAtMost(values.size(), maxModelInstances, "nodes and instances");
      poses.resize(std::max(poses.size(), values.size()), restPose);
      for (std::size_t i = 0; i < values.size(); ++i) {
        poses[i][part] = values.at(i);
      }
    }
  }
  return poses;
}

std::vector<std::size_t> nodeIndicesIn(const GltfValue& array) {
  std::vector<std::size_t> indices(array.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    indices[i] = array[i].whole();
  }
  return indices;
}

std::vector<std::size_t> rootsOf(const GltfFile& file) {
  if (file.root()["scenes"].size() > 0) {
    return nodeIndicesIn(file.item("scenes", file.root()["scene"].whole(0))["nodes"]);
  }
  const GltfValue nodes = file.root()["nodes"];
  std::vector<std::size_t> roots(nodes.size());
  std::iota(roots.begin(), roots.end(), 0);
  std::set<std::size_t> children;
  for (const std::size_t node : roots) {
    std::ranges::copy(nodeIndicesIn(nodes[node]["children"]),
                      std::inserter(children, children.end()));
  }
  std::erase_if(roots, [&](std::size_t node) { return children.contains(node); });
  return roots;
}

struct NodeWalk {
  const GltfFile& file;
  std::map<std::size_t, std::vector<glm::dmat4>> instances{};
  std::vector<std::size_t> ancestors{};
  std::size_t count = 0;

  void visit(std::size_t index, const glm::dmat4& parent) {
    const GltfValue node = file.item("nodes", index);
    if (std::ranges::count(ancestors, index) > 0) {
      throw InputError("its nodes form a cycle: node {} contains itself", index);
    }
    ancestors.push_back(index);
    requireAtMost(ancestors.size(), maxNodeDepth, "levels of nodes");
    const glm::dmat4 world = parent * matrixOf(node);
    const std::vector<Pose> poses = posesOf(file, node);
    requireAtMost(count += poses.size(), maxModelInstances, "nodes and instances");
    if (const GltfValue mesh = node["mesh"]) {
      for (const Pose& pose : poses) {
        instances[mesh.whole()].push_back(world * matrixOf(pose));
      }
    }
    for (const std::size_t child : nodeIndicesIn(node["children"])) {
      visit(child, world);
    }
    ancestors.pop_back();
  }
};

}  // namespace

std::map<std::size_t, std::vector<glm::dmat4>> instancesOfMeshes(const GltfFile& file) {
  NodeWalk walk{file};
  for (const std::size_t root : rootsOf(file)) {
    walk.visit(root, glm::dmat4(1));
  }
  // A file without nodes is a library of meshes, and each is placed once.
  const std::size_t loose = file.root()["nodes"].size() == 0 ? file.root()["meshes"].size() : 0;
  requireAtMost(loose, maxModelInstances, "nodes and instances");
  for (std::size_t mesh = 0; mesh < loose; ++mesh) {
    walk.instances[mesh] = {glm::dmat4(1)};
  }
  return std::move(walk.instances);
}

}  // namespace spindrift
