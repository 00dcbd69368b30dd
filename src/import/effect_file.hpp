#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "image/image.hpp"

namespace spindrift {

constexpr std::size_t maxEffectFileBytes = std::size_t{16} << 20;
constexpr std::size_t maxUnpackedTextureBytes = std::size_t{64} << 20;

bool isJsonObject(std::string_view bytes);

/// A .pex, .plist or .json effect as one flat dictionary. Keys are in lower case. A .pex attribute
/// is appended to its element's name to match .plist keys, as in `gravityx`.
class EffectFile {
 public:
  /// Throws an InputError if the file is truncated or is not a particle effect.
  EffectFile(std::string_view bytes, std::filesystem::path path);

  [[nodiscard]] bool isPlist() const { return plist_; }
  [[nodiscard]] bool isCreators() const { return has("textureuuid") || has("spriteframeuuid"); }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  /// Returns `absent` if the key is missing.
  [[nodiscard]] double number(const std::string& key, double absent = 0) const;
  [[nodiscard]] std::string textureName() const;
  /// The texture in Base64. Empty if none is embedded.
  [[nodiscard]] std::string embeddedTexture() const;
  /// The OpenGL enum value of a blend factor, which the file may give as a number or a name.
  [[nodiscard]] int blendFactor(const std::string& key, int absent) const;

 private:
  void readText(std::string_view bytes);
  void readXml(std::string_view bytes);
  void readJson(std::string_view bytes);
  void readBinaryPlist(std::string_view bytes);
  [[nodiscard]] std::string text(const std::string& key) const;
  [[noreturn]] void refuse(std::string_view why) const;

  std::filesystem::path path_;
  bool plist_ = true;
  std::map<std::string, std::string> values_;
};

/// The texture file that the effect names, if it exists.
std::optional<std::filesystem::path> textureFileOf(const EffectFile& effect);

/// Loads the named texture file, or else the embedded texture. Returns nothing if there is neither,
/// and throws an InputError if there is a texture but none can be read.
std::optional<Image> textureOf(const EffectFile& effect, std::vector<std::string>& warnings);

}  // namespace spindrift
