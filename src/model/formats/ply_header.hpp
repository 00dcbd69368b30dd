#pragma once

#include <bit>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "model/input.hpp"

namespace spindrift {

enum class PlyType { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

constexpr std::size_t bytesOf(PlyType type) {
  return std::array<std::size_t, 8>{1, 1, 2, 2, 4, 4, 4, 8}[static_cast<int>(type)];
}

struct PlyProperty {
  std::string name;
  PlyType type{};
  std::optional<PlyType> lengthType{};  ///< Only a list has one.
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties{};

  /// The index of the first property that has one of the names, or -1.
  [[nodiscard]] int find(std::initializer_list<std::string_view> names, bool list = false) const;
};

struct PlyHeader {
  std::optional<std::endian> byteOrder;  ///< Absent in ASCII.
  std::vector<PlyElement> elements;
  std::string comments;  ///< In lower case.
  std::vector<std::string> textures;
};

/// Also checks that the file is long enough for the counts in its header.
PlyHeader readPlyHeader(ModelInput& input);

}  // namespace spindrift
