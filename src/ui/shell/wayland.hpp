#pragma once

#include <wayland-client.h>

#include <glm/vec2.hpp>
#include <memory>
#include <set>

namespace spindrift::ui {

template <class T>
using WaylandObject = std::unique_ptr<T, void (*)(T*)>;

/// The outputs that show a point of a surface. Empty if the compositor does not say so quickly.
std::set<const wl_output*> outputsAt(wl_display* display, wl_surface* surface, glm::ivec2 point);

}  // namespace spindrift::ui
