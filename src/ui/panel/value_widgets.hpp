#pragma once

#include "formula/program.hpp"
#include "ui/core/labels.hpp"
#include "ui/core/mappings.hpp"
#include "ui/widgets/boxes.hpp"

// The widgets that edit properties. Each fills the item width, and clamps to the property's Spec.
namespace spindrift::ui {

struct EditContext {
  Workspace& workspace;
  KeyCursor cursor;
  Scene& scene;            ///< The document's working copy.
  Layer* layer = nullptr;  ///< The layer of that copy whose properties are being drawn, if any.
  KeyOwner owner{};        ///< Where those properties are.
  std::function<void(std::string_view name)> removeParameter{};
};

/// Draws a property's row: its label, widget, key button and menu. `initial` is its default value.
void editProperty(const NamedProperty& property, const Member& initial, const EditContext& context);
/// Draws only the widget of that row.
void propertyWidget(const NamedProperty& property, const EditContext& context);
/// Menu items that put the property on a control of the Play tab.
void controlMenu(const NamedProperty& property, const EditContext& context);
/// Draws a row with the same layout for something that is not a property.
void labelledRow(std::string_view title, const Body& widget);

/// An animated track shows its value at the cursor, and an edit sets a key there.
void editTrack(Track& track, const Spec& spec, const EditContext& context);
void editRange(Range& range, const Spec& spec, const EditContext& context);
void editPlace(Place& place, const Spec& spec, const EditContext& context);
/// After the button is pressed, this returns the next MIDI or OSC control that moves.
std::optional<Control> learnButton(LiveInputs& live);

/// Shows Learn, and the control that is mapped to this action.
void learnFor(Workspace& workspace, const std::string& id);

/// Returns the stop whose value the gradient's row shows.
GradientStop& selectedStop(Gradient& gradient);
/// Edits a gradient of two or more stops as a ramp or a curve, along with its `over` and span.
void editStops(Gradient& gradient, const Spec& spec, const EditContext& context);

// These menu items convert a value to another form, such as from a constant to keyframes.
void trackMenu(Track& track, const Spec& spec, const EditContext& context);
void rangeMenu(Range& range, const Spec& spec, const EditContext& context,
               bool offersDistribution = true);
void placeMenu(Place& place, const Spec& spec, const EditContext& context);
void gradientMenu(Gradient& gradient, const Spec& spec, const EditContext& context);

/// Edits one of the layer's formulas, and marks any error. Typing changes only `draft`, and the
/// document copies a valid draft to `code` when the edit ends.
void editCode(const std::string& code, std::string& draft, formula::ResultType type, Layer& layer);
void pickExampleFormula(Force& force, Layer& layer);
void addParameterButton(Layer& layer);

}  // namespace spindrift::ui
