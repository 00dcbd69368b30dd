// Two scenes with a form feed between them. The first is patched into the second.

#include "scene/patch.hpp"

#include <cstdlib>

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace spindrift;  // NOLINT(google-build-using-namespace)
  const std::string_view input(data, size);
  const std::string text(input.substr(0, input.find('\f')));
  const auto name = [](const auto& /*image*/) { return "image.png"; };
  try {
    const Scene own = parseScene(text, "first", fuzz::anyImage);
    if (patchedText(text, own, name, name) != text) {
      std::abort();
    }
    patchedText(text,
                parseScene(input.substr(std::min(text.size() + 1, size)), "second", fuzz::anyImage),
                name, name);
  } catch (const InputError&) {
    // Input may be refused.
  }
  return 0;
}
