#include "support/workbench.hpp"

#include <cstring>
#include <thread>
#include <utility>

#include "scene/writer.hpp"
#include "support/keys.hpp"
#include "ui/core/opening.hpp"

namespace spindrift::test {

namespace {

constexpr double frameSeconds = 0.01;

}  // namespace

Workbench::Workbench(std::string_view text, const Setup& setup)
    : display_{setup.size}, setup_(setup) {
  setenv("XDG_CONFIG_HOME", (box / "config").c_str(), 1);
  setenv("HOME", (box / "").c_str(), 1);
  box.write("s.toml", text);
  restart((box / "s.toml").string());
}

void Workbench::restart(const std::string& name) {
  const BackendChoice choice = setup_.backend == "gpu" ? BackendChoice::gpu : BackendChoice::cpu;
  editor_.emplace(WindowOptions{.opened = openScene(name), .screen = {.hideUi = setup_.hideUi}},
                  ui::Hardware{driver(), [] { return context().makeShared(); }, {}, choice},
                  display_);
  workspace().window.tab = setup_.tab;
  idle();
}

bool Workbench::told(std::string_view words) {
  return std::ranges::any_of(workspace().notices.shown(), [&](const ui::Notice& notice) {
    return notice.text.find(words) != std::string::npos;
  });
}

const ui::Widget* Workbench::find(Name name) const {
  const ui::Widget* found = nullptr;
  for (const ui::Widget& widget : widgets()) {
    if (widget.name == name) {
      return &widget;
    }
    if (widget.name.ends_with("/" + name) && std::exchange(found, &widget) != nullptr) {
      throw Failure("several widgets are named {}:\n{}", name, map_.text());
    }
  }
  return found;
}

ui::Widget Workbench::widget(Name name) const {
  const ui::Widget* found = find(name);
  if (found == nullptr || !found->visible) {
    throw Failure("no widget in sight is named {}:\n{}", name, map_.text());
  }
  return *found;
}

glm::vec2 Workbench::at(Name name) const {
  const ui::Widget found = widget(name);
  return glm::vec2(found.low.x + found.high.x, found.low.y + found.high.y) / 2.0F;
}

glm::vec2 Workbench::reach(Name name) {
  constexpr int pages = 6;
  for (int page = 0; page <= pages && !has(name); ++page) {
    workspace().window.tab = page < pages ? ui::Tab::layers : ui::Tab::play;
    document().selection.page = static_cast<ui::Page>(page % pages);
    idle();
  }
  return at(name);
}

void Workbench::respond(const std::vector<ui::InputEvent>& events) {
  editor_->respond(display_, events, frameSeconds);
  if (setup_.paints) {
    screen_.drawInto(display_.pixels);
    editor_->paint(screen_.framebuffer());
    gl::throwOnError("drawing the window");
  }
}

/// A scene that the events open has been read by the time that this returns.
void Workbench::send(const std::vector<ui::InputEvent>& events) {
  for (const ui::InputEvent& event : events) {
    input_.push(event);
  }
  do {
    respond(input_.takeFrame());
  } while (!input_.empty());
  while ((workspace().opening.running() || document().loading.running()) && !workspace().dialog() &&
         !workspace().window.dragging) {
    document().loading.poll(workspace().notices.errorHandler(), 1);
    workspace().opening.poll(workspace().notices.errorHandler(), 1);
    for (int frame = 0; frame < 3; ++frame) {
      respond({});
    }
  }
}

void Workbench::drop(const std::string& path) {
  workspace().notices.attempt([&] { ui::openFile(workspace(), path); });
  send({});
}

void Workbench::idle() {
  for (int frame = 0; frame < 3; ++frame) {
    send({});
  }
}

void Workbench::moveTo(glm::vec2 point) { send({ui::MoveEvent{point}}); }

void Workbench::leave() { send({ui::MoveEvent{}}); }

void Workbench::button(bool down, int button) { send({ui::ButtonEvent{button, down, modifiers_}}); }

void Workbench::clickAt(glm::vec2 point, int button) {
  editor_->respond(display_, {}, 1);  // A second passes, so that this is no double click.
  send({ui::MoveEvent{point}, ui::ButtonEvent{button, true, modifiers_},
        ui::ButtonEvent{button, false, modifiers_}});
}

void Workbench::clickEach(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    click(name);
  }
}

void Workbench::doubleClickAt(glm::vec2 point) {
  clickAt(point);
  button(true);
  button(false);
}

void Workbench::dragTo(glm::vec2 from, glm::vec2 to, int which) {
  editor_->respond(display_, {}, 1);
  moveTo(from);
  button(true, which);
  moveTo((from + to) / 2.0F);
  moveTo(to);
  button(false, which);
}

void Workbench::wheel(glm::vec2 point, float notches) {
  send({ui::MoveEvent{point}, ui::WheelEvent{{0, notches}}});
  idle();
}

void Workbench::press(std::string_view keys) {
  const ui::KeyEvent down = keyNamed(keys);
  send({down, ui::KeyEvent{down.key, false}});
}

void Workbench::holdShift(bool down) {
  modifiers_ = down ? GLFW_MOD_SHIFT : 0;
  send({ui::KeyEvent{GLFW_KEY_LEFT_SHIFT, down, modifiers_}});
}

void Workbench::type(std::string_view text) {
  for (const char32_t character : codePointsOf(text)) {
    send({ui::TextEvent{character}});
  }
}

void Workbench::enter(Name name, std::string_view text) {
  click(name);
  type(text);
  press("Enter");
}

void Workbench::advanceUntil(const std::function<bool()>& done) {
  const Stopwatch watch;
  do {
    if (watch.seconds() > 240) {
      throw Failure("the editor never got there:\n{}", map_.text());
    }
    editor_->update();
    send({});
    editor_->advance();
    // Play follows the clock, so more frames would only take the processor from other tests.
    if (!document().transport.stopped() && !document().exporting.running()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  } while (!done());
}

void Workbench::settle() {
  if (!document().transport.paused) {
    press("Space");
  }
  advanceUntil([this] { return workspace().settled(); });
}

Image Workbench::screen() {
  screen_.drawInto(display_.pixels);
  editor_->paint(screen_.framebuffer());
  const Image flipped = screen_.download();
  Image upright(flipped.size);
  for (int y = 0; y < upright.size.height; ++y) {
    std::memcpy(upright.at(0, y), flipped.at(0, upright.size.height - 1 - y), upright.rowBytes());
  }
  return upright;
}

Image Workbench::frame() {
  settle();
  const bool handles = std::exchange(workspace().settings.handles, false);
  workspace().notices.clear();
  idle();
  const Image whole = screen();
  workspace().settings.handles = handles;
  idle();
  const PixelRect frame = frameOf(workspace().controls.view);
  const ImVec2 corner = workspace().window.panelHidden ? ImVec2() : widget("stage/frame").low;
  const auto left = static_cast<int>(corner.x);
  const auto top = static_cast<int>(corner.y);
  Image part(frame.size);
  for (int y = 0; y < part.size.height; ++y) {
    std::memcpy(part.at(0, y), whole.at(left, top + y), part.rowBytes());
  }
  return part;
}

Image Workbench::rendered() {
  const Size size = frameOf(workspace().controls.view).size;
  writeScene(workspace().shownScene(), box / "shown.toml");
  box.run(fmt::format("spindrift render shown.toml --backend cpu --at {} --size {}x{} -o shown.png",
                      document().transport.seconds(), size.width, size.height));
  return box.image("shown.png");
}

}  // namespace spindrift::test
