#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/error.hpp"
#include "gl/headless.hpp"

namespace spindrift::gl {

namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> eglDevices() {
  const auto query = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  std::vector<EGLDeviceEXT> devices(64);
  EGLint count = 0;
  if (query != nullptr) {
    query(static_cast<EGLint>(devices.size()), devices.data(), &count);
  }
  devices.resize(count);
  return devices;
}

std::string textOf(EGLDeviceEXT device, EGLint name) {
  const char* text =
      extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, name);
  return text != nullptr ? text : "";
}

bool mentions(const std::string& text, const char* word) {
  return text.find(word) != std::string::npos;
}

/// GL does not say whether a card is discrete, so this goes by who makes what.
int rankOf(const Device& device) {
  if (!device.driver || !device.driver->computes) {
    return 0;
  }
  const Driver& driver = *device.driver;
  if (driver.software) {
    return 1;
  }
  const bool discrete = mentions(driver.vendor, "NVIDIA") ||
                        mentions(driver.renderer, "Radeon RX") ||
                        mentions(driver.renderer, "Radeon Pro") || mentions(driver.renderer, "Arc");
  return discrete ? 3 : 2;
}

EGLContext createContext(EGLDisplay display) {
  for (const int major : {4, 3}) {
    const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                           major,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
    if (EGLContext context =
            eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data())) {
      return context;
    }
  }
  return EGL_NO_CONTEXT;
}

}  // namespace

std::vector<Device> listDevices() {
  std::vector<Device> devices(eglDevices().size());
  for (int index = 0; Device & device : devices) {
    device.index = index++;
    try {
      device.driver = HeadlessContext(device.index).driver();
    } catch (const Failure&) {
      // It stays in the list with no driver, so that the numbers of the others hold.
    }
  }
  return devices;
}

std::optional<Device> preferredDevice(const std::vector<Device>& devices) {
  const auto best =
      std::max_element(devices.begin(), devices.end(),
                       [](const Device& a, const Device& b) { return rankOf(a) < rankOf(b); });
  return best != devices.end() && best->driver ? std::optional(*best) : std::nullopt;
}

int countHardwareDevices() {
  const std::vector<EGLDeviceEXT> devices = eglDevices();
  return static_cast<int>(std::count_if(devices.begin(), devices.end(), [](EGLDeviceEXT device) {
    return !mentions(textOf(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
  }));
}

void steerWindowsTo(const Device& device) {
  // What the user has already set wins.
  const auto suggest = [](const char* name, const std::string& value) {
    setenv(name, value.c_str(), 0);
  };
  if (!device.driver) {
    return;
  }
  if (device.driver->software) {
    suggest("LIBGL_ALWAYS_SOFTWARE", "1");
  } else if (mentions(device.driver->vendor, "NVIDIA")) {
    suggest("__NV_PRIME_RENDER_OFFLOAD", "1");
    suggest("__GLX_VENDOR_LIBRARY_NAME", "nvidia");
  } else {
    namespace fs = std::filesystem;
    const fs::path card = textOf(eglDevices().at(device.index), EGL_DRM_DEVICE_FILE_EXT);
    std::error_code unknown;
    std::string address =
        fs::canonical("/sys/class/drm" / card.filename() / "device", unknown).filename();
    std::replace_if(
        address.begin(), address.end(), [](char c) { return c == ':' || c == '.'; }, '_');
    if (!unknown) {
      suggest("DRI_PRIME", "pci-" + address);
    }
  }
}

HeadlessContext::HeadlessContext(int device) {
  const std::vector<EGLDeviceEXT> devices = eglDevices();
  if (device >= 0 && device < static_cast<int>(devices.size())) {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[device], nullptr);
  }
  if (display_ != EGL_NO_DISPLAY && eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
      eglBindAPI(EGL_OPENGL_API) == EGL_TRUE) {
    context_ = createContext(display_);
  }
  if (context_ == EGL_NO_CONTEXT ||
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    throw Failure("device {} gives no OpenGL context (EGL error {:#x}); use --backend cpu", device,
                  eglGetError());
  }
  driver_ = loadDriver(eglGetProcAddress);
}

// The display stays initialised: EGL shares it within the process, and does not count its users.
HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

}  // namespace spindrift::gl
