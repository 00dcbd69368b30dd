#include "image/svg/svg.hpp"

#include "image/formats/formats.hpp"
#include "image/gzip.hpp"
#include "image/svg/document.hpp"

namespace spindrift {

std::string unpackedSvg(std::string_view bytes) {
  return isGzip(bytes) ? inflated(bytes, maxImageFileBytes) : std::string(bytes);
}

std::string normalizedSvg(std::string_view source) {
  svg::Document document(source);
  svg::Warnings unused;
  svg::normalizePictures(document, Decode::sizeOnly, unused);
  svg::simplifyStyles(document, unused);
  svg::resolveVariables(document, unused);
  return document.text();
}

std::vector<std::string> svgWarningsFor(std::string_view source) {
  svg::Document document(source);
  svg::Warnings warnings;
  svg::normalizePictures(document, Decode::pixels, warnings);
  svg::simplifyStyles(document, warnings);
  svg::resolveVariables(document, warnings);
  svg::warnOfUnsupported(document, warnings);
  return {warnings.begin(), warnings.end()};
}

}  // namespace spindrift
