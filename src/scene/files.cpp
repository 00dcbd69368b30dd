#include "scene/files.hpp"

#include "scene/parameters.hpp"

namespace spindrift {

std::vector<Asset*> assetsOf(Scene& scene) {
  std::vector<Asset*> assets;
  forEachField(scene, [&](const Field& field) {
    if (Asset* const* asset = std::get_if<Asset*>(&field.member)) {
      assets.push_back(*asset);
    }
  });
  return assets;
}

void rewritePaths(Scene& scene, const std::function<std::string(const std::string&)>& rewrite) {
  forEachField(scene, [&](const Field& field) {
    if (field.holds == Holds::path || field.holds == Holds::font) {
      std::string& text = *std::get<std::string*>(field.member);
      const bool isPath = field.holds == Holds::font ? namesFontFile(text) : !text.empty();
      text = isPath ? rewrite(text) : text;
    }
  });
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
  }
  return files;
}

}  // namespace spindrift
