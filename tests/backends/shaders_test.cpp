// What a strict driver asks of the shaders and a software one forgives.

#include "gpu/chunk_pool.hpp"
#include "gpu/layer_passes.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

GLuint programInUse() {
  GLint program = 0;
  glGetIntegerv(GL_CURRENT_PROGRAM, &program);
  return program;
}

GLint property(GLenum kind, const std::string& name, GLenum which) {
  GLint value = -1;
  const GLuint index = glGetProgramResourceIndex(programInUse(), kind, name.c_str());
  glGetProgramResourceiv(programInUse(), kind, index, 1, &which, 1, nullptr, &value);
  return value;
}

#define EXPECT_OFFSET(Block, variable, member) \
  EXPECT_EQ(property(GL_UNIFORM, variable "." #member, GL_OFFSET), offsetof(kernel::Block, member))

TEST(Shaders, BlocksAreLaidOutAsInCpp) {
  driver();
  gpu::Programs programs;
  Play play("cpu", smallBuiltin("waterfall", 1), Size{8, 8});
  programs.use(gpu::layerVariant(gpu::Pass::particles, play.simulation.previewPlan(0)));
  EXPECT_EQ(property(GL_UNIFORM_BLOCK, "TickBlock", GL_BUFFER_DATA_SIZE),
            sizeof(kernel::Tick) * kernel::maxTicksPerPass);
  EXPECT_EQ(property(GL_UNIFORM_BLOCK, "DrawingBlock", GL_BUFFER_DATA_SIZE),
            sizeof(kernel::Drawing));
  // Any slip in a struct moves its last member.
  EXPECT_OFFSET(Tick, "ticks[0]", births.onDeath);
  EXPECT_OFFSET(Tick, "ticks[0]", emitter.seed);
  EXPECT_OFFSET(Tick, "ticks[0]", motion.margin);
  EXPECT_OFFSET(Tick, "ticks[0]", forces[15].kind);
  EXPECT_OFFSET(Tick, "ticks[0]", obstacles[15].kind);
  EXPECT_OFFSET(Drawing, "drawing", gradients[3].stops[15].inverseWidth);
  EXPECT_OFFSET(Drawing, "drawing", textureSide);
  programs.use(gpu::trailsVariant({}, true));
  EXPECT_OFFSET(Fading, "plan", flash);
  programs.use(gpu::finishVariant({}));
  EXPECT_OFFSET(Finish, "finish", inLight);
}

int occurrences(const std::string& text, const std::string& word) {
  int count = 0;
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    ++count;
  }
  return count;
}

TEST(Shaders, KeepToTheGuaranteedStorageBlocks) {
  const LayerPlan plan =
      Play("cpu", smallBuiltin("dissolve", 2), Size{8, 8}).simulation.previewPlan(0);
  for (const gpu::Pass pass :
       {gpu::Pass::particles, gpu::Pass::winners, gpu::Pass::quads, gpu::Pass::composite}) {
    for (const gl::ShaderSource& source : gpu::shaderSources(gpu::layerVariant(pass, plan))) {
      EXPECT_LE(occurrences(source.text, "layout(std430"),
                source.stage == GL_VERTEX_SHADER ? 0 : 8);
    }
  }
}

TEST(Shaders, AreSpecialisedOnStructureAndNeverOnValues) {
  const auto variantOf = [](const std::vector<std::string>& settings) {
    return gpu::layerVariant(gpu::Pass::particles,
                             Play("cpu", changed(smallBuiltin("stress", 9), settings), Size{8, 8})
                                 .simulation.previewPlan(0));
  };
  EXPECT_TRUE(variantOf({}) ==
              variantOf({"layer.points.force.swirl.strength=7", "layer.points.life=1",
                         "layer.points.name=#error", "seed=9"}));
  EXPECT_FALSE(variantOf({}) == variantOf({"layer.points.force.swirl.muted=true"}));
  EXPECT_TRUE(variantOf({"layer.points.force.swirl.falloff=5",
                         "layer.points.force.swirl.strength.max=60"}) ==
              variantOf({"layer.points.force.swirl.falloff=9",
                         "layer.points.force.swirl.strength.max=70"}));
}

TEST(Shaders, BoundTheirLoopsAtTheLargestStampAndStreak) {
  for (const char* look : {"layer.points.shape=disc", "layer.points.samples=64"}) {
    const Scene scene =
        changed(smallBuiltin("stress", 50'000),
                {look, "layer.points.size=23", "size=[64,36]", "layer.points.brightness=0.03"});
    Play gpu("gpu", scene);
    Play cpu("cpu", scene);
    EXPECT_LE(comparePixels(gpu.frame(1), cpu.frame(1)).largest, 1) << look;
    EXPECT_GT(litPixels(cpu.frame(1)), 1000);
  }
}

TEST(Shaders, GetBoundedWorkInOneDispatch) {
  const auto planOf = [](const std::string& size) {
    const Scene scene = changed(smallBuiltin("stress", 50'000),
                                {"layer.points.shape=disc", "layer.points.size=" + size});
    return Play("cpu", scene).simulation.previewPlan(0);
  };
  EXPECT_EQ(planOf("20").form.method, kernel::drawStamps);
  EXPECT_EQ(planOf("300").form.method, kernel::drawQuads);
  EXPECT_LE(gpu::slotsPerBatch(planOf("300")) * 300.0 * 300, 1 << 28);

  LayerPlan heavy;
  heavy.ticks.resize(kernel::maxTicksPerPass);
  heavy.form.forceCount = kernel::maxForces;
  EXPECT_LE(gpu::slotsPerBatch(heavy) * 1.0 * kernel::maxTicksPerPass * kernel::maxForces, 1 << 28);
}

TEST(Chunks, KeepWithinTheDriversBlockAndTheMostWorkGroups) {
  const auto chunksOf = [](std::int64_t blockBytes, std::uint32_t count) {
    gl::Driver claimed = driver();
    claimed.storageBlockBytes = blockBytes;
    const auto backend = makeGpuBackend(claimed);
    const auto pool = backend->makePool();
    pool->resize(count);
    return static_cast<gpu::ChunkPool&>(*pool).chunks().size();
  };
  EXPECT_EQ(chunksOf(4800, 300), 1);
  EXPECT_EQ(chunksOf(4800, 301), 2);
  EXPECT_GE(chunksOf(std::int64_t{1} << 40, 65'535 * 256 + 1), 2);
}

/// Replaces one of GL's functions for a scope.
template <class Function>
class Hook {
 public:
  Hook(Function& slot, std::type_identity_t<Function> spy)
      : slot_(slot), real_(std::exchange(slot, spy)) {}
  Hook(const Hook&) = delete;
  Hook& operator=(const Hook&) = delete;
  ~Hook() { slot_ = real_; }

 private:
  Function& slot_;
  Function real_;
};

/// Notes the barriers since the last dispatch, and does no work.
struct BarrierSpy {
  static inline GLbitfield since = 0;
  static inline std::vector<GLbitfield> beforeDispatches, beforeQuads, beforeFills, beforeReads;

  Hook<PFNGLMEMORYBARRIERPROC> barrier{glMemoryBarrier, [](GLbitfield bits) { since |= bits; }};
  Hook<PFNGLDISPATCHCOMPUTEPROC> dispatch{
      glDispatchCompute, [](auto...) { beforeDispatches.push_back(std::exchange(since, 0)); }};
  Hook<PFNGLDRAWARRAYSINSTANCEDPROC> quads{glDrawArraysInstanced,
                                           [](auto...) { beforeQuads.push_back(since); }};
  Hook<PFNGLDRAWARRAYSPROC> fill{glDrawArrays, [](auto...) { beforeFills.push_back(since); }};
  Hook<PFNGLGETNAMEDBUFFERSUBDATAPROC> read{glGetNamedBufferSubData,
                                            [](auto...) { beforeReads.push_back(since); }};
};

TEST(Barriers, NameEachNextUseOfWhatAShaderWrote) {
  constexpr GLbitfield storage = GL_SHADER_STORAGE_BARRIER_BIT;
  constexpr GLbitfield images = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
  const auto expectAll = [](std::vector<GLbitfield>& seen, GLbitfield bits) {
    EXPECT_THAT(
        std::exchange(seen, {}),
        testing::AllOf(
            testing::Not(testing::IsEmpty()),
            testing::Each(testing::Truly([=](GLbitfield one) { return (one & bits) == bits; }))));
  };
  for (const std::string blend : {"add", "replace", "alpha"}) {
    Play play("gpu",
              changed(smallBuiltin("stress", 9), {"layer.points.blend=" + blend, "trails.fade=0"}),
              Size{8, 8});
    const BarrierSpy spy;
    play.simulation.catchUp(1);
    EXPECT_EQ(play.simulation.particles(0, 0, 9).size(), 9);
    expectAll(BarrierSpy::beforeReads, GL_BUFFER_UPDATE_BARRIER_BIT);
    if (blend == "alpha") {
      expectAll(BarrierSpy::beforeDispatches, storage);
      expectAll(BarrierSpy::beforeQuads, GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    } else {
      expectAll(BarrierSpy::beforeDispatches, storage | images);
      expectAll(BarrierSpy::beforeFills,
                images | GL_FRAMEBUFFER_BARRIER_BIT | (blend == "replace" ? storage : 0));
    }
  }
}

TEST(Gl, APoolLetsGoOfTablesThatItsLayerNoLongerUses) {
  driver();
  gpu::ChunkPool pool(256);
  const int before = gl::Handle::live();
  LayerPlan plan;
  plan.sites = std::make_shared<Sites>(sitesOf(Image({2, 2}), Density::alpha));
  plan.texture = std::make_shared<SpriteTexture>(spriteTextureOf(Image({2, 2})));
  pool.bindTables(plan);
  EXPECT_GT(gl::Handle::live(), before);
  pool.bindTables({});
  EXPECT_EQ(gl::Handle::live(), before);
  EXPECT_EQ(plan.sites.use_count(), 1);
}

TEST(Gl, AnErrorIsAFailureAndObjectsAreFreed) {
  driver();
  const int before = gl::Handle::live();
  {
    Play play("gpu", smallBuiltin("fire", 100), Size{16, 9});
    play.frame(1);
    glBindTextureUnit(0, 123456);
    EXPECT_THROW(play.frame(2), Failure);
  }
  EXPECT_EQ(gl::Handle::live(), before);
}

}  // namespace
}  // namespace spindrift::test
