#pragma once

#include "export/paper.hpp"
#include "export/shot.hpp"
#include "export/sinks.hpp"
#include "export/tiled_renderer.hpp"

// What an export is asked to make, and what follows from that.
namespace spindrift {

constexpr int fastestGif = 50;

struct ExportRequest {
  std::string output;      ///< Its extension picks the format; "-" is standard output.
  bool exactName = false;  ///< No %d in the output stands for a number.
  ShotRequest shot{};
  std::optional<Size> size{};
  std::optional<PaperSize> paper{};  ///< In place of `size`.
  double dpi = 0;                    ///< 0 leaves it unsaid, or for a paper takes defaultDpi.
  Fit fit = Fit::contain;
  std::optional<int> depth{};
  int supersample = 1;
  bool transparent = false;
  Quality quality = Quality::high;
  std::optional<Size> sheet{};  ///< Columns by rows.
  int padding = defaultSheetPadding;
  PrintOptions print{};
  std::optional<Pointer> pointer{};
  std::shared_ptr<const PointerRecording> recording{};
  /// Files that it must not replace, besides the scene's own.
  std::vector<std::filesystem::path> inputs{};
};

/// Whether a file that the request could write exists: its output, a numbered frame or an atlas.
bool replacesFiles(const ExportRequest& request);

/// Frames a second, unless a rate is asked for.
FrameRate rateFor(const Scene& scene, const std::filesystem::path& output);

/// A sprite sheet's cell, unless a size is asked for.
Size cellSizeOf(const Scene& scene);

/// The picture that the request makes of each frame.
View viewOf(const Scene& scene, const ExportRequest& request);

/// Whether it is one still that a TiledRenderer must make.
bool isPrint(const Scene& scene, const ExportRequest& request);

/// The largest picture that a backend draws for it.
View drawnViewOf(const Scene& scene, const ExportRequest& request);

std::optional<NumberedName> numberingOf(const ExportRequest& request);
RowFormat rowFormatOf(const Scene& scene, const ExportRequest& request);
bool isSeeThrough(const Scene& scene);

/// Has a simulation follow the request's pointer and the shot's frames.
void prepare(Simulation& simulation, const ExportRequest& request, const Shot& shot);
void requireOneFrame(const ExportRequest& request, const Shot& shot);
/// Adds a notice if the effect is over before the shot has shown it.
void noteEarlyEnd(const Scene& scene, const ExportRequest& request, const Shot& shot,
                  std::vector<std::string>& notices);

/// Refuses, as an InputError, choices that do not go together.
void checkRequest(const Scene& scene, const ExportRequest& request);

}  // namespace spindrift
