#include "image/media_type.hpp"

#include <magic.h>

#include <memory>
#include <mutex>
#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "image/gzip.hpp"

namespace spindrift {

namespace {

std::string askMagic(std::string_view bytes, int question) {
  constexpr std::size_t enough = 16 << 10;
  static std::mutex lock;
  static const std::unique_ptr<magic_set, decltype(&magic_close)> magic(magic_open(0), magic_close);
  static const bool loaded = magic && magic_load(magic.get(), nullptr) == 0;
  if (!loaded) {
    throw Failure("libmagic cannot load its list of file types");
  }
  const std::scoped_lock held(lock);
  magic_setflags(magic.get(), question | MAGIC_NO_CHECK_ELF | MAGIC_NO_CHECK_CDF);
  const char* answer = magic_buffer(magic.get(), bytes.data(), std::min(bytes.size(), enough));
  return answer != nullptr ? answer : "data";
}

constexpr std::size_t longestXmlProlog = 1 << 20;

/// A truncated file still has its root element.
std::string xmlRootOf(std::string_view text) {
  pugi::xml_document document;
  document.load_buffer(text.data(), std::min(text.size(), longestXmlProlog), pugi::parse_fragment);
  const std::string root = lowerCase(document.first_child().name());
  return root.substr(root.find(':') + 1);
}

}  // namespace

MediaType mediaTypeOf(std::string_view bytes) {
  const std::string mime = askMagic(bytes, MAGIC_MIME);
  const std::string words = askMagic(bytes, MAGIC_NONE);
  MediaType type{mime.substr(0, mime.find(';')),
                 words.substr(0, std::min<std::size_t>(words.find(','), 60)),
                 !mime.ends_with("charset=binary")};
  type.xmlRoot = type.isText ? xmlRootOf(bytes) : "";
  if (bytes.empty()) {
    type.description = "nothing";
  }
  // libmagic misses an SVG that has an unusual first line, or is compressed.
  if (type.xmlRoot == "svg" ||
      (isGzip(bytes) && xmlRootOf(inflatedStart(bytes, longestXmlProlog)) == "svg")) {
    type.mime = "image/svg+xml";
  }
  return type;
}

}  // namespace spindrift
