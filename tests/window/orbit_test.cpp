// 3D in the window: the camera under the mouse, handles in depth, and dropped models.

#include <glm/geometric.hpp>

#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

constexpr const char* twoBalls = R"(camera = { kind = "perspective", aperture = 40 }
[[layer]]
name = "near"
dimensions = 3
count = 2000
emitter = { shape = "ball", radius = 30, at = [440, 360, -200], speed = 0, prefill = true }
[[layer]]
name = "far"
dimensions = 3
count = 2000
emitter = { shape = "ball", radius = 90, at = [900, 360, 400], speed = 0, prefill = true }
)";

struct DeepStage : testing::Test, Workbench {
  DeepStage() : Workbench(twoBalls) { settle(); }

  Projection projection() { return {scene(), workspace().controls.view, {}}; }
  glm::vec2 onScreen(glm::dvec3 point) {
    const glm::dvec2 frame(widget("stage/frame").low.x, widget("stage/frame").low.y);
    return projection().toPicture(point) + frame -
           glm::dvec2(frameOf(workspace().controls.view).corner);
  }
  void set(const std::vector<std::string>& settings) {
    document().edit(changed(scene(), settings));
    document().endEdit();
    idle();
  }
  const Camera& camera() { return scene().camera; }
};

TEST_F(DeepStage, ADragOrbitsAsOneEditAndTheWheelMovesCloser) {
  const glm::vec2 empty = onScreen({640, 600, 0});
  const glm::vec2 front = onScreen({640, 360, -300});
  dragTo(empty, empty + glm::vec2(90, 40));
  EXPECT_GT(onScreen({640, 360, -300}).x, front.x + 20);
  EXPECT_GT(onScreen({640, 360, -300}).y, front.y + 10);
  EXPECT_EQ(camera().focus, Track());
  press("Ctrl+Z");
  EXPECT_FALSE(document().unsaved());
  wheel(empty, 2);
  EXPECT_NEAR(camera().zoom.value.x, 1.21, 0.01);
  EXPECT_TRUE(document().framing.fitted());
}

TEST_F(DeepStage, WithShiftTheMouseIsThePointerAndZoomsTheFrame) {
  const glm::vec2 empty = onScreen({640, 600, 0});
  holdShift(true);
  moveTo(empty);
  button(true);
  EXPECT_TRUE(workspace().controls.mouse.value().pressed);
  moveTo(empty + 50.0F);
  button(false);
  wheel(empty, 2);
  EXPECT_FALSE(document().unsaved());
  EXPECT_FALSE(document().framing.fitted());
}

TEST_F(DeepStage, InPlayADragShiftsTheWholeOfAnAnimatedOrbit) {
  set({"camera.orbit={ keys = [{ at = 0, value = 0 }, { at = 900, value = 10 }] }"});
  press("Space");
  const glm::vec2 empty = onScreen({640, 600, 0});
  dragTo(empty, empty + glm::vec2(-100, 0));
  ASSERT_EQ(camera().orbit.keys.size(), 2);
  EXPECT_GT(camera().orbit.keys[0].value.x, 10);
  EXPECT_EQ(camera().orbit.keys[1].value.x, camera().orbit.keys[0].value.x + 10);
}

TEST_F(DeepStage, AClickFocusesOnTheFrontOfWhatIsUnderIt) {
  click("panel/Scene");
  clickAt(onScreen({900, 400, 400}));
  advanceUntil([&] { return camera().focus != Track(); });
  EXPECT_NEAR(camera().focus.value.x, 360, 35);
  EXPECT_EQ(workspace().window.tab, ui::Tab::scene);
}

TEST_F(DeepStage, WithoutAnApertureAClickSelectsButAnOrbitDoesNot) {
  set({"camera.aperture=0"});
  const glm::vec2 far = onScreen({900, 400, 400});
  dragTo(far, far + glm::vec2(20, 0));
  EXPECT_EQ(document().selection.layer, 0);
  clickAt(onScreen({900, 400, 400}));
  EXPECT_EQ(document().selection.layer, 1);
}

TEST_F(DeepStage, APositionMovesAcrossTheViewAndARadiusInItsPlane) {
  set({"camera.orbit=60", "camera.tilt=-20"});
  const glm::dvec3 before(440, 360, -200);
  const glm::vec2 goal = onScreen(before) + glm::vec2(120, -70);
  dragTo(at("stage/emitter/position"), goal);
  const glm::dvec3 after = layer().emitter.at.offset.value;
  EXPECT_LT(glm::distance(onScreen(after), goal), 2);
  EXPECT_NEAR(projection().depthOf(after), projection().depthOf(before), 1);
  dragTo(at("stage/emitter/radius"), onScreen(after + glm::dvec3(0, 150, 0)));
  EXPECT_NEAR(layer().emitter.radius.value.x, 150, 4);
  EXPECT_EQ(camera().orbit, Track(60));
}

TEST_F(DeepStage, TheLightOfSmokeHasAHandle) {
  EXPECT_FALSE(has("stage/light/position"));
  set({"layer.near.blend=smoke"});
  drag("stage/light/position", {200, 0});
  EXPECT_GT(scene().light.at.offset.value.x, Light().at.offset.value.x + 100);
}

TEST_F(DeepStage, ADroppedModelOpensOrTakesThePlaceOfTheScenesOwn) {
  box.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  box.write("b.xyz", "0 0 0\n1 0 0\n0 1 1\n");
  drop((box / "a.obj").string());
  EXPECT_EQ(layer().emitter.model.path.filename(), "a.obj");
  EXPECT_TRUE(isSmoke(layer()));
  drop((box / "b.xyz").string());
  EXPECT_EQ(layer().emitter.model.path.filename(), "b.xyz");
  press("Ctrl+Z");
  EXPECT_EQ(layer().emitter.model.path.filename(), "a.obj");
}

struct OpenedModel : testing::Test, Workbench {
  OpenedModel() : Workbench("") {
    box.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    box.write("rod.xyz", "0 0 0\n0 1 0\n0 2 0\n");
    drop((box / "flat.obj").string());
    enter("total", "2000");
    click("panel/Layers");
  }
  std::vector<Particle> livingAt(double seconds, std::size_t index) {
    return Play("cpu", scene()).living(std::llround(seconds * 30), index);
  }
};

TEST_F(OpenedModel, DissolvesOnceItHasARelease) {
  clickEach({"pages/Assemble", "release.order", "release.order/wipe"});
  EXPECT_EQ(layer().motion.kind, kernel::moveFree);
  EXPECT_EQ(livingAt(0.5, 0).size(), 2000);
  EXPECT_THAT(livingAt(9, 0), testing::IsEmpty());
}

TEST_F(OpenedModel, MorphsIntoACopyThatHasAnotherModel) {
  press("Ctrl+D");
  clickEach({"pages/Emitter", "emitter.model/choose"});
  type("rod.xyz");
  press("Enter");
  document().transport.seek(10);
  advanceUntil([&] { return workspace().status.seconds >= 10; });
  clickEach({"Emitter/emitter.from", "emitter.from/model"});
  advanceUntil([&] { return workspace().status.seconds < 10 || workspace().status.seconds > 20; });
  EXPECT_LT(workspace().status.seconds, 10);
  EXPECT_EQ(scene().duration, 24);
  EXPECT_EQ(scene().layers[0].emitter.model.path.filename(), "flat.obj");
  EXPECT_EQ(scene().layers.at(1).count, 2000);
  EXPECT_THAT(livingAt(9, 0), testing::IsEmpty());
  EXPECT_EQ(livingAt(9, 1).size(), 2000);
  for (const Particle& p : livingAt(9, 1)) {
    ASSERT_NEAR(p.position.x, 640, 5);
  }
}

TEST(DepthRules, SmokeMakesALayer3dAndKeepsItsFormulaAsADraft) {
  Scene before = sceneOf("[[layer]]\nforce = [{ kind = 'formula', code = 'vec2(p.y, 1)' }]");
  ui::assignIdentities(before);
  ui::EditRules rules;
  const Scene after =
      ui::applyEdit(before, changed(before, {"layer.particles.blend=smoke"}), rules);
  EXPECT_TRUE(is3d(after.layers[0]) && hasPerspective(after.camera));
  EXPECT_EQ(after.layers[0].forces[0].draft, "vec2(p.y, 1)");
  Scene flat = after;
  flat.layers[0].dimensions = 2;
  flat = ui::applyEdit(after, flat, rules);
  ui::adoptValidDrafts(flat);
  EXPECT_EQ(flat.layers[0].blend, kernel::blendAdd);
  EXPECT_EQ(flat.layers[0].forces, before.layers[0].forces);
}

}  // namespace
}  // namespace spindrift::test
