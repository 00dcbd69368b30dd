#include "model/formats/gltf_material.hpp"

#include <cmath>

namespace spindrift {

namespace {

glm::dmat3x2 uvTransformOf(const GltfValue& transform) {
  const auto pair = [&](std::string_view name, double absent) {
    return glm::dvec2(transform[name][0].number(absent), transform[name][1].number(absent));
  };
  const double angle = transform["rotation"].number(0);
  // Rounding hides the last bits, in which C libraries differ.
  const double cosine = std::round(std::cos(angle) * 0x1p24) * 0x1p-24;
  const double sine = std::round(std::sin(angle) * 0x1p24) * 0x1p-24;
  const glm::dvec2 scale = pair("scale", 1);
  return {glm::dvec2(cosine, -sine) * scale.x, glm::dvec2(sine, cosine) * scale.y,
          pair("offset", 0)};
}

TextureWrap wrapOf(const GltfValue& mode) {
  constexpr std::size_t clampToEdge = 33071;
  constexpr std::size_t mirroredRepeat = 33648;
  return mode.whole(0) == clampToEdge      ? TextureWrap::clamp
         : mode.whole(0) == mirroredRepeat ? TextureWrap::mirror
                                           : TextureWrap::repeat;
}

void loadTexture(GltfFile& file, const GltfValue& texture, MeshMaterial& material,
                 ModelBuilder& builder) {
  const GltfValue webp = texture.extension("EXT_texture_webp");
  const GltfValue source = (webp ? webp : texture)["source"];
  if (!source) {
    builder.warn("a texture was left out: it is not in PNG, JPEG or WebP");
    return;
  }
  material.texture = file.image(source.whole(), builder);
  if (texture["sampler"]) {
    const GltfValue sampler = file.item("samplers", texture["sampler"].whole());
    material.wrap = {wrapOf(sampler["wrapS"]), wrapOf(sampler["wrapT"])};
  }
}

}  // namespace

GltfMaterial addGltfMaterial(GltfFile& file, const GltfValue& index, ModelBuilder& builder) {
  const GltfValue source = index ? file.item("materials", index.whole()) : GltfValue();
  const GltfValue glossy = source.extension("KHR_materials_pbrSpecularGlossiness");
  const GltfValue metallic = source["pbrMetallicRoughness"];
  const GltfValue factor = glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"];
  const GltfValue texture = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
  const std::string_view alpha = source["alphaMode"].text();
  MeshMaterial material;
  material.color = {factor[0].number(1), factor[1].number(1), factor[2].number(1),
                    factor[3].number(1)};
  material.alphaMode = alpha == "BLEND"  ? AlphaMode::blend
                       : alpha == "MASK" ? AlphaMode::mask
                                         : AlphaMode::opaque;
  material.alphaCutoff = static_cast<float>(source["alphaCutoff"].number(0.5));
  if (texture) {
    loadTexture(file, file.item("textures", texture["index"].whole()), material, builder);
  }
  const GltfValue transform = texture.extension("KHR_texture_transform");
  const std::size_t uvSet = transform["texCoord"].whole(texture["texCoord"].whole(0));
  return {builder.addMaterial(material), material.color,
          material.texture ? "TEXCOORD_" + std::to_string(uvSet) : "", uvTransformOf(transform)};
}

}  // namespace spindrift
