// Keyframes with Bézier eases and bent paths.

#include <glm/geometric.hpp>

#include "scene/keyframes.hpp"
#include "scene/writer.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

constexpr const char* bentScene = R"([[layer]]
count = 3000
life = 0.4
emitter.radius.keys = [{ at = 0, value = 10 }, { at = 0.2, value = 50, handles = [0.3, 0, 0.4, 1.6] }]
emitter.shape = "disc"
emitter.at.keys = [
  { at = 0, value = [100, 100] },
  { at = 0.4, value = [500, 100], path = [[0, 400], [0, 400]] },
]
)";

TEST(Bezier, AnEasePassesThroughThePointsOfItsCurve) {
  const Key key{.ease = Ease::bezier, .handles = {{0.25, -0.5}, {0.125, 1.5}}};
  for (int step = 0; step <= 20; ++step) {
    const double s = step / 20.0;
    const auto cubic = [s](double a, double b) {
      return 3 * s * (1 - s) * (1 - s) * a + 3 * s * s * (1 - s) * b + s * s * s;
    };
    EXPECT_NEAR(easedShare(key, cubic(0.25, 0.125)), cubic(-0.5, 1.5), 1e-9);
  }
}

TEST(Bezier, TheHandlesOfEveryOtherEaseAndPathGiveTheSameMotion) {
  for (const Ease ease : {Ease::linear, Ease::smooth, Ease::in, Ease::out, Ease::curve}) {
    Track track;
    track.keys = {{0, {0, 5, 0, 0}},
                  {1, {30, 9, 0, 0}, ease},
                  {3, {90, 70, 0, 0}, ease},
                  {4, {200, 80, 0, 0}, ease}};
    Track eased = track;
    Track bent = track;
    eased.keys[2].ease = Ease::bezier;
    eased.keys[2].handles = easeHandlesOf(track.keys, 2, 0);
    bent.keys[2].path = pathHandlesOf(track.keys, 2);
    for (const double seconds : {1.1, 1.7, 2.6}) {
      EXPECT_NEAR(numberAt(eased, {seconds}), numberAt(track, {seconds}), 1e-4);
      EXPECT_LT(glm::distance(valueAt(bent, {seconds}), valueAt(track, {seconds})), 1e-4);
    }
  }
}

TEST(Bezier, APathBendsAndKeepsItsShapeWhenAKeyIsAdded) {
  const Track path = sceneOf(bentScene).layers[0].emitter.at.offset;
  EXPECT_EQ(valueAt(path, {0.2}), Value(300, 400, 0, 0));
  Track split = path;
  addKey(split, {"", "", -1e5, 1e5, "", Arity::vector}, {{0.1}});
  ASSERT_EQ(split.keys.size(), 3);
  for (const double seconds : {0.05, 0.15, 0.3}) {
    EXPECT_LT(glm::distance(valueAt(split, {seconds}), valueAt(path, {seconds})), 1);
  }
}

TEST(Bezier, AnOvershootCountsTowardsThePeakAndMustStayWithinTheLimits) {
  const Track radius = sceneOf(bentScene).layers[0].emitter.radius;
  EXPECT_GT(numberAt(radius, {0.13}), 54);
  for (int step = 0; step < 50; ++step) {
    EXPECT_LE(numberAt(radius, {step / 200.0}), peakOf(radius));
  }
  const auto refusal = [](const char* key) {
    return refusalOf([&] {
      sceneOf(fmt::format("look.glow.keys = [{{ at = 0, value = 1 }}, {{ at = 1, value = 0, {} }}]",
                          key));
    });
  };
  EXPECT_THAT(refusal("handles = [0.3, 0, 0.5, 1.2]"),
              HasSubstr("must keep the value from 0 to 8"));
  EXPECT_THAT(refusal("handles = [1.3, 0, 0.5, 1]"), HasSubstr("a share of the time"));
  EXPECT_THAT(refusal("path = [[0, 0], [0, 0]]"), HasSubstr("only a position"));
}

TEST(Bezier, IsSavedExactlyAndGivesTheSameBitsOnBothBackends) {
  Scene scene = sceneOf(bentScene);
  EXPECT_EQ(parseScene(sceneText(scene, {})), scene);
  const Comparison result =
      compareOn(*makeBackend("gpu"), *makeBackend("cpu"), scene, {160, 90}, 24);
  EXPECT_TRUE(result.agrees()) << describe(result);
  EXPECT_GT(litPixels(result.first), 50);
  scene.layers[0].emitter.radius.keys[1].ease = Ease::linear;
  EXPECT_EQ(parseScene(sceneText(scene, {})), scene);
}

}  // namespace
}  // namespace spindrift::test
