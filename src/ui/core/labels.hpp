#pragma once

#include <string>

#include "scene/parameters.hpp"

// The names under which the window shows the parameter table.
namespace spindrift::ui {

struct NamedProperty : Property {
  std::string path;  ///< Its table and key, as in emitter.radius, layer.life or force.at.
};

std::vector<NamedProperty> propertiesIn(Scene& scene);
std::vector<NamedProperty> propertiesIn(Layer& layer);
std::vector<NamedProperty> propertiesIn(Force& force);
std::vector<NamedProperty> propertiesIn(Obstacle& obstacle);

/// The layer must have it.
Property propertyAt(Layer& layer, std::string_view path);

std::string labelOf(std::string_view path);

}  // namespace spindrift::ui
