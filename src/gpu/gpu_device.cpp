#include "gpu/gpu_device.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "gpu/layer_passes.hpp"
#include "gpu/pass_timer.hpp"
#include "sim/field_layout.hpp"

namespace spindrift {

namespace gpu {

namespace {

const ChunkedColumns& chunksOf(const Columns& particles) {
  return static_cast<const ChunkedColumns&>(particles);
}

/// NVIDIA's driver fails silently past 2 GiB.
std::int64_t largestBufferOf(const gl::Driver& driver) {
  return std::min<std::int64_t>(driver.storageBlockBytes, std::numeric_limits<std::int32_t>::max());
}

/// Chunks are a small part of free memory, because resizing one briefly needs two copies of it.
std::int64_t chunkBytesFor(const gl::Driver& driver) {
  const auto spare = static_cast<std::int64_t>(gl::freeDeviceMemory(driver) / 16);
  return std::min(largestBufferOf(driver), std::max<std::int64_t>(spare, 16 << 20));
}

class GpuDevice final : public Device {
 public:
  GpuDevice(gl::Driver driver, gl::SharedContext* compiler)
      : driver_(std::move(driver)), programs_(compiler) {
    glDisable(GL_DITHER);
  }

  [[nodiscard]] std::string_view name() const override { return "gpu"; }
  [[nodiscard]] std::string description() const override { return driver_.renderer; }
  [[nodiscard]] std::uint64_t freeMemory() const override { return gl::freeDeviceMemory(driver_); }
  [[nodiscard]] std::uint64_t scratchBytes(Size size) const override {
    constexpr std::uint64_t blurredCanvas = 8;
    return size.area() * blurredCanvas + LayerPasses::bytesFor(size);
  }
  bool prepare(std::span<const LayerPlan> plans) override {
    return programs_.prepare(variantsFor(plans));
  }
  void stopWhen(const std::atomic<bool>* stop) override { queue_.stopWhen(stop); }
  void wait() override {
    queue_.barrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    queue_.drain();
  }
  PassTimes takeTimes() override { return timer_.take(); }
  WorkCounts takeCounts() override { return queue_.takeCounts(); }

  std::unique_ptr<Columns> makeColumns(int count) override {
    return std::make_unique<ChunkedColumns>(count, chunkBytes_, queue_);
  }
  std::unique_ptr<Columns> makeCells() override {
    return std::make_unique<GlCells>(largestBufferOf(driver_), queue_);
  }
  std::unique_ptr<Canvas> makeCanvas(Size size) override {
    return std::make_unique<GlCanvas>("canvas", size);
  }
  std::unique_ptr<Grid> makeGrid(Size size, int /*channels*/) override {
    return std::make_unique<GlGrid>("grid", size);
  }
  std::unique_ptr<Picture> makePicture(Size size, int depth) override {
    return std::make_unique<GlPicture>(size, depth, queue_);
  }

  void deposit(const Columns& particles, const DepositPlan& plan, Columns& cells) override {
    run(Pass::particles, "adding particles to a field",
        [&] { depositChunks(chunksOf(particles), plan, cells); });
  }

  void sweep(const FieldPlan& plan, Columns& cells) override {
    run(Pass::particles, "working a field out", [&] {
      coupling_.setTo(plan.field);
      obstacles_.setTo(plan.obstacles);
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, cellsBinding, bufferOf(cells).id());
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, distancesBinding, tables_.of(plan.distances).id());
      for (const auto& [pass, sweep] : plan.sweeps) {
        sweep_.setTo(sweep);
        programs_.use(stencilVariant(pass));
        dispatcher_.overPixels(
            {sweep.mesh.width, sweep.mesh.height}, {4},
            {.obstacleCount = plan.obstacleCount, .pictureCount = plan.pictureCount});
      }
    });
  }

  void depositSmoke(const Columns& particles, const LayerPlan& plan) override {
    run(Pass::particles, "adding smoke to the volume",
        [&] { layers_.depositSmoke(chunksOf(particles), plan); });
  }

  void scanVolume(const Columns& volume) override {
    run(Pass::particles, "lighting the volume", [&] {
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, cellsBinding, bufferOf(volume).id());
      programs_.use({Shader::volumeScan});
      dispatcher_.overPixels({kernel::volumeWidth, 2 * kernel::volumeHeight},
                             Cost{2, 2 * sizeof(GLuint)}.times(kernel::volumeDepth));
    });
  }

  void step(Columns& particles, const LayerPlan& plan) override {
    run(Pass::particles, "stepping particles", [&] { layers_.step(chunksOf(particles), plan); });
  }

  void scatter(Columns& particles, const LayerPlan& plan, Size size, Joins joins) override {
    run(Pass::particles, "drawing particles",
        [&] { layers_.scatter(chunksOf(particles), plan, size, joins); });
  }

  void composite(Columns& particles, const LayerPlan& plan, Canvas& canvas) override {
    run(Pass::composite, "laying a layer down",
        [&] { layers_.composite(chunksOf(particles), plan, targetOf(canvas)); });
  }

  void expose(const Columns& particles, const LayerPlan& plan, Grid& accumulator) override {
    run(Pass::composite, "exposing a layer",
        [&] { layers_.expose(chunksOf(particles), plan, targetOf(accumulator)); });
  }

  Image read(Canvas& canvas) override {
    std::vector<std::uint16_t> levels(4 * canvas.size.area());
    pack(targetOf(canvas), GL_RGBA_INTEGER, GL_UNSIGNED_SHORT,
         std::as_writable_bytes(std::span(levels)));
    Image image(canvas.size, floatDepth);
    std::ranges::copy(levels, image.floatsAt(0, 0));
    return image;
  }

  Image read(Grid& grid) override {
    Image image(grid.size, floatDepth);
    pack(targetOf(grid), GL_RGBA, GL_FLOAT, std::as_writable_bytes(std::span(image.bytes)));
    return image;
  }

  void write(const Image& image, Grid& grid) override {
    queue_.barrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glTextureSubImage2D(targetOf(grid).texture(), 0, 0, 0, grid.size.width, grid.size.height,
                        GL_RGBA, GL_FLOAT, image.bytes.data());
  }

  void compositeHeld(const LayerPlan& plan, Canvas& canvas) override {
    run(Pass::composite, "laying a held picture down",
        [&] { layers_.compositeHeld(plan, targetOf(canvas)); });
  }

  void clear(Canvas& canvas) override {
    run(Pass::trails, "clearing the trails", [&] {
      queue_.barrier(GL_FRAMEBUFFER_BARRIER_BIT);
      targetOf(canvas).clear();
    });
  }

  void fade(const kernel::Fading& fading, Canvas& from, Canvas& to) override {
    run(Pass::trails, "fading the trails", [&] {
      fading_.setTo(fading);
      fading.inverseWidth < 1 ? blurAndFade(targetOf(from), targetOf(to))
                              : drawFaded(targetOf(from), targetOf(to));
    });
  }

  void warp(const kernel::Warp& warp, Canvas& from, Canvas& to) override {
    pass_.setTo(warp);
    targetOf(from).bindImage(canvasUnit);
    fill(targetOf(to), Shader::warp, {6, 2 * canvasBytes}, Pass::trails);
  }

  void overlay(Canvas& above, Canvas& canvas) override {
    targetOf(above).bindImage(canvasUnit);
    fill(targetOf(canvas), Shader::overlay, {2, 3 * canvasBytes});
  }

  void downsample(const kernel::Finish& finish, Canvas& from, Grid& to) override {
    finish_.setTo(finish);
    targetOf(from).bindImage(canvasUnit);
    const double pixels = finish.glowCell * finish.glowCell;
    fill(targetOf(to), Shader::downsample, {pixels, pixels * canvasBytes + gridBytes});
  }

  void halve(Grid& from, Grid& to) override {
    targetOf(from).bindImage(secondUnit);
    fill(targetOf(to), Shader::halve, {36, 5 * gridBytes});
  }

  void upsample(const kernel::Finish& finish, Grid& from, Grid& level) override {
    finish_.setTo(finish);
    targetOf(from).bindImage(secondUnit);
    fill(targetOf(level), Shader::upsample, {9, 2.25 * gridBytes});
  }

  void finish(const kernel::Finish& finish, Canvas& canvas, Grid* glow, Plates plates,
              Picture& to) override {
    finish_.setTo(finish);
    targetOf(canvas).bindImage(canvasUnit);
    if (glow != nullptr) {
      targetOf(*glow).bindImage(secondUnit);
    }
    fill(targetOf(to), Shader::finish, {4, canvasBytes + to.depth / 2.0 + bind(plates)});
    tables_.prune();
  }

  void erase(Picture& plate, int /*top*/, int /*bottom*/) override {
    run(Pass::look, "clearing a plate", [&] {
      queue_.barrier(GL_FRAMEBUFFER_BARRIER_BIT);
      targetOf(plate).clear();
    });
  }

  void paste(const PastePlan& plan, Picture& plate) override {
    run(Pass::look, "pasting onto a plate", [&] {
      const kernel::Paste& image = plan.paste;
      pass_.setTo(image);
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, tableBinding, tables_.of(plan.texels).id());
      targetOf(plate).bindImage(resultUnit, GL_READ_WRITE);
      programs_.use({Shader::paste});
      dispatcher_.overPixels({image.right - image.left, image.bottom - image.top},
                             {4, 3 * plateBytes});
    });
  }

  void shadeSurface(const kernel::Shading& shading, Columns& cells, Picture& dry,
                    Picture& wet) override {
    pass_.setTo(shading);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, cellsBinding, bufferOf(cells).id());
    targetOf(dry).bindImage(backUnit);
    fill(targetOf(wet), Shader::surface, {24, 2 * plateBytes});
  }

  void addSubframe(const kernel::Finish& finish, const kernel::Subframe& subframe, Canvas& canvas,
                   Plates plates, Grid& sums, Canvas& mean) override {
    finish_.setTo(finish);
    pass_.setTo(subframe);
    targetOf(canvas).bindImage(canvasUnit);
    targetOf(sums).bindImage(secondUnit, GL_READ_WRITE);
    fill(targetOf(mean), Shader::shutter, {4, canvasBytes + 2 * gridBytes + bind(plates)});
  }

 private:
  /// Runs a pass in a debug group, times it, and checks for GL errors.
  void run(Pass pass, std::string_view doing, const std::function<void()>& work) {
    const gl::DebugGroup group(doing);
    timer_.stamp();
    work();
    timer_.stamp(pass);
    gl::throwOnError(doing);
  }

  void pack(const gl::Target& target, GLenum format, GLenum type, std::span<std::byte> into) {
    queue_.barrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glGetTextureImage(target.texture(), 0, format, type, static_cast<GLsizei>(into.size()),
                      into.data());
    gl::throwIfReset();
    gl::throwOnError("reading the light");
  }

  /// Returns the bytes that a pixel reads from them.
  static double bind(Plates plates) {
    double bytes = 0;
    for (const auto& [plate, unit] :
         {std::pair(plates.back, backUnit), {plates.front, frontUnit}}) {
      if (plate != nullptr) {
        targetOf(*plate).bindImage(unit);
        bytes += plateBytes;
      }
    }
    return bytes;
  }

  /// Runs a shader over every pixel of `result`.
  void fill(const gl::Target& result, Shader shader, Cost pixel, Pass pass = Pass::look) {
    run(pass, nameOf(shader), [&] {
      programs_.use({shader});
      result.bindImage(resultUnit, GL_READ_WRITE);
      dispatcher_.overPixels(result.size(), pixel);
    });
  }

  void depositChunks(const ChunkedColumns& particles, const DepositPlan& plan,
                     const Columns& cells) {
    using kernel::blockSlots;
    constexpr std::uint32_t groupSize = 256;
    constexpr int corners = 4;
    const Cost each{
        16, real(sizeof(GLuint) * particles.count),
        real(corners * sumPlanesOf(static_cast<kernel::FieldKind>(plan.coupling.kind)))};
    coupling_.setTo(plan.coupling);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, cellsBinding, bufferOf(cells).id());
    programs_.use(depositVariant(plan.coupling.kind, particles.count));
    const std::uint32_t step = plan.blockStep;
    for (const ChunkedColumns::Chunk& chunk : particles.chunks()) {
      const std::uint32_t start = (step - chunk.firstBlock % step) % step * blockSlots;
      const std::uint32_t end = chunk.slotsBelow(plan.count);
      const std::uint32_t blocks =
          end > start ? divideUp(divideUp(end - start, blockSlots), step) : 0;
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, particlesBinding, chunk.buffer.id());
      queue_.submit({blocks, each.times(blockSlots), 1 << 18, GL_SHADER_STORAGE_BARRIER_BIT},
                    [&](std::uint32_t first, std::uint32_t count) {
                      dispatcher_.dispatch({.firstIndex = start + first * step * blockSlots,
                                            .endIndex = end,
                                            .now = particles.now,
                                            .blockStep = step,
                                            .blocks = count},
                                           divideUp(count * blockSlots, groupSize));
                    });
    }
  }

  void blurAndFade(const gl::Target& trail, const gl::Target& into) {
    constexpr Cost pixel{4, 2 * canvasBytes};
    constexpr Size group{64, 16};  // A work group has 64 runs of 16 pixels each.
    const Size size = trail.size();
    if (blurred_.size() != size) {
      blurred_ = gl::Target("blurred trail", size, trail.format());
    }
    programs_.use({Shader::blur});
    trail.bindImage(canvasUnit);
    blurred_.bindImage(secondUnit, GL_WRITE_ONLY);
    dispatcher_.overPixels({size.height, size.width}, pixel, {}, group);
    blurred_.bindImage(canvasUnit);
    into.bindImage(secondUnit, GL_WRITE_ONLY);
    dispatcher_.overPixels(size, pixel, {.vertical = 1}, group);
  }

  void drawFaded(const gl::Target& trail, const gl::Target& into) {
    programs_.use({Shader::fade});
    trail.bindImage(canvasUnit);
    into.drawInto();
    glBindVertexArray(noVertices_.id());
    const auto [width, height] = into.size();
    const auto rows = static_cast<std::uint32_t>(height);
    queue_.submit({rows, Cost{2, 2 * canvasBytes}.times(width), rows,
                   GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT},
                  [width = width](std::uint32_t first, std::uint32_t count) {
                    glViewport(0, static_cast<GLint>(first), width, static_cast<GLsizei>(count));
                    glDrawArrays(GL_TRIANGLES, 0, 3);
                  });
  }

  gl::Driver driver_;
  std::int64_t chunkBytes_ = chunkBytesFor(driver_);
  Queue queue_;
  Programs programs_;
  Dispatcher dispatcher_{queue_};
  Tables tables_;
  LayerPasses layers_{programs_, queue_, tables_};
  PassTimer timer_;
  Uniforms fading_{fadingBinding};
  Uniforms finish_{finishBinding};
  Uniforms coupling_{couplingsBinding};
  Uniforms obstacles_{obstaclesBinding};
  Uniforms sweep_{sweepBinding};
  Uniforms pass_{drawingBinding};
  gl::Target blurred_;
  gl::Handle noVertices_ = gl::makeVertexArray();
};

}  // namespace

}  // namespace gpu

std::unique_ptr<Device> makeGpuDevice(const gl::Driver& driver, gl::SharedContext* compiler) {
  if (!driver.computes) {
    throw DriverFailure(
        "the gpu backend needs OpenGL 4.3 with ARB_direct_state_access, and {} has {}; use "
        "--backend cpu",
        driver.renderer, driver.version);
  }
  return std::make_unique<gpu::GpuDevice>(driver, compiler);
}

unsigned textureOf(const Picture& picture) {
  return static_cast<const gpu::GlPicture&>(picture).target.texture();
}

}  // namespace spindrift
