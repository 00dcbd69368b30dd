#include <fmt/format.h>

#include "ui/core/item_timing.hpp"
#include "ui/timeline/strips.hpp"
#include "ui/widgets/boxes.hpp"
#include "ui/widgets/command_widgets.hpp"

namespace spindrift::ui {

namespace {

/// Continues the current line, and returns whether `ems` of room is left on it.
bool fits(float ems) {
  ImGui::SameLine();
  return ImGui::GetContentRegionAvail().x >= em(ems);
}

void boxWithCaption(const char* name, float ems, const Body& box) {
  const float caption = widthOf(name) / em(1) + 0.4F;
  ImGui::PushItemWidth(em(caption + ems));
  captioned(name, caption, box);
  ImGui::PopItemWidth();
}

void playButtons(Workspace& workspace) {
  const auto press = [&](const char* name, Icon icon, const char* id, ImU32 color = theme::text) {
    bindCommand(workspace, id, iconButton(name, icon, color));
    ImGui::SameLine(0, em(0.15F));
  };
  const Document& document = workspace.document();
  press("restart", Icon::restart, "restart");
  press("step back", Icon::stepBack, "step-back");
  press("pause", document.transport.paused ? Icon::play : Icon::pause, "pause");
  press("step", Icon::step, "step");
  press("record", Icon::record, "record",
        document.take || workspace.setRecorder ? theme::error : theme::quiet);
}

/// During play this shows the frame rate instead. That text is drawn to the background list, so
/// that the timeline's cached drawing stays valid.
void timeBox(Workspace& workspace) {
  const Scene& scene = workspace.scene();
  const Id id("time");
  Transport& transport = workspace.document().transport;
  const float width = em(3.9F);
  if (transport.stopped()) {
    double seconds = transport.cursorIn(scene).moment.seconds;
    ImGui::SetNextItemWidth(width);
    if (editNumber(seconds, {"", "s", 0, maxSeconds})) {
      transport.scrub(scene, seconds);
    }
    return tooltip("The playhead's time");
  }
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  const std::string rate = fmt::format("{:.0f} fps", 1 / workspace.frameSeconds);
  const ImVec2 center = Box::ofItem().center();
  drawText(*ImGui::GetBackgroundDrawList(), {center.x - widthOf(rate) / 2, center.y - em(0.5F)},
           rate, theme::quiet);
}

void easeBox(KeyEditor& keys, bool& showsCurves) {
  boxWithCaption("Ease", 5.2F, [&] {
    Ease ease = Ease::linear;
    const Choice choice = choiceOf(ease);
    std::vector<std::string_view> names(choice.names().begin(), choice.names().end());
    const std::optional<Ease> shared = keys.sharedEase();
    int index = shared ? static_cast<int>(*shared) : static_cast<int>(names.size());
    if (!shared) {
      names.emplace_back("mixed");
    }
    if (combo(index, names)) {
      choice.choose(index);
      keys.setEase(ease);
      showsCurves |= ease == Ease::bezier;
    }
  });
  tooltip("How the value arrives at this key from the one before");
}

/// The next step towards a video.
void showButtons(Workspace& workspace) {
  static constexpr std::array<std::string_view, 3> snaps{"off", "to beats", "to bars"};
  const auto offer = [&](const char* id, const char* name) {
    if (fits(widthOf(name) / em(1) + 1.2F)) {
      ImGui::PushStyleColor(ImGuiCol_Button, theme::chosen);
      bindCommand(workspace, id, button(name));
      ImGui::PopStyleColor();
    }
  };
  if (workspace.setList.editsCue) {
    offer("timeline", "Back to the show");
  } else if (workspace.playsShow()) {
    if (workspace.scene().audio.song && fits(8.5F)) {
      boxWithCaption("Snap", 5.6F, [&] { editChoice(Choice(workspace.window.snap, snaps)); });
    }
    if (!firstWaitingCue(workspace.scene()) ||
        workspace.scene().show.advance != Advance::manually) {
      offer("video", "Render the video…");
    }
  } else if (workspace.scene().audio.song && !workspace.setList.placeOf(workspace.document())) {
    offer("music-video", "Make a music video");
  }
}

void layerBar(Workspace& workspace) {
  const Scene& scene = workspace.scene();
  if (const KeyOwner item = workspace.document().selection.itemIn(scene); item != KeyOwner()) {
    const double start = phasesOf(scene, item).front().from;
    boxWithCaption("Slide to", 4.4F, [&] {
      if (double wanted = start; editNumber(wanted, {"", "s", -maxPrewarm, maxSeconds})) {
        workspace.defer([&workspace, item, wanted, run = "slide " + pathPrefixOf(scene, item)] {
          workspace.document().editAfresh(run, [&](Scene& edited) {
            if (std::ranges::count(itemsOf(edited), item) > 0) {
              slideItem(edited, item, wanted - phasesOf(edited, item).front().from);
            }
          });
        });
      }
    });
    tooltip("When the selected bar starts. Its keys and sub-emitters move with it.");
    ImGui::SameLine(0, em(1));
  }
  label(
      workspace.playsShow()
          ? "Drag a cue to move it, or its dot to set its fade. Double-click it to edit its scene."
          : "Drag a bar to move it in time. The diamond beside a value adds a key.");
}

}  // namespace

void transportBar(Workspace& workspace, Scene& scene) {
  playButtons(workspace);
  ImGui::SameLine();
  timeBox(workspace);
  ImGui::SameLine();
  bool& endless = workspace.document().transport.endless;
  endless = !toggle("Loop", !endless, "Repeat the work area (L)") && endless;
  ImGui::SameLine(0, em(0.15F));
  endless = toggle("Endless", endless, "Play on for ever (L)") || endless;
  if (fits(9) && (!workspace.scene().audio.song || workspace.scene().loop > 0)) {
    boxWithCaption("Duration", 4, [&] {
      editNumber(scene.loop > 0 ? scene.loop : scene.duration, {"", "s", 0.1, maxDuration});
    });
  }
  showButtons(workspace);
}

void keyBar(Workspace& workspace) {
  KeyEditor& keys = workspace.document().keys;
  const Id id("key");
  const Channel* channel = keys.firstPicked();
  if (channel == nullptr) {
    return layerBar(workspace);
  }
  Key key = channel->track->keys[keys.picksOf(*channel).front()];
  if (keys.pickCount() > 1) {
    label(fmt::format("{} keys", keys.pickCount()), theme::keyed);
    if (double length = keys.pickedSpan().length(); length > 0) {
      ImGui::SameLine();
      boxWithCaption("Length", 3.9F, [&] {
        if (editNumber(length, {"", "s", keys.cursor().frame, maxDuration})) {
          keys.stretchTo(length);
        }
      });
      tooltip("Stretches the keys in time");
    }
  } else {
    const bool narrow = ImGui::GetContentRegionAvail().x < em(26);
    bool changed = false;
    boxWithCaption("Time", 3.9F, [&] { changed = editNumber(key.at, {"", "s", 0, maxSeconds}); });
    ImGui::SameLine();
    const float ems = channel->spec.arity == Arity::number ? 6 : narrow ? 8 : 10;
    boxWithCaption("Value", ems, [&] { changed = editValue(key.value, channel->spec) || changed; });
    if (changed) {
      keys.rewrite(key);
    }
  }
  if (fits(8)) {
    easeBox(keys, workspace.window.showsCurves);
  }
  if (fits(4) && button("Delete")) {
    keys.removePicked();
  }
}

}  // namespace spindrift::ui
