#pragma once

#include "sim/device.hpp"

namespace spindrift {

/// One scene's trails and picture on a device, and the order of the passes that make its frames.
class DeviceBackend final : public Backend {
 public:
  /// Backends that share a device must be used from one thread.
  explicit DeviceBackend(std::shared_ptr<Device> device) : device_(std::move(device)) {}

  [[nodiscard]] std::string_view name() const override { return device_->name(); }
  [[nodiscard]] std::string device() const override { return device_->description(); }
  [[nodiscard]] std::uint64_t freeMemory() const override { return device_->freeMemory(); }
  [[nodiscard]] std::uint64_t pictureBytes(Size size) const override;

  std::unique_ptr<Pool> makePool() override;
  std::unique_ptr<Columns> makeCells() override { return device_->makeCells(); }
  std::unique_ptr<Backend> makeSibling() override {
    return std::make_unique<DeviceBackend>(device_);
  }
  void resetPicture(Size size) override;

  void advanceFields(const FieldsPlan& plan) override;
  void step(const LayerPass& layer) override { stepAll({&layer, 1}); }
  void stepAll(std::span<const LayerPass> layers) override;
  void draw(const PicturePlan& plan) override;
  void develop(const kernel::Finish& finish) override;

  /// The finished picture, where the device keeps it.
  [[nodiscard]] Picture& developed() const;
  const Image& picture() override { return developed().read(); }
  std::future<Image> requestPicture() override { return developed().request(); }
  Image light() override { return plate_ ? device_->read(*plate_) : device_->read(*drawn_); }
  Image spreadGlow(const kernel::Finish& finish, const Image& cells) override;

  bool prepare(std::span<const LayerPlan> plans) override { return device_->prepare(plans); }
  void stopWhen(const std::atomic<bool>* stop) override { device_->stopWhen(stop); }
  void wait() override { device_->wait(); }
  PassTimes takeTimes() override { return device_->takeTimes(); }

 private:
  void paint(std::span<const LayerPass> layers, Canvas& canvas);
  void expose(std::span<const LayerPass> layers);
  Grid& firstGlowLevel(Size size);
  void spreadGlow(const kernel::Finish& finish);

  std::shared_ptr<Device> device_;
  // The ping-pong pair. A tick draws over the faded trail in the other, and the two swap.
  std::unique_ptr<Canvas> trail_;
  std::unique_ptr<Canvas> other_;
  Canvas* drawn_ = nullptr;
  std::unique_ptr<Grid> plate_;
  std::array<std::unique_ptr<Grid>, kernel::glowLevels> glow_;
  std::unique_ptr<Picture> picture_;
};

}  // namespace spindrift
