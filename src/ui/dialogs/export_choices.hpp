#pragma once

#include <span>

#include "export/exporter.hpp"
#include "ui/dialogs/sketch.hpp"
#include "ui/playback/controls.hpp"

namespace spindrift::ui {

struct ExportFormat {
  enum class Frames { video, still, sequence, sheet };

  std::string_view label;
  std::string_view extension;
  Frames frames;

  [[nodiscard]] bool holdsAlpha() const;
};

std::span<const ExportFormat> exportFormats();

/// What the window showed when an export was asked for.
struct ExportSubject {
  Scene scene;
  double seconds = 0;
  TimeSpan span;  ///< What a video holds, at first.
  Fit fit = Fit::contain;
  std::optional<Pointer> pointer{};
  std::shared_ptr<const PointerRecording> performance{};
  std::vector<std::filesystem::path> inputs{};
  std::uint64_t opening = 0;  ///< Tells one document from the next.
};

/// The choices for an export, and the request that they come to.
struct ExportChoices {
  explicit ExportChoices(ExportSubject shown);

  ExportSubject subject;
  int formatIndex = 0;
  Size size;
  Size cell;
  Size grid{8, 8};
  std::int64_t padding = defaultSheetPadding;
  bool locked = true;  ///< Width and height change together.
  std::int64_t count;
  double rate;
  double start;
  double duration;
  bool loops;
  bool transparent = false;
  bool deep = false;
  Quality quality = Quality::high;
  bool smooth = false;
  double dpi = defaultDpi;
  bool exposes = false;
  double exposureStart = subject.seconds;
  double exposureTime = 2;
  double stops = 0;  ///< Added to the exposure of a still.
  PrintStyle development = PrintStyle::glow;
  Value paper{1};
  std::string name;  ///< Of the last file, without its extension.

  /// Takes over all but what follows from a part of the subject that has changed.
  void carryOver(const ExportChoices& earlier);
  /// A frame rate that the user has chosen stays.
  void setFormat(int index);

  [[nodiscard]] const ExportFormat& format() const { return exportFormats()[formatIndex]; }
  [[nodiscard]] bool is(ExportFormat::Frames frames) const { return format().frames == frames; }
  /// With the chosen count and loop.
  [[nodiscard]] Scene scene() const;
  /// Never that of a picture that the scene reads, as one saved beside it can be.
  [[nodiscard]] std::string suggestedName(const std::string& title) const;
  [[nodiscard]] ExportRequest requestFor(std::filesystem::path path) const;
  /// One frame of the export, to fit in `room`.
  [[nodiscard]] Sketch preview(Size room) const;
};

}  // namespace spindrift::ui
