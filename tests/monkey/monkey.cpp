#include "monkey/monkey.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/process.hpp"
#include "image/png.hpp"
#include "import/shows.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/writer.hpp"
#include "support/keys.hpp"

namespace spindrift::test {

namespace {

namespace fs = std::filesystem;

constexpr std::int64_t fewParticles = 1500;
constexpr std::array sceneFiles{"a.toml", "b.toml", "c.toml"};

constexpr std::array<std::string_view, 7> windowParts{
    "bar", "layers", "panel", "timeline", "stage", "Manual", "Backends compared"};

constexpr const char* commentedScene = R"toml(# A comment, which saving must keep.
duration = 2
look.glow = { keys = [{ at = 0, value = 0 }, { at = 1, value = 1 }] }

[[layer]]
name = "dots"
count = 300
color = { gradient = ["#f00", "#00f"] }
emitter = { shape = "image", image = "logo.png", at.keys = [{ at = 0, value = [300, 300] }, { at = 1, value = [800, 400] }] }

[[layer.force]]
kind = "formula"
code = "vec2(-p.y, p.x)"

[[layer.obstacle]]
kind = "circle"

[[control]]
name = "Size"
drives = [{ key = "layer.dots.obstacle.circle.radius", low = 9, high = 99 }, { key = "layer.gone.life" }]
)toml";

OpenedScene openSmall(const std::string& name, const Progress& progress) {
  OpenedScene opened = openPlainly(name, progress);
  if (totalCount(opened.scene) > 4 * fewParticles) {
    opened.asWritten = opened.scene;
    opened.scene = withLayersOfAtMost(opened.scene, fewParticles);
    opened.scene.prewarm = std::min(opened.scene.prewarm, 0.5);
  }
  return opened;
}

std::string plainPng(int level) {
  Image image({8, 8});
  std::ranges::fill(image.bytes, level);
  return encodePng(image);
}

}  // namespace

Monkey::Monkey(unsigned seed, fs::path home) : random_(seed), home_(std::move(home)) {
  writeFiles();
  start();
}

void Monkey::writeFiles() const {
  writeFile(home_ / "logo.png", plainPng(200));
  writeFile(home_ / "corner.obj",
            "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\n");
  writeFile(home_ / "a.toml", commentedScene);
  writeScene(withLayersOfAtMost(starterScene("rocket"), fewParticles), home_ / "b.toml");
  writeScene(withLayersOfAtMost(builtinScene("pulse"), fewParticles), home_ / "c.toml");
  writeFile(home_ / "show.toml",
            "audio.file = 'song.wav'\n[[cue]]\nscene = 'a.toml'\n[[cue]]\nscene = "
            "'broken.toml'\nat = 0.5\n"
            "# A comment.\n[[cue]]\nscene = 'b.toml'\nat = 1\nfade = 8\n[[cue]]\nscene = "
            "'pulse'\nat = 12\n");
  writeFile(home_ / "broken.toml", "seed = ");
  writeFile(home_ / "notes.txt", "Not a scene.");
  fs::copy_file(SPINDRIFT_SOURCE_DIR "/tests/fuzz/seeds/effect/spray.pex", home_ / "spray.pex");
  Process ffmpeg({"ffmpeg", "-loglevel", "error", "-f", "lavfi", "-i", "sine=d=20:b=4", "-f",
                  "lavfi", "-i", "testsrc2=s=90x160:d=3", "-map", "0",
                  (home_ / "song.wav").string(), "-t", "3", (home_ / "clip.mp4").string()});
  if (const Process::ExitStatus ending = ffmpeg.finish(); !ending.succeeded) {
    throw Failure("ffmpeg made no song or clip: {}", ending.messages);
  }
}

void Monkey::start() {
  WindowOptions options{.reopen = openSmall,
                        .opener = openSmall,
                        .backend = BackendChoice::cpu,
                        .screen = {.vsync = false},
                        .size = Size{900, 640}};
  try {
    options.opened = openSmall((home_ / oneOf(sceneFiles)).string(), {});
  } catch (const InputError&) {
    options.opened = openSmall("galaxy", {});
  }
  if (below(2) == 0 && !isShow(options.opened.scene)) {
    const auto cueOf = [](const fs::path& scene) { return Cue{scene.string(), Cue::waits, 0.2}; };
    options.set = newShow({cueOf(options.opened.file.empty() ? "galaxy" : options.opened.file),
                           cueOf(home_ / "b.toml"), cueOf(home_ / "broken.toml"), cueOf("ribbons")},
                          {});
  }
  fmt::print("start {}{}\n", options.opened.title, options.set ? " in a set list" : "");
  loop_.emplace(options);
  wait();
}

void Monkey::step() {
  Invariants& invariants = invariants_.emplace(loop_->workspace());
  if (below(150) == 0 && !loop_->workspace().document().take) {
    loop_.reset();
    invariants.checkRecoveryCopies();
    return start();
  }
  invariants.watchOpening(loop_->workspace());
  act();
  invariants.checkAfterStep(loop_->workspace(), home_.parent_path() / "scratch");
  if (loop_->workspace().window.quitting) {
    const Invariants atQuit(loop_->workspace());
    loop_.reset();
    atQuit.checkRecoveryCopies();
    return start();
  }
  // Millions of particles would only make the test slow.
  if (ui::Document& document = loop_->workspace().document();
      totalCount(document.scene()) > 200'000) {
    document.editOnce([](Scene& scene) { scene = withLayersOfAtMost(scene, fewParticles); });
  }
}

void Monkey::act() {
  using Action = void (Monkey::*)();
  static constexpr std::array<std::pair<Action, int>, 10> actions{{{&Monkey::clickWidget, 50},
                                                                   {&Monkey::clickAnywhere, 4},
                                                                   {&Monkey::drag, 12},
                                                                   {&Monkey::scroll, 5},
                                                                   {&Monkey::pressShortcut, 16},
                                                                   {&Monkey::typeText, 2},
                                                                   {&Monkey::drop, 3},
                                                                   {&Monkey::changeFile, 3},
                                                                   {&Monkey::resize, 1},
                                                                   {&Monkey::wait, 4}}};
  if (ImGui::GetIO().WantTextInput && below(4) != 0) {
    return typeText();
  }
  if (loop_->workspace().window.panelHidden && below(4) == 0) {
    return press("H");
  }
  auto chance = static_cast<int>(below(100));
  for (const auto& [action, weight] : actions) {
    if ((chance -= weight) < 0) {
      return (this->*action)();
    }
  }
}

/// Some steps get a picture after each frame of the controls, as they do on a slow machine.
void Monkey::send(const std::vector<ui::InputEvent>& events) {
  const double inputSeconds = below(3) == 0 ? 0 : 1;
  for (const ui::InputEvent& event : events) {
    loop_->window().input().push(event);
  }
  do {
    glfwPostEmptyEvent();
    loop_->turn(inputSeconds);
  } while (loop_->window().hasInput() && !loop_->workspace().window.quitting);
}

bool Monkey::picksFile() {
  return std::get_if<ui::FileRequest>(loop_->workspace().dialog().get()) != nullptr;
}

/// Each part of the window has the same chance, however many widgets it has. What has just
/// appeared, such as a menu, is picked more often, and a dialog almost always.
const ui::Widget* Monkey::pickWidget() {
  std::map<fs::path, std::vector<const ui::Widget*>> parts;
  std::vector<const ui::Widget*> likely;
  std::set<std::string> names;
  for (const ui::Widget& widget : widgets_.all()) {
    const std::string_view name = widget.name;
    const std::string_view area = name.substr(0, name.find('/'));
    const bool inDialog = std::ranges::count(windowParts, area) == 0;
    // The file picker's Up leads out of the folder.
    if (widget.visible && !name.ends_with("/Up") && (inDialog || !picksFile())) {
      parts[fs::path(name).parent_path()].push_back(&widget);
      if (loop_->workspace().dialog() ? inDialog : !earlierWidgets_.contains(widget.name)) {
        likely.push_back(&widget);
      }
    }
    names.insert(widget.name);
  }
  earlierWidgets_ = std::move(names);
  if (!likely.empty() && below(8) != 0) {
    return oneOf(likely);
  }
  return parts.empty() ? nullptr : oneOf(std::next(parts.begin(), below(parts.size()))->second);
}

glm::vec2 Monkey::pointIn(const ui::Widget& widget) {
  const auto share = [this] { return 0.2F + static_cast<float>(below(60)) / 100; };
  const float across = widget.name.ends_with("total/slider") ? share() / 2 : share();
  return {std::lerp(widget.low.x, widget.high.x, across),
          std::lerp(widget.low.y, widget.high.y, share())};
}

glm::vec2 Monkey::anyPoint() {
  const Size size = loop_->window().display().pixels;
  const auto x = static_cast<float>(below(size.width + 1));
  return {x, static_cast<float>(below(size.height + 1))};
}

void Monkey::click(glm::vec2 point, int button) {
  const ui::ButtonEvent down{button, true, below(12) == 0 ? GLFW_MOD_SHIFT : 0};
  const ui::ButtonEvent up{button, false};
  send({ui::MoveEvent{point}, down, up});
}

void Monkey::clickWidget() {
  if (const ui::Widget* widget = pickWidget()) {
    const int button = below(15) == 0 ? GLFW_MOUSE_BUTTON_RIGHT : GLFW_MOUSE_BUTTON_LEFT;
    fmt::print("click {} with button {}\n", widget->name, button);
    click(pointIn(*widget), button);
  }
}

void Monkey::clickAnywhere() {
  const glm::vec2 point = anyPoint();
  const auto button = static_cast<int>(below(3));
  const bool hadDialog = loop_->workspace().dialog() != nullptr;
  for (std::size_t clicks = 1 + below(2); clicks > 0 && !picksFile(); --clicks) {
    fmt::print("click at {}, {} with button {}\n", point.x, point.y, button);
    click(point, button);
    // The invariants ask whether a dialog was up when the step began.
    clicks = !hadDialog && loop_->workspace().dialog() ? 1 : clicks;
  }
}

void Monkey::drag() {
  const ui::Widget* widget = pickWidget();
  if (widget == nullptr) {
    return;
  }
  const glm::vec2 from = pointIn(*widget);
  const glm::vec2 by = (anyPoint() - from) * (below(4) == 0 ? 1.0F : 0.1F);
  const int button = below(8) == 0 ? GLFW_MOUSE_BUTTON_MIDDLE : GLFW_MOUSE_BUTTON_LEFT;
  fmt::print("drag {} by {}, {} with button {}\n", widget->name, by.x, by.y, button);
  send({ui::MoveEvent{from}, ui::ButtonEvent{button, true}, ui::MoveEvent{from + by / 2.0F}});
  if (below(6) == 0) {
    below(2) == 0 ? changeFile()
                  : press(oneOf(std::array{"Ctrl+Z", "Delete", "Escape", "Page Down"}));
  }
  send({ui::MoveEvent{from + by}, ui::ButtonEvent{button, false}});
}

void Monkey::scroll() {
  const ui::Widget* widget = pickWidget();
  const float notches = static_cast<float>(below(21)) - 13;
  fmt::print("scroll {} by {}\n", widget != nullptr ? widget->name : "", notches);
  send({ui::MoveEvent{widget != nullptr ? pointIn(*widget) : anyPoint()},
        ui::WheelEvent{{0, notches}}});
}

void Monkey::press(std::string_view keys) {
  fmt::print("press {}\n", keys);
  const ui::KeyEvent down = keyNamed(keys);
  send({down, ui::KeyEvent{down.key, false}});
}

void Monkey::pressShortcut() {
  static const std::vector<std::string> shortcuts = [] {
    std::vector<std::string> all{"Enter",  "Escape", "Escape", "Ctrl+S", "Ctrl+Z", "G",
                                 "Ctrl+E", "2",      "E",      "Ctrl+C", "Ctrl+V"};
    for (const ui::Command& command : ui::commands()) {
      if (!command.shortcut.empty() && command.shortcut != "1 to 9") {
        all.push_back(command.shortcut);
      }
    }
    return all;
  }();
  press(oneOf(shortcuts));
}

void Monkey::typeText() {
  // No name here leads out of the folder.
  static constexpr std::array<std::u32string_view, 26> texts{
      U"9/4",   U"(2",    U"مرحبا😀", U"at",  U"0",        U"1",      U"-3",   U"0.25",    U"12",
      U"300",   U"2k",    U"1e9",    U"nan", U"dots",     U"a.toml", U"b",    U"#80f",    U"p * 2",
      U"vec2(", U"%s %d", U"\"\\",   U"##",  U"Été 日本", U" ",      U"gust", U"logo.png"};
  const std::u32string_view text = oneOf(texts);
  if (below(3) == 0) {
    press("Ctrl+A");
  }
  fmt::print("type {}\n", fs::path(text).string());
  for (const char32_t letter : text) {
    loop_->window().input().push(ui::TextEvent{letter});
  }
  send({});
  if (below(4) != 0) {
    press(oneOf(std::array{"Enter", "Enter", "Enter", "Escape", "Backspace", "Ctrl+S"}));
  }
}

void Monkey::drop() {
  const char* name = oneOf(std::array{"a.toml", "b.toml", "c.toml", "broken.toml", "logo.png",
                                      "corner.obj", "show.toml", "show.toml", "song.wav",
                                      "clip.mp4", "spray.pex", "notes.txt", "missing.toml", ""});
  fmt::print("drop {}\n", name);
  loop_->window().drop((home_ / name).string());
  send({});
}

void Monkey::changeFile() {
  const fs::path own = loop_->workspace().document().file().path();
  const fs::path file =
      own.extension() == ".toml" && below(4) != 0 ? own : home_ / oneOf(sceneFiles);
  const std::size_t kind = below(8);
  fmt::print("change {} in way {}\n", file.filename().string(), kind);
  const std::string text = fs::exists(file) ? readFile(file, SIZE_MAX) : commentedScene;
  invariants_->expectChangedFiles();
  switch (kind) {
    case 0: writeFile(home_ / "logo.png", plainPng(static_cast<int>(100 + below(150)))); break;
    case 1: fs::remove(file); break;
    case 2: writeFile(file, text + "\nhalf typed = "); break;
    case 3: writeFile(file, fmt::format("{}\n# {}\n", text, random_())); break;
    case 4:
      writeFile(file, fmt::format("{}\n[[layer]]\nname = 'n{}'\ncount = 9\n", text, random_()));
      break;
    default: writeFile(file, fmt::format("seed = {}\n{}", random_(), commentedScene));
  }
  wait();
}

void Monkey::resize() {
  const Size size =
      oneOf(std::array<Size, 5>{{{900, 640}, {900, 640}, {1100, 700}, {500, 400}, {90, 60}}});
  fmt::print("resize to {} x {}\n", size.width, size.height);
  glfwSetWindowSize(loop_->window().handle(), size.width, size.height);
  send({});
}

/// Long enough, at times, for the window to notice a changed file.
void Monkey::wait() {
  const double seconds = below(3) == 0 ? 0.3 : 0.03;
  for (const Stopwatch watch; watch.seconds() < seconds;) {
    send({});
  }
}

}  // namespace spindrift::test
