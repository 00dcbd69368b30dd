#pragma once

#include <map>
#include <set>
#include <string>

#include "model/builder.hpp"
#include "model/companions.hpp"

namespace spindrift {

struct ObjMaterial {
  std::uint32_t index = 0;  ///< In the builder.
  bool textured = false;
  glm::vec2 uvScale{1};
  glm::vec2 uvOffset{0};
};

/// The materials of an OBJ file. A texture is read only if a material that has it is used.
class MtlLibrary {
 public:
  MtlLibrary(Companions& companions, ModelBuilder& builder)
      : companions_(companions), builder_(builder) {}

  /// Takes what follows `mtllib`, which is one name with spaces or several without.
  void load(std::string_view names);
  /// An unknown material is white.
  ObjMaterial use(const std::string& name);

 private:
  struct Entry {
    MeshMaterial material;
    std::string textureFile;
    ObjMaterial use;
  };

  void loadFile(const std::string& name);

  Companions& companions_;
  ModelBuilder& builder_;
  std::set<std::string> files_;
  std::map<std::string, Entry> entries_;
};

}  // namespace spindrift
