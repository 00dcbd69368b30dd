#pragma once

#include <future>

#include "export/request.hpp"

namespace spindrift {

/// Makes the frames of a shot, in short steps. Frames are numbered from the shot's first.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// Does one step towards a frame, and returns about how many ticks are left. At 0 it is ready.
  virtual std::int64_t approach(std::int64_t frame) = 0;
  /// Get the result on this thread, while the source exists.
  virtual std::future<Image> render(std::int64_t frame) = 0;
};

/// What a source works from. The members must outlive it.
struct FrameJob {
  const Scene& scene;
  const ExportRequest& request;
  const Shot& shot;
  std::vector<std::string>& notices;
};

std::unique_ptr<FrameSource> makeSceneFrames(Backend& backend, const FrameJob& job);
std::unique_ptr<FrameSource> makeShowFrames(Backend& backend, const FrameJob& job);

/// Moves from one premultiplied frame to another by `share`.
std::future<Image> mixed(std::future<Image> from, std::future<Image> to, double share);

}  // namespace spindrift
