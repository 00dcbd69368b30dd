// Playback on its own thread, without a window.

#include "ui/player/player.hpp"

#include "cpu/cpu_backend.hpp"
#include "support/engine.hpp"
#include "ui/player/playback.hpp"

namespace spindrift::test {
namespace {

struct Playing : testing::Test {
  Scene scene = smallBuiltin("stress", 100);
  ui::PlayerControls controls{.view = {{32, 18}}, .paused = true};
  std::optional<ui::Player> player;

  /// Starts the player, and tells it that the software driver is hardware.
  void start(BackendChoice choice) {
    gl::Driver card = driver();
    card.software = false;
    player.emplace(ui::Hardware{card, [] { return context().makeShared(); }, {}, choice}, scene,
                   controls.view);
    controls.requests.seekTo = 0;
    frame();
  }

  ui::Status frame() {
    player->begin(controls);
    std::optional<ui::Status> status;
    while (!status) {
      status = player->collect(1);
    }
    return *status;
  }

  /// Plays until time has moved on, or cannot.
  ui::Status step() {
    controls.paused = false;
    ui::Status status = frame();
    while (status.ticks == 0 && status.error.empty() && status.warning.empty()) {
      status = frame();
    }
    controls.paused = true;
    return status;
  }

  Image shown() { return player->picture(ui::PictureKind::still).texture.download(); }

  ui::Status settle() {
    ui::Status status = frame();
    while (!status.idle() && status.warning.empty()) {
      status = frame();
    }
    return status;
  }
};

TEST_F(Playing, TheOldSceneRunsOnWhileAnEditsShadersAreBuilt) {
  start(BackendChoice::gpu);
  controls.requests.scene = changed(scene, {"layer.points.force.swirl.strength=1"});
  settle();
  static std::atomic<bool> held = true;
  static const PFNGLLINKPROGRAMPROC link = glLinkProgram;
  const Hook<PFNGLLINKPROGRAMPROC> slow{glLinkProgram, [](GLuint program) {
                                          held.wait(true);
                                          link(program);
                                        }};
  controls.requests.scene =
      changed(scene, {"layer.points.force.swirl.falloff=50", "background=#ff0000"});
  std::int64_t tick = 0;
  for (int frames = 0; frames < 3; ++frames) {
    const ui::Status status = step();
    EXPECT_TRUE(status.state == ui::PlaybackState::waitingForShaders && status.newPicture);
    EXPECT_EQ(status.tick, tick += status.ticks);
  }
  EXPECT_LT(meanLevel(player->picture(ui::PictureKind::live).texture.download()), 80);
  held = false;
  held.notify_all();
  EXPECT_EQ(settle().tick, tick);
  EXPECT_EQ(pixelAt(shown(), 0, 0)[0], 255);
}

TEST(Playback, GoesOnAtOnceFromAnEditThatItHasNotReplayedButNotFromASeek) {
  const auto bornAt = [](std::string_view place) {
    return sceneOf(fmt::format(
        "layer = [{{ count = 100, emitter = {{ emission = 'once', speed = 0, at = {} }} }}]",
        place));
  };
  for (const bool seeks : {false, true}) {
    ui::PlayerControls controls{.view = {{32, 18}}, .requests = {.seekTo = 1}};
    ui::Playback playback(makeCpuDevice(), bornAt("[640, 360]"), controls.view);
    const auto playAPicture = [&] {
      controls.paused = false;
      for (ui::Status status; !status.newPicture;) {
        playback.follow(controls);
        controls.requests = {};
        playback.advance(controls, status);
      }
    };
    playAPicture();
    controls.paused = true;
    controls.requests = {.scene = bornAt("[-5000, 0]"),
                         .seekTo = seeks ? std::optional(1.0) : std::nullopt};
    playback.follow(controls);
    controls.requests = {};
    playAPicture();
    EXPECT_EQ(isBlank(playback.picture(ui::PictureKind::live).read()), seeks);
  }
}

/// Pauses a scene at 3 s, makes a request, and returns each picture that follows.
std::vector<Image> picturesAfter(const Scene& scene, const ui::Requests& request, Size size) {
  ui::PlayerControls controls{.view = {size}, .requests = {.seekTo = 3}};
  // With a limit on its time, a draft would be left out on a slow or busy machine.
  ui::Playback playback(makeCpuDevice(), scene, controls.view, {.seconds = 1e9});
  std::vector<Image> pictures;
  const auto frame = [&] {
    ui::Status status;
    playback.follow(controls);
    controls.requests = {};
    playback.advance(controls, status);
    playback.describe(controls, status);
    if (status.newPicture) {
      pictures.push_back(playback.picture(status.newPicture->kind).read());
    }
    return status;
  };
  while (!frame().newPicture) {
  }
  pictures.clear();
  controls.paused = true;
  controls.requests = request;
  const ui::Status first = frame();
  EXPECT_TRUE(first.newPicture && first.waiting());
  while (!frame().idle()) {
  }
  return pictures;
}

TEST(Playback, ShowsADraftOfAnEditAndThenTheExactPicture) {
  const Size size{64, 36};
  for (const char* name : {"galaxy", "ink"}) {
    const Scene scene = smallBuiltin(name, 5000);
    const Scene edited = changed(scene, {"camera.zoom=0.4"});
    const std::vector<Image> pictures = picturesAfter(scene, {.scene = edited}, size);
    const Image exact = Play("cpu", edited, size).frame(tickAt(scene, 3));
    const Image before = Play("cpu", scene, size).frame(tickAt(scene, 3));
    ASSERT_EQ(pictures.size(), 2) << name;
    EXPECT_LT(meanDifference(pictures[0], exact), meanDifference(before, exact) / 2) << name;
    EXPECT_EQ(pictures[1], exact) << name;
  }
}

TEST(Playback, ShowsADraftOfASeek) {
  const Size size{64, 36};
  const Scene scene = smallBuiltin("galaxy", 1000);
  const std::vector<Image> pictures = picturesAfter(scene, {.seekTo = 7.9}, size);
  ASSERT_EQ(pictures.size(), 2);
  EXPECT_EQ(pictures[1], Play("cpu", scene, size).frame(tickAt(scene, 7.9)));
}

TEST(Playback, ADraftShowsNewMotionWithFewerParticles) {
  const View view{{64, 36}};
  const Scene scene = smallBuiltin("galaxy", 50'000);
  const auto edited =
      std::make_shared<Scene>(changed(scene, {"layer.arms.force.attractor.strength=200"}));
  const std::shared_ptr<Device> device = makeCpuDevice();
  ui::Draft draft(device, {.seconds = 1e9, .particleTicks = 2e6});
  for (const std::int64_t tick : {90, 400}) {
    ASSERT_TRUE(draft.replay({device, scene, view, nullptr}, {edited, view, tick}));
    EXPECT_LT(sharedCount(draft.renderer().simulation.scene()), 40'000);
    const Image exact = Play("cpu", *edited, view.size).frame(tick);
    EXPECT_LT(meanDifference(draft.renderer().backend().picture(), exact),
              meanDifference(Play("cpu", scene, view.size).frame(tick), exact) / 2);
  }
}

TEST(Playback, ADraftSpendsItsParticlesOnTheLayersThatShow) {
  const View view{{64, 36}};
  std::string text = "trails.fade = 0\n";
  for (int start = 0; start < 100; start += 10) {
    text += fmt::format(
        "[[layer]]\ncount = 1000\nlife = 1\nrebirth = 'never'\nemitter.start = {}\n", start);
  }
  const auto scene = std::make_shared<Scene>(sceneOf(text));
  const std::shared_ptr<Device> device = makeCpuDevice();
  ui::Draft draft(device, {.seconds = 1e9, .particleTicks = 150'000});
  ASSERT_TRUE(draft.replay({device, *scene, view, nullptr}, {scene, view, tickAt(*scene, 50.5)}));
  EXPECT_EQ(sharedCount(draft.renderer().simulation.scene()), 10'000);
}

TEST(Playback, ADraftIsLeftOutIfItsFewParticlesCouldNotLoop) {
  const View view{{64, 36}};
  const auto scene = std::make_shared<Scene>(
      sceneOf("loop = 1\nlayer = [{ count = 50000, life = 0.9 }, { count = 100, life = 4 }]"));
  const std::shared_ptr<Device> device = makeCpuDevice();
  EXPECT_FALSE(ui::Draft(device, {.seconds = 1e9, .particleTicks = 1})
                   .replay({device, *scene, view, nullptr}, {scene, view, 90}));
}

TEST_F(Playing, AutoGoesOnWithTheCpuFromWhereTheCardFailed) {
  start(BackendChoice::automatic);
  EXPECT_TRUE(step().onGpu);
  ui::Status status;
  {
    const Hook<PFNGLGETERRORPROC> full{glGetError, []() -> GLenum { return GL_OUT_OF_MEMORY; }};
    status = step();
  }
  EXPECT_FALSE(status.onGpu || status.state == ui::PlaybackState::halted);
  EXPECT_THAT(status.warning, HasSubstr("cpu backend: the graphics device ran out of memory"));
  const std::int64_t tick = tickAt(scene, settle().seconds);
  EXPECT_GE(tick, 1);
  EXPECT_EQ(shown(), Play("cpu", scene, Size{32, 18}).frame(tick));
}

TEST_F(Playing, AutoTakesASceneThatTheCardCannotHoldToTheCpu) {
  start(BackendChoice::automatic);
  static const PFNGLGETINTEGERVPROC query = glGetIntegerv;
  const Hook<int> extension{GLAD_GL_NVX_gpu_memory_info, 1};
  const Hook<int> other{GLAD_GL_ATI_meminfo, 0};
  const Hook<PFNGLGETINTEGERVPROC> small{glGetIntegerv, [](GLenum name, GLint* value) {
                                           name == GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX
                                               ? void(*value = 1024)
                                               : query(name, value);
                                         }};
  controls.requests.scene = withCount(scene, 100'000);
  const ui::Status status = settle();
  EXPECT_FALSE(status.onGpu);
  EXPECT_THAT(status.warning, HasSubstr("cpu backend: 100k particles"));
  EXPECT_GT(status.memory, 100'000 * 24);
}

TEST_F(Playing, ASwitchOfBackendLeavesAPausedPictureAsItIs) {
  start(BackendChoice::gpu);
  controls.requests.seekTo = 0.2;
  settle();
  controls.requests.onGpu = false;
  EXPECT_FALSE(frame().onGpu);
  settle();
  EXPECT_EQ(shown(), Play("cpu", scene, Size{32, 18}).frame(12));
}

TEST_F(Playing, AutoNeedsNoSecondContext) {
  const gl::Driver card{.computes = true};
  player.emplace(
      ui::Hardware{card,
                   []() -> std::unique_ptr<gl::SharedContext> { throw DriverFailure("none"); }},
      scene, View{{8, 8}});
  driver();
  EXPECT_THAT(frame().warning, HasSubstr("cpu backend"));
  controls.requests.onGpu = true;
  const ui::Status status = frame();
  EXPECT_FALSE(status.onGpu);
  EXPECT_THAT(status.error, HasSubstr("context"));
}

TEST_F(Playing, TheGpuBackendNeverFallsBack) {
  start(BackendChoice::gpu);
  const Hook<PFNGLGETERRORPROC> full{glGetError, []() -> GLenum { return GL_OUT_OF_MEMORY; }};
  const ui::Status status = step();
  EXPECT_TRUE(status.onGpu && status.state == ui::PlaybackState::halted);
  EXPECT_THAT(status.error, HasSubstr("out of memory"));
}

TEST_F(Playing, ASearchFindsACountAndLeavesTheSceneAsItWas) {
  start(BackendChoice::cpu);
  const std::uint64_t memory = frame().memory;
  controls.requests.findCountFor = 1e9;
  ui::Status status = frame();
  while (!status.foundCount) {
    status = frame();
  }
  EXPECT_EQ(status.foundCount, 0);
  EXPECT_EQ(status.memory, memory);
}

}  // namespace
}  // namespace spindrift::test
