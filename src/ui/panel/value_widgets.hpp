#pragma once

#include "scene/animation.hpp"
#include "scene/parameters.hpp"
#include "ui/shell/gui.hpp"

// A widget for each value form. Each fills the width that is left, and keeps within its Spec.
namespace spindrift::ui {

/// What widgets need to know beyond their own value.
struct EditContext {
  Moment moment;
  glm::dvec2 stage;
  /// Asks for an image for the Asset that `key` names in the selected layer.
  std::function<void(std::string_view key)> pickImage;
};

/// Puts the next item beside a short caption, filling the rest of the line.
void caption(std::string_view words);

bool editNumber(double& number, const Spec& spec);
bool editValue(Value& value, const Spec& spec);
/// Takes typed counts such as 20M.
bool editCount(std::int64_t& count, std::int64_t least, std::int64_t most);
void editChoice(const Choice& choice);

void editTrack(Track& track, const Spec& spec, const EditContext& context);
void editRange(Range& range, const Spec& spec, const EditContext& context);
void editPlace(Place& place, const Spec& spec, const EditContext& context);
void editGradient(Gradient& gradient, const Spec& spec, const EditContext& context);

/// Menu items that turn a value from one form to another.
void trackMenu(Track& track, const Spec& spec, const EditContext& context);
void rangeMenu(Range& range, const Spec& spec, const EditContext& context,
               bool offersDistribution = true);
void placeMenu(Place& place, const Spec& spec, const EditContext& context);
void gradientMenu(Gradient& gradient, const Spec& spec, const EditContext& context);

/// One labelled row for each field that applies, with its tooltip and its menu.
/// `defaults` is the same section of an object that has every default.
void editSection(const Section& section, const Section& defaults, const EditContext& context);

}  // namespace spindrift::ui
