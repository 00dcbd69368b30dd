#include "scene/fonts.hpp"

#include <fmt/format.h>

namespace spindrift {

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

}  // namespace spindrift
