#include <librsvg/rsvg.h>

#include <algorithm>
#include <cmath>

#include "image/formats/cairo.hpp"
#include "image/formats/formats.hpp"
#include "image/formats/glib.hpp"
#include "image/svg/svg.hpp"

namespace spindrift {

namespace {

/// The SVG is loaded without a base URL, so it cannot refer to files or to the network.
class Drawing {
 public:
  explicit Drawing(std::string_view source) {
    const std::string text = normalizedSvg(source);
    const GlibPointer<GInputStream> stream(
        g_memory_input_stream_new_from_data(text.data(), std::ssize(text), nullptr));
    // The XML parser would stop at 10 MB. normalizedSvg() has applied our own limits.
    GlibError error;
    handle_.reset(rsvg_handle_new_from_stream_sync(
        stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, error.slot()));
    if (!handle_) {
      throw InputError("the SVG is damaged or cut short ({})", error.message());
    }
    rsvg_handle_set_dpi(handle_.get(), 96);
    page_ = findPage();
    if (!(page_.width > 0 && page_.height > 0 && std::isfinite(page_.width * page_.height))) {
      throw InputError("the SVG has no size, and draws nothing");
    }
  }

  /// A size with the drawing's aspect ratio and about this many pixels.
  [[nodiscard]] Size sizeFor(double pixels) const {
    const double scale = std::min(std::sqrt(pixels / (page_.width * page_.height)),
                                  maxImageSide / std::max(page_.width, page_.height));
    return {std::max(static_cast<int>(page_.width * scale), 1),
            std::max(static_cast<int>(page_.height * scale), 1)};
  }

  [[nodiscard]] Image draw(Size size) const {
    GlibError error;
    Image image = drawnByCairo(size, [&](cairo_t* cairo) {
      cairo_scale(cairo, size.width / page_.width, size.height / page_.height);
      rsvg_handle_render_document(handle_.get(), cairo, &page_, error.slot());
    });
    if (error.failed()) {
      throw InputError("the SVG cannot be drawn ({})", error.message());
    }
    return image;
  }

 private:
  /// The page is the stated size, or else the view box, or else the extent of what is drawn.
  [[nodiscard]] RsvgRectangle findPage() const {
    RsvgRectangle page{};
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle_.get(), &page.width, &page.height) != 0) {
      return page;
    }
    gboolean hasBox = FALSE;
    rsvg_handle_get_intrinsic_dimensions(handle_.get(), nullptr, nullptr, nullptr, nullptr, &hasBox,
                                         &page);
    if (hasBox == FALSE) {
      const RsvgRectangle any{0, 0, 1000, 1000};
      rsvg_handle_get_geometry_for_layer(handle_.get(), nullptr, &any, &page, nullptr, nullptr);
      return {0, 0, page.x + page.width, page.y + page.height};
    }
    return {0, 0, page.width, page.height};
  }

  GlibPointer<RsvgHandle> handle_;
  RsvgRectangle page_{};
};

}  // namespace

StoredImage decodeSvg(std::string_view bytes, Decode decode) {
  constexpr double pixelsToEmitFrom = 1 << 21;
  const auto source = std::make_shared<const std::string>(unpackedSvg(bytes));
  const Drawing drawing(*source);
  const Size size = drawing.sizeFor(pixelsToEmitFrom);
  Image image =
      decode == Decode::pixels ? drawing.draw(size) : blankImage(size.width, size.height, decode);
  image.svg = source;
  return {std::move(image)};
}

Image drawSvg(std::string_view source, Size size) { return Drawing(source).draw(size); }

}  // namespace spindrift
