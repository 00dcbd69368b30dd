// Streaks, ribbons, flipbooks, and layers that leave no trails.

#include <set>

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

/// One white particle that goes right at 60 px/s, and is at (80, 30) at tick 60.
Scene mover(const std::vector<std::string>& settings) {
  return sceneOf(R"(size = [120, 60]
space = "display"
trails.fade = 0
look.dither = false
[[layer]]
name = "a"
count = 1
life = 2
shape = "square"
size = 8
emitter = { at = [20, 30], angle = 0, speed = 60, emission = "once" })",
                 settings);
}

/// How many pixels' worth of full light are in a column.
double widthAt(const Image& image, int x) {
  double sum = 0;
  for (int y = 0; y < image.size.height; ++y) {
    sum += pixelAt(image, x, y)[0] / 255.0;
  }
  return sum;
}

using Strokes = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Strokes);

TEST_P(Strokes, AStreakReachesBackByItsSpeedButNotPastItsBirth) {
  Play play(GetParam(), mover({"layer.a.stretch=0.5"}));
  EXPECT_EQ(widthAt(play.frame(10), 14), 0);
  const Image streak = play.frame(60);
  for (const auto& [x, width] : {std::pair(44, 0), {51, 8}, {65, 8}, {79, 8}, {85, 0}}) {
    EXPECT_NEAR(widthAt(streak, x), width, 0.05) << x;
  }
  const Image tapered =
      Play(GetParam(), mover({"layer.a.stretch=0.5", "layer.a.taper=1"})).frame(60);
  EXPECT_LT(widthAt(tapered, 52), 3);
  EXPECT_GT(widthAt(tapered, 78), 6.5);
}

TEST_P(Strokes, KeepTheirAreaAndHaveSmoothEdgesAtAnySlant) {
  for (const char* look : {"layer.a.stretch=0.3", "layer.a.align=velocity"}) {
    const double level = meanLevel(Play(GetParam(), mover({look})).frame(20));
    const Image slanted = Play(GetParam(), mover({look, "layer.a.emitter.angle=50"})).frame(20);
    EXPECT_NEAR(meanLevel(slanted), level, level * 0.02) << look;
    EXPECT_GT(
        std::ranges::count_if(slanted.bytes, [](int byte) { return byte > 30 && byte < 225; }), 30)
        << look;
  }
}

Scene ribbon(std::vector<std::string> settings) {
  settings.insert(settings.begin(), {"layer.a.shape=ribbon", "layer.a.count=60", "layer.a.life=1",
                                     "layer.a.opacity=0.5", "layer.a.blend=alpha",
                                     "layer.a.emitter.emission=stream", "layer.a.emitter.speed=0"});
  return mover(settings);
}

TEST_P(Strokes, ARibbonCoversEachPixelOnceAroundABend) {
  const Image image = Play(GetParam(), ribbon({"layer.a.emitter.at={wave=\"sine\",center=[60,30],"
                                               "amplitude=22,period=1.4,phase=[90,0]}"}))
                          .frame(70);
  int full = 0;
  for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
    EXPECT_LE(image.bytes[at], 129);
    full += image.bytes[at] >= 126 ? 1 : 0;
  }
  const double length = 2 * 3.1416 * 22 * 59 / 84;
  EXPECT_NEAR(full, length * 7.2 + 40, 35);
}

TEST_P(Strokes, ARibbonTapersWithItsSize) {
  const Image image = Play(GetParam(), ribbon({"layer.a.opacity=1", "layer.a.emitter.speed=100",
                                               "layer.a.size={gradient=[20,0]}"}))
                          .frame(90);
  for (const int x : {30, 50, 70, 90, 110}) {
    EXPECT_NEAR(widthAt(image, x), 20 - (x + 0.5 - 20) / 5, 0.3) << x;
  }
}

/// The first particle starts its flight at tick 42 and lands at 60. The others follow, a tick
/// apart.
Scene assemblingRibbon(const std::string& opacity) {
  return ribbon({"layer.a.emitter.at={wave=\"sine\",center=[60,30],amplitude=22,period=1.4}",
                 "layer.a.assemble.order=wipe", "layer.a.assemble.time=1",
                 "layer.a.assemble.duration=0", "layer.a.assemble.flight=0.3",
                 "layer.a.assemble.distance=5", "layer.a.opacity=" + opacity});
}

TEST_P(Strokes, AnAssemblingRibbonIsHiddenUntilItsFlightStarts) {
  Play play(GetParam(), assemblingRibbon("0.5"));
  EXPECT_EQ(litPixels(play.frame(30)), 0);
  EXPECT_GT(litPixels(play.frame(55)), 0);
}

TEST_P(Strokes, ARibbonInFlightShowsItsLifeBackwards) {
  Play steady(GetParam(), assemblingRibbon("0.5"));
  Play fading(GetParam(), assemblingRibbon("{gradient=[0.5,0]}"));
  for (const int tick : {48, 54, 59}) {
    const double meanShareFlown = (tick - 42) / 18.0 / 2;
    EXPECT_NEAR(meanLevel(fading.frame(tick)) / meanLevel(steady.frame(tick)), meanShareFlown, 0.08)
        << tick;
  }
}

TEST_P(Strokes, RibbonsOfTwoParentsOrOfTwoLivesNeverJoin) {
  const Scene scene = sceneOf(R"(size = [120, 60]
trails.fade = 0
[[layer]]
name = "heads"
count = 2
life = 0.5
opacity = 0
emitter = { shape = "line", at = [10, 30], length = 50, rotation = 90, angle = 0, speed = 200 }
[[layer]]
count = 60
life = 0.5
shape = "ribbon"
size = 2
emitter = { from = "heads", on = "life", speed = 0 })");
  Play play(GetParam(), scene);
  const Image image = play.frame(100);
  std::vector<bool> onAPath(60);
  for (const Particle& knot : play.living(100, 1)) {
    std::fill_n(onAPath.begin() + std::lround(knot.position.y) - 2, 4, true);
  }
  EXPECT_GT(litPixels(image), 300);
  for (int y = 0; y < 60; ++y) {
    for (int x = 0; x < 120 && !onAPath[y]; ++x) {
      ASSERT_EQ(pixelAt(image, x, y)[0], 0) << x << ", " << y;
    }
  }
}

TEST_P(Strokes, AFlipbookPlaysOverLifeAtARateOrAtRandom) {
  Scene scene =
      mover({"layer.a.shape=image", "layer.a.emitter.speed=0", "layer.a.flipbook.columns=2",
             "layer.a.flipbook.rows=2", "layer.a.flipbook.padding=2"});
  Image book({14, 14});
  for (int cell = 0; cell < 4; ++cell) {
    Image tile({4, 4});
    for (std::size_t at = 0; at < tile.bytes.size(); ++at) {
      tile.bytes[at] = at % 4 == 3 ? 255 : 50 * (cell + 1);
    }
    paste(tile, book, 2 + cell % 2 * 6, 2 + cell / 2 * 6);
  }
  scene.layers[0].texture.image = std::make_shared<Image>(book);
  const auto cellsAt = [&](const std::vector<std::string>& settings,
                           const std::vector<int>& ticks) {
    Play play(GetParam(), changed(scene, settings));
    std::vector<int> cells;
    cells.reserve(ticks.size());
    for (const int tick : ticks) {
      cells.push_back(pixelAt(play.frame(tick), 17, 27)[0]);
    }
    return cells;
  };
  using testing::ElementsAre;
  EXPECT_THAT(cellsAt({}, {0, 29, 31, 70, 119}), ElementsAre(50, 50, 100, 150, 200));
  EXPECT_THAT(cellsAt({"layer.a.flipbook.play=rate", "layer.a.flipbook.rate=10",
                       "layer.a.flipbook.cells=3"},
                      {5, 6, 12, 18, 24}),
              ElementsAre(50, 100, 150, 50, 100));
  std::set<int> drawn;
  for (int seed = 0; seed < 24; ++seed) {
    const std::vector<int> cells =
        cellsAt({"layer.a.flipbook.play=random", fmt::format("seed={}", seed)}, {0, 100});
    EXPECT_EQ(cells[0], cells[1]);
    drawn.insert(cells[0]);
  }
  EXPECT_THAT(drawn, ElementsAre(50, 100, 150, 200));
}

TEST_P(Strokes, ALayerStaysOutOfTheTrailsAndKeepsItsPlaceAmongTheOthers) {
  Scene scene = mover(
      {"trails.fade=2", "layer.a.blend=alpha", "layer.a.color=#ff0000", "layer.a.trails=false"});
  scene.layers.push_back(
      mover({"layer.a.blend=alpha", "layer.a.color=#00ff00", "layer.a.size=2", "layer.a.name=b"})
          .layers[0]);
  for (const double between : {0.0, 0.5}) {
    const Image image = Play(GetParam(), scene).frame(60, between);
    EXPECT_THAT(pixelAt(image, 80, 30), testing::ElementsAre(0, 255, 0, 255));
    EXPECT_THAT(pixelAt(image, 80, 33), testing::ElementsAre(255, 0, 0, 255));
    EXPECT_EQ(pixelAt(image, 72, 33)[0], 0);
    EXPECT_GT(pixelAt(image, 72, 30)[1], 100);
  }
}

TEST(Explosion, MakesATightSheetWhoseCellsHoldItWhole) {
  const Sandbox box;
  box.run("spindrift render explosion --sheet 4x4 --size 128x128 --padding 0 -o a.png");
  const Image sheet = box.image("a.png");
  ASSERT_EQ(sheet.size, (Size{512, 512}));
  for (int edge = 0; edge < 512; edge += edge % 128 == 0 ? 127 : 1) {
    for (int along = 0; along < 512; ++along) {
      ASSERT_LE(std::max(pixelAt(sheet, edge, along)[3], pixelAt(sheet, along, edge)[3]), 2)
          << edge << ", " << along;
    }
  }
  EXPECT_GT(litPixels(sheet), 40'000);
  EXPECT_THAT(
      box.attempt("spindrift render explosion --sheet 2x2 --size 8x8 --duration 6 -o b.png").err,
      HasSubstr("gone after 1.53 s"));
  EXPECT_THAT(box.read("a.json"), HasSubstr("\"x\": 384"));
}

}  // namespace
}  // namespace spindrift::test
