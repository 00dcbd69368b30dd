// The built-in scenes show the beat and the drop, and do not flash.

#include "base/lists.hpp"
#include "scene/audio.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "support/film.hpp"
#include "support/music.hpp"

namespace spindrift::test {
namespace {

constexpr Size smallFilm{192, 108};
constexpr double wcagLimit = 0.25;

Scene dancingTo(const std::string& song, std::string_view name) {
  Scene scene = withLayersOfAtMost(builtinScene(name), 60'000);
  setSong(scene, song);
  return scene;
}

TEST(Flashing, IsMoreThanThreeFlashesASecondOverAQuarterOfTheField) {
  const auto areaOf = [](const char* color, double hertz, int side) {
    const Scene scene = sceneOf(fmt::format(
        "space = 'display'\ntrails.fade = 0\n[[layer]]\ncount = 1\nshape = 'square'\nsize = "
        "{}\ncolor = '{}'\nemitter = {{ speed = 0, emission = 'once' }}\n"
        "opacity = {{ wave = 'square', center = 0.5, amplitude = 0.5, period = {} }}",
        side, color, 1 / hertz));
    return Film(scene, {96, 54}, 0, 2).flashingArea();
  };
  EXPECT_EQ(areaOf("#ffffff", 3.5, 2000), 1);
  EXPECT_EQ(areaOf("#ffffff", 3, 2000), 0);
  EXPECT_EQ(areaOf("#505050", 10, 2000), 0);
  EXPECT_EQ(areaOf("#800000", 10, 2000), 1);
  EXPECT_NEAR(areaOf("#ffffff", 10, 107), 107 * 107 / (1280 * 720 / 9.0), 0.05);
}

std::vector<std::string_view> musicScenes(bool everyday) {
  std::vector<std::string_view> names(musicSceneNames.begin(), musicSceneNames.end());
  std::erase_if(names, [&](std::string_view name) { return everyday != (name == songSceneName); });
  return names;
}

using Dancing = testing::TestWithParam<std::string_view>;
INSTANTIATE_TEST_SUITE_P(Scene, Dancing, testing::ValuesIn(musicScenes(true)),
                         [](const auto& test) { return testName(test.param); });
INSTANTIATE_TEST_SUITE_P(Slow, Dancing, testing::ValuesIn(musicScenes(false)),
                         [](const auto& test) { return testName(test.param); });

TEST_P(Dancing, MovesOnTheBeatAndMoreInTheDrop) {
  const Sandbox box;
  const Scene scene = dancingTo(writeSound(box, "a.wav", house.samples()), GetParam());
  const double period = 60 / house.tempo;
  const auto beatsIn = [&](int part, double later) {
    return vectorOf<double>(std::array{8, 9, 10, 11, 12, 13, 14, 15},
                            [&](int beat) { return house.startOf(part) + beat * period + later; });
  };
  const auto filmOf = [&](int part) {
    return Film(scene, smallFilm, beatsIn(part, -0.1).front(), beatsIn(part, 0.6).back());
  };
  const Film drop = filmOf(2);
  const double onBeats = drop.changeAfter(beatsIn(2, 0));
  EXPECT_GT(onBeats, 1.7 * drop.changeAfter(beatsIn(2, period - 0.14)));
  EXPECT_GT(onBeats, 1.5 * filmOf(0).changeAfter(beatsIn(0, 0)));
  EXPECT_LT(drop.brighteningAfter(beatsIn(2, 0)), onBeats / 2);
  EXPECT_LT(drop.flashingArea(), wcagLimit);
}

TEST_P(Dancing, DoesNotFlashOnFastDrums) {
  const Sandbox box;
  const std::string drums =
      writeSound(box, "a.wav", fastDrums({2.9, 2.9, 2.9, 3.5, 4, 5, 6, 8, 12}, 2));
  EXPECT_LT(Film(dancingTo(drums, GetParam()), {384, 216}, 0, 18).flashingArea(), wcagLimit);
}

TEST(SlowFlashing, NoOtherBuiltinSceneFlashes) {
  for (const std::string_view name : builtinSceneNames()) {
    if (categoryOf(name) != GalleryCategory::music) {
      const Scene scene = withLayersOfAtMost(builtinScene(name), 60'000);
      EXPECT_FALSE(followsSound(scene)) << name;
      EXPECT_LT(Film(scene, {384, 216}, 0, std::min(scene.duration, 12.0)).flashingArea(),
                wcagLimit)
          << name;
    }
  }
}

}  // namespace
}  // namespace spindrift::test
