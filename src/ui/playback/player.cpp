#include "ui/playback/player.hpp"

#include "base/error.hpp"
#include "gpu/gpu_device.hpp"

namespace spindrift::ui {

namespace {

/// A frame that is given up must be replayed, so only one that seems stuck is.
constexpr double stuckSeconds = 2;

}  // namespace

Player::Player(Hardware hardware, const Scene& scene, View view) : hardware_(std::move(hardware)) {
  if (hardware_.startsOnGpu()) {
    provideContexts();
  }
  const auto start = [&] {
    supervisor_ = std::make_unique<Supervisor>(hardware_, compiler_, stop_, scene, view);
  };
  thread_.post(start).get();
}

Player::~Player() {
  stop_ = true;
  thread_.post([this] { supervisor_.reset(); });
}

void Player::provideContexts() {
  if (!thread_.hasContext() && hardware_.driver.computes) {
    try {
      std::unique_ptr<gl::SharedContext> context = hardware_.makeContext();
      compiler_ = hardware_.makeContext();
      thread_.give(std::move(context));
    } catch (const DriverFailure&) {
      // The supervisor finds no compiler, and deals with that as with any failure of the card.
    }
  }
}

void Player::begin(Controls& controls) {
  if (busy()) {
    const bool asks = controls.scene || controls.seekTo || controls.onGpu;
    stop_ = stop_ || (asks && sinceBegun_.seconds() > stuckSeconds);
    return;
  }
  if (controls.onGpu.value_or(false)) {
    provideContexts();
  }
  stop_ = false;
  sinceBegun_.lap();
  job_ = thread_.post([this, controls, copied = std::exchange(copied_, {})]() mutable {
    while (!copied.passesWithin(1)) {
    }
    copied = {};
    return supervisor_->frame(controls);
  });
  controls = {controls.view, controls.pointer, controls.paused};
}

std::optional<Status> Player::collect(double seconds) {
  if (!busy() ||
      job_.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::timeout) {
    return std::nullopt;
  }
  Status status = job_.get();
  if (status.newPicture && status.onGpu) {
    picture_.copy(textureOf(supervisor_->picture()), supervisor_->picture().size);
    copied_ = gl::Fence::insert();
  } else if (status.newPicture) {
    picture_.upload(supervisor_->picture().read(), GL_BGRA);
  }
  return status;
}

}  // namespace spindrift::ui
