#pragma once

#include <string>
#include <string_view>

namespace spindrift {

/// A file's type, detected from its content alone.
struct MediaType {
  std::string mime;
  std::string description;  ///< A few words for an error message.
  bool isText = false;
  std::string xmlRoot{};  ///< The root element's name in lower case, if the file starts as XML.
};

MediaType mediaTypeOf(std::string_view bytes);

}  // namespace spindrift
