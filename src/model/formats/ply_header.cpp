#include "model/formats/ply_header.hpp"

#include <charconv>

#include "base/text.hpp"
#include "model/limits.hpp"

namespace spindrift {

namespace {

PlyType plyTypeNamed(std::string_view name) {
  constexpr std::array<std::string_view, 16> names{
      "char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double",
      "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
  const auto index = std::ranges::find(names, name) - names.begin();
  if (index == std::ssize(names)) {
    throw InputError("its header has the unknown type '{}'", printable(name));
  }
  return static_cast<PlyType>(index % 8);
}

PlyProperty plyPropertyOf(std::string_view words) {
  PlyProperty property;
  std::string_view type = takeWord(words);
  if (type == "list") {
    property.lengthType = plyTypeNamed(takeWord(words));
    type = takeWord(words);
  }
  property.type = plyTypeNamed(type);
  property.name = lowerCase(takeWord(words));
  return property;
}

PlyElement plyElementOf(std::string_view words) {
  PlyElement element{lowerCase(takeWord(words))};
  const std::string_view count = takeWord(words);
  const char* end = count.data() + count.size();
  const auto [stop, error] = std::from_chars(count.data(), end, element.count);
  if (error != std::errc() || stop != end) {
    throw InputError("its header has '{}' in place of a count", printable(count));
  }
  return element;
}

std::optional<std::endian> plyByteOrderOf(std::string_view format) {
  if (format == "ascii") {
    return std::nullopt;
  }
  if (format != "binary_little_endian" && format != "binary_big_endian") {
    throw InputError("its header has the unknown format '{}'", printable(format));
  }
  return format == "binary_big_endian" ? std::endian::big : std::endian::little;
}

void requireRoomFor(const PlyHeader& header, std::uint64_t bytes) {
  for (const PlyElement& element : header.elements) {
    std::uint64_t least = 0;
    for (const PlyProperty& property : element.properties) {
      least += header.byteOrder ? bytesOf(property.lengthType.value_or(property.type)) : 1;
    }
    if (least > 0 && element.count > bytes / least) {
      throw InputError("the file ends too soon for its count of '{}', which is {}",
                       printable(element.name), element.count);
    }
    bytes -= element.count * least;
  }
}

}  // namespace

int PlyElement::find(std::initializer_list<std::string_view> names, bool list) const {
  const auto found = std::ranges::find_if(properties, [&](const PlyProperty& property) {
    return property.lengthType.has_value() == list && std::ranges::count(names, property.name) > 0;
  });
  return found == properties.end() ? -1 : static_cast<int>(found - properties.begin());
}

PlyHeader readPlyHeader(ModelInput& input) {
  if (lowerCase(trimmed(input.line().value_or(""))) != "ply") {
    throw InputError("it does not start as a PLY file does");
  }
  PlyHeader header;
  std::size_t length = 0;
  while (std::optional<std::string_view> line = input.line()) {
    requireAtMost(length += line->size() + 1, maxModelLineBytes, "bytes in a header");
    const std::string_view keyword = takeWord(*line);
    if (keyword == "end_header") {
      requireRoomFor(header, input.size());
      return header;
    }
    if (keyword == "format") {
      header.byteOrder = plyByteOrderOf(takeWord(*line));
    } else if (keyword == "element") {
      header.elements.push_back(plyElementOf(*line));
    } else if (keyword == "property" && !header.elements.empty()) {
      header.elements.back().properties.push_back(plyPropertyOf(*line));
    } else if (std::string_view rest = *line; lowerCase(takeWord(rest)) == "texturefile") {
      header.textures.emplace_back(trimmed(rest));
    } else {
      header.comments += lowerCase(*line) + '\n';
    }
  }
  throw InputError("its header has no end");
}

}  // namespace spindrift
