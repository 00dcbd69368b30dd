#pragma once

#include <optional>
#include <vector>

#include "gl/driver.hpp"

// Graphics devices with no display. headless_egl.cpp is the part that a port replaces.
namespace spindrift::gl {

struct Device {
  int index = 0;
  std::optional<Driver> driver;  ///< None if it gives no OpenGL 3.3 context.
};

/// Opens each device in turn to describe it. No context may be current.
std::vector<Device> listDevices();

/// The device to use by default: a discrete card, else an integrated one, else software.
std::optional<Device> preferredDevice(const std::vector<Device>& devices);

/// How many devices are more than software rasterisers. Much quicker than listDevices().
int countHardwareDevices();

/// Asks the window system's OpenGL to use a device, as far as it lets us. Call before any window.
void steerWindowsTo(const Device& device);

/// An OpenGL context on one device, current on this thread for as long as it lives.
class HeadlessContext {
 public:
  explicit HeadlessContext(int device);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  [[nodiscard]] const Driver& driver() const { return driver_; }

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
  Driver driver_;
};

}  // namespace spindrift::gl
