#include "live/midi_input.hpp"

#include <RtMidi.h>

#include <set>

namespace spindrift {

namespace {

/// Null if the system lacks that way.
std::unique_ptr<RtMidiIn> makeClient(RtMidi::Api api) {
  try {
    auto client = std::make_unique<RtMidiIn>(api, "Spindrift");
    client->setErrorCallback([](RtMidiError::Type, const std::string&, void*) {});
    return client;
  } catch (const RtMidiError&) {
    return nullptr;
  }
}

}  // namespace

MidiInput::MidiInput(Desk& desk) : desk_(desk) {
  std::vector<RtMidi::Api> apis;
  RtMidi::getCompiledApi(apis);
  // The first way that works serves. JACK would complain at every scan while it is not running.
  for (const RtMidi::Api api : apis) {
    scout_ = scout_ ? std::move(scout_) : makeClient(api);
    if (scout_ && scout_->getCurrentApi() == RtMidi::UNIX_JACK && scout_->getPortCount() == 0) {
      scout_.reset();
    }
  }
  rescan();
}

MidiInput::~MidiInput() = default;

void MidiInput::rescan() {
  std::set<std::string> present;
  for (unsigned port = 0; scout_ && port < scout_->getPortCount(); ++port) {
    const std::string name = scout_->getPortName(port);
    present.insert(name);
    if (auto client = open_.contains(name) ? nullptr : makeClient(scout_->getCurrentApi())) {
      client->setCallback([](double /*delay*/, std::vector<unsigned char>* message,
                             void* desk) { static_cast<Desk*>(desk)->takeMidi(*message); },
                          &desk_);
      client->openPort(port, "in");
      open_[name] = std::move(client);
    }
  }
  std::erase_if(open_, [&](const auto& port) { return !present.contains(port.first); });
}

std::vector<std::string> MidiInput::ports() const {
  std::vector<std::string> names;
  for (const auto& [name, client] : open_) {
    names.push_back(name);
  }
  return names;
}

}  // namespace spindrift
