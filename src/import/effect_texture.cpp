#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "image/formats/glib.hpp"
#include "image/gzip.hpp"
#include "import/effect_file.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

/// Inflates gzip or zlib data. Some writers embed the image uncompressed.
std::string unpacked(const std::string& bytes) {
  return isGzip(bytes) || bytes.starts_with('\x78') ? inflated(bytes, maxUnpackedTextureBytes)
                                                    : bytes;
}

/// Effects often come from case-insensitive file systems, and may name a folder that is not here.
std::optional<fs::path> findBeside(const fs::path& effect, std::string name) {
  std::ranges::replace(name, '\\', '/');
  const fs::path folder = fs::absolute(effect).parent_path();
  std::error_code unreadable;
  if (fs::is_regular_file(folder / name, unreadable)) {
    return folder / name;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (lowerCase(entry.path().filename().string()) ==
        lowerCase(fs::path(name).filename().string())) {
      return entry.path();
    }
  }
  return std::nullopt;
}

/// Whether two copies of a texture look the same, allowing for rounding in their formats.
bool lookAlike(const Image& a, const Image& b) {
  constexpr int rounding = 4 * 255;
  for (std::size_t at = 0; a.size == b.size && at < a.bytes.size(); ++at) {
    const auto premultiplied = [at](const Image& image) {
      return image.bytes[at] * (at % 4 == 3 ? 255 : image.bytes[at | 3]);
    };
    if (std::abs(premultiplied(a) - premultiplied(b)) > rounding) {
      return false;
    }
  }
  return a.size == b.size;
}

}  // namespace

std::optional<fs::path> textureFileOf(const EffectFile& effect) {
  return findBeside(effect.path(), effect.textureName());
}

std::optional<Image> textureOf(const EffectFile& effect, std::vector<std::string>& warnings) {
  std::optional<Image> named;
  std::optional<Image> embedded;
  std::string problem;
  try {
    if (const std::string data = effect.embeddedTexture(); !data.empty()) {
      embedded = decodeImage(unpacked(fromBase64(data)));
    }
  } catch (const InputError& error) {
    problem = fmt::format("the embedded texture: {}", error.what());
  }
  try {
    if (const std::optional<fs::path> file = textureFileOf(effect)) {
      named = readImage(*file);
    }
  } catch (const InputError& error) {
    problem = error.what();
  }
  if (!problem.empty() && !named && !embedded) {
    throw InputError("{}: {}", effect.path().string(), problem);
  }
  if (!problem.empty()) {
    warnings.push_back(
        fmt::format("{}; the {} is used", problem, named ? "named file" : "embedded texture"));
  } else if (named && embedded && !lookAlike(*named, *embedded)) {
    warnings.push_back(
        fmt::format("the embedded texture differs from '{}'; the file is used, as in the runtimes",
                    effect.textureName()));
  }
  return named ? named : embedded;
}

}  // namespace spindrift
