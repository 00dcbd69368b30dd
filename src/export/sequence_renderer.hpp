#pragma once

#include <deque>
#include <future>

#include "export/frame_source.hpp"

namespace spindrift {

/// Exports frames that a backend draws in one piece. Each frame is read back, and encoded on
/// another thread, while the next is rendered. Destroying the renderer early cancels the export.
class SequenceRenderer {
 public:
  /// With a `sink`, the frames go there in place of the request's output.
  SequenceRenderer(Backend& backend, Scene scene, const ExportRequest& request,
                   std::vector<std::string>& notices, std::unique_ptr<Sink> sink = nullptr);
  ~SequenceRenderer();

  /// Does one step of the work, and returns whether more is left.
  bool advance();

  /// Drops the simulation, and the frames that have not reached the sink. resumeOn() must follow.
  void releaseBackend();
  /// Goes on with the first of those frames.
  void resumeOn(Backend& backend);

  /// From 0 to 1.
  [[nodiscard]] double progress() const;

 private:
  bool drainTo(std::size_t pending);
  void checkOutputs() const;
  void writeLastFrame();

  std::vector<std::string>& notices_;
  Scene scene_;
  ExportRequest request_;
  Shot shot_;
  std::optional<NumberedName> numbered_;
  std::vector<std::filesystem::path> inputs_;
  std::unique_ptr<FrameSource> source_;
  std::future<Image> lastFrame_;
  std::unique_ptr<Sink> sink_;
  std::deque<std::future<void>> writes_;
  std::size_t writers_ = 1;
  std::int64_t rendered_ = 0;
  std::int64_t handedOn_ = 0;  ///< The frames that have been given to the sink.
  std::int64_t leadIn_ = 0;    ///< The ticks to simulate before the first frame.
  std::int64_t leadInLeft_ = 0;
  bool finishing_ = false;
};

}  // namespace spindrift
