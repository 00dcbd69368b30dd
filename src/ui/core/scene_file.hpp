#pragma once

#include "import/shows.hpp"

namespace spindrift::ui {

/// When a file was last written. One that is missing or empty has no time, because an editor that
/// saves by renaming or truncating leaves a moment with nothing there.
std::optional<std::filesystem::file_time_type> writeTimeOf(const std::filesystem::path& file);

/// Whether a scene that is saved under another name takes the command line's overrides along.
enum class NewFile { withOverrides, withoutOverrides };

/// Where a document came from, and how it is saved.
class SceneFile {
 public:
  /// `reopen` reads the file again as it was opened.
  SceneFile(const OpenedScene& opened, SceneOpener reopen);

  [[nodiscard]] const std::string& title() const { return title_; }
  /// The file that it was opened from or saved to. Empty for a built-in or a new scene.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// What opens it again: its path or a built-in scene's name. A new scene has a name that only
  /// its document answers to.
  [[nodiscard]] std::string source() const;
  /// Whether it has a scene file, which Save replaces. An effect or an image is never replaced.
  [[nodiscard]] bool isSceneFile() const { return isSceneFile_; }
  [[nodiscard]] bool isEffect() const { return isEffect_; }
  [[nodiscard]] bool hasOverrides() const { return overrides_.has_value(); }
  /// Every file that the scene needs, which no save or export may replace.
  [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }
  /// The text of the scene file as it was last loaded or saved.
  [[nodiscard]] const std::string& knownText() const { return knownText_; }
  [[nodiscard]] const SceneOpener& reopener() const { return reopen_; }

  /// Whether the file has been written since the last call.
  bool takeTouch();
  /// Whether the scene file holds text that was never loaded, which saving would destroy.
  [[nodiscard]] bool changedElsewhere() const;
  /// Takes note that the file was loaded again.
  void reloaded(const OpenedScene& opened);

  /// What a save to its own file writes: the user's edits without the command line's overrides.
  [[nodiscard]] Scene withoutOverrides(const Scene& scene) const;
  /// The scene with its own count, if --count has lowered that.
  [[nodiscard]] Scene withFullCount(Scene scene) const;
  /// Changes only the text of what was edited. Another path becomes its own file.
  /// Returns a notice for each other file that was written.
  std::vector<std::string> save(const Scene& scene, const std::filesystem::path& path,
                                NewFile newFile);
  /// Writes a copy of the scene with all its files beside it.
  /// Returns a notice for each file that was copied.
  [[nodiscard]] std::vector<std::string> pack(const Scene& scene, const std::filesystem::path& path,
                                              const EditedScenes& edited = {}) const;

  /// The scenes that it keeps, whose images must be reloaded along with the document's.
  std::vector<Scene*> keptScenes();

 private:
  std::string title_;
  std::filesystem::path path_;
  std::string untitledName_;
  bool isSceneFile_;
  bool isEffect_;
  SceneOpener reopen_;
  std::vector<std::filesystem::path> inputs_;
  /// Every save starts from the text as it was loaded, so an undo brings its comments back too.
  std::string loadedText_;
  std::string knownText_;
  struct Overrides {
    Scene before;
    Scene after;
  };
  std::optional<Overrides> overrides_;
  std::optional<std::filesystem::file_time_type> seenTime_;
};

}  // namespace spindrift::ui
