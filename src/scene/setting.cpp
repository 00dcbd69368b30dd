#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/audio.hpp"
#include "scene/files.hpp"
#include "scene/value_reader.hpp"
#include "scene/value_writer.hpp"

namespace spindrift {

namespace {

/// Walks a setting's dotted path from the left.
class Setting {
 public:
  Setting(std::string_view key, std::string_view value) : key_(key), rest_(key), value_(value) {}

  /// Consumes `word` if the path continues with it. A layer's or force's name may contain dots.
  bool take(std::string_view word) {
    if (!startsWith(word)) {
      return false;
    }
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    return true;
  }

  template <class Named>
  Named& takeNamed(std::vector<Named>& list, std::string_view what) {
    Named* longest = nullptr;
    std::vector<std::string_view> names;
    for (Named& item : list) {
      names.push_back(item.name);
      if (startsWith(item.name) &&
          (longest == nullptr || item.name.size() > longest->name.size())) {
        longest = &item;
      }
    }
    if (longest == nullptr) {
      refuseUnknown(what, names);
    }
    take(longest->name);
    return *longest;
  }

  /// `known` lists the object's other keys, for the error message.
  void applyTo(const std::vector<Section>& sections, std::vector<std::string_view> known) {
    const Section* section = &sections.front();
    for (const Section& inner : std::span(sections).subspan(1)) {
      known.push_back(inner.key);
      if (take(inner.key)) {
        section = &inner;
        known.clear();
        break;
      }
    }
    for (const Property& property : section->properties) {
      if (take(property.spec.key)) {
        return applyTo(property);
      }
      known.push_back(property.spec.key);
    }
    refuseUnknown("key", known);
  }

 private:
  [[nodiscard]] bool startsWith(std::string_view word) const {
    return rest_.starts_with(word) && (rest_.size() == word.size() || rest_[word.size()] == '.');
  }

  [[noreturn]] void refuseUnknown(std::string_view what,
                                  std::span<const std::string_view> known) const {
    if (rest_.empty()) {
      throw InputError("--set {}: this holds several values, so add the {} to set; {}", key_, what,
                       suggest("", known));
    }
    const std::string_view word = rest_.substr(0, rest_.find('.'));
    throw InputError("--set {}: unknown {} '{}'; {}", key_, what, word, suggest(word, known));
  }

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
    const bool needsRange = !document["value"].is_table() || rest_ == "min" || rest_ == "max";
    if (needsRange && !document["value"]["min"]) {
      document = parseToml(fmt::format("value = {{ min = {0}, max = {0} }}", present), "--set");
    }
    toml::table* table = document["value"].as_table();
    const std::size_t dot = rest_.rfind('.');
    if (dot != std::string_view::npos) {
      table = table->at_path(rest_.substr(0, dot)).as_table();
    }
    if (table == nullptr) {
      throw InputError("--set {}: the value has no part '{}'; set it whole", key_, rest_);
    }
    table->insert_or_assign(rest_.substr(dot + 1), *parsedValue(rest_ == "code").get("value"));
    return document;
  }

  void applyTo(const Property& property) const {
    const bool isText = std::holds_alternative<std::string*>(property.member) ||
                        std::holds_alternative<Asset*>(property.member);
    if (isText && !rest_.empty()) {
      refuseUnknown("key", {});
    }
    const toml::table document = rest_.empty() ? parsedValue(isText) : patchedValue(property);
    const std::string_view path =
        key_.substr(0, key_.size() - rest_.size() - (rest_.empty() ? 0 : 1));
    readProperty(Node(*document.get("value"), "", std::string(path)), property, assetsIn("."));
  }

  std::string_view key_;
  std::string_view rest_;
  std::string_view value_;
};

template <class Named>
void applyInList(Setting& setting, std::vector<Named>& list, std::string_view what) {
  Named& item = setting.takeNamed(list, what);
  if constexpr (std::is_same_v<Named, Layer>) {
    if (setting.take("force")) {
      return applyInList(setting, item.forces, "force");
    }
    if (setting.take("obstacle")) {
      return applyInList(setting, item.obstacles, "obstacle");
    }
    setting.applyTo(sectionsOf(item), {"force", "obstacle"});
  } else {
    setting.applyTo(sectionsOf(item), {});
  }
  if (std::ranges::count(list, item.name, &Named::name) > 1) {
    throw InputError("--set: another {} is already named '{}'", what, item.name);
  }
}

}  // namespace

void applySetting(Scene& scene, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("--set {}: expected KEY=VALUE", setting);
  }
  Setting path(trimmed(setting.substr(0, equals)), trimmed(setting.substr(equals + 1)));
  if (path.take("layer")) {
    applyInList(path, scene.layers, "layer");
    makePathsAbsolute(scene);
  } else {
    path.applyTo(sectionsOf(scene), {"layer"});
    loadSong(scene);
  }
  requireImageBudget(scene);
}

}  // namespace spindrift
