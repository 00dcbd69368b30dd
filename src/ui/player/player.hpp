#pragma once

#include "ui/player/engine_thread.hpp"
#include "ui/player/supervisor.hpp"
#include "ui/player/texture.hpp"

namespace spindrift::ui {

/// A picture on the window's context, and the view that it was made for.
struct ShownPicture {
  Texture texture;
  View view;
};

/// The window's end of playback. It hands each frame to the engine's thread, and takes the picture.
class Player {
 public:
  Player(Hardware hardware, const Scene& scene, View view);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player();

  /// Starts the next frame, and clears the requests that it takes. If a frame is under way, this
  /// does nothing, except to interrupt that frame when it has kept a request waiting for long.
  void begin(PlayerControls& controls);
  /// Waits up to `seconds` for the frame under way. If it is done, the picture is ready to show.
  std::optional<Status> collect(double seconds);

  [[nodiscard]] bool busy() const { return job_.valid(); }
  [[nodiscard]] const ShownPicture& picture(PictureKind kind) const {
    return pictures_.at(static_cast<std::size_t>(kind));
  }
  [[nodiscard]] const Hardware& hardware() const { return hardware_; }
  /// How long the frame under way has taken so far.
  [[nodiscard]] double busySeconds() const { return busy() ? sinceBegun_.seconds() : 0; }

  GLenum channelOrder = GL_BGRA;  ///< Of the textures that the CPU's pictures are uploaded to.

 private:
  void provideContexts();

  Hardware hardware_;
  std::unique_ptr<gl::SharedContext> compiler_;
  std::atomic<bool> stop_ = false;
  std::unique_ptr<Supervisor> supervisor_;  ///< The engine's thread makes, uses and destroys it.
  std::array<ShownPicture, 2> pictures_;
  gl::Fence copied_;  ///< The engine must not change its picture until our copy is done.
  Stopwatch sinceBegun_;
  std::future<Status> job_;
  EngineThread thread_;
};

}  // namespace spindrift::ui
