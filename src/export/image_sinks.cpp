#include <cstdio>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "export/sinks.hpp"
#include "image/bleed.hpp"
#include "image/decode.hpp"
#include "image/png.hpp"

namespace spindrift {

namespace {

namespace fs = std::filesystem;

class PictureSink final : public Sink {
 public:
  PictureSink(std::string name, std::optional<NumberedName> numbered, PictureKind kind,
              const RowFormat& format)
      : name_(std::move(name)), numbered_(std::move(numbered)), kind_(kind), format_(format) {
    // Finding out now that the folder cannot be written saves the wait for the first frame.
    const PendingFile probe(numbered_ ? numbered_->with(0) : name_);
  }

  void write(std::int64_t number, Image frame) override {
    RowFormat format = format_;
    format.size = frame.size;
    format.depth = frame.depth;
    PictureFile file(numbered_ ? numbered_->with(number) : name_, kind_, format);
    for (file.add(std::move(frame)); file.writeSome();) {
      if (aborted_) {
        throw Interrupted();
      }
    }
    file.commit();
  }

  [[nodiscard]] bool concurrent() const override { return true; }

 private:
  std::string name_;
  std::optional<NumberedName> numbered_;
  PictureKind kind_;
  RowFormat format_;
};

class RawSink final : public Sink {
 public:
  void write(std::int64_t /*number*/, Image frame) override {
    unpremultiply(frame);
    if (std::fwrite(frame.bytes.data(), frame.bytes.size(), 1, stdout) != 1 ||
        std::fflush(stdout) != 0) {
      throw Failure("cannot write to standard output: {}", std::generic_category().message(errno));
    }
  }
};

/// The user did not choose the atlas's name, so it may only replace an atlas that Spindrift wrote.
fs::path atlasFor(const fs::path& sheet) {
  fs::path atlas = fs::path(sheet).replace_extension(".json");
  if (std::error_code none; fs::is_regular_file(atlas, none)) {
    // Only the top two levels are kept.
    const nlohmann::json old = nlohmann::json::parse(
        readStartOf(atlas, maxImageFileBytes),
        [](int depth, auto /*event*/, auto& /*value*/) { return depth <= 2; }, false);
    if (!old.contains("meta") || !old["meta"].contains("app") ||
        old["meta"]["app"] != "Spindrift") {
      throw InputError(
          "{}: the sheet's atlas would replace it, and it is no atlas of Spindrift's; choose "
          "another name",
          atlas.string());
    }
  }
  return atlas;
}

class SheetSink final : public Sink {
 public:
  SheetSink(const fs::path& path, Size grid, Size cell, int depth, FrameRate rate, int padding)
      : path_(path),
        grid_(grid),
        cell_(cell),
        padding_(padding),
        rate_(rate),
        sheet_(checkedSize(depth), depth),
        png_(path),
        atlas_(atlasFor(path)) {}

  void write(std::int64_t /*number*/, Image frame) override {
    const int index = static_cast<int>(names_.size());
    const int x = padding_ + index % grid_.width * (cell_.width + padding_);
    const int y = padding_ + index / grid_.width * (cell_.height + padding_);
    unpremultiply(frame);
    paste(frame, sheet_, x, y);
    names_.push_back(fmt::format("{}_{:04}.png", path_.stem().string(), index));
    frames_[names_.back()] = {
        {"frame", {{"x", x}, {"y", y}, {"w", cell_.width}, {"h", cell_.height}}},
        {"rotated", false},
        {"trimmed", false},
        {"spriteSourceSize", {{"x", 0}, {"y", 0}, {"w", cell_.width}, {"h", cell_.height}}},
        {"sourceSize", {{"w", cell_.width}, {"h", cell_.height}}},
        {"duration", std::lround(1000 / rate_.perSecond())}};
  }

  void finish() override {
    const nlohmann::json atlas{{"frames", frames_},
                               {"animations", {{path_.stem().string(), names_}}},
                               {"meta",
                                {{"app", "Spindrift"},
                                 {"version", "1.0"},
                                 {"image", path_.filename().string()},
                                 {"format", sheet_.depth == 8 ? "RGBA8888" : "RGBA16161616"},
                                 {"size", {{"w", sheet_.size.width}, {"h", sheet_.size.height}}},
                                 {"scale", "1"}}}};
    bleedColors(sheet_);
    png_.write(encodePngUnless(aborted_, sheet_));
    atlas_.write(atlas.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
    commitOrKeep({&png_, &atlas_});
  }

 private:
  [[nodiscard]] Size checkedSize(int depth) const {
    const Size size = sheetSizeOf(grid_, cell_, padding_);
    if (std::max(size.width, size.height) > maxImageSide || size.area() > 2 * maxImagePixels) {
      throw InputError(
          "the sheet would be {}x{}; the limit is {} pixels a side and {} megapixels, so lower "
          "--size or --sheet",
          size.width, size.height, maxImageSide, 2 * maxImagePixels >> 20);
    }
    if (const std::uint64_t withEncoding = size.area() * depth; withEncoding > freeHostMemory()) {
      throw InputError("a sheet of {}x{} needs {} of memory, and there is {}", size.width,
                       size.height, formatBytes(withEncoding), formatBytes(freeHostMemory()));
    }
    return size;
  }

  fs::path path_;
  Size grid_;
  Size cell_;
  int padding_;
  FrameRate rate_;
  Image sheet_;
  PendingFile png_;
  PendingFile atlas_;
  std::vector<std::string> names_;
  nlohmann::json frames_;
};

}  // namespace

std::optional<NumberedName> NumberedName::parse(const std::string& name) {
  for (std::size_t at = name.rfind('%'); at != std::string::npos;
       at = at > 0 ? name.rfind('%', at - 1) : std::string::npos) {
    const std::string_view rest = std::string_view(name).substr(at + 1);
    const bool padded =
        rest.size() > 3 && rest[0] == '0' && rest[1] >= '1' && rest[1] <= '9' && rest[2] == 'd';
    const bool plain =
        rest.size() > 1 && rest[0] == 'd' && std::isalnum(static_cast<unsigned char>(rest[1])) == 0;
    if (padded || plain) {
      return NumberedName{name.substr(0, at), padded ? rest[1] - '0' : 1,
                          std::string(rest.substr(padded ? 3 : 1))};
    }
  }
  return std::nullopt;
}

std::string NumberedName::with(std::int64_t number) const {
  return fmt::format("{}{:0{}}{}", before, number, digits, after);
}

std::unique_ptr<Sink> makePictureSink(const std::string& name, std::optional<NumberedName> numbered,
                                      PictureKind kind, const RowFormat& format) {
  return std::make_unique<PictureSink>(name, std::move(numbered), kind, format);
}

std::unique_ptr<Sink> makeStillSink(const fs::path& path) {
  return makePictureSink(path.string(), std::nullopt, PictureKind::png, {});
}

std::unique_ptr<Sink> makeRawSink() { return std::make_unique<RawSink>(); }

std::unique_ptr<Sink> makeSheetSink(const fs::path& path, Size grid, Size cell, int depth,
                                    FrameRate rate, int padding) {
  return std::make_unique<SheetSink>(path, grid, cell, depth, rate, padding);
}

}  // namespace spindrift
