#pragma once

#include "cpu/cpu_backend.hpp"
#include "gl/context.hpp"

namespace spindrift::ui {

/// What the window can run scenes on.
struct Hardware {
  gl::Driver driver;
  gl::MakeSharedContext makeContext;
  CpuOptions cpu{};
  BackendChoice choice = BackendChoice::automatic;

  [[nodiscard]] bool startsOnGpu() const {
    return choice == BackendChoice::gpu ||
           (choice == BackendChoice::automatic && driver.suitsGpuBackend());
  }
  [[nodiscard]] bool fallsBack() const { return choice == BackendChoice::automatic; }
};

}  // namespace spindrift::ui
