#pragma once

#include <cstdint>

#include "ui/core/desktop.hpp"

namespace spindrift::ui {

/// Shows the desktop's file chooser, and waits for it. `parent` is NativeWindow::systemId().
FileAnswer chooseOnDesktop(const FileQuery& query, std::uintptr_t parent,
                           const std::atomic<bool>& stop);

}  // namespace spindrift::ui
