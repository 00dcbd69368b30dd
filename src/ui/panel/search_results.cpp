#include <fmt/format.h>

#include "base/text.hpp"
#include "ui/panel/rows.hpp"
#include "ui/panel/tabs.hpp"

namespace spindrift::ui {

namespace {

/// Finds properties by their labels and keys, or else by words of their help.
struct PropertySearch {
  EditContext context;
  std::string_view query;
  bool inHelp = false;
  int found = 0;

  [[nodiscard]] bool matches(const NamedProperty& property, std::string_view partName) const {
    return inHelp
               ? lowerCase(property.spec.help).find(lowerCase(trimmed(query))) != std::string::npos
               : matchesSearch(query, property.path, partName,
                               context.layer != nullptr ? context.layer->name : "");
  }

  /// These have no row of their own, so their help stands in.
  static bool hasNoRow(const NamedProperty& property) {
    return !property.applies || property.textKind == TextKind::code ||
           (property.path.ends_with(".muted") && !property.path.starts_with(parametersKey));
  }

  template <class Object>
  void list(Object& object, const std::string& title, std::string_view partName = {}) {
    const Rows rows(object, context);
    std::string_view table = "?";
    for (const NamedProperty& property : rows.properties()) {
      if (!matches(property, partName)) {
        continue;
      }
      ++found;
      const std::string_view key = keyOf(property.path);
      const std::string_view own = key.substr(0, key.find('.') + 1);
      if (std::exchange(table, own) != own) {
        heading(own.empty() ? title : fmt::format("{} › {}", title, own.substr(0, own.size() - 1)));
      }
      if (hasNoRow(property)) {
        label(labelOf(property.path), theme::text);
        named(property.path + "/unused");
        text(fmt::format("{} {}", property.spec.help, whereIs(property)), theme::quiet);
      } else {
        rows.drawWhere([&](const NamedProperty& each) { return &each == &property; });
      }
    }
  }

  static const char* whereIs(const NamedProperty& property) {
    return !property.applies                     ? "Other settings leave it unused."
           : property.textKind == TextKind::code ? "It is on the Forces page."
                                                 : "Its switch is the eye in the list.";
  }

  /// A kind that the layer lacks is offered, if it or one of its own properties matches.
  template <class Part>
  void listParts(std::vector<Part>& parts, std::span<const Kind> kinds, Part (*make)(int),
                 std::size_t most, std::optional<std::size_t> KeyOwner::*place, const char* noun) {
    const Id id(noun);
    const KeyOwner layer = context.owner;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Id part(i);
      context.owner.*place = i;
      list(parts[i], context.layer->name + " › " + parts[i].name,
           fmt::format("{} {}", kinds[parts[i].kind].name, parts[i].name));
    }
    context.owner = layer;
    for (int kind = 0; kind < static_cast<int>(kinds.size()) && parts.size() < most && !inHelp;
         ++kind) {
      Part part = make(kind);
      if (std::ranges::count(parts, part.kind, &Part::kind) == 0 &&
          std::ranges::any_of(propertiesIn(part), [&](const NamedProperty& property) {
            return property.applies && property.spec.key != "name" &&
                   property.spec.key != "muted" && matches(property, part.name);
          })) {
        ++found;
        if (textButton(part.name.c_str(), fmt::format("Add the {} {}", noun, part.name), {-1, 0})) {
          parts.push_back(part);
        }
        tooltip(kinds[kind].help);
      }
    }
  }

  void listAll() {
    context.owner = context.workspace.document().selection.itemIn(context.scene);
    if (context.owner.overlay) {
      Overlay& overlay = context.scene.overlays[*context.owner.overlay];
      withId("overlay", [&] { list(overlay, overlay.name, "overlay"); });
    } else if (context.owner.layer) {
      Layer& layer = *(context.layer = &context.scene.layers[*context.owner.layer]);
      withId("layer", [&] { list(layer, layer.name); });
      listParts(layer.forces, forceKinds(), makeForce, kernel::maxForces, &KeyOwner::force,
                "force");
      listParts(layer.obstacles, obstacleKinds(), makeObstacle, kernel::maxObstacles,
                &KeyOwner::obstacle, "obstacle");
    }
    context.layer = nullptr;
    context.owner = {};
    list(context.scene, "Scene");
  }
};

}  // namespace

void searchResults(EditContext context) {
  const Id id("found");
  const std::string query = context.workspace.window.search;
  PropertySearch search{std::move(context), query};
  search.listAll();
  if (search.found == 0) {
    search.inHelp = true;
    search.listAll();
  }
  if (search.found == 0) {
    text("Neither the scene nor the selected layer or overlay has such a property.", theme::quiet);
  }
}

}  // namespace spindrift::ui
