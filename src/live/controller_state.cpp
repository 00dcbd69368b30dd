#include "live/controller_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "live/audio_capture.hpp"

namespace spindrift {

Control controlOf(const Signal& signal) {
  return signal.kind == SignalKind::osc ? Control{signal.kind, 0, 0, signal.address}
                                        : Control{signal.kind, signal.channel, signal.number};
}

void assignControl(Signal& signal, const Control& control) {
  signal.kind = control.kind;
  if (control.kind == SignalKind::osc) {
    signal.address = control.address;
  } else {
    signal.channel = control.channel;
    signal.number = control.number;
  }
}

std::string nameOf(const Control& control) {
  return control.kind == SignalKind::osc
             ? control.address
             : fmt::format("{} {}, channel {}",
                           control.kind == SignalKind::midiNote ? "note" : "control",
                           control.number, control.channel);
}

void ControllerState::record(const Control& control, Move move) {
  constexpr double finest = 0.008;
  constexpr std::size_t mostMoves = 8192;
  // A flood of new addresses evicts the control that has been idle longest, OSC before MIDI.
  if (moves_.size() >= mostControls && !moves_.contains(control)) {
    moves_.erase(std::ranges::min_element(moves_, [](auto& a, auto& b) {
      return std::pair(a.first.kind != SignalKind::osc, a.second.back().at) <
             std::pair(b.first.kind != SignalKind::osc, b.second.back().at);
    }));
  }
  std::deque<Move>& moves = moves_[control];
  if (moves.size() >= 2 && move.at - moves[moves.size() - 2].at < finest) {
    moves.pop_back();
  }
  move.at = moves.empty() ? move.at : std::max(move.at, moves.back().at);
  moves.push_back(move);
  while (moves.size() > mostMoves ||
         (moves.size() > 1 && moves[1].at < move.at - liveMemorySeconds)) {
    moves.pop_front();
  }
}

/// Many buttons send no release, so a note or a value that comes again is a press too. One that
/// comes again at once is a stream, or a copy from the device's second port.
bool ControllerState::isPress(const Control& control, Move move) const {
  constexpr double quickestRepeat = 0.03;
  const bool isNote = control.kind == SignalKind::midiNote;
  const double threshold = isNote ? 1e-3 : 0.5;
  const auto found = moves_.find(control);
  const Move last = found != moves_.end() ? found->second.back() : Move{};
  const bool repeats = (isNote || move.value == last.value) && move.at - last.at > quickestRepeat;
  return move.value >= threshold && (last.value < threshold || repeats);
}

void ControllerState::set(const Control& control, double value, bool pulse) {
  constexpr std::size_t mostEvents = 256;
  constexpr double pulseSeconds = 0.05;
  const std::scoped_lock held(lock_);
  const Move move{now(), std::clamp(value, 0.0, 1.0)};
  if (events_.size() < mostEvents) {
    events_.push_back({control, value, isPress(control, move), move.at});
  }
  Control anyChannel = control;
  anyChannel.channel = 0;
  for (const Control& each : {control, anyChannel}) {
    record(each, move);
  }
  if (pulse) {
    record(control, {move.at + pulseSeconds, 0});
  }
}

void ControllerState::takeMidi(const std::vector<unsigned char>& message) {
  constexpr int noteOff = 0x8;
  constexpr int noteOn = 0x9;
  constexpr int controlChange = 0xb;
  const int status =
      message.size() == 3 && message[1] < 128 && message[2] < 128 ? message[0] >> 4 : 0;
  if (status == noteOff || status == noteOn || status == controlChange) {
    set({status == controlChange ? SignalKind::midiControl : SignalKind::midiNote,
         (message[0] & 0xf) + 1, message[1]},
        status == noteOff ? 0 : message[2] / 127.0);
  }
}

double ControllerState::valueOf(const Signal& signal, double seconds) const {
  const std::scoped_lock held(lock_);
  const auto found = moves_.find(controlOf(signal));
  if (found == moves_.end()) {
    return 0;
  }
  const std::deque<Move>& moves = found->second;
  // Moves before this time have decayed to nothing.
  double time = seconds - signal.attack - 10 * signal.decay;
  auto move =
      std::ranges::partition_point(moves, [time](const Move& one) { return one.at <= time; });
  double target = move == moves.begin() ? 0 : std::prev(move)->value;
  double value = target;
  for (; move != moves.end() && move->at <= seconds; ++move) {
    value = smoothed(signal, value, target, move->at - time);
    time = move->at;
    target = move->value;
  }
  return smoothed(signal, value, target, seconds - time);
}

std::vector<ControlEvent> ControllerState::takeEvents() {
  const std::scoped_lock held(lock_);
  return std::exchange(events_, {});
}

}  // namespace spindrift
