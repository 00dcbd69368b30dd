#include "live/song_player.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "live/sound_stream.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

SongPlayer::SongPlayer(std::filesystem::path file, double from)
    : file_(std::move(file)),
      from_(from),
      position_(from),
      thread_([this](const std::stop_token& stop) {
        try {
          play(stop);
        } catch (const Failure& failure) {
          const std::scoped_lock held(lock_);
          error_ = failure.what();
        }
      }) {}

std::string SongPlayer::error() const {
  const std::scoped_lock held(lock_);
  return error_;
}

void SongPlayer::play(const std::stop_token& stop) {
  SoundStream stream(SoundUse::play, stop);
  Decoder decoder(file_, streamRate, streamChannels, from_);
  std::vector<float> samples;
  while (!stop.stop_requested()) {
    samples.assign(std::min<std::size_t>(stream.writableSamples(), streamRate), 0);
    if (!samples.empty()) {
      decoder.read(samples);
      stream.write(samples);
    }
    position_ = from_ + stream.played();
  }
}

}  // namespace spindrift
