#include "import/effect_file.hpp"

#include <plist/plist.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "image/encoding.hpp"

namespace spindrift {

namespace fs = std::filesystem;

namespace {

constexpr int maxNesting = 16;
constexpr std::size_t trailerLength = 32;
/// This overestimates a node's size, so that the memory limit also bounds the time.
constexpr std::uint64_t bytesPerNode = 2048;

/// libplist copies an object for each reference to it, so a small binary plist can expand to any
/// size. This checks the expanded size and the nesting depth without copying anything.
class PlistSizeCheck {
 public:
  PlistSizeCheck(std::string_view plist, std::uint64_t budget) : plist_(plist), left_(budget) {}

  bool fits() { return fits(numberAt(trailer_ + 16, 8), 0); }

 private:
  /// The high four bits of an object's first byte.
  enum Type { data = 4, ascii = 5, utf16 = 6, array = 10, set = 12, dictionary = 13 };

  /// Reads a big-endian number. Past the end it reads 0, and libplist later rejects the file.
  [[nodiscard]] std::uint64_t numberAt(std::uint64_t at, std::size_t length) const {
    std::uint64_t value = 0;
    for (const char byte : plist_.substr(std::min<std::uint64_t>(at, plist_.size()), length)) {
      value = value << 8 | static_cast<unsigned char>(byte);
    }
    return value;
  }

  bool spend(std::uint64_t bytes) {
    const bool enough = bytes <= left_;
    left_ -= enough ? bytes : 0;
    return enough;
  }

  bool fits(std::uint64_t object, int depth) {
    std::uint64_t at = numberAt(table_ + object * offsetLength_, offsetLength_);
    const std::uint64_t type = numberAt(at, 1) >> 4;
    std::uint64_t length = numberAt(at++, 1) & 15;
    if (length == 15) {
      const std::size_t digits = 1U << (numberAt(at, 1) & 15);
      length = std::min<std::uint64_t>(numberAt(at + 1, digits), plist_.size());
      at += 1 + digits;
    }
    const std::uint64_t text = type == data || type == ascii ? length
                               : type == utf16               ? 4 * length
                                                             : 0;
    const std::uint64_t members = type == array || type == set ? length
                                  : type == dictionary         ? 2 * length
                                                               : 0;
    bool within = depth <= maxNesting && spend(bytesPerNode + text);
    for (std::uint64_t i = 0; i < members && within; ++i) {
      within = fits(numberAt(at + i * referenceLength_, referenceLength_), depth + 1);
    }
    return within;
  }

  std::string_view plist_;
  std::uint64_t left_;
  std::size_t trailer_ = plist_.size() - std::min(plist_.size(), trailerLength);
  std::size_t offsetLength_ = numberAt(trailer_ + 6, 1);
  std::size_t referenceLength_ = numberAt(trailer_ + 7, 1);
  std::uint64_t table_ = numberAt(trailer_ + 24, 8);
};

}  // namespace

bool isJsonObject(std::string_view bytes) {
  return trimmed(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0)).starts_with('{');
}

EffectFile::EffectFile(std::string_view bytes, fs::path path) : path_(std::move(path)) {
  if (bytes.starts_with("bplist")) {
    readBinaryPlist(bytes);
  } else {
    readText(bytes);
  }
  if (!has("maxparticles")) {
    refuse("it is no particle effect: it has no maxParticles");
  }
}

void EffectFile::refuse(std::string_view why) const {
  throw InputError("{}: {}", path_.string(), why);
}

void EffectFile::readText(std::string_view bytes) {
  std::string utf8;
  try {
    utf8 = asUtf8(bytes);
  } catch (const InputError&) {
    utf8 = bytes;  // The numbers can still be read. A texture that is not found gets a warning.
  }
  if (isJsonObject(utf8) ||
      (extensionOf(path_) == ".json" && utf8.find("</") == std::string::npos)) {
    readJson(utf8);
  } else {
    readXml(utf8);
  }
}

void EffectFile::readXml(std::string_view bytes) {
  pugi::xml_document document;
  // Without a byte-order mark, only the parser can tell UTF-16.
  const auto encoding = bytes.find('\0') < 2 ? pugi::encoding_auto : pugi::encoding_utf8;
  if (const pugi::xml_parse_result result =
          document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default, encoding);
      !result) {
    const auto line =
        1 +
        std::count(bytes.begin(), bytes.begin() + std::min(result.offset, std::ssize(bytes)), '\n');
    throw InputError("{}:{}: it is no effect, or is cut short ({})", path_.string(), line,
                     result.description());
  }
  const pugi::xml_node root = document.document_element();
  plist_ = lowerCase(root.name()) != "particleemitterconfig";
  for (const pugi::xml_node key : root.child("dict").children("key")) {
    const pugi::xml_node value = key.next_sibling();
    const std::string_view type = value.name();
    values_[lowerCase(key.child_value())] =
        type == "true" || type == "false" ? value.name() : value.child_value();
  }
  for (const pugi::xml_node entry : plist_ ? pugi::xml_node().children() : root.children()) {
    if (!entry.text().empty()) {
      values_[lowerCase(entry.name())] = entry.child_value();
    }
    for (const pugi::xml_attribute attribute : entry.attributes()) {
      const std::string part = lowerCase(attribute.name());
      values_[lowerCase(std::string_view(entry.name()).substr(0, 64)) +
              (part == "value" ? "" : part)] = attribute.value();
    }
  }
}

/// JSON uses the .plist keys. Some writers nest the components of colours and vectors, as in .pex.
void EffectFile::readJson(std::string_view bytes) {
  using Json = nlohmann::json;
  const auto shallow = [this](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > maxNesting) {
      refuse("it nests deeper than an effect does");
    }
    return true;
  };
  const auto take = [this](const std::string& key, const Json& value) {
    if (value.is_primitive() && !(value.is_null() && key.starts_with("texture"))) {
      values_[lowerCase(key)] = value.is_string() ? value.get<std::string>() : value.dump();
    }
  };
  try {
    const Json root = Json::parse(bytes, shallow, true, true);
    for (const auto& entry : root.items()) {
      take(entry.key(), entry.value());
      for (auto part = entry.value().begin();
           entry.value().is_object() && part != entry.value().end(); ++part) {
        take(entry.key().substr(0, 64) + part.key(), part.value());
      }
    }
  } catch (const Json::exception& error) {
    const std::string_view why = error.what();
    refuse(fmt::format("it is no effect, or is cut short (JSON {:.200})",
                       why.substr(why.find(']') + 2)));
  }
}

void EffectFile::readBinaryPlist(std::string_view bytes) {
  plist_t root = nullptr;
  if (!PlistSizeCheck(bytes, maxUnpackedTextureBytes).fits()) {
    refuse(fmt::format("it nests or unpacks past the limit of {}",
                       formatBytes(maxUnpackedTextureBytes)));
  }
  plist_from_bin(bytes.data(), static_cast<std::uint32_t>(bytes.size()), &root);
  const std::unique_ptr<void, decltype(&plist_free)> guard(root, plist_free);
  if (plist_get_node_type(root) != PLIST_DICT) {
    refuse("it is no flat dictionary of an effect's values, or is cut short");
  }
  char* xml = nullptr;
  std::uint32_t length = 0;
  plist_to_xml(root, &xml, &length);
  const std::unique_ptr<char, decltype(&std::free)> xmlGuard(xml, std::free);
  readXml({xml, length});
}

std::string EffectFile::text(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? "" : std::string(trimmed(found->second));
}

double EffectFile::number(const std::string& key, double absent) const {
  std::string word = lowerCase(text(key));
  if (word.empty() || word == "true" || word == "false") {
    return word.empty() ? absent : word == "true" ? 1 : 0;
  }
  // Editors in some countries write decimal commas; none groups thousands.
  std::ranges::replace(word, ',', '.');
  const std::optional<double> value =
      parseNumber(std::string_view(word).substr(word.starts_with('+') ? 1 : 0));
  if (!value) {
    refuse(fmt::format("{}: expected a number, but found \"{}\"", key, text(key).substr(0, 40)));
  }
  return *value;
}

std::string EffectFile::textureName() const {
  return text(plist_ ? "texturefilename" : "texturename");
}

std::string EffectFile::embeddedTexture() const {
  return text(plist_ ? "textureimagedata" : "texturedata");
}

int EffectFile::blendFactor(const std::string& key, int absent) const {
  static const std::map<std::string, int> factors{{"zero", 0},
                                                  {"one", 1},
                                                  {"srccolor", 768},
                                                  {"oneminussrccolor", 769},
                                                  {"srcalpha", 770},
                                                  {"oneminussrcalpha", 771},
                                                  {"dstalpha", 772},
                                                  {"oneminusdstalpha", 773},
                                                  {"dstcolor", 774},
                                                  {"oneminusdstcolor", 775},
                                                  {"srcalphasaturate", 776}};
  // Names vary, as in GL_SRC_ALPHA, SOURCE_ALPHA and sourceAlpha.
  std::string name = lowerCase(text(key));
  std::erase_if(name, [](char letter) { return letter == '_' || letter == ' '; });
  for (const auto& [word, shorter] : {std::pair<std::string_view, std::string_view>("gl", ""),
                                      {"source", "src"},
                                      {"destination", "dst"}}) {
    if (const std::size_t at = name.find(word); at != std::string::npos) {
      name.replace(at, word.size(), shorter);
    }
  }
  const auto found = factors.find(name);
  return found != factors.end() ? found->second
                                : static_cast<int>(std::clamp(number(key, absent), -1.0, 1e5));
}

}  // namespace spindrift
