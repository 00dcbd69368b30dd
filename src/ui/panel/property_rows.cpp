#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/formulas.hpp"
#include "scene/sub_emitters.hpp"
#include "ui/core/assets.hpp"
#include "ui/panel/value_widgets.hpp"
#include "ui/widgets/text_box.hpp"

namespace spindrift::ui {

namespace {

constexpr float labelEms = 8.2F;
constexpr float buttonsEms = 2.1F;

/// A drop-down of layer or font names. The item `first` stands for an empty name. Returns whether
/// the optional extra item `last` was picked.
bool pickName(std::string& name, std::vector<std::string> names, const char* first,
              const char* last = nullptr) {
  names.insert(names.begin(), "");
  if (std::ranges::count(names, name) == 0) {
    names.push_back(name);
  }
  std::vector<std::string> labels;
  labels.reserve(names.size());
  for (const std::string& each : names) {
    labels.push_back(each.empty()          ? first
                     : namesFontFile(each) ? std::filesystem::path(each).filename().string()
                                           : each);
  }
  std::vector<std::string_view> items(labels.begin(), labels.end());
  if (last != nullptr) {
    items.emplace_back(last);
  }
  auto index = static_cast<int>(std::ranges::find(names, name) - names.begin());
  combo(index, items);
  const bool pickedLast = index == static_cast<int>(names.size());
  name = pickedLast ? name : names[index];
  return pickedLast;
}

/// Returns the layers that can be `layer`'s parent without making a cycle.
std::vector<std::string> possibleParents(const Scene& scene, const Layer* layer) {
  std::vector<std::string> names;
  for (const Layer& other : scene.layers) {
    if (std::ranges::count(parentChainOf(scene, other), layer) == 0) {
      names.push_back(other.name);
    }
  }
  return names;
}

struct PropertyWidget {
  const NamedProperty& property;
  const EditContext& context;
  const Spec& spec = property.spec;

  void askForFile() const {
    Workspace& workspace = context.workspace;
    workspace.defer(
        [&workspace, key = pathPrefixOf(context.scene, context.owner) +
                           std::string(keyOf(property.path))] { chooseFileFor(workspace, key); });
  }

  void operator()(bool* flag) const { checkbox("", *flag); }
  void operator()(double* number) const {
    // emitter.start counts from the start of the prewarm, but the box shows timeline time.
    const bool isStart = context.layer != nullptr && number == &context.layer->emitter.start;
    const double zero = isStart ? headStartOf(context.workspace.scene()) : 0;
    Spec limits = spec;
    limits.min -= zero;
    if (double shown = *number - zero; editNumber(shown, limits)) {
      *number = std::min(zero > 0 ? roundedForDrag(shown + zero, 1e-6) : shown, spec.max);
    }
  }
  void operator()(const Choice& choice) const { editChoice(choice); }
  void operator()(Track* track) const { editTrack(*track, spec, context); }
  void operator()(Range* range) const { editRange(*range, spec, context); }
  void operator()(Place* place) const { editPlace(*place, spec, context); }

  void operator()(Gradient* gradient) const {
    GradientStop& stop = selectedStop(*gradient);
    // Each stop has its own ID, so that a value typed for one stop cannot go to another.
    ImGui::PushID(static_cast<int>(&stop - gradient->stops.data()));
    editRange(stop.value, spec, context);
    ImGui::PopID();
  }

  void operator()(std::int64_t* whole) const {
    const auto least = static_cast<std::int64_t>(spec.min);
    const auto most = static_cast<std::int64_t>(spec.max);
    auto number = static_cast<double>(*whole);
    if (most > 1000) {
      editCount(*whole, least, most);
    } else if (editNumber(number, spec, Digits::whole)) {
      *whole = std::llround(number);
    }
  }

  void operator()(glm::dvec2* vector) const {
    Value value(*vector, 0, 0);
    editValue(value, spec);
    *vector = value;
  }

  void operator()(std::string* value) const {
    if (property.textKind == TextKind::layerName) {
      pickName(*value, possibleParents(context.scene, context.layer), "no layer");
    } else if (property.textKind == TextKind::font) {
      static const std::vector<std::string> installed = installedFonts();
      if (pickName(*value, installed, "built-in", "From a file…")) {
        askForFile();
      }
    } else {
      if ((property.path == "emitter.text" || property.path == "overlay.text") &&
          std::exchange(context.workspace.window.wantsText, false)) {
        typeOverNextText();
      }
      editText(*value, spec);
    }
  }

  void operator()(Asset* asset) const {
    const std::string name = !asset->image         ? "Choose…"
                             : asset->path.empty() ? "Replace…"
                                                   : asset->path.filename().string();
    if (textButton("choose", name, {ImGui::CalcItemWidth(), 0})) {
      askForFile();
    }
  }
};

struct FormMenu {
  const Spec& spec;
  const EditContext& context;

  void operator()(Track* track) const { trackMenu(*track, spec, context); }
  void operator()(Range* range) const { rangeMenu(*range, spec, context); }
  void operator()(Gradient* gradient) const { gradientMenu(*gradient, spec, context); }
  void operator()(Place* place) const { placeMenu(*place, spec, context); }
  void operator()(const auto& /*hasOneForm*/) const {}
};

/// A gradient's row shows only the selected stop.
std::vector<Track*> shownTracksOf(const Member& member) {
  Gradient* const* gradient = std::get_if<Gradient*>(&member);
  return tracksOf(gradient != nullptr ? Member(&selectedStop(**gradient).value) : member);
}

void keyButton(std::vector<Track*> tracks, const Spec& spec, const KeyCursor& cursor) {
  std::erase_if(tracks, [](const Track* track) { return track->driven(); });
  if (tracks.empty()) {
    return ImGui::Dummy({em(1), 0});
  }
  const bool keyed = std::ranges::any_of(tracks, [](Track* track) { return !track->keys.empty(); });
  const bool onKey =
      std::ranges::all_of(tracks, [&](Track* track) { return cursor.keyIn(*track).has_value(); });
  if (!slimButton("key", onKey ? Icon::key : Icon::noKey,
                  onKey ? "Remove the key at the playhead" : "Add a key at the playhead",
                  keyed ? theme::keyed : theme::faint)) {
    return;
  }
  for (Track* track : tracks) {
    if (const std::optional<std::size_t> key = addKey(*track, spec, cursor); key && onKey) {
      removeKeys(*track, {*key}, cursor.moment);
    }
  }
}

void besideLabel(const Body& widget) {
  ImGui::SameLine(0, 0);
  const float indent = ImGui::GetItemRectMin().x - ImGui::GetWindowPos().x;
  ImGui::SetCursorPosX(std::max(indent + std::min(em(labelEms), ImGui::GetWindowWidth() * 0.39F),
                                ImGui::GetCursorPosX() + em(0.3F)));
  ImGui::PushItemWidth(std::max(ImGui::GetContentRegionAvail().x - em(buttonsEms), em(2)));
  ImGui::BeginGroup();
  widget();
  ImGui::EndGroup();
  ImGui::PopItemWidth();
}

}  // namespace

void labelledRow(std::string_view title, const Body& widget) {
  const Id id(title);
  label(title);
  besideLabel(widget);
}

void propertyWidget(const NamedProperty& property, const EditContext& context) {
  std::visit(PropertyWidget{property, context}, property.member);
}

void editProperty(const NamedProperty& property, const Member& initial,
                  const EditContext& context) {
  const Member& member = property.member;
  const Spec& spec = property.spec;
  const Id id(property.path);
  const bool changed = !sameValue(member, initial);
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  label(labelOf(property.path), changed ? theme::text : theme::quiet);
  if (ImGui::IsItemHovered()) {
    tooltip(fmt::format("{}\n{}{}{}", spec.help, keyOf(property.path),
                        spec.unit.empty() ? "" : ", in ", spec.unit));
  }
  besideLabel([&] { propertyWidget(property, context); });

  ImGui::SameLine();
  ImGui::SetCursorPosX(right - em(2));
  keyButton(shownTracksOf(member), spec, context.cursor);
  ImGui::SameLine(0, 0);
  const bool opens = slimButton("more", Icon::more, "Reset, vary, animate, or make a control");
  Gradient* const* gradient = std::get_if<Gradient*>(&member);
  const int stop = gradient != nullptr ? widgetState("stop") : 0;
  popup("menu", opens, [&] {
    widgetState("stop") = stop;  // A popup is a window, so it has separate widget state.
    if (menuItem("Reset to default", false, changed)) {
      copyValue(initial, member);
    }
    if (context.removeParameter && property.path.starts_with(parametersKey) &&
        menuItem("Remove", false, !needsParameter(*context.layer, std::string(spec.key)))) {
      context.removeParameter(spec.key);
    }
    controlMenu(property, context);
    if (!tracksOf(member).empty()) {
      ImGui::Separator();
    }
    std::visit(FormMenu{spec, context}, member);
  });

  if (gradient != nullptr && (*gradient)->stops.size() > 1) {
    ImGui::PushItemWidth(ImGui::GetContentRegionAvail().x - em(0.2F));
    editStops(**gradient, spec, context);
    ImGui::PopItemWidth();
  }
}

}  // namespace spindrift::ui
