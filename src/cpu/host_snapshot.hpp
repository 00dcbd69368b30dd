#pragma once

#include <algorithm>

#include "base/system.hpp"
#include "sim/device.hpp"

namespace spindrift::cpu {

/// New memory is slow to touch for the first time. So a snapshot starts as a copy in memory that is
/// used again each time, and moves from there to its own in parts.
class HostSnapshot final : public Snapshot {
 public:
  HostSnapshot(std::shared_ptr<const Pages> copy, std::int64_t parts)
      : copy_(std::move(copy)), partWords_(divideUp<std::size_t>(wordCount(), parts)) {
    words_.reserve(wordCount());
  }

  bool advance() override {
    if (copy_) {
      const std::uint32_t* next = copy_->as<std::uint32_t>() + words_.size();
      words_.insert(words_.end(), next, next + std::min(partWords_, wordCount() - words_.size()));
      if (words_.size() == wordCount()) {
        copy_.reset();
      }
    }
    return copy_ != nullptr;
  }

 private:
  [[nodiscard]] std::size_t wordCount() const { return copy_->size() / sizeof(std::uint32_t); }

  std::shared_ptr<const Pages> copy_;
  std::size_t partWords_;
};

}  // namespace spindrift::cpu
