#pragma once

#include <mutex>

#include "live/audio_capture.hpp"
#include "ui/core/document.hpp"
#include "ui/core/overlay_recorder.hpp"

namespace spindrift::ui {

class Workspace;

/// Records all that plays as a show, in a folder of its own. Each scene that plays becomes a cue
/// with a scene file, which holds the edits as moves, and the mouse and the controllers as keys.
/// The files are brought up to date every few seconds, so a crash loses no more than that.
class SetRecorder {
 public:
  explicit SetRecorder(Workspace& workspace);

  /// Returns false if the frame cannot follow the last, because the sound has changed or jumped.
  bool addFrame(Workspace& workspace);
  /// Starts to write the files for the last time.
  void finish(Workspace& workspace);

  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

 private:
  /// One cue's scene.
  struct Part {
    std::filesystem::path file;
    Scene first;
    Take take;
    std::vector<Move> moves;

    [[nodiscard]] Scene recorded() const;
  };
  /// What waits to be written. The tasks take it in turn, so that none writes an older state.
  struct Queue {
    std::mutex filling;
    std::mutex writing;
    std::map<std::filesystem::path, Part> parts;
    std::optional<Scene> show;

    void write(const std::filesystem::path& file);
  };

  [[nodiscard]] std::optional<double> timeOf(const Workspace& workspace);
  void startPart(const Workspace& workspace, const Scene& scene, double fade);
  void recordScene(const Workspace& workspace);
  void recordMaster(const Workspace& workspace);
  void recordOverlays(const Workspace& workspace);
  void enqueue(const Workspace& workspace);

  std::filesystem::path file_;
  Scene show_;
  OverlayRecorder overlays_;
  std::shared_ptr<AudioCapture> capture_;  ///< Null unless live sound is being recorded.
  double captureBegan_ = 0;
  double seconds_ = 0;
  Stopwatch sinceFrame_;

  std::optional<Part> part_;
  std::weak_ptr<Document> document_;
  std::uint64_t revision_ = 0;
  double sceneSeconds_ = 0;
  Scene last_;  ///< The part's scene after its moves so far.
  std::size_t moveBytes_ = 0;
  TimeWarp warp_;  ///< The part's time, as the recorded speed will give it.

  std::shared_ptr<Queue> queue_ = std::make_shared<Queue>();
  Stopwatch sinceWritten_;
};

void toggleSetRecording(Workspace& workspace);
/// These two do nothing unless a set is being recorded.
void recordSetFrame(Workspace& workspace);
void endSetRecording(Workspace& workspace);

}  // namespace spindrift::ui
