#include "scene/sidecars.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/file.hpp"
#include "image/png.hpp"
#include "scene/files.hpp"
#include "scene/parameters.hpp"

namespace spindrift {

namespace fs = std::filesystem;

constexpr std::size_t maxSidecarBytes = std::size_t{1} << 30;

void Sidecars::placeFilesOf(Scene& scene) {
  if (packs_) {
    forEachProperty(scene, [&](const Property& property) {
      Asset* const* asset = std::get_if<Asset*>(&property.member);
      if (asset != nullptr && !property.applies && !isInside((*asset)->path)) {
        **asset = {};
      }
    });
    for (Layer& layer : scene.layers) {
      TypeStyle& type = layer.emitter.type;
      if (layer.emitter.shape == kernel::emitText) {
        packFonts(layer.emitter.text, type);
      } else {
        type.font = namesFontFile(type.font) && !isInside(type.font) ? "" : type.font;
        type.folder = isInside(type.folder) ? type.folder : "";
      }
    }
    if (scene.audio.song) {
      scene.audio.file = packed(scene.audio.file).string();
    }
  }
  rewritePaths(scene, [&](const std::string& name) { return relative(fs::absolute(name)); });
}

const std::string& Sidecars::nameOf(const Asset& asset) {
  std::string& name = names_[{asset.path, asset.image.get()}];
  if (name.empty()) {
    const Image& image = *asset.image;
    images_.push_back(fs::exists(asset.path)
                          ? packed(asset.path)
                          : place(fs::path(scene_).replace_extension(image.svg ? ".svg" : ".png"),
                                  image.svg ? *image.svg : encodePng(image),
                                  "the scene's image is written to"));
    name = relative(images_.back());
  }
  return name;
}

std::string Sidecars::relative(const fs::path& file) const {
  return file.lexically_proximate(scene_.parent_path()).generic_string();
}

void Sidecars::backUpUnless(const std::string& text) {
  if (const std::string old = readFile(scene_, maxSidecarBytes); old != text && !old.empty()) {
    place(fs::path(scene_) += ".bak", old,
          fmt::format("the old text of {} is kept in", scene_.filename().string()));
  }
}

std::vector<std::string> Sidecars::write() const {
  std::vector<std::string> notices;
  for (const auto& [path, file] : files_) {
    if (!fs::exists(path)) {
      writeFile(path, file.bytes);
    }
    notices.push_back(file.notice);
  }
  return notices;
}

/// Returns `wanted` or a numbered variant. An existing file with the same bytes is reused.
fs::path Sidecars::place(const fs::path& wanted, const std::string& bytes, std::string_view verb) {
  for (int number = 1;; ++number) {
    fs::path path = numbered(wanted, number);
    std::error_code none;
    const bool usable = !fs::exists(fs::symlink_status(path, none)) ||
                        (!fs::is_symlink(path) && fs::file_size(path, none) == bytes.size() &&
                         readFile(path, bytes.size()) == bytes);
    if (usable && files_.try_emplace(path, File{bytes, fmt::format("{} {}", verb, path.string())})
                          .first->second.bytes == bytes) {
      return path;
    }
  }
}

fs::path Sidecars::copy(const fs::path& file, const fs::path& folder) {
  // The notice names what a link leads to.
  return place(folder / file.filename(), readFile(file, maxSidecarBytes),
               fmt::format("copied {} to", fs::canonical(file).string()));
}

fs::path Sidecars::packed(const fs::path& file) {
  return packs_ && !isInside(file) ? copy(file, scene_.parent_path()) : file;
}

/// Copies the font file that a text names, if it is one. The other fonts that the text uses go into
/// one folder, which `type.folder` then names.
void Sidecars::packFonts(const std::string& text, TypeStyle& type) {
  FontUse use = fontUseOf(text, type);
  std::vector<fs::path>& files = use.files;
  std::erase(files, fs::path(type.font));
  if (namesFontFile(type.font) && !use.fontIsMissing) {
    type.font = packed(type.font).string();
  }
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
    copy(file, folder);
  }
  type.folder = files.empty() ? "" : folder.string();
}

bool Sidecars::isInside(const fs::path& file) const {
  // A file on another drive has no relative path.
  const fs::path fromScene = relative(file);
  std::error_code absent;
  return !file.empty() && fs::canonical(file, absent) == file && fromScene.is_relative() &&
         *fromScene.begin() != "..";
}

}  // namespace spindrift
