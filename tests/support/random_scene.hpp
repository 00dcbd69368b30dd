#pragma once

#include "scene/scene.hpp"

namespace spindrift::test {

/// Numbers near their defaults, or at the very ends of their ranges.
enum class Values { moderate, extreme };

/// A small scene of up to four layers, with every key and value form drawn at random.
Scene randomScene(std::uint32_t seed, Values values);

}  // namespace spindrift::test
