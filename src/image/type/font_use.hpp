#pragma once

#include <functional>

#include "image/type/font_collection.hpp"

namespace spindrift {

/// The first character that has ink and passes `test`, in UTF-8. Empty if there is none.
std::string firstVisibleIn(std::string_view text, const std::function<bool(gunichar)>& test = {});

/// Which fonts a shaped text really uses, and what it lacks.
FontUse fontUseIn(PangoLayout* layout, const FontCollection& fonts);

}  // namespace spindrift
