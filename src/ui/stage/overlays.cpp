#include "ui/stage/overlays.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"
#include "import/visibility.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

/// Shorter waits are not reported, because the message would only flicker.
constexpr double noticeableSeconds = 0.25;

std::pair<std::string, ImU32> stateOf(const Workspace& workspace, double frameWait) {
  const Document& document = workspace.document();
  const Status& status = workspace.status;
  if (workspace.master.blackout) {
    return {workspace.setRecorder ? "Blackout. B ends it. The set is still being recorded."
                                  : "Blackout. B ends it.",
            theme::error};
  }
  if (frameWait > 1) {
    return {fmt::format("Slow frame: {:.0f} s", frameWait), theme::warning};
  }
  if (status.waiting() && workspace.link.lateSeconds() > noticeableSeconds) {
    return {status.state == PlaybackState::waitingForShaders
                ? "Building shaders…"
                : fmt::format("Rendering {:.0f}%", status.progress.value_or(0) * 100),
            theme::accent};
  }
  const bool isTooHeavy = status.speed < 0.9 && !document.transport.stopped();
  if (workspace.setRecorder) {
    const auto seconds = static_cast<int>(workspace.setRecorder->seconds());
    return {fmt::format("Recording the set, {}:{:02}. {}", seconds / 60, seconds % 60,
                        isTooHeavy ? "This scene is too heavy." : "Shift+P stops."),
            theme::error};
  }
  if (document.take) {
    return {"Recording a take. P stops.", theme::error};
  }
  if (isTooHeavy) {
    return {fmt::format("Too heavy: {:.2f}× speed", status.speed), theme::warning};
  }
  if (const Master& master = workspace.master; master.brightness != 1 || master.speed != 1) {
    return {fmt::format("Master: brightness {:.0f}%, speed {:g}×", master.brightness * 100,
                        master.speed),
            theme::keyed};
  }
  return {document.solo.any() ? "Solo" : "", theme::keyed};
}

void offerMousePath(Workspace& workspace) {
  label("Moved by hand");
  ImGui::SameLine();
  commandButton(workspace, "keep-path");
  tooltip("Writes what your mouse did into the scene's own pointer path.");
  ImGui::SameLine();
  bindCommand(workspace, "replay", button("Forget it"), "Shows the scene as it is by itself.");
}

void offerReplay(Workspace& workspace) {
  label("As it played");
  ImGui::SameLine();
  commandButton(workspace, "replay");
  tooltip("Shows this moment as an export has it, with your edits made from the start.");
}

void showTask(Task& task) {
  const Id id(task.name());
  label(task.name(), theme::text);
  ImGui::ProgressBar(static_cast<float>(task.progress()), {em(14), 0},
                     task.progress() > 0 ? nullptr : "Starting");
  ImGui::SameLine();
  if (button("Cancel")) {
    task.cancel();
  }
}

void showConflict(Workspace& workspace) {
  text(fmt::format("{} has changed on disk, and your edits are not saved.",
                   workspace.outOfDateDocument().file().path().filename().string()),
       theme::warning);
  commandButton(workspace, "load-changed");
  tooltip("Undo brings your edits back.");
  ImGui::SameLine();
  commandButton(workspace, "keep-edits");
  tooltip("Saving will ask before it replaces the file.");
}

}  // namespace

void showNotices(const Box& stage, Workspace& workspace) {
  const Document& document = workspace.outOfDateDocument();
  std::vector<Task*> tasks{&workspace.opening};
  for (Document* each : workspace.editedDocuments()) {
    append(tasks, {&each->songAnalysis, &each->loading, &each->cutting, &each->comparing});
  }
  std::erase_if(tasks,
                [](Task* task) { return !task->running() || task->seconds() < noticeableSeconds; });
  const bool washedOut =
      !workspace.window.panelHidden && !washedOutLayersOf(workspace.scene()).empty();
  const bool hasButtons = !tasks.empty() || document.hasConflict() || washedOut;
  if (!hasButtons && workspace.notices.shown().empty() && document.fileError().empty()) {
    return;
  }
  overlay("notices", {stage.low.x + em(1.2F), stage.low.y + em(1.2F)}, {},
          hasButtons ? 0 : ImGuiWindowFlags_NoInputs, [&] {
            ImGui::PushTextWrapPos(std::max(std::min(em(36), stage.width() - em(3)), em(6)));
            if (document.hasConflict()) {
              showConflict(workspace);
            }
            if (washedOut) {
              text("Layers that add light do not show on so bright a background.", theme::warning);
              commandButton(workspace, "blend-by-alpha");
            }
            for (Task* task : tasks) {
              showTask(*task);
            }
            if (!document.fileError().empty()) {
              text(document.fileError(), theme::error);
              text("The last good scene runs on.", theme::quiet);
            }
            for (const Notice& notice : workspace.notices.shown()) {
              constexpr std::array colors{theme::text, theme::warning, theme::error};
              text(notice.text, colors.at(static_cast<std::size_t>(notice.kind)));
            }
            ImGui::PopTextWrapPos();
          });
}

void showState(const Box& stage, Workspace& workspace, double frameWait) {
  const std::pair<std::string, ImU32> state = stateOf(workspace, frameWait);
  Transport& transport = workspace.document().transport;
  const bool offers = transport.paused && !workspace.document().take;
  const bool moved = offers && transport.mousePathIn(workspace.scene());
  const bool edited = offers && !moved && workspace.status.state == PlaybackState::frozen;
  if (state.first.empty() && !moved && !edited) {
    return;
  }
  overlay("state", {stage.low.x + em(0.5F), stage.high.y - em(0.5F)}, {0, 1},
          moved || edited ? 0 : ImGuiWindowFlags_NoInputs, [&] {
            if (moved || edited) {
              moved ? offerMousePath(workspace) : offerReplay(workspace);
              ImGui::SameLine();
            }
            label(state.first, state.second);
          });
}

}  // namespace spindrift::ui
