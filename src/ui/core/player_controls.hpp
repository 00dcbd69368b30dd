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

/// The player carries each of these out once.
struct Requests {
  std::optional<bool> onGpu;
  std::optional<Scene> scene;
  std::optional<double> seekTo;        ///< In seconds. A seek replays, so 0 is a restart.
  std::optional<double> findCountFor;  ///< Frames a second.
  std::optional<glm::dvec2> depthAt;   ///< A pixel of the view, for the camera to focus on.
  bool warmsUp = false;                ///< The scene's shaders are to be run once before the seek.
  bool skipGap = false;                ///< The time since the last frame is not to be made up.

  [[nodiscard]] bool any() const { return onGpu || scene || seekTo || findCountFor || depthAt; }
};

/// What the user wants of the next frame.
struct PlayerControls {
  View view;
  bool paused = false;
  std::optional<TimeSpan> loop;
  std::optional<Pointer> mouse;         ///< Moves the pointer while the scene plays.
  std::optional<Pointer> fixedPointer;  ///< Holds the pointer for all time.
  std::shared_ptr<const PointerRecording>
      recording;                               ///< What the mouse did, for replays to repeat.
  std::uint64_t seek = 0;                      ///< Identifies the last seek.
  std::uint64_t revision = 0;                  ///< Rises with any change.
  std::shared_ptr<LiveTimeMap> timeMap;        ///< Each tick that is played is noted in it.
  std::weak_ptr<const SongPlayer> songPlayer;  ///< The picture keeps to its time.
  Requests requests;
};

enum class PlaybackState {
  playing,
  seeking,            ///< It replays, to reach a time or to make a paused picture.
  paused,             ///< The picture is finished, and is the one that `render` gives.
  frozen,             ///< Paused on the picture that played, which edits in play had changed.
  waitingForShaders,  ///< A change waits for its shaders, and the old scene goes on meanwhile.
  searching,          ///< It looks for the most particles that hold a frame rate.
  halted              ///< A frame failed, and would fail again.
};

/// The live picture fills the view. The still is its frame alone, exactly as `render` gives it.
enum class PictureKind { live, still };

struct NewPicture {
  PictureKind kind = PictureKind::live;
  View view;
};

/// What became of the last frame.
struct Status {
  std::uint64_t seek = 0;  ///< These two are those of the frame's PlayerControls.
  std::uint64_t revision = 0;
  PlaybackState state = PlaybackState::seeking;
  std::int64_t tick = 0;
  double seconds = 0;
  Pointer pointer;
  bool byMouse = false;    ///< The mouse held the pointer.
  std::int64_t ticks = 0;  ///< How many were played.
  bool showsLive = true;
  bool showsStill = false;
  double speed = 1;
  std::optional<double> progress;  ///< Of a seek.
  std::optional<std::int64_t> tryingCount;

  bool onGpu = false;
  PassTimes passes{};
  std::uint64_t memory = 0;
  std::int64_t mostParticles = maxCount;
  std::string device;

  // Each of these is reported once.
  std::optional<NewPicture> newPicture;
  bool looped = false;  ///< It went back to the start of the loop.
  std::optional<std::int64_t> foundCount;
  std::optional<double> foundDepth;
  std::string warning;
  std::string error;

  /// Whether no further frame would change anything.
  [[nodiscard]] bool idle() const {
    using enum PlaybackState;
    return state == paused || state == frozen || state == halted;
  }
  /// Whether the picture is late.
  [[nodiscard]] bool waiting() const {
    return progress || state == PlaybackState::waitingForShaders;
  }
};

}  // namespace spindrift::ui
