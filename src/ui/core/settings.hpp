#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>

#include "ui/core/export_choices.hpp"

// What the window remembers from one start to the next.
namespace spindrift::ui {

/// The sizes of the window's parts, in ems.
struct WindowLayout {
  float panel = 24;
  float layers = 12.5;
  std::array<float, 2> timeline{13.2F, 17};  ///< With rows, and with a curve.
  bool folded = false;                       ///< Whether the timeline is folded.
  bool foldedInPlay = true;                  ///< The same on the Play tab.
};

struct Settings {
  std::filesystem::path folder;  ///< Where the file picker last was.
  bool handles = true;
  std::map<std::string, std::array<double, 2>> workAreas{};  ///< Of recent files, in seconds.
  std::map<std::string, std::string>
      learned{};  ///< The MIDI or OSC control of each command or control, by its id.
  WindowLayout layout{};
  ExportPreferences exports{};
  bool listensForOsc = false;  ///< On this computer alone. Opening it to others is not remembered.
  int oscPort = 9000;
};

/// The defaults, if there is no readable file.
Settings loadSettings();
/// Writes nothing if the file already has these settings.
void saveSettings(const Settings& settings);

}  // namespace spindrift::ui
