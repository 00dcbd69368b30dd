#pragma once

#include <deque>

#include "live/sound_stream.hpp"
#include "ui/core/autosave.hpp"
#include "ui/core/comparison_report.hpp"
#include "ui/core/edit_rules.hpp"
#include "ui/core/export_choices.hpp"
#include "ui/core/framing.hpp"
#include "ui/core/key_editor.hpp"
#include "ui/core/notices.hpp"
#include "ui/core/scene_file.hpp"
#include "ui/core/selection.hpp"
#include "ui/core/take.hpp"
#include "ui/core/transport.hpp"

namespace spindrift::ui {

/// An open scene with all that belongs to it: its file, its undo history, its recovery copy, its
/// selection, its playhead and its background tasks. Nothing of one scene is kept anywhere else.
class Document {
 public:
  /// The parts of the application that a document uses. They must outlive it.
  struct Services {
    TaskRunner& runner;
    Notices& notices;
    const std::int64_t& mostParticles;
  };

  /// With a recovery `copy`, which `opened` was read from, it starts out unsaved and owns the copy.
  Document(OpenedScene opened, SceneOpener reopen, Services services,
           const std::filesystem::path& copy = {});
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  /// Unsaved work that was not discarded stays in the recovery copy.
  ~Document();

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const SceneFile& file() const { return file_; }
  [[nodiscard]] const std::string& title() const { return file_.title(); }
  [[nodiscard]] bool unsaved() const { return !discarded_ && scene_ != saved_; }
  /// It changes with the scene, and no other document has the same.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// It changes when the file is reloaded, and no other document has the same.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  /// Takes an edit by the rules of applyEdit(), or says why not. All edits up to the next endEdit()
  /// are one step to undo.
  void edit(Scene edited) { edit(scene_, std::move(edited), false); }
  /// Lets `change` work on a copy of the scene, and takes any difference as an edit.
  /// With `idle`, the change is known to add, remove and replace nothing, so the edition is kept.
  void editWith(const std::function<void(Scene&)>& change, bool idle = false);
  /// It changes whenever that copy is made anew, after which pointers into it are stale.
  [[nodiscard]] std::uint64_t edition() const { return edition_; }
  /// The same as a step of its own.
  void editOnce(const std::function<void(Scene&)>& change);
  /// Applies `change` to the scene as it was before the unbroken run of edits that have this name.
  /// So what one step of a drag clamps away is back at the next.
  void editAfresh(std::string_view run, const std::function<void(Scene&)>& change);
  /// Like editOnce(), but an unbroken run of these is one step to undo.
  void editByController(const std::function<void(Scene&)>& change);
  /// Makes a change that is no edit, in the history too, so that no undo takes it back.
  void amend(const std::function<void(Scene&)>& change);
  /// Shares a new total in the proportions that the layers had when this was first called.
  void setCount(std::int64_t count);
  /// Formulas that were being typed now take effect, if they are valid.
  void endEdit();
  [[nodiscard]] bool editing() const { return editing_; }

  [[nodiscard]] bool canUndo() const { return !undo_.empty(); }
  [[nodiscard]] bool canRedo() const { return !redo_.empty(); }
  /// Whether a cue names this scene, now or at any step of the history.
  [[nodiscard]] bool hasCueInHistory(const std::string& source) const;
  void undo() { restore(undo_, redo_); }
  void redo() { restore(redo_, undo_); }

  void save(const std::filesystem::path& path, NewFile newFile = NewFile::withOverrides);
  /// The same in the background. `then` runs once the file is written.
  void startSaving(const std::filesystem::path& path, NewFile newFile,
                   const std::function<void()>& then);
  [[nodiscard]] bool isSaving() const { return saving_.running(); }
  /// Gives up the unsaved work and its recovery copy. The document is then closed.
  void discard();
  [[nodiscard]] bool discarded() const { return discarded_; }
  /// Brings the recovery copy up to date now. Throws if it cannot.
  void writeRecoveryCopy();

  /// Why the file, which has changed, cannot be loaded. The last good scene stays meanwhile.
  [[nodiscard]] const std::string& fileError() const { return fileError_; }
  /// Whether a new version of the file waits, because loading it would replace unsaved edits.
  [[nodiscard]] bool hasConflict() const { return newVersion_.has_value(); }
  /// Loads that version as a step that can be undone, or else keeps the edits.
  void resolveConflict(bool load);
  /// Loads the file in place of any edits, as a step that can be undone.
  void revert() { startReload(true); }

  /// Finishes tasks, reloads changed files, and keeps the recovery copy fresh.
  /// A reload waits while `typed` text is in a box, because it would close the box.
  void update(bool typed);
  /// Whether a task is running whose result the user waits for.
  [[nodiscard]] bool busy() const {
    return songAnalysis.running() || loading.running() || cutting.running() ||
           exporting.running() || comparing.running() || saving_.running() ||
           reloadingAsset_.running();
  }

  Selection selection;
  Solo solo;
  KeyEditor keys;
  Transport transport;
  Framing framing;
  std::optional<TimeSpan> timelineZoom;
  ExportScope exportScope;
  std::optional<Take> take;
  /// The live source that each recorded song took the place of. Undoing the take listens again.
  std::map<std::string, SoundUse> sourcesOfTakes;

  std::shared_ptr<const ComparisonReport> comparison;  ///< It shows until it is closed.

  Task songAnalysis;
  Task loading;  ///< Reads an image or a video that was chosen for the scene.
  Task cutting;  ///< Cuts a show's scenes to its song.
  Task comparing;
  Task exporting;  ///< Its dialog finishes it.

 private:
  void edit(const Scene& before, Scene edited, bool scalesCounts);
  const Scene& startOfRun(std::string_view run);
  void record(Scene next);
  void replaceScene(Scene next);
  void sceneChanged();
  void restore(std::deque<Scene>& from, std::deque<Scene>& to);
  void startReload(bool reverts);
  void takeSaved(Scene saved, const std::vector<std::string>& notices);
  void checkAssets();
  void replaceAsset(const Asset& image);
  [[nodiscard]] std::optional<UnsavedWork> unsavedWork() const;
  void updateRecoveryCopy();

  Services services_;
  SceneFile file_;
  Scene scene_;
  std::optional<Scene> saved_;
  std::uint64_t revision_ = uniqueNumber();
  std::uint64_t version_ = uniqueNumber();
  bool discarded_ = false;

  std::deque<Scene> undo_;
  std::deque<Scene> redo_;
  bool editing_ = false;
  EditRules rules_;
  /// A scene that is worked out from scene_, and is good for one revision of it.
  struct Derived {
    Scene scene;
    std::uint64_t revision = 0;
  };
  Derived workingCopy_;
  std::uint64_t edition_ = 0;
  Derived beforeRun_;
  std::string run_;
  /// The revision, and the number of steps to undo, after the last edit by a controller.
  std::pair<std::uint64_t, std::size_t> afterController_;

  Task saving_;
  Task reloading_;
  Task reloadingAsset_;
  std::optional<OpenedScene> newVersion_;
  std::string fileError_;
  std::map<std::filesystem::path, std::optional<std::filesystem::file_time_type>> imageTimes_;
  Stopwatch sinceFileCheck_;

  Autosave autosave_;
  std::uint64_t autosavedRevision_ = revision_;
  Stopwatch sinceAutosave_;
};

}  // namespace spindrift::ui
