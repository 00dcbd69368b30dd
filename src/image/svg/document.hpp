#pragma once

#include <pugixml.hpp>
#include <set>
#include <string>
#include <vector>

#include "image/decode.hpp"

// The steps of normalizedSvg(). This header is internal to the image library.
namespace spindrift::svg {

using Warnings = std::set<std::string>;

class Document {
 public:
  /// Parses the source, and checks its limits.
  explicit Document(std::string_view source);

  [[nodiscard]] pugi::xml_node root() const { return xml_.document_element(); }
  /// The source's elements in order, without any that were added later.
  [[nodiscard]] const std::vector<pugi::xml_node>& elements() const { return elements_; }
  [[nodiscard]] bool linksToStyleSheet() const { return !xml_.child("xml-stylesheet").empty(); }
  [[nodiscard]] std::string text() const;

 private:
  void collect(pugi::xml_node element, int depth);
  void declareNamespaces();

  pugi::xml_document xml_;
  std::vector<pugi::xml_node> elements_;
};

/// The name without its namespace prefix.
std::string_view nameOf(pugi::xml_node element);

/// The element's `href` or `xlink:href`.
pugi::xml_attribute linkOf(pugi::xml_node element);

/// All the text inside an element.
std::string textIn(pugi::xml_node element);

void setAttribute(pugi::xml_node element, const char* name, const std::string& value);

/// Keeps what holds at rest on a light screen, in the plain CSS that librsvg reads.
void simplifyStyles(Document& document, Warnings& warnings);

/// Replaces each var() by its value.
void resolveVariables(Document& document, Warnings& warnings);

/// Checks the limits of embedded pictures, and rewrites each as a PNG or JPEG in plain Base64.
/// With Decode::pixels, it also finds damage past a picture's header.
void normalizePictures(Document& document, Decode decode, Warnings& warnings);

void warnOfUnsupported(const Document& document, Warnings& warnings);

}  // namespace spindrift::svg
