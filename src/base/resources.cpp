#include "base/resources.hpp"

#include "base/error.hpp"

namespace spindrift {

std::string_view resource(std::string_view name) {
  for (const Resource& candidate : resources()) {
    if (candidate.name == name) {
      return candidate.bytes;
    }
  }
  throw Failure("no built-in file is named {}", name);
}

}  // namespace spindrift
