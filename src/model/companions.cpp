#include "model/companions.hpp"

#include <algorithm>

#include "base/file.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "model/input.hpp"
#include "model/limits.hpp"

namespace spindrift {

namespace fs = std::filesystem;

fs::path Companions::checked(std::string name) const {
  const auto refusal = [shown = printable(name, 200)](std::string_view reason) {
    return InputError("{}: {}", shown, reason);
  };
  std::ranges::replace(name, '\\', '/');
  // A colon marks a URL, or a drive or a stream on Windows.
  if (!folder_ || name.starts_with('/') ||
      name.find_first_of(std::string_view(":\0", 2)) != std::string::npos) {
    throw refusal("it is outside the model's folder");
  }
  try {
    fs::path relative = fs::path(name).lexically_normal();
    const auto leaves = [](const fs::path& path) { return path.empty() || *path.begin() == ".."; };
    if (leaves(relative) ||
        leaves(fs::canonical(*folder_ / relative).lexically_relative(fs::canonical(*folder_)))) {
      throw refusal("it is outside the model's folder");
    }
    if (!fs::is_regular_file(*folder_ / relative)) {
      throw refusal("it is not a regular file");
    }
    return relative;
  } catch (const fs::filesystem_error&) {
    throw refusal("the file is missing");
  }
}

bool Companions::has(const std::string& name) const {
  try {
    return !checked(name).empty();
  } catch (const InputError&) {
    return false;
  }
}

std::string Companions::read(const std::string& name, std::size_t limit) {
  const fs::path relative = checked(name);
  const fs::path file = folder_.value_or("") / relative;
  if (fs::file_size(file) > limit) {
    throw InputError("{}: the file is over the limit of {}", relative.string(), formatBytes(limit));
  }
  std::string bytes = readFile(file, limit);
  if (std::ranges::find(files_, relative) == files_.end()) {
    files_.push_back(relative);
  }
  return bytes;
}

std::shared_ptr<const Image> Companions::readTexture(const std::string& name,
                                                     ModelBuilder& builder) {
  const auto [entry, isNew] = textures_.try_emplace(name);
  if (!isNew) {
    return entry->second;
  }
  std::string bytes;
  try {
    bytes = read(name, maxImageFileBytes);
  } catch (const InputError& error) {
    builder.warn(fmt::format("a texture was left out: {}", error.what()));
    return nullptr;
  }
  return entry->second = decodeTexture(name, bytes, builder);
}

std::shared_ptr<const Image> Companions::decodeTexture(const std::string& name,
                                                       std::string_view bytes,
                                                       ModelBuilder& builder) {
  std::shared_ptr<const Image> image;
  try {
    texturePixels_ += decodeImage(bytes, Decode::sizeOnly).size.area();
    if (texturePixels_ <= maxModelTexturePixels) {
      image = std::make_shared<const Image>(decodeImage(bytes));
    }
  } catch (const InputError& error) {
    builder.warn(fmt::format("a texture was left out: {}: {}", printable(name, 200), error.what()));
  }
  requireAtMost(texturePixels_, maxModelTexturePixels, "pixels in all its textures");
  return image;
}

}  // namespace spindrift
