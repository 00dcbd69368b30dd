#pragma once

#include "scene/scene.hpp"

namespace spindrift::ui {

/// A solid picture's companions, such as its sparks, emit from the same picture without being
/// solid. They take an edit of its picture or its place, wherever they agreed with it before. An
/// edit of a companion is its own.
void bringCompanions(const Scene& before, Scene& edited);

}  // namespace spindrift::ui
