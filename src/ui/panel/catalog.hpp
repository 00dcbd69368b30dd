#pragma once

#include <string>

#include "scene/parameters.hpp"

// How the panel presents the parameter table: in which words, and in which order. A parameter that
// is not named here goes by its key, and stands under More.
namespace spindrift::ui {

struct Parameter {
  std::string path;  ///< Its table and key, as in emitter.radius, layer.life or force.at.
  Property field;
};

std::vector<Parameter> parametersIn(Scene& scene);
std::vector<Parameter> parametersIn(Layer& layer);
std::vector<Parameter> parametersIn(Force& force);
std::vector<Parameter> parametersIn(Obstacle& obstacle);

std::string labelOf(std::string_view path);

struct Group {
  const char* title;
  bool open;
  std::vector<std::string_view> tables;
  std::vector<std::string_view> leading;  ///< With none, it folds nothing away.
};

/// A layer's forces stand after the first this many of its groups.
constexpr std::size_t groupsBeforeForces = 2;
std::span<const Group> layerGroups();
std::span<const Group> sceneGroups();

}  // namespace spindrift::ui
