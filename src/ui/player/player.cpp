#include "ui/player/player.hpp"

#include <utility>

#include "base/error.hpp"
#include "gpu/gpu_device.hpp"

namespace spindrift::ui {

namespace {

/// Interrupting a frame costs a replay, so only a frame that has taken this long is interrupted.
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
      // The supervisor then finds no context, and treats that like any other failure of the card.
    }
  }
}

void Player::begin(PlayerControls& controls) {
  if (busy()) {
    stop_ = stop_ || (controls.requests.any() && sinceBegun_.seconds() > stuckSeconds);
    return;
  }
  if (controls.requests.onGpu.value_or(false)) {
    provideContexts();
  }
  stop_ = false;
  sinceBegun_.lap();
  job_ = thread_.post([this, controls, copied = std::exchange(copied_, {})]() mutable {
    while (!copied.passesWithin(1)) {
      gl::throwIfReset();
    }
    copied = {};
    return supervisor_->frame(controls);
  });
  controls.requests = {};
}

std::optional<Status> Player::collect(double seconds) {
  if (!busy() ||
      job_.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::timeout) {
    return std::nullopt;
  }
  Status status = job_.get();
  if (const std::optional<NewPicture>& news = status.newPicture) {
    Picture& made = supervisor_->picture(news->kind);
    ShownPicture& shown = pictures_.at(static_cast<std::size_t>(news->kind));
    shown.view = news->view;
    if (status.onGpu) {
      shown.texture.copy(textureOf(made), made.size);
      copied_ = gl::Fence::insert();
    } else {
      shown.texture.upload(made.read(), channelOrder);
    }
  }
  return status;
}

}  // namespace spindrift::ui
