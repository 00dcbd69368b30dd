#pragma once

#include "scene/parameters.hpp"
#include "ui/widgets/widgets.hpp"

// Input boxes for plain values. Each fills the item width, takes the name of its Id scope, and
// clamps to its limits. Those that return a bool say whether the value changed. A typed number,
// count or colour takes effect when its box loses focus. Numbers and counts take arithmetic.
namespace spindrift::ui {

enum class Digits { any, whole };

bool editNumber(double& number, const Spec& spec, Digits digits = Digits::any);
/// Edits a number, a vector or a colour, according to `spec.arity`.
bool editValue(Value& value, const Spec& spec);
/// Shows a number box for each component, even for a colour.
bool editComponents(Value& value, const Spec& spec);
/// Accepts counts such as 20M.
bool editCount(std::int64_t& count, std::int64_t least, std::int64_t most);
/// This box goes at the top of a menu. It takes keyboard focus, and Enter closes the menu.
void editName(std::string& name);
/// Each keystroke takes effect at once, so Escape leaves the box without reverting it.
void editLines(const char* id, std::string& lines, ImVec2 size, double mostBytes);
/// A long text gets a box of two lines, unless `height` says otherwise.
void editText(std::string& value, const Spec& spec, float height = 0);
bool editChoice(const Choice& choice);

struct FrameSize {
  const char* name;
  Size size;
};

/// Shows a button for each size, with `current` highlighted. Returns the size that was pressed.
std::optional<Size> pickFrameSize(std::span<const FrameSize> sizes, Size current);

/// Discards the value that is being typed, and returns whether there was one.
bool cancelTyping();
/// Takes the focus from the active box, so that what was typed there takes effect.
void commitTyping();
/// Returns whether an edit has ended since the last call, which completes an undo step.
bool takeEditEnd();

/// Rounds to the decimal place of `finest`, or to four significant digits if that is 0.
double roundedForDrag(double number, double finest = 0);

}  // namespace spindrift::ui
