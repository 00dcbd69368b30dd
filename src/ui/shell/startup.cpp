#include "ui/shell/startup.hpp"

#include <cmath>

#include "scene/audio.hpp"
#include "ui/core/recovery.hpp"

namespace spindrift::ui {

std::shared_ptr<Workspace> makeWorkspace(WindowOptions options, bool onGpu) {
  const bool performs = options.screen.hideUi || options.screen.fullscreen ||
                        options.screen.projector || options.listen || options.set;
  auto made = std::make_shared<Workspace>(std::move(options.opened), options.reopen, options.opener,
                                          performs);
  Workspace& workspace = *made;
  if (options.set) {
    workspace.adoptShow(workspace.add(*options.set, {}));
    workspace.setList.arriveAt(options.firstInSet);
    if (const Audio& song = options.set->scene.audio; song.song) {
      workspace.carriedSong = song;
      workspace.carriedSongOwner = workspace.setList.show;
    }
  }
  if (options.listen) {
    workspace.live.listen(options.listen);
  }
  if (options.osc) {
    workspace.live.openOsc(*options.osc);
  } else if (workspace.settings.listensForOsc) {
    workspace.notices.attempt(
        [&] { workspace.live.openOsc({.port = workspace.settings.oscPort}); });
  }
  workspace.window.projecting = options.screen.projector;
  workspace.window.panelHidden = options.screen.hideUi;
  if (options.frameLimit) {
    workspace.window.frameLimit =
        std::max(1, static_cast<int>(std::lround(options.frameLimit->perSecond())));
  }
  workspace.status.onGpu = workspace.prefersGpu = onGpu;
  workspace.controls.fixedPointer = options.pointer;
  workspace.controls.view = {{1, 1}, options.fit};
  Transport& transport = workspace.document().transport;
  transport.seek(options.startAt);
  transport.endless |= options.startAt >= lengthOf(workspace.scene());
  if (!options.screen.hideUi) {
    offerRecovery(workspace);
  }
  return made;
}

}  // namespace spindrift::ui
