#pragma once

#include <string>
#include <string_view>

namespace spindrift {

/// What a file holds, judged by its bytes alone.
struct MediaType {
  std::string mime;
  std::string description;  ///< In a few words, for a message.
  bool isText = false;
  std::string xmlRoot{};  ///< In lower case, if it is XML or starts as such.
};

MediaType mediaTypeOf(std::string_view bytes);

}  // namespace spindrift
