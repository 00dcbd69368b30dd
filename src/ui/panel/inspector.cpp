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
#include "ui/panel/item_list.hpp"
#include "ui/panel/tabs.hpp"

namespace spindrift::ui {

namespace {

/// Draws the rows of a scene's, layer's, force's or obstacle's properties.
template <class Object>
class Rows {
 public:
  /// This runs after each property, even one that does not apply, and may add rows.
  using After = std::function<void(const NamedProperty&)>;

  Rows(Object& object, const EditContext& context, After after = {})
      : defaults_(defaultsFor(object)),
        properties_(propertiesIn(object)),
        initial_(propertiesIn(defaults_)),
        context_(context),
        after_(std::move(after)) {}

  void drawWhere(const std::function<bool(const NamedProperty&)>& wanted) const {
    for (std::size_t i = 0; i < properties_.size(); ++i) {
      const NamedProperty& property = properties_[i];
      // itemList() already has a checkbox for `muted`, and editCode() edits formulas.
      if (!wanted(property) || property.textKind == TextKind::code ||
          (property.path.ends_with(".muted") && !property.path.starts_with(parametersKey))) {
        continue;
      }
      if (property.applies) {
        editProperty(property, initial_[i].member, context_);
      }
      if (after_) {
        after_(property);
      }
    }
  }

  void drawAll() const {
    drawWhere([](const NamedProperty&) { return true; });
  }

  /// Draws the properties of these TOML tables. If any are basic, the rest go under More.
  void drawSection(const char* title, bool open,
                   std::initializer_list<std::string_view> tables) const {
    const auto inSection = [&](bool basic) {
      return [tables, basic](const NamedProperty& property) {
        const std::string_view path = property.path;
        return property.basic == basic &&
               std::ranges::count(tables, path.substr(0, path.find('.'))) > 0;
      };
    };
    header(title, open, [&] {
      drawWhere(inSection(true));
      const auto drawRest = [&] { drawWhere(inSection(false)); };
      std::ranges::any_of(properties_, inSection(true)) ? fold("More", "More", drawRest)
                                                        : drawRest();
    });
  }

 private:
  Object defaults_;
  std::vector<NamedProperty> properties_;
  std::vector<NamedProperty> initial_;
  const EditContext& context_;
  After after_;
};

void inspectPart(Obstacle& obstacle, const EditContext& context) {
  Rows(obstacle, context).drawAll();
}

/// Draws the layer's formula parameters, or only those that `readBy` reads.
void inspectParameters(Layer& layer, EditContext context,
                       const formula::Program* readBy = nullptr) {
  std::string removed;
  context.removeParameter = [&](std::string_view name) { removed = name; };
  Rows(layer, context).drawWhere([&](const NamedProperty& property) {
    return property.path.starts_with(parametersKey) &&
           (readBy == nullptr || readBy->reads(property.spec.key));
  });
  layer.parameters.erase(removed);
}

void inspectFormula(Force& force, const EditContext& context) {
  Layer& layer = *context.layer;
  withId("force.code",
         [&] { editCode(force.code, force.draft, formula::ResultType::vector, layer); });
  ImGui::SameLine();
  pickExampleFormula(force, layer);
  ImGui::SameLine();
  addParameterButton(layer);
  inspectParameters(layer, context);
  Rows(force, context).drawAll();
  const auto isOverridden = [](const Force& other) { return !other.muted && !isFormula(other); };
  if (force.sets == kernel::setsVelocity && ownValue(force, "lag") == Track() &&
      std::ranges::any_of(layer.forces, isOverridden)) {
    text("Give it some lag, or the other forces will hardly show.", theme::warning);
  }
}

/// If another layer owns the field that this force uses, the shared settings are hidden.
void inspectPart(Force& force, const EditContext& context) {
  if (isFormula(force)) {
    return inspectFormula(force, context);
  }
  const Layer* owner = fieldOwnerOf(context.scene, force);
  Rows(force, context).drawWhere([&](const NamedProperty& property) {
    return owner == nullptr || !isShared(force, property.spec.key);
  });
  if (const std::optional<kernel::FieldKind> kind = fieldKindOf(force.kind)) {
    constexpr std::array starters{"smoke", "pool", "mould", "shoal", "cluster"};
    text(fmt::format("It suits many particles that live long. Add layer has such a one: {}.",
                     starters.at(*kind)),
         theme::quiet);
  }
  if (owner != nullptr) {
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("It shares the field of layer “%s”, which has its other settings.",
                        owner->name.c_str());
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

/// The warnings are cached, because looking up fonts is too slow for every frame.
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

void showSubEmitterWarnings(const Scene& scene, Layer& layer) {
  for (const std::string& warning : childWarningsFor(scene, layer)) {
    text(warning, theme::warning);
  }
  if (const std::int64_t needed = slotsNeededBy(scene, layer);
      needed > layer.count + 1 &&
      textButton("room", "Raise the amount to " + formatCount(needed), {-1, 0})) {
    layer.count = needed;
  }
}

/// Also adds the layer's sub-emitters. A one-shot layer is delayed until after the prewarm.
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
  const Rows rows(layer, context, [&](const NamedProperty& property) {
    if (property.textKind == TextKind::font && property.applies) {
      showFontWarnings(layer);
    }
    if (Gradient* const* gradient = std::get_if<Gradient*>(&property.member);
        gradient != nullptr && property.applies && followsFormula(*gradient)) {
      const Id id(property.path);
      inspectParameters(layer, context,
                        programOf(layer, (*gradient)->code, formula::ResultType::number).get());
    }
    if (property.path == "emitter.on") {
      showSubEmitterWarnings(context.scene, layer);
    }
    if (property.path == "layer.size" && !property.applies) {
      labelledRow("Size", [&] {
        if (button("One pixel. Make it larger", ImGui::CalcItemWidth())) {
          layer.shape = kernel::shapeGlow;
        }
        tooltip("A point has no size. This draws the particles as soft glows, which do.");
      });
    }
  });
  rows.drawSection("Emitter", true, {"emitter"});
  rows.drawSection("Particles", true, {"layer", "flipbook"});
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
  rows.drawSection("Assemble", false, {"assemble"});
  rows.drawSection("Hold and release", false, {"release"});
  rows.drawSection("Motion and death", false, {"motion", "death"});
}

}  // namespace

void layersTab(EditContext& context) {
  Document& document = context.workspace.document();
  listLayers(context.scene, document.selection, document.solo);
  if (document.selection.layer < context.scene.layers.size()) {
    context.layer = &context.scene.layers[document.selection.layer];
    inspectLayer(document.selection, context);
  }
}

void sceneTab(const EditContext& context) {
  Scene& scene = context.scene;
  static constexpr std::array<FrameSize, 3> shapes{
      {{"Wide", {1280, 720}}, {"Square", {720, 720}}, {"Vertical", {720, 1280}}}};
  const Rows rows(scene, context, [&](const NamedProperty& property) {
    if (property.path == "scene.size") {
      labelledRow("Frame shape", [&] {
        if (const std::optional<Size> size = pickFrameSize(shapes, stageSizeOf(scene))) {
          scene.size = {size->width, size->height};
        }
      });
    }
  });
  rows.drawSection("Stage", true, {"scene"});
  rows.drawSection("Look", true, {"look", "trails"});
  rows.drawSection("Camera", true, {"camera"});
  rows.drawSection("Pointer", false, {"pointer"});
}

}  // namespace spindrift::ui
