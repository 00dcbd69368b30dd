#include "cpu/cpu_backend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/stopwatch.hpp"
#include "cpu/block_pool.hpp"
#include "cpu/dispatch.hpp"
#include "cpu/painter.hpp"

namespace spindrift {

namespace cpu {

namespace {

template <class T>
class OwnedPlanes {
 public:
  /// Keeps the memory, and what it holds, if the size stays.
  void reshape(Size size, int channels) {
    const int stride = divideUp(size.width, 16) * 16;
    memory_.resize(sizeof(T) * stride * size.height * channels);
    planes = {memory_.as<T>(), size.width, size.height, stride, channels};
  }

  void clear(int firstChannel, int endChannel) {
    std::fill(planes.row(firstChannel, 0), planes.row(endChannel, 0), T{});
  }

  Planes<T> planes{};

 private:
  Pages memory_;
};

bool needsAlpha(const PicturePlan& plan) {
  return plan.fading.flash != 0 ||
         std::any_of(plan.layers.begin(), plan.layers.end(), [](const LayerPass& layer) {
           return layer.plan.form.blend != kernel::blendAdd;
         });
}

Block* blocksOf(const LayerPass& layer) { return static_cast<BlockPool*>(layer.pool)->blocks(); }

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const CpuOptions& options)
      : kernels_(kernelsNamed(options.instructionSet)),
        workers_(options.threads),
        painter_(kernels_, workers_) {}

  [[nodiscard]] std::string_view name() const override { return "cpu"; }

  [[nodiscard]] std::string device() const override {
    return fmt::format("{} ({} threads, {})", processorName(), workers_.count(), kernels_.name);
  }

  [[nodiscard]] std::uint64_t freeMemory() const override { return freeHostMemory(); }

  [[nodiscard]] std::uint64_t pictureBytes(Size size) const override {
    constexpr std::uint64_t twoCanvasesAndOutput = 3 * 8;
    return size.area() * twoCanvasesAndOutput + Painter::bytesFor(size);
  }

  std::unique_ptr<Pool> makePool() override { return std::make_unique<BlockPool>(); }

  void resetPicture(Size size) override {
    trail_.reshape(size, 4);
    work_.reshape(size, 4);
    trail_.planes.channels = 3;
    trail_.clear(0, 3);
    drawn_ = trail_.planes;
  }

  void step(const LayerPass& layer) override {
    constexpr std::uint32_t run = 1 << 15;
    const Stopwatch watch;
    const LayerJob job = jobFor(layer.plan, blocksOf(layer));
    workers_.run(static_cast<int>(divideUp(job.count, run)), [&](int task) {
      kernels_.particles.step(job, {task * run, std::min((task + 1) * run, job.count)});
    });
    record(Stage::particles, watch);
  }

  void draw(const PicturePlan& plan) override {
    // Alpha that a trail once had stays until the picture is reset, as it does on the GPU.
    if (needsAlpha(plan) && trail_.planes.channels == 3) {
      trail_.planes.channels = 4;
      trail_.clear(3, 4);
    }
    work_.planes.channels = trail_.planes.channels;
    fadeTrail(plan.fading);
    for (const LayerPass& layer : plan.layers) {
      painter_.draw(layer.plan, blocksOf(layer), work_.planes, times_);
    }
    drawn_ = work_.planes;
    if (plan.feedsTrails) {
      std::swap(trail_, work_);
    }
  }

  void develop(const kernel::Finish& finish) override {
    const Stopwatch watch;
    const Size size{drawn_.width, drawn_.height};
    const int depth = finish.levels > 255 ? 16 : 8;
    if (picture_.size != size || picture_.depth != depth) {
      picture_ = Image(size, depth);
    }
    if (finish.glow > 0) {
      makeGlow(finish);
    }
    workers_.runStrips(size.height, [&](Rows rows) {
      kernels_.pixels.finish(finish, drawn_, glow_[0].planes, rows,
                             workers_.scratch<float>(std::size_t{6} * drawn_.stride),
                             picture_.bytes.data());
    });
    record(Stage::look, watch);
  }

  const Image& picture() override { return picture_; }
  void wait() override {}
  StageTimes takeTimes() override { return std::exchange(times_, {}); }

 private:
  void record(Stage stage, const Stopwatch& watch) {
    times_[static_cast<int>(stage)] += watch.milliseconds();
  }

  void fadeTrail(const kernel::Fading& fading) {
    const Stopwatch watch;
    const Canvas& to = work_.planes;
    const std::size_t scratch =
        std::size_t{4} * (2 * fading.radius + 6) * (to.stride + 2 * (fading.radius + 16));
    workers_.runStrips(to.height, [&](Rows rows) {
      if (fading.keep > 0) {
        return kernels_.pixels.fade(fading, trail_.planes, to, rows,
                                    workers_.scratch<float>(scratch));
      }
      for (int channel = 0; channel < to.channels; ++channel) {
        std::fill(to.row(channel, rows.top), to.row(channel, rows.bottom), 0);
      }
    });
    record(Stage::trails, watch);
  }

  void makeGlow(const kernel::Finish& finish) {
    Size size{drawn_.width, drawn_.height};
    for (int level = 0, factor = finish.glowCell; level < kernel::glowLevels; ++level, factor = 2) {
      size = {divideUp(size.width, factor), divideUp(size.height, factor)};
      glow_[level].reshape(size, 3);
      workers_.runStrips(size.height, [&](Rows rows) {
        if (level == 0) {
          kernels_.pixels.startGlow(finish, drawn_, glow_[0].planes, rows,
                                    workers_.scratch<std::int32_t>(drawn_.stride));
        } else {
          kernels_.pixels.shrinkGlow(glow_[level - 1].planes, glow_[level].planes, rows);
        }
      });
    }
    for (int level = kernel::glowLevels - 2; level >= 0; --level) {
      workers_.runStrips(glow_[level].planes.height, [&](Rows rows) {
        kernels_.pixels.growGlow(finish, glow_[level + 1].planes, glow_[level].planes, rows);
      });
    }
  }

  const Kernels& kernels_;
  Workers workers_;
  Painter painter_;
  OwnedPlanes<std::uint16_t> trail_;
  OwnedPlanes<std::uint16_t> work_;
  Canvas drawn_{};
  std::array<OwnedPlanes<float>, kernel::glowLevels> glow_;
  Image picture_;
  StageTimes times_{};
};

}  // namespace

}  // namespace cpu

std::unique_ptr<Backend> makeCpuBackend(const CpuOptions& options) {
  return std::make_unique<cpu::CpuBackend>(options);
}

std::vector<std::string> usableInstructionSets() {
  std::vector<std::string> names;
  for (const cpu::Kernels* kernels : cpu::usableKernels()) {
    names.emplace_back(kernels->name);
  }
  return names;
}

std::vector<std::uint32_t> colorsOf(const LayerPlan& plan, std::uint32_t first,
                                    std::span<const Particle> particles) {
  const auto count = static_cast<std::uint32_t>(particles.size());
  cpu::BlockPool pool;
  pool.resize(count);
  pool.write(0, particles);
  const cpu::LayerJob job = cpu::jobFor(plan, pool.blocks());
  const cpu::Kernels& kernels = cpu::kernelsNamed({});
  std::vector<std::uint32_t> colors(count + cpu::Block::length);
  for (std::uint32_t slot = 0; slot < count; slot += cpu::Block::length) {
    kernels.particles.colors(job, pool.blocks()[slot / cpu::Block::length], first + slot,
                             &colors[slot]);
  }
  colors.resize(count);
  return colors;
}

}  // namespace spindrift
