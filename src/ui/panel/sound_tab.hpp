#pragma once

#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

/// Where the sound comes from, what is heard in it, and its tempo.
void soundTab(const EditContext& context);

}  // namespace spindrift::ui
