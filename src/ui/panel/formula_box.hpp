#pragma once

#include "formula/program.hpp"
#include "scene/scene.hpp"

namespace spindrift::ui {

/// A box in the panel, or on request over the stage, for the code of one of the layer's formulas.
/// What is typed takes effect as soon as it is sound. Until then it stays in the box, with its
/// mistake marked.
void editCode(std::string& code, formula::ResultType answer, Layer& layer);

/// A button with a menu of fields, each of which takes the place of the force's code.
void pickExampleField(Force& force, Layer& layer);

/// A button that asks for the name of one more.
void addParameterButton(Layer& layer);

}  // namespace spindrift::ui
