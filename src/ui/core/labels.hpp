#pragma once

#include <string>

#include "scene/parameters.hpp"

// The names under which the window shows the parameter table. A label is its key in plain words.
namespace spindrift::ui {

struct NamedProperty : Property {
  std::string path;  ///< Its table and key, as in emitter.radius, layer.life or force.at.
};

std::vector<NamedProperty> propertiesIn(Scene& scene);
std::vector<NamedProperty> propertiesIn(Layer& layer);
std::vector<NamedProperty> propertiesIn(Force& force);
std::vector<NamedProperty> propertiesIn(Obstacle& obstacle);
std::vector<NamedProperty> propertiesIn(Overlay& overlay);

/// The path as --set spells it after the name of its owner: `life` for layer.life.
std::string_view keyOf(std::string_view path);

/// "Emitter letter spacing" for emitter.letter_spacing, and "Life" for layer.life.
std::string fullLabelOf(std::string_view path);
/// The label of a row in the panel. It leaves out a table that the row's heading names.
std::string labelOf(std::string_view path);

/// Puts labels in place of the keys that a message of the engine names. Quoted names stay.
std::string withLabels(std::string_view message);

/// Whether each word of the query is in the property's label or key, or in the name of its owner.
/// The last word must not be in `layerName` alone, or a layer's name would find all its keys.
bool matchesSearch(std::string_view query, std::string_view path, std::string_view partName,
                   std::string_view layerName);

}  // namespace spindrift::ui
