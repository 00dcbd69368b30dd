#pragma once

#include "ui/dialogs/export_choices.hpp"
#include "ui/dialogs/file_picker.hpp"
#include "ui/document/session.hpp"
#include "ui/playback/player.hpp"

namespace spindrift::ui {

/// The dialog that is up, if any, and the chains that lead from one to the next.
class Dialogs {
 public:
  using Then = std::function<void()>;

  Dialogs(Session& session, Hardware hardware)
      : session_(session), hardware_(std::move(hardware)) {}

  void draw();
  [[nodiscard]] bool active() const { return body_ != nullptr; }
  [[nodiscard]] bool exporting() const { return active() && load_ == Load::exporting; }
  /// Whether the picture stands still, to leave the processor to the dialog.
  [[nodiscard]] bool holdsStage() const { return active() && load_ != Load::nothing; }
  void close() { body_.reset(); }

  /// Runs `then` once unsaved work is saved or given up.
  void protectUnsaved(const Then& then);
  void save(bool askForName, const Then& then = {});
  void pack();
  void pickFileToOpen(const std::function<void(const std::string&)>& open);
  void pickSong();
  void pickImage(std::string key);
  void pickFont();
  void showStarters();
  void showGallery();
  void showExport();
  void showShortcuts();
  void offerRecovery();

 private:
  /// What a dialog needs the processor for.
  enum class Load { nothing, pictures, exporting };

  void show(const char* title, glm::vec2 size, Then body, Load load = Load::nothing);
  void pickFile(const char* title, FilePicker::Wanted wanted,
                const std::function<void(const std::filesystem::path&)>& use);
  [[nodiscard]] ExportSubject exportSubject() const;
  void runExport(const ExportChoices& choices, const std::filesystem::path& path);

  Session& session_;
  Hardware hardware_;
  const char* title_ = "";
  glm::vec2 size_{};
  std::shared_ptr<Then> body_;
  Load load_ = Load::nothing;
  std::optional<ExportChoices> lastExport_;
};

}  // namespace spindrift::ui
