#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <set>

#include "base/error.hpp"
#include "gl/card_location.hpp"
#include "gl/debug.hpp"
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

CardLocation locationOf(EGLDeviceEXT device) {
  return gl::locationOf(textOf(device, EGL_DRM_DEVICE_FILE_EXT));
}

EGLContext createContext(EGLDisplay display, EGLContext shared) {
  for (const int major : {4, 3}) {
    // A driver may end the program at a reset, unless the context has asked to be told of it.
    for (const bool robust : {true, false}) {
      std::vector<EGLint> attributes{
          EGL_CONTEXT_MAJOR_VERSION,       major,
          EGL_CONTEXT_MINOR_VERSION,       3,
          EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT};
      if (robust) {
        attributes.insert(attributes.end(), {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                             EGL_LOSE_CONTEXT_ON_RESET});
      }
      attributes.insert(attributes.end(),
                        {debugging() ? EGL_CONTEXT_OPENGL_DEBUG : EGL_NONE, EGL_TRUE, EGL_NONE});
      if (EGLContext context =
              eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes.data())) {
        return context;
      }
    }
  }
  return EGL_NO_CONTEXT;
}

class SharedEglContext final : public SharedContext {
 public:
  SharedEglContext(EGLDisplay display, EGLContext first)
      : display_(display), context_(createContext(display, first)) {
    if (context_ == EGL_NO_CONTEXT) {
      throw DriverFailure("the driver gives no second context (EGL error {:#x})", eglGetError());
    }
  }
  ~SharedEglContext() override { eglDestroyContext(display_, context_); }

  void setCurrent(bool current) override {
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, current ? context_ : EGL_NO_CONTEXT);
    if (!current) {
      eglReleaseThread();
    }
  }

 private:
  EGLDisplay display_;
  EGLContext context_;
};

}  // namespace

std::vector<Card> listCards() {
  std::vector<Card> cards;
  for (EGLDeviceEXT device : eglDevices()) {
    Card& card = cards.emplace_back(Card{static_cast<int>(cards.size()), {}, locationOf(device)});
    try {
      card.driver = HeadlessContext(card.index).driver();
    } catch (const Failure&) {
      // The card stays in the list with no driver, so that the other cards keep their numbers.
    }
  }
  return cards;
}

int countHardwareCards() {
  std::set<std::string> addresses;
  int count = 0;
  for (EGLDeviceEXT device : eglDevices()) {
    const std::string address = locationOf(device).address;
    count += textOf(device, EGL_EXTENSIONS).find("EGL_MESA_device_software") == std::string::npos &&
             (address.empty() || addresses.insert(address).second);
  }
  return count;
}

HeadlessContext::HeadlessContext(int card) {
  const std::vector<EGLDeviceEXT> devices = eglDevices();
  if (card >= 0 && card < static_cast<int>(devices.size())) {
    display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[card], nullptr);
  }
  if (display_ != EGL_NO_DISPLAY && eglInitialize(display_, nullptr, nullptr) == EGL_TRUE &&
      eglBindAPI(EGL_OPENGL_API) == EGL_TRUE) {
    context_ = createContext(display_, EGL_NO_CONTEXT);
  }
  if (context_ == EGL_NO_CONTEXT ||
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    throw DriverFailure("device {} gives no OpenGL context (EGL error {:#x}); use --backend cpu",
                        card, eglGetError());
  }
  driver_ = loadDriver(eglGetProcAddress);
}

std::unique_ptr<SharedContext> HeadlessContext::makeShared() const {
  return std::make_unique<SharedEglContext>(display_, context_);
}

// The display stays initialised: EGL shares it within the process, and does not count its users.
HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

}  // namespace spindrift::gl
