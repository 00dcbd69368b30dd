#include "scene/sidecars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/file.hpp"
#include "scene/artwork.hpp"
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
    for (const Lettering& lettering : letteringsOf(scene)) {
      TypeStyle& type = lettering.type;
      if (lettering.used) {
        packFonts(lettering.text, type);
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
    if (asset.video || fs::exists(asset.path) || (asset.model && !asset.path.empty())) {
      images_.push_back(companionsOf(asset).empty() ? packed(asset.path)
                                                    : packedWithCompanions(asset));
    } else {
      AssetBytes file = bytesOf(asset);
      images_.push_back(place(
          fs::path(scene_).replace_extension(file.extension), {std::move(file.bytes)},
          asset.model ? "the scene's model is written to" : "the scene's image is written to"));
    }
    name = relative(images_.back());
  }
  return name;
}

std::string Sidecars::relative(const fs::path& file) const {
  return file.lexically_proximate(scene_.parent_path()).generic_string();
}

void Sidecars::backUpUnless(const std::string& text) {
  if (const std::string old = readFile(scene_, maxSidecarBytes); old != text && !old.empty()) {
    place(fs::path(scene_) += ".bak", {old},
          fmt::format("the old text of {} is kept in", scene_.filename().string()));
  }
}

std::vector<std::string> Sidecars::write() const {
  std::vector<std::string> notices;
  for (const auto& [path, file] : files_) {
    if (!fs::exists(path)) {
      file.source.empty() ? writeFile(path, file.bytes) : copyFile(file.source, path);
    }
    notices.push_back(file.notice);
  }
  return notices;
}

bool Sidecars::File::isAt(const fs::path& path) const {
  std::error_code none;
  if (fs::is_symlink(path) ||
      fs::file_size(path, none) != (source.empty() ? bytes.size() : fs::file_size(source))) {
    return false;
  }
  if (source.empty()) {
    return readFile(path, bytes.size()) == bytes;
  }
  std::ifstream ours(source, std::ios::binary);
  std::ifstream theirs(path, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return std::equal(Bytes(ours), Bytes(), Bytes(theirs), Bytes());
}

/// Returns `wanted` or a numbered variant. An existing file with the same bytes is reused.
fs::path Sidecars::place(const fs::path& wanted, File file, std::string_view verb) {
  for (int number = 1;; ++number) {
    fs::path path = numbered(wanted, number);
    file.notice = fmt::format("{} {}", verb, path.string());
    if (std::error_code none; fs::exists(fs::symlink_status(path, none)) && !file.isAt(path)) {
      continue;
    }
    const File& placed = files_.try_emplace(path, file).first->second;
    if (placed.source.empty() ? file.source.empty() && placed.bytes == file.bytes
                              : file.isAt(placed.source)) {
      return path;
    }
  }
}

fs::path Sidecars::copy(const fs::path& file, const fs::path& folder) {
  readStartOf(file, 1);  // This says why, if the file cannot be read.
  // The notice names what a link leads to.
  const fs::path source = fs::canonical(file);
  return place(folder / file.filename(), {.source = source},
               fmt::format("copied {} to", source.string()));
}

fs::path Sidecars::packed(const fs::path& file) {
  return packs_ && !isInside(file) ? copy(file, scene_.parent_path()) : file;
}

/// A model finds its other files by their names, so they all go into a folder where those are free.
fs::path Sidecars::packedWithCompanions(const Asset& asset) {
  if (!packs_ || isInside(asset.path)) {
    return asset.path;
  }
  std::vector<fs::path> names(companionsOf(asset).begin(), companionsOf(asset).end());
  names.push_back(asset.path.filename());
  const auto sourceOf = [&](const fs::path& name) { return asset.path.parent_path() / name; };
  for (int number = 1;; ++number) {
    const fs::path folder = numbered(scene_.parent_path() / "models" / asset.path.stem(), number);
    const auto isFree = [&](const fs::path& name) {
      const File file{.source = sourceOf(name)};
      const auto planned = files_.find(folder / name);
      return planned != files_.end() ? file.isAt(planned->second.source)
                                     : !fs::exists(folder / name) || file.isAt(folder / name);
    };
    if (std::ranges::all_of(names, isFree)) {
      for (const fs::path& name : names) {
        copy(sourceOf(name), (folder / name).parent_path());
      }
      return folder / names.back();
    }
  }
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
