#include <gdk-pixbuf/gdk-pixbuf.h>

#include <algorithm>

#include "image/formats/formats.hpp"
#include "image/formats/glib.hpp"

namespace spindrift {

namespace {

struct Loading {
  bool wantsPixels = false;
  Size size{};
  int rowsDone = 0;
};

void onSize(GdkPixbufLoader* loader, int width, int height, Loading* loading) {
  loading->size = {width, height};
  if (!loading->wantsPixels) {
    gdk_pixbuf_loader_set_size(loader, 0, 0);  // A size of zero stops the loader.
  }
}

void onRows(GdkPixbufLoader* /*loader*/, int /*x*/, int /*y*/, int /*width*/, int rows,
            Loading* loading) {
  loading->rowsDone += rows;
}

GlibPointer<GdkPixbufLoader> load(std::string_view bytes, const char* type, Loading& loading,
                                  GlibError& error) {
  GlibPointer<GdkPixbufLoader> loader(gdk_pixbuf_loader_new_with_type(type, error.slot()));
  if (!loader) {
    throw Failure("{}", error.message());
  }
  g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(onSize), &loading);
  g_signal_connect(loader.get(), "area-updated", G_CALLBACK(onRows), &loading);
  // A write that fails closes the loader itself.
  if (gdk_pixbuf_loader_write(loader.get(), reinterpret_cast<const guchar*>(bytes.data()),
                              bytes.size(), error.slot()) != 0) {
    gdk_pixbuf_loader_close(loader.get(), error.slot());
  }
  return loader;
}

StoredImage decodeByPixbuf(std::string_view bytes, Decode decode, std::string_view name,
                           const char* type) {
  Loading header;
  GlibError stopped;
  load(bytes, type, header, stopped);
  if (header.size == Size()) {
    throw InputError("the {} is damaged or cut short ({})", name, stopped.message());
  }
  Image image = blankImage(header.size.width, header.size.height, decode);
  if (decode == Decode::sizeOnly) {
    return {std::move(image)};
  }
  Loading whole{true};
  GlibError error;
  const GlibPointer<GdkPixbufLoader> loader = load(bytes, type, whole, error);
  GdkPixbuf* first = gdk_pixbuf_loader_get_pixbuf(loader.get());
  const bool cut = name == "BMP" && whole.rowsDone < image.size.height;
  if (first == nullptr || error.failed() || cut) {
    throw InputError("the {} is damaged or cut short ({})", name, error.message());
  }
  const GlibPointer<GdkPixbuf> rgba(gdk_pixbuf_add_alpha(first, FALSE, 0, 0, 0));
  for (int y = 0; y < image.size.height; ++y) {
    const std::ptrdiff_t stride = gdk_pixbuf_get_rowstride(rgba.get());
    std::copy_n(gdk_pixbuf_read_pixels(rgba.get()) + y * stride, image.rowBytes(), image.at(0, y));
  }
  return {std::move(image)};
}

}  // namespace

StoredImage decodeGif(std::string_view bytes, Decode decode) {
  return decodeByPixbuf(bytes, decode, "GIF", "gif");
}

StoredImage decodeBmp(std::string_view bytes, Decode decode) {
  return decodeByPixbuf(bytes, decode, "BMP", "bmp");
}

}  // namespace spindrift
