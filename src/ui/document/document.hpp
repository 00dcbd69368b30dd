#pragma once

#include <deque>
#include <functional>
#include <map>

#include "import/open.hpp"

namespace spindrift::ui {

/// The scene being edited, with its history and its file.
class Document {
 public:
  /// Reads the document's file again.
  using Reopen = std::function<OpenedScene()>;

  Document(OpenedScene opened, Reopen reopen);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const std::string& title() const { return title_; }
  /// Its own scene file, if it has one.
  [[nodiscard]] std::filesystem::path savePath() const {
    return native_ ? file_ : std::filesystem::path();
  }
  /// Whatever it was opened from or saved to; empty for a built-in scene.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// Whether the file holds changes that were never loaded, which saving would destroy.
  [[nodiscard]] bool fileHasOtherWork() const;
  [[nodiscard]] bool unsaved() const { return scene_ != saved_; }
  /// Rises with every change of the scene.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Changes the scene. All changes up to the next endEdit() are one step to undo.
  void edit(Scene scene);
  void endEdit() { editing_ = false; }

  [[nodiscard]] bool canUndo() const { return !undo_.empty(); }
  [[nodiscard]] bool canRedo() const { return !redo_.empty(); }
  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }

  /// Its own file gets the edits alone, without what the command line overrode. Comments stay.
  void saveAs(const std::filesystem::path& path);
  /// Writes a copy of the scene, with all its files beside it.
  void packInto(const std::filesystem::path& path) const;
  [[nodiscard]] bool overridden() const { return overrides_.has_value(); }
  /// What was read to open it, and what a save has made it need, which nothing may replace.
  [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }

  [[nodiscard]] bool isEffect() const { return yAxis_.has_value(); }
  /// The scene with its edits, from the effect read the other way up than it stands.
  [[nodiscard]] Scene flipped() const;
  /// For a scene that was recovered, and has no file.
  void markUnsaved() { saved_.reset(); }

  /// The file's scene, if the file has changed. A broken one is an InputError, once.
  std::optional<OpenedScene> changedOnDisk();
  /// Takes that scene, as a step that can be undone.
  void reload(OpenedScene opened);
  /// Reads those of its images again whose files have changed, and returns whether any had. That is
  /// no edit. A broken one is an InputError, once.
  bool reloadImages();

 private:
  void travel(std::deque<Scene>& from, std::deque<Scene>& to);
  [[nodiscard]] bool isOwnFile(const std::filesystem::path& path) const;
  void takeSourceOf(OpenedScene& opened);
  void replaceImage(const Asset& image);

  Scene scene_;
  std::optional<Scene> saved_;
  std::string title_;
  std::filesystem::path file_;
  bool native_;
  std::vector<std::filesystem::path> inputs_;
  /// Every save starts from the file as it was loaded, so an undo brings its comments back too.
  std::string text_;
  struct Overrides {
    Scene before;
    Scene after;
  };
  std::optional<Overrides> overrides_;
  std::optional<YAxis> yAxis_;
  Reopen reopen_;
  std::filesystem::file_time_type seenTime_;
  std::filesystem::file_time_type knownTime_;  ///< Of the last version that was loaded or saved.
  std::map<std::filesystem::path, std::filesystem::file_time_type> imageTimes_;
  std::deque<Scene> undo_;
  std::deque<Scene> redo_;
  bool editing_ = false;
  std::uint64_t revision_ = 0;
};

}  // namespace spindrift::ui
