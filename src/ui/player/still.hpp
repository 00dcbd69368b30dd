#pragma once

#include "base/stopwatch.hpp"
#include "ui/player/renderer.hpp"

namespace spindrift::ui {

/// Whether two scenes give the same particles and trails. Their glow, background and plates may
/// differ.
bool drawAlike(Scene scene, Scene other);

/// Makes the picture that `render` gives, by a replay, for as long as the window is paused.
///
/// It has particles of its own, so that play can go on at once from the live ones. Where memory
/// does not hold both, it borrows the live ones.
class Still {
 public:
  struct Subject {
    std::shared_ptr<const Scene> scene;
    View view;
    std::int64_t tick = 0;
    std::optional<Pointer> pointer;
    std::shared_ptr<const PointerRecording> recording;
    bool operator==(const Subject&) const = default;
  };

  Still(const std::shared_ptr<Device>& device, Renderer& live, const Subject& subject);

  [[nodiscard]] bool shows(const Subject& subject) const { return done_ && subject == subject_; }
  /// Works for a while, as Renderer::approach() does. The picture may be of an earlier subject.
  std::optional<double> approach(const Subject& subject);
  /// Whether its last replay was too quick to need a draft.
  [[nodiscard]] bool replaysQuickly() const;
  /// Gives up its subject, so that the next approach() starts over.
  void abandon();

  [[nodiscard]] Renderer& renderer() const { return *renderer_; }
  [[nodiscard]] bool borrows() const { return !own_; }
  std::unique_ptr<Renderer> takeRenderer() { return std::move(own_); }

 private:
  void adopt(const Subject& subject);

  const Renderer& live_;
  std::unique_ptr<Renderer> own_;
  Renderer* renderer_;
  Subject subject_;
  Subject asked_;
  Stopwatch sinceAsked_;
  double replaySeconds_ = 0;
  bool done_ = false;
  bool edited_ = false;  ///< The scene changed without a restart, so another tick needs one.
};

}  // namespace spindrift::ui
