#include "ui/shell/editor.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "scene/audio.hpp"
#include "ui/core/mappings.hpp"
#include "ui/core/show.hpp"
#include "ui/panel/menu_bar.hpp"
#include "ui/player/comparison_task.hpp"
#include "ui/shell/startup.hpp"
#include "ui/stage/overlays.hpp"
#include "ui/widgets/boxes.hpp"

namespace spindrift::ui {

namespace {

/// The longest that the controls wait for a picture, in seconds: in play, and while paused.
constexpr double longestWait = 0.08;
constexpr double longestWaitWhilePaused = 0.012;

PixelRect pixelsOf(const Box& box, float density) {
  const auto whole = [density](ImVec2 at) {
    return glm::ivec2(std::lround(at.x * density), std::lround(at.y * density));
  };
  const glm::ivec2 size = whole(box.high) - whole(box.low);
  return {whole(box.low), {size.x, size.y}};
}

std::pair<std::string, bool> fileStateOf(const Workspace& workspace) {
  const Document& document = workspace.outOfDateDocument();
  return {document.fileError(), document.hasConflict()};
}

bool isTyping() { return ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive(); }

}  // namespace

Editor::Editor(WindowOptions options, Hardware hardware, const Display& display)
    : display_(display),
      gui_(std::in_place, display),
      sharedWorkspace_(makeWorkspace(std::move(options), hardware.startsOnGpu())),
      mixer_(std::move(hardware), workspace_.scene()) {}

Editor::Editor(std::shared_ptr<Workspace> workspace, Hardware hardware, const Display& display)
    : display_(display),
      gui_(std::in_place, display),
      sharedWorkspace_(std::move(workspace)),
      mixer_(std::move(hardware), Scene()) {
  workspace_.document().endEdit();
  workspace_.link.resend();
}

std::string Editor::title() const {
  const Document& document = workspace_.document();
  return fmt::format("{}{} - Spindrift", document.title(), document.unsaved() ? " (edited)" : "");
}

bool Editor::working() const {
  const Document& document = workspace_.document();
  const bool showChanges = workspace_.setList.wanted() || mixer_.working() ||
                           workspace_.master.isFading() || workspace_.setList.loading.running() ||
                           workspace_.savingSet.running() ||
                           (workspace_.window.previewsNext && preview_.picture() == nullptr);
  return !document.transport.stopped() || !workspace_.settled() || showChanges ||
         screenshots_.busy() || document.busy() || workspace_.opening.running() ||
         workspace_.live.listening() || workspace_.dialog() ||
         !workspace_.notices.shown().empty() || shownFileState_ != fileStateOf(workspace_);
}

void Editor::update() {
  workspace_.update();
  obey(workspace_, workspace_.live.update(workspace_.notices));
}

const Command* Editor::commandIn(std::span<const InputEvent> events) const {
  const KeyEvent* key = events.empty() ? nullptr : std::get_if<KeyEvent>(&events.front());
  const Command* command = key != nullptr && key->down ? commandForKeys(shortcutOf(*key)) : nullptr;
  if (command == nullptr || (key->repeated && !command->repeats)) {
    return nullptr;
  }
  // While text is typed, only Find and the File menu's Ctrl keys are shortcuts.
  const bool typing = isTyping() || (typingGap_ && !command->shortcut.starts_with("Ctrl"));
  const bool interrupts =
      (command->menu == "File" && command->shortcut.starts_with("Ctrl")) || command->id == "search";
  // A drag holds on to parts of the scene, which a command could take away.
  const bool dragging = workspace_.window.dragging ||
                        (!typing && ImGui::IsAnyItemActive() && ImGui::GetIO().WantCaptureMouse);
  const bool allowed = !workspace_.dialog() && !dragging && (!typing || interrupts);
  return allowed || command->id == "escape" ? command : nullptr;
}

/// A reload or a remote command can take a box away, and the rest of the word is no shortcuts.
void Editor::watchTypingGap(std::span<const InputEvent> events, double elapsed) {
  constexpr double longestGap = 2;
  const KeyEvent* key = events.empty() ? nullptr : std::get_if<KeyEvent>(&events.front());
  const bool ends =
      ImGui::IsAnyMouseDown() ||
      (key != nullptr && (shortcutOf(*key) == "Enter" || shortcutOf(*key) == "Escape"));
  if (typingGap_ && !ends && *typingGap_ + elapsed < longestGap) {
    typingGap_ = key != nullptr ? 0 : *typingGap_ + elapsed;
  } else {
    typingGap_.reset();
  }
}

void Editor::respond(const Display& display, std::span<const InputEvent> events, double elapsed) {
  display_ = display;
  workspace_.window.fullscreen = display.fullscreen;
  if (!gui_->suits(display)) {
    gui_.emplace(display);
  }
  Gui::beginFrame(display, workspace_.desktop, events, elapsed);
  // A box that stayed active would write its old text into the scene that has replaced its own.
  const std::uint64_t version = workspace_.document().version();
  const bool replaced = std::exchange(shownVersion_, version) != version && !workspace_.dialog();
  watchTypingGap(events, elapsed);
  const Command* command = commandIn(events);
  if (command != nullptr && command->id == "escape") {
    // A box, a menu or a drag takes Escape before a dialog or the window does.
    const bool taken =
        cancelTyping() || closePopup() || (!workspace_.dialog() && ImGui::IsAnyItemActive());
    command = taken ? nullptr : command;
  }
  if (command != nullptr && dialogs_.takeKey(command->shortcut)) {
    command = nullptr;
  }
  if (replaced) {
    typingGap_ = isTyping() ? 0 : typingGap_;
    cancelTyping();
  }
  if (replaced || (command != nullptr && command->id != "escape")) {
    commitTyping();
    while (closePopup()) {
    }
  }
  drawViews();
  drawMessages();
  dialogs_.draw();
  workspace_.runDeferred();
  if (command != nullptr) {
    run(workspace_, *command);
  }
  if (std::exchange(workspace_.window.wantsComparison, false)) {
    workspace_.notices.attempt([this] { startComparison(workspace_, player().hardware()); });
  }
  if (workspace_.dialog() || (command != nullptr && command->id == "save")) {
    sinceAsked_.emplace();
  }
  if (takeEditEnd()) {
    std::ranges::for_each(workspace_.editedDocuments(), &Document::endEdit);
  }
  if (workspace_.window.panelHidden && !workspace_.dialog()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_None);
  }
  const bool inUse = ImGui::IsAnyItemActive() ||
                     (!workspace_.dialog() && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
  workspace_.window.idleSeconds = inUse ? 0 : workspace_.window.idleSeconds + elapsed;
  workspace_.window.typed = hasTypedText();
  lists_ = Gui::endFrame();
}

void Editor::layOut() {
  const ImVec2 whole = ImGui::GetIO().DisplaySize;
  docked_ = !workspace_.window.panelHidden && whole.x > em(10) && whole.y > em(10);
  if (!docked_) {
    layout_ = {.stage = {{}, whole}};
    return;
  }
  const auto width = [&](float ems, float leastEms, float mostShare) {
    return std::floor(std::min(em(std::max(ems, leastEms)), whole.x * mostShare));
  };
  const WindowLayout& wanted = workspace_.settings.layout;
  const float top = std::floor(em(2.1F));
  const float left = workspace_.showsPlayTab() ? 0 : width(wanted.layers, 8, 0.24F);
  const float right = whole.x - width(wanted.panel, 20, 0.47F);
  const float bottom = std::max(whole.y - timeline_.height(whole.y), top + 1);
  layout_ = {{{}, {whole.x, top}},
             {{0, top}, {left, bottom}},
             {{left, top}, {right, bottom}},
             {{0, bottom}, {right, whole.y}},
             {{right, top}, whole}};
}

void Editor::drawViews() {
  followCues(workspace_);
  workspace_.window.previewsNext = false;
  if (workspace_.playsShow() && workspace_.window.tab == Tab::play) {
    workspace_.window.tab = Tab::show;
  }
  layOut();
  Document& document = workspace_.document();
  document.transport.scrubbing &= docked_;
  const bool idle = !ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                    !ImGui::IsAnyItemActive();
  const auto draw = [&](Scene& scene) {
    if (docked_) {
      timeline_.draw(layout_.timeline, scene);
      menuBar(workspace_, layout_.bar);
      if (layout_.layers.width() > 0) {
        layers_.draw(layout_.layers, scene);
      }
      panel_.draw(layout_.panel, scene);
      workspace_.window.wantsRename = workspace_.window.wantsText = false;
    }
    // A minimised window keeps its picture, and so its trails.
    if (!workspace_.window.minimised) {
      stage_.update(layout_.stage, display_.density, docked_, scene);
    }
  };
  document.editWith(draw, idle);
}

/// Nothing covers a show, except the answer to what its user has just asked for.
void Editor::drawMessages() {
  constexpr double answerSeconds = 5;
  shownFileState_ = fileStateOf(workspace_);
  if (docked_ || (sinceAsked_ && sinceAsked_->seconds() < answerSeconds)) {
    showNotices(layout_.stage, workspace_);
  }
  if (docked_ && !workspace_.dialog()) {
    showState(layout_.stage, workspace_, player().busySeconds());
    stage_.showZoom();
  }
}

View Editor::pictureView() const {
  return projection_ ? View{*projection_, workspace_.controls.view.fit} : workspace_.controls.view;
}

void Editor::beginPicture() {
  const View onStage = std::exchange(workspace_.controls.view, pictureView());
  player().begin(workspace_.link.nextControls());
  workspace_.controls.view = onStage;
}

/// The cpu backend starts on the next picture at once, and works while this one is shown. The gpu
/// backend is quick enough to start after the next input, which it then shows a frame sooner.
void Editor::advance() {
  const bool held = projection_ ? workspace_.document().exporting.running()
                                : dialogs_.holdsStage() || workspace_.window.minimised;
  // A drag holds on to parts of the scene, and a dialog may be about to save it.
  mixer_.followShow(workspace_, held || workspace_.dialog() || workspace_.window.dragging);
  const bool stopped = workspace_.document().transport.stopped();
  if (stopped || held) {
    sincePicture_.lap();
    workspace_.controls.requests.skipGap = true;
  }
  if (held) {
    return workspace_.live.stopSong();
  }
  beginPicture();
  mixer_.decks.advance(pictureView(), workspace_.notices);
  preview_.update(workspace_, player().hardware());
  if (auto status = player().collect(stopped ? longestWaitWhilePaused : longestWait)) {
    workspace_.link.takeStatus(std::move(*status));
    if (workspace_.status.newPicture && !stopped) {
      panel_.speed().addFrame(std::min(sincePicture_.lap(), 10.0));
    }
    if (stopped ? !workspace_.settled() : !workspace_.status.onGpu) {
      beginPicture();
    }
  }
  screenshots_.update(workspace_, player());
}

void Editor::addPictures(ScreenPlan& plan, const std::function<PixelRect(const View&)>& placeOf) {
  const auto add = [&](const ShownPicture& picture, double opacity) {
    if (picture.texture.id() != 0) {
      plan.pictures.push_back(
          {&picture.texture, placeOf(picture.view), static_cast<float>(opacity)});
    }
  };
  if (workspace_.status.showsLive) {
    add(player().picture(PictureKind::live), 1);
  }
  if (workspace_.status.showsStill) {
    add(player().picture(PictureKind::still), 1);
  }
  if (const ShownPicture* outgoing = mixer_.decks.outgoing()) {
    add(*outgoing, mixer_.decks.outgoingShare);
  }
}

const Texture& Editor::paintProjection() {
  const Size size = pictureView().size;
  ScreenPlan plan{.size = size,
                  .stage = {{}, size},
                  .darkness = static_cast<float>(1 - workspace_.master.level())};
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
  addPictures(plan, [&](const View& made) {
    const PixelRect place = stage_.placeOf(made);
    return PixelRect{place.corner + plan.stage.corner, place.size};
  });
  plan.darkness = projection_ ? 0 : static_cast<float>(1 - workspace_.master.level());
  if (docked_) {
    plan.docked = {{"bar", pixelsOf(layout_.bar, display_.density)},
                   {"layers", pixelsOf(layout_.layers, display_.density)},
                   {"panel", pixelsOf(layout_.panel, display_.density)},
                   {"timeline", pixelsOf(layout_.timeline, display_.density)}};
  }
  painter_.paint(plan, lists_, framebuffer);
}

}  // namespace spindrift::ui
