#pragma once

#include "base/error.hpp"
#include "model/builder.hpp"
#include "model/companions.hpp"
#include "model/input.hpp"

namespace spindrift {

// Each reader throws an InputError that does not name the file.

Model readGltf(ModelInput& input, Companions& companions);
Model readObj(ModelInput& input, Companions& companions);
Model readPly(ModelInput& input, Companions& companions);
Model readStl(ModelInput& input, Companions& companions);
Model readPointTable(ModelInput& input, Companions& companions);

/// Whether a file of this size, which starts with these bytes, is certainly an STL file.
bool isStl(std::string_view start, std::uint64_t size);

/// Calls `read` with each remaining line, and adds the line's number to its errors.
template <class Read>
void forEachLine(ModelInput& input, const Read& read) {
  while (const std::optional<std::string_view> line = input.line()) {
    try {
      read(*line);
    } catch (const InputError& error) {
      throw InputError("line {}: {}", input.lineNumber(), error.what());
    }
  }
}

}  // namespace spindrift
