#include "image/media_type.hpp"

#include <magic.h>

#include <memory>
#include <mutex>
#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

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

}  // namespace

MediaType mediaTypeOf(std::string_view bytes) {
  const std::string mime = askMagic(bytes, MAGIC_MIME);
  const std::string words = askMagic(bytes, MAGIC_NONE);
  MediaType type{mime.substr(0, mime.find(';')),
                 words.substr(0, std::min<std::size_t>(words.find(','), 60)),
                 !mime.ends_with("charset=binary")};
  // libmagic misses an SVG with an unusual first line. A truncated one still has its root element.
  if (pugi::xml_document document; type.isText) {
    document.load_buffer(bytes.data(), bytes.size(), pugi::parse_fragment);
    const std::string root = lowerCase(document.first_child().name());
    type.xmlRoot = root.substr(root.find(':') + 1);
  }
  if (bytes.empty()) {
    type.description = "nothing";
  }
  if (type.xmlRoot == "svg") {
    type.mime = "image/svg+xml";
  }
  return type;
}

}  // namespace spindrift
