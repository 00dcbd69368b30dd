#pragma once

#include "ui/core/labels.hpp"
#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

/// A labelled row, with its tooltip, its key button and its menu. `initial` is its default.
void editProperty(const NamedProperty& parameter, const Member& initial,
                  const EditContext& context);

/// A row that holds something else than a parameter.
void labelledRow(std::string_view words, const Body& widget);

}  // namespace spindrift::ui
