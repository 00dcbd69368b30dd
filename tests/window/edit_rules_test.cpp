// What follows from an edit, as a table.
#include "ui/core/edit_rules.hpp"

#include "scene/builtin.hpp"
#include "scene/writer.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

using Settings = std::vector<std::string>;

constexpr const char* rocket = R"([[layer]]
name = "rocket"
count = 10
life = 2
[[layer]]
name = "sparks"
count = 1000
life = 1
emitter = { from = "rocket", burst = 100 })";

constexpr const char* plain = R"([[layer]]
name = "a"
count = 5
life = 2
[[layer]]
name = "b"
count = 100000
life = 1)";

struct Rule {
  const char* name;
  const char* scene;  ///< Its text, or a built-in one's name.
  /// Each is an edit of its own, as `--set` takes it.
  Settings edits;
  /// The other changes that must follow from the edits.
  Settings consequences{};
};

// clang-format off
const std::vector<Rule> rules{
  {"APlainEditChangesNothingElse", plain, {"layer.a.life=5"}},
  {"ANewSubEmitterGetsTheSlotsThatItNeeds", plain, {"layer.b.emitter.from=a"},
   {"layer.b.emitter.burst=100", "layer.b.emitter.rate=60", "layer.b.count=500", "layer.b.reference_count=500"}},
  {"ASubEmitterGrowsWithItsBurst", rocket, {"layer.sparks.emitter.burst=300"},
   {"layer.sparks.count=3000", "layer.sparks.reference_count=3000"}},
  {"ASubEmitterShrinksWithItsBurst", rocket, {"layer.sparks.emitter.burst=7"},
   {"layer.sparks.count=70", "layer.sparks.reference_count=70"}},
  {"ASubEmitterComesBackDownWithItsLife", rocket, {"layer.sparks.life=100", "layer.sparks.life=1"}},
  {"ASubEmitterComesBackDownWithItsParent", rocket, {"layer.rocket.count=100000", "layer.rocket.count=10"}},
  {"ASubEmitterComesBackDownFromTheLimitOfAutomaticGrowth", rocket, {"layer.rocket.count=1000000", "layer.rocket.count=10"}},
  {"RepeatedEditsDoNotCompoundASubEmittersCount", rocket, {"layer.sparks.emitter.burst=1000", "layer.sparks.life=9", "layer.sparks.life=20", "layer.sparks.life=1"},
   {"layer.sparks.count=10000", "layer.sparks.reference_count=10000"}},
  {"ALowCountDoesNotRiseWhenTheNeedFalls", rocket, {"layer.sparks.count=20", "layer.sparks.emitter.burst=90"}, {"layer.sparks.reference_count=20"}},
  {"ACountThatIsTypedStays", rocket, {"layer.sparks.count=20"}, {"layer.sparks.reference_count=20"}},
  {"ASubEmitterFollowsItsParentsNewName", rocket, {"layer.rocket.name=shell"}, {"layer.sparks.emitter.from=shell"}},
  {"EmittingOnceTurnsOffRebirth", plain, {"layer.a.emitter.emission=once"}, {"layer.a.rebirth=never"}},
  {"ARibbonGetsAParticleForEachTick", plain, {"layer.a.shape=ribbon"}, {"layer.a.count=120", "layer.a.reference_count=120"}},
  {"ATriggerGetsAShortInterval", plain, {"layer.b.emitter.emission=bursts", "layer.b.emitter.trigger=beat"}, {"layer.b.emitter.interval=0.2"}},
  {"AnAssemblingTextIsSolid", plain, {"layer.a.emitter.shape=text", "layer.a.assemble.order=wipe"},
   {"layer.a.emitter.emission=once", "layer.a.rebirth=never", "layer.a.release.solid=true"}},
  {"BrightnessComesBackWithTheCount", "galaxy", {"layer.arms.count=3", "layer.arms.count=660000"}},
  {"TextStopsASpinningCamera", "pulse", {"layer.corona.emitter.shape=text"}, {"camera.roll=0"}},
  {"LayersOfOneFieldShareTheirText", "slime", {"layer.gold.emitter.text=Mine"}, {"layer.food.emitter.text=Mine"}},
  {"LayersOfOneFieldShareTheirTextInBothDirections", "slime", {"layer.food.emitter.text=Mine"}, {"layer.gold.emitter.text=Mine"}},
  {"UnrelatedTextsStayApart", plain, {"layer.a.emitter.shape=text", "layer.b.emitter.shape=text", "layer.a.emitter.text=Mine"}},
};
// clang-format on

using EditRule = testing::TestWithParam<Rule>;
INSTANTIATE_TEST_SUITE_P(Of, EditRule, testing::ValuesIn(rules),
                         [](const auto& test) { return test.param.name; });

TEST_P(EditRule, HasExactlyItsConsequences) {
  const Rule& rule = GetParam();
  Scene scene = rule.scene[0] == '[' ? sceneOf(rule.scene) : builtinScene(rule.scene);
  ui::assignIdentities(scene);
  const Scene expected = changed(changed(scene, rule.edits), rule.consequences);
  ui::EditRules state;
  for (const std::string& edit : rule.edits) {
    scene = ui::applyEdit(scene, changed(scene, {edit}), state);
  }
  const AssetNamer nameAsset = [](const Asset& asset) { return asset.path.string(); };
  EXPECT_EQ(sceneText(scene, nameAsset), sceneText(expected, nameAsset));
}

TEST(EditRules, NumberATakenNameAndGiveACopyAnIdentityOfItsOwn) {
  Scene before = sceneOf(rocket);
  ui::assignIdentities(before);
  ui::EditRules state;
  Scene edited = before;
  edited.layers.insert(edited.layers.begin() + 1, before.layers[0]);
  edited = ui::applyEdit(before, edited, state);
  EXPECT_EQ(edited.layers[1].name, "rocket2");
  EXPECT_NE(edited.layers[1].id.number, edited.layers[0].id.number);
  EXPECT_EQ(edited.layers[2].emitter.from, "rocket");

  edited = before;
  edited.layers[0].name = "sparks";
  edited = ui::applyEdit(before, edited, state);
  EXPECT_EQ(edited.layers[0].name, "sparks2");
  EXPECT_EQ(edited.layers[1].emitter.from, "sparks2");
}

TEST(EditRules, LetACopyOfALayerInAFieldHaveItsOwnWord) {
  Scene before = builtinScene("slime");
  before.layers.push_back(before.layers.back());
  before.layers.back().name = "copy";
  ui::assignIdentities(before);
  ui::EditRules state;
  const Scene edited = changed(before, {"layer.copy.emitter.text=Mine"});
  EXPECT_EQ(ui::applyEdit(before, edited, state), edited);
}

TEST(EditRules, RefuseWhatCouldNotPlay) {
  Scene before = sceneOf(rocket);
  ui::assignIdentities(before);
  for (const auto& [edits, reason] :
       {std::pair<Settings, const char*>({"layer.rocket.emitter.from=sparks"}, "cycle"),
        {{"layer.sparks.count=2000000"}, "memory"},
        {{"loop=4", "layer.rocket.rebirth=never"}, "cannot loop"}}) {
    ui::EditRules state{.mostParticles = 1'000'000};
    const Scene edited = changed(before, edits);
    EXPECT_THAT(refusalOf([&] { ui::applyEdit(before, edited, state); }), HasSubstr(reason));
  }
}

}  // namespace
}  // namespace spindrift::test
