#include <cmath>
#include <cstdlib>

#include "live/osc_input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  std::vector<char> packet(data, data + size);
  for (const spindrift::OscMessage& message : spindrift::messagesIn(packet)) {
    if (!message.address.starts_with('/') || !std::isfinite(message.value.value_or(0))) {
      std::abort();
    }
  }
  return 0;
}
