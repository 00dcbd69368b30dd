#pragma once

#include "ui/document/session.hpp"
#include "ui/widgets/box.hpp"

// What the window says over the stage.
namespace spindrift::ui {

void showNotices(const Box& stage, const Session& session);

/// Why the picture is late, slow or not the scene's own, if it is.
void showState(const Box& stage, Session& session, bool blackout);

}  // namespace spindrift::ui
