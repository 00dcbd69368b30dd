#pragma once

#include "scene/keyframes.hpp"
#include "ui/core/workspace.hpp"
#include "ui/widgets/boxes.hpp"

// A widget for each value form. Each fills the width of an item, and keeps within its Spec.
namespace spindrift::ui {

/// What widgets need to know beyond their own value.
struct EditContext {
  Workspace& workspace;
  KeyCursor cursor;
  Scene& scene;            ///< The working copy of the document's.
  Layer* layer = nullptr;  ///< The selected one, in that copy.
  std::function<void(std::string_view name)> removeParameter{};
};

/// An animated value shows as it is at the cursor, and editing it sets a key there.
void editTrack(Track& track, const Spec& spec, const EditContext& context);
void editRange(Range& range, const Spec& spec, const EditContext& context);
void editPlace(Place& place, const Spec& spec, const EditContext& context);

void editSignal(Track& track, Follow& follow, const Spec& spec, const EditContext& context);
/// Once pressed, it waits for a control to be event, and returns that.
std::optional<Control> learnButton(LiveInputs& live);
/// A bar for a value from 0 to 1.
void meter(double value);

/// The stop whose value the gradient's row shows.
GradientStop& selectedStop(Gradient& gradient);
/// The ramp or curve of a gradient of several stops, and what it runs over.
void editStops(Gradient& gradient, const Spec& spec, const EditContext& context);

/// Menu items that turn a value from one form to another.
void trackMenu(Track& track, const Spec& spec, const EditContext& context);
void rangeMenu(Range& range, const Spec& spec, const EditContext& context,
               bool offersDistribution = true);
void placeMenu(Place& place, const Spec& spec, const EditContext& context);
void gradientMenu(Gradient& gradient, const Spec& spec, const EditContext& context);

}  // namespace spindrift::ui
