#include "scene/writer.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "image/png.hpp"
#include "scene/count.hpp"
#include "scene/files.hpp"
#include "scene/patch.hpp"
#include "scene/reader.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxPackedFileBytes = std::size_t{1} << 30;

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
  for (const auto& entry : layer.parameters) {
    defaults.parameters[entry.first] = NAN;  // NaN equals nothing, so every parameter is written.
  }
  defaults.count = layer.count;
  defaults.referenceCount = referenceCountOf(defaults);
  defaults.count = -1;  // A layer always states its name and count.
  return "\n[[layer]]\n" + sectionsText(layer, defaults, "layer.", nameAsset) +
         partsText(layer.forces, "force", forceKinds()) +
         partsText(layer.obstacles, "obstacle", obstacleKinds());
}

/// Collects the files to write beside a scene, under names that overwrite nothing.
class Sidecars {
 public:
  /// Returns `wanted` or a numbered variant. An existing file with the same bytes is reused.
  fs::path place(const fs::path& wanted, const std::string& bytes) {
    for (int number = 1;; ++number) {
      fs::path path = wanted;
      if (number > 1) {
        path.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
      }
      std::error_code none;
      if (!fs::exists(fs::symlink_status(path, none))) {
        if (files_.try_emplace(path, bytes).first->second == bytes) {
          return path;
        }
      } else if (!fs::is_symlink(path) && fs::file_size(path, none) == bytes.size() &&
                 readFile(path, bytes.size()) == bytes) {
        return path;
      }
    }
  }

  void write() const {
    for (const auto& [path, bytes] : files_) {
      writeFile(path, bytes);
    }
  }

 private:
  std::map<fs::path, std::string> files_;
};

/// The names under which one scene file refers to its images, its fonts and its song.
class AssetNames {
 public:
  AssetNames(fs::path scene, bool packs, Sidecars& sidecars)
      : scene_(std::move(scene)), packs_(packs), sidecars_(sidecars) {}

  const std::string& of(const Asset& asset) {
    std::string& name = names_[{asset.path, asset.image.get()}];
    return name = name.empty() ? relative(images_.emplace_back(fileFor(asset))) : name;
  }
  [[nodiscard]] const std::vector<fs::path>& images() const { return images_; }
  std::string ofFile(const fs::path& file) {
    return relative(fs::is_regular_file(file) ? packed(file, maxPackedFileBytes) : file);
  }

  /// Copies the fonts that a text uses into one folder, and points `type.folder` at it.
  void packFonts(const std::string& text, TypeStyle& type) {
    std::vector<fs::path> files = fontUseOf(text, type).files;
    std::erase(files, fs::path(type.font));
    const auto isPacked = [&](const fs::path& file) {
      return file.parent_path() == type.folder && isInside(file);
    };
    if (!files.empty() && std::ranges::all_of(files, isPacked)) {
      return;
    }
    std::string name;
    for (const fs::path& file : files) {
      name += name.size() < 100 ? (name.empty() ? "" : "+") + file.stem().string() : "";
    }
    const fs::path folder = scene_.parent_path() / "fonts" / name;
    for (const fs::path& file : files) {
      sidecars_.place(folder / file.filename(), readFile(file, maxPackedFileBytes));
    }
    type.folder = files.empty() ? "" : folder.string();
  }

  [[nodiscard]] std::string relative(const fs::path& file) const {
    return file.lexically_proximate(scene_.parent_path()).generic_string();
  }

 private:
  fs::path fileFor(const Asset& asset) {
    if (!fs::exists(asset.path)) {
      const Image& image = *asset.image;
      return sidecars_.place(fs::path(scene_).replace_extension(image.svg ? ".svg" : ".png"),
                             image.svg ? *image.svg : encodePng(image));
    }
    return packed(asset.path, maxImageFileBytes);
  }

  [[nodiscard]] bool isInside(const fs::path& file) const {
    // A file on another drive has no relative path.
    const fs::path fromScene = relative(file);
    return fs::canonical(file) == file && fromScene.is_relative() && *fromScene.begin() != "..";
  }

  fs::path packed(const fs::path& file, std::size_t mostBytes) {
    return packs_ && !isInside(file)
               ? sidecars_.place(scene_.parent_path() / file.filename(), readFile(file, mostBytes))
               : file;
  }

  fs::path scene_;
  bool packs_;
  Sidecars& sidecars_;
  std::map<std::pair<fs::path, const Image*>, std::string> names_;
  std::vector<fs::path> images_;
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

void writeScene(const Scene& scene, const fs::path& path) { saveScene(scene, path, {}); }

std::vector<fs::path> saveScene(const Scene& original, const fs::path& path,
                                const SaveOptions& options) {
  const fs::path file = fs::weakly_canonical(fs::absolute(path));
  Sidecars sidecars;
  AssetNames names(file, options.packs, sidecars);
  Scene scene = original;
  for (Layer& layer : scene.layers) {
    if (options.packs && layer.emitter.shape == kernel::emitText) {
      names.packFonts(layer.emitter.text, layer.emitter.type);
    }
  }
  rewritePaths(scene, [&](const std::string& name) { return names.ofFile(fs::absolute(name)); });
  const AssetNamer nameAsset = [&](const Asset& asset) { return names.of(asset); };
  const auto respell = [&](const std::string& name) {
    return options.packs ? name : names.relative(assetPathIn(path, name));
  };
  const std::optional<std::string> patched =
      options.layout.empty() ? std::nullopt
                             : patchedText(options.layout, scene, nameAsset, respell);
  const std::string text = patched ? *patched : sceneText(scene, nameAsset);
  const bool replaces = !options.layout.empty() && fs::is_regular_file(file);
  if (replaces && readStartOf(file, maxSceneFileBytes) == text) {
    sidecars.write();
    return names.images();
  }
  if (replaces && !patched) {
    sidecars.place(fs::path(file) += ".bak", options.layout);
  }
  requireReplaceable(path, filesOf(original));
  if (text.size() > maxSceneFileBytes) {
    throw InputError("{}: the scene would be over the limit of {}", path.string(),
                     formatBytes(maxSceneFileBytes));
  }
  parseScene(text, path.string(), [](const std::string&) { return Asset(); });
  PendingFile pending(file);
  pending.write(text);
  sidecars.write();
  pending.commit();
  return names.images();
}

}  // namespace spindrift
