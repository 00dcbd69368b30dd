// librsvg ignores a rule or a value that it cannot parse, which leaves a shape black.

#include <fmt/ranges.h>

#include <cmath>

#include "image/svg/cascade.hpp"

namespace spindrift::svg {

namespace {

bool mentions(std::string_view text, std::string_view word) {
  return text.find(word) != std::string_view::npos;
}

/// librsvg 2.54 rounds a paint's opacity to 8 bits, and 2.60 does not. Rounded here, it gives the
/// same pixels in both.
std::string withOpacityRounded(std::string_view property, const std::string& value) {
  const std::optional<double> opacity =
      property.ends_with("-opacity") ? parseNumber(trimmed(value)) : std::nullopt;
  if (!opacity) {
    return value;
  }
  const double parsed = static_cast<float>(std::clamp(*opacity, 0.0, 1.0));
  return fmt::format("{:.9f}", std::round(parsed * 255) / 255);
}

class StyleSimplifier {
 public:
  StyleSimplifier(const Document& document, Warnings& warnings) : warnings_(warnings) {
    for (const pugi::xml_node element : document.elements()) {
      ids_.insert(element.attribute("id").value());
    }
  }

  void simplify(pugi::xml_node element) {
    for (pugi::xml_attribute attribute : element.attributes()) {
      if (std::string_view(attribute.name()) == "style") {
        attribute.set_value(plainBody(attribute.value()).c_str());
      } else if (mentions(attribute.value(), "(") && attribute != linkOf(element)) {
        attribute.set_value(plainValue(attribute.value()).c_str());
      } else if (mentions(attribute.name(), "opacity")) {
        attribute.set_value(withOpacityRounded(attribute.name(), attribute.value()).c_str());
      }
    }
    if (nameOf(element) == "style") {
      const std::string sheet = plainSheet(textIn(element));
      // The children are emptied and not removed, because the document may list some of them.
      for (pugi::xml_node child : element.children()) {
        child.set_value("");
      }
      element.append_child(pugi::node_pcdata).set_value(sheet.c_str());
    }
  }

 private:
  /// Inkscape adds an icc-color() after a plain colour. Scripts that take an SVG out of a page
  /// leave the page's address before the `#` of a url().
  [[nodiscard]] std::string plainValue(std::string_view value) const {
    const auto first = [](std::string_view light, const auto& /*dark*/) { return light; };
    const auto nothing = [](std::string_view /*profile*/, const auto& /*inks*/) { return ""; };
    const auto local = [this](std::string_view address, std::optional<std::string_view> rest) {
      const std::size_t mark = address.find('#');
      std::string_view id = mark < address.size() ? address.substr(mark + 1) : "";
      id = id.substr(0, id.find_first_of("\"'"));
      return !id.empty() && ids_.contains(id)
                 ? fmt::format("url(#{})", id)
                 : fmt::format("url({}{}{})", address, rest ? "," : "", rest.value_or(""));
    };
    const std::string light = css::withCallsReplaced(value, "light-dark(", first);
    return css::withCallsReplaced(css::withCallsReplaced(light, "icc-color(", nothing), "url(",
                                  local);
  }

  [[nodiscard]] std::string plainBody(std::string_view body) const {
    std::vector<css::Declaration> declarations = css::declarationsIn(body);
    for (auto& [name, value, important] : declarations) {
      value = withOpacityRounded(name, value);
    }
    return plainValue(css::textOf(declarations));
  }

  /// A selector for the pointer or the focus never matches, but would void the others in its list.
  std::string plainSheet(std::string_view sheet) {
    std::string plain;
    for (const auto& [head, body] : css::rulesIn(sheet)) {
      std::vector<std::string_view> selectors = css::split(head, ',');
      std::erase_if(selectors, [](std::string_view each) {
        return !mentions(each, ":not(") &&
               (mentions(each, ":hover") || mentions(each, ":focus") || mentions(each, ":active"));
      });
      if (head.starts_with("@import")) {
        plain += head + ";";
      } else if (!head.starts_with('@') && !selectors.empty()) {
        plain += fmt::format("{}{{{}}}", fmt::join(selectors, ","), plainBody(body));
        if (css::findOutside(body, "{") < body.size() || mentions(head, ":is(") ||
            mentions(head, ":where(") || mentions(head, ":has(")) {
          warnings_.insert(fmt::format(
              "its SVG's rule for '{:.60}' may be ignored; use plain classes, with no nesting",
              head));
        }
      }
    }
    return plain;
  }

  Warnings& warnings_;
  std::set<std::string, std::less<>> ids_;
};

}  // namespace

void simplifyStyles(Document& document, Warnings& warnings) {
  StyleSimplifier simplifier(document, warnings);
  for (const pugi::xml_node element : document.elements()) {
    simplifier.simplify(element);
  }
}

}  // namespace spindrift::svg
