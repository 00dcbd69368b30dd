#pragma once

#include "live/live_time_map.hpp"
#include "live/midi_input.hpp"
#include "live/osc_input.hpp"
#include "live/song_player.hpp"
#include "scene/scene.hpp"
#include "ui/document/notices.hpp"

namespace spindrift::ui {

/// The window's sound, MIDI and OSC, which outlast any one scene. Each is off until it is wanted.
class Rig {
 public:
  /// While it listens, a scene's own song is neither played nor followed.
  void listen(std::optional<SoundUse> use);
  [[nodiscard]] std::optional<SoundUse> listening() const {
    return ear_ ? ear_->use() : std::nullopt;
  }
  /// Null unless it listens or a tempo has been tapped.
  [[nodiscard]] AudioCapture* ear() const { return ear_.get(); }
  /// Starts an ear's clock, if none runs, and returns its time.
  double keepTime();

  /// How what is heard live is counted.
  [[nodiscard]] const Meter& meter() const { return meter_; }
  void setMeter(const Meter& meter);

  void wantMidi();
  [[nodiscard]] std::vector<std::string> midiPorts() const;
  void openOsc(const Endpoint& endpoint) { osc_.emplace(endpoint, *desk_); }
  [[nodiscard]] std::optional<int> oscPort() const;
  [[nodiscard]] ControllerState& desk() const { return *desk_; }

  /// A scene begins, with nothing heard yet.
  void renewFeed();
  [[nodiscard]] const std::shared_ptr<LiveTimeMap>& feed() const { return feed_; }
  /// The scene with what is heard and played here, if it follows any of that.
  [[nodiscard]] Scene appliedTo(Scene scene) const;
  /// Rises whenever that changes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Has the song sound from this time of the scene's, unless it is near that already.
  void play(const Audio& audio, double seconds, Notices& notices);
  void hush() { loudspeaker_.reset(); }
  /// Null while no song sounds.
  [[nodiscard]] const std::shared_ptr<const SongPlayer>& loudspeaker() const {
    return loudspeaker_;
  }

  /// Looks after the devices, and returns the controls that were touched.
  std::vector<ControlEvent> upkeep(Notices& notices);
  /// Counts touches, so that a learner can tell a new one.
  [[nodiscard]] int touches() const { return touches_; }
  [[nodiscard]] const Control& lastTouched() const { return lastTouched_; }

 private:
  std::shared_ptr<ControllerState> desk_ = std::make_shared<ControllerState>();
  std::shared_ptr<AudioCapture> ear_;
  std::shared_ptr<LiveTimeMap> feed_ = std::make_shared<LiveTimeMap>(ear_, desk_);
  std::optional<MidiInput> midi_;
  std::optional<OscInput> osc_;
  std::shared_ptr<const SongPlayer> loudspeaker_;
  Meter meter_;
  std::uint64_t revision_ = 0;
  std::string earTrouble_;
  std::string speakerTrouble_;
  Stopwatch sinceSpeakerTrouble_;
  Stopwatch sinceScan_;
  int touches_ = 0;
  Control lastTouched_;
};

}  // namespace spindrift::ui
