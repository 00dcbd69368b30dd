#include "ui/core/autosave.hpp"

#include <algorithm>
#include <random>

#include "base/error.hpp"
#include "base/file.hpp"
#include "scene/files.hpp"
#include "scene/reader.hpp"
#include "scene/writer.hpp"
#include "ui/core/scene_file.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

fs::path recoveryRoot() { return configFolder() / "spindrift" / "recovery"; }

/// Writes a file, or removes it if there is nothing to write.
void writeOrRemove(const fs::path& file, const std::optional<std::string>& bytes) {
  bytes ? writeFile(file, *bytes) : void(fs::remove(file));
}

/// Images that were written into the copy's folder go away with it, so they count as having no
/// file.
void detachImages(Scene& scene, const fs::path& folder) {
  for (Asset* asset : assetsOf(scene)) {
    if (asset->path.parent_path() == fs::weakly_canonical(folder)) {
      forgetFile(*asset);
    }
  }
}

}  // namespace

Autosave::Autosave() {
  std::random_device random;
  folder_->path = recoveryRoot() / fmt::format("{:08x}{:08x}", random(), random());
}

Autosave::Autosave(const fs::path& copy) {
  folder_->path = copy.parent_path();
  folder_->lock = tryLock(folder_->path / "lock");
  if (!folder_->lock) {
    throw Failure("{} is open in another window", copy.stem().string());
  }
}

void Autosave::Folder::write(const UnsavedWork& work) {
  if (!lock) {
    fs::create_directories(path);
    lock = tryLock(path / "lock");
  }
  const std::string name = work.title + ".toml";
  writeFile(path / "path", work.path.string());
  writeOrRemove(path / "text", work.text);
  writeOrRemove(path / "untitled", work.untitledName);
  const bool hasSound = !work.takeSound.file.empty();
  writeOrRemove(path / "take-sound",
                hasSound ? std::optional(sceneText({.audio = work.takeSound}, {})) : std::nullopt);
  work.withoutOverrides ? writeScene(*work.withoutOverrides, path / "save" / name)
                        : void(fs::remove_all(path / "save"));
  writeScene(work.scene, path / name);
}

void Autosave::write(const UnsavedWork& work) {
  writing_.cancel();
  const std::scoped_lock held(folder_->mutex);
  folder_->write(work);
}

void Autosave::startWriting(TaskRunner& runner, UnsavedWork work) {
  writing_ = runner.start({}, [folder = folder_, work = std::move(work)](Task::Control& control) {
    // Looking under the mutex keeps this from undoing a later write or removal.
    if (const std::scoped_lock held(folder->mutex); !control.cancelled) {
      folder->write(work);
    }
    return [] {};
  });
}

void Autosave::remove() {
  writing_.cancel();
  const std::scoped_lock held(folder_->mutex);
  folder_->lock.reset();
  std::error_code alreadyGone;
  fs::remove_all(folder_->path, alreadyGone);
}

std::vector<fs::path> abandonedCopies() {
  std::vector<fs::path> copies;
  std::error_code none;
  for (const fs::path& folder : fs::directory_iterator(recoveryRoot(), none)) {
    for (const fs::path& file : fs::directory_iterator(folder, none)) {
      if (extensionOf(file) == ".toml" && tryLock(folder / "lock")) {
        copies.push_back(file);
      }
    }
  }
  std::ranges::sort(copies, {}, writeTimeOf);
  return copies;
}

OpenedScene openCopy(const fs::path& copy, const Progress& progress) {
  const fs::path folder = copy.parent_path();
  const auto read = [&](const fs::path& file) {
    Scene scene = parseSceneFile(readFile(file, maxSceneFileBytes), file, progress);
    detachImages(scene, file.parent_path());
    return scene;
  };
  OpenedScene opened{read(copy), copy.stem().string()};
  if (fs::exists(folder / "path")) {
    opened.file = readFile(folder / "path", maxSceneFileBytes);
  }
  if (fs::exists(folder / "untitled")) {
    opened.untitledName = readFile(folder / "untitled", maxSceneFileBytes);
  }
  if (opened.native = fs::exists(folder / "text"); opened.native) {
    opened.text = readFile(folder / "text", maxSceneFileBytes);
  }
  if (const fs::path saved = folder / "save" / copy.filename(); fs::exists(saved)) {
    opened.asWritten = read(saved);
  }
  try {
    if (fs::exists(folder / "take-sound")) {
      opened.scene.audio = read(folder / "take-sound").audio;
      opened.scene.loop = 0;
      opened.asWritten ? void(opened.asWritten->audio = opened.scene.audio) : void();
    }
  } catch (const InputError& error) {
    opened.warnings.push_back(fmt::format("The take is back without its sound: {}", error.what()));
  }
  opened.inputs = filesOf(opened.scene);
  if (!opened.file.empty()) {
    opened.inputs.push_back(opened.file);
  }
  return opened;
}

}  // namespace spindrift::ui
