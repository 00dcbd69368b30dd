#pragma once

#include "export/cue_loader.hpp"
#include "export/paper.hpp"
#include "export/shot.hpp"
#include "export/sinks.hpp"
#include "export/tiled_renderer.hpp"

namespace spindrift {

constexpr int fastestGif = 50;

struct ExportRequest {
  std::string output;      ///< Its extension picks the format; "-" is standard output.
  bool exactName = false;  ///< If set, a %d in `output` is not a frame number.
  ShotRequest shot{};
  std::optional<Size> size{};
  std::optional<PaperSize> paper{};  ///< Overrides `size`.
  double dpi = 0;                    ///< 0 writes no resolution, or means defaultDpi with a paper.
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
  /// Files that the export must not overwrite, in addition to the scene's own.
  std::vector<std::filesystem::path> inputs{};
  CueOpener openCue{};  ///< A show needs one.
};

/// Whether a file that the request could write exists: its output, a numbered frame or an atlas.
bool replacesFiles(const ExportRequest& request);

/// The files that the export must not replace. If any output exists, this opens each scene of a
/// show, because only that finds such files as a model's textures.
std::vector<std::filesystem::path> inputsOf(const Scene& scene, const ExportRequest& request);

/// The default frame rate for this output.
FrameRate rateFor(const Scene& scene, const std::filesystem::path& output);

/// The default size of a sprite sheet's cell.
Size cellSizeOf(const Scene& scene);

/// The view of each output frame.
View viewOf(const Scene& scene, const ExportRequest& request);

/// Whether the request is for a single still that needs the TiledRenderer.
bool isPrint(const Scene& scene, const ExportRequest& request);

/// The largest view that a backend must draw: one tile of a print, or else the whole frame.
View drawnViewOf(const Scene& scene, const ExportRequest& request);

std::optional<NumberedName> numberingOf(const ExportRequest& request);
RowFormat rowFormatOf(const Scene& scene, const ExportRequest& request);
bool isSeeThrough(const Scene& scene);

/// Gives a simulation the request's pointer and the shot's frame rate.
void prepare(Simulation& simulation, const ExportRequest& request, const Shot& shot);
void requireOneFrame(const ExportRequest& request, const Shot& shot);
/// Adds a notice if the last particle dies before the shot, or well before the end of a sheet, and
/// one if a video backdrop ends before the shot does.
void noteEarlyEnd(const Scene& scene, const ExportRequest& request, const Shot& shot,
                  std::vector<std::string>& notices);

/// Throws an InputError if the request combines options that conflict.
void checkRequest(const Scene& scene, const ExportRequest& request);

}  // namespace spindrift
