#include "scene/patch.hpp"

#include "base/error.hpp"
#include "scene/count.hpp"
#include "scene/formulas.hpp"
#include "scene/matching.hpp"
#include "scene/show.hpp"
#include "scene/toml_editor.hpp"
#include "scene/writer.hpp"

namespace spindrift {

namespace {

std::string firstLineOf(const Layer& layer) { return "name = " + quotedText(layer.name); }
std::string firstLineOf(const Force& force) {
  return "kind = " + quotedText(forceKinds()[force.kind].name);
}
std::string firstLineOf(const Obstacle& obstacle) {
  return "kind = " + quotedText(obstacleKinds()[obstacle.kind].name);
}

std::string firstLineOf(const Overlay& overlay) { return "name = " + quotedText(overlay.name); }

/// A control must drive a key, so a new one gets its keys at once.
std::string firstLineOf(const SceneControl& control) { return "drives = " + drivesText(control); }

template <class Row>
std::string linesOf(const Row& row) {
  const std::string text = rowText(row);
  return text.substr(0, text.size() - 1);
}

std::string spelling(const Asset& asset) { return asset.path.generic_string(); }

class Patcher {
 public:
  Patcher(const std::string& text, const AssetNamer& nameAsset, AssetLoader spellAsset)
      : editor_(text), nameAsset_(nameAsset), spellAsset_(std::move(spellAsset)) {}

  std::optional<std::string> textFor(Scene& wanted) {
    const Scene original = whole();
    std::vector<Move> moves = *wanted.moves;
    setRows("move", *original.moves, moves, &Move::values);
    hasMoves_ = !moves.empty();
    rearrange({"layer"}, original.layers, wanted.layers);
    const Scene layered = written();
    for (std::size_t i = 0; i < wanted.layers.size(); ++i) {
      rearrange({"layer", i, "force"}, layered.layers.at(i).forces, wanted.layers[i].forces);
      rearrange({"layer", i, "obstacle"}, layered.layers.at(i).obstacles,
                wanted.layers[i].obstacles);
    }
    rearrange({"overlay"}, layered.overlays, wanted.overlays);
    rearrange({"control"}, layered.controls, wanted.controls);
    setControls(written().controls, wanted.controls);
    setRows("cue", layered.cues, wanted.cues, &Cue::scene);
    setRows("mapping", layered.mappings, wanted.mappings, &Mapping::action);
    if (isShow(wanted) && layered.cues.at(0).scene != wanted.cues[0].scene) {
      // An omitted size would follow the first cue.
      const std::string size = valueText({&wanted.size, {.arity = Arity::vector}}, {});
      editor_.set({"size"}, "0", size);
    }
    // An omitted reference_count is derived from the count, so it is compared in a second pass.
    for (const bool derived : {false, true}) {
      Scene scene = written();
      derived_ = derived;
      setProperties({}, scene, wanted);
      setEach({"layer"}, scene.layers, wanted.layers);
      setEach({"overlay"}, scene.overlays, wanted.overlays);
    }
    return sceneText(whole(), spelling) == sceneText(wanted, nameAsset_)
               ? std::optional(editor_.text())
               : std::nullopt;
  }

 private:
  [[nodiscard]] Scene whole() const { return parseScene(editor_.text(), "scene", spellAsset_); }

  /// It leaves out the moves, which are invalid until their keys are there.
  [[nodiscard]] Scene written() const {
    if (!hasMoves_) {
      return whole();
    }
    TomlEditor copy(editor_.text());
    copy.rearrange({"move"}, {});
    return parseScene(copy.text(), "scene", spellAsset_);
  }

  template <class Item>
  void rearrange(const TomlPath& list, const std::vector<Item>& present,
                 const std::vector<Item>& wanted) {
    std::vector<TomlEditor::Item> items;
    bool moves = present.size() != wanted.size();
    for (const std::optional<std::size_t> old : matchByName(present, wanted)) {
      moves = moves || old != items.size();
      items.push_back({old, firstLineOf(wanted[items.size()])});
    }
    if (!moves) {
      return;
    }
    editor_.rearrange(list, items);
    // An unnamed item's default name depends on its position, so moving it could change the name.
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const bool plain = items[i].firstLine.ends_with(" " + quotedText(wanted[i].name));
      if (!plain) {
        editor_.set(list / i / "name", items[i].old ? quotedText(present[*items[i].old].name) : "0",
                    quotedText(wanted[i].name));
      }
    }
  }

  /// For tables without names. An unchanged one keeps its text, and so does one whose `kind` is.
  template <class Item>
  void setRows(const std::string& list, std::vector<Item> present, std::vector<Item>& wanted,
               auto Item::*kind) {
    if (present == wanted) {
      return;
    }
    std::vector<TomlEditor::Item> items(wanted.size());
    std::vector<bool> taken(present.size());
    for (const bool whole : {true, false}) {
      for (std::size_t i = 0; i < wanted.size(); ++i) {
        for (std::size_t old = 0; old < present.size() && !items[i].old; ++old) {
          if (!taken[old] &&
              (whole ? present[old] == wanted[i] : present[old].*kind == wanted[i].*kind)) {
            items[i].old = old;
            taken[old] = true;
          }
        }
        items[i].firstLine = items[i].old ? "" : linesOf(wanted[i]);
      }
    }
    editor_.rearrange({list}, items);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (items[i].old) {
        setRow(TomlPath{list} / i, present[*items[i].old], wanted[i]);
      }
    }
  }

  void setRow(const TomlPath& path, Mapping& present, Mapping& wanted) {
    setProperties(path, present, wanted);
  }

  void setRow(const TomlPath& path, const Move& present, const Move& wanted) {
    if (present.key != wanted.key) {
      editor_.set(path / "key", quotedText(present.key), quotedText(wanted.key));
    }
  }

  /// No value of `at` means that a cue waits, so the key is removed for that.
  void setRow(const TomlPath& path, Cue& present, Cue& wanted) {
    if (wanted.at == Cue::waits && std::exchange(present.at, Cue::waits) != Cue::waits) {
      editor_.remove(path / "at");
    }
    setProperties(path, present, wanted);
  }

  void setControls(const std::vector<SceneControl>& present,
                   const std::vector<SceneControl>& wanted) {
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (present.at(i).name != wanted[i].name) {
        editor_.set({"control", i, "name"}, quotedText(present[i].name),
                    quotedText(wanted[i].name));
      }
      if (present[i].drives != wanted[i].drives) {
        editor_.set({"control", i, "drives"}, drivesText(present[i]), drivesText(wanted[i]));
      }
    }
  }

  /// Writes a table as one value. This is for formula parameters, whose set of keys can change.
  void setWhole(const TomlPath& table, const Section& before, const Section& after) {
    const auto textOf = [](const Section& section) {
      std::string text;
      for (const Property& property : section.properties) {
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", property.spec.key,
                            valueText(property, {}));
      }
      return "{ " + text + " }";
    };
    if (textOf(before) != textOf(after)) {
      editor_.set(table, textOf(before), textOf(after));
    }
  }

  template <class Object>
  void setProperties(const TomlPath& path, Object& present, Object& wanted) {
    const std::vector<Section> before = sectionsOf(present);
    const std::vector<Section> after = sectionsOf(wanted);
    for (std::size_t s = 0; s < after.size(); ++s) {
      const TomlPath table = after[s].key.empty() ? path : path / std::string(after[s].key);
      if (after[s].key == parametersKey) {
        setWhole(table, before[s], after[s]);
        continue;
      }
      for (std::size_t f = 0; f < after[s].properties.size(); ++f) {
        const Property& property = after[s].properties[f];
        const std::string was = valueText(before[s].properties.at(f), spelling);
        const std::string value = valueText(property, nameAsset_);
        if (was != value && (derived_ || property.spec.key != "reference_count")) {
          editor_.set(table / std::string(property.spec.key), was, value);
        }
      }
    }
  }

  template <class Item>
  void setEach(const TomlPath& list, std::vector<Item>& present, std::vector<Item>& wanted) {
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      setProperties(list / i, present.at(i), wanted[i]);
      if constexpr (std::is_same_v<Item, Layer>) {
        setEach(list / i / "force", present[i].forces, wanted[i].forces);
        setEach(list / i / "obstacle", present[i].obstacles, wanted[i].obstacles);
      }
    }
  }

  TomlEditor editor_;
  const AssetNamer& nameAsset_;
  AssetLoader spellAsset_;
  bool derived_ = false;
  bool hasMoves_ = false;
};

}  // namespace

std::optional<std::string> patchedText(
    const std::string& text, Scene scene, const AssetNamer& nameAsset,
    const std::function<std::string(const std::string&)>& respell) {
  pinReferenceCounts(scene);
  // Only the backdrop's content matters here, because the defaults of some keys follow from it.
  const Asset backdrop = scene.backdrop.file;
  const auto spellAsset = [&](const std::string& name) {
    const bool isBackdrop = backdrop.image && respell(name) == nameAsset(backdrop);
    return isBackdrop ? Asset{respell(name), backdrop.image, backdrop.video}
                      : Asset{respell(name), std::make_shared<Image>()};
  };
  try {
    return Patcher(text, nameAsset, spellAsset).textFor(scene);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

}  // namespace spindrift
