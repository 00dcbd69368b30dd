#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace spindrift {

/// A file compiled into the program, named by its path in the source tree.
struct Resource {
  std::string_view name;
  std::string_view bytes;
};

std::span<const Resource> resources();

std::optional<std::string_view> findResource(std::string_view name);
/// Throws if there is no such file.
std::string_view resource(std::string_view name);

}  // namespace spindrift
