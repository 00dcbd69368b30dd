#include "gpu/programs.hpp"

#include <algorithm>

namespace spindrift::gpu {

namespace {

/// This is more than the largest scene uses, so only the programs of earlier edits are evicted.
constexpr std::size_t mostPrograms = 24 * maxLayers;

}  // namespace

Programs::~Programs() {
  closing_ = true;
  glUseProgram(0);  // GL does not delete a program while it is in use.
}

Programs::Entries Programs::build(const std::vector<Variant>& variants) const {
  Entries built;
  for (const Variant& variant : variants) {
    if (!closing_) {
      built[variant.cacheKey()] = {gl::makeProgram(nameOf(variant.shader), shaderSources(variant))};
    }
  }
  return built;
}

void Programs::adopt(Entries built) {
  for (auto& [key, entry] : built) {
    entry.lastUse = ++uses_;
  }
  entries_.merge(built);
  while (entries_.size() > mostPrograms) {
    entries_.erase(std::ranges::min_element(entries_, {},
                                            [](const auto& pair) { return pair.second.lastUse; }));
  }
}

Programs::Entry* Programs::find(const Variant& variant) {
  const auto found = entries_.find(variant.cacheKey());
  if (found == entries_.end()) {
    return nullptr;
  }
  found->second.lastUse = ++uses_;
  return &found->second;
}

bool Programs::prepare(std::vector<Variant> variants) {
  if (building_.valid() &&
      building_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    adopt(building_.get());
  }
  std::erase_if(variants, [this](const Variant& variant) { return find(variant) != nullptr; });
  if (variants.empty() || compiler_ == nullptr) {
    adopt(build(variants));
    return true;
  }
  if (!building_.valid()) {
    building_ = std::async(std::launch::async, [this, missing = std::move(variants)] {
      const gl::CurrentContext current(*compiler_);
      Entries built = build(missing);
      glFinish();  // Another context may use only what is complete.
      return built;
    });
  }
  return false;
}

void Programs::use(const Variant& variant) {
  const Entry* entry = find(variant);
  if (entry == nullptr) {
    adopt(build({variant}));
    entry = &entries_.at(variant.cacheKey());
  }
  glUseProgram(entry->program.id());
}

}  // namespace spindrift::gpu
