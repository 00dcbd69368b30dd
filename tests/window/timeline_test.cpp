// The timeline, through its widgets.

#include <utility>

#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

constexpr const char* keyedScene = R"(duration = 8
[[layer]]
name = "a"
count = 50
brightness = { keys = [{ at = 1, value = 2 }, { at = 3, value = 6 }, { at = 5, value = 4 }] }
emitter.at = { keys = [{ at = 0, value = [300, 200] }, { at = 4, value = [900, 500] }] }
)";

std::vector<std::pair<double, double>> timesAndValues(const Track& track) {
  std::vector<std::pair<double, double>> keys;
  keys.reserve(track.keys.size());
  for (const Key& key : track.keys) {
    keys.emplace_back(key.at, key.value.x);
  }
  return keys;
}

struct Timeline : testing::Test, Workbench {
  Timeline() : Workbench(keyedScene) { press("Space"); }

  static std::string key(int place) { return fmt::format("layer.a.brightness/key {}", place); }
  glm::vec2 seconds(float count) { return (at("ruler/2") - at("ruler/1")) * count; }
  auto keys() { return timesAndValues(layer().brightness); }
  double now() { return document().transport.seconds(); }
};

TEST_F(Timeline, AKeysTimeAndValueAreEditedApart) {
  click(key(1));
  enter("key/Time", "4");
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(4, 6), Pair(5, 4)));
  enter("key/Value", "12");
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(4, 12), Pair(5, 4)));
  press("Ctrl+Z");
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(4, 6), Pair(5, 4)));

  click("layer.a.emitter.at/key 1");
  enter("key/Time", "3");
  enter("key/Value/y", "7");
  EXPECT_EQ(layer().emitter.at.offset.keys[1], (Key{3, {900, 7, 0, 0}}));
}

TEST_F(Timeline, ADraggedKeyPassesOthersUnharmedAndUndoesInOneStep) {
  drag(key(0), seconds(5));
  EXPECT_THAT(keys(), ElementsAre(Pair(3, 6), Pair(5, 4), Pair(6, 2)));
  press("Ctrl+Z");
  EXPECT_FALSE(document().unsaved());
}

TEST_F(Timeline, ARevealsPhasesAreDraggedForEveryLayerInStep) {
  Scene reveal = smallBuiltin("reveal", 2000);
  reveal.layers[1].release.duration = 0.5;
  document().edit(reveal);
  document().endEdit();
  idle();
  dragTo(at("bars/logo/first lands"), at("ruler/1"));
  dragTo(at("bars/logo/last lands"), at("ruler/2"));
  drag("bars/logo/first leaves", seconds(1));
  dragTo(at("bars/logo/last leaves"), at("ruler/7"));
  for (const Layer& each : scene().layers) {
    EXPECT_EQ(each.assemble.time, 2);
    EXPECT_EQ(each.assemble.duration, 1);
    EXPECT_EQ(each.release.start, Track(3));
  }
  EXPECT_EQ(layer().release.duration, Track(2));
  EXPECT_EQ(scene().layers[1].release.duration, Track(0.5));

  dragTo(at("bars/logo/last leaves"), at("ruler/1"));
  EXPECT_EQ(layer().release.duration, Track(0));
  press("Ctrl+Z");
  EXPECT_EQ(layer().release.duration, Track(2));
}

TEST_F(Timeline, ABarSlidesWithItsKeysItsSparksAndItsChildren) {
  drag("bars/a/Emits", seconds(2));
  EXPECT_EQ(layer().emitter.start, 2);
  EXPECT_THAT(keys(), ElementsAre(Pair(3, 2), Pair(5, 6), Pair(7, 4)));
  EXPECT_EQ(layer().emitter.at.offset.keys[0].at, 2);
  drag("bars/a/Emits", -seconds(3));
  EXPECT_FALSE(document().unsaved());

  for (const char* name : {"reveal", "morph"}) {
    const Scene before = smallBuiltin(name, 2000);
    document().editOnce([&](Scene& edited) { edited = before; });
    idle();
    drag(fmt::format("bars/{}/Holds", layer().name), at("ruler/2") - at("ruler/0"));
    for (std::size_t i = 0; i < before.layers.size(); ++i) {
      Layer expected = before.layers[i];
      expected.emitter.start = 2;
      EXPECT_EQ(scene().layers[i], expected) << name;
    }
    EXPECT_GE(scene().duration, endOf(scene()).value() - 0.1);
  }
}

TEST_F(Timeline, ABarsEndsSetWhenItEmitsAndLeaveItsKeys) {
  dragTo(at("bars/a/stop"), at("ruler/5"));
  dragTo(at("bars/a/start"), at("ruler/2"));
  EXPECT_EQ(layer().emitter.start, 2);
  EXPECT_EQ(layer().emitter.duration, 3);
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(3, 6), Pair(5, 4)));
  dragTo(at("bars/a/stop"), at("ruler/8") + seconds(0.2F));
  EXPECT_EQ(layer().emitter.duration, 0);
}

TEST_F(Timeline, ThreeTitlesAreTimedToFollowEachOther) {
  document().editOnce([](Scene& edited) { edited = withCount(starterScene("logo"), 500); });
  const double length = lastDeathTimeOf(scene(), layer()).value();
  click("layers/0/select");
  press("Ctrl+D");
  // A copy has the same times, and must not be dragged along.
  drag("bars/reveal2/last leaves", -seconds(0.5F));
  EXPECT_EQ(layer().release.duration, Track(1));
  press("Ctrl+Z");
  drag("bars/reveal2/Holds", seconds(static_cast<float>(length) - 0.03F));
  EXPECT_NEAR(scene().layers[1].emitter.start, length, 1e-4);
  enter("timeline/time", "13");
  clickEach({"layers/Add layer…", "kinds/reveal"});
  EXPECT_EQ(scene().layers[2].emitter.start, 13);
  EXPECT_EQ(scene().duration, 20);
  EXPECT_EQ(layer().emitter.start, 0);
}

TEST_F(Timeline, ATitleAppearsWhereItsBarSaysInAPrewarmedScene) {
  document().edit(changed(scene(), {"prewarm=3"}));
  document().endEdit();
  clickEach({"layers/Add layer…", "kinds/text"});
  drag("bars/text/Holds", seconds(2));
  EXPECT_NEAR(at("bars/text/start").x, at("ruler/2").x, 2);
  Play play("cpu", withCount(scene(), 2000));
  EXPECT_TRUE(play.living(118, 1).empty());
  EXPECT_FALSE(play.living(122, 1).empty());

  enter("key/Slide to", "1");
  EXPECT_EQ(scene().layers[1].emitter.start, 4);
}

TEST_F(Timeline, NewKeysAndLayersStartAtThePlayhead) {
  clickEach({"ruler/3", "layer.life/more", "menu/Keyframes", "layers/Add layer…", "kinds/tail"});
  EXPECT_EQ(layer().life.min.keys.at(0).at, 3);
  EXPECT_EQ(scene().layers[1].emitter.start, 3);
  EXPECT_EQ(scene().layers[1].emitter.at.offset.keys.at(0).at, 3);
}

TEST_F(Timeline, AnEasesHandleIsDraggedAndStaysWithinTheLimits) {
  clickEach({key(1), "key/Ease", "Ease/bezier"});
  idle();
  const glm::vec2 from = at(key(0));
  dragTo(at("ease 1 leaving"), from + (at(key(1)) - from) * glm::vec2(0.25, 0.75));
  const Key& eased = layer().brightness.keys[1];
  EXPECT_NEAR(eased.handles.leaving.x, 0.25, 0.011);
  EXPECT_NEAR(eased.handles.leaving.y, 0.75, 0.011);
  drag("ease 1 leaving", {0, 400});
  EXPECT_EQ(troughOf(layer().brightness), 0);
  // The linear ease to the next key becomes a curve whose other handle is still on the line.
  drag("ease 2 arriving", {0, 10});
  EXPECT_EQ(layer().brightness.keys[2].handles.leaving, glm::vec2(0.33F));
}

TEST_F(Timeline, BendingACurveLeavesItsOtherHandleAndItsSoftEnds) {
  document().editOnce(
      [](Scene& edited) { edited.layers[0].emitter.at.offset.keys[1].ease = Ease::curve; });
  click("ruler/6");
  const glm::vec2 other = at("emitter/bend before key 1");
  drag("emitter/bend after key 0", {0, -60});
  EXPECT_NEAR(at("emitter/bend before key 1").y, other.y, 1);
  EXPECT_NEAR(valueAt(layer().emitter.at.offset, {3.95}).x, 900, 1);
}

TEST_F(Timeline, APathIsBentOnTheStageAndStaysSmoothAtAKey) {
  clickEach({"ruler/2", "emitter.at/key", "ruler/6"});
  drag("emitter/bend before key 1", {0, -60});
  const std::vector<Key> path = layer().emitter.at.offset.keys;
  EXPECT_LT(valueAt(layer().emitter.at.offset, {1.3}).y, 270);
  const glm::vec2 before = path.at(1).path.value().arriving;
  const glm::vec2 after = path.at(2).path.value().leaving;
  EXPECT_NEAR(before.y / before.x, after.y / after.x, 0.02);
  holdShift(true);
  drag("emitter/bend before key 1", {0, 30});
  EXPECT_EQ(layer().emitter.at.offset.keys[2], path[2]);
}

TEST_F(Timeline, KeysOfSeveralRowsAreBoxedAndMovedTogether) {
  dragTo(at(key(1)) - seconds(0.5F), at("layer.a.emitter.at/key 1") + seconds(0.4F));
  drag(key(1), -seconds(1));
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(2, 6), Pair(5, 4)));
  EXPECT_EQ(layer().emitter.at.offset.keys[1].at, 3);
}

TEST_F(Timeline, KeysOfMixedEasesAllTakeThatOfTheFirst) {
  clickEach({key(1), "key/Ease", "Ease/step", "layer.a.brightness", "key/Ease", "Ease/linear"});
  EXPECT_EQ(layer().brightness.keys[1].ease, Ease::linear);
}

TEST_F(Timeline, KeysAreAddedCopiedEasedAndDeleted) {
  clickEach({"ruler/2", "layer.a.brightness"});
  press("K");
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(2, 4), Pair(3, 6), Pair(5, 4)));
  holdShift(true);
  click(key(2));
  holdShift(false);
  press("Ctrl+C");
  click("ruler/6");
  press("Ctrl+V");
  clickEach({"key/Ease", "Ease/step"});
  EXPECT_EQ(layer().brightness.keys[3].ease, Ease::linear);
  EXPECT_EQ(layer().brightness.keys[5], (Key{7, {6, 0, 0, 0}, Ease::step}));
  press("Delete");
  doubleClickAt(at(key(3)) - seconds(1));
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(2, 4), Pair(3, 6), Pair(4, 5), Pair(5, 4)));
}

TEST_F(Timeline, ARowIsStretchedInTime) {
  click("layer.a.brightness");
  enter("key/Length", "2");
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(2, 6), Pair(3, 4)));
}

TEST_F(Timeline, TheDiamondKeysAValueAndEditingThenKeysThePlayhead) {
  clickEach({"ruler/1", "layer.life/key", "ruler/4"});
  enter("layer.life", "12");
  EXPECT_THAT(timesAndValues(layer().life.min), ElementsAre(Pair(1, 3), Pair(4, 12)));
  EXPECT_FALSE(layer().life.varies());
  EXPECT_TRUE(has("layer.a.life/key 1"));
}

TEST_F(Timeline, TheCurveViewDragsAValueWithoutItsTime) {
  click("layer.a.brightness");
  press("C");
  click(key(2));
  const float perUnit = (at(key(1)).y - at(key(0)).y) / 4;
  drag(key(2), {0, perUnit});
  EXPECT_THAT(keys(), ElementsAre(Pair(1, 2), Pair(3, 6), Pair(5, testing::DoubleNear(5, 0.06))));
}

TEST_F(Timeline, StepsEitherWayAndJumpsBetweenKeys) {
  click("ruler/2");
  press("Right");
  EXPECT_EQ(document().transport.tickIn(scene()), 121);
  clickEach({"step back", "step back"});
  EXPECT_EQ(document().transport.tickIn(scene()), 119);
  press("Down");
  EXPECT_EQ(now(), 3);
  press("Up");
  EXPECT_EQ(now(), 1);
}

TEST_F(Timeline, TheWheelZoomsAboutTheMouseAndHomeFits) {
  const glm::vec2 second = seconds(1);
  const glm::vec2 pivot = at(key(1));
  wheel(pivot, 2);
  EXPECT_NEAR(at(key(1)).x, pivot.x, 1);
  EXPECT_NEAR(at(key(2)).x - pivot.x, second.x * 2 / 0.64, 1);
  press("Home");
  EXPECT_EQ(seconds(1), second);
}

TEST_F(Timeline, PlayRepeatsTheWorkAreaUntilItIsMadeEndless) {
  dragTo(at("work end"), at("ruler/2"));
  dragTo(at("work start"), at("ruler/2") - seconds(0.25F));
  EXPECT_EQ(document().transport.workArea(scene()), (ui::TimeSpan{1.75, 2}));
  press("R");
  press("Space");
  int laps = 0;
  advanceUntil([&] {
    EXPECT_THAT(now(), testing::AllOf(testing::Ge(1.75), testing::Lt(2)));
    return (laps += std::exchange(workspace().status.looped, false) ? 1 : 0) == 2;
  });
  click("Endless");
  advanceUntil([&] { return now() > 2.1; });
}

TEST(Curve, PassesThroughKeysWithoutStoppingOrOvershooting) {
  Track track;
  track.keys = {{0, Value(0)},
                {1, Value(1), Ease::curve},
                {2, Value(10), Ease::curve},
                {4, Value(3), Ease::curve}};
  const auto at = [&](double seconds) { return numberAt(track, {seconds}); };
  EXPECT_EQ(at(1), 1);
  EXPECT_NEAR((at(1) - at(0.9999)) / 1e-4, 1.8, 0.01);
  EXPECT_NEAR((at(1.0001) - at(1)) / 1e-4, 1.8, 0.01);
  for (int step = 0; step < 400; ++step) {
    EXPECT_EQ(at((step + 1) / 100.0) > at(step / 100.0), step < 200) << step;
  }
}

TEST(OneShot, RepeatsAsSoonAsItsLastTraceIsGone) {
  Workbench bench(
      "trails.fade = 0\n[[layer]]\ncount = 50\nlife = 0.25\nrebirth = \"never\"\n"
      "emitter.emission = \"once\"");
  EXPECT_NEAR(bench.document().transport.workArea(bench.scene()).to, 0.25, 0.05);
  bench.advanceUntil([&] { return bench.workspace().status.looped; });
}

TEST(LongTake, IsDrawnWithFewVerticesAndCanBeThinnedOut) {
  std::string keys;
  for (int i = 0; i < 20'000; ++i) {
    keys += fmt::format("{{at={},value=[{},{}]}},", i / 60.0, std::abs(i % 1000 - 500), 7);
  }
  Workbench bench(
      fmt::format("duration = 334\npointer.path.keys = [{}]\n[[layer]]\ncount = 9", keys));
  bench.press("Space");
  EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 20'000);
  bench.click("timeline/pointer.path");
  bench.click("sheet", 1);
  bench.click("menu/Thin out");
  EXPECT_THAT(bench.scene().pointer.path.offset.keys.size(),
              testing::AllOf(testing::Gt(40), testing::Lt(100)));
  EXPECT_NEAR(scriptedPointer(bench.scene(), {12'250 / 60.0}).at.x, 250, 2);
  const std::size_t before = bench.scene().pointer.path.offset.keys.size();
  bench.click("sheet", 1);
  bench.click("menu/Thin out");
  EXPECT_LE(bench.scene().pointer.path.offset.keys.size(), before / 2 + 1);
}

}  // namespace
}  // namespace spindrift::test
