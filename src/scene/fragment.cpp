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
  const Node first = row.require("keys").items(1, maxKeys).front().require("value");
  const Arity arity = first->is_array()
                          ? first->as_array()->size() == 2 ? Arity::vector : Arity::color
                      : first->is_string() ? Arity::color
                                           : Arity::number;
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
  for (const Force& force : fragment.forces) {
    text += (text.empty() ? "" : "\n") + partText(force);
  }
  for (const Obstacle& obstacle : fragment.obstacles) {
    text += (text.empty() ? "" : "\n") + partText(obstacle);
  }
  return text;
}

Fragment parseFragment(std::string_view text, const AssetLoader& loadAsset) {
  if (text.size() > maxSceneFileBytes) {
    throw InputError("the clipboard is over the limit of {}", formatBytes(maxSceneFileBytes));
  }
  const bool mayBeOurs = text.find("layer") != std::string_view::npos ||
                         text.find("keyframes") != std::string_view::npos;
  const toml::table document = mayBeOurs ? parseToml(text, clipboardName) : toml::table();
  Fragment fragment;
  if (const toml::table* rows = document["keyframes"].as_table()) {
    for (const auto& [name, row] : *rows) {
      fragment.keyframes[std::string(name)] =
          readCopiedKeys(Node(row, clipboardName, std::string(name)));
    }
  } else if (document["layer"].is_table()) {
    Layer parts = parseLayerParts(text, clipboardName);
    fragment = {
        {}, std::move(parts.forces), std::move(parts.obstacles), std::move(parts.parameters)};
  } else if (document.contains("layer")) {
    fragment.layers = parseScene(text, clipboardName, loadAsset).layers;
  }
  if (fragment.layers.empty() && fragment.forces.empty() && fragment.obstacles.empty() &&
      fragment.keyframes.empty()) {
    throw InputError("the clipboard holds no layer, force, obstacle or keyframes");
  }
  return fragment;
}

}  // namespace spindrift
