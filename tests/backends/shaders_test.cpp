// Rules that hardware drivers enforce and a software driver does not.

#include <bit>
#include <numeric>

#include "gpu/glsl.hpp"
#include "gpu/layer_passes.hpp"
#include "scene/fields.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/force_arguments.hpp"
#include "sim/pool.hpp"
#include "sim/shader_keys.hpp"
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

GLint offsetOf(const std::string& name) { return property(GL_UNIFORM, name, GL_OFFSET); }

LayerPlan planOf(const Scene& scene) {
  return Play("cpu", scene, Size{64, 36}).simulation.previewPlan(0);
}

// Any mistake in the layout of a struct moves its last member.
TEST(Shaders, BlocksAreLaidOutAsInCpp) {
  driver();
  gpu::Programs programs;
  const LayerPlan plan = planOf(smallBuiltin("waterfall", 1));
  programs.use(gpu::layerVariant(gpu::Shader::particles, plan));
  const auto tickBytes = static_cast<GLint>(gpu::packTicks(plan).size() * 4);
  EXPECT_EQ(property(GL_UNIFORM_BLOCK, "TickBlock", GL_BUFFER_DATA_SIZE), tickBytes);
  EXPECT_EQ(property(GL_UNIFORM_BLOCK, "DrawingBlock", GL_BUFFER_DATA_SIZE),
            sizeof(kernel::Drawing));
  EXPECT_EQ(offsetOf("ticks[0].births.onDeath"), offsetof(kernel::Tick, births.onDeath));
  EXPECT_EQ(offsetOf("ticks[0].emitter.seed"), offsetof(kernel::Tick, emitter.seed));
  EXPECT_EQ(offsetOf("ticks[0].kinematics.margin"), offsetof(kernel::Tick, motion.margin));
  EXPECT_EQ(offsetOf(fmt::format("ticks[0].obstacles[{}].kind", plan.key.motion.obstacleCount - 1)),
            tickBytes - sizeof(kernel::PictureObstacle) - sizeof(kernel::Obstacle) +
                offsetof(kernel::Obstacle, kind));
  EXPECT_EQ(
      offsetOf("ticks[0].pictures[0].mostSteps"),
      tickBytes - sizeof(kernel::PictureObstacle) + offsetof(kernel::PictureObstacle, mostSteps));
  EXPECT_EQ(offsetOf("ticks[0].link.ring") - offsetOf("ticks[0].assembly.flight.low"),
            offsetof(kernel::Tick, link.ring) - offsetof(kernel::Tick, assembly));
  EXPECT_EQ(offsetOf("DrawingBlock.raster.cellTexels"),
            offsetof(kernel::Drawing, raster.cellTexels));
  EXPECT_EQ(offsetOf("DrawingBlock.gradients[3].most"),
            offsetof(kernel::Drawing, gradients[3].most));
  EXPECT_EQ(offsetOf("plannedBatch.vertical"), offsetof(gpu::Batch, vertical));
  programs.use(gpu::stencilVariant(kernel::StencilPass::relax));
  EXPECT_EQ(offsetOf("sweep.gain"), offsetof(kernel::Sweep, gain));
  EXPECT_EQ(offsetOf("couplings[0].acts"), offsetof(kernel::Coupling, acts));
  EXPECT_EQ(offsetOf("plannedBatch.blocks"), offsetof(gpu::Batch, blocks));
  programs.use({gpu::Shader::fade});
  EXPECT_EQ(offsetOf("fading.flash"), offsetof(kernel::Fading, flash));
  programs.use({gpu::Shader::finish});
  EXPECT_EQ(offsetOf("finish.frontBottom"), offsetof(kernel::Finish, frontBottom));
  programs.use({gpu::Shader::paste});
  EXPECT_EQ(offsetOf("paste.aligned"), offsetof(kernel::Paste, aligned));
  programs.use({gpu::Shader::surface});
  EXPECT_EQ(offsetOf("shading.height"), offsetof(kernel::Shading, height));
}

TEST(Shaders, TheLargestPlanFitsTheSmallestUniformBlock) {
  for (int kind = 0; kind < static_cast<int>(forceKinds().size()); ++kind) {
    for (int forces = 0; forces <= (fieldKindOf(kind) ? 0 : kernel::maxForces); ++forces) {
      LayerPlan plan{.forces = std::vector<ForceKey>(forces, {kind})};
      plan.key.motion.obstacleCount =
          std::min(kernel::maxObstacles, int{mostForcesAndObstaclesInSeveralTicks} - forces);
      plan.key.motion.pictureCount = mostPicturesInSeveralTicks;
      plan.ticks.resize(kernel::maxTicksPerPass);
      EXPECT_LE(gpu::packTicks(plan).size() * 4, 16'384) << forces << forceKinds()[kind].name;
    }
  }
  EXPECT_LE(kernel::maxForces * sizeof(kernel::Coupling), 16'384);
}

TEST(Shaders, AForcePacksItsOwnParametersAndNoOthers) {
  const kernel::Force force{
      .at = {1, 2, 3}, .own = {{5, 6, 0}, {7, 8, 9}}, .octaves = 3, .kind = 4};
  const std::vector<ForceParameter> parameters{
      {OwnValue(), 0, {}}, {&Force::octaves, 0, {}}, {OwnValue(), 0, {.arity = Arity::vector}}};
  std::vector<std::uint32_t> words;
  packForce(force, parameters, words);
  const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
  EXPECT_THAT(words, testing::ElementsAre(4, 11, 0, bits(1), bits(2), bits(3), bits(5), 3, bits(7),
                                          bits(8), bits(9)));
}

TEST(Shaders, AnOwnValueIsFoundByItsKey) {
  const Force swirl = makeForce(forceKind("swirl"));
  EXPECT_EQ(ownValue(swirl, "core"), Track(100));
  EXPECT_EQ(ownValue(makeForce(forceKind("wind")), "drag"), Track(1));
  EXPECT_THROW(ownValue(swirl, "strength"), Failure);
  EXPECT_THROW(ownValue(swirl, "drag"), Failure);
}

int occurrences(const std::string& text, const std::string& word) {
  int count = 0;
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    ++count;
  }
  return count;
}

// Every driver allows 8 outputs of all kinds together, and no storage block in a vertex shader.
TEST(Shaders, StayWithinTheGuaranteedOutputs) {
  for (const char* name :
       {"dissolve", "fire", "galaxy", "splash", "fireworks", "explosion", "downpour"}) {
    const Scene scene = builtinScene(name);
    const int most = 6 + (hasSubEmitters(scene) ? 1 : 0) + (scene.overlays.empty() ? 0 : 1);
    for (const gpu::Variant& variant :
         gpu::variantsFor(shaderKeysOf(scene, {{64, 36}}, Pace::live))) {
      for (const auto& [stage, text] : gpu::shaderSources(variant)) {
        const int outputs = occurrences(text, "layout(std430") + occurrences(text, "image2D") +
                            occurrences(text, "\nout ");
        EXPECT_LE(outputs, stage == GL_VERTEX_SHADER ? 0 : most) << gpu::nameOf(variant.shader);
      }
    }
  }
}

TEST(Shaders, EveryActiveStorageBlockHasABuffer) {
  static int dispatches = 0;
  const auto expectBound = [](auto...) {
    ++dispatches;
    GLint blocks = 0;
    glGetProgramInterfaceiv(programInUse(), GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);
    for (GLint block = 0, binding = 0, buffer = 0; block < blocks; ++block) {
      const GLenum which = GL_BUFFER_BINDING;
      glGetProgramResourceiv(programInUse(), GL_SHADER_STORAGE_BLOCK, block, 1, &which, 1, nullptr,
                             &binding);
      glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &buffer);
      EXPECT_NE(buffer, 0) << "binding " << binding;
    }
  };
  for (const std::string blend : {"add", "replace", "alpha"}) {
    Play play("gpu", changed(smallBuiltin("stress", 9), {"layer.points.blend=" + blend}),
              Size{8, 8});
    const Hook<PFNGLDISPATCHCOMPUTEPROC> dispatch{glDispatchCompute, expectBound};
    const Hook<PFNGLDRAWARRAYSINSTANCEDPROC> quads{glDrawArraysInstanced, expectBound};
    play.frame(0);
  }
  EXPECT_EQ(dispatches, 3 * 3 + 1) << "particles, composite and finish each time, and quads once";
}

TEST(Shaders, AnErrorNamesItsFileAndLine) {
  driver();
  const std::string text = gpu::assembleGlsl(
      "outer",
      {{"outer", "#include \"shared/exact.glsl\"\n#include \"shared/exact.glsl\"\n\noops;"}});
  EXPECT_THAT(
      [&] {
        gl::makeProgram("test", {{{GL_COMPUTE_SHADER, text}}});
      },
      testing::ThrowsMessage<DriverFailure>(
          testing::AllOf(testing::ContainsRegex("[:(]4[():]"), HasSubstr("2=outer"))));
}

TEST(Shaders, AreSpecialisedOnStructureAndNotOnAmounts) {
  const auto variantOf = [](const std::vector<std::string>& settings) {
    return gpu::layerVariant(gpu::Shader::particles,
                             planOf(changed(smallBuiltin("stress", 9), settings)))
        .cacheKey();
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
    EXPECT_EQ(gpu.frame(1), cpu.frame(1)) << look;
    EXPECT_GT(litPixels(cpu.frame(1)), 1000);
  }
}

TEST(Shaders, GetBoundedWorkInOneDispatch) {
  static std::vector<GLsizei> quads;
  const Scene scene =
      changed(smallBuiltin("stress", 50'000), {"layer.points.shape=disc", "layer.points.size=300"});
  Play play("gpu", scene);
  const Hook<PFNGLDRAWARRAYSINSTANCEDPROC> draw{
      glDrawArraysInstanced, [](GLenum, GLint, GLsizei, GLsizei count) { quads.push_back(count); }};
  play.simulation.seek(0);
  EXPECT_EQ(std::accumulate(quads.begin(), quads.end(), 0), 50'000);
  EXPECT_LE(quads.at(0) * 300 * 300, 1 << 24) << "before the card has shown how quick it is";
  EXPECT_LE(*std::ranges::max_element(quads) * 300.0 * 300, 1 << 26);

  LayerPlan heavy;
  heavy.ticks.resize(kernel::maxTicksPerPass);
  heavy.forces.resize(kernel::maxForces);
  EXPECT_GE(gpu::workPerParticle(heavy), kernel::maxTicksPerPass * kernel::maxForces);
}

TEST(Chunks, KeepWithinTheDriversBlock) {
  const auto chunksOf = [](std::uint32_t count) {
    const auto backend = makeChunkedBackend(320);
    const auto pool = backend->makePool();
    pool->resize(count);
    Columns& columns = pool->columns();
    return static_cast<gpu::ChunkedColumns&>(columns).chunks().size();
  };
  EXPECT_EQ(chunksOf(320), 1);
  EXPECT_EQ(chunksOf(321), 2);
}

TEST(Chunks, AreDispatchedWithinTheMostWorkGroups) {
  static GLuint mostGroups = 0;
  gl::Driver claimed = driver();
  claimed.storageBlockBytes = std::int64_t{1} << 40;
  const auto backend = makeGpuBackend(claimed);
  Simulation simulation(*backend, sceneOf("[[layer]]\ncount = '17M'"), {{8, 8}});
  const Hook<PFNGLDISPATCHCOMPUTEPROC> dispatch{
      glDispatchCompute, [](GLuint x, GLuint, GLuint) { mostGroups = std::max(mostGroups, x); }};
  simulation.seek(70, Simulation::Want::state);
  EXPECT_THAT(mostGroups, testing::AllOf(testing::Gt(1000), testing::Le(65'535)));
}

/// Records, for each GL command, the barriers since the last dispatch. The commands do not run.
struct BarrierSpy {
  static inline GLbitfield since = 0;
  static inline std::vector<GLbitfield> dispatches, quads, fills, clears, reads, pictures;

  Hook<PFNGLMEMORYBARRIERPROC> barrier{glMemoryBarrier, [](GLbitfield bits) { since |= bits; }};
  Hook<PFNGLDISPATCHCOMPUTEPROC> dispatch{
      glDispatchCompute, [](auto...) { dispatches.push_back(std::exchange(since, 0)); }};
  Hook<PFNGLDRAWARRAYSINSTANCEDPROC> quad{glDrawArraysInstanced,
                                          [](auto...) { quads.push_back(since); }};
  Hook<PFNGLDRAWARRAYSPROC> fill{glDrawArrays, [](auto...) { fills.push_back(since); }};
  Hook<PFNGLCLEARBUFFERUIVPROC> clear{glClearBufferuiv, [](auto...) { clears.push_back(since); }};
  Hook<PFNGLGETNAMEDBUFFERSUBDATAPROC> read{glGetNamedBufferSubData,
                                            [](auto...) { reads.push_back(since); }};
  Hook<PFNGLGETTEXTUREIMAGEPROC> picture{glGetTextureImage,
                                         [](auto...) { pictures.push_back(since); }};
};

TEST(Barriers, NameEachNextUseOfWhatAShaderWrote) {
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
              changed(smallBuiltin("stress", 9), {"layer.points.blend=" + blend, "look.glow=1"}),
              Size{640, 36});
    play.frame(0);
    play.simulation.finishPicture();
    BarrierSpy::since = 0;
    const BarrierSpy spy;
    play.frame(1);
    EXPECT_EQ(play.simulation.particles(0, 0, 9).size(), 9);
    play.frame(0);
    expectAll(BarrierSpy::dispatches, GL_SHADER_STORAGE_BARRIER_BIT | images);
    expectAll(BarrierSpy::fills, GL_FRAMEBUFFER_BARRIER_BIT | images);
    expectAll(BarrierSpy::clears, GL_FRAMEBUFFER_BARRIER_BIT);
    expectAll(BarrierSpy::reads, GL_BUFFER_UPDATE_BARRIER_BIT);
    expectAll(BarrierSpy::pictures, GL_TEXTURE_UPDATE_BARRIER_BIT);
    if (blend == "alpha") {
      expectAll(BarrierSpy::quads, GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
    }
  }
}

TEST(Gl, ATableIsUploadedOnceAndFreedWithItsLastLayer) {
  driver();
  gpu::Tables tables;
  const int before = gl::Handle::live();
  auto sites = std::make_shared<const Sites>(sitesOf(Image({2, 2}), Density::alpha));
  EXPECT_EQ(tables.of(sites).id(), tables.of(sites).id());
  tables.prune();
  EXPECT_EQ(gl::Handle::live(), before + 1);
  sites.reset();
  tables.prune();
  EXPECT_EQ(gl::Handle::live(), before);
}

TEST(Gl, AnErrorIsAFailureInTheDriversWordsAndObjectsAreFreed) {
  driver();
  const int before = gl::Handle::live();
  {
    Play play("gpu", smallBuiltin("stress", 100), Size{16, 9});
    play.frame(1);
    glBindTextureUnit(0, 123456);
    EXPECT_THAT([&] { play.frame(2); },
                testing::ThrowsMessage<DriverFailure>(testing::ContainsRegex("while .* \\(.+\\)")));
  }
  EXPECT_EQ(gl::Handle::live(), before);
}

}  // namespace
}  // namespace spindrift::test
