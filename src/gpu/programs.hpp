#pragma once

#include <atomic>
#include <future>
#include <map>

#include "gl/context.hpp"
#include "gpu/variant.hpp"

namespace spindrift::gpu {

/// Builds each variant's program, ahead of time or when it is first used, and keeps the most
/// recent.
class Programs {
 public:
  /// With a context to do it on, prepare() builds in the background.
  explicit Programs(gl::SharedContext* compiler = nullptr) : compiler_(compiler) {}
  ~Programs();

  /// Returns whether all are built. A DriverFailure if one cannot be.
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
  /// Marks a variant as wanted, if it is there.
  Entry* find(const Variant& variant);

  gl::SharedContext* compiler_;
  Entries entries_;
  std::uint64_t uses_ = 0;
  std::atomic<bool> closing_ = false;
  std::future<Entries> building_;
};

}  // namespace spindrift::gpu
