// The five classics against double-precision transcriptions of their equations, in pixels and
// ticks.

#include <glm/geometric.hpp>
#include <numbers>

#include "support/engine.hpp"

namespace spindrift::test {
namespace {

using Vector = glm::dvec2;
constexpr Size tiny{8, 8};

using Classics = OnBoth;
RUN_ON_BOTH_WITH_SLOW_GPU(Classics);

TEST_P(Classics, DrillMatchesExactlyTickByTick) {
  Play play(GetParam(), builtinScene("classic-drill"), tiny);
  std::vector<Vector> position(20);
  std::vector<Vector> step(20);
  int births = 0;
  for (int tick = 0; tick <= 300; ++tick) {
    const std::vector<Particle> actual = play.slots(tick);
    for (std::size_t i = 0; i < 20; ++i) {
      position[i] = {std::trunc(position[i].x + step[i].x), std::trunc(position[i].y + step[i].y)};
      step[i].y += 1.2;
      if (tick == 0 || position[i].y > 250 + 20) {
        position[i] = {200, 250};
        step[i] = Vector(actual.at(i).velocity) / 31.0;
        ++births;
      }
      ASSERT_EQ(Vector(actual.at(i).position), position[i]) << "tick " << tick << ", square " << i;
    }
  }
  EXPECT_GT(births, 200);
}

TEST_P(Classics, DrillThrowsUpwardsWithinItsCone) {
  const auto born =
      Play(GetParam(), withCount(builtinScene("classic-drill"), 20000), tiny).living(0);
  expectUniform(each(born,
                     [](const Particle& p) {
                       return std::atan2(p.velocity.x, -p.velocity.y) * 180 / std::numbers::pi;
                     }),
                -45, 45);
  expectUniform(each(born, [](const Particle& p) { return glm::length(p.velocity) / 31; }), 6, 14);
}

TEST_P(Classics, SwirlFollowsItsOrbits) {
  Play play(GetParam(), builtinScene("classic-swirl"), tiny);
  const std::vector<Particle> born = play.slots(0);
  const std::vector<Particle> first = play.slots(1);
  const std::vector<Particle> last = play.slots(300);
  std::vector<double> rates;
  for (std::size_t i = 0; i < 1500; ++i) {
    // The angular rate w follows from the first step, most exactly along its longer axis.
    Vector p = born.at(i).position;
    const Vector step = Vector(first.at(i).position) - p;
    const double w = std::abs(p.x - 200) > std::abs(p.y - 150) ? step.y / (p.x - 200)
                                                               : -step.x / (p.y + step.y - 150);
    rates.push_back(w);
    for (int tick = 0; tick < 300; ++tick) {
      p.y += w * (p.x - 200);
      p.x -= w * (p.y - 150);
    }
    ASSERT_LT(glm::distance(p, Vector(last.at(i).position)), 0.05) << i;
    ASSERT_LT(glm::distance(step * 30.0, Vector(first.at(i).velocity)), 1e-3);
  }
  expectUniform(rates, -1 / 30.0, 1 / 30.0);
  expectUniform(each(born, [](const Particle& p) { return p.position.x; }), 100, 300);
  expectUniform(each(born, [](const Particle& p) { return p.position.y; }), 75, 225);
}

TEST_P(Classics, SwirlColoursAreOpaqueAndUniformTo254) {
  Play play(GetParam(), withCount(builtinScene("classic-swirl"), 50000), tiny);
  const std::vector<Particle> born = play.slots(0);
  std::array<std::vector<double>, 4> channels;
  for (const std::uint32_t color : colorsOf(play.simulation.previewPlan(0), 0, born)) {
    for (int i = 0; i < 4; ++i) {
      channels[i].push_back(color >> (8 * i) & 255);
    }
  }
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(summarise(channels[i]).least, 0);
    EXPECT_EQ(summarise(channels[i]).most, 254);
    EXPECT_LT(distanceFrom(channels[i], [](double level) { return (level + 0.5) / 255; }), 0.011);
  }
  EXPECT_EQ(summarise(channels[3]).least, 255);
}

/// Flash's premultiplied 8-bit bitmap.
class FlashBitmap {
 public:
  void blur(int dx, int dy) {
    std::vector<std::array<int, 4>> out(pixels_.size());
    for (int i = 0; i < 400 * 300; ++i) {
      for (int tap = -3; tap <= 3; ++tap) {
        const int x = i % 400 + tap * dx;
        const int y = i / 400 + tap * dy;
        for (int c = 0; c < 4 && x >= 0 && y >= 0 && x < 400 && y < 300; ++c) {
          out[i][c] += at(x, y)[c] * (std::abs(tap) == 3 ? 1 : 2);
        }
      }
      for (int& sum : out[i]) {
        sum /= 12;
      }
    }
    pixels_ = out;
  }

  void fade() {
    for (std::array<int, 4>& pixel : pixels_) {
      const int alpha = std::max(pixel[3] - 2, 0);
      for (int c = 0; c < 3; ++c) {
        pixel[c] = pixel[3] == 0 ? 0 : std::max(pixel[c] * alpha - 1, 0) / pixel[3];
      }
      pixel[3] = alpha;
    }
  }

  std::array<int, 4>& at(int x, int y) { return pixels_[y * 400 + x]; }

 private:
  std::vector<std::array<int, 4>> pixels_{std::size_t{400} * 300};
};

TEST_P(Classics, SwirlFramesEqualAModelOfFlash) {
  Play play(GetParam(), builtinScene("classic-swirl"));
  FlashBitmap bitmap;
  for (int tick = 0; tick <= 24; ++tick) {
    const Image frame = play.frame(tick);
    bitmap.blur(1, 0);
    bitmap.blur(0, 1);
    bitmap.fade();
    const std::vector<Particle> particles = play.simulation.particles(0, 0, 1500);
    const std::vector<std::uint32_t> colors =
        colorsOf(play.simulation.previewPlan(0), 0, particles);
    for (std::size_t i = 0; i < 1500; ++i) {
      const auto level = [&](int c) { return static_cast<int>(colors[i] >> (8 * c) & 255); };
      bitmap.at(static_cast<int>(particles[i].position.x),
                static_cast<int>(particles[i].position.y)) = {level(0), level(1), level(2), 255};
    }
    for (int i = 0; i < 400 * 300 * 3 && tick % 8 == 0; ++i) {
      ASSERT_EQ(frame.at(i / 3 % 400, i / 1200)[i % 3], bitmap.at(i / 3 % 400, i / 1200)[i % 3])
          << "tick " << tick << ", value " << i;
    }
  }
}

TEST_P(Classics, TheBlurGivesFlashsOwnValues) {
  // A tall bar is blurred along its rows alone. The fade then takes 2 from its alpha.
  const auto alphaAcross = [&](double width, int from) {
    Scene scene = sceneOf(fmt::format(R"(size = [40, 40]
space = "display"
tick_rate = 30
background = "#00000000"
trails = {{ blur = 6, fade = 4.25, arithmetic = "flash" }}
[[layer]]
count = 20000
life = 0.03
rebirth = "never"
blend = "replace"
emitter = {{ shape = "box", at = [{}, 20], size = [{}, 40], speed = 0, emission = "once" }})",
                                      20 + width / 2, width - 0.1));
    const Image image = Play(GetParam(), scene).frame(1);
    std::vector<int> values;
    for (int x = from; x < from + 7; ++x) {
      values.push_back(image.at(x, 20)[3] + 2);
    }
    return values;
  };
  EXPECT_THAT(alphaAcross(1, 17), testing::ElementsAre(21, 42, 42, 42, 42, 42, 21));
  EXPECT_THAT(alphaAcross(16, 17), testing::ElementsAre(21, 63, 106, 148, 191, 233, 255));
}

TEST_P(Classics, FountainThrowsOneBallATickFromThePointer) {
  Play play(GetParam(), builtinScene("classic-fountain"), tiny);
  play.simulation.setPointer(Pointer{{120, 90}});
  std::vector<std::pair<Vector, Vector>> balls;
  for (int tick = 0; tick <= 300; ++tick) {
    const std::vector<Particle> actual = play.slots(tick);
    for (auto& [position, step] : balls) {
      position += step;
      step = {step.x * 0.85, step.y + 1};
    }
    balls.emplace_back(Vector(120, 90), Vector(actual.at(tick % 80).velocity) / 40.0);
    for (int ball = std::max(0, tick - 79); ball <= tick; ++ball) {
      ASSERT_LT(glm::distance(balls[ball].first, Vector(actual.at(ball % 80).position)), 0.05)
          << "tick " << tick;
    }
    ASSERT_EQ(play.living(tick).size(), std::min(tick + 1, 80));
  }
}

TEST_P(Classics, FountainSpreadsAsATriangle) {
  const auto born =
      Play(GetParam(), withCount(builtinScene("classic-fountain"), 800'000), tiny).living(0);
  ASSERT_EQ(born.size(), 10000);
  expectUniform(each(born, [](const Particle& p) { return p.velocity.y / 40; }), -8, 0);
  EXPECT_LT(distanceFrom(
                each(born, [](const Particle& p) { return p.velocity.x / 200; }),
                [](double x) { return x < 0 ? (1 + x) * (1 + x) / 2 : 1 - (1 - x) * (1 - x) / 2; }),
            0.02);
}

TEST_P(Classics, RaceMovesOneLayerByFramesAndTheOtherByTime) {
  for (const std::int64_t rate : {15, 24, 30, 60}) {
    Play play(GetParam(), builtinScene("classic-race"), tiny);
    play.simulation.setFrameRate({rate, 1});
    EXPECT_NEAR(play.slots(300, 0).at(0).position.y,
                20 + 10 * 10 * std::min<std::int64_t>(rate, 30), 0.05)
        << rate;
    EXPECT_NEAR(play.slots(300, 1).at(0).position.y, 20 + 3000, 0.05) << rate;
  }
  Play window(GetParam(), builtinScene("classic-race"), tiny);
  window.simulation.catchUp(3);
  EXPECT_NEAR(window.slots(3, 0).at(0).position.y, 30, 0.01);
  EXPECT_NEAR(window.slots(3, 1).at(0).position.y, 50, 0.01);
}

TEST_P(Classics, ElasticChasesItsLeashedCrosshair) {
  const Scene scene = withCount(builtinScene("classic-elastic"), 3);
  for (const Vector pointer : {Vector(260, 180), Vector(480, 30)}) {
    Play play(GetParam(), scene, tiny);
    play.simulation.setPointer(Pointer{pointer});
    const Vector post(250, 200);
    const Vector crosshair =
        post + (pointer - post) * std::min(1.0, 45 / glm::distance(pointer, post));
    Vector position{};
    Vector velocity{};
    for (int tick = 0; tick <= 300; ++tick) {
      ASSERT_LT(glm::distance(position, Vector(play.slots(tick, 1).at(2).position)), 0.05) << tick;
      velocity = (velocity + 0.1 * (crosshair - position)) * 0.9;
      position += velocity;
    }
    ASSERT_EQ(play.slots(300, 2).size(), 1);
    EXPECT_LT(glm::distance(crosshair, Vector(play.slots(300, 2)[0].position)), 1e-3);
    EXPECT_EQ(pointer, Vector(play.slots(300, 3).at(0).position));
  }
}

}  // namespace
}  // namespace spindrift::test
