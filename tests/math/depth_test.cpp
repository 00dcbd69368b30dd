// Emitters, forces, obstacles and formulas in 3D, against closed forms.

#include <glm/geometric.hpp>

#include "sim/memory.hpp"
#include "sim/validation.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

constexpr glm::dvec3 middleOfStage(640, 360, 0);

glm::dvec3 offsetOf(const Particle& p) { return glm::dvec3(p.position, p.z) - middleOfStage; }
glm::dvec3 velocityOf(const Particle& p) { return {p.velocity, p.velocityZ}; }

Scene deepScene(std::string_view layer, std::int64_t count = 20'000) {
  return sceneOf(
      fmt::format("[[layer]]\ndimensions = 3\ncount = {}\nlife = 100\n{}", count, layer));
}

std::vector<Particle> bornIn3d(std::string_view emitter) {
  return Play("cpu", deepScene(fmt::format("emitter = {{ emission = 'once', {} }}", emitter)))
      .living(0);
}

std::vector<double> alongAxis(const std::vector<Particle>& particles, int axis) {
  return each(particles, [axis](const Particle& p) { return offsetOf(p)[axis]; });
}

TEST(Depth, APlainParticleTakes32BytesIn3dAnd24In2d) {
  EXPECT_EQ(particleBytesOf(deepScene("", 1000)), 32'000);
  EXPECT_EQ(particleBytesOf(sceneOf("[[layer]]\ncount = 1000")), 24'000);
}

TEST(Depth, SpheresBallsAndBoxesAreFilledEvenly) {
  const std::vector<Particle> sphere = bornIn3d("shape = 'sphere', radius = 100");
  const std::vector<Particle> box = bornIn3d("shape = 'box', size = [60, 60, 20], depth = 40");
  for (int axis = 0; axis < 3; ++axis) {
    expectUniform(alongAxis(sphere, axis), -100, 100);
    expectUniform(alongAxis(box, axis), -30, 30);
  }
  const auto radiusOf = [](const Particle& p) { return glm::length(offsetOf(p)); };
  EXPECT_THAT(each(sphere, radiusOf), testing::Each(testing::DoubleNear(100, 0.01)));
  EXPECT_LT(distanceFrom(each(bornIn3d("shape = 'ball', radius = 100"), radiusOf),
                         [](double r) { return std::pow(r / 100, 3); }),
            0.015);
}

TEST(Depth, AFanOfAnglesBecomesACone) {
  const std::vector<Particle> cone = bornIn3d("angle = { min = -150, max = -30 }, speed = 10");
  expectUniform(each(cone, [](const Particle& p) { return -p.velocity.y; }), 5, 10);
  const std::vector<Particle> all = bornIn3d("speed = 10, velocity_z = 5");
  expectUniform(each(all, [](const Particle& p) { return p.velocityZ; }), -5, 15);
}

TEST(Depth, TiltLeansTheTopAwayAndTurnTakesTheFrontToTheRight) {
  const auto launched = [](std::string_view keys) {
    return velocityOf(bornIn3d(fmt::format("angle = -90, speed = 10, {}", keys)).front());
  };
  EXPECT_LT(glm::distance(launched("tilt = 90"), {0, 0, 10}), 1e-3);
  EXPECT_LT(glm::distance(launched("tilt = -90, turn = 90"), {10, 0, 0}), 1e-3);
  for (const Particle& p :
       bornIn3d("shape = 'ring', tilt = 90, aim = 'outward', angle = 0, speed = 100")) {
    ASSERT_NEAR(offsetOf(p).y, 0, 1e-3);
    ASSERT_LT(glm::distance(offsetOf(p), velocityOf(p)), 0.01);
  }
}

Particle after3d(std::string_view rest, std::int64_t ticks, std::string_view launch = "speed = 0") {
  return Play("cpu", deepScene(fmt::format(
                                   "emitter = {{ at = [740, 360, 50], emission = 'once', {} }}\n{}",
                                   launch, rest),
                               1))
      .living(ticks)
      .at(0);
}

TEST(Depth, GravityAndFrictionActAlongZ) {
  EXPECT_NEAR(after3d("force = [{ kind = 'gravity', acceleration = [0, 0, 60] }]", 60).z, 50 + 30.5,
              1e-3);
  const auto speedUnder = [](std::string_view drag) {
    return after3d(fmt::format("force = [{{ kind = 'friction', drag = {} }}]", drag), 60,
                   "speed = 0, velocity_z = 100")
        .velocityZ;
  };
  EXPECT_NEAR(speedUnder("[2, 0]"), 100 * std::exp(-2), 1e-3);
  EXPECT_NEAR(speedUnder("[2, 2, 0]"), 100, 1e-3);
}

TEST(Depth, CentredForcesFollowTheirClosedForms) {
  const auto accelerationUnder = [](std::string_view force) {
    return velocityOf(after3d(fmt::format("force = [{{ {} }}]", force), 1)) * 60.0;
  };
  const glm::dvec3 offset(100, 0, 50);
  const auto soft = [](glm::dvec3 d) {
    return d * (2.0 * 300 * 100 / (glm::dot(d, d) + 100 * 100));
  };
  const glm::dvec3 axis = glm::normalize(glm::dvec3(1, 2, 2));
  const glm::dvec3 across = offset - axis * glm::dot(offset, axis);
  EXPECT_LT(glm::distance(accelerationUnder("kind = 'attractor', strength = 300"), -soft(offset)),
            0.01);
  EXPECT_LT(
      glm::distance(accelerationUnder("kind = 'spring', at = [640, 360, 20]"), {-1000, 0, -300}),
      0.01);
  EXPECT_LT(glm::distance(accelerationUnder("kind = 'swirl', axis = [1, 2, 2]"),
                          glm::cross(axis, soft(across))),
            0.01);
  EXPECT_LT(glm::distance(accelerationUnder("kind = 'swirl'"), {0, 300, 0}), 0.01);
}

TEST(Depth, TurbulenceHasNoDivergenceAndIsAsStrongAlongEachAxis) {
  const auto field = [](glm::dvec3 shift) {
    const glm::dvec3 at = middleOfStage + shift;
    return Play("cpu", deepScene(fmt::format("emitter = {{ shape = 'ball', radius = 3000, at = "
                                             "[{}, {}, {}], speed = 0, emission = 'once' }}\n"
                                             "force = [{{ kind = 'turbulence', strength = 60 }}]",
                                             at.x, at.y, at.z)))
        .living(1);
  };
  const std::vector<Particle> here = field({});
  std::vector<double> divergence(here.size());
  double slopes = 0;
  for (int axis = 0; axis < 3; ++axis) {
    glm::dvec3 step{};
    step[axis] = 0.5;
    const std::vector<Particle> ahead = field(step);
    const std::vector<Particle> behind = field(-step);
    for (std::size_t i = 0; i < here.size(); ++i) {
      const double slope = (velocityOf(ahead[i]) - velocityOf(behind[i]))[axis];
      divergence[i] += slope;
      slopes += std::abs(slope) / static_cast<double>(3 * here.size());
    }
    EXPECT_NEAR(
        summarise(each(here, [axis](const Particle& p) { return std::abs(velocityOf(p)[axis]); }))
            .mean,
        0.5, 0.06);
  }
  EXPECT_LT(summarise(divergence).deviation, slopes / 100);
  EXPECT_NEAR(
      summarise(each(here, [](const Particle& p) { return glm::length(velocityOf(p)); })).mean, 1,
      0.1);
}

TEST(Depth, NoSpeedCarriesAParticleIntoAnObstacle) {
  const std::vector<std::pair<const char*, std::function<double(glm::dvec3)>>> gaps{
      {"kind = 'sphere', radius = 120", [](glm::dvec3 p) { return glm::length(p) - 120; }},
      {"kind = 'box', size = [200, 100, 60], turn = 90",
       [](glm::dvec3 p) {
         return std::max({std::abs(p.z) - 100, std::abs(p.y) - 50, std::abs(p.x) - 30});
       }},
      {"kind = 'plane', at = [640, 360, -300], tilt = 90", [](glm::dvec3 p) { return p.z + 300; }}};
  for (const auto& [obstacle, gapAt] : gaps) {
    Play play(
        "cpu",
        deepScene(
            fmt::format("emitter = {{ shape = 'sphere', radius = 200, speed = {{ min = 0, max = "
                        "30000 }}, emission = 'once' }}\n"
                        "force = [{{ kind = 'spring', stiffness = 100 }}]\nobstacle = [{{ {} }}]",
                        obstacle),
            3000));
    double least = 1e9;
    for (int tick = 0; tick < 40; ++tick) {
      least = std::min(least, summarise(each(play.living(tick), [&gap = gapAt](const Particle& p) {
                                return gap(offsetOf(p));
                              })).least);
    }
    EXPECT_NEAR(least, 0.02, 0.02) << obstacle;
  }
}

TEST(Depth, ABounceKeepsItsShareAndFrictionOpposesTheSlide) {
  const Particle p =
      after3d("obstacle = [{ kind = 'plane', at = [0, 361], bounce = 0.5, friction = 0.1 }]", 1,
              "speed = 0, velocity_x = 30, velocity_y = 100, velocity_z = 40");
  EXPECT_LT(glm::distance(velocityOf(p), {21, -50, 28}), 1e-3);
}

TEST(Depth, TheLorenzAttractorHasItsKnownMean) {
  Play play("cpu",
            deepScene(R"(emitter = { shape = "ball", radius = 200, speed = 0, emission = "once" }
[[layer.force]]
kind = "formula"
scale = 10
code = 'vec3(10 * (p.y - p.x), p.x * (28 - p.z) - p.y, p.x * p.y - p.z * 8 / 3)')",
                      4000));
  // Particles that start near a fixed point take long to leave it.
  double mean = 0;
  for (int tick = 3600; tick < 5400; tick += 30) {
    mean += summarise(alongAxis(play.living(tick), 2)).mean / 10 / 60;
  }
  EXPECT_NEAR(mean, 23.55, 0.1);
}

TEST(Depth, ChildrenAndParentsMayDifferInDimensions) {
  for (const auto& [parent, child] : {std::pair(3, 3), {2, 3}, {3, 2}}) {
    Play play("cpu", sceneOf(fmt::format(R"(layer = [
  {{ name = "a", dimensions = {}, count = 70, life = 0.1, emitter = {{ at = [5, 6, 7], speed = 0, emission = "once" }} }},
  {{ dimensions = {}, count = 70, emitter = {{ from = "a", speed = 0 }} }}])",
                                         parent, child)));
    const std::vector<Particle> children = play.living(7, 1);
    ASSERT_EQ(children.size(), 70);
    EXPECT_EQ(glm::vec3(children.back().position, children.back().z),
              glm::vec3(5, 6, parent == 3 && child == 3 ? 7 : 0));
  }
}

TEST(Depth, AssemblingParticlesLandOnTheirShape) {
  Play play("cpu",
            deepScene("emitter = { shape = 'sphere', radius = 50, emission = 'once' }\nassemble = "
                      "{ order = 'wipe', time = 1, flight = 0.5, duration = 0.2 }",
                      2000));
  EXPECT_GT(summarise(alongAxis(play.living(0), 2)).most, 400);
  for (const Particle& p : play.living(60)) {
    ASSERT_NEAR(glm::length(offsetOf(p)), 50, 0.01);
  }
}

TEST(Depth, ChangingTheDimensionsInPlayRestartsNoParticle) {
  Scene scene =
      deepScene("emitter = { shape = 'ball', emission = 'once' }\nassemble.order = 'wipe'", 100);
  Play play("cpu", scene);
  const std::vector<Particle> before = play.slots(5);
  const std::vector<Extras> extras = play.simulation.extras(0, 0, 100);
  scene.layers[0].dimensions = 2;
  play.simulation.setScene(scene);
  EXPECT_EQ(each(play.slots(5), xOf), each(before, xOf));
  EXPECT_EQ(play.simulation.extras(0, 0, 100), extras);
  EXPECT_EQ(play.slots(5)[0].z, 0);
}

TEST(Depth, FieldsAndSmokeSayWhichDimensionsTheyTake) {
  EXPECT_THAT(sceneError(deepScene("force = [{ kind = 'air' }]")),
              HasSubstr("fields are 2D, so a 3D layer cannot have the air force"));
  EXPECT_THAT(sceneError(deepScene("size = { over = 'crowding', gradient = [1, 2] }")),
              HasSubstr("crowding"));
  EXPECT_THAT(sceneError(sceneOf("[[layer]]\nblend = 'smoke'")),
              HasSubstr("smoke takes dimensions = 3"));
}

}  // namespace
}  // namespace spindrift::test
