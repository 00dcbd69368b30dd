#include "base/resources.hpp"

#include "base/error.hpp"

namespace spindrift {

std::optional<std::string_view> findResource(std::string_view name) {
  for (const Resource& candidate : resources()) {
    if (candidate.name == name) {
      return candidate.bytes;
    }
  }
  return std::nullopt;
}

std::string_view resource(std::string_view name) {
  if (const std::optional<std::string_view> bytes = findResource(name)) {
    return *bytes;
  }
  throw Failure("no built-in file is named {}", name);
}

}  // namespace spindrift
