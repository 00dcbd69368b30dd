#pragma once

#include "live/control_learner.hpp"
#include "live/live_time_map.hpp"
#include "live/midi_input.hpp"
#include "live/osc_input.hpp"
#include "live/song_player.hpp"
#include "scene/audio.hpp"
#include "ui/core/notices.hpp"

namespace spindrift::ui {

/// The window's sound, MIDI and OSC devices, which outlast any one scene. Each is opened only when
/// it is needed.
class LiveInputs {
 public:
  /// While it listens, a scene's own song is neither played nor followed.
  void listen(std::optional<SoundUse> use);
  [[nodiscard]] std::optional<SoundUse> listening() const {
    return capture_ ? capture_->use() : std::nullopt;
  }
  /// Null unless it listens or a tempo has been tapped.
  [[nodiscard]] const std::shared_ptr<AudioCapture>& capture() const { return capture_; }
  /// Starts a capture that hears nothing and only keeps time, if none is running.
  void startClock();

  /// How the beats of live sound are counted.
  [[nodiscard]] const Meter& meter() const { return meter_; }
  void setMeter(const Meter& meter);

  void openMidi();
  [[nodiscard]] std::vector<std::string> midiPorts() const;
  void openOsc(const Endpoint& endpoint) {
    osc_.emplace(endpoint, *controllers_);
    oscAddress_ = endpoint.address;
  }
  void closeOsc() {
    osc_.reset();
    oscAddress_ = Endpoint().address;
  }
  [[nodiscard]] const std::string& oscAddress() const { return oscAddress_; }
  [[nodiscard]] std::optional<int> oscPort() const;
  [[nodiscard]] ControllerState& controllers() const { return *controllers_; }

  /// A scene begins, with nothing heard yet.
  void restartTimeMap();
  [[nodiscard]] const std::shared_ptr<LiveTimeMap>& timeMap() const { return timeMap_; }
  /// One for a second player, which has a time of its own.
  [[nodiscard]] std::shared_ptr<LiveTimeMap> newTimeMap() const {
    return std::make_shared<LiveTimeMap>(capture_, controllers_);
  }
  /// The scene with these inputs, if it follows any of them.
  [[nodiscard]] Scene appliedTo(Scene scene) const;
  /// Rises whenever that changes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Plays the song, or a video's sound, from this time of the scene's, unless it is near that
  /// already.
  void playSong(const std::optional<SceneSound>& sound, double seconds, Notices& notices);
  void stopSong() { songPlayer_.reset(); }
  /// Null while no song plays.
  [[nodiscard]] const std::shared_ptr<const SongPlayer>& songPlayer() const { return songPlayer_; }

  /// Looks after the devices, and returns what the controllers have sent since the last call.
  std::vector<ControlEvent> update(Notices& notices);
  [[nodiscard]] const ControlLearner& learner() const { return learner_; }

 private:
  std::shared_ptr<ControllerState> controllers_ = std::make_shared<ControllerState>();
  std::shared_ptr<AudioCapture> capture_;
  std::shared_ptr<LiveTimeMap> timeMap_ = newTimeMap();
  std::optional<MidiInput> midi_;
  std::optional<OscInput> osc_;
  std::string oscAddress_ = Endpoint().address;
  std::shared_ptr<const SongPlayer> songPlayer_;

  Meter meter_;
  std::uint64_t revision_ = 0;
  std::string captureError_;
  std::string songError_;
  Stopwatch sinceSongError_;
  Stopwatch sinceScan_;
  ControlLearner learner_;
};

}  // namespace spindrift::ui
