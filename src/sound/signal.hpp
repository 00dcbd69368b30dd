#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace spindrift {

// clang-format off
enum class SignalKind {
  level, bass, mid, treble, band,
  hit, bassHit, midHit, trebleHit, bandHit,
  beat, bar, phase, clock, energy,
  midiControl, midiNote, osc
};
// clang-format on

constexpr bool isControl(SignalKind kind) { return kind >= SignalKind::midiControl; }

constexpr double clockPaceInSilence = 0.25;
constexpr int beatsPerBar = 4;

/// A value from 0 to 1 that is derived from sound, MIDI or OSC.
struct Signal {
  SignalKind kind = SignalKind::level;
  double attack = 0.01;  ///< Seconds to rise from 0 to 1.
  double decay = 0.2;    ///< Seconds to fall by a factor of e.
  double lowHertz = 200;
  double highHertz = 800;
  double period = 4;  ///< Seconds per cycle of a clock signal, at typical loudness.
  std::int64_t number = 1;
  std::int64_t channel = 0;  ///< From 1 to 16, or 0 for any.
  std::string address = "/1";
  double interval = 0;  ///< The least seconds between two hits or beats.
  auto operator<=>(const Signal&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct Meter {
  double tempo = 0;      ///< Beats a minute, or 0 to use the detected beats.
  double firstBeat = 0;  ///< With a fixed tempo, a time at which a bar begins.
  double scale = 1;      ///< 0.5 halves the tempo, and 2 doubles it.
  auto operator<=>(const Meter&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Looks signals up by time, in seconds. Implementations are thread-safe.
class Signals {
 public:
  virtual ~Signals() = default;

  [[nodiscard]] virtual double valueOf(const Signal& signal, const Meter& meter,
                                       double seconds) const = 0;
  /// Counts hits or beats up to `seconds`, skipping any within `apart` seconds of the last counted.
  [[nodiscard]] virtual std::int64_t countOf(SignalKind kind, const Meter& meter, double apart,
                                             double seconds) const = 0;
  /// The revision changes when the signals at that time do, as when live input overwrites them.
  [[nodiscard]] virtual std::uint64_t revisionAt(double /*seconds*/) const { return 0; }
};

/// Moves `value` towards `target` for `seconds`, at the signal's attack and decay.
double smoothed(const Signal& signal, double value, double target, double seconds);

}  // namespace spindrift
