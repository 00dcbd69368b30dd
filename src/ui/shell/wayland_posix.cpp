#include <unistd.h>

#include <cstdio>
#include <string_view>
#include <thread>

#include "base/stopwatch.hpp"
#include "ui/shell/wayland.hpp"

namespace spindrift::ui {

namespace {

/// The compositor's factories. What they make sends its events to a queue that is not GLFW's.
struct WaylandGlobals {
  WaylandObject<wl_event_queue> queue;
  WaylandObject<wl_compositor> compositor{nullptr, wl_compositor_destroy};
  WaylandObject<wl_subcompositor> subcompositor{nullptr, wl_subcompositor_destroy};
  WaylandObject<wl_shm> memory{nullptr, wl_shm_destroy};

  explicit WaylandGlobals(wl_display* display)
      : queue(wl_display_create_queue(display), wl_event_queue_destroy) {
    static constexpr wl_registry_listener listener{
        onGlobal, [](void* /*self*/, wl_registry* /*registry*/, std::uint32_t /*name*/) {}};
    const WaylandObject<void> wrapper{wl_proxy_create_wrapper(display), wl_proxy_wrapper_destroy};
    wl_proxy_set_queue(static_cast<wl_proxy*>(wrapper.get()), queue.get());
    const WaylandObject<wl_registry> registry{
        wl_display_get_registry(static_cast<wl_display*>(wrapper.get())), wl_registry_destroy};
    wl_registry_add_listener(registry.get(), &listener, this);
    wl_display_roundtrip_queue(display, queue.get());
  }

  static void onGlobal(void* self, wl_registry* registry, std::uint32_t name, const char* kind,
                       std::uint32_t /*version*/) {
    const auto bind = [&](auto& object, const wl_interface& wanted) {
      if (std::string_view(kind) == wanted.name) {
        object.reset(
            static_cast<decltype(object.get())>(wl_registry_bind(registry, name, &wanted, 1)));
      }
    };
    auto& globals = *static_cast<WaylandGlobals*>(self);
    bind(globals.compositor, wl_compositor_interface);
    bind(globals.subcompositor, wl_subcompositor_interface);
    bind(globals.memory, wl_shm_interface);
  }
};

/// Null if there is no room for a temporary file.
WaylandObject<wl_buffer> transparentPixel(wl_shm* memory) {
  constexpr int bytes = 4;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file || ftruncate(fileno(file.get()), bytes) != 0) {
    return {nullptr, wl_buffer_destroy};
  }
  const WaylandObject<wl_shm_pool> pool{wl_shm_create_pool(memory, fileno(file.get()), bytes),
                                        wl_shm_pool_destroy};
  return {wl_shm_pool_create_buffer(pool.get(), 0, 1, 1, bytes, WL_SHM_FORMAT_ARGB8888),
          wl_buffer_destroy};
}

}  // namespace

/// A surface is told which outputs it enters, but GLFW keeps that to itself. So this lays a
/// transparent pixel on the point for a moment, and listens to what that one is told.
std::set<const wl_output*> outputsAt(wl_display* display, wl_surface* surface, glm::ivec2 point) {
  using Outputs = std::set<const wl_output*>;
  constexpr double longestWait = 0.25;
  static constexpr wl_surface_listener listener{
      [](void* all, wl_surface*, wl_output* output) { static_cast<Outputs*>(all)->insert(output); },
      [](void* all, wl_surface*, wl_output* output) { static_cast<Outputs*>(all)->erase(output); }};
  Outputs outputs;
  const WaylandGlobals globals(display);
  if (!globals.subcompositor) {
    return outputs;
  }
  const WaylandObject<wl_buffer> pixel = transparentPixel(globals.memory.get());
  const WaylandObject<wl_surface> probe{wl_compositor_create_surface(globals.compositor.get()),
                                        wl_surface_destroy};
  wl_surface_add_listener(probe.get(), &listener, &outputs);
  const WaylandObject<wl_subsurface> child{
      wl_subcompositor_get_subsurface(globals.subcompositor.get(), probe.get(), surface),
      wl_subsurface_destroy};
  wl_subsurface_set_position(child.get(), point.x, point.y);
  wl_surface_attach(probe.get(), pixel.get(), 0, 0);
  wl_surface_damage(probe.get(), 0, 0, 1, 1);
  wl_surface_commit(probe.get());
  wl_surface_commit(surface);
  for (const Stopwatch watch; outputs.empty() && watch.seconds() < longestWait;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    wl_display_roundtrip_queue(display, globals.queue.get());
  }
  return outputs;
}

}  // namespace spindrift::ui
