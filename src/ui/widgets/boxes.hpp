#pragma once

#include "scene/parameters.hpp"
#include "ui/widgets/widgets.hpp"

// Boxes for plain values. Each is as wide as an item, takes its scope's name, keeps within its
// limits, and returns whether it changed the value. What is typed counts once the box is left.
namespace spindrift::ui {

enum class Digits { any, whole };

bool editNumber(double& number, const Spec& spec, Digits digits = Digits::any);
/// A number, a vector or a colour.
bool editValue(Value& value, const Spec& spec);
/// A box for each component, even of a colour.
bool editComponents(Value& value, const Spec& spec);
/// Takes typed counts such as 20M.
bool editCount(std::int64_t& count, std::int64_t least, std::int64_t most);
/// The first thing in a menu. It takes the keyboard, and Enter closes the menu.
void editName(std::string& name);
/// What is typed here counts at once, so Escape only leaves the box.
void editLines(const char* id, std::string& lines, ImVec2 size, double mostBytes);
void editText(std::string& words, const Spec& spec);
bool editChoice(const Choice& choice);

/// Gives up the number that is being typed, and returns whether there was one.
bool cancelTyping();
/// Takes what is being typed, as leaving its box would.
void commitTyping();
/// Whether what was edited since the last call is a whole step to undo.
bool takeEditEnd();

/// A dragged number, cut to the digits that the hand can have meant.
double roundedForDrag(double number, double finest = 0);

}  // namespace spindrift::ui
