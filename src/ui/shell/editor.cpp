#include "ui/shell/editor.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "scene/audio.hpp"
#include "ui/show/remote.hpp"
#include "ui/stage/overlays.hpp"
#include "ui/widgets/boxes.hpp"

namespace spindrift::ui {

namespace {

/// The longest that the controls wait for a picture, in seconds: in play, and while paused.
constexpr double patience = 0.08;
constexpr double patienceWhilePaused = 0.012;

PixelRect pixelsOf(const Box& box, float density) {
  const auto whole = [density](ImVec2 at) {
    return glm::ivec2(std::lround(at.x * density), std::lround(at.y * density));
  };
  const glm::ivec2 size = whole(box.high) - whole(box.low);
  return {whole(box.low), {size.x, size.y}};
}

}  // namespace

Editor::Editor(WindowOptions options, Hardware hardware, const Display& display)
    : display_(display),
      gui_(std::in_place, display),
      session_(std::move(options.opened), std::move(options.reopen),
               options.show.hideUi || options.show.fullscreen || options.show.projector ||
                   options.listen || !options.set.scenes.empty()),
      decks_(std::move(hardware), session_.scene()),
      show_(std::move(options.set), options.firstInSet, session_, decks_) {
  session_.projecting = options.show.projector;
  if (options.listen) {
    session_.rig.listen(options.listen);
  }
  if (options.osc) {
    session_.rig.openOsc(*options.osc);
  }
  session_.panelHidden = options.show.hideUi;
  session_.status.onGpu = player().hardware().startsOnGpu();
  session_.controls.fixedPointer = options.pointer;
  session_.controls.view = {{1, 1}, options.fit};
  session_.transport.seek(options.startAt);
  session_.transport.endless |= options.startAt >= lengthOf(session_.scene());
  if (options.frameLimit) {
    session_.frameLimit =
        std::max(1, static_cast<int>(std::lround(options.frameLimit->perSecond())));
  }
  if (!session_.panelHidden) {
    dialogs_.offerRecovery();
  }
}

std::string Editor::title() const {
  const Document& document = session_.document();
  return fmt::format("{}{} - Spindrift", document.title(), document.unsaved() ? " (edited)" : "");
}

bool Editor::working() const {
  return !session_.transport.standing() || !session_.settled() || screenshots_.busy() ||
         show_.working() || session_.rig.listening() || dialogs_.active() ||
         !session_.notices.shown().empty() || session_.fileError != shownError_;
}

std::optional<Action> Editor::shortcutIn(std::span<const InputEvent> events) const {
  const KeyEvent* key = events.empty() ? nullptr : std::get_if<KeyEvent>(&events.front());
  if (key == nullptr) {
    return std::nullopt;
  }
  const bool typed = ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive();
  const std::optional<Action> action = actionFor(*key, typed);
  // A drag holds on to parts of the scene, which another action could take away.
  const bool dragging =
      stage_.dragging() || (!typed && ImGui::IsAnyItemActive() && ImGui::GetIO().WantCaptureMouse);
  return action == Action::escape || !(dialogs_.active() || dragging) ? action : std::nullopt;
}

void Editor::respond(const Display& display, std::span<const InputEvent> events, double elapsed) {
  display_ = display;
  if (!gui_->suits(display)) {
    gui_.emplace(display);
  }
  Gui::beginFrame(display, events, elapsed);
  std::optional<Action> shortcut = shortcutIn(events);
  if (shortcut == Action::escape) {
    actions_.perform(*std::exchange(shortcut, std::nullopt));
  } else if (shortcut) {
    commitTyping();
    while (closePopup()) {
    }
  }
  const Asked asked = drawControls();
  if (asked.count) {
    session_.setCount(*asked.count);
  }
  if (asked.file) {
    actions_.openFile(*asked.file);
  }
  if (const std::optional<Action> action = shortcut ? shortcut : asked.action) {
    session_.endEdit();
    actions_.perform(*action);
  }
  if (dialogs_.active() || shortcut == Action::save) {
    sinceSpokenTo_.emplace();
  }
  drawMessages();
  dialogs_.draw();
  if (takeEditEnd()) {
    session_.endEdit();
  }
  if (session_.panelHidden && !dialogs_.active()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
  }
  lists_ = Gui::endFrame();
}

void Editor::layOut() {
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  docked_ = !session_.panelHidden && whole.x > em(10) && whole.y > em(10);
  const float right = whole.x - (docked_ ? std::floor(std::min(em(22.5F), whole.x * 0.47F)) : 0);
  const float bottom = whole.y - (docked_ ? timeline_.height(whole.y) : 0);
  layout_ = {{{}, {right, bottom}}, {{0, bottom}, {right, whole.y}}, {{right, 0}, whole}};
}

/// Numbers that changed at every frame could be neither read nor gripped.
void Editor::followPlayhead() {
  constexpr double readable = 0.25;
  const bool inUse = ImGui::IsAnyItemActive() || ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (session_.transport.standing() || (!inUse && sincePanelCursor_.seconds() > readable)) {
    sincePanelCursor_.lap();
    panelCursor_ = session_.transport.cursorIn(session_.scene());
  }
  panelCursor_.moment.sources = signalSourcesOf(session_.scene());
}

Asked Editor::drawControls() {
  layOut();
  followPlayhead();
  Asked asked;
  session_.transport.scrubbing &= docked_;
  session_.editWith([&](Scene& scene) {
    if (docked_) {
      panel_.draw(layout_.panel, scene, panelCursor_, asked);
      timeline_.draw(layout_.timeline, scene, panel_.speed().frameSeconds(), asked);
    }
    // A minimised window keeps its picture, and so its trails.
    if (display_.pixels != Size()) {
      stage_.update(layout_.stage, display_.density, docked_, scene);
    }
  });
  return asked;
}

/// Nothing covers a show, but the answer to what its user has just asked for.
void Editor::drawMessages() {
  constexpr double answerSeconds = 5;
  shownError_ = session_.fileError;
  if (docked_ || (sinceSpokenTo_ && sinceSpokenTo_->seconds() < answerSeconds)) {
    showNotices(layout_.stage, session_);
  }
  if (docked_ && !dialogs_.active()) {
    showState(layout_.stage, session_, show_.blackout);
    stage_.showZoom();
  }
}

void Editor::upkeep() {
  session_.upkeep();
  for (const ControlEvent& touch : session_.rig.upkeep(session_.notices)) {
    if (const std::optional<Action> action = actionFor(touch, session_.settings)) {
      actions_.perform(*action);
    }
  }
}

View Editor::pictureView() const {
  return projection_ ? View{*projection_, session_.controls.view.fit} : session_.controls.view;
}

void Editor::beginPicture() {
  const View onStage = std::exchange(session_.controls.view, pictureView());
  player().begin(session_.instruct());
  session_.controls.view = onStage;
}

/// The cpu backend starts on the next picture at once, and works while this one is shown. The gpu
/// backend is quick enough to start after the next input, which it then shows a frame sooner.
void Editor::advance() {
  const bool held =
      projection_ ? dialogs_.exporting() : dialogs_.holdsStage() || display_.pixels == Size();
  // A drag holds on to parts of the scene, and a dialog may be about to save it.
  show_.update(held || dialogs_.active() || stage_.dragging());
  const bool standing = session_.transport.standing();
  if (standing || held) {
    sincePicture_.lap();
    session_.controls.requests.skipGap = true;
  }
  if (held) {
    return session_.rig.hush();
  }
  beginPicture();
  decks_.advance(pictureView());
  std::optional<Status> status = player().collect(standing ? patienceWhilePaused : patience);
  session_.waitingSeconds = player().busySeconds();
  if (status) {
    session_.report(std::move(*status));
    if (session_.status.newPicture && !standing) {
      panel_.speed().addFrame(std::min(sincePicture_.lap(), 10.0));
    }
    if (standing ? !session_.settled() : !session_.status.onGpu) {
      beginPicture();
    }
  }
  screenshots_.serve(session_, player());
}

void Editor::addPictures(ScreenPlan& plan, const std::function<PixelRect(const View&)>& placeOf) {
  const auto add = [&](const ShownPicture& picture, double opacity) {
    if (picture.texture.id() != 0) {
      plan.pictures.push_back(
          {&picture.texture, placeOf(picture.view), static_cast<float>(opacity)});
    }
  };
  if (session_.status.showsLive) {
    add(player().picture(PictureKind::live), 1);
  }
  if (session_.status.showsStill) {
    add(player().picture(PictureKind::still), 1);
  }
  if (decks_.fading()) {
    add(decks_.outgoing(), decks_.outgoingShare());
  }
}

const Texture& Editor::paintProjection() {
  const Size size = pictureView().size;
  ScreenPlan plan{
      .size = size, .stage = {{}, size}, .darkness = static_cast<float>(show_.darkness())};
  addPictures(plan, [&](const View& /*made*/) { return plan.stage; });
  projected_.drawInto(size);
  painter_.paint(plan, {}, projected_.framebuffer());
  return projected_;
}

void Editor::paint(GLuint framebuffer) {
  if (display_.pixels == Size()) {
    return;
  }
  ScreenPlan plan{display_.pixels, pixelsOf(layout_.stage, display_.density)};
  addPictures(plan, [&](const View& made) { return stage_.placeOf(made); });
  plan.darkness = projection_ ? 0 : static_cast<float>(show_.darkness());
  if (docked_) {
    plan.docked = {{"panel", pixelsOf(layout_.panel, display_.density)},
                   {"timeline", pixelsOf(layout_.timeline, display_.density)}};
  }
  painter_.paint(plan, lists_, framebuffer);
}

}  // namespace spindrift::ui
