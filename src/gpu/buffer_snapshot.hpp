#pragma once

#include <deque>

#include "gl/objects.hpp"
#include "sim/device.hpp"

namespace spindrift::gpu {

/// Copies buffers within the card's own memory, which is quick, and then brings the copy over the
/// bus in parts. A part is read one call after it was asked for, so the GPU has later work
/// meanwhile.
class BufferSnapshot final : public Snapshot {
 public:
  BufferSnapshot(std::span<const gl::Buffer* const> buffers, std::int64_t parts);

  bool advance() override;

 private:
  void requestPart();

  std::deque<gl::Buffer> copies_;  ///< Each is freed once its last part has been asked for.
  std::size_t offset_ = 0;         ///< Of the next part, in the first of those.
  gl::Buffer staging_;
  std::size_t stagedBytes_ = 0;
};

}  // namespace spindrift::gpu
