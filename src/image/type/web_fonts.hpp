#pragma once

#include <filesystem>
#include <vector>

namespace spindrift {

/// The files from which Pango can read the fonts in `file`. That is the file itself, unless it
/// holds WOFF or WOFF2. Those are unpacked into temporary files, which last until the program ends.
/// Throws an InputError if a web font is past the limit, and gives no file if it is damaged.
std::vector<std::filesystem::path> unpackedFonts(const std::filesystem::path& file);

}  // namespace spindrift
