#include "scene/writer.hpp"

#include <map>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "image/png.hpp"
#include "scene/count.hpp"
#include "scene/reader.hpp"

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
    for (std::size_t f = 0; f < sections[s].fields.size(); ++f) {
      const Field& field = sections[s].fields[f];
      if (!sameValue(field.member, plain[s].fields[f].member)) {
        lines += fmt::format("{} = {}\n", field.spec.key, valueText(field, nameAsset));
      }
    }
    const bool headed = !lines.empty() && !sections[s].key.empty();
    text += headed ? fmt::format("\n[{}{}]\n{}", table, sections[s].key, lines) : lines;
  }
  return text;
}

template <class Part>
std::string partsText(std::vector<Part>& parts, std::string_view key, std::span<const Kind> kinds) {
  std::string text;
  for (Part& part : parts) {
    text += fmt::format("\n[[layer.{}]]\nkind = {}\n{}", key, quotedText(kinds[part.kind].name),
                        sectionsText(part, defaultsFor(part), "", {}));
  }
  return text;
}

std::string layerText(Layer& layer, const AssetNamer& nameAsset) {
  Layer defaults;
  defaults.name.clear();
  defaults.count = layer.count;
  defaults.referenceCount = referenceCountOf(defaults);
  defaults.count = -1;  // A layer always states its name and count.
  return "\n[[layer]]\n" + sectionsText(layer, defaults, "layer.", nameAsset) +
         partsText(layer.forces, "force", forceKinds()) +
         partsText(layer.obstacles, "obstacle", obstacleKinds());
}

/// Picks files beside a scene for the images that have none, and writes them when told.
class Sidecars {
 public:
  explicit Sidecars(fs::path scene) : scene_(std::move(scene)) {}

  fs::path place(const Image& image) {
    const std::string png = encodePng(image);
    for (int number = 1;; ++number) {
      fs::path path = scene_;
      path.replace_extension();
      path += number == 1 ? ".png" : fmt::format("-{}.png", number);
      if (files_.contains(path) ? files_[path] == png : !fs::exists(path) || holds(path, png)) {
        files_[path] = png;
        return path;
      }
    }
  }

  void write() const {
    for (const auto& [path, png] : files_) {
      writeFile(path, png);
    }
  }

 private:
  static bool holds(const fs::path& path, const std::string& bytes) {
    std::error_code unreadable;
    return fs::file_size(path, unreadable) == bytes.size() && readFile(path, bytes.size()) == bytes;
  }

  fs::path scene_;
  std::map<fs::path, std::string> files_;
};

}  // namespace

std::string sceneText(Scene scene, const AssetNamer& nameAsset) {
  pinReferenceCounts(scene);
  std::string text =
      fmt::format("format = {}\n{}", sceneFormat, sectionsText(scene, Scene(), "", nameAsset));
  for (Layer& layer : scene.layers) {
    text += layerText(layer, nameAsset);
  }
  return text;
}

void writeScene(const Scene& scene, const fs::path& path) {
  const fs::path file = fs::absolute(path).lexically_normal();
  Sidecars sidecars(file);
  const std::string text = sceneText(scene, [&](const Asset& asset) {
    const fs::path image = fs::exists(asset.path) ? asset.path : sidecars.place(*asset.image);
    return image.lexically_proximate(file.parent_path()).generic_string();
  });
  if (text.size() > maxSceneFileBytes) {
    throw InputError("{}: the scene would be over the limit of {}", path.string(),
                     formatBytes(maxSceneFileBytes));
  }
  parseScene(text, path.string(), [](const std::string&) { return Asset(); });
  PendingFile pending(file);
  pending.write(text);
  sidecars.write();
  pending.commit();
}

}  // namespace spindrift
