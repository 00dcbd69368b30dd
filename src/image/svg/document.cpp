#include "image/svg/document.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "image/encoding.hpp"

namespace spindrift::svg {

namespace {

constexpr int maxDepth = 256;
constexpr std::size_t maxElements = 1'000'000;

/// Expands the entities that a DOCTYPE declares, as Illustrator's does. pugixml leaves them alone,
/// and librsvg would expand them without limit.
class EntityExpander {
 public:
  std::string expand(std::string_view text) {
    std::string result;
    while (!text.empty()) {
      std::size_t length = 0;
      if (text.starts_with("<!ENTITY")) {
        length = declare(text);
      } else if (text.starts_with("<!--") || text.starts_with("<![CDATA[")) {
        length = text.find(text[2] == '-' ? "-->" : "]]>");
      } else if (const std::string_view name = entityAt(text); !name.empty()) {
        result += valueOf(name);
        text.remove_prefix(name.size() + 2);
        continue;
      } else {
        const auto isMarkup = [](char letter) { return letter == '<' || letter == '&'; };
        length = std::find_if(text.begin() + 1, text.end(), isMarkup) - text.begin();
      }
      result += text.substr(0, length);
      text.remove_prefix(std::min(length, text.size()));
    }
    return result;
  }

 private:
  /// The name in a leading `&name;`. Character references such as `&#10;` are left to the parser.
  static std::string_view entityAt(std::string_view text) {
    const std::size_t end = text[0] == '&' ? text.substr(0, 64).find_first_of(";#&<=\"' \n", 1) : 0;
    return end < text.size() && end > 0 && text[end] == ';' ? text.substr(1, end - 1) : "";
  }

  /// Returns the length of what it read. An entity in another file stays undeclared.
  std::size_t declare(std::string_view text) {
    constexpr std::size_t start = std::string_view("<!ENTITY").size();
    const std::size_t open = text.find_first_of("\"'");
    const std::size_t close = open < text.size() ? text.find(text[open], open + 1) : open;
    if (close < text.size()) {
      values_.try_emplace(std::string(trimmed(text.substr(start, open - start))),
                          expand(text.substr(open + 1, close - open - 1)));
    }
    return close;
  }

  const std::string& valueOf(std::string_view name) {
    const auto found = values_.find(name);
    if (found == values_.end()) {
      throw InputError("the SVG uses the entity &{};, which it does not define", name);
    }
    if ((expanded_ += found->second.size()) > maxImageFileBytes) {
      throw InputError("the SVG's entities expand past the limit of {}",
                       formatBytes(maxImageFileBytes));
    }
    return found->second;
  }

  /// Browsers write `&nbsp;` when a script takes an SVG out of a page.
  std::map<std::string, std::string, std::less<>> values_{{"amp", "&amp;"},   {"lt", "&lt;"},
                                                          {"gt", "&gt;"},     {"quot", "&quot;"},
                                                          {"apos", "&apos;"}, {"nbsp", "&#160;"}};
  std::size_t expanded_ = 0;
};

/// It counts before parsing, because a parsed element takes far more memory than its text.
void limitElements(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = text.find('<'); at < text.size() - 1; at = text.find('<', at + 1)) {
    if (text[at + 1] != '/' && ++count > maxElements) {
      throw InputError("the SVG has more elements than the limit of {}", formatCount(maxElements));
    }
  }
}

}  // namespace

Document::Document(std::string_view source) {
  const std::string text = EntityExpander().expand(asUtf8(source));
  limitElements(text);
  const pugi::xml_parse_result result = xml_.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_pi,
      pugi::encoding_utf8);
  if (!result) {
    const auto end = text.begin() + std::min(result.offset, std::ssize(text));
    throw InputError("the SVG is damaged or cut short (line {}: {})",
                     1 + std::count(text.begin(), end, '\n'), result.description());
  }
  collect(root(), 1);
  declareNamespaces();
}

void Document::collect(pugi::xml_node element, int depth) {
  if (depth > maxDepth) {
    throw InputError("the SVG nests deeper than the limit of {}", maxDepth);
  }
  // librsvg would parse included XML, for which no limit has been checked.
  if (nameOf(element) == "include") {
    element.remove_attributes();
  }
  elements_.push_back(element);
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) {
      collect(child, depth + 1);
    }
  }
}

/// An SVG that was cut out of a web page or a larger file often lacks its declarations.
void Document::declareNamespaces() {
  constexpr std::size_t mostPrefixes = 100;
  std::map<std::string, const char*> names{{"xmlns", "http://www.w3.org/2000/svg"},
                                           {"xmlns:svg", "http://www.w3.org/2000/svg"},
                                           {"xmlns:xlink", "http://www.w3.org/1999/xlink"}};
  const auto note = [&](std::string_view name) {
    const std::string_view prefix = name.substr(0, name.find(':'));
    if (prefix != name && !prefix.starts_with("xml") && names.size() < mostPrefixes) {
      names.try_emplace(fmt::format("xmlns:{}", prefix), nullptr);
    }
  };
  for (const pugi::xml_node element : elements_) {
    note(element.name());
    for (const pugi::xml_attribute attribute : element.attributes()) {
      note(attribute.name());
    }
  }
  for (const auto& [name, address] : names) {
    if (root().attribute(name.c_str()).empty()) {
      setAttribute(root(), name.c_str(), address != nullptr ? address : "urn:" + name);
    }
  }
}

std::string Document::text() const {
  std::ostringstream text;
  root().print(text, "", pugi::format_raw);
  return std::move(text).str();
}

std::string_view nameOf(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

pugi::xml_attribute linkOf(pugi::xml_node element) {
  const pugi::xml_attribute plain = element.attribute("href");
  return !plain.empty() ? plain : element.find_attribute([](pugi::xml_attribute attribute) {
    return std::string_view(attribute.name()).ends_with(":href");
  });
}

std::string textIn(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element.children()) {
    text += child.type() == pugi::node_element ? textIn(child) : child.value();
  }
  return text;
}

void setAttribute(pugi::xml_node element, const char* name, const std::string& value) {
  pugi::xml_attribute present = element.attribute(name);
  (present.empty() ? element.append_attribute(name) : present).set_value(value.c_str());
}

}  // namespace spindrift::svg
