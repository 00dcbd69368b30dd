#include "scene/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/lists.hpp"
#include "scene/audio.hpp"
#include "scene/colors.hpp"
#include "scene/controls.hpp"
#include "scene/fields.hpp"
#include "scene/show.hpp"
#include "scene/value_writer.hpp"

namespace spindrift {

namespace {

struct Allowed {
  const Spec& spec;

  [[nodiscard]] std::string values(std::string_view forms = "") const {
    if (spec.arity == Arity::color) {
      return fmt::format("colour{}", forms);
    }
    return fmt::format("{}{} to {}{}{}{}",
                       spec.arity == Arity::vector  ? "[x, y], "
                       : spec.arity == Arity::point ? "[x, y, z], "
                                                    : "",
                       spec.min, spec.max, spec.unit.empty() ? "" : " ", spec.unit, forms);
  }

  std::string operator()(const bool* /*unused*/) const { return "true, false"; }
  std::string operator()(const std::int64_t* /*unused*/) const { return "whole, " + values(); }
  std::string operator()(const double* /*unused*/) const { return values(); }
  std::string operator()(const glm::dvec2* /*unused*/) const { return values(); }
  std::string operator()(const std::string* /*unused*/) const {
    return fmt::format("text, up to {} bytes", spec.max);
  }
  std::string operator()(const Choice& choice) const {
    return fmt::to_string(fmt::join(choice.names(), ", "));
  }
  std::string operator()(const Track* /*unused*/) const { return values(" (T)"); }
  std::string operator()(const Range* /*unused*/) const { return values(" (T R)"); }
  std::string operator()(const Gradient* /*unused*/) const { return values(" (T R G)"); }
  std::string operator()(const Place* /*unused*/) const { return "place (T)"; }
  std::string operator()(const Asset* /*unused*/) const { return "path"; }
};

/// If the properties are those of a `force`, its shared ones are marked.
std::string keyTable(const std::vector<Property>& properties, const Force* force = nullptr) {
  std::string text = "| Key | Default | Allowed | Meaning |\n|---|---|---|---|\n";
  for (const Property& property : properties) {
    const Spec& spec = property.spec;
    text += fmt::format("| `{}` | `{}` | {} | {}{} |\n", spec.key, valueText(property, {}),
                        std::visit(Allowed{spec}, property.member), spec.help,
                        force != nullptr && isShared(*force, spec.key) ? " Shared." : "");
  }
  return text;
}

std::string tablesOf(const std::vector<Section>& sections, std::string_view title,
                     std::string_view prefix) {
  std::string text;
  for (const Section& section : sections) {
    text += section.key.empty() ? fmt::format("\n## {}\n\n", title)
                                : fmt::format("\n## `[{}{}]`\n\n", prefix, section.key);
    text += keyTable(section.properties);
  }
  return text;
}

std::string forceTables() {
  Force any;
  std::string text =
      "\n## `[[layer.force]]`\n\nForces act in the order that they are listed, but those with a "
      "[field](fields.md) come first, and [formulas](formulas.md) next.\n"
      "The first layer on a field sets its shared keys. Every kind takes these keys.\n\n" +
      keyTable(commonPropertiesOf(any));
  for (int kind = 0; kind < static_cast<int>(forceKinds().size()); ++kind) {
    Force force = makeForce(kind);
    text += fmt::format("\n### `kind = \"{}\"`\n\n{}\n\n{}", force.name, forceKinds()[kind].help,
                        keyTable(ownPropertiesOf(force), &force));
  }
  return text;
}

}  // namespace

std::string referencePage() {
  Scene scene;
  Layer layer;
  layer.parameters["NAME"] = 1;
  Obstacle obstacle;
  std::string page =
      "# Scene reference\n\n"
      "This page lists every key of a scene file. `spindrift reference` prints it.\n\n"
      "The letters under Allowed say which [value forms](scenes.md#value-forms) a key takes. T "
      "means that it can change with time, by keyframes, an oscillator or a signal. R means that "
      "it can be a random range, and G that it can be a gradient. You can leave out a vector's "
      "z.\n" +
      tablesOf(sectionsOf(scene), "The top level", "") +
      tablesOf(sectionsOf(layer), "`[[layer]]`", "layer.") + forceTables() +
      tablesOf(sectionsOf(obstacle), "`[[layer.obstacle]]`", "") +
      "\n| `kind` | Shape |\n|---|---|\n";
  for (const Kind& kind : obstacleKinds()) {
    page += fmt::format("| `{}` | {} |\n", kind.name, kind.help);
  }
  Overlay overlay;
  page += tablesOf(sectionsOf(overlay), "`[[overlay]]`", "");
  SceneControl control;
  DrivenKey driven;
  page +=
      "\n## `[[control]]`\n\nA [control](scenes.md#controls) has a `name`, and a list `drives` of "
      "tables "
      "with the other keys.\n\n";
  std::vector<Property> ofControl = propertiesOf(control);
  append(ofControl, propertiesOf(driven));
  page += keyTable(ofControl);
  Cue cue;
  page += "\n## `[[cue]]`\n\nA file with cues is a [show](shows.md).\n\n" +
          keyTable(sectionsOf(cue).front().properties);
  page.replace(page.rfind("`-1`"), 4, "none");
  Mapping mapping;
  page += tablesOf(sectionsOf(mapping), "`[[mapping]]`", "");
  Signal signal;
  page +=
      "\n## Signals\n\nA value that [follows a signal](sound.md#signals) takes these keys, with "
      "`low` and `high`.\n\n";
  page += keyTable(propertiesOf(signal));
  page += "\n## Palettes\n\n| Name | Colours |\n|---|---|\n";
  for (const Palette& palette : palettes()) {
    page += fmt::format("| `{}` |", palette.name);
    for (const GradientStop& stop : palette.stops) {
      page += fmt::format(" `{}`", formatColor(stop.value.min.value));
    }
    page += " |\n";
  }
  return page;
}

}  // namespace spindrift
