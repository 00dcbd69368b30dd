#include <algorithm>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "scene/audio.hpp"
#include "scene/backdrop.hpp"
#include "scene/controls.hpp"
#include "scene/files.hpp"
#include "scene/key_path.hpp"
#include "scene/matching.hpp"
#include "scene/value_reader.hpp"
#include "scene/value_writer.hpp"

namespace spindrift {

namespace {

/// One KEY=VALUE, whose key may go on into a part of its property's value.
class Setting {
 public:
  Setting(std::string_view key, std::string_view part, std::string_view value)
      : key_(key), part_(part), value_(value) {}

  void applyTo(const Property& property) const {
    const bool isText = std::holds_alternative<std::string*>(property.member) ||
                        std::holds_alternative<Asset*>(property.member);
    if (isText && !part_.empty()) {
      throw InputError("--set {}: unknown key '{}'; a text has no parts", key_, part_);
    }
    const toml::table document = part_.empty() ? parsedValue(isText) : patchedValue(property);
    const std::string_view path =
        key_.substr(0, key_.size() - part_.size() - (part_.empty() ? 0 : 1));
    readProperty(Node(*document.get("value"), "", std::string(path)), property, assetsIn("."));
  }

 private:
  /// Parses the value into a table, under the key "value". Text needs no quotes on a command line.
  [[nodiscard]] toml::table parsedValue(bool isText) const {
    try {
      toml::table parsed = parseToml(fmt::format("value = {}", value_), "--set");
      const bool quoted = value_.starts_with('"') && value_.ends_with('"');
      if (parsed.size() == 1 && (!isText || quoted)) {
        return parsed;
      }
    } catch (const InputError&) {
      // The value is not TOML, so it is bare text such as #000000 or 10M.
    }
    // The round trip refuses bytes that are not UTF-8, which no scene file could hold.
    return parseToml("value = " + quotedText(value_), fmt::format("--set {}", key_));
  }

  /// Returns the property's current value with one part replaced, such as `min`.
  [[nodiscard]] toml::table patchedValue(const Property& property) const {
    const std::string present = valueText(property, {});
    toml::table document = parseToml("value = " + present, "--set");
    const bool needsRange = !document["value"].is_table() || part_ == "min" || part_ == "max";
    if (needsRange && !document["value"]["min"]) {
      document = parseToml(fmt::format("value = {{ min = {0}, max = {0} }}", present), "--set");
    }
    toml::table* table = document["value"].as_table();
    const std::size_t dot = part_.rfind('.');
    if (dot != std::string_view::npos) {
      table = table->at_path(part_.substr(0, dot)).as_table();
    }
    if (table == nullptr) {
      throw InputError("--set {}: the value has no part '{}'; set it whole", key_, part_);
    }
    table->insert_or_assign(part_.substr(dot + 1), *parsedValue(part_ == "code").get("value"));
    return document;
  }

  std::string_view key_;
  std::string_view part_;
  std::string_view value_;
};

template <class Named>
void requireOwnName(const std::vector<Named>& list, std::size_t place, std::string_view what) {
  if (std::ranges::count(list, list[place].name, &Named::name) > 1) {
    throw InputError("--set: another {} is already named '{}'", what, list[place].name);
  }
}

void requireOwnNames(const Scene& scene, const KeyOwner& owner) {
  if (owner.overlay) {
    return requireOwnName(scene.overlays, *owner.overlay, "overlay");
  }
  const Layer& layer = scene.layers[*owner.layer];
  if (owner.force) {
    requireOwnName(layer.forces, *owner.force, "force");
  } else if (owner.obstacle) {
    requireOwnName(layer.obstacles, *owner.obstacle, "obstacle");
  } else {
    requireOwnName(scene.layers, *owner.layer, "layer");
  }
}

void setControl(Scene& scene, std::string_view key, std::string_view value) {
  const std::vector<SceneControl> controls = controlsOf(scene);
  const std::string_view name = key.substr(key.find('.') + 1);
  const auto found = std::ranges::find(controls, name, &SceneControl::name);
  if (found == controls.end()) {
    throw InputError("--set {}: unknown control '{}'; {}", key, name,
                     suggest(name, vectorOf<std::string_view>(controls, &SceneControl::name)));
  }
  double share = 0;
  Setting(key, "", value).applyTo({&share, {"", "", 0, 1}});
  moveControl(scene, found - controls.begin(), share);
}

void setKey(Scene& scene, std::string_view key, std::string_view value) {
  const FoundKey found = [&] {
    try {
      return findKey(scene, key);
    } catch (const InputError& error) {
      throw InputError("--set {}: {}", key, error.what());
    }
  }();
  const Scene before = found.key == "name" ? scene : Scene();
  const Backdrop backdrop = scene.backdrop;
  Setting(key, found.part, value).applyTo(found.property);
  if (scene.backdrop != backdrop) {
    keepFootageLength(backdrop, scene);
  }
  if (!found.owner.layer && !found.owner.overlay) {
    return loadSong(scene);
  }
  requireOwnNames(scene, found.owner);
  makePathsAbsolute(scene);
  if (found.key == "name") {
    retargetControls(before, scene, matchByName(before.layers, scene.layers));
  }
}

}  // namespace

void applySetting(Scene& scene, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("--set {}: expected KEY=VALUE", setting);
  }
  const std::string_view key = trimmed(setting.substr(0, equals));
  const std::string_view value = trimmed(setting.substr(equals + 1));
  if (key.starts_with("control.")) {
    setControl(scene, key, value);
  } else {
    setKey(scene, key, value);
  }
  requireImageBudget(scene);
}

}  // namespace spindrift
