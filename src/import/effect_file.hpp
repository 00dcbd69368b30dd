#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "image/image.hpp"

namespace spindrift {

constexpr std::size_t maxEffectFileBytes = std::size_t{16} << 20;
constexpr std::size_t maxUnpackedTextureBytes = std::size_t{64} << 20;

bool isJsonObject(std::string_view bytes);

/// A .pex, .plist or .json effect as one flat dictionary. Keys are in lower case, with a .pex's
/// attribute joined on as a .plist has it: `gravityx`, `startcolorvariancered`.
class EffectFile {
 public:
  /// A file that is no effect, or is cut short, is an InputError.
  EffectFile(std::string_view bytes, std::filesystem::path path);

  [[nodiscard]] bool isPlist() const { return plist_; }
  [[nodiscard]] bool isCreators() const { return has("textureuuid") || has("spriteframeuuid"); }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  /// `absent` if the key is missing.
  [[nodiscard]] double number(const std::string& key, double absent = 0) const;
  [[nodiscard]] std::string textureName() const;
  /// In Base64, or empty.
  [[nodiscard]] std::string embeddedTexture() const;
  /// OpenGL's number for it, which the file may give by name.
  [[nodiscard]] int blendFactor(const std::string& key, int absent) const;

 private:
  void readXml(std::string_view bytes);
  void readJson(std::string_view bytes);
  void readBinaryPlist(std::string_view bytes);
  [[nodiscard]] std::string text(const std::string& key) const;
  [[noreturn]] void refuse(std::string_view why) const;

  std::filesystem::path path_;
  bool plist_ = true;
  std::map<std::string, std::string> values_;
};

}  // namespace spindrift
