#pragma once

#include "scene/key_path.hpp"

// A scene's controls. Moving one edits the keys that it drives, so the engine knows nothing of
// them.
namespace spindrift {

constexpr std::size_t maxDrivenKeys = 64;

std::vector<Property> propertiesOf(SceneControl& control);
std::vector<Property> propertiesOf(DrivenKey& driven);

/// The scene's own controls. A scene that has none gets a few that suit its layers.
std::vector<SceneControl> controlsOf(const Scene& scene);

/// Nothing if the scene lacks the key, or if a control cannot drive it.
std::optional<FoundKey> findDriven(Scene& scene, const DrivenKey& driven);
std::vector<std::string> controlWarningsFor(const Scene& scene);

/// Where the key stands between its `low` and its `high`, from 0 to 1.
double shareOf(const FoundKey& found, const DrivenKey& driven);
/// Moves one of controlsOf(scene), which become the scene's own. A switch or a choice follows too,
/// but a colour, a text or an image stays as it is.
void moveControl(Scene& scene, std::size_t place, double share);

/// Whether one control can drive both: two levels, or two values of the same kind.
bool canShareControl(const Property& first, const Property& second);
/// Gives the control's other keys the value of `first`, which has no level.
void copyToDrivenKeys(Scene& scene, const SceneControl& control, const Property& first);

/// Drives the key over a range around its present level.
DrivenKey drivenAround(std::string path, const Property& property, std::string_view part);

/// Shifts or narrows the range so that the key stands at `share` of it, if its limits allow that.
void alignDriven(DrivenKey& driven, const FoundKey& found, double share);

/// Makes the controls of `after` follow the layers, forces and obstacles that were renamed since
/// `before`, and let go of those that were removed. `earlier` has each layer's place in `before`.
void retargetControls(Scene before, Scene& after, const EarlierPlaces& earlier);

}  // namespace spindrift
