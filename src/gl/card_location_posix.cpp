#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "gl/card_location.hpp"

namespace spindrift::gl {

namespace {

namespace fs = std::filesystem;

std::string firstWordOf(const fs::path& file) {
  std::string word;
  std::ifstream(file) >> word;
  return word;
}

}  // namespace

CardLocation locationOf(const std::string& deviceFile) {
  std::error_code unknown;
  const fs::path card =
      fs::canonical("/sys/class/drm" / fs::path(deviceFile).filename() / "device", unknown);
  if (deviceFile.empty() || unknown) {
    return {};
  }
  return {card.filename(), isDiscreteAt(card.string(), firstWordOf(card / "vendor")),
          firstWordOf(card / "boot_vga") == "1"};
}

Offload::Offload(const Card& card) {
  // What the user has already set wins.
  const auto suggest = [this](const char* name, const std::string& value) {
    if (std::getenv(name) == nullptr) {
      setenv(name, value.c_str(), 0);
      variables_.push_back(name);
    }
  };
  if (!card.driver || card.location.drivesScreen) {
    return;
  }
  if (card.driver->software) {
    suggest("LIBGL_ALWAYS_SOFTWARE", "1");
  } else if (card.driver->vendor.starts_with("NVIDIA")) {
    suggest("__NV_PRIME_RENDER_OFFLOAD", "1");
    suggest("__GLX_VENDOR_LIBRARY_NAME", "nvidia");
  } else if (std::string address = card.location.address; !address.empty()) {
    std::ranges::replace_if(
        address, [](char c) { return c == ':' || c == '.'; }, '_');
    suggest("DRI_PRIME", "pci-" + address);
  }
}

Offload::~Offload() {
  for (const char* name : variables_) {
    unsetenv(name);
  }
}

}  // namespace spindrift::gl
