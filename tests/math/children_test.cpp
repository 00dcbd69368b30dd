// Sub-emitters: layers whose particles are born from the particles of another layer.

#include "import/open.hpp"
#include "sim/schedule.hpp"
#include "sim/timeline.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

constexpr Size thumbnail{64, 36};

/// Seven parents, and five slots of children for each. The child layer comes first.
Scene parentsAndChildren(const std::vector<std::string>& settings = {}) {
  return sceneOf(R"([[layer]]
name = "child"
count = 35
life = 0.2
emitter = { from = "parent", speed = 0 }
[[layer]]
name = "parent"
count = 7
life = { min = 0.5, max = 0.6 }
emitter.speed = { min = 100, max = 300 })",
                 settings);
}

bool isNewborn(const Particle& p) { return p.alive() && p.age() == 0; }

using Children = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Children);

TEST_P(Children, StartWhereAndWhenTheirParentDiesAndTheirNumberIsExact) {
  Play play(GetParam(), parentsAndChildren({"layer.child.emitter.inherit=0.5"}), thumbnail);
  int deaths = 0;
  for (int tick = 1; tick < 120; ++tick) {
    const std::vector<Particle> parents = play.slots(tick - 1, 1);
    play.simulation.catchUp(1);
    const std::vector<Particle> children = play.slots(tick);
    for (std::size_t slot = 0; slot < children.size(); ++slot) {
      const Particle& parent = parents[slot % 7];
      const bool dies = parent.alive() && parent.age() + 1 == parent.life();
      ASSERT_EQ(isNewborn(children[slot]), dies) << "slot " << slot << " at " << tick;
      if (dies) {
        EXPECT_EQ(children[slot].position, parent.position + parent.velocity * (1.0F / 60));
        EXPECT_EQ(children[slot].velocity, parent.velocity * 0.5F);
        deaths += slot < 7 ? 1 : 0;
      }
    }
  }
  EXPECT_GE(deaths, 14);
}

TEST_P(Children, AllHaveASlotAtTheCountThatTheWarningSuggests) {
  const Scene cramped = parentsAndChildren({"layer.child.life=2", "layer.child.emitter.burst=5"});
  EXPECT_THAT(warningsFor(cramped), testing::ElementsAre(HasSubstr("a count of 175")));
  const Scene roomy = changed(cramped, {"layer.child.count=175"});
  EXPECT_THAT(warningsFor(roomy), testing::IsEmpty());
  Play play(GetParam(), roomy, thumbnail);
  std::ptrdiff_t born = 0;
  for (int tick = 0; tick < 400; ++tick) {
    born += tick >= 280 ? std::ranges::count_if(play.slots(tick), isNewborn) : 0;
  }
  EXPECT_GT(born, 100);
  EXPECT_EQ(std::ssize(play.living(399)), born);
}

TEST_P(Children, AreBornAtACollisionButNotFromRestingContact) {
  const Scene scene = sceneOf(R"([[layer]]
name = "ball"
count = 1
death.age = false
emitter = { at = [100, 100], speed = 0, emission = "once" }
force = [{ kind = "gravity", acceleration = [0, 900] }]
obstacle = [{ kind = "line", at = [100, 300], bounce = 0 }]
[[layer]]
count = 3
life = 10
emitter = { from = "ball", on = "collision", speed = 0 })");
  Play play(GetParam(), scene, thumbnail);
  EXPECT_TRUE(play.living(38, 1).empty());
  const std::vector<Particle> children = play.living(200, 1);
  ASSERT_EQ(children.size(), 3);
  EXPECT_EQ(children[0].age(), 200 - 40) << "a fall of 200 px takes two thirds of a second";
  EXPECT_NEAR(children[0].position.y, 299.5, 0.1);
  EXPECT_EQ(play.living(200).size(), 1);
  EXPECT_TRUE(Play(GetParam(), changed(scene, {"layer.ball.death.collision=true"}), thumbnail)
                  .living(40)
                  .empty());
}

TEST_P(Children, OfAParentThatDiesAtTheFloorStartOnTheFloor) {
  Play play(GetParam(),
            parentsAndChildren({"layer.parent.emitter.angle=90", "layer.parent.death.floor=380"}),
            thumbnail);
  const std::vector<Particle> children = play.living(50);
  ASSERT_FALSE(children.empty());
  for (const Particle& child : children) {
    EXPECT_NEAR(child.position.y, 380, 1e-3);
  }
}

TEST_P(Children, AreSpacedEvenlyAlongTheParentsPath) {
  Play play(GetParam(),
            parentsAndChildren({"layer.parent.count=1", "layer.parent.life=5",
                                "layer.parent.emitter.speed=200", "layer.parent.emitter.angle=0",
                                "layer.child.count=100", "layer.child.life=1",
                                "layer.child.emitter.on=life", "layer.child.emitter.emission=rate",
                                "layer.child.emitter.rate=100", "layer.child.emitter.smooth=true"}),
            thumbnail);
  std::vector<double> places =
      each(play.living(120), [](const Particle& p) { return p.position.x; });
  std::ranges::sort(places);
  ASSERT_EQ(places.size(), 100);
  EXPECT_NEAR(places.back(), 640 + 400, 4);
  for (std::size_t i = 1; i < places.size(); ++i) {
    EXPECT_NEAR(places[i] - places[i - 1], 2, 1.4);
  }
}

TEST_P(Children, KeepTheirParentsColourDownAChainAndOnAnotherBackend) {
  const Scene scene = sceneOf(R"(space = "display"
size = [64, 36]
trails.fade = 0
look.dither = false
layer = [
  { name = "a", count = 1, life = 0.1, rebirth = "never", color = "#ff8000", opacity = 0, emitter.speed = 0 },
  { name = "b", count = 1, life = 0.1, opacity = 0, emitter = { from = "a", speed = 0, inherit_color = 1 } },
  { name = "c", count = 1, blend = "replace", color = "#80ffff", emitter = { from = "b", speed = 0, inherit_color = 1 } }])");
  const auto other = makeBackend(GetParam() == "cpu" ? "gpu" : "cpu");
  Play play(GetParam(), scene);
  EXPECT_EQ(litPixels(play.frame(11)), 0);
  EXPECT_THAT(pixelAt(play.frame(12), 32, 18), testing::ElementsAre(128, 128, 0, 255));
  play.simulation.setBackend(*other);
  play.simulation.catchUp(1);
  play.simulation.finishPicture();
  EXPECT_THAT(pixelAt(other->picture(), 32, 18), testing::ElementsAre(128, 128, 0, 255));
}

TEST(SubEmitters, SeekAndLoopExactly) {
  for (const char* name : {"fireworks", "rain"}) {
    const Scene scene = smallBuiltin(name, 9000);
    Play played("cpu", scene, thumbnail);
    played.simulation.catchUp(900);
    Play sought("cpu", scene, thumbnail);
    EXPECT_LT(sought.simulation.approach(900, Simulation::Want::state), 400);
    Play looped("cpu", changed(scene, {"loop=4"}), thumbnail);
    EXPECT_EQ(loopTicksOf(looped.simulation.scene()), 240);
    std::vector<std::vector<Particle>> first;
    for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
      EXPECT_TRUE(sameBits(sought.slots(900, layer), played.slots(900, layer)))
          << scene.layers[layer].name;
      first.push_back(looped.slots(0, layer));
    }
    looped.simulation.catchUp(240);
    for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
      EXPECT_TRUE(sameBits(looped.slots(240, layer), first[layer])) << scene.layers[layer].name;
    }
  }
}

TEST(SubEmitters, ThatOutliveALoopCloseItByACrossFade) {
  EXPECT_THAT(
      Sandbox().attempt("spindrift render fireworks --loop 1 --fps 4 --size 32x18 -o %d.png").err,
      HasSubstr("outlives the loop, so the loop closes by a cross-fade"));
}

TEST(SubEmitters, EndTheSceneWhenTheLastChildDies) {
  const Scene scene = parentsAndChildren(
      {"layer.parent.rebirth=never", "layer.parent.emitter.emission=once", "trails.fade=0"});
  EXPECT_NEAR(endOf(scene).value_or(0), 0.8, 1e-9);
}

TEST(SubEmitters, KeepTheirBurstsWhenTheCountChanges) {
  const Scene scene = parentsAndChildren({"layer.child.emitter.burst=5"});
  EXPECT_EQ(withCount(scene, 420).layers[0].emitter.burst, 5);
  EXPECT_EQ(
      withCount(changed(scene, {"layer.parent.fixed_count=true"}), 350).layers[0].emitter.burst,
      50);
}

TEST(SubEmitters, AreRefusedByNameForACycleOrAnUnknownParent) {
  const auto refusalWith = [](const std::vector<std::string>& settings) {
    return refusalOf([&] { Play("cpu", parentsAndChildren(settings), thumbnail); });
  };
  EXPECT_THAT(refusalWith({"layer.parent.emitter.from=child"}),
              HasSubstr("cycle: 'child' from 'parent' from 'child'"));
  EXPECT_THAT(refusalWith({"layer.parent.emitter.from=parent"}),
              HasSubstr("cycle: 'parent' from 'parent'"));
  EXPECT_THAT(refusalWith({"layer.child.emitter.from=parnet"}),
              testing::AllOf(HasSubstr("'parnet'"), HasSubstr("'parent'")));
  EXPECT_THAT(refusalWith({"layer.parent.count=51M"}), HasSubstr("limit is 50M"));
  EXPECT_THAT(refusalWith({"layer.child.shape=ribbon", "layer.child.count=1M"}), HasSubstr("500k"));
}

TEST(SubEmitters, LeaveOtherLayersTheirSixColumns) {
  const Scene scene = parentsAndChildren({"layer.child.emitter.inherit_color=1"});
  EXPECT_EQ(planStructure(scene.layers[0]).columns, 7);
  EXPECT_EQ(planStructure(scene.layers[1]).columns, 6);
}

TEST(SubEmitters, SpanChunksAndManyParents) {
  const Scene scene =
      parentsAndChildren({"layer.parent.count=1001", "layer.child.count=7100",
                          "layer.parent.life=0.05", "layer.child.emitter.inherit_color=1"});
  const auto chunked = makeChunkedBackend(1024);
  Simulation gpu(*chunked, scene, {thumbnail});
  Play cpu("cpu", scene, thumbnail);
  EXPECT_TRUE(compare(gpu, cpu.simulation, 8).agrees());
  EXPECT_EQ(cpu.living(8).size(), 7007);
}

}  // namespace
}  // namespace spindrift::test
