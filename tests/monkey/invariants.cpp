#include "monkey/invariants.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "scene/files.hpp"
#include "scene/reader.hpp"
#include "scene/writer.hpp"

namespace spindrift::test {

namespace {

namespace fs = std::filesystem;

void require(bool holds, std::string_view rule) {
  if (!holds) {
    throw Failure("{}", rule);
  }
}

/// Images count by their size alone, since saving moves them and other programs change them.
Scene comparable(Scene scene) {
  for (Asset* asset : assetsOf(scene)) {
    *asset = {asset->image ? fmt::format("{}", asset->image->size.area()) : ""};
  }
  scene.audio.song.reset();
  return scene;
}

bool alike(const Scene& a, const Scene& b) { return comparable(a) == comparable(b); }

/// One step can end an edit and make another, and a task can finish meanwhile.
bool canUndoTo(ui::Document& document, const Scene& earlier) {
  constexpr int mostEdits = 4;
  const Scene now = document.scene();
  int undone = 0;
  for (; undone < mostEdits && document.canUndo() && !alike(document.scene(), earlier); ++undone) {
    document.undo();
  }
  const bool reached = alike(document.scene(), earlier);
  for (; undone > 0; --undone) {
    document.redo();
  }
  require(document.scene() == now, "redo did not restore what was undone");
  return reached;
}

bool canRedoTo(ui::Document& document, const Scene& earlier) {
  if (!document.canRedo()) {
    return false;
  }
  document.redo();
  const bool reached = alike(document.scene(), earlier);
  document.undo();
  return reached;
}

void checkSavingGivesItBack(const ui::Document& document, const fs::path& scratch) {
  const ui::SceneFile& file = document.file();
  fs::remove_all(scratch);
  saveScene(document.scene(), scratch / "saved.toml", {file.knownText()});
  if (const Scene reopened = readScene(scratch / "saved.toml");
      !alike(reopened, document.scene())) {
    throw Failure("saving and reopening gave another scene; see {}", scratch.string());
  }
  if (file.isSceneFile() && !document.unsaved() && !file.changedElsewhere() &&
      fs::exists(file.path())) {
    require(alike(readScene(file.path()), file.withoutOverrides(document.scene())),
            "the document counts as saved, but its file holds another scene");
  }
}

}  // namespace

Invariants::Invariants(const ui::Workspace& workspace) : asked_(workspace.dialog() != nullptr) {
  for (const std::shared_ptr<ui::Document>& document : workspace.documents()) {
    const ui::SceneFile& file = document->file();
    documents_.push_back(
        {document, document->scene(), document->unsaved(), document->editing(), file.path(),
         file.source(),
         file.changedElsewhere() ? std::optional(readFile(file.path(), SIZE_MAX)) : std::nullopt});
  }
}

/// A scene that was being opened can replace the current one in the very step that undoes or saves
/// that one's last edit. The document is kept, to see whether it was still unsaved when it closed.
void Invariants::watchOpening(const ui::Workspace& workspace) {
  leaving_ = workspace.opening.running() ? workspace.current() : nullptr;
}

void Invariants::expectChangedFiles() {
  for (Snapshot& before : documents_) {
    before.otherText.reset();
  }
}

/// A cue follows its scene to a new file, which is no edit of the show. That show may have been
/// left for another in the same step.
void Invariants::followSavedScenes() {
  const auto wasSavedAs = [this](const std::string& from, const std::string& to) {
    return std::ranges::any_of(documents_, [&](const Snapshot& each) {
      const std::shared_ptr<ui::Document> scene = each.document.lock();
      return scene && each.source == from && scene->file().source() == to;
    });
  };
  for (Snapshot& before : documents_) {
    const std::shared_ptr<ui::Document> show = before.document.lock();
    for (Cue& cue : before.scene.cues) {
      for (const Cue& now : show ? std::span(show->scene().cues) : std::span<const Cue>()) {
        if (now.id.number == cue.id.number && wasSavedAs(cue.scene, now.scene)) {
          cue.scene = now.scene;
        }
      }
    }
  }
}

void Invariants::checkNothingVanished(const Snapshot& before,
                                      const ui::Workspace& workspace) const {
  const std::shared_ptr<ui::Document> document = before.document.lock();
  if (before.otherText && !asked_ && fs::exists(before.path)) {
    require(readFile(before.path, SIZE_MAX) == *before.otherText,
            "a change that was made elsewhere was saved over without a question");
  }
  const bool leftCopies = workspace.window.quitting && document && document->unsaved();
  if (before.unsaved && !asked_ && !leftCopies) {
    require(document && !workspace.window.quitting, "unsaved edits vanished without a question");
  }
  if (document && !before.midEdit && !document->editing() &&
      !alike(document->scene(), before.scene)) {
    require(canUndoTo(*document, before.scene) || canRedoTo(*document, before.scene),
            "neither undo nor redo brings back the scene as it was");
  }
}

void Invariants::checkAfterStep(ui::Workspace& workspace, const fs::path& scratch) {
  for (Snapshot& before : documents_) {
    before.unsaved &= !leaving_ || before.document.lock() != leaving_ || leaving_->unsaved();
  }
  leaving_.reset();
  followSavedScenes();
  for (const Snapshot& before : documents_) {
    checkNothingVanished(before, workspace);
  }
  const ui::Document& document = workspace.document();
  const bool unchanged = std::ranges::any_of(documents_, [&](const Snapshot& before) {
    return before.document.lock().get() == &document && before.scene == document.scene() &&
           before.unsaved == document.unsaved();
  });
  if (!unchanged && !workspace.window.quitting) {
    checkSavingGivesItBack(document, scratch);
  }
}

void Invariants::checkRecoveryCopies() const {
  std::vector<Scene> copies;
  for (const fs::path& copy : ui::abandonedCopies()) {
    copies.push_back(ui::openCopy(copy).scene);
  }
  for (const Snapshot& before : documents_) {
    const auto holdsIt = [&](const Scene& copy) { return alike(copy, before.scene); };
    require(!before.unsaved || before.midEdit || std::ranges::any_of(copies, holdsIt),
            "unsaved edits have no recovery copy");
  }
}

}  // namespace spindrift::test
