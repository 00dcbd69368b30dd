// WASAPI in shared mode, which converts to our format. System sound is captured by loopback.

#include "base/win32.hpp"
// win32.hpp must come before these headers.
#include <audioclient.h>
#include <mmdeviceapi.h>
#include <wrl/client.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "live/sound_stream.hpp"

namespace spindrift {

namespace {

using Microsoft::WRL::ComPtr;

constexpr WORD frameBytes = streamChannels * sizeof(float);
constexpr WAVEFORMATEX format{WAVE_FORMAT_IEEE_FLOAT, streamChannels, streamRate,
                              streamRate* frameBytes, frameBytes,     32};
constexpr REFERENCE_TIME bufferLength = 1'200'000;  // 120 ms.

void require(HRESULT result, std::string_view error = "the sound device is gone") {
  if (FAILED(result)) {
    throw Failure("{} (error {:#x})", error, static_cast<std::uint32_t>(result));
  }
}

struct Apartment {
  Apartment() { CoInitializeEx(nullptr, COINIT_MULTITHREADED); }
  ~Apartment() { CoUninitialize(); }
};

std::wstring idOf(const ComPtr<IMMDevice>& device) {
  wchar_t* letters = nullptr;
  require(device->GetId(&letters));
  std::wstring id = letters;
  CoTaskMemFree(letters);
  return id;
}

}  // namespace

struct SoundStream::Connection {
  SoundUse use;
  Apartment apartment{};
  ComPtr<IMMDeviceEnumerator> devices{};
  ComPtr<IAudioClient> client{};
  ComPtr<IAudioCaptureClient> capture{};
  ComPtr<IAudioRenderClient> render{};
  ComPtr<IAudioClock> clock{};
  std::wstring device{};
  Stopwatch sinceCheck{};

  [[nodiscard]] ComPtr<IMMDevice> defaultDevice() const {
    const bool microphone = use == SoundUse::captureMicrophone;
    ComPtr<IMMDevice> found;
    require(devices->GetDefaultAudioEndpoint(microphone ? eCapture : eRender, eConsole,
                                             found.GetAddressOf()),
            microphone ? "there is no microphone" : "there is no sound device");
    return found;
  }

  void wait() {
    Sleep(4);
    if (use != SoundUse::play && sinceCheck.seconds() > 0.5) {
      sinceCheck.lap();
      if (idOf(defaultDevice()) != device) {
        throw Failure("the sound device has changed");
      }
    }
  }

  [[nodiscard]] UINT32 framesQueued() const {
    UINT32 frames = 0;
    require(client->GetCurrentPadding(&frames));
    return frames;
  }
};

SoundStream::SoundStream(SoundUse use, const std::stop_token& /*stop*/)
    : connection_(new Connection{use}) {
  Connection& c = *connection_;
  require(CoCreateInstance(__uuidof(MMDeviceEnumerator), nullptr, CLSCTX_ALL,
                           IID_PPV_ARGS(c.devices.GetAddressOf())),
          "Windows gives no sound");
  const ComPtr<IMMDevice> device = c.defaultDevice();
  c.device = idOf(device);
  require(device->Activate(__uuidof(IAudioClient), CLSCTX_ALL, nullptr,
                           IID_PPV_ARGS_Helper(c.client.GetAddressOf())));
  const DWORD flags = AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM | AUDCLNT_STREAMFLAGS_SRC_DEFAULT_QUALITY |
                      (use == SoundUse::captureSystem ? AUDCLNT_STREAMFLAGS_LOOPBACK : 0);
  require(c.client->Initialize(AUDCLNT_SHAREMODE_SHARED, flags, bufferLength, 0, &format, nullptr),
          use == SoundUse::captureMicrophone
              ? "the microphone is in use, or barred in Settings, Privacy"
              : "the sound device gives no stream");
  require(use == SoundUse::play ? c.client->GetService(IID_PPV_ARGS(c.render.GetAddressOf()))
                                : c.client->GetService(IID_PPV_ARGS(c.capture.GetAddressOf())));
  if (use == SoundUse::play) {
    require(c.client->GetService(IID_PPV_ARGS(c.clock.GetAddressOf())));
  }
  require(c.client->Start());
}

SoundStream::~SoundStream() = default;

std::vector<float> SoundStream::read() {
  connection_->wait();
  IAudioCaptureClient& capture = *connection_->capture.Get();
  std::vector<float> samples;
  for (UINT32 frames = 0; require(capture.GetNextPacketSize(&frames)), frames > 0;) {
    BYTE* data = nullptr;
    DWORD flags = 0;
    require(capture.GetBuffer(&data, &frames, &flags, nullptr, nullptr));
    const std::size_t count = std::size_t{frames} * streamChannels;
    samples.resize(samples.size() + count);
    if ((flags & AUDCLNT_BUFFERFLAGS_SILENT) == 0) {
      std::copy_n(reinterpret_cast<const float*>(data), count, samples.end() - count);
    }
    require(capture.ReleaseBuffer(frames));
  }
  return samples;
}

std::size_t SoundStream::writableSamples() {
  connection_->wait();
  UINT32 frames = 0;
  require(connection_->client->GetBufferSize(&frames));
  return std::size_t{frames - connection_->framesQueued()} * streamChannels;
}

void SoundStream::write(std::span<const float> samples) {
  const auto frames = static_cast<UINT32>(samples.size() / streamChannels);
  BYTE* data = nullptr;
  require(connection_->render->GetBuffer(frames, &data));
  std::ranges::copy(samples, reinterpret_cast<float*>(data));
  require(connection_->render->ReleaseBuffer(frames, 0));
}

/// The clock tells what is heard now. What has left the buffer is still in the mixer and the
/// device.
double SoundStream::played() {
  UINT64 perSecond = 0;
  UINT64 position = 0;
  require(connection_->clock->GetFrequency(&perSecond));
  require(connection_->clock->GetPosition(&position, nullptr));
  return static_cast<double>(position) / static_cast<double>(perSecond);
}

}  // namespace spindrift
