// librsvg silently leaves out a picture whose stated type is wrong, or for which the system has no
// gdk-pixbuf loader. It would also decode one of any size.

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "image/formats/formats.hpp"
#include "image/formats/glib.hpp"
#include "image/png.hpp"
#include "image/svg/document.hpp"

namespace spindrift::svg {

namespace {

constexpr std::size_t maxEmbeddedPixels = 2 * maxImagePixels;
/// The SVGs inside an SVG are rasterised, and share this many pixels.
constexpr double pixelsForInnerSvgs = 1 << 23;

bool isPicture(pugi::xml_node element) {
  return nameOf(element) == "image" || nameOf(element) == "feImage";
}

std::string bytesOfDataUri(std::string_view uri) {
  const std::string_view head = uri.substr(0, uri.find(','));
  std::string bytes;
  for (std::size_t at = head.size() + 1; at < uri.size(); ++at) {
    const bool escaped = uri[at] == '%' && at + 2 < uri.size() && g_ascii_isxdigit(uri[at + 1]) &&
                         g_ascii_isxdigit(uri[at + 2]);
    bytes += escaped ? static_cast<char>(g_ascii_xdigit_value(uri[at + 1]) * 16 +
                                         g_ascii_xdigit_value(uri[at + 2]))
                     : uri[at];
    at += escaped ? 2 : 0;
  }
  return lowerCase(trimmed(head)).ends_with("base64") ? fromBase64(std::move(bytes)) : bytes;
}

std::string dataUriOf(std::string_view mime, std::string_view bytes) {
  const GlibText text(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()));
  return fmt::format("data:{};base64,{}", mime, text.get());
}

class PictureRewriter {
 public:
  PictureRewriter(Decode decode, Warnings& warnings) : decode_(decode), warnings_(warnings) {}

  void rewriteAll(Document& document, bool isInner) {
    const auto count = std::ranges::count_if(document.elements(), isPicture);
    for (const pugi::xml_node element : document.elements()) {
      pugi::xml_attribute link = isPicture(element) ? linkOf(element) : pugi::xml_attribute();
      const std::string_view uri = trimmed(link.value());
      if (lowerCase(uri.substr(0, 5)) == "data:") {
        const double share = isInner ? 0 : pixelsForInnerSvgs / static_cast<double>(count);
        link.set_value(rewritten(bytesOfDataUri(uri), element, share).c_str());
      } else if (!uri.empty() && !uri.starts_with('#')) {
        warnings_.insert("pictures that its SVG links to are left out; embed them");
      }
    }
  }

 private:
  /// Returns a data URI, or nothing if the picture is left out.
  std::string rewritten(const std::string& bytes, pugi::xml_node element, double pixelsForSvg) {
    const MediaType type = mediaTypeOf(bytes);
    const bool isSvg = type.mime == "image/svg+xml";
    if (!isImage(type) || (isSvg && pixelsForSvg == 0)) {
      return leftOut(fmt::format("it holds {}", isSvg ? "an SVG, two deep" : type.description));
    }
    if (isSvg) {
      return dataUriOf("image/png", encodePng(rasterized(bytes, element, pixelsForSvg)));
    }
    spend(decodeImage(bytes, Decode::sizeOnly).size.area());
    try {
      if (type.mime != "image/png" && type.mime != "image/jpeg") {
        return dataUriOf("image/png", encodePng(decodeImage(bytes)));
      }
      if (decode_ == Decode::pixels) {
        decodeImage(bytes);
      }
      return dataUriOf(type.mime, bytes);
    } catch (const InputError& error) {
      return leftOut(error.what());
    }
  }

  Image rasterized(std::string_view bytes, pugi::xml_node element, double pixels) {
    const std::string source = unpackedSvg(bytes);
    spend(source.size());
    Document inner(source);
    rewriteAll(inner, true);
    // An element without a size would take that of the pixels.
    if (element.attribute("width").empty() && element.attribute("height").empty()) {
      for (const char* side : {"width", "height"}) {
        setAttribute(element, side, inner.root().attribute(side).as_string("100%"));
      }
    }
    const std::string text = inner.text();
    const Size size = decodeSvg(text, Decode::sizeOnly).image.size;
    const double scale = std::min(std::sqrt(pixels / static_cast<double>(size.area())), 1.0);
    return drawSvg(text, {static_cast<int>(std::ceil(size.width * scale)),
                          static_cast<int>(std::ceil(size.height * scale))});
  }

  void spend(std::size_t pixels) {
    if ((pixels_ += pixels) > maxEmbeddedPixels) {
      throw InputError("the SVG's pictures are over the limit of {} megapixels in all",
                       maxEmbeddedPixels >> 20);
    }
  }

  std::string leftOut(std::string_view why) {
    warnings_.insert(fmt::format("a picture in its SVG is left out: {}", why));
    return "";
  }

  Decode decode_;
  Warnings& warnings_;
  std::size_t pixels_ = 0;
};

}  // namespace

void normalizePictures(Document& document, Decode decode, Warnings& warnings) {
  PictureRewriter(decode, warnings).rewriteAll(document, false);
}

}  // namespace spindrift::svg
