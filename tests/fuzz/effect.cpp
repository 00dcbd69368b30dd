#include "fuzz.hpp"
#include "import/effect_import.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  return spindrift::fuzz::check([&] {
    std::vector<std::string> warnings;
    return importEffect(spindrift::EffectFile({data, size}, "/nonexistent/effect"), {}, warnings);
  });
}
