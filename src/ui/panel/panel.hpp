#pragma once

#include "ui/dialogs/dialogs.hpp"
#include "ui/panel/speed_tab.hpp"
#include "ui/shell/commands.hpp"
#include "ui/show/show.hpp"
#include "ui/widgets/box.hpp"

namespace spindrift::ui {

/// The side panel: the menus, the layers, and every parameter.
class Panel {
 public:
  Panel(Session& session, Dialogs& dialogs, Show& show, const gl::Driver& driver)
      : session_(session), dialogs_(dialogs), show_(show), speed_(session, driver.software) {}

  /// `scene` is the draft of the session's.
  void draw(const Box& box, Scene& scene, const KeyCursor& cursor, Asked& asked);
  SpeedTab& speed() { return speed_; }

 private:
  void menus(Asked& asked);
  void recentMenu(Asked& asked);
  void title(Asked& asked);
  void countSlider(Asked& asked);
  void tabs(Scene& scene, const KeyCursor& cursor, Asked& asked);

  Session& session_;
  Dialogs& dialogs_;
  Show& show_;
  SpeedTab speed_;
  std::uint64_t shownDocument_ = 0;
};

}  // namespace spindrift::ui
