#include "live/midi_input.hpp"

#include <RtMidi.h>

#include <set>

#include "base/lists.hpp"

namespace spindrift {

namespace {

/// Returns null if the API is not available on this system.
std::unique_ptr<RtMidiIn> makeClient(RtMidi::Api api) {
  try {
    auto client = std::make_unique<RtMidiIn>(api, "Spindrift");
    // If JACK is not running it only warns, and it would warn again at every scan.
    bool warns = false;
    client->setErrorCallback(
        [](RtMidiError::Type, const std::string&, void* flag) { *static_cast<bool*>(flag) = true; },
        &warns);
    client->getPortCount();
    client->setErrorCallback([](RtMidiError::Type, const std::string&, void*) {});
    return warns ? nullptr : std::move(client);
  } catch (const RtMidiError&) {
    return nullptr;
  }
}

}  // namespace

MidiInput::MidiInput(ControllerState& controllers) : controllers_(controllers) {
  std::vector<RtMidi::Api> apis;
  RtMidi::getCompiledApi(apis);
  for (const RtMidi::Api api : apis) {
    if ((enumerator_ = makeClient(api))) {
      break;
    }
  }
  rescan();
}

MidiInput::~MidiInput() = default;

void MidiInput::rescan() {
  std::set<std::string> present;
  for (unsigned port = 0; enumerator_ && port < enumerator_->getPortCount(); ++port) {
    const std::string name = enumerator_->getPortName(port);
    present.insert(name);
    std::unique_ptr<RtMidiIn>& kept = clients_[name];
    if (auto client = kept ? nullptr : makeClient(enumerator_->getCurrentApi())) {
      client->setCallback(
          [](double /*delay*/, std::vector<unsigned char>* message, void* controllers) {
            static_cast<ControllerState*>(controllers)->takeMidi(*message);
          },
          &controllers_);
      client->openPort(port, "in");
      kept = client->isPortOpen() ? std::move(client) : nullptr;
    }
  }
  std::erase_if(clients_, [&](const auto& port) { return !present.contains(port.first); });
}

std::vector<std::string> MidiInput::ports() const {
  return vectorOf<std::string>(clients_, [](const auto& port) {
    return port.second ? port.first : port.first + " (in use elsewhere)";
  });
}

}  // namespace spindrift
