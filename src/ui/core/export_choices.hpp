#pragma once

#include <map>
#include <span>

#include "export/exporter.hpp"
#include "ui/core/player_controls.hpp"
#include "ui/core/preview.hpp"

namespace spindrift::ui {

struct ExportFormat {
  enum class Frames { video, still, sequence, sheet };

  std::string_view label;
  std::string_view extension;
  Frames frames;

  [[nodiscard]] bool holdsAlpha() const;
};

std::span<const ExportFormat> exportFormats();

/// What the user has chosen for one format.
struct FormatChoices {
  ExportRequest request;
  glm::dvec2 stage{};  ///< The scene's usual output size when the request's was chosen.
  bool locked = true;  ///< Width and height change together.
  bool exposes = false;
  double exposureTime = 2;
  std::optional<double> rate{};  ///< Frames a second, if not the usual number.
};

/// The choices that carry over from one document to the next, and are kept with the settings.
struct ExportPreferences {
  int format = 0;
  std::map<int, FormatChoices> formats;
};

/// The choices that belong to one document. Each holds for as long as what it was made from does.
struct ExportScope {
  std::int64_t count = 0;
  std::int64_t sceneCount = -1;

  double start = 0;
  double duration = 0;
  bool loops = false;
  TimeSpan span;
  double sceneLoop = 0;

  double stops = 0;  ///< Added to the exposure of a still.
  std::string name;  ///< Of the last file, without its extension.
};

/// What the window showed when an export was asked for.
struct ExportSubject {
  Scene scene;
  double seconds = 0;
  TimeSpan span;  ///< What a video holds, at first.
  Fit fit = Fit::contain;
  std::optional<Pointer> pointer{};
  std::shared_ptr<const PointerRecording> recording{};
  std::vector<std::filesystem::path> inputs{};
  CueOpener openCue{};
};

/// The choices for an export, and the request that they come to. It changes `preferences` and
/// `scope`, which must outlive it.
struct ExportChoices {
  ExportChoices(ExportSubject shown, ExportPreferences& lasting, ExportScope& ofDocument);

  ExportSubject subject;
  ExportPreferences& preferences;
  ExportScope& scope;
  double exposureStart = subject.seconds;

  void setFormat(int index);
  [[nodiscard]] const ExportFormat& format() const { return exportFormats()[preferences.format]; }
  [[nodiscard]] FormatChoices& ofFormat() const {
    return preferences.formats.at(preferences.format);
  }
  [[nodiscard]] bool is(ExportFormat::Frames frames) const { return format().frames == frames; }
  [[nodiscard]] double rate() const;

  /// With the chosen count and loop.
  [[nodiscard]] Scene scene() const;
  /// Never that of a picture that the scene reads, as one saved beside it can be.
  [[nodiscard]] std::string suggestedName(const std::string& title) const;
  [[nodiscard]] ExportRequest requestFor(std::filesystem::path path) const;
  /// One frame of the export, or the cells of a sheet, to fit in `room`.
  [[nodiscard]] Preview preview(Size room) const;
};

}  // namespace spindrift::ui
