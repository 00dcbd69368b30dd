#pragma once

#include <utility>

#include "export/request.hpp"
#include "export/sequence_renderer.hpp"

namespace spindrift {

/// Renders a scene to a file in short slices, so that its caller can show progress and cancel.
/// Destroying it early cancels.
class Exporter {
 public:
  Exporter(Backend& backend, Scene scene, const ExportRequest& request);

  /// Does one slice of the work, and returns whether more is left.
  bool advance();

  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// What the user should know, given once.
  std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

 private:
  void startPrinting(Backend& backend, Scene scene, const ExportRequest& request);

  std::vector<std::string> notices_;
  std::unique_ptr<SequenceRenderer> sequence_;
  std::unique_ptr<PictureFile> print_;
  std::unique_ptr<TiledRenderer> tiled_;
};

}  // namespace spindrift
