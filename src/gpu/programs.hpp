#pragma once

#include <atomic>
#include <future>
#include <map>

#include "gl/context.hpp"
#include "gpu/variant.hpp"

namespace spindrift::gpu {

/// An LRU cache of programs, which are built ahead of time or on first use.
class Programs {
 public:
  /// With a `compiler` context, prepare() builds in the background.
  explicit Programs(gl::SharedContext* compiler = nullptr) : compiler_(compiler) {}
  ~Programs();

  /// Returns whether all of the variants are built. Throws a DriverFailure if one fails to build.
  bool prepare(std::vector<Variant> variants);
  void use(const Variant& variant);

 private:
  using Key = std::vector<int>;
  struct Entry {
    gl::Handle program;
    std::uint64_t lastUse = 0;
  };
  using Entries = std::map<Key, Entry>;

  [[nodiscard]] Entries build(const std::vector<Variant>& variants) const;
  void adopt(Entries built);
  /// Returns null if the variant is not cached, and otherwise marks it as recently used.
  Entry* find(const Variant& variant);

  gl::SharedContext* compiler_;
  Entries entries_;
  std::uint64_t uses_ = 0;
  std::atomic<bool> closing_ = false;
  std::future<Entries> building_;
};

}  // namespace spindrift::gpu
