#include "scene/builtin.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/resources.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "scene/reader.hpp"

namespace spindrift {

namespace {

constexpr std::string_view folder = "scenes/";
constexpr std::string_view extension = ".toml";

Asset builtinAsset(const std::string& name) {
  return {{}, std::make_shared<const Image>(decodeImage(resource(std::string(folder) + name)))};
}

}  // namespace

std::vector<std::string_view> builtinSceneNames() {
  std::vector<std::string_view> names;
  for (const Resource& file : resources()) {
    if (file.name.starts_with(folder) && file.name.ends_with(extension)) {
      names.push_back(
          file.name.substr(folder.size(), file.name.size() - folder.size() - extension.size()));
    }
  }
  std::sort(names.begin(), names.end(), [](std::string_view a, std::string_view b) {
    return std::pair(a != defaultSceneName, a) < std::pair(b != defaultSceneName, b);
  });
  return names;
}

Scene builtinScene(std::string_view name) {
  const std::vector<std::string_view> names = builtinSceneNames();
  if (std::find(names.begin(), names.end(), name) == names.end()) {
    throw InputError("{}: no such file or built-in scene; {}", name, suggest(name, names));
  }
  const std::string file = fmt::format("{}{}{}", folder, name, extension);
  return parseScene(resource(file), file, builtinAsset);
}

}  // namespace spindrift
