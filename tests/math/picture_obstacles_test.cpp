// Image and text obstacles, against the shapes that their pictures show.

#include <glm/geometric.hpp>

#include "scene/animation.hpp"
#include "sim/validation.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

Asset maskOf(Size size, const std::function<bool(double x, double y)>& isSolid) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      std::fill_n(image.at(x, y), 4, isSolid(x + 0.5, y + 0.5) ? 255 : 0);
    }
  }
  return {{}, std::make_shared<Image>(image)};
}

Asset discMask() {
  return maskOf({1600, 1600},
                [](double x, double y) { return std::hypot(x - 800, y - 800) < 800; });
}

Scene withMask(Scene scene, const Asset& mask) {
  scene.layers.at(0).obstacles.at(0).artwork.image = mask;
  return scene;
}

double fromCenter(const Particle& p) { return glm::distance(p.position, {640, 360}); }

constexpr std::string_view atDisc = R"([[layer]]
name = "a"
count = 2000
death.age = false
emitter = { shape = "line", at = [300, 360], length = 160, rotation = 90, angle = 0, speed = 600, emission = "once" }
obstacle = [{ kind = "image", name = "o", size = [200, 200], bounce = 1, friction = 0 }])";

TEST(PictureObstacles, ReflectAsTheirOutlineDoes) {
  Play play("cpu", withMask(sceneOf(atDisc), discMask()));
  const std::vector<Particle> before = play.slots(1);
  const std::vector<Particle> after = play.slots(50);
  for (std::size_t i = 0; i < before.size(); ++i) {
    const double sine = (before[i].position.y - 360) / 100.75;
    const glm::vec2 mirrored(2 * sine * sine - 1, 2 * sine * std::sqrt(1 - sine * sine));
    ASSERT_NEAR(glm::length(after[i].velocity), 600, 1);
    ASSERT_GT(glm::dot(after[i].velocity / 600.0F, mirrored), std::cos(0.12)) << i;
  }
}

TEST(PictureObstacles, KillWhatHitsThemAndNothingElse) {
  const Scene scene =
      sceneOf(atDisc, {"layer.a.death.collision=true", "layer.a.emitter.length=400"});
  const std::vector<Particle> left = Play("cpu", withMask(scene, discMask())).living(70);
  EXPECT_NEAR(static_cast<double>(left.size()), 1000, 70);
  EXPECT_GT(summarise(each(left, [](const Particle& p) { return std::abs(yOf(p) - 360); })).least,
            99.5);
}

TEST(PictureObstacles, StopParticlesOfAnySpeedAtAHairline) {
  const Asset hairline =
      maskOf({3000, 3000}, [](double x, double /*y*/) { return std::abs(x - 1500.5) < 0.5; });
  for (const char* speed : {"30", "3000", "100000"}) {
    Play play("cpu", withMask(sceneOf(atDisc, {fmt::format("layer.a.emitter.speed={}", speed),
                                               "layer.a.emitter.at=[630, 360]",
                                               "layer.a.emitter.angle={min=-60, max=60}",
                                               "layer.a.obstacle.o.size=[700, 700]"}),
                              hairline));
    EXPECT_LT(summarise(each(play.living(60), xOf)).most, 640) << speed;
  }
}

TEST(PictureObstacles, SweepParticlesAlongWhileTheyMove) {
  const Asset bar = maskOf({4, 400}, [](double /*x*/, double /*y*/) { return true; });
  Play play("cpu",
            withMask(sceneOf(atDisc, {"layer.a.emitter.speed=0", "layer.a.obstacle.o.bounce=0",
                                      "layer.a.obstacle.o.at={keys=[{at=0, value=[0, 360]}, "
                                      "{at=0.5, value=[1200, 360]}]}"}),
                     bar));
  const std::vector<Particle> swept = play.living(20);
  EXPECT_GT(summarise(each(swept, xOf)).least, 800);
  EXPECT_NEAR(summarise(each(swept, [](const Particle& p) { return p.velocity.x; })).mean, 2400,
              25);
}

TEST(PictureObstacles, KeepParticlesInside) {
  Play play("cpu",
            withMask(sceneOf(atDisc, {"layer.a.emitter.at=center", "layer.a.emitter.speed=5000",
                                      "layer.a.obstacle.o.inside=true"}),
                     discMask()));
  const Summary distances = summarise(each(play.living(200), fromCenter));
  EXPECT_LT(distances.most, 100);
  EXPECT_GT(distances.most, 95);
}

constexpr std::string_view snowOnTitle = R"([[layer]]
name = "a"
count = 500
death.age = false
emitter = { shape = "line", at = [640, 200], length = 100, speed = 0, emission = "once" }
force = [{ kind = "gravity" }]
[[overlay]]
name = "o"
text = "T"
size = [400, 200]
obstacle = true)";

TEST(PictureObstacles, HoldSnowOnAnOverlayForAsLongAsItShows) {
  Play play("cpu", sceneOf(snowOnTitle, {"overlay.o.duration=3"}));
  const std::vector<Particle> landed = play.living(100);
  const Summary heights = summarise(each(landed, yOf));
  EXPECT_GT(heights.least, 255);
  EXPECT_LT(heights.most, 262);
  const std::vector<Particle> later = play.living(170);
  for (std::size_t i = 0; i < landed.size(); ++i) {
    ASSERT_LT(glm::distance(landed[i].position, later.at(i).position), 0.5);
  }
  EXPECT_GT(summarise(each(play.living(270), yOf)).least, 500);
  EXPECT_GT(summarise(each(Play("cpu", sceneOf(snowOnTitle, {"layer.a.motion.hits_overlays=false"}))
                               .living(100),
                           yOf))
                .least,
            500);
}

TEST(PictureObstacles, HoldALiquidAtItsLevel) {
  const Asset cup =
      maskOf({120, 100}, [](double x, double y) { return x < 4 || x > 116 || y > 96; });
  Play play("cpu", withMask(sceneOf(R"(size = [200, 200]
[[layer]]
count = 8000
death.age = false
emitter = { shape = "box", at = [100, 118], size = [100, 45], speed = 0, emission = "once" }
force = [{ kind = "liquid", area = 4480, cell = 3, viscosity = 30 }]
obstacle = [{ kind = "image", size = [120, 100], bounce = 0 }])"),
                            cup));
  const Summary heights = summarise(each(play.living(240), yOf));
  EXPECT_LT(heights.most, 146);
  EXPECT_NEAR(heights.mean, 146 - 4480.0 / 112 / 2, 4);
}

TEST(PictureObstacles, TurnSmokeAsideAsACircleDoes) {
  const auto smokePast = [](std::string_view obstacle) {
    Scene scene = sceneOf(fmt::format(R"(size = [200, 300]
[[layer]]
count = 6000
life = 3
emitter = {{ shape = "disc", at = [100, 280], radius = 12, speed = 0 }}
force = [{{ kind = "air", cell = 4, curl = 0 }}]
obstacle = [{{ {}, at = [100, 200], bounce = 0 }}])",
                                      obstacle));
    const std::vector<Particle> smoke = Play("cpu", withMask(scene, discMask())).living(170);
    EXPECT_GT(summarise(each(smoke,
                             [](const Particle& p) {
                               return glm::distance(p.position, {100, 200});
                             }))
                  .least,
              29.5);
    return summarise(each(smoke, [](const Particle& p) { return yOf(p) < 170 ? 1 : 0; })).mean;
  };
  const double pastCircle = smokePast("kind = 'circle', radius = 30");
  EXPECT_GT(pastCircle, 0.1);
  EXPECT_NEAR(smokePast("kind = 'image', size = [60, 60]"), pastCircle, 0.1);
}

TEST(PictureObstacles, AreLimitedForEachLayer) {
  Scene scene = sceneOf(snowOnTitle);
  scene.overlays.resize(9, scene.overlays.front());
  EXPECT_THAT(sceneError(scene), HasSubstr("hits 9 images and texts, and the limit is 8"));
}

}  // namespace
}  // namespace spindrift::test
