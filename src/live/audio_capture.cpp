#include "live/audio_capture.hpp"

#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/stopwatch.hpp"
#include "sound/decoder.hpp"

namespace spindrift {

double SilenceFiller::silenceAfter(double seconds, bool streamIsOpen) {
  constexpr double latestPacket = 0.25;
  constexpr double mostAtOnce = 5;
  pending_ += seconds;
  filling_ = filling_ || !streamIsOpen || pending_ > latestPacket;
  return filling_ ? std::min(std::exchange(pending_, 0), mostAtOnce) : 0;
}

AudioCapture::AudioCapture(std::optional<SoundUse> use)
    : use_(use), thread_([this](const std::stop_token& stop) { listen(stop); }) {}

std::string AudioCapture::error() const {
  const std::scoped_lock held(errorLock_);
  return error_;
}

void AudioCapture::setError(std::string error) {
  const std::scoped_lock held(errorLock_);
  error_ = std::move(error);
}

void AudioCapture::listen(const std::stop_token& stop) {
  constexpr double retrySeconds = 0.5;
  std::optional<SoundStream> stream;
  std::optional<Stopwatch> sinceFailure;
  Stopwatch clock;
  SilenceFiller gap;
  while (!stop.stop_requested()) {
    std::vector<float> samples;
    try {
      if (use_ && !stream && (!sinceFailure || sinceFailure->seconds() > retrySeconds)) {
        stream.emplace(*use_, stop);
        setError({});
      }
      if (stream) {
        samples = stream->read();
      }
    } catch (const Failure& failure) {
      stream.reset();
      sinceFailure.emplace();
      setError(failure.what());
    }
    if (!stream) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    const double waited = clock.lap();
    if (samples.empty()) {
      samples.resize(std::lround(gap.silenceAfter(waited, stream.has_value()) * streamRate) *
                     streamChannels);
    } else {
      gap = {};
    }
    analyze(samples);
  }
}

void AudioCapture::analyze(std::span<const float> samples) {
  static_assert(streamRate == 2 * analysisRate);
  constexpr std::size_t step = streamChannels;
  append(pending_, samples);
  std::vector<float> halved;
  std::size_t used = 0;
  for (; used + 4 * step <= pending_.size(); used += 2 * step) {
    for (std::size_t channel = 0; channel < step; ++channel) {
      const float* const in = &pending_[used + channel];
      halved.push_back((in[0] + 3 * (in[step] + in[2 * step]) + in[3 * step]) / 8);
    }
  }
  pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(used));

  const std::scoped_lock held(lock_);
  for (const SpectrumFrame& frame : analyzer_.take(halved)) {
    AnalyzedFrame analyzed{frame, 0, energy_.next(frame)};
    if (const std::optional<Beat> beat = beats_.next(frame)) {
      analyzed.beatPeriod = static_cast<std::uint8_t>(std::lround(beat->period));
      tempo_ = 60 * spectrumFrameRate / beat->period;
      sinceBeat_ = 0;
    } else if (tempo_ > 0 && ++sinceBeat_ > 3 * spectrumFrameRate) {
      tempo_ = 0;
    }
    history_.add(analyzed);
  }
  if (recording_) {
    recording_->write(
        {reinterpret_cast<const std::uint8_t*>(samples.data()), samples.size_bytes()});
  }
}

double AudioCapture::startRecording(const std::filesystem::path& file) {
  std::filesystem::create_directories(file.parent_path());
  std::unique_ptr<Process> recording =
      startTool({"ffmpeg", "-loglevel", "error", "-y", "-probesize", "32", "-f", "f32le", "-ar",
                 std::to_string(streamRate), "-ac", std::to_string(streamChannels), "-i", "pipe:0",
                 "-flush_packets", "1", "-f", "flac", "file:" + file.string()},
                Process::Flow::toChild, "recording sound");
  const std::scoped_lock held(lock_);
  recording_ = std::move(recording);
  return history_.end() + 1.0 / spectrumFrameRate;
}

std::unique_ptr<Process> AudioCapture::stopRecording() {
  const std::scoped_lock held(lock_);
  return std::move(recording_);
}

void finishRecording(Process* recording) {
  if (recording != nullptr) {
    if (const Process::ExitStatus ending = recording->finish(); !ending.succeeded) {
      throw Failure("ffmpeg {} and recorded no sound: {}", ending.how, ending.messages);
    }
  }
}

}  // namespace spindrift
