#include "scene/reader.hpp"

#include <map>

#include "base/file.hpp"
#include "base/lists.hpp"
#include "image/decode.hpp"
#include "scene/audio.hpp"
#include "scene/backdrop.hpp"
#include "scene/builtin.hpp"
#include "scene/controls.hpp"
#include "scene/count.hpp"
#include "scene/files.hpp"
#include "scene/formulas.hpp"
#include "scene/moves.hpp"
#include "scene/show.hpp"
#include "scene/value_reader.hpp"
#include "scene/value_writer.hpp"
#include "video/frame_reader.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

/// `keys` lists the object's other allowed keys, which the caller reads.
void readSections(const Node& object, const std::vector<Section>& sections,
                  std::vector<std::string_view> keys, const AssetLoader& loadAsset) {
  for (std::size_t i = 1; i < sections.size(); ++i) {
    keys.push_back(sections[i].key);
  }
  for (const Section& section : sections) {
    if (const auto table = section.key.empty() ? object : object.find(section.key)) {
      readProperties(*table, section.properties, keys, loadAsset);
    }
    keys.clear();
  }
}

std::vector<Node> tablesOf(const Node& parent, std::string_view key, std::size_t most) {
  const std::optional<Node> tables = parent.find(key);
  if (tables && (*tables)->is_table()) {
    tables->refuse("this is a list, so its header takes double brackets: [[...]]");
  }
  return tables ? tables->items(0, most) : std::vector<Node>();
}

/// Reads the tables of `[[key]]`. `begin` makes an item with its defaults, and `read` fills it in.
template <class Item, class Begin, class Read>
void readList(const Node& parent, std::string_view key, std::size_t most, std::vector<Item>& list,
              Begin begin, Read read) {
  for (const Node& table : tablesOf(parent, key, most)) {
    Item item = begin(table);
    item.name = unusedName(item.name, list);
    const std::optional<Node> name = table.find("name");
    read(table.renamed(name ? (*name)->value_or(item.name) : item.name), item);
    if (unusedName(item.name, list) != item.name) {
      name.value_or(table).refuse(fmt::format("another {} is already named '{}'", key, item.name));
    }
    list.push_back(std::move(item));
  }
}

int readKind(const Node& table, std::span<const Kind> kinds) {
  return table.require("kind").choice(vectorOf<std::string_view>(kinds, &Kind::name));
}

/// Formula parameters have user-chosen names, so they must be created before their values are read.
void readParameterNames(const Node& table, Layer& layer) {
  if (!table->is_table() || table->as_table()->size() > maxParameters) {
    table.expected(fmt::format("a table of up to {} numbers", maxParameters));
  }
  for (const auto& [name, value] : *table->as_table()) {
    if (const std::string error = formula::parameterNameError(name); !error.empty()) {
      table.require(name).refuse(error);
    }
    layer.parameters.try_emplace(std::string(name));
  }
}

void checkCode(const Node& owner, const Layer& layer, formula::ResultType answer) {
  if (const std::optional<Node> code = owner.find("code")) {
    try {
      programOf(layer, (*code)->value_or(std::string()), answer);
    } catch (const formula::FormulaError& error) {
      code->refuse(error.what());
    }
  }
}

void readLayer(const Node& table, Layer& layer, const AssetLoader& loadAsset) {
  if (const std::optional<Node> parameters = table.find(parametersKey)) {
    readParameterNames(*parameters, layer);
  }
  readSections(table, sectionsOf(layer), {"force", "obstacle"}, loadAsset);
  const auto readPart = [&](const Node& node, auto& part) {
    readSections(node, sectionsOf(part), {"kind"}, loadAsset);
    checkCode(node, layer, formula::ResultType::vector);
  };
  for (const std::string_view key : gradientKeys) {
    if (const std::optional<Node> gradient = table.find(key)) {
      checkCode(*gradient, layer, formula::ResultType::number);
    }
  }
  readList(
      table, "force", kernel::maxForces, layer.forces,
      [](const Node& node) { return makeForce(readKind(node, forceKinds())); }, readPart);
  readList(
      table, "obstacle", kernel::maxObstacles, layer.obstacles,
      [](const Node& node) { return makeObstacle(readKind(node, obstacleKinds())); }, readPart);
}

void readControl(const Node& table, SceneControl& control) {
  readProperties(table, propertiesOf(control), {"drives"}, {});
  for (const Node& item : table.require("drives").items(1, maxDrivenKeys)) {
    readProperties(item, propertiesOf(control.drives.emplace_back()), {}, {});
    static_cast<void>(item.require("key"));
  }
}

void readShow(const Node& root, Scene& show) {
  for (const Node& table : tablesOf(root, "cue", maxCues)) {
    readSections(table, sectionsOf(show.cues.emplace_back()), {}, {});
    static_cast<void>(table.require("scene"));
  }
  for (const Node& table : tablesOf(root, "mapping", maxMappings)) {
    readSections(table, sectionsOf(show.mappings.emplace_back()), {}, {});
    static_cast<void>(std::pair(table.require("action"), table.require("control")));
  }
  if (isShow(show) && !root.find("duration")) {
    show.duration = std::min(lastStartOf(show) + lastCueSeconds, maxSeconds);
  }
}

/// Each value is read into `scene`, which checks it.
std::vector<Move> readMoves(const Node& root, Scene scene) {
  std::vector<Move> moves;
  for (const Node& table : tablesOf(root, "move", maxKeys)) {
    Move& move = moves.emplace_back();
    readProperties(table, {{&move.key, {"key", "", 1, 4 * maxNameBytes}}}, {"values"}, {});
    const Node key = table.require("key");
    const Property property = [&] {
      try {
        return movedProperty(scene, move.key);
      } catch (const InputError& error) {
        key.refuse(error.what());
      }
    }();
    double seconds = 0;
    for (const Node& pair : table.require("values").items(1, maxSceneFileBytes)) {
      const std::vector<Node> parts = pair.items(2, 2);
      readProperty(parts[0], {&seconds, {"time", "s", seconds, maxSeconds}}, {});
      readProperty(parts[1], property, {});
      move.values.emplace_back(seconds, valueText(property, {}));
    }
  }
  return moves;
}

Asset readAsset(const fs::path& path, Decode decode, const Progress& progress) {
  if (isModelFile(path)) {
    return {path,
            std::make_shared<const Image>(),
            {},
            decode == Decode::pixels ? std::make_shared<const ModelFile>(readModel(path, progress))
                                     : nullptr};
  }
  if (!isVideoFile(path)) {
    return {path, std::make_shared<const Image>(readImage(path, decode))};
  }
  auto video = std::make_shared<const Footage>(probeFootage(path));
  return {path,
          std::make_shared<const Image>(decode == Decode::pixels ? thumbnailOf(video) : Image()),
          video};
}

AssetLoader loaderFor(const fs::path& scene, Decode decode, const Progress& progress = {}) {
  return [scene, decode, progress, loaded = std::map<fs::path, Asset>(),
          pixels = std::size_t{0}](const std::string& name) mutable {
    const fs::path path = assetPathIn(scene, name);
    if (!loaded.contains(path)) {
      const Asset asset = readAsset(path, decode, progress);
      requireImageBudget(pixels += asset.image->size.area());
      loaded[path] = asset;
    }
    return loaded[path];
  };
}

}  // namespace

fs::path assetPathIn(const fs::path& scene, const std::string& name) {
  std::error_code unknown;
  const fs::path file = fs::absolute(scene);
  const fs::path besideName =
      (fs::weakly_canonical(file.parent_path(), unknown) / name).lexically_normal();
  const fs::path besideFile =
      (fs::weakly_canonical(file, unknown).parent_path() / name).lexically_normal();
  return fs::is_symlink(file, unknown) && !fs::exists(besideName, unknown) ? besideFile
                                                                           : besideName;
}

AssetLoader assetsIn(const fs::path& folder, const Progress& progress) {
  return loaderFor(fs::absolute(folder / ".") / "", Decode::pixels, progress);
}

Scene parseScene(std::string_view text, std::string_view origin, const AssetLoader& loadAsset) {
  const toml::table document = parseToml(text, origin);
  const Node root(document, origin, "");
  if (const auto format = root.find("format"); format && (*format)->value<int>() != sceneFormat) {
    format->expected(fmt::format("{}, the only format that this release reads", sceneFormat));
  }
  Scene scene;
  readSections(root, sectionsOf(scene),
               {"format", "layer", "overlay", "control", "move", "cue", "mapping"}, loadAsset);
  readShow(root, scene);
  scene.size = root.find("size") ? scene.size : defaultStageFor(scene.backdrop);
  scene.duration =
      root.find("duration") || isShow(scene) ? scene.duration : defaultDurationFor(scene.backdrop);
  scene.poster = root.find("poster") ? scene.poster : posterWithin(scene);
  readList(
      root, "overlay", maxOverlays, scene.overlays, [](const Node&) { return Overlay(); },
      [&](const Node& table, Overlay& overlay) {
        readSections(table, sectionsOf(overlay), {}, loadAsset);
      });
  readList(
      root, "layer", maxLayers, scene.layers, [](const Node&) { return Layer(); },
      [&](const Node& table, Layer& layer) { readLayer(table, layer, loadAsset); });
  readList(
      root, "control", maxControls, scene.controls, [](const Node&) { return SceneControl(); },
      readControl);
  pinReferenceCounts(scene);
  if (root.find("move")) {
    scene.moves = Shared(readMoves(root, scene));
  }
  if (const std::string error = showError(scene); !error.empty()) {
    throw InputError("{}: {}", origin, error);
  }
  return scene;
}

Layer parseLayerParts(std::string_view text, std::string_view origin,
                      const AssetLoader& loadAsset) {
  const toml::table document = parseToml(text, origin);
  Layer layer;
  readLayer(Node(document, origin, "").require("layer"), layer, loadAsset);
  return layer;
}

Scene parseSceneFile(std::string_view text, const fs::path& path, const Progress& progress) {
  // A first pass finds errors and oversized images before the slow work of decoding.
  parseScene(text, path.string(), loaderFor(path, Decode::sizeOnly));
  Scene scene = parseScene(text, path.string(), loaderFor(path, Decode::pixels, progress));
  rewritePaths(scene, [&](const std::string& name) { return assetPathIn(path, name).string(); });
  if (isShow(scene) && !parseToml(text, {}).contains("size")) {
    scene.size = defaultStageOfShow(scene);
  }
  loadSong(scene, progress);
  return scene;
}

Scene outlineOf(const std::string& source) {
  if (!namesSceneFile(source)) {
    return builtinOutline(source);
  }
  Scene scene =
      parseScene(readFile(source, maxSceneFileBytes), source, loaderFor(source, Decode::sizeOnly));
  rewritePaths(scene, [&](const std::string& name) { return assetPathIn(source, name).string(); });
  return scene;
}

glm::dvec2 defaultStageOfShow(const Scene& show) {
  try {
    return outlineOf(show.cues.front().scene).size;
  } catch (const InputError&) {
    return show.size;  // The cue is reported as broken, or is no scene file.
  }
}

Scene readScene(const fs::path& path) {
  return parseSceneFile(readFile(path, maxSceneFileBytes), path);
}

}  // namespace spindrift
