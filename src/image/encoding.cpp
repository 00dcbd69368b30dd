#include "image/encoding.hpp"

#include "base/error.hpp"
#include "image/formats/glib.hpp"

namespace spindrift {

namespace {

/// Empty if the text needs no conversion, or names no encoding.
std::string encodingOf(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return text.substr(2).starts_with(std::string(2, '\0')) ? "UTF-32" : "UTF-16";
  }
  const std::string_view declaration = text.substr(0, text.find('>'));
  const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (!text.starts_with("<?xml") || quote == std::string_view::npos ||
      g_utf8_validate_len(text.data(), text.size(), nullptr) != 0) {
    return "";
  }
  const std::string_view rest = declaration.substr(quote + 1, 40);
  const std::string name(rest.substr(0, rest.find(text[quote])));
  return g_ascii_strcasecmp(name.c_str(), "UTF-8") == 0 ? "" : name;
}

}  // namespace

std::string asUtf8(std::string_view text) {
  const std::string encoding = encodingOf(text);
  if (encoding.empty()) {
    return std::string(text);
  }
  gsize length = 0;
  const GlibText converted(g_convert(text.data(), std::ssize(text), "UTF-8", encoding.c_str(),
                                     nullptr, &length, nullptr));
  if (!converted) {
    throw InputError("its text cannot be read as {}; save it as UTF-8", encoding);
  }
  return {converted.get(), length};
}

}  // namespace spindrift
