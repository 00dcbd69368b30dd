#include "ui/widgets/fonts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/resources.hpp"
#include "ui/widgets/drawing.hpp"

namespace spindrift::ui {

namespace {

/// Pairs of first and last code points, as ImGui takes them.
constexpr std::array<ImWchar, 7> atlasRanges{0x20, 0x24f, 0x370, 0x4ff, 0x2010, 0x203a, 0};

/// Inter's em and ascent, as shares of the height of its lines.
constexpr float emShare = 0.83F;
constexpr float ascentShare = 0.8F;

struct KeptLabel {
  ShapedLabel label;
  int frame = 0;
};
std::map<std::pair<std::string, float>, KeptLabel> keptLabels;

void addFont(std::string_view name, float pixels, const ImWchar* ranges) {
  const std::string_view font = resource(name);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
      const_cast<char*>(font.data()), static_cast<int>(font.size()), pixels, &config, ranges);
}

}  // namespace

void addFonts(float pixels) {
  static const std::vector<ImWchar> iconRanges = [] {
    using enum Icon;
    std::vector<ImWchar> ranges;
    for (const Icon icon :
         {play,    pause,     step,  stepBack, restart,  record,  more,  shown,  hidden,
          search,  close,     add,   gallery,  upload,   compare, child, agrees, differs,
          emitter, particles, force, obstacle, assemble, motion,  image, video,  text}) {
      ranges.insert(ranges.end(), 2, static_cast<ImWchar>(icon));
    }
    ranges.push_back(0);
    return ranges;
  }();
  addFont("fonts/Inter-Regular", pixels, atlasRanges.data());
  addFont("fonts/MaterialIcons-Regular", std::round(pixels * iconEms), iconRanges.data());
}

bool needsShaping(std::string_view text) {
  const auto isAscii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  const auto isInAtlas = [](char32_t point) {
    bool found = point < atlasRanges.front();
    for (std::size_t i = 0; i + 1 < atlasRanges.size(); i += 2) {
      found |= point >= atlasRanges[i] && point <= atlasRanges[i + 1];
    }
    return found;
  };
  return !std::ranges::all_of(text, isAscii) && !std::ranges::all_of(codePointsOf(text), isInAtlas);
}

ShapedLabel::ShapedLabel(std::string_view text, float wrapWidth)
    : text_(text, em(emShare) * density_, static_cast<int>(wrapWidth * density_)) {}

ImVec2 ShapedLabel::size() const {
  const Size pixels = text_.size();
  return {static_cast<float>(pixels.width) / density_,
          static_cast<float>(pixels.height) / density_};
}

void ShapedLabel::draw(ImDrawList& list, ImVec2 at, ImU32 color) {
  if (picture_.id() == 0) {
    picture_.upload(text_.draw());
  }
  const ImVec2 low(std::floor(at.x), std::floor(at.y) + std::round(em(ascentShare)) -
                                         static_cast<float>(text_.baseline()) / density_);
  const Size size = picture_.size();
  drawImage(list, picture_.id(),
            {low,
             {low.x + static_cast<float>(size.width) / density_,
              low.y + static_cast<float>(size.height) / density_}},
            color);
}

ShapedLabel& shaped(std::string_view text, float wrapWidth) {
  constexpr int framesKept = 10;
  const int frame = ImGui::GetFrameCount();
  std::pair key(std::string(text), wrapWidth);
  auto kept = keptLabels.find(key);
  if (kept == keptLabels.end()) {
    std::erase_if(keptLabels,
                  [&](const auto& each) { return frame - each.second.frame > framesKept; });
    kept = keptLabels.emplace(std::move(key), KeptLabel{ShapedLabel(text, wrapWidth)}).first;
  }
  kept->second.frame = frame;
  return kept->second.label;
}

void forgetShapedLabels() { keptLabels.clear(); }

}  // namespace spindrift::ui
