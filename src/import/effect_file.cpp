#include "import/effect_file.hpp"

#include <plist/plist.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "import/plist_bound.hpp"

namespace spindrift {

namespace fs = std::filesystem;

bool isJsonObject(std::string_view bytes) {
  return trimmed(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0)).starts_with('{');
}

EffectFile::EffectFile(std::string_view bytes, fs::path path) : path_(std::move(path)) {
  if (bytes.starts_with("bplist")) {
    readBinaryPlist(bytes);
  } else if (isJsonObject(bytes) ||
             (extensionOf(path_) == ".json" && bytes.find("</") == std::string_view::npos)) {
    readJson(bytes);
  } else {
    readXml(bytes);
  }
  if (!has("maxparticles")) {
    refuse("it is no particle effect: it has no maxParticles");
  }
}

void EffectFile::refuse(std::string_view why) const {
  throw InputError("{}: {}", path_.string(), why);
}

void EffectFile::readXml(std::string_view bytes) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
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
    if (depth > 16) {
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
  if (!unpacksWithin(bytes, maxUnpackedTextureBytes)) {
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
