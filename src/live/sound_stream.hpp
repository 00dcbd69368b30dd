#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

namespace spindrift {

/// Streams are interleaved stereo at this many frames a second.
constexpr int streamRate = 48'000;
constexpr int streamChannels = 2;

enum class SoundUse { captureSystem, captureMicrophone, play };

/// A capture or playback stream, for use by one thread. read() and writableSamples() throw a
/// Failure once the device is gone. read() also throws when the default device changes.
class SoundStream {
 public:
  SoundStream(SoundUse use, const std::stop_token& stop);
  ~SoundStream();

  /// Returns the samples captured since the last call. It waits briefly if there are none.
  std::vector<float> read();

  /// How many samples can be written now. It waits briefly if the buffer is full.
  std::size_t writableSamples();
  void write(std::span<const float> samples);
  /// How many seconds of the written samples have been played.
  double played();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace spindrift
