// PipeWire serves the same protocol as PulseAudio.

#include <pulse/pulseaudio.h>

#include <functional>
#include <optional>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "live/sound_stream.hpp"

namespace spindrift {

namespace {

constexpr pa_sample_spec format{PA_SAMPLE_FLOAT32NE, streamRate, streamChannels};
constexpr std::uint32_t serverDefault = UINT32_MAX;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::uint32_t bytesIn(int milliseconds) {
  return static_cast<std::uint32_t>(pa_usec_to_bytes(milliseconds * PA_USEC_PER_MSEC, &format));
}

void release(pa_operation* operation) {
  if (operation != nullptr) {
    pa_operation_unref(operation);
  }
}

}  // namespace

struct SoundStream::Connection {
  SoundUse use;
  Owned<pa_mainloop> loop{pa_mainloop_new(), pa_mainloop_free};
  Owned<pa_context> context{pa_context_new(pa_mainloop_get_api(loop.get()), "Spindrift"),
                            [](pa_context* own) {
                              pa_context_disconnect(own);
                              pa_context_unref(own);
                            }};
  Owned<pa_stream> stream{nullptr, pa_stream_unref};
  std::optional<std::string> defaultDevice{};
  std::string device{};

  void askForDefault() {
    const auto answer = [](pa_context* /*context*/, const pa_server_info* info, void* self) {
      auto& connection = *static_cast<Connection*>(self);
      const bool microphone = connection.use == SoundUse::captureMicrophone;
      const char* name = info == nullptr ? nullptr
                         : microphone    ? info->default_source_name
                                         : info->default_sink_name;
      connection.defaultDevice = name != nullptr ? name : "";
    };
    release(pa_context_get_server_info(context.get(), answer, this));
  }

  void iterate() {
    constexpr int longestMicroseconds = 10'000;
    pa_mainloop_prepare(loop.get(), longestMicroseconds);
    pa_mainloop_poll(loop.get());
    pa_mainloop_dispatch(loop.get());
    if (!PA_CONTEXT_IS_GOOD(pa_context_get_state(context.get()))) {
      throw Failure("no PulseAudio or PipeWire server answers");
    }
    if (stream && !PA_STREAM_IS_GOOD(pa_stream_get_state(stream.get()))) {
      throw Failure("the sound device is gone");
    }
    if (stream && use != SoundUse::play && defaultDevice != device) {
      throw Failure("the sound device has changed");
    }
  }

  void iterateUntil(const std::function<bool()>& done, const std::stop_token& stop) {
    constexpr double timeoutSeconds = 5;
    for (const Stopwatch watch; !done(); iterate()) {
      if (stop.stop_requested() || watch.seconds() > timeoutSeconds) {
        throw Failure("the sound server does not answer");
      }
    }
  }

  void open() {
    stream.reset(pa_stream_new(context.get(), use == SoundUse::play ? "Song" : "Listening", &format,
                               nullptr));
    if (!stream) {
      throw Failure("the sound server gives no stream");
    }
    const pa_buffer_attr buffers{serverDefault, bytesIn(120), serverDefault, serverDefault,
                                 bytesIn(5)};
    if (use == SoundUse::play) {
      const int flags =
          PA_STREAM_ADJUST_LATENCY | PA_STREAM_INTERPOLATE_TIMING | PA_STREAM_AUTO_TIMING_UPDATE;
      pa_stream_connect_playback(stream.get(), nullptr, &buffers,
                                 static_cast<pa_stream_flags_t>(flags), nullptr, nullptr);
      return;
    }
    // The server would move a stream that loses its device to the next, which may be a microphone.
    const int flags = PA_STREAM_ADJUST_LATENCY | PA_STREAM_DONT_MOVE;
    const std::string source = use == SoundUse::captureSystem ? device + ".monitor" : device;
    pa_stream_connect_record(stream.get(), source.c_str(), &buffers,
                             static_cast<pa_stream_flags_t>(flags));
  }
};

SoundStream::SoundStream(SoundUse use, const std::stop_token& stop)
    : connection_(std::make_unique<Connection>(Connection{use})) {
  Connection& c = *connection_;
  pa_context* context = c.context.get();
  pa_context_connect(context, nullptr, PA_CONTEXT_NOAUTOSPAWN, nullptr);
  c.iterateUntil([&] { return pa_context_get_state(context) == PA_CONTEXT_READY; }, stop);
  pa_context_set_subscribe_callback(
      context,
      [](pa_context*, pa_subscription_event_type_t, std::uint32_t, void* self) {
        static_cast<Connection*>(self)->askForDefault();
      },
      &c);
  release(pa_context_subscribe(context, PA_SUBSCRIPTION_MASK_SERVER, nullptr, nullptr));
  c.askForDefault();
  c.iterateUntil([&] { return c.defaultDevice.has_value(); }, stop);
  c.device = c.defaultDevice.value_or("");
  if (c.device.empty() || (use == SoundUse::captureMicrophone && c.device.ends_with(".monitor"))) {
    throw Failure("there is no {}",
                  use == SoundUse::captureMicrophone ? "microphone" : "sound device");
  }
  c.open();
  c.iterateUntil([&] { return pa_stream_get_state(c.stream.get()) == PA_STREAM_READY; }, stop);
}

SoundStream::~SoundStream() = default;

std::vector<float> SoundStream::read() {
  connection_->iterate();
  pa_stream* stream = connection_->stream.get();
  std::vector<float> samples;
  const void* data = nullptr;
  for (std::size_t bytes = 0; pa_stream_peek(stream, &data, &bytes) == 0 && bytes > 0;
       pa_stream_drop(stream)) {
    const auto* first = static_cast<const float*>(data);
    if (first != nullptr) {
      samples.insert(samples.end(), first, first + bytes / sizeof(float));
    } else {
      samples.resize(samples.size() + bytes / sizeof(float));
    }
  }
  return samples;
}

std::size_t SoundStream::writableSamples() {
  connection_->iterate();
  return pa_stream_writable_size(connection_->stream.get()) / pa_frame_size(&format) *
         streamChannels;
}

void SoundStream::write(std::span<const float> samples) {
  pa_stream_write(connection_->stream.get(), samples.data(), samples.size_bytes(), nullptr, 0,
                  PA_SEEK_RELATIVE);
}

double SoundStream::played() {
  pa_usec_t time = 0;
  pa_stream_get_time(connection_->stream.get(), &time);
  return static_cast<double>(time) / PA_USEC_PER_SEC;
}

}  // namespace spindrift
