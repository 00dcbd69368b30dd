#include "ui/panel/catalog.hpp"

#include <algorithm>
#include <map>

#include "scene/formulas.hpp"

namespace spindrift::ui {

namespace {

std::vector<Parameter> flattened(const std::vector<Section>& sections, std::string_view ownTable) {
  std::vector<Parameter> parameters;
  for (const Section& section : sections) {
    for (const Property& field : section.properties) {
      std::string path(section.key.empty() ? ownTable : section.key);
      parameters.push_back({std::move(path.append(".").append(field.spec.key)), field});
    }
  }
  return parameters;
}

/// Other labels follow from their keys.
const std::map<std::string_view, std::string_view> labels{
    {"assemble.direction", "Comes from"},
    {"assemble.duration", "Landing lasts"},
    {"assemble.flight", "Flight lasts"},
    {"assemble.order", "Lands by"},
    {"assemble.time", "Whole at"},
    {"audio.start", "Song from"},
    {"audio.tempo", "Set tempo"},
    {"death.age", "Dies of age"},
    {"death.collision", "Dies on impact"},
    {"death.floor", "Dies below"},
    {"death.outside", "Dies off stage"},
    {"emitter.angle", "Direction"},
    {"emitter.at", "Position"},
    {"emitter.burst", "Burst size"},
    {"emitter.duration", "Emits for"},
    {"emitter.emission", "Timing"},
    {"emitter.flow", "Flow"},
    {"emitter.from", "Born from"},
    {"emitter.inherit_color", "Inherit colour"},
    {"emitter.on", "On its"},
    {"emitter.inherit", "Inherit speed"},
    {"emitter.interval", "Burst every"},
    {"emitter.prefill", "Start full"},
    {"emitter.size", "Area"},
    {"emitter.smooth", "Even spacing"},
    {"emitter.start", "Starts at"},
    {"emitter.trigger", "Burst on"},
    {"emitter.velocity_x", "Drift right"},
    {"emitter.velocity_y", "Drift down"},
    {"flipbook.cells", "Cells used"},
    {"flipbook.columns", "Cells across"},
    {"flipbook.padding", "Cell padding"},
    {"flipbook.play", "Cell by"},
    {"flipbook.rate", "Cell rate"},
    {"flipbook.rows", "Cells down"},
    {"force.acceleration", "Pull"},
    {"force.at", "Position"},
    {"force.cell", "Grid cell"},
    {"force.stir", "Pointer reach"},
    {"force.others", "Other scents"},
    {"force.field", "Field name"},
    {"force.falloff", "Reach"},
    {"force.octaves", "Detail"},
    {"force.y_up", "Y points up"},
    {"layer.color", "Colour"},
    {"layer.count", "Amount"},
    {"layer.fixed_count", "Fixed amount"},
    {"layer.reference_count", "Full light at"},
    {"layer.samples", "Streak detail"},
    {"layer.shape", "Drawn as"},
    {"layer.texture", "Image"},
    {"layer.trails", "Leaves trails"},
    {"motion.angular_speed", "Orbit speed"},
    {"motion.center", "Centre"},
    {"motion.interpolate", "Smooth frames"},
    {"motion.kind", "Moves"},
    {"motion.order", "Step order"},
    {"motion.snap", "Whole pixels"},
    {"motion.wrap", "Wrap around"},
    {"obstacle.at", "Position"},
    {"release.duration", "Leaving lasts"},
    {"release.order", "Leaves by"},
    {"release.start", "Hold for"},
    {"scene.loop", "Seamless loop"},
    {"scene.poster", "Poster time"},
    {"scene.prewarm", "Head start"},
    {"scene.size", "Frame size"},
    {"scene.space", "Colour mixing"},
    {"scene.tick_rate", "Frame rate"},
    {"trails.fade", "Trail length"},
    {"trails.blur", "Trail blur"},
};

}  // namespace

std::vector<Parameter> parametersIn(Scene& scene) { return flattened(sectionsOf(scene), "scene"); }

std::vector<Parameter> parametersIn(Layer& layer) { return flattened(sectionsOf(layer), "layer"); }

std::vector<Parameter> parametersIn(Force& force) { return flattened(sectionsOf(force), "force"); }

std::vector<Parameter> parametersIn(Obstacle& obstacle) {
  return flattened(sectionsOf(obstacle), "obstacle");
}

std::string labelOf(std::string_view path) {
  if (const auto found = labels.find(path); found != labels.end()) {
    return std::string(found->second);
  }
  std::string label(path.substr(path.find('.') + 1));
  if (path.starts_with(parametersKey)) {
    return label;
  }
  std::replace(label.begin(), label.end(), '_', ' ');
  label.front() = static_cast<char>(label.front() - 'a' + 'A');
  return label;
}

std::span<const Group> layerGroups() {
  static const std::vector<Group> groups{
      {"Emitter",
       true,
       {"emitter"},
       {"emitter.from",           "emitter.on",           "emitter.shape",
        "emitter.image",          "emitter.key_out",      "emitter.text",
        "emitter.font",           "emitter.weight",       "emitter.align",
        "emitter.letter_spacing", "emitter.line_spacing", "emitter.at",
        "emitter.size",           "emitter.length",       "emitter.radius",
        "emitter.angle",          "emitter.speed",        "emitter.emission",
        "emitter.rate",           "emitter.burst",        "emitter.trigger",
        "emitter.interval",       "emitter.start",        "emitter.duration"}},
      {"Particles",
       true,
       {"layer", "flipbook"},
       {"layer.life", "layer.shape", "layer.texture", "flipbook.columns", "flipbook.rows",
        "flipbook.play", "flipbook.rate", "layer.size", "layer.stretch", "layer.taper",
        "layer.softness", "layer.color", "layer.opacity", "layer.brightness", "layer.count",
        "layer.name"}},
      {"Assemble", false, {"assemble"}, {}},
      {"Hold and release", false, {"release"}, {}},
      {"Motion and death", false, {"motion", "death"}, {}},
  };
  return groups;
}

std::span<const Group> sceneGroups() {
  static const std::vector<Group> groups{
      {"Stage", true, {"scene"}, {"scene.size", "scene.duration", "scene.background"}},
      {"Look",
       true,
       {"look", "trails"},
       {"trails.fade", "trails.blur", "look.exposure", "look.glow", "look.glow_spread"}},
      {"Camera", true, {"camera"}, {}},
      {"Pointer", false, {"pointer"}, {}},
  };
  return groups;
}

}  // namespace spindrift::ui
