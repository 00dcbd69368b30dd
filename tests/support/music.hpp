#pragma once

#include "base/process.hpp"
#include "support/shell.hpp"
#include "support/tracks.hpp"

// Sound for tests, made in code, and a sound server of their own.
namespace spindrift::test {

/// A drum pattern: a kick on each beat and a hi-hat between them, over a quiet chord.
struct Groove {
  double tempo = 120;
  double seconds = 12;
  double firstBeat = 0.25;
  double gain = 1;

  [[nodiscard]] std::vector<double> kicks() const;
  [[nodiscard]] std::vector<double> hats() const;
  [[nodiscard]] std::vector<float> samples() const;
};

/// Encodes mono samples as the name's extension asks, with ffmpeg's further `options`.
std::string writeSound(const Sandbox& box, const std::string& name,
                       const std::vector<float>& samples, const std::string& options = "");

/// The F-measure of times against the true ones, from `from` on.
double agreement(std::vector<double> found, std::vector<double> truth, double within,
                 double from = 0);

/// Waits for as long as a busy machine could need, and returns whether it came true.
bool eventually(const std::function<bool()>& done);

/// PulseAudio with a null sink, `out`, and a microphone, `mic`, that hears the sink `room`. While
/// it runs, it is this process's server.
class SoundServer {
 public:
  explicit SoundServer(const Sandbox& box);

  /// Plays a file over and over, for as long as the result lives.
  static std::unique_ptr<Process> play(const std::string& file, const std::string& sink);

 private:
  std::optional<Process> server_;
};

}  // namespace spindrift::test
