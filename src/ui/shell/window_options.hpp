#pragma once

#include <functional>
#include <optional>

#include "cpu/cpu_backend.hpp"
#include "gl/cards.hpp"
#include "live/sound_stream.hpp"
#include "live/udp_socket.hpp"
#include "sim/frames.hpp"
#include "ui/core/scene_file.hpp"

namespace spindrift {

struct ScreenOptions {
  bool fullscreen = false;
  std::optional<int> monitor;
  bool hideUi = false;
  bool vsync = true;
  bool projector = false;
  std::optional<int> projectorMonitor{};
};

struct WindowOptions {
  OpenedScene opened;
  SceneOpener reopen = openPlainly;  ///< For when its file changes.
  SceneOpener opener = openPlainly;  ///< For every other scene.
  BackendChoice backend = BackendChoice::automatic;
  CpuOptions cpu{};
  ScreenOptions screen{};
  std::optional<Size> size{};
  Fit fit = Fit::contain;
  std::optional<Pointer> pointer{};
  std::optional<FrameRate> frameLimit{};
  double startAt = 0;
  std::optional<gl::Card> card{};  ///< To ask the window system for.
  const std::atomic<bool>* stop =
      nullptr;  ///< Once it is set, the window closes and leaves recovery copies.
  std::optional<SoundUse> listen{};
  std::optional<Endpoint> osc{};
  std::optional<OpenedScene> set{};  ///< The show of a set list, which `opened` is a scene of.
  std::size_t firstInSet = 0;        ///< The place of `opened` in it.
};

/// Opens the window, and returns once it is closed.
void runWindow(const WindowOptions& options);

}  // namespace spindrift
