#include "scene/files.hpp"

#include "base/file.hpp"
#include "image/png.hpp"
#include "scene/show.hpp"

namespace spindrift {

std::vector<Asset*> assetsOf(Scene& scene) {
  std::vector<Asset*> assets;
  forEachProperty(scene, [&](const Property& property) {
    if (Asset* const* asset = std::get_if<Asset*>(&property.member)) {
      assets.push_back(*asset);
    }
  });
  return assets;
}

std::span<const std::filesystem::path> companionsOf(const Asset& asset) {
  return asset.model ? std::span(asset.model->model.companions)
                     : std::span<const std::filesystem::path>();
}

AssetBytes bytesOf(const Asset& asset) {
  return asset.model        ? AssetBytes{".glb", asset.model->bytes}
         : asset.image->svg ? AssetBytes{".svg", *asset.image->svg}
                            : AssetBytes{".png", encodePng(*asset.image)};
}

void forgetFile(Asset& asset) {
  if (asset.model) {
    asset.model = std::make_shared<ModelFile>(
        asset.model->model, readFile(asset.path, std::filesystem::file_size(asset.path)));
  }
  asset.path.clear();
}

void rewritePaths(Scene& scene, const std::function<std::string(const std::string&)>& rewrite) {
  forEachProperty(scene, [&](const Property& property) {
    if (property.textKind == TextKind::path || property.textKind == TextKind::font) {
      std::string& text = *std::get<std::string*>(property.member);
      const bool isPath = property.textKind == TextKind::font ? namesFontFile(text) : !text.empty();
      text = isPath ? rewrite(text) : text;
    }
  });
  for (Cue& cue : scene.cues) {
    if (namesSceneFile(cue.scene)) {
      cue.scene = rewrite(cue.scene);
      // A file that is named like a built-in scene must not turn into that one.
      cue.scene = namesSceneFile(cue.scene) ? cue.scene : "./" + cue.scene;
    }
  }
}

void makePathsAbsolute(Scene& scene) {
  rewritePaths(scene, [](const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
  });
}

std::vector<std::filesystem::path> filesOf(Scene scene) {
  std::vector<std::filesystem::path> files;
  rewritePaths(scene, [&](const std::string& path) { return files.emplace_back(path).string(); });
  for (const Asset* asset : assetsOf(scene)) {
    if (!asset->path.empty()) {
      files.push_back(asset->path);
    }
    for (const std::filesystem::path& name : companionsOf(*asset)) {
      files.push_back(asset->path.parent_path() / name);
    }
  }
  return files;
}

}  // namespace spindrift
