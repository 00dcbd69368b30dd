#pragma once

#include <memory>

#include "live/controller_state.hpp"

class RtMidiIn;

namespace spindrift {

/// Passes what every MIDI port sends to a controllers, which must outlive it.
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
