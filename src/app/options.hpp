#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cpu/cpu_backend.hpp"
#include "export/exporter.hpp"
#include "import/open.hpp"
#include "ui/shell/window_options.hpp"

namespace spindrift {

struct Options {
  using Command = int (*)(const Options&);
  Command command = nullptr;  ///< One of the functions in commands.hpp.

  std::string scene;
  std::vector<std::string> scenes;  ///< The window, render and convert accept several.
  std::optional<std::string> song;
  std::optional<std::string> backdrop;
  std::vector<std::string> models;
  std::optional<SoundUse> listen;
  std::vector<std::string> settings;
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> seed;
  std::optional<double> loop;
  std::optional<YAxis> yAxis;
  std::optional<KeyColor> keyOut;
  /// The --image paths and --text strings, in order.
  std::vector<std::variant<std::filesystem::path, std::string>> pictures;
  std::optional<std::string> font;

  BackendChoice backend = BackendChoice::automatic;
  std::optional<int> device;
  CpuOptions cpu;

  ExportRequest output;
  bool pack = false;
  bool json = false;
  std::optional<std::int64_t> ticks;
  bool sweep = false;
  bool quick = false;
  std::optional<double> targetFps;
  bool live = false;
  ScreenOptions screen;
  bool autoCut = false;
  std::optional<std::pair<Advance, double>> advance;
  std::optional<double> fadeSeconds;
  std::optional<Endpoint> osc;
  std::string shell;
};

/// Returns nothing after printing the help, the version or completions.
std::optional<Options> parseOptions(int argc, const char* const* argv);

}  // namespace spindrift
