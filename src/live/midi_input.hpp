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

  /// Opens the ports that have been plugged in, and closes those that are gone. It tries again
  /// those that it could not open, as happens on Windows while another program has them.
  void rescan();
  /// The names of the ports, with a remark on each that could not be opened.
  [[nodiscard]] std::vector<std::string> ports() const;

 private:
  ControllerState& controllers_;
  std::unique_ptr<RtMidiIn> enumerator_;
  std::map<std::string, std::unique_ptr<RtMidiIn>> clients_;  ///< Null where a port would not open.
};

}  // namespace spindrift
