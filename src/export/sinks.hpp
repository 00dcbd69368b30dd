#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>

#include "export/picture_file.hpp"
#include "sim/frames.hpp"

namespace spindrift {

/// The destination of an export's frames. A file appears under its name only once it is complete.
class Sink {
 public:
  virtual ~Sink() = default;

  /// Takes a premultiplied frame.
  virtual void write(std::int64_t number, Image frame) = 0;
  virtual void finish() {}
  /// Cancels a write() or finish() that is running on another thread.
  virtual void abort() { aborted_ = true; }
  /// Whether several frames may be written at once.
  [[nodiscard]] virtual bool concurrent() const { return false; }

 protected:
  std::atomic<bool> aborted_ = false;
};

/// A file name with a placeholder for the frame number, as in frames/%04d.png.
struct NumberedName {
  std::string before;
  int digits = 0;
  std::string after;

  /// Accepts %d and %0Nd. Any other % is literal, as is that of a URL escape such as %d0.
  static std::optional<NumberedName> parse(const std::string& name);
  [[nodiscard]] std::string with(std::int64_t number) const;
};

/// Writes one image, or one for each frame if `numbered` is set. Frames set the size and depth.
std::unique_ptr<Sink> makePictureSink(const std::string& name, std::optional<NumberedName> numbered,
                                      PictureKind kind, const RowFormat& format);
/// Writes one PNG, whatever the path's extension.
std::unique_ptr<Sink> makeStillSink(const std::filesystem::path& path);

/// Writes RGBA with straight alpha to standard output.
std::unique_ptr<Sink> makeRawSink();

/// Transparent padding keeps texture filtering from bleeding between cells.
constexpr int defaultSheetPadding = 2;
constexpr int maxSheetPadding = 256;

constexpr Size sheetSizeOf(Size grid, Size cell, int padding) {
  return {padding + grid.width * (cell.width + padding),
          padding + grid.height * (cell.height + padding)};
}

/// Writes frames as the cells of a sprite sheet, and a .json atlas beside it.
std::unique_ptr<Sink> makeSheetSink(const std::filesystem::path& path, Size grid, Size cell,
                                    int depth, FrameRate rate, int padding = defaultSheetPadding);

struct VideoFormat {
  std::string_view extension;
  bool holdsAlpha;
  int depth;  ///< The bits per channel to render at.
};

std::optional<VideoFormat> videoFormatOf(const std::filesystem::path& path);

enum class Quality { draft, good, high, best };

/// The part of a song that accompanies a video. Times are in seconds.
struct Soundtrack {
  std::filesystem::path file;
  double start = 0;  ///< The time in the file at which the scene begins.
  double loop = 0;
  double from = 0;  ///< A time of the scene.
  double length = 0;
  /// When a video's sound begins. A song has none, and its timestamps are ignored.
  std::optional<double> delay{};
};

struct VideoOptions {
  Quality quality = Quality::high;
  std::optional<Soundtrack> soundtrack{};
  bool dither = true;
};

std::unique_ptr<Sink> makeVideoSink(const std::filesystem::path& path, Size size, int depth,
                                    FrameRate rate, bool alpha, const VideoOptions& options = {});

}  // namespace spindrift
