#include "ui/core/mappings.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "scene/controls.hpp"
#include "ui/core/commands.hpp"

namespace spindrift::ui {

namespace {

/// A MIDI control's name may have been typed with other capitals, spaces and commas.
std::string plainNameOf(const std::string& control) {
  std::string plain = lowerCase(control);
  std::erase_if(plain, [](char letter) { return letter == ' ' || letter == ','; });
  return control.starts_with('/') ? control : plain;
}

std::vector<std::string> allActions() {
  std::vector<std::string> actions{"brightness", "speed"};
  for (std::size_t place = 0; place < maxControls; ++place) {
    actions.push_back(idOfControl(place));
  }
  for (const Command& command : commands()) {
    command.remoteLabel.empty() ? void() : actions.push_back(command.id);
  }
  return actions;
}

void moveControls(Workspace& workspace, const std::map<std::size_t, double>& shares) {
  const std::shared_ptr<Document> document = workspace.playing();
  if (shares.empty() || !document || workspace.dialog()) {
    return;
  }
  document->editByController([&](Scene& scene) {
    for (const auto& [place, share] : shares) {
      if (place < controlsOf(scene).size()) {
        moveControl(scene, place, share);
      }
    }
  });
}

}  // namespace

std::string idOfControl(std::size_t place) { return fmt::format("control/{}", place + 1); }

std::vector<Mapping> mappingsOf(const Workspace& workspace) {
  std::vector<Mapping> mappings =
      workspace.setList.show ? workspace.setList.show->scene().mappings : std::vector<Mapping>();
  for (const auto& learned : workspace.settings.learned) {
    if (std::ranges::none_of(mappings, [&](const Mapping& own) {
          return own.action == learned.first ||
                 plainNameOf(own.control) == plainNameOf(learned.second);
        })) {
      mappings.push_back({learned.first, learned.second});
    }
  }
  return mappings;
}

void learn(Workspace& workspace, const std::string& action, const std::string& control) {
  const std::shared_ptr<Document> show = workspace.setList.show;
  const bool inShow = show && !show->file().path().empty();
  std::map<std::string, std::string>& learned = workspace.settings.learned;
  if (!inShow || control.empty()) {
    std::erase_if(learned,
                  [&](const auto& each) { return each.first == action || each.second == control; });
  }
  if (!inShow && !control.empty()) {
    learned[action] = control;
  }
  if (show) {
    show->editOnce([&](Scene& edited) {
      std::erase_if(edited.mappings, [&](const Mapping& each) {
        return each.action == action || plainNameOf(each.control) == plainNameOf(control);
      });
      inShow && !control.empty() ? edited.mappings.push_back({action, control}) : void();
    });
  }
}

void checkMappings(Workspace& workspace) {
  if (!workspace.setList.show) {
    return;
  }
  const std::vector<std::string> actions = allActions();
  for (const auto& [action, control] : workspace.setList.show->scene().mappings) {
    const std::string plain = plainNameOf(control);
    if (std::ranges::count(actions, action) == 0) {
      workspace.notices.warn(fmt::format(
          "The show maps the unknown action '{}'; {}", action,
          suggest(action, std::vector<std::string_view>(actions.begin(), actions.end()))));
    } else if (!plain.starts_with('/') &&
               !((plain.starts_with("note") || plain.starts_with("control")) &&
                 plain.find("channel") != std::string::npos)) {
      workspace.notices.warn(fmt::format(
          "The show maps '{}', which is no OSC address, and not like \"note 36, channel 10\" or "
          "\"control 7, channel 1\".",
          control));
    }
  }
  // At the start, the port is opened only after the show.
  workspace.defer([&workspace] {
    const auto isOsc = [](const Mapping& each) { return each.control.starts_with('/'); };
    if (workspace.setList.show && !workspace.live.oscPort() &&
        std::ranges::any_of(workspace.setList.show->scene().mappings, isOsc)) {
      workspace.notices.warn(
          "The show has OSC mappings. To use them, tick Listen under MIDI and OSC on the Show "
          "tab.");
    }
  });
}

void obey(Workspace& workspace, const std::vector<ControlEvent>& events) {
  if (events.empty()) {
    return;
  }
  const std::vector<Mapping> mappings = mappingsOf(workspace);
  // A fader sends many values in a frame, and only the last matters.
  std::map<std::size_t, double> shares;
  for (const ControlEvent& event : events) {
    const std::string control = plainNameOf(nameOf(event.control));
    const auto isAddressOf = [&](const std::string& id) { return control == "/spindrift/" + id; };
    const auto isMappedTo = [&](const std::string& id) {
      return std::ranges::any_of(mappings, [&](const Mapping& each) {
        return each.action == id && plainNameOf(each.control) == control;
      });
    };
    const auto moves = [&](const std::string& id) { return isAddressOf(id) || isMappedTo(id); };
    for (std::size_t place = 0; place < maxControls; ++place) {
      if (moves(idOfControl(place))) {
        shares[place] = event.value;
      }
    }
    if (moves("brightness")) {
      workspace.master.brightness = std::clamp(event.value, 0.0, 1.0);
    }
    if (moves("speed")) {
      workspace.master.setSpeedShare(event.value);
    }
    // Many senders never release a button, so at its own address every message counts.
    const auto command = std::ranges::find_if(commands(), [&](const Command& each) {
      return !each.remoteLabel.empty() && ((event.value >= 0.5 && isAddressOf(each.id)) ||
                                           (event.pressed && isMappedTo(each.id)));
    });
    if (command != commands().end()) {
      run(workspace, *command);
    }
  }
  moveControls(workspace, shares);
}

}  // namespace spindrift::ui
