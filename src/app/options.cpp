#include "app/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "app/argument.hpp"
#include "app/commands.hpp"
#include "app/completion.hpp"
#include "app/flag_values.hpp"
#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "scene/builtin.hpp"
#include "scene/colors.hpp"
#include "scene/show.hpp"

namespace spindrift {

namespace {

void readAudio(Argument argument, bool mayListen, Options& options) {
  const bool live = argument.text == "system" || argument.text == "mic";
  if (live && !mayListen) {
    argument.expected("a sound file; only the window can listen");
  }
  options.song = live ? std::nullopt : std::optional(std::string(argument.text));
  options.listen = !live ? std::nullopt
                         : std::optional(argument.text == "mic" ? SoundUse::captureMicrophone
                                                                : SoundUse::captureSystem);
}

std::string wordsIn(Argument argument) {
  if (argument.text.size() > maxTextBytes || !isUtf8(argument.text)) {
    throw InputError("{}: expected up to {} bytes of UTF-8", argument.flag, maxTextBytes);
  }
  return std::string(argument.text);
}

std::string fileNameIn(Argument argument) {
  if (argument.text.empty()) {
    argument.expected("the name of a file");
  }
  return std::string(argument.text);
}

Endpoint endpointIn(Argument argument) {
  const std::size_t colon = argument.text.rfind(':');
  Endpoint endpoint;
  if (colon != std::string_view::npos) {
    endpoint.address = argument.text.substr(0, colon);
    std::erase_if(endpoint.address, [](char letter) { return letter == '[' || letter == ']'; });
    argument.text.remove_prefix(colon + 1);
  }
  endpoint.port = static_cast<int>(argument.whole(1, 65535));
  return endpoint;
}

std::pair<Advance, double> advanceIn(Argument argument) {
  const std::size_t unit = std::min(argument.text.find_first_of("bs"), argument.text.size());
  const std::string_view name = argument.text.substr(unit);
  const std::optional<double> every = parseNumber(trimmed(argument.text.substr(0, unit)));
  if (!every || *every < 1 || *every > 3600 ||
      !(name.empty() || name == "s" || name == "bar" || name == "bars")) {
    argument.expected("from 1 to 3600 seconds or bars, such as 30s or 16bars");
  }
  return {name.starts_with('b') ? Advance::byBars : Advance::bySeconds, *every};
}

void readSize(Argument argument, bool prints, ExportRequest& request) {
  request.paper = prints ? parsePaperSize(argument.text) : std::nullopt;
  if (!request.paper) {
    request.size =
        prints ? argument.size("A0 to A5, a size in mm, cm or in, or WxH in pixels", maxPrintSide)
               : argument.size("WxH", maxOutputSide);
  }
}

/// Adds groups of flags to one command.
class Flags {
 public:
  Flags(CLI::App& app, Options& options) : app_(app), o_(options) {}

  Flags& scene(const std::string& help) {
    const bool inWindow = app_.get_parent() == nullptr;
    const bool takesShows = inWindow || app_.get_name() == "render" || app_.get_name() == "convert";
    takesShows ? cues() : void();
    (takesShows ? app_.add_option("SCENE", o_.scenes, help)
                : app_.add_option("SCENE", o_.scene, help))
        ->type_name("");
    Options& o = o_;
    add("--audio", inWindow ? "FILE|system|mic" : "FILE",
        inWindow ? "A song to play, what the computer is playing, or the microphone"
                 : "A song for the scene to follow, which goes into a video",
        [&o, inWindow](Argument a) { readAudio(a, inWindow, o); });
    add("--backdrop", "FILE", "A picture or a video to put behind the particles",
        [&o](Argument a) { o.backdrop = fileNameIn(a); });
    add("--count", "N", "Total particles: 1500, 250k, 10M or 1e7",
        [&o](Argument a) { o.count = a.whole(0, maxCount); });
    add("--seed", "N", "Overrides the scene's seed",
        [&o](Argument a) { o.seed = a.whole(0, 0xffffffff); });
    add("--image", "FILE", "Takes the place of the scene's image or text; may be repeated",
        [&o](Argument a) { o.pictures.emplace_back(std::filesystem::path(fileNameIn(a))); })
        ->trigger_on_parse();
    add("--model", "FILE", "Takes the place of the scene's model; may be repeated",
        [&o](Argument a) { o.models.push_back(fileNameIn(a)); })
        ->trigger_on_parse();
    add("--text", "WORDS", "The same, with words", [&o](Argument a) {
      o.pictures.emplace_back(wordsIn(a));
    })->trigger_on_parse();
    add("--font", "NAME|FILE", "The font of all text", [&o](Argument a) { o.font = wordsIn(a); });
    add("--set", "KEY=VALUE", "Overrides any key, as in trails.fade=1; may be repeated",
        [&o](Argument a) { o.settings.emplace_back(a.text); })
        ->trigger_on_parse();
    add("--loop", "SECONDS", "Makes the scene repeat seamlessly, and sets the duration",
        [&o](Argument a) { o.loop = a.number(0, maxDuration); });
    add("--y-axis", "up|down", "Overrides which way is up in an effect", [&o](Argument a) {
      o.yAxis = static_cast<YAxis>(a.choice({"up", "down"}));
    });
    add("--key-out", "white|black", "Removes a solid white or black background from the image",
        [&o](Argument a) {
          o.keyOut = static_cast<KeyColor>(a.choice({"none", "white", "black"}));
        });
    return *this;
  }

  Flags& device(bool choosesBackend = true) {
    Options& o = o_;
    if (choosesBackend) {
      add("--backend", "auto|gpu|cpu", "auto is gpu on a hardware driver with compute shaders",
          [&o](Argument a) {
            o.backend = static_cast<BackendChoice>(a.choice({"auto", "gpu", "cpu"}));
          });
    }
    add("--device", "N", "Which card, as numbered by info",
        [&o](Argument a) { o.device = a.whole(0, 63); });
    add("--threads", "N", "Threads of the cpu backend (default: every core)",
        [&o](Argument a) { o.cpu.threads = static_cast<int>(a.whole(1, 1024)); });
    add("--isa", "NAME", "Instruction set of the cpu backend, as listed by info",
        [&o](Argument a) { o.cpu.instructionSet = a.text; });
    return *this;
  }

  Flags& view() {
    ExportRequest& r = o_.output;
    const bool prints = app_.get_name() == "render";
    add("--size", "WxH",
        prints ? "Output pixels, or a paper such as A1, 50x70cm or 24x36in (default: the stage's "
                 "or the backdrop's)"
               : "Output pixels (default: the stage's or the backdrop's)",
        [&r, prints](Argument a) { readSize(a, prints, r); });
    add("--fit", "contain|cover", "How another aspect ratio is met", [&r](Argument a) {
      r.fit = static_cast<Fit>(a.choice({"contain", "cover"}));
    });
    add("--pointer", "X,Y", "Holds the pointer there, in stage pixels", [&r](Argument a) {
      r.pointer = Pointer{a.pair(",", "X,Y", -maxDistance, maxDistance, false)};
    });
    add("--fps", "F",
        "Frames a second (default: the backdrop's, or the tick rate; no limit in the window)",
        [&r](Argument a) { r.shot.rate = a.rate(); });
    add("--at", "S", "The time of the frame, or of the first",
        [&r](Argument a) { r.shot.at = a.number(0, maxSeconds); });
    return *this;
  }

  Flags& span() {
    ShotRequest& s = o_.output.shot;
    add("--duration", "S", "How long a stretch to output",
        [&s](Argument a) { s.duration = a.number(0.001, maxSeconds); });
    add("--frames", "A-B", "Frames A to B, inclusive", [&s](Argument a) { s.frames = a.frames(); })
        ->excludes("--at")
        ->excludes("--duration");
    return *this;
  }

  /// Scripts may pass the same flags to every command, so unused flags are hidden but accepted.
  Flags& ignoring(std::initializer_list<const char*> flags) {
    for (const char* flag : flags) {
      app_.get_option(flag)->group("");
    }
    return *this;
  }

  Flags& json() {
    app_.add_flag("--json", o_.json, "Prints JSON");
    return *this;
  }

  Flags& output(const std::string& help, bool required = true) {
    app_.add_option("-o,--output", o_.output.output, help)->type_name("OUT")->required(required);
    return *this;
  }

  Flags& print() {
    ExportRequest& r = o_.output;
    add("--exposure-time", "S", "A long exposure: all the light of this many seconds from --at",
        [&r](Argument a) { r.print.exposureTime = a.number(0.001, maxDuration); });
    add("--develop", "glow|ink", "A still as light on its background, or as ink on paper",
        [&r](Argument a) {
          r.print.style = static_cast<PrintStyle>(a.choice({"glow", "ink"}));
        });
    add("--paper", "COLOUR", "The paper under ink (default: #ffffff)", [&r](Argument a) {
      const std::optional<Value> color =
          parseColor(a.text.starts_with('#') ? std::string(a.text) : fmt::format("#{}", a.text));
      if (!color) {
        a.expected("a colour, as rrggbb. A paper's size goes to --size");
      }
      r.print.paper = *color;
    })->needs("--develop");
    add("--supersample", "N", "Smooths points and lines, by N samples each way in a pixel",
        [&r](Argument a) { r.supersample = static_cast<int>(a.whole(1, maxSupersample)); });
    add("--dpi", "N", "Pixels to an inch, for a printer (default with a paper: 300)",
        [&r](Argument a) {
          a.refuseThousands(a.text);
          r.dpi = a.number(1, maxDpi);
        });
    add("--tile", "N", "Draws a still in tiles of this side, to take less memory",
        [&r](Argument a) { r.print.tile = a.whole(leastTileSide, maxOutputSide); });
    return *this;
  }

  void render() {
    ExportRequest& r = o_.output;
    app_.add_flag("--transparent", r.transparent,
                  "Leaves the background out (not in .mp4 or .gif)");
    add("--depth", "8|16", "Bits in each channel (default: 8, or 16 in a .tif)", [&r](Argument a) {
      r.depth = 8 << a.choice({"8", "16"});
    });
    add("--quality", "draft|good|high|best",
        "Of a video; a lower one is smaller and quicker (default: high)", [&r](Argument a) {
          r.quality = static_cast<Quality>(a.choice({"draft", "good", "high", "best"}));
        });
    add("--sheet", "CxR", "A sprite sheet of columns by rows; --size is one cell",
        [&r](Argument a) { r.sheet = a.size("COLUMNSxROWS", 256); });
    add("--padding", "N", "Clear pixels between a sheet's cells, and around them (default: 2)",
        [&r](Argument a) { r.padding = static_cast<int>(a.whole(0, maxSheetPadding)); })
        ->needs("--sheet");
  }

  void compare() {
    Options& o = o_;
    add("--ticks", "N", "How many ticks to run (default: to the poster time)", [&o](Argument a) {
      o.ticks = a.whole(0, maxCount);
    })->excludes("--at");
  }

  void bench() {
    Options& o = o_;
    add("--frames", "N", "How many frames to time (default: about 3 s of them)", [&o](Argument a) {
      const FrameSpan span = a.frames();
      o.ticks = a.text.find('-') == std::string_view::npos ? a.whole(1, maxCount)
                                                           : span.last - span.first + 1;
    });
    add("--duration", "S", "A burn-in of this long, with timings over time", [&o](Argument a) {
      o.output.shot.duration = a.number(0.001, maxSeconds);
    })->excludes("--frames");
    app_.add_flag("--sweep", o.sweep, "Walks up the counts, as far as --count")
        ->excludes("--duration");
    add("--target-fps", "F", "Finds the most particles that hold this rate",
        [&o](Argument a) { o.targetFps = a.number(minFrameRate, maxFrameRate); })
        ->excludes("--sweep")
        ->excludes("--duration");
  }

  void convert() {
    app_.add_flag("--pack", o_.pack,
                  "Copies every file that the scene reads beside it; OUT may then be a folder");
  }

  void analyze() {
    app_.add_option("FILE", o_.scene, "A sound file")->type_name("")->required();
    app_.add_flag("--live", o_.live, "Uses only what has already sounded, as listening does");
  }

  void completion() {
    Options& o = o_;
    add("SHELL", "bash|zsh|fish", "The shell that will read it", [&o](Argument a) {
      const std::vector<std::string_view> shells{"bash", "zsh", "fish"};
      o.shell = shells[a.choice(shells)];
    })->required();
  }

  void check() { app_.add_flag("--quick", o_.quick, "Smaller scenes and rougher timings"); }

  void screen() {
    ScreenOptions& s = o_.screen;
    app_.add_flag("--fullscreen", s.fullscreen, "Fills a monitor");
    add("--monitor", "N", "Which monitor, from 0",
        [&s](Argument a) { s.monitor = a.whole(0, 63); });
    app_.add_flag("--no-ui", s.hideUi, "Shows only the picture: no panel, cursor or message");
    app_.add_flag("--vsync,!--no-vsync", s.vsync,
                  "Waits for the display (the default), or does not");
    Options& o = o_;
    app_.add_flag("--projector", s.projector, "Opens a second window, with the picture alone");
    add("--projector-monitor", "N", "Opens that window, and fills this monitor with it",
        [&s](Argument a) {
          s.projector = true;
          s.projectorMonitor = a.whole(0, 63);
        });
    add("--osc", "[ADDRESS:]PORT",
        "Listens for OSC, on this computer alone unless an address is given",
        [&o](Argument a) { o.osc = endpointIn(a); });
  }

 private:
  void cues() {
    Options& o = o_;
    app_.add_flag("--auto-cut", o.autoCut,
                  "Makes a show that changes scene with the sections of the song");
    add("--advance", "30s|16bars", "Starts each cue that has no time after this long",
        [&o](Argument a) { o.advance = advanceIn(a); });
    add("--cross-fade", "S", "How long one scene of a show fades into the next (default: 2)",
        [&o](Argument a) { o.fadeSeconds = a.number(0, maxFadeSeconds); });
  }

  CLI::Option* add(const char* flag, const char* form, const char* help,
                   const std::function<void(Argument)>& read) {
    return app_
        .add_option_function<std::string>(
            flag,
            [=](const std::string& text) {
              read({flag, text});
            },
            help)
        ->type_name(form)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  CLI::App& app_;
  Options& o_;
};

void declare(CLI::App& app, Options& options) {
  options.command = windowCommand;
  const auto command = [&](const char* name, Options::Command run, const char* help) {
    CLI::App& added = *app.add_subcommand(name, help);
    added.callback([&options, run] { options.command = run; });
    return Flags(added, options);
  };
  const std::string scene =
      "A built-in name, a .toml scene, a .pex, .plist or .json effect, an image, a song or a video";
  const std::string sceneOrShow =
      scene + ". A show plays its cues, and several scenes, or a folder, make one.";
  app.allow_windows_style_options(false);  // On Windows too, a path may start with a slash.
  app.set_version_flag("--version", "spindrift " SPINDRIFT_VERSION);
  app.require_subcommand(0, 1)->allow_extras();
  Flags(app, options).scene(sceneOrShow).device().view().screen();
  command("render", renderCommand, "Writes a still, a sequence, a sprite sheet or a video")
      .scene(sceneOrShow)
      .output("A .png, .tif or .exr, frames/%04d.png, .mp4, .webm, .mov or .gif; - is raw RGBA")
      .device()
      .view()
      .span()
      .print()
      .render();
  command("dump", dumpCommand, "Prints the living particles as CSV")
      .scene(scene)
      .device()
      .view()
      .ignoring({"--size", "--fit"})
      .span();
  command("compare", compareCommand, "Runs both backends and reports where they differ")
      .scene(scene)
      .output("Saves OUT-gpu.png, OUT-cpu.png and OUT-diff.png", false)
      .device(false)
      .view()
      .ignoring({"--fps"})
      .json()
      .compare();
  command("bench", benchCommand, "Times whole frames")
      .scene(scene + " (default: stress)")
      .device()
      .view()
      .ignoring({"--fps"})
      .json()
      .bench();
  command("check", checkCommand, "Tests and times a card, and prints a report for a bug")
      .device()
      .ignoring({"--backend"})
      .json()
      .check();
  command("convert", convertCommand, "Writes any scene or show as a .toml file")
      .scene(sceneOrShow)
      .output("A .toml file")
      .convert();
  command("analyze", analyzeCommand, "Finds a song's tempo, beats, onsets and sections")
      .json()
      .analyze();
  command("scenes", scenesCommand, "Lists the built-in scenes");
  command("info", infoCommand, "Describes the devices, and what auto picks")
      .device()
      .ignoring({"--backend"})
      .json();
  command("reference", referenceCommand, "Prints every scene key, as Markdown");
  command("completion", completionCommand, "Prints a script that lets a shell complete commands")
      .completion();
}

/// If the first of several words is not a scene, it was probably a mistyped command.
void refuseUnknownCommand(const CLI::App& app, const Options& options) {
  const std::vector<std::string_view>& builtins = builtinSceneNames();
  const std::filesystem::path first =
      options.scenes.size() > 1 && app.get_subcommands().empty() ? options.scenes.front() : "";
  if (std::error_code none; first.empty() || first.has_extension() || first.has_parent_path() ||
                            std::filesystem::exists(first, none) ||
                            std::ranges::count(builtins, first.string()) > 0) {
    return;
  }
  const auto names = vectorOf<std::string_view>(app.get_subcommands({}), &CLI::App::get_name);
  throw InputError("{}: no such command; {}", first.string(), suggest(first.string(), names));
}

void refuseExtras(const CLI::App& app, const Options& options) {
  refuseUnknownCommand(app, options);
  const std::vector<std::string> extras = app.remaining(true);
  if (extras.empty()) {
    return;
  }
  const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  std::vector<std::string> names;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      names.push_back("--" + name);
    }
  }
  const std::string flag = extras.front().substr(0, extras.front().find('='));
  throw InputError("{}: not understood here; {}", flag,
                   suggest(flag, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace

std::optional<Options> parseOptions(int argc, const char* const* argv) {
  Options options;
  CLI::App app("Spindrift, a GPU particle visualizer. With no command, it opens the window.",
               "spindrift");
  declare(app, options);
  if (argc > 1 && argv[1] == completionRequest) {
    fmt::print("{}", completionsOf(app, {argv + 2, argv + argc}));
    return std::nullopt;
  }
  try {
    app.parse(wordsToParse(app, {argv + 1, argv + argc}));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    refuseExtras(app, options);
    throw InputError("{} (see --help)", error.what());
  }
  refuseExtras(app, options);
  if (options.scene.empty() && !options.scenes.empty()) {
    options.scene = options.scenes.front();
  }
  if (options.scene.empty()) {
    options.scene = options.command == benchCommand  ? benchmarkSceneName
                    : options.song || options.listen ? songSceneName
                                                     : defaultSceneName;
  }
  return options;
}

}  // namespace spindrift
