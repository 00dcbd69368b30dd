// What is typed into a box or a flag, or pasted into the window.

#include "export/paper.hpp"
#include "export/sinks.hpp"
#include "fuzz.hpp"
#include "scene/colors.hpp"
#include "scene/fragment.hpp"
#include "ui/core/arithmetic.hpp"

namespace spindrift::fuzz {

namespace {

void readAsAnything(const std::string& text) {
  for (const char* unit : {"", "s", "×"}) {
    ui::evaluate(text, unit);
  }
  parseColor(text);
  if (const std::optional<FrameRate> rate = parseFrameRate(text); rate && rate->frameAt(1000) < 1) {
    std::abort();
  }
  if (const std::optional<NumberedName> name = NumberedName::parse(text);
      name && name->with(1) == name->with(2)) {
    std::abort();
  }
  try {
    if (const std::optional<PaperSize> paper = parsePaperSize(text)) {
      pixelsOf(*paper, maxDpi, {16, 9});
    }
    parseFragment(text, anyImage);
  } catch (const InputError&) {
    // Input may be refused.
  }
}

}  // namespace

}  // namespace spindrift::fuzz

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  spindrift::fuzz::readAsAnything({data, size});
  return 0;
}
