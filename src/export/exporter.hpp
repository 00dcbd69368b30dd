#pragma once

#include <utility>

#include "export/request.hpp"
#include "export/sequence_renderer.hpp"

namespace spindrift {

/// Renders a scene to a file in short steps, so that the caller can show progress. Destroying the
/// exporter before it has finished cancels the export.
class Exporter {
 public:
  Exporter(Backend& backend, Scene scene, const ExportRequest& request);

  /// Does one step of the work, and returns whether more is left.
  bool advance();

  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Returns the messages for the user that have come up since the last call.
  std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

 private:
  std::vector<std::string> notices_;
  std::unique_ptr<SequenceRenderer> sequence_;
  std::unique_ptr<PictureFile> print_;
  std::unique_ptr<TiledRenderer> tiled_;
};

}  // namespace spindrift
