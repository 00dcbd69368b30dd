// The stage: its frame, its handles, and a picture that is what an export gives.

#include <cmath>
#include <random>

#include "image/png.hpp"
#include "scene/writer.hpp"
#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

constexpr const char* swirl = R"(duration = 3
trails.fade = 0.3
[[layer]]
count = 3000
life = 1
emitter = { shape = "disc", radius = 200, at = [400, 300], angle = { min = -20, max = 20 } }
[[layer.force]]
kind = "attractor"
strength = 4000
at = "pointer"
when = "pressed"
)";

struct Stage : testing::Test, Workbench {
  Stage() : Workbench(swirl) { press("Space"); }

  /// Where a point of the scene is in the window.
  glm::vec2 onScreen(glm::dvec2 point) {
    const View& view = workspace().controls.view;
    const glm::dvec2 frame(widget("stage/frame").low.x, widget("stage/frame").low.y);
    return Projection(scene(), view, {}).toPicture(point) + frame -
           glm::dvec2(frameOf(view).corner);
  }
  void dragHandle(const std::string& handle, glm::dvec2 to) {
    dragTo(at("stage/" + handle), onScreen(to));
  }
  void set(const std::vector<std::string>& settings) {
    document().edit(changed(scene(), settings));
    idle();
  }
  const Emitter& emitter() { return layer().emitter; }
};

MATCHER_P2(IsNear, x, y, "") { return std::abs(arg.x - x) <= 2 && std::abs(arg.y - y) <= 2; }

TEST_F(Stage, HandlesSetPlaceRadiusDirectionAndSpread) {
  dragHandle("emitter/position", {600, 400});
  EXPECT_THAT(emitter().at.offset.value, IsNear(600, 400));
  dragHandle("emitter/radius", {600, 150});
  EXPECT_NEAR(emitter().radius.value.x, 250, 2);
  dragHandle("emitter/direction", {600, 0});
  EXPECT_NEAR(emitter().angle.min.value.x, -110, 1);
  EXPECT_NEAR(emitter().angle.max.value.x, -70, 1);
  dragHandle("emitter/spread", {900, 100});
  EXPECT_NEAR(emitter().angle.min.value.x, -135, 1);
  EXPECT_NEAR(emitter().angle.max.value.x, -45, 1);
  for (int drag = 0; drag < 4; ++drag) {
    press("Ctrl+Z");
  }
  EXPECT_FALSE(document().unsaved());
}

TEST_F(Stage, HandlesSetSizeRotationLengthAndAForcesVector) {
  set({"layer.particles.emitter.shape=box"});
  dragHandle("emitter/size", {650, 420});
  EXPECT_THAT(emitter().size.value / 2.0, IsNear(250, 120));
  dragHandle("emitter/rotation", {900, 300});
  EXPECT_EQ(emitter().rotation.value.x, 90);
  set({"layer.particles.emitter.shape=line"});
  dragHandle("emitter/length", {400, 600});
  EXPECT_NEAR(emitter().length.value.x, 600, 4);

  clickEach({"Forces/Add…", "kinds/gravity"});
  drag("stage/force.gravity/acceleration", {0, -150});
  EXPECT_THAT(ownValue(layer().forces[1], "acceleration").value / 10.0, IsNear(0, -40));
}

TEST_F(Stage, AMovingPlaceIsKeyedAtThePlayheadOrMovedWhole) {
  set({"layer.particles.emitter.at={keys=[{at=0,value=[200,200]},{at=2,value=[800,200]}]}"});
  const auto keyAt = [&](std::size_t place) { return emitter().at.offset.keys.at(place).value; };
  click("ruler/1");
  dragHandle("emitter/position", {500, 500});
  EXPECT_EQ(emitter().at.offset.keys[1].at, 1);
  EXPECT_THAT(keyAt(1), IsNear(500, 500));
  dragHandle("emitter/key 2", {900, 100});
  EXPECT_THAT(keyAt(2), IsNear(900, 100));
  holdShift(true);
  dragHandle("emitter/position", {600, 500});
  EXPECT_THAT(keyAt(0), IsNear(300, 200));
  EXPECT_EQ(emitter().at.offset.keys.size(), 3);
}

TEST_F(Stage, TheWheelZoomsAboutTheMouseAndLeavesTheSceneAlone) {
  const glm::vec2 center = at("stage/emitter/position");
  const glm::vec2 radius = at("stage/emitter/radius") - center;
  wheel(center, 3);
  EXPECT_THAT(at("stage/emitter/position"), IsNear(center.x, center.y));
  EXPECT_THAT(at("stage/emitter/radius") - center, IsNear(radius.x * 2, radius.y * 2));
  click("zoom/Fit");
  EXPECT_EQ(at("stage/emitter/position"), center);
  EXPECT_FALSE(document().unsaved());
}

TEST_F(Stage, TheFrameHasTheScenesShapeAndWhatIsOutsideItIsDimmed) {
  set({"size=[720,1280]", "background=#ffffff", "space=display"});
  const Image inside = frame();
  EXPECT_NEAR(static_cast<double>(inside.size.width) / inside.size.height, 9.0 / 16, 0.002);
  const ui::Widget edge = widget("stage/frame");
  const Image whole = screen();
  EXPECT_EQ(pixelAt(whole, static_cast<int>(edge.low.x), 600)[0], 255);
  EXPECT_THAT(pixelAt(whole, static_cast<int>(edge.low.x) - 5, 600)[0],
              testing::AllOf(testing::Gt(40), testing::Lt(100)));
}

TEST_F(Stage, APngOfThisMomentIncludesTheEffectOfTheMouse) {
  press("Space");
  moveTo(onScreen({900, 600}));
  button(true);
  advanceUntil([&] { return document().transport.seconds() > 0.5; });
  press("Space");
  button(false);
  leave();
  settle();
  const Image bent = editor().player().picture(ui::PictureKind::still).texture.download();
  const Image unbent = rendered();
  EXPECT_NE(bent, unbent);

  press("Ctrl+E");
  clickEach({"Export/Format", "Format/PNG of this moment", "Size/lock"});
  enter("Export/Size/x", std::to_string(bent.size.width));
  enter("Export/Size/y", std::to_string(bent.size.height));
  clickEach({"Export/Export…", "Export to/Save"});
  advanceUntil([&] { return !document().exporting.running(); });
  EXPECT_EQ(box.image("s.png"), bent);

  idle();
  click("state/Record that");
  EXPECT_EQ(frame(), rendered());
  // A take keeps places to a hundredth of a pixel.
  EXPECT_LT(meanDifference(frame(), bent), meanDifference(unbent, bent) / 20);
}

TEST_F(Stage, ATakeStartsAtTheMouseAndThenPlaysUnderIt) {
  moveTo(onScreen({900, 600}));
  press("P");
  advanceUntil([&] { return document().transport.seconds() > 0.2; });
  moveTo(onScreen({1000, 100}));
  advanceUntil([&] { return document().transport.seconds() > 0.6; });
  press("P");
  EXPECT_THAT(scene().pointer.path.offset.keys.front().value, IsNear(900, 600));
  EXPECT_EQ(scene().duration, 3);
  advanceUntil([&] {
    return workspace().status.ticks > 0 && workspace().status.seek == workspace().controls.seek;
  });
  EXPECT_FALSE(workspace().status.byMouse);
}

TEST_F(Stage, AChangedImageReloadsWithoutCountingAsAnEdit) {
  const auto paint = [&](std::uint8_t green) {
    Image image({1, 1});
    image.bytes = {0, green, 255, 255};
    box.write("dot.png", encodePng(image));
    std::filesystem::last_write_time(box / "dot.png",
                                     std::filesystem::file_time_type() + std::chrono::hours(green));
  };
  paint(1);
  box.write("t.toml",
            "[[layer]]\nemitter = { shape = \"image\", image = \"dot.png\", prefill = true }");
  drop((box / "t.toml").string());
  const Image before = frame();
  paint(255);
  advanceUntil([&] {
    workspace().update();
    return !workspace().notices.shown().empty();
  });
  const Image after = frame();
  EXPECT_NE(after, before);
  EXPECT_EQ(after, rendered());
  EXPECT_FALSE(document().unsaved());
}

using Switching = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Switching);

// Both scenes have a layer of the same name, whose particles a live edit would carry over.
TEST_P(Switching, NoParticleOfTheLastSceneShowsInTheNext) {
  Workbench bench(swirl, {.size = {640, 360}, .backend = GetParam()});
  bench.box.write("late.toml", "[[layer]]\ncount = 3000\nemitter.start = 100");
  bench.advanceUntil([&] { return bench.document().transport.seconds() > 0.3; });
  const auto live = [&] {
    return bench.editor().player().picture(ui::PictureKind::live).texture.download();
  };
  EXPECT_FALSE(isBlank(live()));
  bench.drop((bench.box / "late.toml").string());
  bench.advanceUntil([&] { return bench.document().transport.seconds() > 0; });
  EXPECT_TRUE(isBlank(live()));
}

TEST(Pausing, KeepsThePictureThatEditsInPlayMadeUntilAReplayIsAskedFor) {
  Workbench bench("", {.size = {700, 600}});
  writeScene(changed(smallBuiltin("ink", 3000), {"prewarm=0"}), bench.box / "ink.toml");
  bench.drop((bench.box / "ink.toml").string());
  const auto playTo = [&](double seconds) {
    bench.advanceUntil([&] { return bench.document().transport.seconds() > seconds; });
  };
  playTo(0.3);
  bench.document().editOnce([](Scene& scene) { scene.layers[0].emitter.at.offset = {200, 200}; });
  playTo(0.6);
  const auto live = [&] {
    return bench.editor().player().picture(ui::PictureKind::live).texture.download();
  };
  // The frame that is under way as the pause begins is the last one.
  bench.press("Space");
  bench.advanceUntil(
      [&] { return bench.workspace().status.ticks > 0 || bench.workspace().settled(); });
  bench.settle();
  const Image played = live();
  EXPECT_EQ(bench.workspace().status.state, ui::PlaybackState::frozen);
  EXPECT_FALSE(bench.workspace().status.showsStill);
  EXPECT_NE(bench.frame(), bench.rendered());

  // Neither a zoom, nor an edit that is undone and moves no particle, replaces it.
  bench.wheel(bench.at("stage/frame"), 1);
  bench.document().editOnce([](Scene& scene) { scene.look.glow = 3; });
  bench.advanceUntil([&] { return live() != played; });
  bench.press("Ctrl+Z");
  bench.press("Home");
  bench.settle();
  EXPECT_EQ(live(), played);

  bench.click("state/Replay");
  bench.leave();
  EXPECT_EQ(bench.frame(), bench.rendered());
}

TEST(Pausing, ShowsWhatRenderGivesOnceNoParticleIsOlderThanTheLastEdit) {
  Workbench bench("trails.fade = 0\n[[layer]]\ncount = 500\nlife = 0.1", {.size = {700, 600}});
  bench.advanceUntil([&] { return bench.document().transport.seconds() > 0.1; });
  bench.document().editOnce([](Scene& scene) { scene.layers[0].emitter.speed = 900; });
  const double edited = bench.document().transport.seconds();
  bench.advanceUntil([&] { return bench.document().transport.seconds() > edited + 0.8; });
  const Image paused = bench.frame();
  EXPECT_EQ(bench.workspace().status.state, ui::PlaybackState::paused);
  EXPECT_EQ(paused, bench.rendered());
}

TEST(PointerRecorder, KeepsAHoverOnlyIfItAffectsTheScene) {
  for (const auto& [layer, feels] :
       {std::pair("emitter.at = 'pointer'", true),
        {"force = [{ kind = 'air' }]", true},
        {"force = [{ kind = 'air', stir = 0 }]", false},
        {"force = [{ kind = 'swirl', at = 'pointer' }]", true},
        {"force = [{ kind = 'swirl', at = 'pointer', when = 'pressed' }]", false},
        {"motion = { kind = 'orbit', center = 'pointer' }", true},
        {"motion = { center = 'pointer' }", false}}) {
    constexpr std::int64_t ticks = 10;
    const Scene scene = sceneOf(fmt::format("[[layer]]\ncount = 600\n{}", layer));
    ui::PointerRecorder recorder;
    PointerRecording hover;
    for (std::int64_t tick = 1; tick <= ticks; ++tick) {
      hover[tick] = {{600 + 9 * tick, 370}};
      recorder.follow(scene, {.tick = tick, .pointer = hover[tick], .byMouse = true, .ticks = 1});
    }
    Play hovered("cpu", scene);
    hovered.simulation.setPointerRecording(std::make_shared<PointerRecording>(hover));
    EXPECT_EQ(!sameBits(hovered.slots(ticks), Play("cpu", scene).slots(ticks)), feels) << layer;
    EXPECT_EQ(recorder.recordingAt(scene, ticks) != nullptr, feels) << layer;
  }
}

/// Edits, scrubs and switches scenes at random, in play and while paused.
struct RandomEditor {
  Workbench& bench;
  std::mt19937 random;

  int below(int count) { return static_cast<int>(random() % count); }

  void editANumber() {
    constexpr std::array boxes{"emitter.at/x", "emitter.at/y", "layer.brightness", "total"};
    const std::string box = boxes.at(below(boxes.size()));
    bench.enter(box, std::to_string(1 + below(box == "total" ? 4000 : 300)));
  }

  void editTheLook() {
    bench.click("panel/Scene");
    bench.enter(std::array{"trails.fade", "trails.blur", "look.glow"}.at(below(3)),
                std::to_string(below(8) / 10.0));
    bench.click("panel/Layers");
  }

  void scrub() {
    const ui::Widget ruler = bench.widget("timeline/ruler");
    const auto somewhere = [&] {
      return glm::vec2(
          std::lerp(ruler.low.x, ruler.high.x, static_cast<float>(2 + below(30)) / 100),
          ruler.high.y - 2);
    };
    bench.moveTo(somewhere());
    bench.button(true);
    bench.editor().advance();
    bench.moveTo(somewhere());
    bench.button(false);
  }

  void switchScene() {
    bench.drop((bench.box / fmt::format("{}.toml", below(3))).string());
    bench.idle();
    if (bench.has("Unsaved changes/Discard")) {
      bench.click("Unsaved changes/Discard");
    }
  }

  void act() {
    switch (below(8)) {
      case 0:
      case 1: editANumber(); break;
      case 2: editTheLook(); break;
      case 3: scrub(); break;
      case 4: switchScene(); break;
      case 5: bench.press("Space"); break;
      default: bench.press(std::array{"Ctrl+Z", "Ctrl+Shift+Z", "Left", "Right"}.at(below(4)));
    }
    for (int frames = below(4); frames > 0; --frames) {
      bench.editor().advance();
    }
  }
};

using RandomEdits = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(RandomEdits);

TEST_P(RandomEdits, EndOnThePictureThatRenderGives) {
  Workbench bench(swirl, {.size = {640, 900}, .backend = GetParam()});
  bench.box.write("0.toml", swirl);
  bench.box.write("1.toml", R"(size = [500, 400]
duration = 2
look.glow = 1
[[layer]]
count = 2000
life = 0.5
rebirth = "death"
emitter = { shape = "ring", at = { keys = [{ at = 0, value = [100, 100] }, { at = 1, value = [400, 300] }] } }
[[layer.force]]
kind = "turbulence")");
  bench.box.write("2.toml",
                  "loop = 1\ntick_rate = 30\n[[layer]]\ncount = 200\nlife = 0.5\nshape = \"glow\"");
  RandomEditor user{bench, std::mt19937(GetParam().front())};
  int lit = 0;
  for (int round = 0; round < 12; ++round) {
    for (int step = 0; step < 5; ++step) {
      user.act();
    }
    bench.settle();
    bench.idle();
    if (bench.has("state/Replay")) {
      bench.click("state/Replay");
      bench.leave();
    }
    const Image shown = bench.frame();
    ASSERT_EQ(shown, bench.rendered()) << "in round " << round;
    lit += isBlank(shown) ? 0 : 1;
  }
  EXPECT_GT(lit, 6);
}

}  // namespace
}  // namespace spindrift::test
