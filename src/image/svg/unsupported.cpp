// What librsvg leaves out without a word.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "image/lettering.hpp"
#include "image/svg/cascade.hpp"

namespace spindrift::svg {

namespace {

constexpr std::string_view toOutlines = "turn the text into outlines";
constexpr std::string_view toPng = "export the drawing as a large PNG";

void warnNotDrawn(Warnings& warnings, std::string_view what, std::string_view remedy) {
  warnings.insert(fmt::format("its SVG has {}, which is not drawn; {}", what, remedy));
}

/// Presentation attributes come first, as the `style` attribute overrides them.
std::vector<css::Declaration> declarationsOf(pugi::xml_node element) {
  std::vector<css::Declaration> declarations;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    if (name != "style" && name != "d" && name != "href" && name.find(':') > name.size() &&
        !name.starts_with("data-")) {
      declarations.push_back({attribute.name(), attribute.value()});
    }
  }
  append(declarations, css::declarationsIn(element.attribute("style").value()));
  return declarations;
}

/// The name of a CSS function in the value that librsvg lacks, if there is one.
std::string_view unknownFunctionIn(std::string_view value) {
  for (const std::string_view call : {"oklch(", "oklab(", "lch(", "lab(", "hwb(", "color-mix(",
                                      "color(", "calc(", "inset(", "polygon(", "circle("}) {
    if (value.find(call) != std::string_view::npos) {
      return call;
    }
  }
  return "";
}

void checkDeclarations(const std::vector<css::Declaration>& declarations, Warnings& warnings) {
  // Figma gives a plain colour before each wide one, and that is drawn.
  std::set<std::string_view> understood;
  for (const auto& [name, value, important] : declarations) {
    const std::string_view call = name.starts_with("--") ? "" : unknownFunctionIn(value);
    if (call.empty()) {
      understood.insert(name);
    } else if (!understood.contains(name)) {
      warnNotDrawn(warnings, fmt::format("{}) in its {:.40}", call, name), "give a plain value");
    }
    if (value.starts_with("url(") && value.find('#') != std::string::npos &&
        value[value.find_first_not_of("\"' ", 4)] != '#') {
      warnNotDrawn(warnings, "a part in another file", "embed it");
    }
    if ((name == "transform-origin" && value.find_first_not_of("0px% ") != std::string::npos) ||
        (name == "vector-effect" && value != "none")) {
      warnings.insert(fmt::format(
          "its SVG has a {}, which may be ignored; if the picture is wrong, {}", name, toPng));
    }
  }
}

void checkElement(pugi::xml_node element, Warnings& warnings) {
  const std::string_view name = nameOf(element);
  const std::string_view link = name == "use" ? trimmed(linkOf(element).value()) : "";
  if ((name == "flowRoot" || name == "textPath") && !trimmed(textIn(element)).empty()) {
    warnNotDrawn(warnings, name == "flowRoot" ? "flowed text" : "text on a path", toOutlines);
  } else if (name == "foreignObject" && nameOf(element.parent()) != "switch") {
    warnNotDrawn(warnings, "HTML in a foreignObject", toPng);
  } else if (name == "meshgradient" || name == "meshGradient" || name == "hatch") {
    warnNotDrawn(warnings, name == "hatch" ? "a hatch" : "a mesh gradient", toPng);
  } else if (!link.empty() && !link.starts_with('#')) {
    warnNotDrawn(warnings, "a part in another file", "embed it");
  }
}

/// The nearest `font-family` on the element or an ancestor.
std::string fontFamilyOf(pugi::xml_node element) {
  std::string family;
  for (const css::Declaration& declaration : declarationsOf(element)) {
    family = declaration.name == "font-family" ? declaration.value : family;
  }
  return family.empty() && !element.parent().empty() ? fontFamilyOf(element.parent()) : family;
}

/// Each list of families must start with a generic one, or name one that is installed.
void checkFonts(const std::set<std::string>& lists, Warnings& warnings) {
  const auto installed = vectorOf<std::string>(installedFonts(), lowerCase);
  const std::set<std::string> generic{"serif",   "sans",      "sans-serif", "monospace",
                                      "cursive", "system-ui", "inherit"};
  for (std::string list : lists) {
    std::erase_if(list, [](char letter) { return letter == '"' || letter == '\''; });
    const std::vector<std::string_view> families = css::split(list, ',');
    const auto isInstalled = [&](std::string_view family) {
      return std::ranges::count(installed, lowerCase(family)) > 0;
    };
    if (!families.empty() && !generic.contains(lowerCase(families[0])) &&
        std::ranges::none_of(families, isInstalled)) {
      warnings.insert(fmt::format(
          "its SVG's font '{:.60}' is not installed, so another stands in; install it, or {}",
          families[0], toOutlines));
    }
  }
}

bool holdsText(pugi::xml_node element) {
  return (nameOf(element) == "text" || nameOf(element) == "tspan") &&
         !trimmed(element.child_value()).empty();
}

}  // namespace

void warnOfUnsupported(const Document& document, Warnings& warnings) {
  std::set<std::string> fonts;
  for (const pugi::xml_node element : document.elements()) {
    checkElement(element, warnings);
    checkDeclarations(declarationsOf(element), warnings);
    if (holdsText(element)) {
      fonts.insert(fontFamilyOf(element));
    }
  }
  const bool hasText = !fonts.empty();
  bool imports = document.linksToStyleSheet();
  for (const css::Rule& rule : rulesOf(document)) {
    imports = imports || rule.selectors.starts_with("@import");
    const auto declarations = css::declarationsIn(rule.body);
    checkDeclarations(declarations, warnings);
    for (const css::Declaration& declaration : declarations) {
      if (hasText && declaration.name == "font-family" && !usesVariable(declaration.value)) {
        fonts.insert(declaration.value);
      }
    }
  }
  if (imports) {
    warnings.insert("style sheets that its SVG links to are left out; embed them");
  }
  if (hasText) {
    checkFonts(fonts, warnings);
  }
}

}  // namespace spindrift::svg
