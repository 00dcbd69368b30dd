#include "ui/stage/overlays.hpp"

#include <fmt/format.h>

#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

std::pair<std::string, ImU32> stateOf(const Session& session) {
  // A wait that is over at once is not worth a flicker.
  const bool waited = session.unsettledSeconds() > 0.25;
  const Status& status = session.status;
  if (session.waitingSeconds > 1) {
    return {fmt::format("Slow frame: {:.0f} s", session.waitingSeconds), theme::warning};
  }
  if (status.preparing && waited) {
    return {"Building shaders…", theme::accent};
  }
  if (status.progress && waited) {
    return {fmt::format("Rendering {:.0f}%", *status.progress * 100), theme::accent};
  }
  if (session.recording()) {
    return {"Recording a take. P stops.", theme::error};
  }
  if (status.speed < 0.9 && !session.transport.standing()) {
    return {fmt::format("Too heavy: {:.2f}× speed", status.speed), theme::warning};
  }
  return {session.solo.any() ? "Solo" : "", theme::keyed};
}

void offerPerformance(Session& session) {
  label("Moved by hand");
  ImGui::SameLine();
  if (button("Record that")) {
    session.keepPerformance();
  }
  tooltip("Writes what your mouse did into the scene's own pointer path.");
  ImGui::SameLine();
  if (button("Forget it")) {
    session.transport.seek(session.transport.seconds());
  }
  tooltip("Shows the scene as it is by itself.");
}

}  // namespace

void showNotices(const Box& stage, const Session& session) {
  if (session.notices.shown().empty() && session.fileError.empty()) {
    return;
  }
  overlay("notices", {em(1.2F), em(1.2F)}, {}, ImGuiWindowFlags_NoInputs, [&] {
    ImGui::PushTextWrapPos(std::max(std::min(em(36), stage.width() - em(3)), em(6)));
    if (!session.fileError.empty()) {
      text(session.fileError, theme::error);
      text("The last good scene runs on.", theme::quiet);
    }
    for (const Notice& notice : session.notices.shown()) {
      constexpr std::array colors{theme::text, theme::warning, theme::error};
      text(notice.words, colors.at(static_cast<std::size_t>(notice.kind)));
    }
    ImGui::PopTextWrapPos();
  });
}

void showState(const Box& stage, Session& session, bool blackout) {
  const std::pair<std::string, ImU32> state =
      blackout ? std::pair<std::string, ImU32>("Blackout. B ends it.", theme::error)
               : stateOf(session);
  const bool performed = session.transport.paused && !session.recording() &&
                         session.transport.performanceIn(session.scene());
  if (state.first.empty() && !performed) {
    return;
  }
  overlay("state", {em(0.5F), stage.high.y - em(0.5F)}, {0, 1},
          performed ? 0 : ImGuiWindowFlags_NoInputs, [&] {
            if (performed) {
              offerPerformance(session);
              ImGui::SameLine();
            }
            label(state.first, state.second);
          });
}

}  // namespace spindrift::ui
