#include "model/formats/gltf_file.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "image/encoding.hpp"
#include "image/formats/glib.hpp"
#include "model/input.hpp"
#include "model/limits.hpp"

namespace spindrift {

namespace {

struct GltfChunks {
  std::string_view text;
  std::string_view binary{};
};

GltfChunks chunksOf(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) {
    return {bytes};
  }
  if (bytes.size() < 20) {
    throw InputError("the file ends too soon");
  }
  if (const auto version = numberAt<std::uint32_t>(&bytes[4]); version != 2) {
    throw InputError("it is glTF {}; export it as glTF 2", version);
  }
  bytes.remove_prefix(12);
  const auto take = [&](std::string_view type) -> std::string_view {
    if (bytes.size() < 8 || !bytes.substr(4).starts_with(type)) {
      return {};
    }
    const std::size_t length = numberAt<std::uint32_t>(bytes.data());
    if (length > bytes.size() - 8) {
      throw InputError("the file ends too soon");
    }
    return std::exchange(bytes, bytes.substr(8 + length)).substr(8, length);
  };
  return {take("JSON"), take("BIN")};
}

/// Bounds the memory and the recursion that parsing will take.
void requireModestJson(std::string_view text) {
  std::size_t values = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (quoted) {
      i += letter == '\\' ? 1 : 0;
    } else if (letter == '[' || letter == '{') {
      requireAtMost(std::max(++depth, 0), maxGltfJsonDepth, "levels in its JSON");
    } else if (letter == ']' || letter == '}') {
      --depth;
    }
    quoted = quoted != (letter == '"');
    values += !quoted && (letter == ',' || letter == '[' || letter == '{') ? 1 : 0;
  }
  requireAtMost(values, maxGltfJsonValues, "values in its JSON");
}

nlohmann::json parsedGltf(const std::string& text) {
  requireModestJson(text);
  try {
    nlohmann::json root = nlohmann::json::parse(text);
    if (!root.contains("asset")) {
      throw InputError("it is not valid glTF: it has no 'asset'");
    }
    return root;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    throw InputError("it is not valid glTF: {}", printable(what.substr(what.find(' ') + 1), 160));
  }
}

void requireSupported(const nlohmann::json& root) {
  const nlohmann::json& asset = root["asset"];
  if (!asset.contains("version") || !asset["version"].dump().starts_with("\"2")) {
    throw InputError("it is not glTF 2; export it as that");
  }
  // Other extensions change only the look, which may be simplified.
  const GltfValue required = GltfValue(root)["extensionsRequired"];
  for (std::size_t i = 0; i < required.size(); ++i) {
    const std::string_view name = required[i].text();
    if (name.ends_with("_compression") && name != "KHR_draco_mesh_compression") {
      throw InputError("it needs {}; export it with Draco or without compression", printable(name));
    }
  }
}

std::string unescapedUri(std::string_view uri) {
  const GlibText text(g_uri_unescape_segment(uri.data(), uri.data() + uri.size(), nullptr));
  return std::string(text ? text.get() : uri);
}

std::string bytesOfDataUri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  return comma == std::string::npos ? "" : fromBase64(std::string(uri.substr(comma + 1)));
}

}  // namespace

GltfFile::GltfFile(std::string_view bytes, Companions& companions) : companions_(companions) {
  const GltfChunks chunks = chunksOf(bytes);
  root_ = std::make_shared<const nlohmann::json>(parsedGltf(asUtf8(chunks.text)));
  requireSupported(*root_);
  const GltfValue buffers = root()["buffers"];
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    addBuffer(buffers[i]["uri"].text(), i == 0 ? chunks.binary : "");
  }
}

void GltfFile::addBuffer(std::string_view uri, std::string_view binaryChunk) {
  if (uri.empty()) {
    buffers_.push_back(binaryChunk);
  } else if (uri.starts_with("data:")) {
    buffers_.push_back(loaded_.emplace_back(bytesOfDataUri(uri)));
  } else {
    buffers_.push_back(loaded_.emplace_back(companions_.read(unescapedUri(uri), maxGltfBytes)));
  }
  requireAtMost(bufferBytes_ += buffers_.back().size(), maxGltfBytes, "bytes in its buffers");
}

GltfValue GltfFile::item(std::string_view array, std::size_t index) const {
  const GltfValue found = root()[array][index];
  if (!found) {
    throw InputError("it refers to {}[{}], which does not exist", array, index);
  }
  return found;
}

std::string_view GltfFile::bytesOfView(std::size_t view) const {
  const GltfValue range = item("bufferViews", view);
  const std::size_t buffer = range["buffer"].whole();
  const std::size_t offset = range["byteOffset"].whole(0);
  const std::size_t length = range["byteLength"].whole();
  if (buffer >= buffers_.size() || offset + length > buffers_[buffer].size()) {
    throw InputError("buffers[{}] ends too soon for bufferViews[{}]", buffer, view);
  }
  return buffers_[buffer].substr(offset, length);
}

std::shared_ptr<const Image> GltfFile::image(std::size_t index, ModelBuilder& builder) {
  const auto [entry, isNew] = images_.try_emplace(index);
  if (!isNew) {
    return entry->second;
  }
  const GltfValue source = item("images", index);
  const std::string_view uri = source["uri"].text();
  const std::string name = fmt::format("images[{}]", index);
  if (uri.empty()) {
    entry->second =
        companions_.decodeTexture(name, bytesOfView(source["bufferView"].whole()), builder);
  } else if (uri.starts_with("data:")) {
    entry->second = companions_.decodeTexture(name, bytesOfDataUri(uri), builder);
  } else {
    entry->second = companions_.readTexture(unescapedUri(uri), builder);
  }
  return entry->second;
}

}  // namespace spindrift
