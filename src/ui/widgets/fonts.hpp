#pragma once

#include <imgui.h>

#include <string_view>

#include "image/type/shaped_text.hpp"
#include "ui/player/texture.hpp"

// Dear ImGui draws Latin, Greek and Cyrillic from its atlas. It cannot join or reorder letters, so
// a text with any other script is shaped by Pango and drawn from a texture of its own.
namespace spindrift::ui {

/// The values are code points of Material Icons, apart from the two diamonds, which that lacks.
// clang-format off
enum class Icon : ImWchar {
  key = 1, noKey = 2,
  play = 0xe037, pause = 0xe034, step = 0xe409, stepBack = 0xe408, restart = 0xe045, record = 0xe061,
  more = 0xe5d4, shown = 0xe8f4, hidden = 0xe8f5, search = 0xe8b6, close = 0xe5cd, add = 0xe145,
  gallery = 0xe9b0, upload = 0xe2c6, compare = 0xe915, child = 0xe5da, agrees = 0xe86c, differs = 0xe000,
  emitter = 0xe3e4, particles = 0xe3ea, force = 0xefd8, obstacle = 0xe14b, assemble = 0xe65f, motion = 0xeacd,
  image = 0xe3f4, video = 0xe02c, text = 0xe264
};
// clang-format on

/// The height of an icon, in ems.
constexpr float iconEms = 1.2F;

/// Fills ImGui's atlas with the text font and then the icon font.
void addFonts(float pixels);

/// Whether the text has a character that the atlas lacks.
[[nodiscard]] bool needsShaping(std::string_view text);

/// A shaped text and its picture. It measures in window units.
class ShapedLabel {
 public:
  ShapedLabel(std::string_view text, float wrapWidth);

  [[nodiscard]] ImVec2 size() const;
  /// `at` is the top left corner of the first line, as for ImGui's own text.
  void draw(ImDrawList& list, ImVec2 at, ImU32 color);
  [[nodiscard]] const ShapedText& text() const { return text_; }
  [[nodiscard]] float density() const { return density_; }

 private:
  float density_ = ImGui::GetIO().DisplayFramebufferScale.x;
  ShapedText text_;
  Texture picture_;
};

/// The result is kept while it is in use, and is valid until the end of the frame.
ShapedLabel& shaped(std::string_view text, float wrapWidth = 0);
/// Call this before the GL context goes.
void forgetShapedLabels();

}  // namespace spindrift::ui
