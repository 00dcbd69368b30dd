#include "export/prores.hpp"

#include <fstream>
#include <string>

namespace spindrift {

void correctProResVersion(const std::filesystem::path& file) {
  // A frame starts with its size (4 bytes), "icpf", its header's size (2), its version (2) and the
  // encoder's name (4). Sound lies between the frames.
  constexpr std::size_t startBytes = 16;
  std::fstream stream(file, std::ios::binary | std::ios::in | std::ios::out);
  std::string buffer(1 << 14, '\0');
  for (std::streamoff offset = 0;;) {
    stream.clear();
    stream.seekg(offset).read(buffer.data(), std::ssize(buffer));
    const std::string_view bytes(buffer.data(), stream.gcount());
    if (bytes.size() < startBytes) {
      return;
    }
    if (bytes.substr(4, 4) == "icpf" && bytes.substr(12, 4) == "apl0") {
      stream.clear();
      stream.seekp(offset + 11).put(1);
      std::uint32_t size = 0;
      for (const char byte : bytes.substr(0, 4)) {
        size = size << 8 | static_cast<std::uint8_t>(byte);
      }
      offset += std::max<std::streamoff>(size, startBytes);
    } else {
      offset += static_cast<std::streamoff>(std::min(bytes.find("icpf", 5), bytes.size() - 3) - 4);
    }
  }
}

}  // namespace spindrift
