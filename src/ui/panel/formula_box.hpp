#pragma once

#include "formula/program.hpp"
#include "scene/scene.hpp"

namespace spindrift::ui {

/// A box in the panel, or on request over the stage, for one of the layer's formulas. What is typed
/// goes into `draft`, with any error marked. The document makes a valid draft the code.
void editCode(const std::string& code, std::string& draft, formula::ResultType answer,
              Layer& layer);

/// A button with a menu of fields, each of which takes the place of the force's code.
void pickExampleField(Force& force, Layer& layer);

/// A button that asks for the name of one more.
void addParameterButton(Layer& layer);

}  // namespace spindrift::ui
