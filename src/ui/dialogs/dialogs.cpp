#include "ui/dialogs/dialogs.hpp"

#include <fmt/format.h>

#include "sim/schedule.hpp"
#include "ui/core/commands.hpp"
#include "ui/core/labels.hpp"
#include "ui/core/opening.hpp"
#include "ui/core/show_edits.hpp"
#include "ui/dialogs/desktop_picker.hpp"
#include "ui/dialogs/export_form.hpp"
#include "ui/dialogs/file_picker.hpp"
#include "ui/dialogs/gallery.hpp"
#include "ui/player/export_task.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

ExportSubject exportSubjectOf(const Workspace& workspace) {
  const Scene& scene = workspace.scene();
  Transport& transport = workspace.document().transport;
  return {workspace.shownScene(),
          transport.seconds(),
          transport.endless ? TimeSpan{0, lengthOf(scene)} : transport.workArea(scene),
          workspace.controls.view.fit,
          workspace.controls.fixedPointer,
          transport.mousePathIn(scene),
          workspace.document().file().inputs(),
          cueOpenerOf(workspace)};
}

void listShortcuts() {
  const int columns = ImGui::GetContentRegionAvail().x > em(58) ? 3 : 2;
  if (ImGui::BeginTable("menus", columns, ImGuiTableFlags_SizingStretchSame)) {
    for (const char* name : menuNames) {
      ImGui::TableNextColumn();
      heading(name);
      const float left = ImGui::GetCursorPosX();
      for (const Command& command : commands()) {
        if (command.menu == name && !command.shortcut.empty()) {
          text(command.shortcut, theme::quiet);
          ImGui::SameLine();
          ImGui::SetCursorPosX(left + em(5.8F));
          text(command.label);
        }
      }
    }
    ImGui::EndTable();
  }
  heading("Mouse");
  text(
      "Drag a number to change it, or click it to type. The diamond beside it adds a key at the "
      "playhead, and the dots reset, vary or animate it.");
  text(
      "The wheel zooms the stage and the timeline, and the middle button moves them. A handle that "
      "is dragged with Shift takes its whole path along.");
  text(
      "With a perspective camera, a drag orbits, the wheel moves closer and a click focuses. Hold "
      "Shift to use the pointer, or to zoom the stage.");
  text(
      "Cut, Copy, Duplicate and Delete work on the layer, force, obstacle or keys that you clicked "
      "last.");
}

}  // namespace

void Dialogs::draw() {
  if (std::exchange(workspace_.window.wantsVideo, false)) {
    ExportChoices choices(exportSubjectOf(workspace_), workspace_.settings.exports,
                          workspace_.document().exportScope);
    choices.setFormat(0);
    choices.scope.start = 0;
    choices.scope.duration = lengthOf(choices.scene());
    workspace_.notices.attempt([&] {
      checkRequest(choices.scene(), choices.requestFor("a.mp4"));
      askWhereToExport(choices);
    });
  }
  if (!workspace_.window.panelHidden) {
    comparison_.draw(workspace_.document());
  }
  manual_.draw(workspace_);
  if (std::exchange(shown_, workspace_.dialog()) != workspace_.dialog()) {
    layout_ = shown_ ? std::visit([this](const auto& kind) { return layoutOf(kind); }, *shown_)
                     : Layout();
  }
  if (shown_) {
    dialog(layout_.title, {layout_.ems.x, layout_.ems.y}, layout_.body);
  }
}

bool Dialogs::holdsStage() const {
  const Form* form = std::get_if<Form>(workspace_.dialog().get());
  return form != nullptr && *form != Form::starters && *form != Form::shortcuts;
}

void Dialogs::answer(const std::function<void()>& action) {
  workspace_.defer([this, action] {
    workspace_.closeDialog();
    layout_ = {};
    action ? action() : void();
  });
}

Dialogs::Layout Dialogs::layoutOf(const Question& question) {
  std::vector<const char*> labels;
  std::ranges::transform(question.answers, std::back_inserter(labels), &Question::Answer::label);
  return {question.title, {26, 0}, [this, &question, labels] {
            text(question.text);
            if (const int pressed = buttonRow(labels); pressed >= 0) {
              answer(question.answers[pressed].act);
            }
          }};
}

Dialogs::Layout Dialogs::layoutOf(const FileRequest& request) {
  const fs::path beside = workspace_.document().file().path().parent_path();
  const fs::path last = rememberedFolder(workspace_, request);
  const fs::path folder = !request.folder.empty() ? request.folder
                          : !beside.empty()       ? beside
                          : !last.empty()         ? last
                                                  : workspace_.settings.folder;
  auto desktop = DesktopPicker::suits(workspace_, request)
                     ? std::make_shared<DesktopPicker>(workspace_, folder, request)
                     : nullptr;
  constexpr glm::vec2 pickerEms(40, 28);
  const bool onDesktop = desktop && (!desktop->poll() || desktop->poll()->hasChooser);
  auto body = [=, this, &request, picker = FilePicker(folder, request)]() mutable {
    const std::optional<FileAnswer> chosen = desktop ? desktop->poll() : FileAnswer();
    if (chosen && !chosen->hasChooser) {
      layout_.ems = pickerEms;
      pickInWindow(picker, request);
    } else if (chosen && chosen->path) {
      answer([this, request, path = *chosen->path] { usePickedFile(workspace_, request, path); });
    } else {
      text("Choose the file in your desktop's window.");
      const int pressed = buttonRow({"Cancel", "Choose here"});
      if (chosen || pressed == 0) {
        answer();
      } else if (pressed == 1) {
        desktop.reset();
      }
    }
  };
  return {request.title, onDesktop ? glm::vec2(26, 0) : pickerEms, body};
}

void Dialogs::pickInWindow(FilePicker& picker, const FileRequest& request) {
  if (const FilePicker::Outcome outcome = picker.draw(); outcome.path) {
    rememberedFolder(workspace_, request) = outcome.path->parent_path();
    answer([use = request.use, path = *outcome.path] { use(path); });
  } else if (outcome.done) {
    answer();
  }
}

Dialogs::Layout Dialogs::layoutOf(Form form) {
  switch (form) {
    case Form::gallery: return gallery();
    case Form::starters: return starters();
    case Form::exportChoices: return exportForm();
    case Form::exportProgress: return {"Exporting", {26, 0}, [this] { showExportProgress(); }};
    default:
      return {"Shortcuts", {64, 0}, [this] {
                listShortcuts();
                buttonRow({"Close"}) == 0 ? answer() : void();
              }};
  }
}

Dialogs::Layout Dialogs::starters() {
  const auto tiles = std::make_shared<std::vector<Tile>>();
  for (const std::string_view name : starterNames()) {
    tiles->push_back(builtinTile(name));
  }
  return {"New scene", {64, 0}, [this, tiles] {
            if (const std::optional<std::string> name = tileGrid(*tiles)) {
              answer([this, name] { openStarter(workspace_, *name); });
            }
            buttonRow({"Cancel"}) == 0 ? answer() : void();
          }};
}

Dialogs::Layout Dialogs::gallery() {
  const auto scenes = std::make_shared<Gallery>(workspace_.recent, workspace_.runner);
  return {
      "Gallery", {76, 44}, [this, scenes] {
        ImGui::BeginChild("scenes", {0, -em(2)});
        std::string& dragged = workspace_.window.draggedScene;
        if (const auto name = scenes->draw(workspace_.document().file().source(),
                                           workspace_.playsShow() ? &dragged : nullptr)) {
          answer([this, name] { openDocument(workspace_, *name); });
        } else if (!dragged.empty()) {
          answer();
        }
        ImGui::EndChild();
        if (const int pressed = buttonRow({"New…", "Close"}); pressed >= 0) {
          pressed == 0 ? answer([this] { workspace_.ask(Form::starters); }) : answer();
        }
        ImGui::SameLine();
        label(
            workspace_.playsShow()
                ? "Drag a scene to put it on the show's timeline. A click opens it by itself."
                : "Or drop a scene, a .pex or .plist effect, a song, a video, a model or a logo on "
                  "the window.");
      }};
}

Dialogs::Layout Dialogs::exportForm() {
  const auto form = std::make_shared<ExportForm>(
      ExportChoices(exportSubjectOf(workspace_), workspace_.settings.exports,
                    workspace_.document().exportScope),
      workspace_.runner);
  Scene withoutDrafts = workspace_.scene();
  dropDrafts(withoutDrafts);
  const auto body = [this, form, hasDrafts = withoutDrafts != workspace_.scene()] {
    form->draw();
    const ExportChoices& choices = form->choices();
    const bool isStill = choices.is(ExportFormat::Frames::still);
    if (workspace_.document().solo.any()) {
      text("Only the solo layers are exported.", theme::warning);
    }
    if (hasDrafts) {
      text("A formula is not valid yet, so the export has its earlier code.", theme::warning);
    }
    if (choices.subject.recording && !isStill) {
      text("What you did with the mouse is left out. To keep it, cancel and press Record that.",
           theme::quiet);
    }
    if (workspace_.status.state == PlaybackState::frozen && isStill) {
      text(
          "An export plays your edits from the start. To save the stage as it is, cancel and press "
          "S.",
          theme::quiet);
    }
    const std::string error =
        choices.scope.loops && !isStill ? withLabels(loopError(choices.scene())) : "";
    if (!error.empty()) {
      text(error, theme::error);
    }
    if (const int pressed = buttonRow({"Export…", "Cancel"}, error.empty()); pressed >= 0) {
      pressed == 0 ? answer([this, choices] { askWhereToExport(choices); }) : answer();
    }
  };
  return {"Export", {49, 0}, body};
}

void Dialogs::askWhereToExport(const ExportChoices& choices) {
  // The request outlives these views if the graphics card is reset.
  const auto start = [&workspace = workspace_, hardware = hardware_,
                      choices](const fs::path& path) {
    if (!choices.is(ExportFormat::Frames::sequence)) {
      choices.scope.name = path.stem().string();
    }
    workspace.document().exporting =
        startExport(workspace, hardware, choices.scene(), choices.requestFor(path));
    workspace.ask(Form::exportProgress);
  };
  workspace_.ask(FileRequest{
      "Export to",
      {std::string(choices.format().extension)},
      start,
      choices.suggestedName(workspace_.document().title()),
      [choices](const fs::path& path) { return replacesFiles(choices.requestFor(path)); }});
}

void Dialogs::showExportProgress() {
  Task& task = workspace_.document().exporting;
  // Blocking here slows the window down, which leaves the CPU to the export.
  task.poll(workspace_.notices.errorHandler(), 0.08);
  if (task.running()) {
    const double share = task.progress();
    const double left = task.seconds() * (1 - share) / std::max(share, 1e-9);
    ImGui::ProgressBar(static_cast<float>(share));
    text(share == 0   ? "Starting"
         : left < 100 ? fmt::format("About {:.0f} s left", left)
                      : fmt::format("About {:.0f} minutes left", left / 60),
         theme::quiet);
    for (const std::string& warning : task.warnings()) {
      text(warning, theme::warning);
    }
  }
  if (buttonRow({"Cancel"}) == 0 || !task.running()) {
    task.cancel();
    answer();
  }
}

}  // namespace spindrift::ui
