#pragma once

#include <algorithm>

#include "cpu/band_queue.hpp"

namespace spindrift::cpu {

class HostColumns final : public Columns {
 public:
  HostColumns(int columnCount, Workers& workers) : Columns(columnCount), workers_(workers) {}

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
  /// Most of the time goes to the kernel's clearing of new pages, so the threads share those.
  [[nodiscard]] std::unique_ptr<Snapshot> snapshot(std::int64_t /*parts*/) const override {
    constexpr std::size_t bytesAtOnce = 2 << 20;
    Pages copy(memory_.size());
    workers_.run(static_cast<int>(divideUp(copy.size(), bytesAtOnce)), [&](int task) {
      const std::size_t first = task * bytesAtOnce;
      std::copy_n(memory_.as<std::byte>() + first, std::min(bytesAtOnce, copy.size() - first),
                  copy.as<std::byte>() + first);
    });
    return std::make_unique<Snapshot>(std::move(copy));
  }

  [[nodiscard]] std::uint32_t* words() const { return memory_.as<std::uint32_t>(); }

 private:
  Workers& workers_;
  Pages memory_;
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
  explicit HostGrid(Size extent) : Grid(extent) {
    const int stride = bandingOf(size).stride;
    memory_.resize(sizeof(float) * (std::size_t{3} * stride * size.height + widestBundle));
    planes = {memory_.as<float>(), size.width, size.height, stride, 3};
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
