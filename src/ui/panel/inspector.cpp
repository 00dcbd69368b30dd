#include "ui/panel/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/fields.hpp"
#include "scene/fonts.hpp"
#include "scene/formulas.hpp"
#include "sim/sub_emitter_slots.hpp"
#include "sim/timeline.hpp"
#include "sim/view.hpp"
#include "ui/panel/formula_box.hpp"
#include "ui/panel/item_list.hpp"
#include "ui/panel/property_rows.hpp"
#include "ui/widgets/frame_sizes.hpp"

namespace spindrift::ui {

namespace {

/// A header of the panel, and the tables of a scene file whose parameters it holds.
struct Group {
  const char* title;
  bool open;
  std::vector<std::string_view> tables;
};

/// Draws an object's parameters by their paths.
template <class Object>
class Rows {
 public:
  /// May add a row after a parameter, whether that applies or not.
  using After = std::function<void(const NamedProperty&)>;

  Rows(Object& object, const EditContext& context, After after = {})
      : defaults_(defaultsFor(object)),
        parameters_(propertiesIn(object)),
        initial_(propertiesIn(defaults_)),
        context_(context),
        after_(std::move(after)) {}

  void drawWhere(const std::function<bool(const NamedProperty&)>& wanted) const {
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      const NamedProperty& parameter = parameters_[i];
      // Lists give muting a tick box of its own, and code has its own box too.
      if (!wanted(parameter) || parameter.field.textKind == TextKind::code ||
          (parameter.path.ends_with(".muted") && !parameter.path.starts_with(parametersKey))) {
        continue;
      }
      if (parameter.field.applies) {
        editProperty(parameter, initial_[i].field.member, context_);
      }
      if (after_) {
        after_(parameter);
      }
    }
  }

  void drawAll() const {
    drawWhere([](const NamedProperty&) { return true; });
  }

  /// If the group has basic parameters, its others are folded away under More.
  void draw(const Group& group) const {
    const auto inGroup = [&](bool basic) {
      return [&group, basic](const NamedProperty& parameter) {
        const std::string_view path = parameter.path;
        return parameter.field.basic == basic &&
               std::ranges::count(group.tables, path.substr(0, path.find('.'))) > 0;
      };
    };
    header(group.title, group.open, [&] {
      drawWhere(inGroup(true));
      const auto drawRest = [&] { drawWhere(inGroup(false)); };
      std::ranges::any_of(parameters_, inGroup(true)) ? fold("More", "More", drawRest) : drawRest();
    });
  }

 private:
  Object defaults_;
  std::vector<NamedProperty> parameters_;
  std::vector<NamedProperty> initial_;
  const EditContext& context_;
  After after_;
};

void inspectPart(Obstacle& obstacle, const EditContext& context) {
  Rows(obstacle, context).drawAll();
}

/// Sliders stand right under the code that they serve.
void inspectParameters(Layer& layer, EditContext context,
                       const formula::Program* readBy = nullptr) {
  std::string removed;
  context.removeParameter = [&](std::string_view name) { removed = name; };
  Rows(layer, context).drawWhere([&](const NamedProperty& parameter) {
    return parameter.path.starts_with(parametersKey) &&
           (readBy == nullptr || readBy->reads(parameter.field.spec.key));
  });
  layer.parameters.erase(removed);
}

void inspectFormula(Force& force, const EditContext& context) {
  {
    const Id id("force.code");
    editCode(force.code, force.draft, formula::ResultType::vector, *context.layer);
  }
  ImGui::SameLine();
  pickExampleField(force, *context.layer);
  ImGui::SameLine();
  addParameterButton(*context.layer);
  inspectParameters(*context.layer, context);
  Rows(force, context).drawAll();
  const auto isSwamped = [](const Force& other) { return !other.muted && !isFormula(other); };
  if (force.sets == kernel::setsVelocity && ownValue(force, "lag") == Track() &&
      std::ranges::any_of(context.layer->forces, isSwamped)) {
    text("Give it some lag, or the other forces will hardly show.", theme::warning);
  }
}

/// What another layer sets for their field is left to that one.
void inspectPart(Force& force, const EditContext& context) {
  if (isFormula(force)) {
    return inspectFormula(force, context);
  }
  const Layer* leader = fieldOwnerOf(context.scene, force);
  Rows(force, context).drawWhere([&](const NamedProperty& parameter) {
    return leader == nullptr || !isShared(force, parameter.field.spec.key);
  });
  if (const std::optional<kernel::FieldKind> kind = fieldKindOf(force.kind)) {
    constexpr std::array starters{"smoke", "pool", "mould", "shoal", "cluster"};
    text(fmt::format("It suits many particles that live long. Add layer has such a one: {}.",
                     starters.at(*kind)),
         theme::quiet);
  }
  if (leader != nullptr) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("It shares the field of layer “%s”, which has its other settings.",
                        leader->name.c_str());
    ImGui::PopTextWrapPos();
  }
}

bool hasRoomFor(const Obstacle& /*another*/, const std::vector<Obstacle>& /*parts*/) {
  return true;
}

bool hasRoomFor(const Force& another, const std::vector<Force>& forces) {
  return !isFormula(another) ||
         std::ranges::count_if(forces, isFormula) < std::ptrdiff_t{maxFormulaForces};
}

template <class Part>
void inspectParts(std::vector<Part>& parts, std::size_t& selected, std::span<const Kind> kinds,
                  Part (*make)(int), std::size_t most, const EditContext& context) {
  itemList<Part>(parts, selected, {.most = most, .unfold = [&](Part& part) {
                                     ImGui::Indent();
                                     inspectPart(part, context);
                                     ImGui::Unindent();
                                     ImGui::Spacing();
                                   }});
  popup("kinds", parts.size() < most && button("Add…"), [&] {
    for (int kind = 0; kind < static_cast<int>(kinds.size()); ++kind) {
      if (menuItem(std::string(kinds[kind].name).c_str(), false, hasRoomFor(make(kind), parts))) {
        selected = parts.size();
        parts.push_back(make(kind));
      }
      tooltip(kinds[kind].help);
    }
  });
}

const std::vector<Layer>& starterLayers() {
  static const std::vector<Layer> all = [] {
    std::vector<Layer> layers;
    for (const std::string_view name : starterNames()) {
      const Scene starter = starterScene(name);
      layers.insert(layers.end(), starter.layers.begin(), starter.layers.end());
    }
    return layers;
  }();
  return all;
}

/// Finding fonts takes too long to do at every frame.
void showFontWarnings(const Layer& layer) {
  static std::tuple<std::string, std::string, TypeStyle> checked;
  static std::vector<std::string> warnings;
  if (const auto now = std::tie(layer.name, layer.emitter.text, layer.emitter.type);
      now != checked) {
    checked = now;
    warnings = fontWarningsFor(layer);
  }
  for (const std::string& warning : warnings) {
    text(warning, theme::warning);
  }
}

void adviseChild(const Scene& scene, Layer& layer) {
  for (const std::string& warning : childWarningsFor(scene, layer)) {
    text(warning, theme::warning);
  }
  if (const std::int64_t needed = slotsNeededBy(scene, layer);
      needed > layer.count + 1 &&
      wordsButton("room", "Raise the amount to " + formatCount(needed), {-1, 0})) {
    layer.count = needed;
  }
}

/// A starter's layer comes with its children, and does not spend itself in the head start.
void addStarterLayer(Scene& scene, Layer layer) {
  delayOneShot(layer, headStartOf(scene));
  const std::string name = layer.name;
  const std::string added = layer.name = unusedName(name, scene.layers);
  scene.layers.push_back(std::move(layer));
  for (Layer child : starterLayers()) {
    if (child.emitter.from == name && scene.layers.size() < maxLayers) {
      child.name = unusedName(child.name, scene.layers);
      child.emitter.from = added;
      scene.layers.push_back(std::move(child));
    }
  }
}

}  // namespace

void listLayers(Scene& scene, Selection& selection, Solo& solo) {
  const Id id("layers");
  const auto soloButton = [&](Layer& layer) {
    if (toggle("Solo", solo.has(layer), "Show only this layer, and others that are solo")) {
      solo.toggle(layer);
    }
  };
  itemList<Layer>(scene.layers, selection.layer,
                  {.most = maxLayers,
                   .shows = [&](const Layer& layer) { return solo.shows(layer); },
                   .extra = soloButton,
                   .extraEms = 3});
  popup("kinds", scene.layers.size() < maxLayers && button("Add layer…"), [&] {
    for (const Layer& layer : starterLayers()) {
      if (!isChild(layer) && menuItem(layer.name.c_str())) {
        selection = {scene.layers.size()};
        addStarterLayer(scene, layer);
      }
    }
  });
}

void inspectLayer(Selection& selection, const EditContext& context) {
  Layer& layer = *context.layer;
  const Rows rows(layer, context, [&](const NamedProperty& parameter) {
    if (parameter.field.textKind == TextKind::font && parameter.field.applies) {
      showFontWarnings(layer);
    }
    if (Gradient* const* gradient = std::get_if<Gradient*>(&parameter.field.member);
        gradient != nullptr && parameter.field.applies && followsFormula(*gradient)) {
      const Id id(parameter.path);
      inspectParameters(layer, context,
                        programOf(layer, (*gradient)->code, formula::ResultType::number).get());
    }
    if (parameter.path == "emitter.on") {
      adviseChild(context.scene, layer);
    }
    if (parameter.path == "layer.size" && !parameter.field.applies) {
      labelledRow("Size", [&] {
        if (button("One pixel. Make it larger", ImGui::CalcItemWidth())) {
          layer.shape = kernel::shapeGlow;
        }
        tooltip("A point has no size. This draws the particles as soft glows, which do.");
      });
    }
  });
  rows.draw({"Emitter", true, {"emitter"}});
  rows.draw({"Particles", true, {"layer", "flipbook"}});
  header("Forces", true, [&] {
    inspectParts(layer.forces, selection.force, forceKinds(), makeForce, kernel::maxForces,
                 context);
  });
  const bool shownWithCode =
      selection.force < layer.forces.size() && isFormula(layer.forces[selection.force]);
  if (!layer.parameters.empty() && !shownWithCode) {
    header("Parameters", true, [&] {
      inspectParameters(layer, context);
      addParameterButton(layer);
    });
  }
  header("Obstacles", !layer.obstacles.empty(), [&] {
    inspectParts(layer.obstacles, selection.obstacle, obstacleKinds(), makeObstacle,
                 kernel::maxObstacles, context);
  });
  rows.draw({"Assemble", false, {"assemble"}});
  rows.draw({"Hold and release", false, {"release"}});
  rows.draw({"Motion and death", false, {"motion", "death"}});
}

void inspectScene(const EditContext& context) {
  Scene& scene = context.scene;
  static constexpr std::array<FrameSize, 3> shapes{
      {{"Wide", {1280, 720}}, {"Square", {720, 720}}, {"Vertical", {720, 1280}}}};
  const Rows rows(scene, context, [&](const NamedProperty& parameter) {
    if (parameter.path == "scene.size") {
      labelledRow("Frame shape", [&] {
        if (const std::optional<Size> size = pickFrameSize(shapes, stageSizeOf(scene))) {
          scene.size = {size->width, size->height};
        }
      });
    }
  });
  rows.draw({"Stage", true, {"scene"}});
  rows.draw({"Look", true, {"look", "trails"}});
  rows.draw({"Camera", true, {"camera"}});
  rows.draw({"Pointer", false, {"pointer"}});
}

}  // namespace spindrift::ui
