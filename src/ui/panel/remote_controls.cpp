#include <fmt/format.h>

#include "ui/panel/tabs.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

void oscRows(Workspace& workspace) {
  const Id id("osc");
  Settings& settings = workspace.settings;
  LiveInputs& live = workspace.live;
  bool listens = live.oscPort().has_value();
  bool open = listens && live.oscAddress() != Endpoint().address;
  double port = live.oscPort().value_or(settings.oscPort);
  bool changed = false;
  labelledRow("OSC", [&] { changed |= checkbox("on", listens, "Listen"); });
  labelledRow("Port", [&] { changed |= editNumber(port, {"", "", 1, 65535}, Digits::whole); });
  if (listens) {
    labelledRow("From", [&] { changed |= checkbox("network", open, "Other computers too"); });
    text(open ? "Anyone on your network can run the show."
              : "Only programs on this computer are heard.",
         open ? theme::warning : theme::quiet);
  }
  if (!changed) {
    return;
  }
  const std::string address = !open                                     ? Endpoint().address
                              : live.oscAddress() != Endpoint().address ? live.oscAddress()
                                                                        : "0.0.0.0";
  live.closeOsc();
  settings.oscPort = static_cast<int>(port);
  settings.listensForOsc = listens && workspace.notices.attempt([&] {
    live.openOsc({address, settings.oscPort});
  });
}

}  // namespace

void remoteControls(Workspace& workspace) {
  workspace.live.openMidi();
  const std::vector<std::string> ports = workspace.live.midiPorts();
  for (const std::string& port : ports) {
    text("MIDI: " + port, theme::quiet);
  }
  if (ports.empty()) {
    text("No MIDI device is plugged in.", theme::quiet);
  }
  oscRows(workspace);
  const auto row = [&](const std::string& name, const std::string& action) {
    labelledRow(name, [&] { learnFor(workspace, action); });
  };
  row("Master brightness", "brightness");
  row("Master speed", "speed");
  std::size_t scenes = 0;
  for (const Command& command : commands()) {
    const bool isSpare = command.id.starts_with("scene/") &&
                         ++scenes > std::max<std::size_t>(workspace.setList.entries.size(), 4);
    if (!command.remoteLabel.empty() && !isSpare) {
      row(command.remoteLabel, command.id);
    }
  }
  constexpr std::size_t usualControls = 6;
  for (std::size_t place = 0; place < usualControls; ++place) {
    row(fmt::format("Control {}", place + 1), idOfControl(place));
  }
}

}  // namespace spindrift::ui
