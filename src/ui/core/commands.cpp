#include "ui/core/commands.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "import/visibility.hpp"
#include "scene/builtin.hpp"
#include "sound/song.hpp"
#include "ui/core/files.hpp"
#include "ui/core/recording.hpp"
#include "ui/core/show.hpp"
#include "ui/core/sound.hpp"

namespace spindrift::ui {

namespace {

using Run = std::function<void(Workspace&)>;

void toggle(bool& on) { on = !on; }

Run showing(Form form) {
  return [form](Workspace& w) { w.ask(form); };
}

/// For a command on the selected keys.
Run withKeys(const std::function<void(Workspace&, KeyEditor&)>& change) {
  return [change](Workspace& w) {
    Document& document = w.document();
    document.editWith([&](Scene& scene) {
      document.keys.open(channelsOf(scene), w.cursor());
      change(w, document.keys);
    });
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
    withKeys([direction](Workspace& workspace, KeyEditor& keys) {
      if (const std::optional<double> time = keys.neighbour(direction)) {
        workspace.document().transport.paused = true;
        workspace.document().transport.scrub(workspace.scene(), *time);
      }
    })(w);
  };
}

void openNextScene(Workspace& w) {
  if (w.setList.placeOf(w.document())) {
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

void undo(Workspace& w) {
  Document& document = w.document();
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
  chooseFile(w,
             [&w](const std::string& path) { w.setList.entries.push_back({sourceNamed(path)}); });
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
  w.window.timelineFolded = false;
}

/// It backs out of one thing at a time, from the innermost.
void escape(Workspace& w) {
  if (!w.dialog()) {
    w.window.wantsOtherScreenMode = w.window.fullscreen;
  } else if (!w.document().exporting.running()) {
    w.closeDialog();
  }
}

void blendByAlpha(Workspace& w) { w.document().editOnce(blendWashedOutLayersByAlpha); }

bool showsPanel(const Workspace& w) { return !w.window.panelHidden; }

// clang-format off

std::vector<Command> fileCommands() {
  return {
    {"new", "File", "New…", "Ctrl+N", showing(Form::starters)},
    {"open", "File", "Open…", "Ctrl+O", [](Workspace& w) { chooseFile(w, [&w](const std::string& path) { openFile(w, path); }); }},
    {"gallery", "File", "Gallery…", "G", showing(Form::gallery)},
    {"next-scene", "File", "Next scene", "N", openNextScene},
    {"save", "File", "Save", "Ctrl+S", [](Workspace& w) { save(w, w.current(), false); }},
    {"save-as", "File", "Save as…", "Ctrl+Shift+S", [](Workspace& w) { save(w, w.current(), true); }},
    {"revert", "File", "Revert to the file", "", [](Workspace& w) { endTake(w); w.document().revert(); }, [](const Workspace& w) { return w.document().file().isSceneFile(); }},
    {"recover", "File", "Recover unsaved work…", "", offerRecovery, [](const Workspace&) { return !abandonedCopies().empty(); }},
    {"pack", "File", "Pack into a folder…", "", pack},
    {"export", "File", "Export…", "Ctrl+E", showExport},
    {"screenshot", "File", "Screenshot", "S", [](Workspace& w) { w.window.wantsScreenshot = true; }},
    {"quit", "File", "Quit", "Ctrl+Q", quit},
    {"load-changed", "", "Load it", "", [](Workspace& w) { w.document().resolveConflict(true); }},
    {"keep-edits", "", "Keep my edits", "", [](Workspace& w) { w.document().resolveConflict(false); }},
  };
}

std::vector<Command> editCommands() {
  return {
    {"undo", "Edit", "Undo", "Ctrl+Z", undo, [](const Workspace& w) { return w.document().canUndo(); }, "", true},
    {"redo", "Edit", "Redo", "Ctrl+Shift+Z", [](Workspace& w) { w.document().redo(); }, [](const Workspace& w) { return w.document().canRedo(); }, "Ctrl+Y", true},
    {"add-key", "Edit", "Add a key", "K", withKeys([](Workspace&, KeyEditor& keys) { keys.addAtCursor(); }), showsPanel},
    {"select-keys", "Edit", "Select all keys", "Ctrl+A", withKeys([](Workspace&, KeyEditor& keys) { keys.pickAll(); }), showsPanel},
    {"copy-keys", "Edit", "Copy keys", "Ctrl+C", withKeys([](Workspace& w, KeyEditor& keys) { keys.copy(w.clipboard); }), showsPanel},
    {"paste-keys", "Edit", "Paste keys", "Ctrl+V", withKeys([](Workspace& w, KeyEditor& keys) { keys.paste(w.clipboard); }), [](const Workspace& w) { return showsPanel(w) && !w.clipboard.empty(); }},
    {"delete-keys", "Edit", "Delete keys", "Delete", withKeys([](Workspace&, KeyEditor& keys) { keys.removePicked(); }), showsPanel, "Backspace"},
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
    {"record", "Play", "Record a take", "P", [](Workspace& w) { w.document().take ? endTake(w) : beginTake(w); }},
    {"keep-path", "", "Record that", "", keepMousePath},
    {"replay", "", "Replay", "", inTime([](Transport& t, const Scene&) { t.seek(t.seconds()); })},
  };
}

std::vector<Command> liveCommands() {
  std::vector<Command> all{
    {"song", "Live", "Choose a song…", "", askForSong},
    {"next", "Live", "Next in the set", "Page Down", [](Workspace& w) { w.setList.step(1); }, {}, "", false, "Next"},
    {"previous", "Live", "Previous in the set", "Page Up", [](Workspace& w) { w.setList.step(-1); }, {}, "", false, "Previous"},
    {"blackout", "Live", "Blackout", "B", [](Workspace& w) { toggle(w.window.blackout); }, {}, "", false, "Blackout"},
    {"projector", "Live", "Projector window", "Ctrl+P", [](Workspace& w) { toggle(w.window.projecting); }},
    {"tap", "Live", "Tap the tempo", "M", tapTempo, {}, "", false, "Tap"},
    {"half", "Live", "Halve the tempo", "[", [](Workspace& w) { scaleTempo(w, 0.5); }, {}, "", false, "Half tempo"},
    {"double", "Live", "Double the tempo", "]", [](Workspace& w) { scaleTempo(w, 2); }, {}, "", false, "Double tempo"},
    {"auto-tempo", "", "Follow the beats that are heard", "", [](Workspace& w) { setMeter(w, {}); }},
    {"keep-song", "", "Add it to this scene", "", keepCarriedSong},
    {"remove-song", "", "Remove the song", "", removeSong},
    {"add-scene", "", "Add this scene", "", addToSet},
    {"add-file", "", "Add a file…", "", addFileToSet},
  };
  // One line of the menu stands for all nine.
  for (std::size_t place = 0; place < 9; ++place) {
    const std::string number = std::to_string(place + 1);
    all.push_back({"scene/" + number, place == 0 ? "Live" : "", "That scene of the set", place == 0 ? "1 to 9" : "",
                   [place](Workspace& w) { w.setList.go(place); }, {}, number, false, "Scene " + number});
  }
  return all;
}

std::vector<Command> viewCommands() {
  return {
    {"fullscreen", "View", "Full screen", "F", [](Workspace& w) { w.window.wantsOtherScreenMode = true; }, {}, "F11"},
    {"hide-panel", "View", "Hide the panel", "H", [](Workspace& w) { toggle(w.window.panelHidden); }},
    {"handles", "View", "Handles on or off", "D", [](Workspace& w) { toggle(w.settings.handles); }},
    {"curves", "View", "Keys or curve", "C", toggleCurves, showsPanel},
    {"fold", "View", "Fold the timeline", "T", [](Workspace& w) { toggle(w.window.timelineFolded); }, showsPanel},
    {"fit", "View", "Zoom to fit", "Home", zoomToFit},
    {"shortcuts", "View", "Shortcuts…", "F1", showing(Form::shortcuts)},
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

const Command* commandFor(const ControlEvent& event, const Settings& settings) {
  const std::string control = nameOf(event.control);
  return findCommand([&](const Command& command) {
    // Many senders never release a button, so at its own address every message counts.
    const bool addressed = event.value >= 0.5 && control == "/spindrift/" + command.id;
    const auto learned = settings.learned.find(command.id);
    return !command.remoteLabel.empty() &&
           (addressed ||
            (event.pressed && learned != settings.learned.end() && learned->second == control));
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
