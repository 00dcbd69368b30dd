#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <string>

namespace {

/// Keeps the tests, and the programs that they start, apart from the machine's sound servers, file
/// chooser, fonts and locale.
void isolateEnvironment() {
  setenv("PULSE_SERVER", "unix:/nonexistent", 1);
  setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
  setenv("JACK_DEFAULT_SERVER", "spindrift-tests-none", 1);
  setenv("FONTCONFIG_FILE", SPINDRIFT_PROGRAM_DIR "/tests/fonts.conf", 1);
  setenv("LC_ALL", "C.UTF-8", 1);
  for (const char* name : {"LANGUAGE", "FC_LANG", "PANGO_LANGUAGE", "FONTCONFIG_SYSROOT"}) {
    unsetenv(name);
  }
}

/// Tests share a process, so this undoes what each one changes in the environment.
class EnvironmentRestorer : public testing::EmptyTestEventListener {
  using Variables = std::map<std::string, std::string>;

  static Variables current() {
    Variables variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
      const std::string text = *entry;
      variables[text.substr(0, text.find('='))] = text.substr(text.find('=') + 1);
    }
    return variables;
  }

  void OnTestEnd(const testing::TestInfo& /*test*/) override {
    for (const auto& [name, value] : current()) {
      if (!saved_.contains(name)) {
        unsetenv(name.c_str());
      }
    }
    for (const auto& [name, value] : saved_) {
      setenv(name.c_str(), value.c_str(), 1);
    }
  }

  Variables saved_ = current();
};

}  // namespace

int main(int argc, char** argv) {
  isolateEnvironment();
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new EnvironmentRestorer);
  return RUN_ALL_TESTS();
}
