#include "support/tracks.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>

namespace spindrift::test {

namespace {

class Mix {
 public:
  explicit Mix(double seconds) : samples(std::lround(seconds * musicRate)) {}

  void kick(double at, double gain) {
    add(at, 0.3, [&](double t) {
      return 0.6 * gain * std::exp(-t * 18) * wave(52 * t + 3 * (1 - std::exp(-t * 40)));
    });
  }
  void snare(double at, double gain) {
    add(at, 0.2,
        [&](double t) { return 0.16 * gain * std::exp(-t * 26) * (noise() + wave(240 * t)); });
  }
  void hat(double at, double gain) {
    add(at, 0.1, [&, last = 0.0](double t) mutable {
      const double before = last;
      last = noise();
      return 0.05 * gain * std::exp(-t * 55) * (last - before);
    });
  }
  /// A note with three harmonics, which swells in and out.
  void tone(double at, double seconds, double hertz, double gain) {
    add(at, seconds, [&](double t) {
      return gain * std::min({t * 20, (seconds - t) * 20, 1.0}) *
             (wave(hertz * t) + wave(2 * hertz * t) / 3 + wave(3 * hertz * t) / 5);
    });
  }

  std::vector<float> samples;

 private:
  static double wave(double turns) { return std::sin(2 * std::numbers::pi * turns); }
  double noise() { return static_cast<double>(random_() % 2001) / 1000 - 1; }

  void add(double start, double length, const std::function<double(double)>& level) {
    const std::size_t first = std::lround(start * musicRate);
    for (std::size_t i = first; i < samples.size() && i - first < length * musicRate; ++i) {
      samples[i] += static_cast<float>(level(static_cast<double>(i - first) / musicRate));
    }
  }

  std::minstd_rand random_;
};

}  // namespace

std::vector<float> Arrangement::samples() const {
  enum Part { intro, buildUp, drop, ending };
  constexpr std::array roots{220.0, 174.6, 261.6, 196.0};
  const double bar = 240 / tempo;
  Mix mix(startOf(4));
  for (int index = 0; index < 4 * barsInPart; ++index) {
    const int part = index / barsInPart;
    const double root = roots.at(index % roots.size());
    const double built = (index % barsInPart + 1.0) / barsInPart;
    mix.tone(index * bar, bar, 2 * root, part == drop ? 0.035 : 0.015);
    mix.tone(index * bar, bar, 3 * root, part == drop ? 0.03 : 0.01);
    if (part == drop) {
      mix.tone(index * bar, bar, root / 4, 0.07);
    }
    for (int step = 0; step < 16; ++step) {
      const double at = (index + step / 16.0) * bar;
      if (kicks[step] == 'x') {
        mix.kick(at, part == drop ? 1 : 0.14);
      }
      if (part == drop ? snares[step] == 'x'
                       : part == buildUp && step % (built > 0.5 ? 1 : 2) == 0) {
        mix.snare(at, part == drop ? 1 : 0.2 + 0.5 * built);
      }
      if (hats[step] == 'x') {
        mix.hat(at, part == drop ? 1 : 0.2);
      }
    }
  }
  return mix.samples;
}

std::vector<float> fastDrums(const std::vector<double>& strokesASecond, double seconds) {
  Mix mix(seconds * static_cast<double>(strokesASecond.size()));
  for (double start = 0; const double rate : strokesASecond) {
    for (int stroke = 0; stroke < rate * seconds; ++stroke) {
      mix.kick(start + stroke / rate, 1);
      mix.snare(start + stroke / rate, 1);
      mix.hat(start + stroke / rate, 1);
    }
    start += seconds;
  }
  return mix.samples;
}

}  // namespace spindrift::test
