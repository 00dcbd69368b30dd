#include "scene/writer.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"
#include "scene/files.hpp"
#include "scene/patch.hpp"
#include "scene/reader.hpp"
#include "scene/show.hpp"
#include "scene/sidecars.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

/// `table` is the dotted name of the object's own table, with a final dot.
template <class Object>
std::string sectionsText(Object& object, Object defaults, std::string_view table,
                         const AssetNamer& nameAsset) {
  const std::vector<Section> sections = sectionsOf(object);
  const std::vector<Section> plain = sectionsOf(defaults);
  std::string text;
  for (std::size_t s = 0; s < sections.size(); ++s) {
    std::string lines;
    for (std::size_t f = 0; f < sections[s].properties.size(); ++f) {
      const Property& property = sections[s].properties[f];
      if (!sameValue(property.member, plain[s].properties[f].member)) {
        lines += fmt::format("{} = {}\n", property.spec.key, valueText(property, nameAsset));
      }
    }
    const bool headed = !lines.empty() && !sections[s].key.empty();
    text += headed ? fmt::format("\n[{}{}]\n{}", table, sections[s].key, lines) : lines;
  }
  return text;
}

template <class Part>
std::string tableText(Part& part, std::string_view key, std::span<const Kind> kinds,
                      const AssetNamer& nameAsset) {
  return fmt::format("[[layer.{}]]\nkind = {}\n{}", key, quotedText(kinds[part.kind].name),
                     sectionsText(part, defaultsFor(part), "", nameAsset));
}

template <class Part>
std::string partsText(const std::vector<Part>& parts, const AssetNamer& nameAsset) {
  std::string text;
  for (const Part& part : parts) {
    text += "\n" + partText(part, nameAsset);
  }
  return text;
}

std::string layerText(Layer& layer, const AssetNamer& nameAsset) {
  Layer defaults;
  defaults.name.clear();
  for (const auto& entry : layer.parameters) {
    defaults.parameters[entry.first] = NAN;  // NaN equals nothing, so every parameter is written.
  }
  defaults.count = layer.count;
  defaults.referenceCount = referenceCountOf(defaults);
  defaults.count = -1;  // A layer always states its name and count.
  return "\n[[layer]]\n" + sectionsText(layer, defaults, "layer.", nameAsset) +
         partsText(layer.forces, nameAsset) + partsText(layer.obstacles, nameAsset);
}

}  // namespace

std::string partText(Force force, const AssetNamer& nameAsset) {
  return tableText(force, "force", forceKinds(), nameAsset);
}

std::string partText(Obstacle obstacle, const AssetNamer& nameAsset) {
  return tableText(obstacle, "obstacle", obstacleKinds(), nameAsset);
}

std::string partText(Overlay overlay, const AssetNamer& nameAsset) {
  return "[[overlay]]\n" + sectionsText(overlay, {.name = ""}, "", nameAsset);
}

std::string rowText(const Move& move) {
  std::string text = fmt::format("key = {}\nvalues = [\n", quotedText(move.key));
  for (const auto& [seconds, value] : move.values) {
    text += fmt::format("  [{}, {}],\n", seconds, value);
  }
  return text + "]\n";
}

std::string rowText(Cue cue) {
  return sectionsText(cue, {cue.scene.empty() ? "?" : ""}, "", {});  // Its scene is always stated.
}

std::string rowText(Mapping mapping) { return sectionsText(mapping, {}, "", {}); }

std::string drivesText(const SceneControl& control) {
  std::string lines;
  for (const DrivenKey& driven : control.drives) {
    const bool plain = driven == DrivenKey{driven.key};
    lines += fmt::format(
        "  {{ key = {}{} }},\n", quotedText(driven.key),
        plain ? "" : fmt::format(", low = {}, high = {}", driven.low + 0, driven.high + 0));
  }
  return "[\n" + lines + "]";
}

std::string sceneText(Scene scene, const AssetNamer& nameAsset) {
  pinReferenceCounts(scene);
  // The size and the times are always stated beside a backdrop or cues, from which they would
  // follow.
  Scene defaults;
  defaults.size.x = scene.backdrop.file.image || isShow(scene) ? NAN : defaults.size.x;
  defaults.duration = scene.backdrop.file.video || isShow(scene) ? NAN : defaults.duration;
  defaults.poster = scene.backdrop.file.video ? NAN : defaults.poster;
  std::string text =
      fmt::format("format = {}\n{}", sceneFormat, sectionsText(scene, defaults, "", nameAsset));
  for (Layer& layer : scene.layers) {
    text += layerText(layer, nameAsset);
  }
  text += partsText(scene.overlays, nameAsset);
  for (const SceneControl& control : scene.controls) {
    text += fmt::format("\n[[control]]\nname = {}\ndrives = {}\n", quotedText(control.name),
                        drivesText(control));
  }
  for (const Cue& cue : scene.cues) {
    text += "\n[[cue]]\n" + rowText(cue);
  }
  for (const Mapping& mapping : scene.mappings) {
    text += "\n[[mapping]]\n" + rowText(mapping);
  }
  for (const Move& move : *scene.moves) {
    text += "\n[[move]]\n" + rowText(move);
  }
  return text;
}

void writeScene(const Scene& scene, const fs::path& path) { saveScene(scene, path, {}); }

SavedScene saveScene(const Scene& original, const fs::path& path, const SaveOptions& options) {
  const fs::path file = fs::weakly_canonical(fs::absolute(path));
  Sidecars sidecars(file, options.packs);
  Scene scene = original;
  sidecars.placeFilesOf(scene);
  const AssetNamer nameAsset = [&](const Asset& asset) { return sidecars.nameOf(asset); };
  const auto respell = [&](const std::string& name) {
    return options.packs ? name : sidecars.relative(assetPathIn(path, name));
  };
  const std::optional<std::string> patched =
      options.originalText.empty() ? std::nullopt
                                   : patchedText(options.originalText, scene, nameAsset, respell);
  const std::string text = patched ? *patched : sceneText(scene, nameAsset);
  const bool lostLayout = !options.originalText.empty() && !patched;
  const bool replaces = fs::is_regular_file(file);
  if (replaces && !options.originalText.empty() && readStartOf(file, text.size() + 1) == text) {
    return {sidecars.images(), sidecars.write(), text, lostLayout};
  }
  requireReplaceable(path, filesOf(original));
  if (replaces && (options.backsUp || lostLayout)) {
    sidecars.backUpUnless(text);
  }
  if (text.size() > maxSceneFileBytes) {
    throw InputError("{}: the scene would be over the limit of {}", path.string(),
                     formatBytes(maxSceneFileBytes));
  }
  parseScene(text, path.string(), [](const std::string&) { return Asset(); });
  PendingFile pending(file);
  pending.write(text);
  SavedScene saved{sidecars.images(), sidecars.write(), text, lostLayout};
  pending.commit();
  return saved;
}

}  // namespace spindrift
