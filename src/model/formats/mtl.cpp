#include "model/formats/mtl.hpp"

#include <tiny_obj_loader.h>

#include <sstream>

#include "base/text.hpp"
#include "model/input.hpp"
#include "model/limits.hpp"
#include "model/srgb.hpp"

namespace spindrift {

namespace {

/// Keeps the statements that matter, as UTF-8. It also starts each material as white, because
/// tinyobjloader makes one without Kd black.
std::string diffuseStatementsOf(const std::string& bytes) {
  std::istringstream stream(bytes);
  ModelInput input(stream, bytes.size());
  input.expectText();
  std::string kept;
  std::size_t materials = 0;
  while (std::optional<std::string_view> line = input.line()) {
    const std::string keyword = lowerCase(takeWord(*line));
    if (keyword == "newmtl") {
      requireAtMost(++materials, maxModelMaterials, "materials");
      kept += fmt::format("newmtl {}\nKd 1 1 1\n", trimmed(*line));
    } else if (keyword == "kd" || keyword == "map_kd") {
      kept += fmt::format("{} {}\n", keyword == "kd" ? "Kd" : "map_Kd", trimmed(*line));
    }
  }
  return kept;
}

}  // namespace

void MtlLibrary::load(std::string_view names) {
  const std::string whole(trimmed(names));
  std::string_view rest = whole;
  if (companions_.has(whole) || !lowerCase(takeWord(rest)).ends_with(".mtl")) {
    loadFile(whole);
    return;
  }
  for (std::string name; !(name = takeWord(names)).empty();) {
    loadFile(name);
  }
}

void MtlLibrary::loadFile(const std::string& name) {
  if (name.empty() || !files_.insert(name).second) {
    return;
  }
  std::istringstream statements;
  try {
    statements.str(diffuseStatementsOf(companions_.read(name, maxMtlBytes)));
  } catch (const InputError& error) {
    builder_.warn(fmt::format("materials were left out: {}", error.what()));
    return;
  }
  std::map<std::string, int> indices;
  std::vector<tinyobj::material_t> materials;
  std::string remarks;
  tinyobj::LoadMtl(&indices, &materials, &statements, &remarks, &remarks);
  const std::string folder = name.substr(0, name.find_last_of("/\\") + 1);
  for (const tinyobj::material_t& material : materials) {
    const auto& color = material.diffuse;
    const tinyobj::texture_option_t& options = material.diffuse_texopt;
    const TextureWrap wrap = options.clamp ? TextureWrap::clamp : TextureWrap::repeat;
    const std::string& texture = material.diffuse_texname;
    Entry entry;
    entry.material.color = linearOfSrgbBytes(packedColorBytes({color[0], color[1], color[2], 1}));
    entry.material.wrap = {wrap, wrap};
    entry.textureFile = texture.empty() || texture.starts_with('/') ? texture : folder + texture;
    entry.use.uvScale = {options.scale[0], options.scale[1]};
    entry.use.uvOffset = {options.origin_offset[0], options.origin_offset[1]};
    entries_.try_emplace(material.name, std::move(entry));
  }
  requireAtMost(entries_.size(), maxModelMaterials, "materials");
}

ObjMaterial MtlLibrary::use(const std::string& name) {
  const auto found = entries_.find(name);
  if (found == entries_.end()) {
    return {};
  }
  Entry& entry = found->second;
  if (entry.use.index == 0) {
    if (!entry.textureFile.empty()) {
      entry.material.texture = companions_.readTexture(entry.textureFile, builder_);
    }
    // Exporters write a grey or black Kd beside a texture, and do not mean it as a tint.
    if (entry.material.texture) {
      entry.use.textured = true;
      entry.material.color = glm::vec4(1);
    }
    entry.use.index = builder_.addMaterial(entry.material);
  }
  return entry.use;
}

}  // namespace spindrift
