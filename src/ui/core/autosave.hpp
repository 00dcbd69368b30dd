#pragma once

#include <mutex>

#include "base/system.hpp"
#include "import/open.hpp"
#include "ui/core/task.hpp"

// Recovery copies of unsaved work. Each is a folder, which is locked while its document is open:
//
//   TITLE.toml       the scene; a copy needs nothing else
//   path             the file that the document came from
//   untitled         the name by which cues know it, if it has no file
//   text             that file's text as the document knew it, if it is a scene file
//   save/TITLE.toml  the scene without the command line's overrides, if it has any
//   take-sound       a scene whose song is the sound of the take that was being recorded
namespace spindrift::ui {

struct UnsavedWork {
  std::string title;
  Scene scene;
  std::filesystem::path path{};
  std::optional<std::string> text{};
  std::optional<Scene> withoutOverrides{};
  Audio takeSound{};
  std::optional<std::string> untitledName{};
};

/// One document's recovery copy. Destroying this leaves the copy on disk.
class Autosave {
 public:
  Autosave();
  /// Takes over an abandoned copy, given by its scene file. Throws if another program just has.
  explicit Autosave(const std::filesystem::path& copy);

  /// Throws if the copy cannot be written.
  void write(const UnsavedWork& work);
  /// The same in the background. poll() reports a failure.
  void startWriting(TaskRunner& runner, UnsavedWork work);
  void poll(const ErrorHandler& onError) { writing_.poll(onError); }
  [[nodiscard]] bool writing() const { return writing_.running(); }
  void remove();

 private:
  struct Folder {
    std::filesystem::path path;
    FileLock lock;
    std::mutex mutex;

    void write(const UnsavedWork& work);
  };
  std::shared_ptr<Folder> folder_ = std::make_shared<Folder>();
  Task writing_;
};

/// The scene files of the copies that no open document owns, the oldest first.
std::vector<std::filesystem::path> abandonedCopies();

/// Reads one of those as the document that it was made of.
OpenedScene openCopy(const std::filesystem::path& copy, const Progress& progress = {});

}  // namespace spindrift::ui
