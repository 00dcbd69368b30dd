#include "ui/core/commands.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "import/visibility.hpp"
#include "scene/builtin.hpp"
#include "sound/song.hpp"
#include "ui/core/assets.hpp"
#include "ui/core/layer_edits.hpp"
#include "ui/core/opening.hpp"
#include "ui/core/recording.hpp"
#include "ui/core/recovery.hpp"
#include "ui/core/saving.hpp"
#include "ui/core/show_edits.hpp"
#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

using Run = std::function<void(Workspace&)>;

void toggle(bool& on) { on = !on; }

Run showing(Form form) {
  return [form](Workspace& w) { w.ask(form); };
}

/// For a command on the keyframes, which then have the focus.
Run withKeys(void (KeyEditor::*change)()) {
  return [change](Workspace& w) {
    w.editKeys(change);
    w.document().selection.focus = Focus::keys;
  };
}

/// For a command that moves the playhead or the work area, which ends a take.
Run inTime(const std::function<void(Transport&, const Scene&)>& move) {
  return [move](Workspace& w) {
    endTake(w);
    move(w.document().transport, w.scene());
  };
}

Run goingToKey(int direction) {
  return [direction](Workspace& w) {
    endTake(w);
    w.editKeys([&](const KeyEditor& keys) {
      if (const std::optional<double> time = keys.neighbour(direction)) {
        w.document().transport.paused = true;
        w.document().transport.scrub(w.scene(), *time);
      }
    });
  };
}

void openNextScene(Workspace& w) {
  if (w.playsShow() || w.setList.placeOf(w.document())) {
    return w.setList.step(1);
  }
  // A quick second press goes on from the scene that is still being opened.
  const std::vector<std::string_view> names = galleryOrder();
  const auto isCurrent = [&](std::string_view name) {
    return w.opening.running() ? w.opening.name().ends_with(" " + std::string(name))
                               : name == w.document().title();
  };
  const auto next = std::find_if(names.begin(), names.end() - 1, isCurrent) + 1;
  openDocument(w, std::string(next == names.end() ? names.front() : *next));
}

/// The Show tab edits the show while one of its scenes is the current document.
Document& lastEdited(const Workspace& w) {
  const std::shared_ptr<Document>& show = w.setList.show;
  const bool isShows = show && w.window.tab == Tab::show && (show->canUndo() || show->canRedo()) &&
                       (show->revision() > w.document().revision() || !w.document().canUndo());
  return isShows ? *show : w.document();
}

void undo(Workspace& w) {
  Document& document = lastEdited(w);
  const std::string song = document.scene().audio.file;
  document.undo();
  if (document.sourcesOfTakes.contains(song) && document.scene().audio.file != song) {
    listenTo(w, document.sourcesOfTakes[song]);
  }
}

void askForSong(Workspace& w) {
  w.ask(FileRequest{"Choose a song",
                    {songExtensions.begin(), songExtensions.end()},
                    [&w](const std::filesystem::path& path) { chooseSong(w, path); }});
}

void addFileToSet(Workspace& w) {
  chooseFile(w, [&w](const std::string& path) { addCue(w, sourceNamed(path)); });
}

void showExport(Workspace& w) {
  endTake(w);
  w.ask(Form::exportChoices);
}

void zoomToFit(Workspace& w) {
  w.document().framing = {};
  w.document().timelineZoom.reset();
}

void toggleCurves(Workspace& w) {
  toggle(w.window.showsCurves);
  w.timelineFolded() = false;
}

/// It backs out of one thing at a time, from the innermost.
void escape(Workspace& w) {
  if (!w.dialog() &&
      (w.window.showsManual || w.document().comparison || !w.window.search.empty())) {
    w.window.showsManual = false;
    w.document().comparison.reset();
    w.window.search.clear();
  } else if (!w.dialog()) {
    w.window.wantsOtherScreenMode = w.window.fullscreen;
  } else if (!w.document().exporting.running()) {
    w.closeDialog();
  }
}

void blendByAlpha(Workspace& w) { w.document().editOnce(blendWashedOutLayersByAlpha); }

void chooseBackdrop(Workspace& w) { chooseFileFor(w, "backdrop.file"); }

void addTitle(Workspace& w) {
  constexpr double titleSeconds = 6;
  Overlay title = newOverlay(w.document().scene());
  // A title that stayed would cover all the scenes of a timed show.
  if (w.playsShow() && !firstWaitingCue(w.scene())) {
    title.start = std::floor(w.document().transport.seconds());
    title.duration = titleSeconds;
  }
  addOverlays(w.document(), {title});
  w.window.tab = Tab::layers;
  w.window.search.clear();
  w.window.wantsText = true;
}

bool showsPanel(const Workspace& w) { return !w.window.panelHidden; }

/// What is out of sight is not deleted or duplicated by a stray key.
bool showsLayers(const Workspace& w) { return showsPanel(w) && !w.showsPlayTab(); }

bool hasShow(const Workspace& w) { return w.setList.show != nullptr; }
bool playsScene(const Workspace& w) { return !w.playsShow(); }
bool hasSong(const Workspace& w) { return w.scene().audio.song != nullptr; }

/// A show has no layers, so its cues take their focus.
bool focusesOnCue(const Workspace& w) {
  return w.playsShow() && w.document().selection.focus == Focus::layer;
}

void record(Workspace& w) {
  if (w.playsShow() || w.setRecorder) {
    return toggleSetRecording(w);
  }
  w.document().take ? endTake(w) : beginTake(w);
}

bool showsFocus(const Workspace& w) {
  const WindowLayout& layout = w.settings.layout;
  switch (w.document().selection.focus) {
    case Focus::keys:
      return showsPanel(w) && w.document().keys.pickCount() > 0 &&
             !(w.showsPlayTab() ? layout.foldedInPlay : layout.folded);
    case Focus::layer:
    case Focus::overlay:
    case Focus::backdrop: return showsLayers(w);
    default: return showsPanel(w) && w.window.tab == Tab::layers && w.window.search.empty();
  }
}

bool canDuplicate(const Workspace& w) {
  return w.document().selection.focus == Focus::keys ? showsLayers(w) : showsFocus(w);
}

void pasteAndShow(Workspace& w) {
  paste(w);
  w.window.tab = w.window.tab == Tab::play ? Tab::layers : w.window.tab;
}

void switchTab(Workspace& w) {
  const Tab first = w.playsShow() ? Tab::show : Tab::play;
  w.window.tab = w.window.tab == first && w.window.search.empty() ? Tab::layers : first;
  w.window.search.clear();
}

// clang-format off

std::vector<Command> fileCommands() {
  return {
    {"new", "File", "New…", "Ctrl+N", showing(Form::starters)},
    {"new-show", "File", "New show", "", startShow},
    {"open", "File", "Open…", "Ctrl+O", [](Workspace& w) { chooseFile(w, [&w](const std::string& path) { openFile(w, path); }); }},
    {"backdrop", "File", "Choose a backdrop…", "", chooseBackdrop},
    {"gallery", "File", "Gallery…", "G", showing(Form::gallery)},
    {"next-scene", "File", "Next scene", "N", openNextScene},
    {"save", "File", "Save", "Ctrl+S", [](Workspace& w) { save(w, w.setList.editsCue ? w.setList.show : w.current(), false); }},
    {"save-as", "File", "Save as…", "Ctrl+Shift+S", [](Workspace& w) { save(w, w.current(), true); }},
    {"save-show", "File", "Save the show", "", [](Workspace& w) { save(w, w.setList.show, false); }, hasShow},
    {"close-show", "File", "Close the show", "", closeShow, hasShow},
    {"revert", "File", "Revert to the file", "", [](Workspace& w) { endTake(w); w.document().revert(); }, [](const Workspace& w) { return w.document().file().isSceneFile(); }},
    {"recover", "File", "Recover unsaved work…", "", offerRecovery, [](const Workspace&) { return !abandonedCopies().empty(); }},
    {"pack", "File", "Pack into a folder…", "", pack},
    {"export", "File", "Export…", "Ctrl+E", showExport},
    {"video", "", "Render the video…", "", [](Workspace& w) { w.window.wantsVideo = true; }},
    {"screenshot", "File", "Screenshot", "S", [](Workspace& w) { w.window.wantsScreenshot = true; }},
    {"quit", "File", "Quit", "Ctrl+Q", quit},
    {"load-changed", "", "Load it", "", [](Workspace& w) { w.outOfDateDocument().resolveConflict(true); }},
    {"keep-edits", "", "Keep my edits", "", [](Workspace& w) { w.outOfDateDocument().resolveConflict(false); }},
  };
}

std::vector<Command> editCommands() {
  return {
    {"undo", "Edit", "Undo", "Ctrl+Z", undo, [](const Workspace& w) { return lastEdited(w).canUndo(); }, "", true},
    {"redo", "Edit", "Redo", "Ctrl+Shift+Z", [](Workspace& w) { lastEdited(w).redo(); }, [](const Workspace& w) { return lastEdited(w).canRedo(); }, "Ctrl+Y", true},
    {"cut", "Edit", "Cut", "Ctrl+X", cutSelected, showsFocus},
    {"copy", "Edit", "Copy", "Ctrl+C", copySelected, showsPanel},
    {"paste", "Edit", "Paste", "Ctrl+V", pasteAndShow, showsPanel},
    {"duplicate", "Edit", "Duplicate", "Ctrl+D", [](Workspace& w) { focusesOnCue(w) ? duplicateCue(w) : duplicateSelected(w); }, canDuplicate},
    {"rename", "Edit", "Rename", "F2", [](Workspace& w) { w.window.wantsRename = true; }, showsLayers},
    {"delete", "Edit", "Delete", "Delete", [](Workspace& w) { focusesOnCue(w) ? removeCue(w, w.setList.selected) : removeSelected(w); }, showsFocus, "Backspace"},
    {"add-key", "Edit", "Add a key", "K", withKeys(&KeyEditor::addAtCursor), showsPanel},
    {"select-keys", "Edit", "Select all keys", "Ctrl+A", withKeys(&KeyEditor::pickAll), showsPanel},
    {"search", "Edit", "Find a property", "Ctrl+F", [](Workspace& w) { w.window.wantsSearch = true; }, showsPanel},
    {"text-overlay", "", "Text", "", addTitle},
    {"image-overlay", "", "Image…", "", chooseImageOverlay},
    {"remove-backdrop", "", "Remove the backdrop", "", removeBackdrop},
    {"blend-by-alpha", "", "Set their Blend to alpha", "", blendByAlpha},
    {"flip", "", "Flip upside down", "", flipEffect},
  };
}

std::vector<Command> playCommands() {
  return {
    {"pause", "Play", "Pause or play", "Space", [](Workspace& w) { toggle(w.document().transport.paused); }, {}, "", false, "Pause"},
    {"restart", "Play", "Restart", "R", inTime(&Transport::restart)},
    {"step-back", "Play", "One frame back", "Left", inTime([](Transport& t, const Scene& scene) { t.step(scene, -1); }), {}, "", true},
    {"step", "Play", "One frame on", "Right", inTime([](Transport& t, const Scene& scene) { t.step(scene, 1); }), {}, "", true},
    {"previous-key", "Play", "Previous key", "Up", goingToKey(-1)},
    {"next-key", "Play", "Next key", "Down", goingToKey(1)},
    {"loop", "Play", "Loop or endless", "L", [](Workspace& w) { toggle(w.document().transport.endless); }},
    {"mark-start", "Play", "Loop from here", "I", inTime([](Transport& t, const Scene& scene) { t.markStart(scene, t.cursorIn(scene).moment.seconds); })},
    {"mark-end", "Play", "Loop up to here", "O", inTime([](Transport& t, const Scene& scene) { t.markEnd(scene, t.cursorIn(scene).moment.seconds); })},
    {"record", "Play", "Record a take", "P", record},
    {"compare", "Play", "Compare backends", "", [](Workspace& w) { w.window.wantsComparison = true; }, playsScene},
    {"keep-path", "", "Record that", "", keepMousePath},
    {"replay", "", "Replay", "", inTime([](Transport& t, const Scene&) { t.seek(t.seconds()); })},
  };
}

std::vector<Command> liveCommands() {
  std::vector<Command> all{
    {"song", "Live", "Choose a song…", "", askForSong},
    {"music-video", "Live", "Make a music video", "", makeMusicVideo, hasSong},
    {"auto-cut", "", "Auto-cut", "", cutShowAgain, [](const Workspace& w) { return hasShow(w) && w.setList.show->scene().audio.song; }},
    {"timeline", "Live", "Show's timeline", "Shift+T", [](Workspace& w) { w.playsShow() ? editSelectedCue(w) : returnToShow(w); }, hasShow},
    {"edit-cue", "", "Edit this scene", "", editSelectedCue, hasShow},
    {"record-set", "Live", "Record the set", "Shift+P", toggleSetRecording},
    {"next", "Live", "Next in the set", "Page Down", [](Workspace& w) { w.setList.step(1); }, {}, "", false, "Next"},
    {"previous", "Live", "Previous in the set", "Page Up", [](Workspace& w) { w.setList.step(-1); }, {}, "", false, "Previous"},
    {"blackout", "Live", "Blackout", "B", [](Workspace& w) { toggle(w.master.blackout); }, {}, "", false, "Blackout"},
    {"projector", "Live", "Projector window", "Ctrl+P", [](Workspace& w) { toggle(w.window.projecting); }},
    {"tap", "Live", "Tap the tempo", "M", tapTempo, {}, "", false, "Tap"},
    {"half", "Live", "Halve the tempo", "[", [](Workspace& w) { scaleTempo(w, 0.5); }, {}, "", false, "Half tempo"},
    {"double", "Live", "Double the tempo", "]", [](Workspace& w) { scaleTempo(w, 2); }, {}, "", false, "Double tempo"},
    {"auto-tempo", "", "Follow the beats that are heard", "", [](Workspace& w) { setMeter(w, {}); }},
    {"keep-song", "", "Add it to this scene", "", keepCarriedSong},
    {"remove-song", "", "Remove the song", "", removeSong},
    {"add-scene", "", "Add this scene", "", addCurrentScene, playsScene},
    {"add-file", "", "Add a file…", "", addFileToSet},
  };
  // One line of the menu stands for all, of which the first nine have keys.
  for (std::size_t place = 0; place < mostSceneKeys; ++place) {
    const std::string number = std::to_string(place + 1);
    all.push_back({"scene/" + number, place == 0 ? "Live" : "", "That scene of the set", place == 0 ? "1 to 9" : "",
                   [place](Workspace& w) { w.setList.go(place); }, {}, place < 9 ? number : "", false, "Scene " + number});
  }
  return all;
}

std::vector<Command> viewCommands() {
  return {
    {"switch-tab", "View", "Play tab or Layers tab", "E", switchTab, showsPanel},
    {"fullscreen", "View", "Full screen", "F", [](Workspace& w) { w.window.wantsOtherScreenMode = true; }, {}, "F11"},
    {"hide-panel", "View", "Hide the panel", "H", [](Workspace& w) { toggle(w.window.panelHidden); }},
    {"handles", "View", "Handles on or off", "D", [](Workspace& w) { toggle(w.settings.handles); }},
    {"curves", "View", "Keys or curve", "C", toggleCurves, showsPanel},
    {"fold", "View", "Fold the timeline", "T", [](Workspace& w) { toggle(w.timelineFolded()); }, showsPanel},
    {"fit", "View", "Zoom to fit", "Home", zoomToFit},
    {"reset-layout", "View", "Reset the layout", "", [](Workspace& w) { w.settings.layout = {}; }},
    {"shortcuts", "Help", "Shortcuts…", "F1", showing(Form::shortcuts)},
    {"manual", "Help", "Manual", "Shift+F1", [](Workspace& w) { toggle(w.window.showsManual); }, showsPanel},
    {"escape", "", "Leave a box, menu or dialog", "Escape", escape},
  };
}

// clang-format on

const Command* findCommand(const std::function<bool(const Command&)>& matches) {
  const auto found = std::ranges::find_if(commands(), matches);
  return found != commands().end() ? &*found : nullptr;
}

}  // namespace

std::span<const Command> commands() {
  static const std::vector<Command> table = [] {
    std::vector<Command> all;
    for (const auto part : {fileCommands, editCommands, playCommands, liveCommands, viewCommands}) {
      std::ranges::move(part(), std::back_inserter(all));
    }
    return all;
  }();
  return table;
}

const Command& commandNamed(std::string_view id) {
  if (const Command* command = findCommand([&](const Command& each) { return each.id == id; })) {
    return *command;
  }
  throw Failure("no command is named {}", id);
}

const Command* commandForKeys(std::string_view shortcut) {
  return findCommand([&](const Command& command) {
    return !shortcut.empty() && (command.shortcut == shortcut || command.otherShortcut == shortcut);
  });
}

void run(Workspace& workspace, const Command& command) {
  workspace.document().endEdit();
  if (command.isEnabled(workspace)) {
    workspace.notices.attempt([&] { command.run(workspace); });
  }
  workspace.document().endEdit();
}

void runLater(Workspace& workspace, std::string_view id) {
  workspace.defer([&workspace, &command = commandNamed(id)] { run(workspace, command); });
}

}  // namespace spindrift::ui
