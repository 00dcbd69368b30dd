// The first screen: controls, physics, palettes and the comparison of the backends.

#include "scene/controls.hpp"
#include "support/workbench.hpp"
#include "ui/core/basics.hpp"
#include "ui/core/recolor.hpp"

namespace spindrift::test {
namespace {

constexpr const char* playedScene = R"(poster = 0.1
[[layer]]
name = "a"
count = 900
color = { gradient = ["#ffffff", "#ff800080", "#00004000"] }
emitter = { shape = "text", text = "Hi" }
force = [{ kind = "wind" }, { kind = "gravity", acceleration = [7, 100] }]
[[layer]]
name = "b"
count = 100
emitter = { shape = "text", text = "Hi" }
[[layer]]
name = "scenery"
count = 1
fixed_count = true
[[control]]
name = "Gale"
drives = [{ key = "layer.a.force.wind.velocity.x", low = 0, high = 1000 }, { key = "look.glow", low = 2, high = 1 }]
[[control]]
name = "Word"
drives = [{ key = "layer.a.emitter.text" }, { key = "layer.b.emitter.text" }]
)";

struct PlayTab : testing::Test, Workbench {
  PlayTab() : Workbench(playedScene, {.size = {1280, 720}, .tab = ui::Tab::play}) {
    press("Space");
  }

  double wind() { return ownValue(layer().forces.at(0), "velocity").value.x; }
  glm::vec2 along(Name name, float share) {
    const ui::Widget bar = widget(name);
    return {std::lerp(bar.low.x, bar.high.x, share), at(name).y};
  }
  void send(const std::string& address, double value) {
    workspace().live.controllers().set({SignalKind::osc, 0, 0, address}, value);
    editor().update();
    idle();
  }
};

TEST_F(PlayTab, ShowsEverythingWithoutScrollingInEveryBuiltinSceneAndWithTwelveControls) {
  const auto expectInSight = [&] {
    for (const char* name :
         {"controls/0/more", "total/slider", "Gravity/slider", "Friction/slider", "Swirl/slider",
          "Blur/slider", "Fade/slider", "palettes/rainbow", "Compare backends"}) {
      EXPECT_NO_THROW(std::ignore = widget(name)) << name;
    }
  };
  for (const std::string_view name : builtinSceneNames()) {
    SCOPED_TRACE(name);
    drop(std::string(name));
    expectInSight();
    EXPECT_NO_THROW(std::ignore =
                        widget(fmt::format("controls/{}/more", scene().controls.size() - 1)));
  }
  document().editOnce(
      [](Scene& edited) { edited.controls.resize(maxControls, edited.controls[0]); });
  idle();
  expectInSight();
}

TEST_F(PlayTab, AControlMovesAllItsKeysAsOneStep) {
  dragTo(along("controls/0", 0.2F), along("controls/0", 0.75F));
  EXPECT_NEAR(wind(), 750, 5);
  EXPECT_NEAR(scene().look.glow.value.x, 1.25, 0.005);
  press("Ctrl+Z");
  EXPECT_FALSE(document().unsaved());
  click("controls/1");
  type("!");
  EXPECT_EQ(scene().layers[1].emitter.text, "Hi!");
}

TEST_F(PlayTab, AControlIsMadeFromAKeyAndFollowsWhatItDrives) {
  clickEach({"layer.brightness/more", "menu/Make a control", "emitter.speed/more",
             "menu/Add to a control", "Add to a control/Brightness", "panel/Play",
             "controls/2/more"});
  type("Energy");
  enter("menu/0/right/high", "8");
  press("Escape");
  EXPECT_EQ(
      scene().controls.at(2),
      (SceneControl{"Energy", {{"layer.a.brightness", 0, 8}, {"layer.a.emitter.speed", 0, 300}}}));
  document().editOnce([](Scene& edited) {
    edited.layers[0].name = "z";
    edited.layers[0].forces[0].name = "breeze";
    std::swap(edited.layers[0], edited.layers[1]);
  });
  EXPECT_EQ(scene().controls[0].drives[0].key, "layer.z.force.breeze.velocity.x");
  document().editOnce([](Scene& edited) { edited.layers.erase(edited.layers.begin() + 1); });
  EXPECT_EQ(scene().controls.size(), 2);
  EXPECT_EQ(scene().controls[0].drives, (std::vector<DrivenKey>{{"look.glow", 2, 1}}));
}

TEST_F(PlayTab, AKeyThatJoinsAControlStaysWhereItIs) {
  clickEach({"layer.life/more", "menu/Add to a control", "Add to a control/Gale"});
  Scene touched = scene();
  moveControl(touched, 0, 0.15);
  EXPECT_NEAR(peakOf(touched.layers[0].life), 3, 0.01);
  moveControl(touched, 0, 1);
  EXPECT_GT(peakOf(touched.layers[0].life), 8);
}

TEST_F(PlayTab, TheEditRulesHoldAtEveryMoveOfADragAndAKnobCanTurnMeanwhile) {
  document().editOnce([](Scene& edited) {
    edited = smallBuiltin("reveal", 500);
    edited.controls = {{"Size", {{"layer.logo.emitter.size", 100, 1100}}},
                       {"Tilt", {{"camera.tilt", 0, 80}}}};
  });
  idle();
  moveTo(along("controls/0", 0.1F));
  button(true);
  for (const float share : {0.2F, 0.3F, 0.4F}) {
    send("/spindrift/control/2", 0.5);
    moveTo(along("controls/0", share));
    EXPECT_EQ(scene().layers[1].emitter.size, layer().emitter.size) << share;
    EXPECT_EQ(scene().camera.tilt, Track(40));
  }
}

TEST_F(PlayTab, TheSearchBoxKeepsTheKeyboardWhenTheListOfLayersAppears) {
  press("Ctrl+F");
  type("speed");
  EXPECT_EQ(workspace().window.search, "speed");
}

TEST_F(PlayTab, ASceneWithoutControlsGetsSomeOnlyWhenOneIsMoved) {
  document().editOnce([](Scene& edited) { edited.controls.clear(); });
  idle();
  click("controls/0/more");
  press("Escape");
  EXPECT_THAT(scene().controls, testing::IsEmpty());
  clickAt(along("controls/0", 0.999F));
  EXPECT_EQ(layer().emitter.speed, Range(60, 300));
  EXPECT_EQ(scene().controls.at(0).name, "Speed");
}

TEST_F(PlayTab, OscAndALearnedKnobMoveAControlInOneStepToUndo) {
  send("/spindrift/control/1", 0.5);
  EXPECT_EQ(wind(), 500);
  send("/spindrift/control/9", 0.5);
  clickEach({"controls/0/more", "menu/Learn"});
  workspace().live.controllers().takeMidi({0xb0, 21, 5});
  advanceUntil([&] { return workspace().settings.learned.contains("control/1"); });
  press("Escape");
  for (const unsigned char value : {30, 90, 127}) {
    workspace().live.controllers().takeMidi({0xb0, 21, value});
    editor().update();
    idle();
  }
  EXPECT_EQ(wind(), 1000);
  press("Ctrl+Z");
  EXPECT_FALSE(document().unsaved());
}

TEST_F(PlayTab, AForceThatALayerLacksIsAddedButNotToScenery) {
  enter("panel/Gravity", "100*3");
  EXPECT_EQ(ownValue(layer().forces.at(1), "acceleration"), Track(7, 300));
  EXPECT_EQ(ownValue(scene().layers[1].forces.at(0), "acceleration"), Track(0, 200));
  clickAt(along("Swirl/slider", 0.1F));
  enter("panel/Friction", "2");
  enter("panel/Blur", "3");
  clickAt(along("Fade/slider", 0.001F));
  EXPECT_LT(layer().forces.at(2).strength.max.value.x, -1000);
  EXPECT_EQ(ownValue(layer().forces.at(3), "drag"), Track(2, 2, 2));
  EXPECT_EQ(scene().trails, (Trails{3, 0}));
  EXPECT_THAT(scene().layers[2].forces, testing::IsEmpty());
}

TEST(Basics, GravityMovesTheParticlesOfEveryShowpieceThatObeysForces) {
  for (const char* name : {"galaxy", "flow", "splash", "fireworks"}) {
    const Scene plain = changed(smallBuiltin(name, 2000), {"prewarm=0.5"});
    Scene pulled = plain;
    ui::setBasic(ui::Basic::gravity, pulled, ui::valueOf(ui::Basic::gravity, plain).value() + 500);
    const auto meanY = [&](const Scene& scene) {
      const std::size_t layer = name == std::string("fireworks") ? 2 : 0;
      return summarise(each(Play("cpu", scene, Size{8, 8}).living(layer > 0 ? 90 : 24, layer),
                            [](const Particle& p) { return p.position.y; }))
          .mean;
    };
    EXPECT_GT(meanY(pulled), meanY(plain) + 5) << name;
  }
  EXPECT_FALSE(ui::valueOf(ui::Basic::swirl, builtinScene("classic-swirl")));
}

TEST_F(PlayTab, APaletteKeepsBrightnessAndAlphaWhateverWasTriedBefore) {
  click("palettes/ice");
  const Scene ice = scene();
  const std::vector<GradientStop>& stops = ice.layers[0].color.stops;
  EXPECT_EQ(stops[0].value, Range(Track(1, 1, 1, 1)));
  EXPECT_EQ(stops[1].value.min.value.b, 1);
  EXPECT_LT(stops[1].value.min.value.r, 0.7);
  EXPECT_EQ(stops[1].value.min.value.a, 128 / 255.0);
  EXPECT_EQ(ice.layers[1].color.stops, palettes()[1].stops);
  clickEach({"palettes/ember", "palettes/gold", "palettes/ice"});
  EXPECT_EQ(scene(), ice);
}

TEST(Palettes, KeepTheFadeOfAWhiteLayer) {
  Scene scene = sceneOf("[[layer]]\ncolor.gradient = ['#ffffff', '#ffffff00']");
  ui::recolor(scene, palettes()[0]);
  const Value last = scene.layers[0].color.stops.at(1).value.max.value;
  EXPECT_EQ(last.a, 0);
  EXPECT_LT(last.b, last.r / 2);
}

TEST(Palettes, RecolourEveryBuiltinScene) {
  for (const std::string_view name : builtinSceneNames()) {
    Scene first = builtinScene(name);
    Scene second = first;
    ui::recolor(first, palettes()[0]);
    ui::recolor(second, palettes()[1]);
    EXPECT_NE(first.layers, second.layers) << name;
  }
}

TEST_F(PlayTab, BackendsAreComparedWhileTheWindowGoesOn) {
  document().editOnce([](Scene& edited) {
    edited = sceneOf("size = [160, 90]\nposter = 0.1\n[[layer]]\ncount = 900");
  });
  idle();
  click("Compare backends");
  ASSERT_TRUE(document().comparing.running());
  enter("panel/Blur", "3");
  EXPECT_EQ(scene().trails.blur, Track(3));
  advanceUntil([&] { return has("Backends compared/agree"); });
  const ui::ComparisonReport& report = *document().comparison;
  EXPECT_EQ(report.state, "identical, in 900 particles through 6 ticks");
  EXPECT_GT(litPixels(report.frames[0]), 20);
  EXPECT_EQ(litPixels(report.difference), 0);
  EXPECT_THAT(report.milliseconds, testing::Each(testing::Gt(0)));
  idle();
  click("Backends compared/Close");
  EXPECT_FALSE(document().comparison);
}

}  // namespace
}  // namespace spindrift::test
