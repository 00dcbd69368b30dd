#include "ui/core/settings.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "base/system.hpp"
#include "scene/colors.hpp"
#include "scene/parameters.hpp"

namespace spindrift::ui {

namespace {

using nlohmann::json;

std::filesystem::path settingsFile() { return configFolder() / "spindrift" / "settings.json"; }

json jsonOf(Size size) { return {size.width, size.height}; }

json jsonOf(const FormatChoices& chosen) {
  const ExportRequest& request = chosen.request;
  return {{"stage", {chosen.stage.x, chosen.stage.y}},
          {"size", jsonOf(request.size.value_or(Size{1, 1}))},
          {"locked", chosen.locked},
          {"crops", request.fit == Fit::cover},
          {"rate", chosen.rate.value_or(0)},
          {"quality", static_cast<int>(request.quality)},
          {"transparent", request.transparent},
          {"smooth", request.supersample > 1},
          {"deep", request.depth == 16},
          {"grid", jsonOf(request.sheet.value_or(Size{1, 1}))},
          {"padding", request.padding},
          {"dpi", request.dpi},
          {"exposes", chosen.exposes},
          {"exposure_time", chosen.exposureTime},
          {"ink", request.print.style == PrintStyle::ink},
          {"paper", formatColor(request.print.paper)}};
}

/// The file may have been edited by hand, so each number is brought within its limits.
FormatChoices choicesIn(const json& stored, const ExportFormat& format) {
  using enum ExportFormat::Frames;
  const auto number = [&](const char* key, double least, double most) {
    return std::clamp(stored.at(key).get<double>(), least, most);
  };
  const auto size = [&](const char* key, double most) {
    const auto [width, height] = stored.at(key).get<std::array<double, 2>>();
    return Size{static_cast<int>(std::clamp(width, 1.0, most)),
                static_cast<int>(std::clamp(height, 1.0, most))};
  };
  const auto flag = [&](const char* key) { return stored.at(key).get<bool>(); };
  const auto [width, height] = stored.at("stage").get<std::array<double, 2>>();
  const double rate = number("rate", 0, 1000);
  return {
      {.size = size("size", format.frames == still ? maxPrintSide : maxOutputSide),
       .dpi = format.frames == still ? number("dpi", 1, 2400) : 0,
       .fit = flag("crops") ? Fit::cover : Fit::contain,
       .depth = flag("deep") ? std::optional(16) : std::nullopt,
       .supersample = flag("smooth") ? 4 : 1,
       .transparent = flag("transparent"),
       .quality = static_cast<Quality>(number("quality", 0, 3)),
       .sheet = format.frames == sheet ? std::optional(size("grid", 256)) : std::nullopt,
       .padding = static_cast<int>(number("padding", 0, maxSheetPadding)),
       .print = {.style = flag("ink") ? PrintStyle::ink : PrintStyle::glow,
                 .paper = parseColor(stored.at("paper").get<std::string>()).value_or(Value(1))}},
      {width, height},
      flag("locked"),
      flag("exposes"),
      number("exposure_time", 0.01, maxDuration),
      rate >= 1 ? std::optional(rate) : std::nullopt};
}

/// Formats are stored by their labels, so that a later release can add some.
ExportPreferences exportsIn(const json& stored) try {
  ExportPreferences exports;
  for (int i = 0; i < static_cast<int>(exportFormats().size()); ++i) {
    const std::string label(exportFormats()[i].label);
    exports.format = stored.value("format", "") == label ? i : exports.format;
    if (stored.contains(label)) {
      exports.formats[i] = choicesIn(stored[label], exportFormats()[i]);
    }
  }
  return exports;
} catch (const json::exception&) {
  return {};
}

WindowLayout layoutIn(const json& stored) try {
  const WindowLayout usual;
  return {stored.value("panel", usual.panel), stored.value("layers", usual.layers),
          stored.value("timeline", usual.timeline), stored.value("folded", usual.folded),
          stored.value("folded_in_play", usual.foldedInPlay)};
} catch (const json::exception&) {
  return {};
}

json jsonOf(const Settings& settings) {
  json exports{{"format", exportFormats()[settings.exports.format].label}};
  for (const auto& [format, chosen] : settings.exports.formats) {
    exports[std::string(exportFormats()[format].label)] = jsonOf(chosen);
  }
  const WindowLayout& layout = settings.layout;
  return {{"folder", settings.folder.string()},
          {"handles", settings.handles},
          {"work_areas", settings.workAreas},
          {"learned", settings.learned},
          {"layout",
           {{"panel", layout.panel},
            {"layers", layout.layers},
            {"timeline", layout.timeline},
            {"folded", layout.folded},
            {"folded_in_play", layout.foldedInPlay}}},
          {"export", exports},
          {"osc", settings.listensForOsc},
          {"osc_port", settings.oscPort}};
}

}  // namespace

Settings loadSettings() try {
  const json stored = json::parse(std::ifstream(settingsFile()));
  return {stored.value("folder", ""),
          stored.value("handles", true),
          stored.value("work_areas", Settings().workAreas),
          stored.value("learned", Settings().learned),
          layoutIn(stored.value("layout", json::object())),
          exportsIn(stored.value("export", json::object())),
          stored.value("osc", false),
          std::clamp(stored.value("osc_port", Settings().oscPort), 1, 65535)};
} catch (const json::exception&) {
  return {};
}

void saveSettings(const Settings& settings) {
  if (const json wanted = jsonOf(settings); wanted != jsonOf(loadSettings())) {
    writeFile(settingsFile(), wanted.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
  }
}

}  // namespace spindrift::ui
