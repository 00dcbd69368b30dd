#include "ui/core/labels.hpp"

#include <algorithm>
#include <map>

#include "scene/formulas.hpp"

namespace spindrift::ui {

namespace {

std::vector<NamedProperty> flattened(const std::vector<Section>& sections,
                                     std::string_view ownTable) {
  std::vector<NamedProperty> all;
  for (const Section& section : sections) {
    for (const Property& property : section.properties) {
      std::string path(section.key.empty() ? ownTable : section.key);
      all.push_back({property, std::move(path.append(".").append(property.spec.key))});
    }
  }
  return all;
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

std::vector<NamedProperty> propertiesIn(Scene& scene) {
  return flattened(sectionsOf(scene), "scene");
}

std::vector<NamedProperty> propertiesIn(Layer& layer) {
  return flattened(sectionsOf(layer), "layer");
}

std::vector<NamedProperty> propertiesIn(Force& force) {
  return flattened(sectionsOf(force), "force");
}

std::vector<NamedProperty> propertiesIn(Obstacle& obstacle) {
  return flattened(sectionsOf(obstacle), "obstacle");
}

Property propertyAt(Layer& layer, std::string_view path) {
  const std::vector<NamedProperty> all = propertiesIn(layer);
  return all.at(std::ranges::find(all, path, &NamedProperty::path) - all.begin());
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

}  // namespace spindrift::ui
