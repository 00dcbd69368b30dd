#pragma once

#include "base/stopwatch.hpp"
#include "ui/core/player_controls.hpp"
#include "ui/core/selection.hpp"

namespace spindrift::ui {

class Workspace;

/// Tells the player what the workspace wants of each frame, and applies what comes back. It
/// converts between the time of a show or a song and that of the scene that plays.
class PlayerLink {
 public:
  explicit PlayerLink(Workspace& workspace) : workspace_(workspace) {}

  /// Brings the controls up to date. A scene and the seek that opens it go together.
  PlayerControls& nextControls();
  void takeStatus(Status latest);
  /// Sends the scene and its time again, to a new player.
  void resend();
  /// The master speed starts to count anew, as it does when a scene starts.
  void resetSpeed();
  /// The same, for a player that has another document's scene.
  void startScene();

  /// The time of the scene that plays.
  [[nodiscard]] double sceneSeconds() const { return sceneSeconds_; }
  /// How fast that scene is moving.
  [[nodiscard]] double speed() const { return warp_->speedAt(sceneSeconds_); }
  [[nodiscard]] double realTimeAt(double seconds) const { return warp_->realTimeAt(seconds); }
  /// For how long the picture has been late.
  [[nodiscard]] double lateSeconds() const { return sinceOnTime_.seconds(); }

 private:
  /// All that playedScene() depends on.
  struct Ingredients {
    std::uint64_t revision = 0;
    std::optional<Audio> carriedSong;
    Solo solo;
    std::uint64_t liveRevision = 0;
    std::uint64_t showRevision = 0;  ///< Of a show whose overlays lie over the scene.
    std::uint64_t cueRevision = 0;
    std::uint64_t cue = 0;
    std::optional<Shared<TimeWarp>> liveWarp;
    bool operator==(const Ingredients&) const = default;
  };

  [[nodiscard]] Scene playedScene() const;
  void sendScene();
  void followSpeed();
  void takeShowTime();
  void takeError();
  void takeSearchResult(std::int64_t count);

  Workspace& workspace_;
  Ingredients played_;
  View playedView_;
  std::int64_t playedTickRate_ = 1;
  double sceneSeconds_ = 0;
  Shared<TimeWarp> warp_;                     ///< That of the scene that the player has.
  std::optional<Shared<TimeWarp>> liveWarp_;  ///< The same once the master speed has changed it.
  double warpedSpeed_ = 1;                    ///< The master speed that it has last taken.
  Stopwatch sinceOnTime_;
};

}  // namespace spindrift::ui
