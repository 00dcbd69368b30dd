#include "image/type/font_collection.hpp"

#include <fmt/format.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-font.h>
#include <pango/pangofc-fontmap.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/error.hpp"
#include "base/text.hpp"
#include "image/type/web_fonts.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

// Extra family names for a style's own fonts, so that they win over installed fonts of that name.
constexpr const char* fileFamily = "Spindrift file";
constexpr const char* folderFamily = "Spindrift folder";
constexpr std::size_t mostFontsInFolder = 200;

const FcChar8* fcString(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

std::span<FcPattern*> ownFontsOf(FcConfig* config) {
  const FcFontSet* set = FcConfigGetFonts(config, FcSetApplication);
  return set != nullptr ? std::span(set->fonts, set->nfont) : std::span<FcPattern*>();
}

std::set<fs::path> fontFilesIn(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, none)) {
    if (namesFontFile(entry.path().string()) && files.size() < mostFontsInFolder) {
      files.insert(entry.path());
    }
  }
  return files;
}

/// Calls visit(name, place) for each family name of each font. Place 0 is the primary name.
template <class Visit>
void forEachFamily(FcConfig* config, Visit visit) {
  for (const FcSetName which : {FcSetSystem, FcSetApplication}) {
    const FcFontSet* set = FcConfigGetFonts(config, which);
    for (int font = 0; set != nullptr && font < set->nfont; ++font) {
      FcChar8* name = nullptr;
      for (int place = 0;
           FcPatternGetString(set->fonts[font], FC_FAMILY, place, &name) == FcResultMatch;
           ++place) {
        visit(reinterpret_cast<const char*>(name), place);
      }
    }
  }
}

bool isGenericFamily(std::string_view family) {
  static const std::set<std::string> generic{"serif", "sans", "sans-serif", "monospace"};
  return generic.contains(lowerCase(family));
}

bool hasFamily(FcConfig* config, const char* wanted) {
  bool found = isGenericFamily(wanted);
  forEachFamily(config, [&](const char* name, int /*place*/) {
    found = found || FcStrCmpIgnoreCase(fcString(name), fcString(wanted)) == 0;
  });
  return found;
}

using Config = std::unique_ptr<FcConfig, void (*)(FcConfig*)>;

}  // namespace

FontCollection::FontCollection(const TypeStyle& style)
    : map_(pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT)) {
  const bool isFile = namesFontFile(style.font);
  const Config config(
      isFile || !style.folder.empty() ? FcInitLoadConfigAndFonts() : FcConfigReference(nullptr),
      FcConfigDestroy);
  fontIsMissing_ = isFile && !addFont(config.get(), style.font, fileFamily);
  for (const fs::path& file : fontFilesIn(style.folder)) {
    addFont(config.get(), file, folderFamily);
  }
  pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map()), config.get());

  // A name may end in a style, as "DejaVu Serif Bold Italic" does.
  std::string family = isFile ? fileFamily : style.font.empty() ? "Inter" : style.font;
  const bool styled = !isFile && !hasFamily(config.get(), family.c_str());
  font_.reset(pango_font_description_from_string(styled ? family.c_str() : ""));
  if (styled && !style.font.empty()) {
    const char* bare = pango_font_description_get_family(font());
    family = bare != nullptr ? bare : family;
    fontIsMissing_ = !hasFamily(config.get(), family.c_str());
  }
  chosenFamily_ = style.font.empty() || fontIsMissing_ || isGenericFamily(family) ? "" : family;
  pango_font_description_set_family(font(),
                                    fmt::format("{},{},sans-serif", family, folderFamily).c_str());
  if (style.weight > 0 || style.font.empty()) {
    pango_font_description_set_weight(
        font(), style.weight > 0 ? static_cast<PangoWeight>(style.weight) : PANGO_WEIGHT_BOLD);
  }
}

/// Returns whether the file held any font.
bool FontCollection::addFont(FcConfig* config, const fs::path& file, const char* family) {
  const std::size_t before = ownFontsOf(config).size();
  try {
    std::error_code none;
    for (const fs::path& plain :
         fs::is_regular_file(file, none) ? unpackedFonts(file) : std::vector<fs::path>()) {
      FcConfigAppFontAddFile(config, fcString(plain.string().c_str()));
      sources_[plain] = file;
    }
  } catch (const InputError& error) {
    fileError_ = family == fileFamily ? error.what() : fileError_;
  }
  for (FcPattern* font : ownFontsOf(config).subspan(before)) {
    FcPatternAddString(font, FC_FAMILY, fcString(family));
  }
  return ownFontsOf(config).size() > before;
}

bool FontCollection::isChosen(PangoFont* font) const {
  const FcPattern* pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(font));
  bool found = false;
  FcChar8* name = nullptr;
  for (int place = 0; FcPatternGetString(pattern, FC_FAMILY, place, &name) == FcResultMatch;
       ++place) {
    found = found || FcStrCmpIgnoreCase(name, fcString(chosenFamily_.c_str())) == 0;
  }
  return found;
}

fs::path FontCollection::fileOf(PangoFont* font) const {
  FcChar8* name = nullptr;
  FcPatternGetString(pango_fc_font_get_pattern(PANGO_FC_FONT(font)), FC_FILE, 0, &name);
  const fs::path file = name != nullptr ? reinterpret_cast<const char*>(name) : "";
  const auto source = sources_.find(file);
  return source != sources_.end() ? source->second : file;
}

/// Pango 1.50 leaks a font map's configuration unless it is cleared.
FontCollection::~FontCollection() {
  pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map()), nullptr);
}

std::vector<std::string> installedFonts() {
  std::set<std::string> names;
  const Config config(FcConfigReference(nullptr), FcConfigDestroy);
  forEachFamily(config.get(), [&](const char* name, int place) {
    if (place == 0) {
      names.insert(name);
    }
  });
  std::vector<std::string> sorted(names.begin(), names.end());
  std::ranges::stable_sort(sorted, {}, lowerCase);
  return sorted;
}

}  // namespace spindrift
