#include <fmt/format.h>

#include <algorithm>

#include "base/stopwatch.hpp"
#include "cpu/cpu_backend.hpp"
#include "cpu/painter.hpp"
#include "sim/field_layout.hpp"

namespace spindrift {

namespace cpu {

namespace {

/// Fewer cells or particles than this are processed faster than another thread can wake up.
constexpr int leastTask = 1 << 12;

CanvasPlanes& planesOf(Canvas& canvas) { return static_cast<HostCanvas&>(canvas).planes; }
GridPlanes& planesOf(Grid& grid) { return static_cast<HostGrid&>(grid).planes; }

std::uint32_t* pixelsOf(Picture* plate) {
  return plate != nullptr ? reinterpret_cast<std::uint32_t*>(
                                static_cast<HostPicture*>(plate)->image.bytes.data())
                          : nullptr;
}

void zero(const CanvasPlanes& planes, int firstChannel, Rows rows) {
  for (int channel = firstChannel; channel < planes.channels; ++channel) {
    std::fill(planes.row(channel, rows.top), planes.row(channel, rows.bottom), 0);
  }
}

template <class T, class Visit>
void forEachValue(const Planes<T>& planes, Visit visit) {
  for (int y = 0; y < planes.height; ++y) {
    for (int channel = 0; channel < planes.channels; ++channel) {
      T* row = planes.row(channel, y);
      for (int x = 0; x < planes.width; ++x) {
        visit(row[x], x, y, channel);
      }
    }
  }
}

template <class T>
Image interleaved(const Planes<T>& planes) {
  Image image({planes.width, planes.height}, floatDepth);
  forEachValue(planes,
               [&](T value, int x, int y, int channel) { image.floatsAt(x, y)[channel] = value; });
  return image;
}

/// Passes over a canvas are deferred in a BandQueue until something needs the whole canvas.
class CpuDevice final : public Device {
 public:
  explicit CpuDevice(const CpuOptions& options)
      : kernels_(kernelsNamed(options.instructionSet)), workers_(options.threads) {}

  [[nodiscard]] std::string_view name() const override { return "cpu"; }
  [[nodiscard]] std::string description() const override {
    return fmt::format("{} ({} threads, {})", processorName(), workers_.count(), kernels_.name);
  }
  [[nodiscard]] std::uint64_t freeMemory() const override { return freeHostMemory(); }
  [[nodiscard]] std::uint64_t scratchBytes(Size size) const override {
    return Painter::bytesFor(size);
  }
  bool prepare(std::span<const LayerPlan> /*plans*/) override { return true; }
  void stopWhen(const std::atomic<bool>* stop) override { workers_.stopWhen(stop); }
  void wait() override {
    withCleanUp([&] {
      workers_.throwIfStopped();
      queue_.run();
    });
  }
  PassTimes takeTimes() override { return std::exchange(times_, {}); }
  WorkCounts takeCounts() override { return {}; }

  std::unique_ptr<Columns> makeColumns(int count) override {
    return std::make_unique<HostColumns>(count);
  }
  std::unique_ptr<Columns> makeCells() override { return makeColumns(1); }
  std::unique_ptr<Canvas> makeCanvas(Size size) override {
    return std::make_unique<HostCanvas>(size, [this] { flushOrDrop(); });
  }
  std::unique_ptr<Grid> makeGrid(Size size, int channels) override {
    return std::make_unique<HostGrid>(size, channels);
  }
  std::unique_ptr<Picture> makePicture(Size size, int depth) override {
    return std::make_unique<HostPicture>(size, depth);
  }

  void deposit(const Columns& particles, const DepositPlan& plan, Columns& cells) override {
    timed(Pass::particles, [&] { depositInParallel(particles, plan, cells); });
  }

  void sweep(const FieldPlan& plan, Columns& cells) override {
    timed(Pass::particles, [&] { sweepInParallel(plan, cells); });
  }

  /// Each grid has a thread of its own, which needs no atomics.
  void depositSmoke(const Columns& particles, const LayerPlan& plan) override {
    const PlannedJob planned(plan, particles);
    const std::uint64_t atOnce = std::uint64_t{slotsAtOnce} * plan.drawing.lighting.blockStep;
    timed(Pass::particles, 2, [&](int grid) {
      for (std::uint64_t first = 0; first < plan.count; first += atOnce) {
        workers_.throwIfStopped();
        kernels_.depositSmoke(
            planned.job(), grid,
            {static_cast<std::uint32_t>(first),
             static_cast<std::uint32_t>(std::min<std::uint64_t>(first + atOnce, plan.count))});
      }
    });
  }

  void scanVolume(const Columns& volume) override {
    timed(Pass::particles, 2 * kernel::volumeHeight,
          [&](int row) { kernels_.scanVolume(wordsIn(&volume), row); });
  }

  void step(Columns& particles, const LayerPlan& plan) override {
    const PlannedJob planned(plan, particles);
    timed(Pass::particles, divideUp(plan.count, slotsAtOnce), [&](std::uint32_t task) {
      particleKernelsFor(kernels_, planned.job())
          .step(planned.job(),
                {task * slotsAtOnce, std::min((task + 1) * slotsAtOnce, plan.count)});
    });
  }

  void scatter(Columns& particles, const LayerPlan& plan, Size size, Joins joins) override {
    withCleanUp([&] { paint_ = painter_.scatter(particles, plan, size, joins); });
  }

  void composite(Columns& /*particles*/, const LayerPlan& plan, Canvas& canvas) override {
    if (plan.key.drawing.blend != kernel::blendAdd || plan.key.drawing.flash != 0) {
      addAlpha(canvas);
    }
    enqueue(canvas, Pass::composite, 0,
            [this, paint = std::exchange(paint_, {}), planes = planesOf(canvas)](const Band& band) {
              paint(band.index, [&](const LayerJob& job, Tile& tile) {
                kernels_.composite(job, tile, planes);
              });
            });
  }

  void expose(const Columns& /*particles*/, const LayerPlan& /*plan*/, Grid& accumulator) override {
    enqueue(accumulator, Pass::composite, 0,
            [&, paint = std::exchange(paint_, {})](const Band& band) {
              paint(band.index, [&](const LayerJob& job, Tile& tile) {
                kernels_.expose(job, tile, planesOf(accumulator));
              });
            });
    wait();
  }

  Image read(Canvas& canvas) override {
    wait();
    return interleaved(planesOf(canvas));
  }

  Image read(Grid& grid) override { return interleaved(planesOf(grid)); }

  void write(const Image& image, Grid& grid) override {
    forEachValue(planesOf(grid), [&](float& value, int x, int y, int channel) {
      value = image.floatsAt(x, y)[channel];
    });
  }

  void compositeHeld(const LayerPlan& plan, Canvas& canvas) override {
    addAlpha(canvas);
    enqueue(canvas, Pass::composite, 0,
            [this, key = heldKeyOf(plan), held = plan.held.value(),
             planes = planesOf(canvas)](const Band& band) {
              kernels_.compositeHeld(key, held.hold, held.texels->data(), planes, band.rows);
            });
  }

  void clear(Canvas& canvas) override {
    planesOf(canvas).channels = 3;
    enqueue(canvas, Pass::trails, 0,
            [planes = planesOf(canvas)](const Band& band) { zero(planes, 0, band.rows); });
  }

  void fade(const kernel::Fading& fading, Canvas& from, Canvas& to) override {
    if (fading.flash != 0) {
      addAlpha(from);
    }
    wait();
    const CanvasPlanes source = planesOf(from);
    planesOf(to).channels = source.channels;
    enqueue(to, Pass::trails, sizeof(std::uint16_t) * 4 * (2 * fading.radius + 6) * source.stride,
            [this, fading, source, target = planesOf(to)](const Band& band) {
              kernels_.fade(fading, source, target, band);
            });
  }

  void warp(const kernel::Warp& warp, Canvas& from, Canvas& to) override {
    wait();
    planesOf(to).channels = planesOf(from).channels;
    enqueue(to, Pass::trails, 0,
            [this, warp, source = planesOf(from), target = planesOf(to)](const Band& band) {
              kernels_.warp(warp, source, target, band.rows);
            });
  }

  void overlay(Canvas& above, Canvas& canvas) override {
    if (planesOf(above).channels == 4) {
      addAlpha(canvas);
    }
    enqueue(canvas, Pass::composite, 0,
            [this, source = planesOf(above), target = planesOf(canvas)](const Band& band) {
              kernels_.overlay(source, target, band.rows);
            });
  }

  void downsample(const kernel::Finish& finish, Canvas& from, Grid& to) override {
    const CanvasPlanes source = planesOf(from);
    const GridPlanes& grid = planesOf(to);
    const Banding banding = bandingOf(from.size);
    const int rows = banding.count + grid.height;
    cellSums_.reserve(sizeof(int) * 3 * rows * grid.stride);
    const Planes<int> sums{cellSums_.as<int>(), grid.width, rows, grid.stride, 3};
    enqueue(from, Pass::look, sizeof(int) * (source.stride + finish.glowCell + widestBundle),
            [&](const Band& band) { kernels_.sumCells(finish.glowCell, source, sums, band); });
    wait();
    timed(Pass::look, [&] { kernels_.averageCells(finish, sums, banding, grid); });
  }

  void halve(Grid& from, Grid& to) override {
    overRows(to, [&](Rows rows) { kernels_.halve(planesOf(from), planesOf(to), rows); });
  }

  void upsample(const kernel::Finish& finish, Grid& from, Grid& level) override {
    overRows(level,
             [&](Rows rows) { kernels_.upsample(finish, planesOf(from), planesOf(level), rows); });
  }

  void finish(const kernel::Finish& finish, Canvas& canvas, Grid* glow, Plates plates,
              Picture& to) override {
    const CanvasPlanes planes = planesOf(canvas);
    enqueue(canvas, Pass::look, sizeof(float) * 2 * 3 * planes.stride, [&](const Band& band) {
      kernels_.finish(finish, planes, glow != nullptr ? &planesOf(*glow) : nullptr,
                      {pixelsOf(plates.back), pixelsOf(plates.front)}, band,
                      static_cast<HostPicture&>(to).image.bytes.data());
    });
    wait();
  }

  void erase(Picture& plate, int top, int bottom) override {
    const std::ptrdiff_t width = plate.size.width;
    timed(Pass::look,
          [&] { std::fill(pixelsOf(&plate) + top * width, pixelsOf(&plate) + bottom * width, 0); });
  }

  void paste(const PastePlan& plan, Picture& plate) override {
    overRows(plate, [&](Rows rows) {
      kernels_.paste(plan.paste, plan.texels->data(), pixelsOf(&plate), plate.size.width, rows);
    });
  }

  void shadeSurface(const kernel::Shading& shading, Columns& cells, Picture& dry,
                    Picture& wet) override {
    overRows(wet, [&](Rows rows) {
      kernels_.shadeSurface(shading, wordsIn(&cells), pixelsOf(&dry), pixelsOf(&wet), rows);
    });
  }

  void addSubframe(const kernel::Finish& finish, const kernel::Subframe& subframe, Canvas& canvas,
                   Plates plates, Grid& sums, Canvas& mean) override {
    planesOf(mean).channels = 4;
    enqueue(canvas, Pass::look, 0, [&](const Band& band) {
      kernels_.addSubframe(finish, subframe, planesOf(canvas),
                           {pixelsOf(plates.back), pixelsOf(plates.front)}, planesOf(sums),
                           planesOf(mean), band.rows);
    });
    wait();
  }

 private:
  /// If `work` throws, this discards its partial results so that they cannot reach the next frame.
  void withCleanUp(const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      queue_.drop();
      painter_.discardMemory();
      throw;
    }
  }

  /// Runs before a canvas is freed, because pending passes may still use that canvas.
  void flushOrDrop() noexcept {
    try {
      wait();
    } catch (const std::exception&) {
      // wait() has dropped the pending passes instead.
    }
  }

  void enqueue(Surface& canvas, Pass pass, std::size_t scratchBytes, BandQueue::Work work) {
    withCleanUp([&] { queue_.add(canvas, pass, scratchBytes, std::move(work)); });
  }

  /// Additive light leaves alpha at 0, so a canvas has no alpha plane until a pass needs one.
  void addAlpha(Canvas& canvas) {
    if (std::exchange(planesOf(canvas).channels, 4) == 3) {
      enqueue(canvas, Pass::trails, 0,
              [planes = planesOf(canvas)](const Band& band) { zero(planes, 3, band.rows); });
    }
  }

  void timed(Pass pass, const std::function<void()>& work) {
    const Stopwatch watch;
    work();
    times_[static_cast<int>(pass)] += watch.milliseconds();
  }

  void timed(Pass pass, int tasks, const std::function<void(int)>& task) {
    timed(pass, [&] { workers_.run(tasks, task); });
  }

  void overRows(const Surface& surface, const std::function<void(Rows)>& task) {
    constexpr int rowsAtOnce = 8;
    timed(Pass::look, divideUp(surface.size.height, rowsAtOnce), [&](int strip) {
      task({strip * rowsAtOnce, std::min((strip + 1) * rowsAtOnce, surface.size.height)});
    });
  }

  /// Every task but the first adds to its own copy of the sums, which avoids atomics.
  void depositInParallel(const Columns& particles, const DepositPlan& plan, Columns& cells) {
    const kernel::Lattice& mesh = plan.coupling.lattice;
    const int firstSum =
        mesh.first - kernel::borderRows * mesh.stride + kernel::massSum * mesh.planeWords;
    const int sumWords =
        sumPlanesOf(static_cast<kernel::FieldKind>(plan.coupling.kind)) * mesh.planeWords;
    const std::uint64_t stride = std::uint64_t{plan.blockStep} * kernel::blockSlots;
    const auto blocks = static_cast<int>(divideUp<std::uint64_t>(plan.count, stride));
    const int depositors = blocks * int{kernel::blockSlots};
    // Another thread helps only while its particles cost more than merging its sums.
    const int shares =
        std::clamp(std::min(1 + 2 * depositors / mesh.planeWords, depositors / leastTask), 1,
                   workers_.count());
    if (std::exchange(depositInterrupted_, true)) {
      spareSums_ = {};
    }
    spareSums_.reserve(sizeof(std::uint32_t) * sumWords * (shares - 1));
    const auto spareOf = [&](int share) {
      return spareSums_.as<std::uint32_t>() + std::ptrdiff_t{sumWords} * (share - 1);
    };
    const auto slotOf = [&](int share) {
      return static_cast<std::uint32_t>(
          std::min<std::uint64_t>(blocks * share / shares * stride, plan.count));
    };
    workers_.run(shares, [&](int share) {
      kernels_.deposit({plan.coupling, wordsIn(&cells),
                        share > 0 ? spareOf(share) : wordsIn(&cells), share > 0 ? firstSum : 0,
                        wordsIn(&particles), particles.count, particles.now, plan.blockStep},
                       {slotOf(share), slotOf(share + 1)});
    });
    constexpr int wordsAtOnce = 1 << 15;
    workers_.run(shares > 1 ? divideUp(sumWords, wordsAtOnce) : 0, [&](int task) {
      const int first = task * wordsAtOnce;
      for (int share = 1; share < shares; ++share) {
        kernels_.moveSums(spareOf(share) + first, wordsIn(&cells) + firstSum + first,
                          std::min(wordsAtOnce, sumWords - first));
      }
    });
    depositInterrupted_ = false;
  }

  void sweepInParallel(const FieldPlan& plan, Columns& cells) {
    for (const auto& [pass, sweep] : plan.sweeps) {
      const SweepJob job{pass,
                         &sweep,
                         &plan.field,
                         &plan.obstacles,
                         plan.obstacleCount,
                         plan.pictureCount,
                         plan.distances ? plan.distances->data() : nullptr,
                         wordsIn(&cells)};
      const int height = sweep.mesh.height;
      const int strips =
          std::min({sweep.mesh.width * height / leastTask, 2 * workers_.count(), height});
      if (strips > 1) {
        workers_.run(strips, [&](int strip) {
          kernels_.sweep(job, {height * strip / strips, height * (strip + 1) / strips});
        });
      } else {
        kernels_.sweep(job, {0, height});
      }
    }
  }

  const Kernels& kernels_;
  Workers workers_;
  PassTimes times_{};
  BandQueue queue_{workers_, times_};
  Painter painter_{kernels_, workers_, queue_, times_};
  Painter::Paint paint_;
  Pages cellSums_;
  Pages spareSums_;  ///< These are zero between deposits, unless one was interrupted.
  bool depositInterrupted_ = false;
};

}  // namespace

}  // namespace cpu

std::unique_ptr<Device> makeCpuDevice(const CpuOptions& options) {
  return std::make_unique<cpu::CpuDevice>(options);
}

}  // namespace spindrift
