#pragma once

#include "live/controller_state.hpp"
#include "scene/keyframes.hpp"
#include "ui/widgets/boxes.hpp"

// A widget for each value form. Each fills the width of an item, and keeps within its Spec.
namespace spindrift::ui {

class Rig;

/// What widgets need to know beyond their own value.
struct EditContext {
  KeyCursor cursor;
  glm::dvec2 stage;
  /// Asks for an image for the Asset that `key` names in the selected layer.
  std::function<void(std::string_view key)> pickImage;
  Rig* rig = nullptr;
  std::function<void()> pickFont{};
  /// The layers that the selected one could be born from.
  std::vector<std::string> parents{};
  std::function<void(std::string_view name)> removeParameter{};
  Layer* layer = nullptr;  ///< The selected one.
};

/// An animated value shows as it is at the cursor, and editing it sets a key there.
void editTrack(Track& track, const Spec& spec, const EditContext& context);
void editRange(Range& range, const Spec& spec, const EditContext& context);
void editPlace(Place& place, const Spec& spec, const EditContext& context);

void editSignal(Track& track, Follow& follow, const Spec& spec, const EditContext& context);
/// Once pressed, it waits for a control to be touched, and returns that.
std::optional<Control> learnButton(Rig& rig);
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
