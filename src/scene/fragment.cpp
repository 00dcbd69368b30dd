#include "scene/fragment.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/formulas.hpp"
#include "scene/value_reader.hpp"
#include "scene/writer.hpp"

namespace spindrift {

namespace {

constexpr std::string_view clipboardName = "the clipboard";

/// Keys are clamped to the limits of the row that they are pasted into.
Property unlimited(Track& track, Arity arity) { return {&track, {"", "", -1e9, 1e9, "", arity}}; }

CopiedKeys readCopiedKeys(const Node& row) {
  Arity arity = Arity::number;
  for (const Node& key : row.require("keys").items(1, maxKeys)) {
    const Node value = key.require("value");
    const std::size_t parts = value->is_array()    ? value->as_array()->size()
                              : value->is_string() ? 4
                                                   : 1;
    arity = std::max(arity, static_cast<Arity>(std::min<std::size_t>(parts, 4)));
  }
  Track track;
  readProperty(row, unlimited(track, arity), {});
  return {std::move(track.keys), arity};
}

}  // namespace

std::string fragmentText(const Fragment& fragment, const AssetNamer& nameAsset) {
  if (!fragment.layers.empty()) {
    const std::string text = sceneText({.layers = fragment.layers}, nameAsset);
    return text.substr(text.find("[[layer]]"));
  }
  std::string text = !fragment.keyframes.empty()    ? "[keyframes]\n"
                     : !fragment.parameters.empty() ? fmt::format("[layer.{}]\n", parametersKey)
                                                    : "";
  for (const auto& [row, copied] : fragment.keyframes) {
    Track track;
    track.keys = copied.keys;
    text +=
        fmt::format("{} = {}\n", quotedText(row), valueText(unlimited(track, copied.arity), {}));
  }
  for (auto [name, track] : fragment.parameters) {
    text += fmt::format("{} = {}\n", name, valueText(unlimited(track, Arity::number), {}));
  }
  const auto addParts = [&](const auto& parts) {
    for (const auto& part : parts) {
      text += (text.empty() ? "" : "\n") + partText(part, nameAsset);
    }
  };
  addParts(fragment.forces);
  addParts(fragment.obstacles);
  addParts(fragment.overlays);
  return text;
}

Fragment parseFragment(std::string_view text, const AssetLoader& loadAsset) {
  if (text.size() > maxSceneFileBytes) {
    throw InputError("the clipboard is over the limit of {}", formatBytes(maxSceneFileBytes));
  }
  const bool mayBeOurs = text.find("layer") != std::string_view::npos ||
                         text.find("overlay") != std::string_view::npos ||
                         text.find("keyframes") != std::string_view::npos;
  const toml::table document = mayBeOurs ? parseToml(text, clipboardName) : toml::table();
  Fragment fragment;
  if (const toml::table* rows = document["keyframes"].as_table()) {
    for (const auto& [name, row] : *rows) {
      fragment.keyframes[std::string(name)] =
          readCopiedKeys(Node(row, clipboardName, std::string(name)));
    }
  } else if (document["layer"].is_table()) {
    Layer parts = parseLayerParts(text, clipboardName, loadAsset);
    fragment = {
        {}, std::move(parts.forces), std::move(parts.obstacles), std::move(parts.parameters)};
  } else if (document.contains("layer")) {
    fragment.layers = parseScene(text, clipboardName, loadAsset).layers;
  } else if (document.contains("overlay")) {
    fragment.overlays = parseScene(text, clipboardName, loadAsset).overlays;
  }
  if (fragment.layers.empty() && fragment.forces.empty() && fragment.obstacles.empty() &&
      fragment.overlays.empty() && fragment.keyframes.empty()) {
    throw InputError("the clipboard holds no layer, force, obstacle, overlay or keyframes");
  }
  return fragment;
}

}  // namespace spindrift
