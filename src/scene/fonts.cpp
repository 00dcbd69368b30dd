#include "scene/fonts.hpp"

#include <fmt/format.h>

namespace spindrift {

void respellFontPaths(Scene& scene, const std::function<std::string(const std::string&)>& respell) {
  for (Layer& layer : scene.layers) {
    TypeStyle& type = layer.emitter.type;
    type.font = namesFontFile(type.font) ? respell(type.font) : type.font;
    type.folder = type.folder.empty() ? "" : respell(type.folder);
  }
}

std::vector<std::string> fontWarningsFor(const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  const FontUse use =
      emitter.shape == kernel::emitText ? fontUseOf(emitter.text, emitter.type) : FontUse();
  std::vector<std::string> warnings;
  if (use.fontIsMissing) {
    const std::string& font = emitter.type.font;
    std::error_code none;
    const char* why = !namesFontFile(font)                  ? "is not installed"
                      : std::filesystem::exists(font, none) ? "is damaged, or no font"
                                                            : "does not exist";
    warnings.push_back(
        fmt::format("layer '{}': the font '{}' {}, so another stands in", layer.name, font, why));
  }
  if (!use.missingGlyph.empty()) {
    warnings.push_back(
        fmt::format("layer '{}': no installed font has '{}'", layer.name, use.missingGlyph));
  }
  return warnings;
}

void anchorFontPaths(Scene& scene) {
  respellFontPaths(scene, [](const std::string& name) {
    return std::filesystem::absolute(name).lexically_normal().string();
  });
}

}  // namespace spindrift
