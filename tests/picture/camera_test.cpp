// The perspective camera, its lens and smoke, against closed forms.

#include <glm/geometric.hpp>
#include <numbers>

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

/// With this field of view, the camera is 100 pixels from the stage's centre.
constexpr const char* squareStage = R"(size = [200, 200]
space = "display"
trails.fade = 0
look.dither = false
camera = { kind = "perspective", fov = 90 }
)";

/// Particles that stand still, from tick 0 on.
std::string stillLayer(std::string_view keys, std::string_view emitter) {
  return fmt::format(
      "[[layer]]\ndimensions = 3\nlife = 100\nsamples = 1\n{}\nemitter = {{ speed = 0, emission = "
      "'once', {} }}\n",
      keys, emitter);
}

/// The light of a picture's red channel, in whites, and how that is distributed.
struct Spot {
  double light = 0;
  glm::dvec2 center{};
  double radius = 0;  ///< Of an even disc with the same second moment.
  double peak = 0;
};

Image lightOf(const std::string& layers, const std::vector<std::string>& settings = {},
              std::int64_t tick = 0) {
  Play play("cpu", sceneOf(squareStage + layers, settings));
  play.frame(tick);
  return play.simulation.backend().hdrImage();
}

Spot spotIn(const Image& image) {
  Spot spot;
  double squares = 0;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      const double light = image.floatsAt(x, y)[0] / kernel::canvasWhite;
      const glm::dvec2 at(x + 0.5, y + 0.5);
      spot.light += light;
      spot.center += at * light;
      squares += glm::dot(at, at) * light;
      spot.peak = std::max(spot.peak, light);
    }
  }
  spot.center /= spot.light;
  spot.radius = std::sqrt(2 * (squares / spot.light - glm::dot(spot.center, spot.center)));
  return spot;
}

/// The mean of a channel over a square of 20 pixels, in whites.
double meanAround(const Image& image, int x, int y, int channel) {
  double sum = 0;
  for (int i = 0; i < 400; ++i) {
    sum += image.floatsAt(x - 10 + i % 20, y - 10 + i / 20)[channel];
  }
  return sum / 400 / kernel::canvasWhite;
}

TEST(PerspectiveCamera, ProjectsAsAPinholeDoes) {
  struct Row {
    std::vector<std::string> camera;
    glm::dvec3 seen;  ///< The point (30, -20, 50) from the target, in the camera's axes.
    double distance = 100;
  };
  const double half = std::sqrt(0.5);
  for (const auto& [camera, seen, distance] :
       std::vector<Row>{{{}, {30, -20, 50}},
                        {{"camera.orbit=90"}, {50, -20, -30}},
                        {{"camera.tilt=45"}, {30, 30 * half, 70 * half}},
                        {{"camera.orbit=180", "camera.roll=90"}, {20, -30, -50}},
                        {{"camera.zoom=2"}, {30, -20, 50}, 50}}) {
    const Spot spot = spotIn(
        lightOf(stillLayer("count = 1\nshape = 'disc'\nsize = 12", "at = [130, 80, 50]"), camera));
    const double magnification = 100 / (distance + seen.z);
    EXPECT_LT(glm::distance(spot.center, glm::dvec2(seen) * magnification + 100.0), 0.05);
    EXPECT_NEAR(spot.radius, 6 * magnification, 0.1);
    const Projection projection(sceneOf(squareStage, camera), {{200, 200}}, {});
    const glm::dvec3 point(130, 80, 50);
    EXPECT_LT(glm::distance(projection.toPicture(point), spot.center), 0.05);
    EXPECT_LT(glm::distance(projection.toStage(projection.toPicture(point), seen.z), point), 1e-9);
  }
}

TEST(PerspectiveCamera, ShowsA2dSceneAsTheFlatOneDoesUntilItMoves) {
  const Scene scene = smallBuiltin("confetti", 2000);
  EXPECT_EQ(Play("cpu", scene, Size{160, 90}).frame(40),
            Play("cpu", changed(scene, {"camera.kind=perspective"}), Size{160, 90}).frame(40));
}

TEST(PerspectiveCamera, KeepsHeldPicturesAndObstacleOverlaysOnTheirParticles) {
  const std::string words = "text = 'HI', size = [120, 80], at = [110, 90]";
  const auto layer = [&](bool solid) {
    return fmt::format(
        "[[layer]]\ncount = 200000\nreference_count = 1000\nemitter = {{ shape = 'text', emission "
        "= 'once', {} }}\nrelease = {{ order = 'wipe', solid = {} }}",
        words, solid);
  };
  const auto centerOf = [](const std::string& text) {
    const Image frame =
        Play("cpu", sceneOf(squareStage + text, {"camera.orbit=40", "camera.tilt=25"})).frame(0);
    Image lit(frame.size, floatDepth);
    for (std::size_t i = 0; i < frame.size.area(); ++i) {
      lit.floatsAt(0, 0)[4 * i] =
          frame.bytes[4 * i] > (text.find("false") != std::string::npos ? 0 : 60) ? 1 : 0;
    }
    return spotIn(lit).center;
  };
  const glm::dvec2 particles = centerOf(layer(false));
  EXPECT_LT(glm::distance(centerOf(layer(true)), particles), 1);
  EXPECT_LT(glm::distance(centerOf(fmt::format("overlay = [{{ obstacle = true, {} }}]", words)),
                          particles),
            1);
}

TEST(PerspectiveCamera, FadesOutWhatPassesThroughIt) {
  for (const char* look :
       {"shape = 'point'", "shape = 'disc'\nsize = 2", "shape = 'glow'\nsize = 2\nstretch = 0.1"}) {
    Play play("cpu",
              sceneOf(squareStage + stillLayer(fmt::format("count = 1\nbrightness = 0.2\n{}", look),
                                               "at = [101, 101, 0], velocity_z = -60")));
    std::vector<double> light;
    for (int tick = 0; tick < 220; ++tick) {
      play.frame(tick);
      light.push_back(spotIn(play.simulation.backend().hdrImage()).light);
    }
    const double peak = std::ranges::max(light);
    EXPECT_GT(peak, 2 * light.front()) << look;
    EXPECT_LT(light[87], peak / 20) << look;
    EXPECT_EQ(std::ranges::max(std::span(light).subspan(88)), 0) << look;
  }
}

TEST(DepthOfField, SpreadsTheSameLightOverTheCircleOfConfusion) {
  constexpr double pi = std::numbers::pi;
  for (const auto& [look, area] : {std::pair("count = 200000\nreference_count = 1", 1.0),
                                   {"count = 1\nshape = 'disc'\nsize = 2", pi},
                                   {"count = 1\nshape = 'glow'\nsize = 2", pi / 4},
                                   {"count = 1\nshape = 'square'\nsize = 2", 4}}) {
    for (const auto& [z, focus] : {std::pair(100, 0), {-40, 25}}) {
      const Spot spot =
          spotIn(lightOf(stillLayer(fmt::format("{}\nbrightness = 25", look),
                                    fmt::format("at = [100, 100, {}]", z)),
                         {"camera.aperture=40", fmt::format("camera.focus={}", focus)}));
      const double magnification = 100.0 / (100 + z);
      const double radius = 20 * std::abs(magnification - 100.0 / (100 + focus));
      EXPECT_NEAR(spot.radius / radius, 1, 0.02) << look;
      EXPECT_NEAR(spot.light / (25 * area * magnification * magnification), 1, 0.02) << look;
      EXPECT_LT(spot.peak, 1.25 * spot.light / (pi * radius * radius)) << look;
    }
  }
}

TEST(DepthOfField, LeavesTheSharpPlaneSharp) {
  const std::string point = stillLayer("count = 1", "at = [120.5, 90.5, 60]");
  const Spot spot = spotIn(lightOf(point, {"camera.aperture=80", "camera.focus=60"}));
  EXPECT_EQ(spot.peak, spot.light);
  EXPECT_NEAR(spot.light, 1 / (1.6 * 1.6), 0.01);
}

/// A square of smoke that faces the camera, with this optical depth.
std::string smokeSheet(double depth, int z, std::string_view color, int side = 100) {
  return stillLayer(fmt::format("name = 'z{}'\ncount = 400000\nreference_count = 10000\nblend = "
                                "'smoke'\ndensity = {}\ncolor = '{}'",
                                z, depth * side * side / 10'000, color),
                    fmt::format("shape = 'box', size = [{0}, {0}], at = [100, 100, {1}]", side, z));
}

const std::vector<std::string> evenLight{"camera.kind=flat", "light.ambient=#000",
                                         "light.brightness=1", "light.shadow=0"};

TEST(Smoke, CoversAsBeersLawSays) {
  for (const double depth : {0.1, 1.0, 3.0}) {
    const Image image = lightOf(smokeSheet(depth, 0, "#f80"), evenLight);
    EXPECT_NEAR(meanAround(image, 100, 100, 3), 1 - std::exp(-depth), 0.01);
    EXPECT_NEAR(meanAround(image, 100, 100, 1), (1 - std::exp(-depth)) * 0x88 / 255, 0.01);
  }
}

TEST(Smoke, ShadowsAsBeersLawSays) {
  for (const double depth : {0.5, 2.0}) {
    // The light comes from the upper left, and a black sheet shadows the lower right of a white
    // one.
    const Image image = lightOf(
        smokeSheet(20, 30, "#fff", 160) + smokeSheet(depth * std::sqrt(1.0 / 3), -30, "#000", 60),
        {"camera.kind=flat", "light.ambient=#000", "light.brightness=1", "light.at=[0, 0, -100]",
         "layer.z30.density=0.3"});
    EXPECT_NEAR(meanAround(image, 160, 160, 0) / meanAround(image, 40, 160, 0), std::exp(-depth),
                0.03);
  }
}

TEST(Smoke, OfMillionsHidesAsMuchInEveryPartOfAText) {
  // Only some slots of so large a layer add to the volume, and a slot decides the place in a text.
  const std::string text = R"([[layer]]
dimensions = 3
count = "4M"
reference_count = 9000
blend = "smoke"
density = 20
color = "#000"
emitter = { shape = "text", text = "█", size = [180, 180], speed = 0, emission = "once" }
[[layer]]
name = "behind"
dimensions = 3
count = 40000
emitter = { shape = "box", at = [100, 100, 40], size = [50, 140], speed = 0, emission = "once" }
)";
  const double open = spotIn(lightOf(text, {"layer.particles.muted=true"})).light;
  EXPECT_LT(spotIn(lightOf(text)).light, 0.01 * open);
}

TEST(Smoke, HidesWhatIsBehindItInAnyOrderOfLayers) {
  const std::string near = smokeSheet(1, -30, "#f00");
  const std::string far = smokeSheet(2, 30, "#00f");
  const Image image = lightOf(near + far, evenLight);
  EXPECT_NEAR(meanAround(image, 100, 100, 0), 1 - std::exp(-1), 0.02);
  EXPECT_NEAR(meanAround(image, 100, 100, 2), std::exp(-1) * (1 - std::exp(-2)), 0.02);
  EXPECT_EQ(image, lightOf(far + near, evenLight));
}

TEST(Smoke, DimsTheLightOfLaterLayersBehindIt) {
  const auto shown = [](int z) {
    return spotIn(
               lightOf(smokeSheet(1.5, 0, "#000") +
                           stillLayer(
                               "count = 5000\nbrightness = 0.01",
                               fmt::format("shape = 'disc', radius = 30, at = [100, 100, {}]", z)),
                       evenLight))
        .light;
  };
  EXPECT_NEAR(shown(40) / shown(-40), std::exp(-1.5), 0.02);
}

using SmokeOnOnePixel = OnBoth;
RUN_ON_BOTH(SmokeOnOnePixel);

TEST_P(SmokeOnOnePixel, KeepsItsColour) {
  const Scene scene = sceneOf(
      squareStage + stillLayer("count = 300000\nblend = 'smoke'\ndensity = 10000\ncolor = '#f84'",
                               "shape = 'point'"),
      evenLight);
  const std::array<int, 4> pixel = pixelAt(Play(GetParam(), scene).frame(0), 100, 100);
  EXPECT_THAT(std::vector<double>(pixel.begin(), pixel.end()),
              testing::Pointwise(testing::DoubleNear(1.5), {255, 0x88, 0x44, 255}));
}

TEST(Smoke, SeeksLoopsPiecesAndTilesAllHold) {
  Sandbox box;
  box.write("s.toml", R"(size = [160, 90]
loop = 0.5
camera = { kind = "perspective", aperture = 20, orbit = { wave = "sine", center = 0, amplitude = 40, period = 0.5 } }
[[layer]]
dimensions = 3
count = 6000
life = 0.8
blend = "smoke"
density = 2
emitter = { shape = "ball", radius = 30, speed = 5 }
force = [{ kind = "turbulence", scale = 50 }]
[[layer]]
dimensions = 3
count = 200
life = 0.3
shape = "disc"
size = 2
emitter.speed = 50)");
  box.run(R"(render="spindrift render s.toml --backend cpu --fps 50 --transparent"
$render --frames 0-38 -o played/%d.png
$render --frames 13-13 -o sought/%d.png
$render --at 0.3 -o whole.png
$render --at 0.3 --tile 48 -o tiles.png)");
  box.expectSamePictures("sought/13.png", "played/13.png");
  box.expectSamePictures("played/38.png", "played/13.png");
  box.expectSamePictures("tiles.png", "whole.png");
  EXPECT_EQ(box.image("whole.png").at(0, 0)[3], 0);
  EXPECT_GT(box.image("whole.png").at(80, 45)[3], 200);
}

}  // namespace
}  // namespace spindrift::test
