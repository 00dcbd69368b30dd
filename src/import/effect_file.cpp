#include "import/effect_file.hpp"

#include <plist/plist.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <pugixml.hpp>

extern "C" {
#include <b64/cdecode.h>
}

#include "base/error.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "import/plist_bound.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

std::string fromBase64(const std::string& text) {
  base64_decodestate state;
  base64_init_decodestate(&state);
  std::string bytes(text.size() + 1, '\0');
  bytes.resize(
      base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
  return bytes;
}

/// Takes gzip or zlib. Some writers embed the image with neither.
std::string unpacked(std::string packed) {
  if (!packed.starts_with("\x1f\x8b") && !packed.starts_with('\x78')) {
    return packed;
  }
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  constexpr int eitherHeader = MAX_WBITS + 32;
  int status = inflateInit2(&stream, eitherHeader);
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&stream, inflateEnd);
  std::string bytes;
  for (std::array<char, 65536> piece{}; status == Z_OK;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(piece.data(), piece.size() - stream.avail_out);
    if (bytes.size() > maxUnpackedTextureBytes) {
      throw InputError("it unpacks past the limit of {}", formatBytes(maxUnpackedTextureBytes));
    }
  }
  if (status != Z_STREAM_END) {
    throw InputError("it is damaged or cut short");
  }
  return bytes;
}

/// Effects come from file systems that ignore case, and may name a folder of their author's.
std::optional<fs::path> findBeside(const fs::path& effect, std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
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

}  // namespace

EffectFile::EffectFile(std::string_view bytes, fs::path path) : path_(std::move(path)) {
  if (bytes.starts_with("bplist")) {
    readBinaryPlist(bytes);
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
  for (const pugi::xml_node field : plist_ ? pugi::xml_node().children() : root.children()) {
    for (const pugi::xml_attribute attribute : field.attributes()) {
      const std::string part = lowerCase(attribute.name());
      values_[lowerCase(std::string_view(field.name()).substr(0, 64)) +
              (part == "value" ? "" : part)] = attribute.value();
    }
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
  std::replace(word.begin(), word.end(), ',', '.');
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

std::optional<Image> EffectFile::texture() const {
  if (const std::string data = text(plist_ ? "textureimagedata" : "texturedata"); !data.empty()) {
    try {
      return decodeImage(unpacked(fromBase64(data)));
    } catch (const InputError& error) {
      refuse(fmt::format("the embedded texture: {}", error.what()));
    }
  }
  const std::optional<fs::path> file = findBeside(path_, textureName());
  return file ? std::optional(readImage(*file)) : std::nullopt;
}

}  // namespace spindrift
