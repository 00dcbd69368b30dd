#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "scene/count.hpp"
#include "scene/depth.hpp"
#include "scene/fields.hpp"
#include "scene/fonts.hpp"
#include "scene/formulas.hpp"
#include "sim/sub_emitter_slots.hpp"
#include "sim/view.hpp"
#include "ui/panel/item_list.hpp"
#include "ui/panel/rows.hpp"
#include "ui/panel/tabs.hpp"

namespace spindrift::ui {

namespace {

void inspectPart(Obstacle& obstacle, const EditContext& context) {
  Rows(obstacle, context, [&](const NamedProperty& property) {
    showFontWarnings(property, obstacle.artwork.text, obstacle.artwork.type);
  }).drawAll();
}

/// Draws the layer's formula parameters, or only those that `readBy` reads.
void inspectParameters(Layer& layer, EditContext context,
                       const formula::Program* readBy = nullptr) {
  std::string removed;
  context.owner = {context.owner.layer};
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
    text("Give it some Lag, or the other forces will hardly show.", theme::warning);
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
    text(fmt::format("It shares the field of layer “{}”, which has its other settings.",
                     owner->name),
         theme::quiet);
  }
}

bool canAdd(const Obstacle& /*another*/, const Layer& /*layer*/) { return true; }

bool canAdd(const Force& another, const Layer& layer) {
  return isFormula(another)
             ? std::ranges::count_if(layer.forces, isFormula) < std::ptrdiff_t{maxFormulaForces}
             : !is3d(layer) || !fieldKindOf(another.kind);
}

/// `place` is the member of KeyOwner that says which of these parts is meant.
template <class Part>
void inspectParts(std::vector<Part>& parts, std::size_t& selected, std::span<const Kind> kinds,
                  Part (*make)(int), std::size_t most, std::optional<std::size_t> KeyOwner::*place,
                  const EditContext& context) {
  const auto ownerAt = [&](std::size_t index) {
    KeyOwner owner{context.owner.layer};
    owner.*place = index;
    return owner;
  };
  itemList<Part>(context.workspace, parts, selected, {.ownerAt = ownerAt});
  popup("kinds", parts.size() < most && button("Add…", Icon::add, -1), [&] {
    for (int kind = 0; kind < static_cast<int>(kinds.size()); ++kind) {
      if (menuItem(std::string(kinds[kind].name).c_str(), false,
                   canAdd(make(kind), *context.layer))) {
        context.workspace.document().selection.select(ownerAt(parts.size()));
        parts.push_back(make(kind));
      }
      tooltip(kinds[kind].help);
    }
  });
  if (selected < parts.size()) {
    const Id id(selected);
    EditContext ofPart = context;
    ofPart.owner = ownerAt(selected);
    heading(parts[selected].name);
    text(kinds[parts[selected].kind].help, theme::quiet);
    ImGui::Spacing();
    inspectPart(parts[selected], ofPart);
  }
}

void showSubEmitterWarnings(const Scene& scene, Layer& layer) {
  for (const std::string& warning : childWarningsFor(scene, layer)) {
    text(withLabels(warning), theme::warning);
  }
  if (const std::int64_t needed = slotsNeededBy(scene, layer);
      needed > layer.count + 1 &&
      textButton("room", "Raise Count to " + formatCount(needed), {-1, 0})) {
    layer.count = needed;
  }
}

struct PageButton {
  Page page;
  const char* name;
  Icon icon;
  bool inUse;  ///< Whether the page is optional, and the layer has something on it.
};

void pageButtons(const Layer& layer, Selection& selection) {
  const bool timed = assembles(layer) || layer.release.order != kernel::releaseNone;
  const std::array<PageButton, 6> pages{
      {{Page::emitter, "Emitter", Icon::emitter, false},
       {Page::particles, "Particles", Icon::particles, false},
       {Page::forces, "Forces", Icon::force, !layer.forces.empty()},
       {Page::obstacles, "Obstacles", Icon::obstacle, !layer.obstacles.empty()},
       {Page::assemble, "Assemble", Icon::assemble, timed},
       {Page::motion, "Motion", Icon::motion, layer.motion != Motion() || layer.death != Death()}}};
  const float gap = em(0.2F);
  const float width = (ImGui::GetContentRegionAvail().x - 2 * gap) / 3;
  const Id id("pages");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  for (const PageButton& each : pages) {
    if (static_cast<int>(each.page) % 3 != 0) {
      ImGui::SameLine();
    }
    const bool shown = each.page == selection.page;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          shown ? theme::chosen : ImGui::GetColorU32(ImGuiCol_FrameBg));
    if (button(each.name, each.icon, width) && !shown) {
      selection.page = each.page;
      // A force that is out of sight is not for Delete to remove.
      selection.focus = selection.focus == Focus::layer ? Focus::layer : Focus::keys;
    }
    ImGui::PopStyleColor();
    if (const Box box = Box::ofItem(); each.inUse) {
      ImGui::GetWindowDrawList()->AddCircleFilled({box.high.x - em(0.35F), box.low.y + em(0.35F)},
                                                  em(0.14F), theme::accent);
    }
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
}

void inspectForces(Selection& selection, const EditContext& context) {
  Layer& layer = *context.layer;
  inspectParts(layer.forces, selection.force, forceKinds(), makeForce, kernel::maxForces,
               &KeyOwner::force, context);
  const bool shownWithCode =
      selection.force < layer.forces.size() && isFormula(layer.forces[selection.force]);
  if (!layer.parameters.empty() && !shownWithCode) {
    const Id id("Parameters");
    heading("Parameters");
    inspectParameters(layer, context);
    addParameterButton(layer);
  }
}

void inspectPage(Selection& selection, const EditContext& context) {
  Layer& layer = *context.layer;
  const Rows rows(layer, context, [&](const NamedProperty& property) {
    showFontWarnings(property, layer.emitter.text, layer.emitter.type);
    if (Gradient* const* gradient = std::get_if<Gradient*>(&property.member);
        gradient != nullptr && property.applies && followsFormula(*gradient)) {
      const Id id(property.path);
      inspectParameters(layer, context,
                        programOf(layer, (*gradient)->code, formula::ResultType::number).get());
    }
    if (property.path == "layer.color" && holdsSolid(layer) &&
        context.scene.space == Space::light) {
      text("The scene's Space is light, which tones white down to grey.", theme::quiet);
      if (button("Set Space to display", -1)) {
        context.scene.space = Space::display;
      }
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
  switch (selection.page) {
    case Page::emitter: return withId("Emitter", [&] { rows.drawTables({"emitter"}); });
    case Page::particles:
      if (isLiquid(layer)) {
        rows.drawUnder("Liquid surface", "surface");
        heading("Particles");
      }
      return withId("Particles", [&] { rows.drawTables({"layer", "flipbook"}); });
    case Page::forces: return withId("Forces", [&] { inspectForces(selection, context); });
    case Page::obstacles:
      return withId("Obstacles", [&] {
        inspectParts(layer.obstacles, selection.obstacle, obstacleKinds(), makeObstacle,
                     kernel::maxObstacles, &KeyOwner::obstacle, context);
      });
    case Page::assemble:
      rows.drawUnder("Assemble", "assemble");
      return rows.drawUnder("Release", "release");
    case Page::motion: rows.drawUnder("Motion", "motion"); return rows.drawUnder("Death", "death");
  }
}

}  // namespace

/// The warnings are cached, because looking up fonts is too slow for every frame.
void showFontWarnings(const NamedProperty& row, const std::string& words, const TypeStyle& type) {
  if (row.textKind != TextKind::font || !row.applies) {
    return;
  }
  static std::pair<std::string, TypeStyle> checked;
  static std::vector<std::string> warnings;
  if (checked.first != words || checked.second != type) {
    checked = {words, type};
    warnings = fontWarningsFor(words, type);
  }
  for (const std::string& warning : warnings) {
    text(withLabels(warning), theme::warning);
  }
}

void layersTab(EditContext context) {
  Selection& selection = context.workspace.document().selection;
  if (selection.shown != Focus::layer) {
    return selection.shown == Focus::overlay ? overlayPage(context) : backdropPage(context);
  }
  if (selection.layer >= context.scene.layers.size()) {
    return text("The scene has no layer. Add one from the list on the left.", theme::quiet);
  }
  context.layer = &context.scene.layers[selection.layer];
  context.owner = {selection.layer};
  label("Layer");
  ImGui::SameLine();
  label(context.layer->name, theme::accent);
  pageButtons(*context.layer, selection);
  // Each page keeps its own scroll position, and the buttons stay in sight.
  ImGui::BeginChild(std::to_string(static_cast<int>(selection.page)).c_str());
  inspectPage(selection, context);
  ImGui::EndChild();
}

void frameShapeRow(Scene& scene) {
  static constexpr std::array<FrameSize, 3> shapes{
      {{"Wide", {1280, 720}}, {"Square", {720, 720}}, {"Vertical", {720, 1280}}}};
  labelledRow("Frame shape", [&] {
    if (const std::optional<Size> size = pickFrameSize(shapes, stageSizeOf(scene))) {
      scene.size = {size->width, size->height};
    }
  });
}

void sceneTab(const EditContext& context) {
  Scene& scene = context.scene;
  const Rows rows(scene, context, [&](const NamedProperty& property) {
    if (property.path == "scene.size") {
      frameShapeRow(scene);
    }
  });
  rows.drawUnder("Scene", "scene");
  rows.drawUnder("Look", "look");
  rows.drawUnder("Trails", "trails");
  rows.drawUnder("Camera", "camera");
  if (hasSmoke(scene)) {
    rows.drawUnder("Light", "light");
  }
  rows.drawUnder("Pointer", "pointer");
}

}  // namespace spindrift::ui
