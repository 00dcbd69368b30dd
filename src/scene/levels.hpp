#pragma once

#include "scene/parameters.hpp"

// A level is the one number by which a slider moves a value of any form.
//
// Most values are scaled, so a range, a gradient or an animation keeps its proportions. Their level
// is their largest number, or the length of their longest vector. Angles, exposures, positions and
// single components have no natural zero, so they are shifted, and their level is their mean.
namespace spindrift {

/// Whether the property holds numbers or vectors, rather than colours, choices or text.
bool hasLevel(const Property& property);

/// The parts of the property that have a level of their own, out of x, y, min and max. The empty
/// name stands for the whole value, and comes first if that has a level.
std::vector<std::string_view> levelPartsOf(const Property& property);

double levelOf(const Property& property, std::string_view part = {});
/// The result is clamped to the property's limits. A value that has proportions is never scaled
/// below the level `faintest`, because at 0 it would lose them.
void setLevel(const Property& property, std::string_view part, double level, double faintest);

double roundedToDigits(double number, int digits);

}  // namespace spindrift
