#pragma once

#include <utility>

#include "base/error.hpp"
#include "export/request.hpp"
#include "export/sequence_renderer.hpp"

namespace spindrift {

/// Renders a scene to a file in short steps, so that the caller can show progress. Destroying the
/// exporter before it has finished cancels the export.
class Exporter {
 public:
  /// Gives a backend in place of one whose driver or memory has failed, or null if there is none.
  /// The exporter holds nothing of the old one by then.
  using Recover = std::function<Backend*(const Failure&)>;

  /// With `recover`, a sequence goes on from the frame at which a backend failed, and a print
  /// starts again. All backends give the same bits, so the result is the same.
  Exporter(Backend& backend, Scene scene, ExportRequest request, Recover recover = {});

  /// Does one step of the work, and returns whether more is left.
  bool advance();

  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Returns the messages for the user that have come up since the last call.
  std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

 private:
  void startPrint(Backend& backend);
  bool step();

  Scene scene_;
  ExportRequest request_;
  Recover recover_;
  std::vector<std::string> notices_;
  std::unique_ptr<SequenceRenderer> sequence_;
  std::unique_ptr<PictureFile> print_;
  std::unique_ptr<TiledRenderer> tiled_;
};

}  // namespace spindrift
