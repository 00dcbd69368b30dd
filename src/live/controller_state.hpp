#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "base/stopwatch.hpp"
#include "sound/signal.hpp"

namespace spindrift {

/// A MIDI controller, a MIDI note or an OSC address.
struct Control {
  SignalKind kind = SignalKind::midiControl;
  std::int64_t channel = 0;
  std::int64_t number = 0;
  std::string address{};
  auto operator<=>(const Control&) const = default;  // NOLINT(modernize-use-nullptr)
};

Control controlOf(const Signal& signal);
void assignControl(Signal& signal, const Control& control);
/// For example, "control 7, channel 1", or the OSC address.
std::string nameOf(const Control& control);

struct ControlEvent {
  Control control;
  double value = 0;  ///< The value as sent. An OSC value may lie outside 0 to 1.
  bool pressed = false;
  double at = 0;  ///< The time by ControllerState::now().
};

/// The recent values of each control, timed by now(). It is thread-safe, and its memory is bounded
/// whatever input arrives.
class ControllerState {
 public:
  static constexpr std::size_t mostControls = 1024;

  [[nodiscard]] double now() const { return clock_.seconds(); }
  /// With `pulse`, the control returns to 0 a moment later.
  void set(const Control& control, double value, bool pulse = false);
  void takeMidi(const std::vector<unsigned char>& message);

  [[nodiscard]] double valueOf(const Signal& signal, double seconds) const;
  /// Returns the events since the last call.
  std::vector<ControlEvent> takeEvents();

 private:
  struct Move {
    double at;
    double value;
  };

  [[nodiscard]] bool isPress(const Control& control, Move move) const;
  void record(const Control& control, Move move);

  Stopwatch clock_;
  mutable std::mutex lock_;
  std::map<Control, std::deque<Move>> moves_;
  std::vector<ControlEvent> events_;
};

}  // namespace spindrift
