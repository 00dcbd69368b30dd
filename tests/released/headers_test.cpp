// A program as it could be written against the public headers of 5caec8c. It only ever grows.

#include <gtest/gtest.h>

#include "base/file.hpp"
#include "cpu/cpu_backend.hpp"
#include "image/png.hpp"
#include "scene/parameters.hpp"
#include "sim/simulation.hpp"

namespace spindrift::released {
namespace {

/// A backend of the program's own, which has only the released members and may change the plans.
class Wrapper final : public Backend {
 public:
  [[nodiscard]] std::string_view name() const override { return inner_->name(); }
  [[nodiscard]] std::string device() const override { return inner_->device(); }
  [[nodiscard]] std::uint64_t freeMemory() const override { return inner_->freeMemory(); }
  [[nodiscard]] std::uint64_t pictureBytes(Size size) const override {
    return inner_->pictureBytes(size);
  }
  std::unique_ptr<Pool> makePool() override { return inner_->makePool(); }
  void resetPicture(Size size) override { inner_->resetPicture(size); }
  void step(const LayerPass& layer) override {
    LayerPass changed = layer;
    for (kernel::Tick& tick : changed.plan.ticks) {
      tick.forces[0].vector *= gravity;
    }
    inner_->step(changed);
  }
  void draw(const PicturePlan& plan) override { inner_->draw(plan); }
  void develop(const kernel::Finish& finish) override { inner_->develop(finish); }
  const Image& picture() override { return inner_->picture(); }
  void wait() override { inner_->wait(); }
  StageTimes takeTimes() override { return inner_->takeTimes(); }

  float gravity = 1;

 private:
  std::unique_ptr<Backend> inner_ = makeCpuBackend({.threads = 1});
};

Scene fountain() {
  Layer layer{.count = 10};
  layer.emitter.emission = Emission::once;
  layer.emitter.speed = 0;
  layer.life.distribution = kernel::drawTriangular;
  layer.forces = {makeForce(forceKind("gravity")), makeForce(forceKind("turbulence"))};
  layer.forces[0].vector = {0, 600};
  layer.forces[1].strength = 0;
  layer.forces[1].size = 40;
  layer.forces[1].detail = 2;
  layer.forces[1].when = When::pressed;
  return {.layers = {layer}};
}

TEST(ReleasedHeaders, RunASceneOnABackendOfTheProgramsOwn) {
  Wrapper backend;
  backend.gravity = 2;
  Simulation simulation(backend, fountain(), {.size = {64, 36}});
  simulation.seek(6, Simulation::Want::state);
  const std::vector<Particle> particles = simulation.particles(0, 0, 10);
  EXPECT_NEAR(particles.at(9).velocity.y, 120, 1e-3);
  EXPECT_EQ(particles.at(9).clock, 6U << 16 | 180);
  EXPECT_EQ(colorsOf(simulation.previewPlan(0), 0, particles).at(0), 0xffffffff);
  simulation.show({.tick = 7});
  EXPECT_EQ(encodePng(backend.picture()).substr(1, 3), "PNG");
  EXPECT_GT(backend.takeTimes()[static_cast<int>(Stage::look)], 0);
  EXPECT_EQ(stageNames[static_cast<int>(Stage::trails)], "trails");
  EXPECT_GT(memoryNeeded(backend, simulation.scene(), simulation.view()), 240U);
}

TEST(ReleasedHeaders, KeepTheirNamesForPlans) {
  const Scene scene = fountain();
  const std::unique_ptr<Backend> backend = makeCpuBackend();
  RunningLayer running(backend->makePool());
  running.adopt(scene, scene.layers[0], false);
  const Stretch stretch{scene, -1, 0, {}, {}};
  LayerPlan plan = running.takeTicks(scene.layers[0], stretch, [](std::int64_t) { return true; });
  planDrawing(plan, scene, scene.layers[0], {{64, 36}}, {},
              running.crowding(scene, scene.layers[0]));

  const auto structureOf = &planStructure;
  plan.form = structureOf(scene.layers[0]).form;
  plan.form.method = kernel::Form{.method = kernel::drawPoints}.method;
  EXPECT_EQ(kernel::Drawing{.gain = 2}.gain, 2);
  kernel::Form& form = plan.form;
  EXPECT_TRUE(form.emitter == kernel::emitPoint && form.forceCount == 2 &&
              form.method == kernel::drawPoints);
  EXPECT_TRUE(plan.forces[1].rests);
  const kernel::Motion& motion = plan.ticks.at(0).motion;
  EXPECT_EQ(motion.tickRate, 60);
  EXPECT_EQ(plan.ticks[0].forces[1].size, 40);
  EXPECT_EQ(plan.drawing.canvas.x * plan.drawing.gradients[kernel::rampColor].most, 64);
  EXPECT_GT(planFading(scene, {{64, 36}}, {momentOf(scene, 1)}).toll, 0);
}

}  // namespace
}  // namespace spindrift::released
