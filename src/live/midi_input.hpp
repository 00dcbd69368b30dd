#pragma once

#include <memory>

#include "live/desk.hpp"

class RtMidiIn;

namespace spindrift {

/// Passes what every MIDI port sends to a desk, which must outlive it.
class MidiInput {
 public:
  explicit MidiInput(Desk& desk);
  ~MidiInput();

  /// Opens the ports that have been plugged in, and closes those that are gone.
  void rescan();
  [[nodiscard]] std::vector<std::string> ports() const;

 private:
  Desk& desk_;
  std::unique_ptr<RtMidiIn> scout_;
  std::map<std::string, std::unique_ptr<RtMidiIn>> open_;
};

}  // namespace spindrift
