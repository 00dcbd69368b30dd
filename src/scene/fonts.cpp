#include "scene/fonts.hpp"

#include "base/error.hpp"

namespace spindrift {

namespace {

std::string aboutFont(const TypeStyle& type, std::string_view what) {
  return fmt::format("the font '{}' {}", type.font, what);
}

std::string lostColorsMessage(const TypeStyle& type, const FontUse& use) {
  return aboutFont(type, fmt::format("is a colour font in {} form, {}; use its COLRv0 or bitmap "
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

std::vector<std::string> fontWarningsFor(const std::string& text, const TypeStyle& type) {
  const FontUse use = fontUseOf(text, type);
  std::vector<std::string> warnings;
  if (use.fontIsMissing) {
    warnings.push_back(aboutFont(type, whyMissing(type.font, use) + ", so another stands in"));
  }
  if (!use.lostColors.empty()) {
    warnings.push_back(lostColorsMessage(type, use));
  }
  if (!use.borrowedGlyph.empty()) {
    warnings.push_back(aboutFont(
        type, fmt::format("does not give '{}', so {} stands in", use.borrowedGlyph, use.lender)));
  }
  if (!use.missingGlyph.empty()) {
    warnings.push_back(fmt::format("no installed font has '{}'", use.missingGlyph));
  }
  return warnings;
}

std::vector<std::string> fontWarningsFor(Scene scene) {
  std::vector<std::string> warnings;
  for (const Lettering& each : letteringsOf(scene)) {
    for (const std::string& warning :
         each.used ? fontWarningsFor(each.text, each.type) : std::vector<std::string>()) {
      warnings.push_back(fmt::format("{}: {}", each.owner, warning));
    }
  }
  return warnings;
}

void requireDrawableFonts(Scene scene) {
  for (const Lettering& each : letteringsOf(scene)) {
    if (const FontUse use = each.used && !each.muted ? fontUseOf(each.text, each.type) : FontUse();
        use.isBlank) {
      throw InputError("{}: {}", each.owner, lostColorsMessage(each.type, use));
    }
  }
}

}  // namespace spindrift
