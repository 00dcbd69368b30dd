#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>

#include "export/picture_file.hpp"
#include "sim/frames.hpp"

namespace spindrift {

/// Where an export's frames go. A file appears under its name only once it is whole.
class Sink {
 public:
  virtual ~Sink() = default;

  /// Takes a premultiplied frame.
  virtual void write(std::int64_t number, Image frame) = 0;
  virtual void finish() {}
  /// Makes a write or finish on another thread give up.
  virtual void abort() { aborted_ = true; }
  /// Whether several frames may be written at once.
  [[nodiscard]] virtual bool concurrent() const { return false; }

 protected:
  std::atomic<bool> aborted_ = false;
};

/// A file name with a place for the frame's number, as in frames/%04d.png.
struct NumberedName {
  std::string before;
  int digits = 0;
  std::string after;

  /// Any other % is part of the name, as is one that starts an escape such as %d0.
  static std::optional<NumberedName> parse(const std::string& name);
  [[nodiscard]] std::string with(std::int64_t number) const;
};

/// One picture, or with a numbered name one for each frame. The frames give its size and depth.
std::unique_ptr<Sink> makePictureSink(const std::string& name, std::optional<NumberedName> numbered,
                                      PictureKind kind, const RowFormat& format);
/// One PNG, whatever its name.
std::unique_ptr<Sink> makeStillSink(const std::filesystem::path& path);

/// Straight RGBA on standard output.
std::unique_ptr<Sink> makeRawSink();

/// Clear pixels around each cell keep a filtered sample from reaching its neighbour.
constexpr int defaultSheetPadding = 2;
constexpr int maxSheetPadding = 256;

constexpr Size sheetSizeOf(Size grid, Size cell, int padding) {
  return {padding + grid.width * (cell.width + padding),
          padding + grid.height * (cell.height + padding)};
}

/// The cells of a sprite sheet, which also gets an atlas with the extension .json.
std::unique_ptr<Sink> makeSheetSink(const std::filesystem::path& path, Size grid, Size cell,
                                    int depth, FrameRate rate, int padding = defaultSheetPadding);

struct VideoFormat {
  std::string_view extension;
  bool holdsAlpha;
  int depth;  ///< The bits to render for it.
};

std::optional<VideoFormat> videoFormatOf(const std::filesystem::path& path);

enum class Quality { draft, good, high, best };

/// The stretch of a song that goes with a video, in seconds.
struct Soundtrack {
  std::filesystem::path file;
  double from = 0;
  double length = 0;
};

struct VideoOptions {
  Quality quality = Quality::high;
  std::optional<Soundtrack> soundtrack{};
};

std::unique_ptr<Sink> makeVideoSink(const std::filesystem::path& path, Size size, int depth,
                                    FrameRate rate, bool alpha, const VideoOptions& options = {});

}  // namespace spindrift
