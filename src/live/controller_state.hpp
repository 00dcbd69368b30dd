#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "base/stopwatch.hpp"
#include "sound/signal.hpp"

namespace spindrift {

/// A knob, a key or an OSC address.
struct Control {
  SignalKind kind = SignalKind::midiControl;
  std::int64_t channel = 0;
  std::int64_t number = 0;
  std::string address{};
  auto operator<=>(const Control&) const = default;  // NOLINT(modernize-use-nullptr)
};

Control controlOf(const Signal& signal);
void assignControl(Signal& signal, const Control& control);
/// As "control 7, channel 1", or the address.
std::string nameOf(const Control& control);

struct ControlEvent {
  Control control;
  double value = 0;  ///< As it was sent, so that of OSC may lie outside 0 to 1.
  bool pressed = false;
};

/// What each control has done of late, by its own clock. Any thread may use it. Its memory is
/// bounded, whatever it is sent.
class ControllerState {
 public:
  static constexpr std::size_t mostControls = 1024;

  [[nodiscard]] double now() const { return clock_.seconds(); }
  /// A `pulse` is a press that is let go at once.
  void set(const Control& control, double value, bool pulse = false);
  void takeMidi(const std::vector<unsigned char>& message);

  [[nodiscard]] double valueOf(const Signal& signal, double seconds) const;
  /// The latest events since the last call.
  std::vector<ControlEvent> takeEvents();

 private:
  struct Move {
    double at;
    double value;
  };

  void record(const Control& control, Move move);

  Stopwatch clock_;
  mutable std::mutex lock_;
  std::map<Control, std::deque<Move>> moves_;
  std::vector<ControlEvent> events_;
};

}  // namespace spindrift
