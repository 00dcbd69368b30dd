// The desktop's file chooser, against a stand-in for the portal on a D-Bus of the test's own.

#include <gio/gio.h>

#include <mutex>
#include <thread>

#include "base/process.hpp"
#include "support/workbench.hpp"
#include "ui/shell/file_chooser.hpp"

namespace spindrift::test {
namespace {

/// A bus that starts no services.
class PrivateBus {
 public:
  explicit PrivateBus(const Sandbox& box) {
    const std::string address = "unix:path=" + (box / "bus").string();
    box.write("bus.conf", fmt::format(R"(<busconfig><type>session</type><listen>{}</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>)",
                                      address));
    daemon_.emplace(std::vector<std::string>{"dbus-daemon", "--nofork", "--print-address",
                                             "--config-file", (box / "bus.conf").string()},
                    Process::Flow::fromChild);
    std::array<std::byte, 1> ready{};
    EXPECT_EQ(daemon_->read(ready), 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", address.c_str(), 1);
  }

 private:
  std::optional<Process> daemon_;
};

/// Answers each call as a user who picks `uri` would, or with none as one who cancels. With the
/// `uri` "broken", it fails as a portal without a working chooser does.
class FakePortal {
 public:
  FakePortal() {
    bus_ = g_dbus_connection_new_for_address_sync(
        std::getenv("DBUS_SESSION_BUS_ADDRESS"),
        static_cast<GDBusConnectionFlags>(G_DBUS_CONNECTION_FLAGS_AUTHENTICATION_CLIENT |
                                          G_DBUS_CONNECTION_FLAGS_MESSAGE_BUS_CONNECTION),
        nullptr, nullptr, nullptr);
    g_dbus_connection_add_filter(bus_, onMessage, this, nullptr);
    g_variant_unref(g_dbus_connection_call_sync(
        bus_, "org.freedesktop.DBus", "/", "org.freedesktop.DBus", "RequestName",
        g_variant_new("(su)", "org.freedesktop.portal.Desktop", 0U), nullptr,
        G_DBUS_CALL_FLAGS_NONE, -1, nullptr, nullptr));
  }
  FakePortal(const FakePortal&) = delete;
  FakePortal& operator=(const FakePortal&) = delete;
  ~FakePortal() {
    g_dbus_connection_close_sync(bus_, nullptr, nullptr);
    g_object_unref(bus_);
  }

  void willPick(const std::string& uri) {
    const std::scoped_lock held(mutex_);
    uri_ = uri;
  }
  std::string lastCall() {
    const std::scoped_lock held(mutex_);
    return lastCall_;
  }

 private:
  static GDBusMessage* onMessage(GDBusConnection* bus, GDBusMessage* call, gboolean incoming,
                                 void* self) {
    if (incoming == 0 || g_dbus_message_get_message_type(call) != G_DBUS_MESSAGE_TYPE_METHOD_CALL) {
      return call;
    }
    FakePortal& portal = *static_cast<FakePortal*>(self);
    const std::scoped_lock held(portal.mutex_);
    char* arguments = g_variant_print(g_dbus_message_get_body(call), FALSE);
    portal.lastCall_ = fmt::format("{}.{}{}", g_dbus_message_get_interface(call),
                                   g_dbus_message_get_member(call), arguments);
    g_free(arguments);
    GDBusMessage* reply = g_dbus_message_new_method_reply(call);
    g_dbus_message_set_body(reply, g_variant_new("(o)", "/request"));
    g_dbus_connection_send_message(bus, reply, G_DBUS_SEND_MESSAGE_FLAGS_NONE, nullptr, nullptr);
    g_dbus_connection_emit_signal(bus, g_dbus_message_get_sender(call), "/request",
                                  "org.freedesktop.portal.Request", "Response",
                                  g_variant_new_parsed("(%u, {'uris': <[%s]>})",
                                                       portal.uri_.empty()       ? 1U
                                                       : portal.uri_ == "broken" ? 2U
                                                                                 : 0U,
                                                       portal.uri_.c_str()),
                                  nullptr);
    g_object_unref(reply);
    g_object_unref(call);
    return nullptr;
  }

  GDBusConnection* bus_;
  std::mutex mutex_;
  std::string uri_;
  std::string lastCall_;
};

struct DesktopChooser : testing::Test, Workbench {
  PrivateBus bus{box};

  DesktopChooser() : Workbench("seed = 5") {
    press("Space");
    workspace().desktop.chooseFile = [](const ui::FileQuery& query, const std::atomic<bool>& stop) {
      return ui::chooseOnDesktop(query, 0x2a, stop);
    };
  }

  void choose(const char* keys) {
    press(keys);
    advanceUntil([&] { return !std::get_if<ui::FileRequest>(workspace().dialog().get()); });
    idle();
  }
};

TEST_F(DesktopChooser, OpensAndSavesWhatThePortalAnswers) {
  FakePortal portal;
  box.write("é 1.toml", "seed = 7");
  choose("Ctrl+O");
  EXPECT_EQ(scene().seed, 5);
  portal.willPick("file://" + (box / "%C3%A9%201.toml").string());
  choose("Ctrl+O");
  EXPECT_THAT(portal.lastCall(),
              testing::AllOf(HasSubstr("org.freedesktop.portal.FileChooser.OpenFile('x11:2a'"),
                             HasSubstr("*.[jJ][pP][gG]")));
  EXPECT_EQ(scene().seed, 7);
  portal.willPick("file://" + (box / "copy").string());
  choose("Ctrl+Shift+S");
  EXPECT_THAT(portal.lastCall(),
              testing::AllOf(HasSubstr("SaveFile"), HasSubstr("'current_name': <'é 1.toml'>")));
  EXPECT_EQ(readScene(box / "copy.toml").seed, 7);
}

TEST_F(DesktopChooser, AsksBeforeReplacingWhatThePortalCouldNotAskAbout) {
  FakePortal portal;
  box.write("mine.toml", "seed = 9");
  portal.willPick("file://" + (box / "mine").string());
  choose("Ctrl+Shift+S");
  EXPECT_EQ(box.read("mine.toml"), "seed = 9");
  click("Replace it?/Replace");
  EXPECT_EQ(readScene(box / "mine.toml").seed, 5);
}

TEST_F(DesktopChooser, GivesWayToTheBuiltInOneIfThePortalFails) {
  FakePortal portal;
  portal.willPick("broken");
  press("Ctrl+Shift+S");
  advanceUntil([&] { return has("Save the scene/name") || !workspace().dialog(); });
  EXPECT_TRUE(has("Save the scene/name"));
}

TEST_F(DesktopChooser, GivesWayToTheBuiltInOneWhereThereIsNoPortal) {
  press("Ctrl+Shift+S");
  advanceUntil([&] { return has("Save the scene/name"); });
  idle();
  type("plain");
  press("Enter");
  EXPECT_EQ(readScene(box / "plain.toml").seed, 5);
}

}  // namespace
}  // namespace spindrift::test
