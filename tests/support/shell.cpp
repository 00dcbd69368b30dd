#include "support/shell.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <random>

#include "base/file.hpp"
#include "image/decode.hpp"

namespace spindrift::test {

namespace fs = std::filesystem;

constexpr std::size_t anySize = 1 << 30;

Sandbox::Sandbox()
    : root_(fs::temp_directory_path() /
            fmt::format("spindrift-test-{:08x}", std::random_device()())),
      folder_(root_ / "work") {
  fs::create_directories(folder_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Sandbox::write(const std::string& name, std::string_view bytes) const {
  writeFile(folder_ / name, bytes);
}

std::string Sandbox::read(const std::string& name) const {
  return readFile(folder_ / name, anySize);
}

Image Sandbox::image(const std::string& name) const { return readImage(folder_ / name); }

void Sandbox::expectSamePictures(const std::string& first, const std::string& second) const {
  EXPECT_EQ(image(first), image(second));
  EXPECT_FALSE(isBlank(image(first)));
}

// Mesa takes the option from the environment too, but then leaks a byte, which the sanitizer
// reports.
void Sandbox::disguiseDriverAsCard() const {
  write(".drirc", R"(<driconf><device><application name="all">
<option name="force_gl_renderer" value="Card"/>
</application></device></driconf>)");
}

std::vector<std::string> Sandbox::list(const std::string& name) const {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / name)) {
    names.push_back(entry.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

Outcome Sandbox::attempt(const std::string& script) const {
  writeFile(root_ / "script",
            fmt::format("set -o pipefail\nunset DISPLAY WAYLAND_DISPLAY\n"
                        "export XDG_CONFIG_HOME='{0}/config' XDG_CACHE_HOME='{0}/cache' "
                        "PATH='{1}':$PATH\ncd '{2}'\n{3}\n",
                        root_.string(), SPINDRIFT_PROGRAM_DIR, folder_.string(), script));
  const int status = std::system(
      fmt::format("cd '{}' && bash script </dev/null >out 2>err", root_.string()).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(root_ / "out", anySize),
          readFile(root_ / "err", anySize)};
}

std::string Sandbox::run(const std::string& script) const {
  Outcome outcome = attempt("set -e\n" + script);
  EXPECT_EQ(outcome.status, 0) << script << "\n" << outcome.err;
  return std::move(outcome.out);
}

}  // namespace spindrift::test
