// A scene's controls: what they do to each form of value, and how files keep them.

#include "scene/controls.hpp"

#include "import/open.hpp"
#include "scene/levels.hpp"
#include "scene/patch.hpp"
#include "scene/writer.hpp"
#include "sim/validation.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

std::string valueOfKey(Scene& scene, const std::string& key) {
  return valueText(findKey(scene, key).property, {});
}

TEST(SceneControls, MoveAValueOfAnyFormToItsLevel) {
  struct Case {
    const char* key;
    const char* part;
    const char* before;
    double level;
    const char* after;
  };
  // clang-format off
  for (const auto& [key, part, before, level, after] : std::vector<Case>{
      {"emitter.arms", "", "2", 4.6, "5"},
      {"emitter.interval", "", "1", 0.25, "0.25"},
      {"brightness", "", "0", 3, "3"},
      {"emitter.speed", "", "{ min = 20, max = 100 }", 250, "{ min = 50, max = 250 }"},
      {"emitter.speed", ".min", "{ min = 20, max = 100 }", 70, "{ min = 70, max = 100 }"},
      {"emitter.angle", "", "{ min = -100, max = -80 }", 0, "{ min = -10, max = 10 }"},
      {"emitter.size", "", "[30, 40]", 100, "[60, 80]"},
      {"emitter.at", ".y", "[30, 40]", -5, "[30, -5]"},
      {"size", "", R"({ gradient = [2, 8, 0] })", 4, R"({ over = "life", gradient = [1, 4, 0] })"},
      {"emitter.radius", "", R"({ signal = "bass", low = 10, high = 40 })", 20, R"({ signal = "bass", low = 5, high = 20 })"},
      {"emitter.radius", "", R"({ wave = "sine", center = 10, amplitude = 4 })", 5, R"({ wave = "sine", center = 5, amplitude = 2, period = 1 })"},
      {"emitter.flow", "", "0.5", 7, "1"}}) {
    // clang-format on
    const std::string path = fmt::format("layer.a.{}", key);
    Scene scene = sceneOf("[[layer]]\nname = 'a'", {path + "=" + before});
    scene.controls = {{"it", {{path + part, level - 1, level + 1}}}};
    moveControl(scene, 0, 0.5);
    EXPECT_EQ(valueOfKey(scene, path), after) << key << part;
  }
}

TEST(SceneControls, KeepTheProportionsOfAValueThatTheyTookToZero) {
  Scene scene = sceneOf(R"([[layer]]
emitter.speed = { min = 20, max = 100 }
[[control]]
drives = [{ key = "layer.particles.emitter.speed", low = 0, high = 200 }])");
  const Scene before = scene;
  moveControl(scene, 0, 0);
  EXPECT_LT(peakOf(scene.layers[0].emitter.speed), 0.1);
  scene = parseScene(sceneText(scene, {}));
  moveControl(scene, 0, 0.5);
  EXPECT_EQ(scene, before);
}

TEST(SceneControls, EveryBuiltinHasThreeToSixThatWorkAndStartInStep) {
  for (const std::string_view name : builtinSceneNames()) {
    SCOPED_TRACE(name);
    Scene scene = builtinScene(name);
    EXPECT_THAT(scene.controls.size(), testing::AllOf(testing::Ge(3), testing::Le(6)));
    EXPECT_THAT(controlWarningsFor(scene), testing::IsEmpty());
    for (std::size_t place = 0; place < scene.controls.size(); ++place) {
      const SceneControl& control = scene.controls[place];
      const FoundKey first = findDriven(scene, control.drives.front()).value();
      if (!hasLevel(first.property)) {
        continue;
      }
      // Otherwise the first touch of a control would make some of its keys jump.
      for (const DrivenKey& driven : control.drives) {
        const FoundKey found = findDriven(scene, driven).value();
        EXPECT_TRUE(found.property.applies) << driven.key;
        EXPECT_NEAR(shareOf(found, driven), shareOf(first, control.drives.front()), 0.02)
            << driven.key;
      }
      for (const double share : {0, 1}) {
        Scene moved = scene;
        moveControl(moved, place, share);
        const DrivenKey& driven = control.drives.front();
        EXPECT_NEAR(shareOf(findDriven(moved, driven).value(), driven), share, 1e-3)
            << control.name;
        EXPECT_EQ(sceneError(moved), "");
      }
    }
  }
}

TEST(SceneControls, OneThatIsMadeFromAnyKeyAtItsLimitCanBeSaved) {
  Scene scene = sceneOf("[[layer]]\nforce = [{ kind = 'air' }]\nobstacle = [{ kind = 'box' }]");
  forEachProperty(scene, [](const Property& property) {
    for (const std::string_view part : levelPartsOf(property)) {
      setLevel(property, part, property.spec.max, 0);
      const Scene saved{.controls = {{"it", {drivenAround("key", property, part)}}}};
      EXPECT_EQ(parseScene(sceneText(saved, {})), saved) << property.spec.key;
    }
  });
}

TEST(SceneControls, AreSetFromTheCommandLineAndFollowARenamedLayer) {
  const Scene galaxy =
      changed(builtinScene("galaxy"), {"layer.arms.name=disc", "control.Spiral arms=0.5"});
  EXPECT_EQ(galaxy.layers[0].emitter.arms, 4);
  EXPECT_EQ(galaxy.layers[2].emitter.arms, 4);
  EXPECT_THAT(refusalOf([&] { changed(galaxy, {"control.Tlit=1"}); }), HasSubstr("'Tilt'"));
  EXPECT_THAT(refusalOf([&] { changed(galaxy, {"control.Tilt=2"}); }), HasSubstr("from 0 to 1"));
}

TEST(SceneControls, AKeyThatIsGoneIsAWarningAndStaysInTheFile) {
  Scene scene = sceneOf(R"([[layer]]
[[control]]
name = "Wind"
drives = [{ key = "layer.gone.life", low = 1, high = 2 }, { key = "look.glow", low = 0, high = 4 }])");
  EXPECT_THAT(warningsFor(scene),
              testing::Contains(HasSubstr("'Wind' leaves out a key: unknown layer 'gone'")));
  moveControl(scene, 0, 0.25);
  EXPECT_EQ(scene.look.glow, Track(1));
  EXPECT_THAT(sceneText(scene, {}), HasSubstr("layer.gone.life"));
  EXPECT_THAT(refusalOf([] { sceneOf("[[control]]\ndrives = [{ low = 1 }]"); }),
              HasSubstr("'key' is missing"));
}

TEST(SceneControls, AreAddedChangedAndRemovedWithoutTouchingComments) {
  const std::string text = R"(# Mine
[[layer]]
name = "a"

# The first
[[control]]
name = "One"
drives = [{ key = "look.glow", high = 2 }]  # Up to two

[[control]]
name = "Two"
drives = [{ key = "layer.a.life" }]
)";
  Scene scene = parseScene(text);
  scene.controls[0].drives[0].high = 3;
  scene.controls[1] = {"Th\"ree", {{"camera.zoom", 1, 2}, {"layer.a.emitter.text"}}};
  scene.controls.push_back({"control", {{"look.exposure", -1, 1}}});
  scene.layers.emplace_back();
  const std::string patched = patchedText(text, scene, {}, {}).value();
  EXPECT_THAT(patched, testing::AllOf(HasSubstr("# The first"), HasSubstr("# Up to two")));
  EXPECT_EQ(parseScene(patched).controls, scene.controls);
  scene.controls.clear();
  EXPECT_THAT(patchedText(patched, scene, {}, {}).value(), testing::Not(HasSubstr("control")));
}

}  // namespace
}  // namespace spindrift::test
