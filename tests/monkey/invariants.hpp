#pragma once

#include "ui/core/workspace.hpp"

namespace spindrift::test {

/// What must hold across any one thing that a user does. Make it before the step, and check it
/// after. A broken rule is a Failure.
class Invariants {
 public:
  explicit Invariants(const ui::Workspace& workspace);

  /// Call it before a step that leaves the program running.
  void watchOpening(const ui::Workspace& workspace);
  /// The step has changed files from outside the program.
  void expectChangedFiles();
  /// `scratch` is a folder to save into.
  void checkAfterStep(ui::Workspace& workspace, const std::filesystem::path& scratch);
  /// After the program has ended without the user's consent, as at a signal.
  void checkRecoveryCopies() const;

 private:
  struct Snapshot {
    std::weak_ptr<ui::Document> document;
    Scene scene;
    bool unsaved;
    bool midEdit;
    std::filesystem::path path;
    std::string source;
    std::optional<std::string> otherText;  ///< That another program has written to its file.
  };

  void followSavedScenes();
  void checkNothingVanished(const Snapshot& before, const ui::Workspace& workspace) const;

  std::vector<Snapshot> documents_;
  std::shared_ptr<ui::Document> leaving_;
  bool asked_;  ///< A dialog was up.
};

}  // namespace spindrift::test
