#pragma once

#include <algorithm>

#include "cpu/band_queue.hpp"
#include "cpu/host_snapshot.hpp"

namespace spindrift::cpu {

class HostColumns final : public Columns {
 public:
  using Columns::Columns;

  [[nodiscard]] std::uint32_t blocks() const override {
    return static_cast<std::uint32_t>(memory_.size() / sizeof(std::uint32_t) / blockWords());
  }
  void resize(std::uint32_t blocks) override {
    memory_.resize(blocks * blockWords() * sizeof(std::uint32_t));
  }
  void read(std::uint32_t firstBlock, std::span<std::uint32_t> into) const override {
    if (!into.empty()) {
      std::copy_n(words() + firstBlock * blockWords(), into.size(), into.begin());
    }
  }
  void write(std::uint32_t firstBlock, std::span<const std::uint32_t> from) override {
    if (!from.empty()) {
      std::ranges::copy(from, words() + firstBlock * blockWords());
    }
  }
  [[nodiscard]] std::unique_ptr<Snapshot> snapshot(std::int64_t parts) const override {
    if (copy_.use_count() != 1) {
      copy_ = std::make_shared<Pages>();
    }
    copy_->resize(memory_.size());
    std::copy_n(memory_.as<std::byte>(), memory_.size(), copy_->as<std::byte>());
    return std::make_unique<HostSnapshot>(copy_, parts);
  }

  [[nodiscard]] std::uint32_t* words() const { return memory_.as<std::uint32_t>(); }

 private:
  Pages memory_;
  mutable std::shared_ptr<Pages> copy_;  ///< The last snapshot shares it until that has moved out.
};

inline std::uint32_t* wordsIn(const Columns* columns) {
  return columns != nullptr ? static_cast<const HostColumns*>(columns)->words() : nullptr;
}

class HostCanvas final : public Canvas {
 public:
  HostCanvas(Size extent, std::function<void()> beforeFreeing)
      : Canvas(extent), beforeFreeing_(std::move(beforeFreeing)) {
    const int stride = bandingOf(size).stride + canvasMargin;
    memory_.resize(sizeof(std::uint16_t) * (std::size_t{4} * stride * size.height + canvasMargin));
    planes = {memory_.as<std::uint16_t>() + canvasMargin, size.width, size.height, stride, 3};
  }
  ~HostCanvas() override { beforeFreeing_(); }

  CanvasPlanes planes{};

 private:
  std::function<void()> beforeFreeing_;
  Pages memory_;
};

class HostGrid final : public Grid {
 public:
  HostGrid(Size extent, int channels) : Grid(extent) {
    const int stride = bandingOf(size).stride;
    // gatherNearby() reads past the end of a row.
    memory_.resize(sizeof(float) *
                   (static_cast<std::size_t>(channels) * stride * size.height + widestBundle));
    planes = {memory_.as<float>(), size.width, size.height, stride, channels};
  }

  GridPlanes planes{};

 private:
  Pages memory_;
};

class HostPicture final : public Picture {
 public:
  HostPicture(Size extent, int bits) : Picture(extent, bits), image(extent, bits) {}

  const Image& read() override { return image; }
  std::future<Image> request() override {
    std::promise<Image> copy;
    copy.set_value(image);
    return copy.get_future();
  }

  Image image;
};

}  // namespace spindrift::cpu
