#pragma once

#include <memory>

#include "live/controller_state.hpp"

class RtMidiIn;

namespace spindrift {

/// Forwards messages from all MIDI ports to a ControllerState, which must outlive this object.
class MidiInput {
 public:
  explicit MidiInput(ControllerState& controllers);
  ~MidiInput();

  /// Opens the ports that have been plugged in, and closes those that are gone.
  void rescan();
  [[nodiscard]] std::vector<std::string> ports() const;

 private:
  ControllerState& controllers_;
  std::unique_ptr<RtMidiIn> enumerator_;
  std::map<std::string, std::unique_ptr<RtMidiIn>> open_;
};

}  // namespace spindrift
