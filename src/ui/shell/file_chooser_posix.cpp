// Linux desktops offer their file choosers over D-Bus, as the XDG desktop portal's FileChooser.

#include <fmt/format.h>
#include <gio/gio.h>

#include <cctype>
#include <map>
#include <thread>

#include "base/stopwatch.hpp"
#include "image/formats/glib.hpp"
#include "image/type/shaped_text.hpp"
#include "ui/shell/file_chooser.hpp"

namespace spindrift::ui {

namespace {

constexpr const char* portalName = "org.freedesktop.portal.Desktop";
constexpr const char* requestInterface = "org.freedesktop.portal.Request";

using Variant = std::unique_ptr<GVariant, decltype(&g_variant_unref)>;
struct Response {
  bool brokeOff = false;  ///< It ended by neither a choice nor Cancel.
  std::optional<std::filesystem::path> path;
};
/// By the object paths of their requests.
using Responses = std::map<std::string, Response>;

/// While it exists, this thread's D-Bus signals wait for dispatch().
class SignalQueue {
 public:
  SignalQueue() { g_main_context_push_thread_default(context_); }
  SignalQueue(const SignalQueue&) = delete;
  SignalQueue& operator=(const SignalQueue&) = delete;
  ~SignalQueue() {
    dispatch();
    g_main_context_pop_thread_default(context_);
    g_main_context_unref(context_);
  }

  void dispatch() const {
    while (g_main_context_iteration(context_, FALSE) != 0) {
    }
  }

 private:
  GMainContext* context_ = g_main_context_new();
};

/// The portal's patterns tell upper from lower case, and cameras write .JPG.
std::string patternOf(std::string_view extension) {
  std::string pattern = "*";
  for (const char letter : extension) {
    pattern += std::isalpha(letter) != 0
                   ? std::string{'[', letter, static_cast<char>(std::toupper(letter)), ']'}
                   : std::string{letter};
  }
  return pattern;
}

GVariant* optionsFor(const FileQuery& query) {
  GVariantBuilder patterns;
  g_variant_builder_init(&patterns, G_VARIANT_TYPE("a(us)"));
  for (const std::string& extension : query.extensions) {
    g_variant_builder_add(&patterns, "(us)", 0U, patternOf(extension).c_str());
  }
  GVariant* filter = g_variant_new("(sa(us))",
                                   query.extensions.size() == 1 ? query.extensions.front().c_str()
                                                                : "Files that Spindrift reads",
                                   &patterns);
  GVariantDict options;
  g_variant_dict_init(&options, nullptr);
  g_variant_dict_insert_value(&options, "filters", g_variant_new_array(nullptr, &filter, 1));
  if (!query.folder.empty()) {
    g_variant_dict_insert_value(&options, "current_folder",
                                g_variant_new_bytestring(query.folder.c_str()));
  }
  if (!query.suggestedName.empty()) {
    g_variant_dict_insert(&options, "current_name", "s",
                          utf8Of(codePointsOf(query.suggestedName)).c_str());
  }
  return g_variant_dict_end(&options);
}

void onResponse(GDBusConnection* /*bus*/, const char* /*sender*/, const char* request,
                const char* /*interface*/, const char* /*signal*/, GVariant* arguments,
                void* responses) {
  Response& response = (*static_cast<Responses*>(responses))[request];
  if (g_variant_is_of_type(arguments, G_VARIANT_TYPE("(ua{sv})")) == 0) {
    return;
  }
  guint32 code = 0;
  g_variant_get_child(arguments, 0, "u", &code);
  response.brokeOff = code > 1;
  const Variant results(g_variant_get_child_value(arguments, 1), g_variant_unref);
  const Variant uris(g_variant_lookup_value(results.get(), "uris", G_VARIANT_TYPE("as")),
                     g_variant_unref);
  if (code == 0 && uris && g_variant_n_children(uris.get()) > 0) {
    const char* uri = nullptr;
    g_variant_get_child(uris.get(), 0, "&s", &uri);
    if (const GlibText path{g_filename_from_uri(uri, nullptr, nullptr)}) {
      response.path = path.get();
    }
  }
}

}  // namespace

FileAnswer chooseOnDesktop(const FileQuery& query, std::uintptr_t parent,
                           const std::atomic<bool>& stop) {
  constexpr int patienceMilliseconds = 5000;
  Responses responses;
  const SignalQueue signals;
  const GlibText address(g_dbus_address_get_for_bus_sync(G_BUS_TYPE_SESSION, nullptr, nullptr));
  // The portal closes its chooser when this connection ends, as it does at a stop.
  const auto flags =
      static_cast<GDBusConnectionFlags>(G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                        G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION);
  const GlibPointer<GDBusConnection> bus(
      address
          ? g_dbus_connection_new_for_address_sync(address.get(), flags, nullptr, nullptr, nullptr)
          : nullptr);
  if (!bus) {
    return {};
  }
  const guint subscription = g_dbus_connection_signal_subscribe(
      bus.get(), portalName, requestInterface, "Response", nullptr, nullptr,
      G_DBUS_SIGNAL_FLAGS_NONE, onResponse, &responses, nullptr);
  const std::string window = parent != 0 ? fmt::format("x11:{:x}", parent) : "";
  const Variant reply(
      g_dbus_connection_call_sync(
          bus.get(), portalName, "/org/freedesktop/portal/desktop",
          "org.freedesktop.portal.FileChooser",
          query.suggestedName.empty() ? "OpenFile" : "SaveFile",
          g_variant_new("(ss@a{sv})", window.c_str(), query.title.c_str(), optionsFor(query)),
          G_VARIANT_TYPE("(o)"), G_DBUS_CALL_FLAGS_NONE, patienceMilliseconds, nullptr, nullptr),
      g_variant_unref);
  const char* request = "";
  if (reply) {
    g_variant_get(reply.get(), "(&o)", &request);
  }
  const Stopwatch shown;
  while (reply && !stop && !responses.contains(request)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    signals.dispatch();
  }
  g_dbus_connection_signal_unsubscribe(bus.get(), subscription);
  g_dbus_connection_close_sync(bus.get(), nullptr, nullptr);
  // A chooser that is closed by its title bar breaks off too, but not within a second.
  const bool failed = !reply || (responses[request].brokeOff && shown.seconds() < 1);
  return {!failed, responses[request].path};
}

}  // namespace spindrift::ui
