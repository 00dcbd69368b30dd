#include "gpu/programs.hpp"

#include <algorithm>

namespace spindrift::gpu {

namespace {

/// More than one frame of the largest scene uses, so that only past edits are dropped.
constexpr std::size_t mostPrograms = 8 * maxLayers;

}  // namespace

void Programs::use(const Variant& variant) {
  auto found = entries_.find(variant);
  if (found == entries_.end()) {
    if (entries_.size() == mostPrograms) {
      entries_.erase(std::min_element(
          entries_.begin(), entries_.end(),
          [](const auto& a, const auto& b) { return a.second.lastUse < b.second.lastUse; }));
    }
    found =
        entries_
            .emplace(variant, Entry{gl::makeProgram(nameOf(variant.pass), shaderSources(variant))})
            .first;
  }
  found->second.lastUse = ++uses_;
  glUseProgram(found->second.program.id());
}

void Programs::fill(const gl::Target& target, const Variant& variant) {
  use(variant);
  fill(target);
}

void Programs::fill(const gl::Target& target) {
  target.drawInto();
  glBindVertexArray(noVertices_.id());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace spindrift::gpu
