#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace spindrift {

// clang-format off
enum class SignalKind {
  level, bass, mid, treble, band,
  hit, bassHit, midHit, trebleHit, bandHit,
  beat, bar, phase, clock,
  midiControl, midiNote, osc
};
// clang-format on

constexpr bool isControl(SignalKind kind) { return kind >= SignalKind::midiControl; }

constexpr double clockPaceInSilence = 0.25;

/// Something that is heard or played, as a number from 0 to 1.
struct Signal {
  SignalKind kind = SignalKind::level;
  double attack = 0.01;  ///< Seconds to rise all the way.
  double decay = 0.2;    ///< Seconds to fall by a factor of e.
  double lowHertz = 200;
  double highHertz = 800;
  double period = 4;  ///< Of a clock, in seconds of usual loudness.
  std::int64_t number = 1;
  std::int64_t channel = 0;  ///< From 1 to 16, or 0 for any.
  std::string address = "/1";
  auto operator<=>(const Signal&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// How beats are counted.
struct Meter {
  double tempo = 0;      ///< Beats a minute, or 0 for those that are heard.
  double firstBeat = 0;  ///< With a tempo, a time at which a bar begins.
  double scale = 1;      ///< 0.5 halves the tempo, and 2 doubles it.
  auto operator<=>(const Meter&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Signals by time, in seconds. Any thread may ask.
class Signals {
 public:
  virtual ~Signals() = default;

  [[nodiscard]] virtual double valueOf(const Signal& signal, const Meter& meter,
                                       double seconds) const = 0;
  /// How many hits or beats there have been, of those at least `apart` seconds after the last.
  [[nodiscard]] virtual std::int64_t countOf(SignalKind kind, const Meter& meter, double apart,
                                             double seconds) const = 0;
  /// It changes if the signals at that time do, as live ones that are played over.
  [[nodiscard]] virtual std::uint64_t revisionAt(double /*seconds*/) const { return 0; }
};

/// `value` after following `target` for some seconds, by the signal's attack and decay.
double smoothed(const Signal& signal, double value, double target, double seconds);

}  // namespace spindrift
