#include "scene/fonts.hpp"

#include "base/error.hpp"

namespace spindrift {

namespace {

FontUse fontUseOfLayer(const Layer& layer) {
  const Emitter& emitter = layer.emitter;
  return emitter.shape == kernel::emitText ? fontUseOf(emitter.text, emitter.type) : FontUse();
}

std::string aboutFont(const Layer& layer, std::string_view what) {
  return fmt::format("layer '{}': the font '{}' {}", layer.name, layer.emitter.type.font, what);
}

std::string lostColorsMessage(const Layer& layer, const FontUse& use) {
  return aboutFont(layer, fmt::format("is a colour font in {} form, {}; use its COLRv0 or bitmap "
                                      "version, or give the text as an image",
                                      use.lostColors,
                                      use.isBlank ? "which cannot be drawn"
                                                  : "of which only the plain outlines are drawn"));
}

std::string whyMissing(const std::string& font, const FontUse& use) {
  std::error_code none;
  return !use.fileError.empty()                ? fmt::format("cannot be read ({})", use.fileError)
         : !namesFontFile(font)                ? "is not installed"
         : std::filesystem::exists(font, none) ? "is damaged, or no font"
                                               : "does not exist";
}

}  // namespace

std::vector<std::string> fontWarningsFor(const Layer& layer) {
  const FontUse use = fontUseOfLayer(layer);
  std::vector<std::string> warnings;
  if (use.fontIsMissing) {
    warnings.push_back(
        aboutFont(layer, whyMissing(layer.emitter.type.font, use) + ", so another stands in"));
  }
  if (!use.lostColors.empty()) {
    warnings.push_back(lostColorsMessage(layer, use));
  }
  if (!use.borrowedGlyph.empty()) {
    warnings.push_back(aboutFont(
        layer, fmt::format("does not give '{}', so {} stands in", use.borrowedGlyph, use.lender)));
  }
  if (!use.missingGlyph.empty()) {
    warnings.push_back(
        fmt::format("layer '{}': no installed font has '{}'", layer.name, use.missingGlyph));
  }
  return warnings;
}

void requireDrawableFonts(const Scene& scene) {
  for (const Layer& layer : scene.layers) {
    if (const FontUse use = layer.muted ? FontUse() : fontUseOfLayer(layer); use.isBlank) {
      throw InputError("{}", lostColorsMessage(layer, use));
    }
  }
}

}  // namespace spindrift
