#pragma once

#include <functional>

#include "base/stopwatch.hpp"
#include "ui/document/document.hpp"
#include "ui/document/notices.hpp"
#include "ui/document/safekeeper.hpp"
#include "ui/document/take.hpp"
#include "ui/document/user_files.hpp"
#include "ui/playback/controls.hpp"

namespace spindrift::ui {

/// The state of the window that its panels share, and the rules for changing it. It draws nothing.
class Session {
 public:
  Session(OpenedScene opened, Document::Reopen reopen);

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Scene& scene() const { return document_.scene(); }

  /// Takes an edit, or says why not and keeps the old value.
  void edit(Scene scene);
  /// Shares a new total in the proportions that the layers had when this was first called.
  void setCount(std::int64_t count);
  void endEdit() { document_.endEdit(); }
  void undo() { document_.undo(); }
  void redo() { document_.redo(); }

  /// Both return whether they worked, and say why if not.
  bool open(const std::string& nameOrPath);
  bool saveAs(const std::filesystem::path& path);
  void recover(const std::filesystem::path& copy);
  /// Leaves unsaved work for the next run to offer, when there is no asking the user. Returns
  /// whether that worked.
  bool setAside();
  void discardUnsaved() { safekeeper_.drop(); }

  void toggleRecording();
  /// Puts a take that is under way into the scene.
  void endRecording();
  [[nodiscard]] bool recording() const { return take_.has_value(); }

  /// Takes in a frame's news.
  void report(Status news);
  /// Reloads a changed file, keeps the recovery copy fresh, and hands edits to the player.
  void upkeep();

  Controls controls;
  Status status;
  double waitingSeconds = 0;  ///< For the frame under way.
  Settings settings = loadSettings();
  std::optional<Pointer> heldPointer;  ///< Where the command line fixed it.
  bool panelHidden = false;
  std::size_t selectedLayer = 0;
  int frameLimit = 0;  ///< Frames a second, or 0 for none.
  Notices notices;
  std::string fileError;  ///< Why the file on disk cannot be loaded.

 private:
  [[nodiscard]] std::string objectionTo(const Scene& next) const;
  void adopt(Document document);
  void reloadIfChanged();

  Document document_;
  Safekeeper safekeeper_;
  std::optional<std::uint64_t> playedRevision_;
  Stopwatch sinceFileCheck_;
  std::optional<Scene> proportions_;
  std::uint64_t countRevision_ = 0;
  std::optional<Take> take_;
};

}  // namespace spindrift::ui
