#pragma once

#include "scene/formulas.hpp"
#include "ui/panel/value_widgets.hpp"

namespace spindrift::ui {

/// Draws the rows of the properties of a scene, or of one of its parts.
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
        after_(std::move(after)) {
    for (Property& property : properties_) {
      property =
          context.layer != nullptr ? inDimensions(context.layer->dimensions, property) : property;
    }
  }

  void drawWhere(const std::function<bool(const NamedProperty&)>& wanted) const {
    for (std::size_t i = 0; i < properties_.size(); ++i) {
      const NamedProperty& property = properties_[i];
      // itemList() already has a button for `muted`, and editCode() edits formulas.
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
  void drawTables(std::initializer_list<std::string_view> tables) const {
    const auto inTables = [&](bool basic) {
      return [tables, basic](const NamedProperty& property) {
        const std::string_view path = property.path;
        return property.basic == basic &&
               std::ranges::count(tables, path.substr(0, path.find('.'))) > 0;
      };
    };
    drawWhere(inTables(true));
    const auto drawRest = [&] { drawWhere(inTables(false)); };
    std::ranges::any_of(properties_, inTables(true)) ? fold("More", "More", drawRest) : drawRest();
  }

  /// The same for one table, under a heading.
  void drawUnder(const char* title, std::string_view table) const {
    const Id id(title);
    heading(title);
    drawTables({table});
  }

  [[nodiscard]] const std::vector<NamedProperty>& properties() const { return properties_; }

 private:
  Object defaults_;
  std::vector<NamedProperty> properties_;
  std::vector<NamedProperty> initial_;
  const EditContext& context_;
  After after_;
};

}  // namespace spindrift::ui
