#pragma once

#include <cmath>

#include "ui/core/desktop.hpp"
#include "ui/core/dialog.hpp"
#include "ui/core/document.hpp"
#include "ui/core/live_inputs.hpp"
#include "ui/core/master.hpp"
#include "ui/core/player_link.hpp"
#include "ui/core/set_list.hpp"
#include "ui/core/set_recorder.hpp"
#include "ui/core/settings.hpp"
#include "ui/core/show_playhead.hpp"
#include "ui/core/tap_tempo.hpp"
#include "ui/core/user_files.hpp"

namespace spindrift::ui {

using Then = std::function<void()>;

/// What a cue keeps to when it is dragged.
enum class Snap { nothing, beats, bars };

/// A document's scene, or one like it, without what only the editor needs, and with its solo
/// layers.
Scene playableScene(const Document& document, const Scene& scene);

enum class Tab { play, layers, scene, sound, show, speed };

/// The open documents, and the state that belongs to the application and not to one of them. The
/// functions of opening.hpp, saving.hpp, sound.hpp, recording.hpp and show.hpp work on it. It draws
/// nothing.
class Workspace {
 public:
  /// `reopen` reads the first scene again when its file changes, and `opener` reads all others. A
  /// performance plays for ever, whatever it opens.
  Workspace(OpenedScene first, SceneOpener reopen, SceneOpener opener = openPlainly,
            bool playsForEver = false);

  /// The one that shows.
  [[nodiscard]] Document& document() const { return *current_; }
  [[nodiscard]] const std::shared_ptr<Document>& current() const { return current_; }
  /// One that does not show closes by itself, but only when it has nothing to lose.
  [[nodiscard]] const std::vector<std::shared_ptr<Document>>& documents() const {
    return documents_;
  }
  /// The current one, and the open show if that is another. The views edit both.
  [[nodiscard]] std::vector<Document*> editedDocuments() const;
  /// One of those whose file has changed but is not loaded, or else the current one.
  [[nodiscard]] Document& outOfDateDocument() const;
  /// The open document of a built-in scene or a path, or null.
  [[nodiscard]] std::shared_ptr<Document> find(const std::string& source) const;
  std::shared_ptr<Document> add(OpenedScene opened, SceneOpener reopen,
                                const std::filesystem::path& recoveryCopy = {});
  /// Makes a show the open one, without showing it. Null closes that.
  void adoptShow(std::shared_ptr<Document> show);
  /// Shows a document from its start.
  void open(std::shared_ptr<Document> document);
  /// Shows one whose player is already at its start.
  void openCued(std::shared_ptr<Document> document);
  /// The same for the next cue on the show's timeline.
  void playCue(CuedDocument cued);

  /// The current scene, with any song that plays on from another. Time is measured by this.
  [[nodiscard]] const Scene& scene() const;
  /// The same as it is exported, with solo layers and live inputs.
  [[nodiscard]] Scene shownScene() const {
    return live.appliedTo(playableScene(document(), scene()));
  }
  /// Whether the current document is the show, which then plays by its timeline.
  [[nodiscard]] bool playsShow() const { return current_ == setList.show; }
  /// The document whose scene the player has. In a show that is a cue's, or null before the first.
  [[nodiscard]] std::shared_ptr<Document> playing() const;
  /// The time since the current document's start, as its song counts it at any speed.
  [[nodiscard]] double elapsedSeconds() const;
  /// Whether the show plays, or one of its cues' scenes.
  [[nodiscard]] bool isUnderShow() const;
  /// The time since the start of that show.
  [[nodiscard]] double showSeconds() const;
  [[nodiscard]] KeyCursor cursor() const { return document().transport.cursorIn(scene()); }

  /// Lets `change` work on the current document's keyframes.
  void editKeys(const std::function<void(KeyEditor&)>& change);

  /// The Play tab has the window to itself, with no list of layers and a timeline of its own
  /// height.
  [[nodiscard]] bool showsPlayTab() const {
    return window.tab == Tab::play && window.search.empty();
  }
  [[nodiscard]] bool& timelineFolded() {
    return showsPlayTab() ? settings.layout.foldedInPlay : settings.layout.folded;
  }

  void ask(Dialog dialog) { dialog_ = std::make_shared<const Dialog>(std::move(dialog)); }
  void closeDialog() { dialog_.reset(); }
  /// Null if none is up.
  [[nodiscard]] const std::shared_ptr<const Dialog>& dialog() const { return dialog_; }

  /// Views hold on to parts of the scene while they draw, so they leave all else that they ask for
  /// until runDeferred().
  void defer(std::function<void()> action) { deferred_.push_back(std::move(action)); }
  void runDeferred();

  /// Finishes tasks, and looks after the documents. None is replaced during a drag or a dialog.
  void update();

  /// Whether the picture is finished, and is that of the last controls.
  [[nodiscard]] bool settled() const {
    return status.idle() && status.revision == controls.revision && !playhead.waits();
  }

  TaskRunner runner;
  Notices notices;
  SceneOpener opener;
  Task opening;                          ///< Reads the scene that is to show next.
  std::deque<std::string> waitingFiles;  ///< Those that were dropped meanwhile.
  Settings settings = loadSettings();
  std::vector<std::filesystem::path> recent = recentFiles();
  std::filesystem::path assetFolder;  ///< Where an image, a font or the like was last chosen.
  Desktop desktop;

  LiveInputs live;
  TapTempo tapTempo;
  Master master;
  SetList setList;
  ShowPlayhead playhead;
  double lastFadeSeconds = 0;  ///< Of the change to the scene that plays.
  std::optional<SetRecorder> setRecorder;
  Task savingSet;  ///< Writes the recording's files.
  /// A song that plays on from an earlier scene. It is no part of the document.
  std::optional<Audio> carriedSong;
  std::weak_ptr<Document> carriedSongOwner;

  PlayerLink link{*this};
  PlayerControls controls;
  Status status;
  bool prefersGpu = false;         ///< One scene that falls back to the CPU does not change this.
  double frameSeconds = 1.0 / 60;  ///< The mean time between pictures.
  std::string searchResult;        ///< Of the last search for the most particles.

  /// The state of the window itself, which commands change and the shell carries out.
  struct {
    bool panelHidden = false;
    bool minimised = false;
    bool fullscreen = false;
    bool projecting = false;
    std::string draggedScene;  ///< The source of a scene on its way to the show's timeline.
    Snap snap = Snap::beats;
    bool previewsNext = false;
    bool wantsVideo = false;  ///< An MP4 is to be exported with no question but its name.
    Tab tab = Tab::play;
    std::string search;  ///< While it has any text, the panel shows what that finds.
    bool showsManual = false;
    bool showsCurves = false;
    bool dragging = false;          ///< A handle on the stage is held.
    bool typed = false;             ///< A box holds text that has not been entered yet.
    double idleSeconds = INFINITY;  ///< Since a box, a widget or a menu was last in use.
    bool ignoresMouse = false;  ///< A new take plays undisturbed, until the mouse clicks or leaves.
    int frameLimit = 0;         ///< Frames a second, or 0 for none.
    bool wantsScreenshot = false;
    bool wantsComparison = false;
    bool wantsSearch = false;
    bool wantsRename = false;
    bool wantsText = false;  ///< The selected layer's words are to be typed over.
    bool wantsOtherScreenMode = false;
    bool quitting = false;
  } window;

 private:
  void carrySongTo(const Document& next);
  void rememberWorkArea();
  void closeIdleDocuments();

  bool playsForEver_;
  std::vector<std::shared_ptr<Document>> documents_;
  std::shared_ptr<Document> current_;
  std::shared_ptr<const Dialog> dialog_;
  std::vector<std::function<void()>> deferred_;

  mutable Scene withCarriedSong_;
  mutable std::uint64_t withCarriedSongRevision_ = 0;
};

}  // namespace spindrift::ui
