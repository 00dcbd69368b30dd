#include "gpu/gpu_backend.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "gpu/layer_passes.hpp"
#include "gpu/stage_timer.hpp"

namespace spindrift {

namespace gpu {

namespace {

/// Within the 65,535 work groups and the 2 GiB that drivers can be trusted with.
constexpr std::int64_t mostChunkSlots = 1 << 23;

/// The window's panel shares the context, and leaves its own state behind.
void resetPipeline() {
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_DITHER);
}

class GlBackend final : public GpuBackend {
 public:
  GlBackend(gl::Driver driver, std::uint32_t chunkSlots, std::optional<bool> readsAhead)
      : driver_(std::move(driver)), chunkSlots_(chunkSlots), layers_(programs_, readsAhead) {}

  [[nodiscard]] std::string_view name() const override { return "gpu"; }
  [[nodiscard]] std::string device() const override { return driver_.renderer; }
  [[nodiscard]] std::uint64_t freeMemory() const override { return gl::freeDeviceMemory(driver_); }

  [[nodiscard]] std::uint64_t pictureBytes(Size size) const override {
    constexpr std::uint64_t threeCanvasesAndOutput = 4 * 8;
    return size.area() * threeCanvasesAndOutput + LayerPasses::bytesFor(size);
  }

  std::unique_ptr<Pool> makePool() override { return std::make_unique<ChunkPool>(chunkSlots_); }

  void resetPicture(Size size) override {
    resetPipeline();
    for (gl::Target* canvas : {&trail_, &front_, &back_}) {
      if (canvas->size() != size) {
        *canvas = gl::Target("canvas", size, GL_RGBA16UI);
      }
    }
    trail_.clear();
    drawn_ = &trail_;
  }

  void step(const LayerPass& layer) override {
    timer_.start();
    layers_.step(layer);
    timer_.charge(Stage::particles);
    gl::throwOnError("stepping particles");
  }

  void draw(const PicturePlan& plan) override {
    resetPipeline();
    timer_.start();
    fadeTrail(plan.fading);
    timer_.charge(Stage::trails);
    for (const LayerPass& layer : plan.layers) {
      layers_.stepAndDraw(layer, front_.size());
      timer_.charge(Stage::particles);
      layers_.composite(layer.plan, front_, back_);
      std::swap(front_, back_);
      timer_.charge(Stage::composite);
    }
    if (plan.feedsTrails) {
      std::swap(trail_, front_);
    }
    drawn_ = plan.feedsTrails ? &trail_ : &front_;
    gl::throwOnError("drawing particles");
  }

  void develop(const kernel::Finish& finish) override {
    resetPipeline();
    const GLenum format = finish.levels > 255 ? GL_RGBA16UI : GL_RGBA8UI;
    if (output_.size() != drawn_->size() || output_.format() != format) {
      output_ = gl::Target("picture", drawn_->size(), format);
    }
    timer_.start();
    finish_.set(finish);
    drawn_->bindImage(canvasUnit);
    if (finish.glow > 0) {
      makeGlow(finish.glowCell).bindImage(floatsUnit);
    }
    programs_.fill(output_, finishVariant(finish));
    timer_.charge(Stage::look);
    gl::throwOnError("finishing the picture");
  }

  const Image& picture() override {
    const int depth = output_.format() == GL_RGBA8UI ? 8 : 16;
    if (picture_.size != output_.size() || picture_.depth != depth) {
      picture_ = Image(output_.size(), depth);
    }
    glGetTextureImage(output_.texture(), 0, GL_RGBA_INTEGER,
                      depth == 8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT,
                      static_cast<GLsizei>(picture_.bytes.size()), picture_.bytes.data());
    gl::throwOnError("reading the picture");
    return picture_;
  }

  [[nodiscard]] unsigned pictureTexture() const override { return output_.texture(); }
  void wait() override { glFinish(); }
  StageTimes takeTimes() override { return timer_.take(); }

 private:
  /// Leaves the blurred and faded trail in front_.
  void fadeTrail(const kernel::Fading& fading) {
    if (fading.keep == 0) {
      return front_.clear();
    }
    fading_.set(fading);
    trail_.bindImage(canvasUnit);
    if (fading.inverseWidth < 1) {
      programs_.fill(back_, trailsVariant(fading, false));
      back_.bindImage(canvasUnit);
    }
    programs_.fill(front_, trailsVariant(fading, true));
  }

  const gl::Target& makeGlow(int cell) {
    Size size = drawn_->size();
    for (int level = 0, factor = cell; level < kernel::glowLevels; ++level, factor = 2) {
      size = {divideUp(size.width, factor), divideUp(size.height, factor)};
      if (shrunk_[level].size() != size) {
        shrunk_[level] = gl::Target("glow", size, GL_RGBA32F);
        grown_[level] = gl::Target("blended glow", size, GL_RGBA32F);
      }
      programs_.fill(shrunk_[level], {level == 0 ? Pass::glowStart : Pass::glowShrink});
      shrunk_[level].bindImage(floatsUnit);
    }
    const gl::Target* wider = &shrunk_.back();
    for (int level = kernel::glowLevels - 2; level >= 0; --level) {
      wider->bindImage(floatsUnit);
      shrunk_[level].bindImage(glowLevelUnit);
      programs_.fill(grown_[level], {Pass::glowGrow});
      wider = &grown_[level];
    }
    return *wider;
  }

  gl::Driver driver_;
  std::uint32_t chunkSlots_;
  Programs programs_;
  LayerPasses layers_;
  StageTimer timer_;
  Uniforms<kernel::Fading, 2> fading_;
  Uniforms<kernel::Finish, 3> finish_;
  gl::Target trail_;  ///< The last tick's picture; frames between ticks leave it alone.
  gl::Target front_;  ///< Each pass reads front_ and writes back_, and the two then swap.
  gl::Target back_;
  const gl::Target* drawn_ = &trail_;
  std::array<gl::Target, kernel::glowLevels> shrunk_;
  std::array<gl::Target, kernel::glowLevels> grown_;
  gl::Target output_;
  Image picture_;
};

}  // namespace

}  // namespace gpu

std::unique_ptr<GpuBackend> makeGpuBackend(const gl::Driver& driver, std::uint32_t chunkSlots,
                                           std::optional<bool> readsAhead) {
  if (!driver.computes) {
    throw Failure(
        "the gpu backend needs OpenGL 4.3 with ARB_direct_state_access, and {} has {}; use "
        "--backend cpu",
        driver.renderer, driver.version);
  }
  const std::int64_t most =
      std::min({driver.storageBlockBytes / 16, driver.bufferImageTexels, gpu::mostChunkSlots});
  return std::make_unique<gpu::GlBackend>(
      driver,
      static_cast<std::uint32_t>(chunkSlots > 0 ? std::min<std::int64_t>(chunkSlots, most) : most),
      readsAhead);
}

}  // namespace spindrift
