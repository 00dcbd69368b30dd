#pragma once

#include "cpu/band_queue.hpp"
#include "sim/device.hpp"

// What the CPU device makes.
namespace spindrift::cpu {

class HostColumns final : public Columns {
 public:
  using Columns::Columns;

  [[nodiscard]] std::uint32_t blocks() const override {
    return static_cast<std::uint32_t>(memory_.size() / sizeof(std::uint32_t) / blockWords());
  }
  void resize(std::uint32_t blocks) override;
  void read(std::uint32_t firstBlock, std::span<std::uint32_t> into) const override;
  void write(std::uint32_t firstBlock, std::span<const std::uint32_t> from) override;

  [[nodiscard]] std::uint32_t* words() const { return memory_.as<std::uint32_t>(); }

 private:
  Pages memory_;
};

/// Null for null.
inline std::uint32_t* wordsIn(const Columns* columns) {
  return columns != nullptr ? static_cast<const HostColumns*>(columns)->words() : nullptr;
}

class HostCanvas final : public Canvas {
 public:
  HostCanvas(Size extent, std::function<void()> beforeFreeing);
  ~HostCanvas() override { beforeFreeing_(); }

  CanvasPlanes planes{};

 private:
  std::function<void()> beforeFreeing_;
  Pages memory_;
};

class HostGrid final : public Grid {
 public:
  explicit HostGrid(Size extent);

  GridPlanes planes{};

 private:
  Pages memory_;
};

class HostPicture final : public Picture {
 public:
  HostPicture(Size extent, int bits) : Picture(extent, bits), image(extent, bits) {}

  const Image& read() override { return image; }
  std::future<Image> request() override;

  Image image;
};

}  // namespace spindrift::cpu
