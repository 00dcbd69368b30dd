#pragma once

#include <optional>
#include <string>

#include "live/live_time_map.hpp"
#include "live/song_player.hpp"
#include "sim/backend.hpp"
#include "sim/timeline.hpp"

// What passes between the window and the player, once a frame.
namespace spindrift::ui {

/// In seconds.
struct TimeSpan {
  double from = 0;
  double to = 0;

  [[nodiscard]] double length() const { return to - from; }
  bool operator==(const TimeSpan&) const = default;
};

/// Each of these is made once.
struct Requests {
  std::optional<bool> onGpu;
  std::optional<Scene> scene;
  std::optional<double> seekTo;        ///< Seconds. It replays, so 0 is a restart.
  std::optional<double> findCountFor;  ///< Frames a second.
  bool skipGap = false;                ///< The time since the last frame is not to be made up.

  [[nodiscard]] bool any() const { return onGpu || scene || seekTo || findCountFor; }
};

/// What the user wants of the next frame.
struct Controls {
  View view;
  bool paused = false;
  std::optional<TimeSpan> loop;
  std::optional<Pointer> hand;          ///< Moves the pointer while the scene plays.
  std::optional<Pointer> fixedPointer;  ///< Holds it for all time.
  std::shared_ptr<const PointerRecording>
      performance;                              ///< What the hand did, for replays to repeat.
  std::uint64_t serial = 0;                     ///< Comes back in the Status.
  std::uint64_t revision = 0;                   ///< So does this, which rises with any change.
  std::shared_ptr<LiveTimeMap> feed;            ///< Each tick that is played is latched in it.
  std::weak_ptr<const SongPlayer> loudspeaker;  ///< The picture keeps to its time.
  Requests requests;
};

/// The live picture fills the view. The still is its frame alone, exactly as `render` gives it.
enum class PictureKind { live, still };

struct NewPicture {
  PictureKind kind = PictureKind::live;
  View view;
};

/// What became of the last frame.
struct Status {
  std::uint64_t serial = 0;
  std::uint64_t revision = 0;
  std::int64_t tick = 0;
  double seconds = 0;
  Pointer pointer;
  bool byHand = false;
  std::int64_t ticks = 0;  ///< How many were played.

  bool showsLive = true;
  bool showsStill = false;
  bool exact = false;    ///< The still is that of the controls.
  bool resting = false;  ///< No further frame would change anything.
  double speed = 1;
  std::optional<double> progress;  ///< Of a seek.
  std::optional<std::int64_t> tryingCount;
  bool preparing = false;  ///< A change is waiting for its shaders.

  bool onGpu = false;
  PassTimes passes{};
  std::uint64_t memory = 0;
  std::int64_t mostParticles = maxCount;
  std::string device;

  // Each of these is news, given once.
  std::optional<NewPicture> newPicture;
  bool lapped = false;  ///< It went back to the start of the loop.
  std::optional<std::int64_t> foundCount;
  std::string warning;
  std::string error;
  bool halted = false;  ///< The error came from playing, and would come again.
};

}  // namespace spindrift::ui
