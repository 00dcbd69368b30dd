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

/// One stream of the sound server's, for one thread. read() and writableSamples() throw a Failure
/// once its device is gone, and read() also once that is no longer the default.
class SoundStream {
 public:
  SoundStream(SoundUse use, const std::stop_token& stop);
  ~SoundStream();

  /// What has been heard since the last call. It waits a moment if there is nothing.
  std::vector<float> read();

  /// How many samples can be written now. It waits a moment if there is no room.
  std::size_t writableSamples();
  void write(std::span<const float> samples);
  /// How many seconds of what was written have sounded.
  double played();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace spindrift
