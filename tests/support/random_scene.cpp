#include "support/random_scene.hpp"

#include <algorithm>
#include <random>

#include "scene/count.hpp"
#include "scene/parameters.hpp"

namespace spindrift::test {

namespace {

class Randomiser {
 public:
  Randomiser(std::uint32_t seed, Values values)
      : random_(seed), extreme_(values == Values::extreme) {}

  int below(std::size_t count) { return static_cast<int>(random_() % count); }

  template <class Object>
  Object scrambled(Object object) {
    for (const Section& section : sectionsOf(object)) {
      for (const Field& field : section.fields) {
        spec_ = field.spec;
        if (below(2) == 0 && spec_.key != "muted") {
          std::visit([this](const auto& member) { this->change(member); }, field.member);
        }
      }
    }
    return object;
  }

 private:
  double near(double usual) {
    if (extreme_) {
      return below(2) == 0 ? spec_.min : spec_.max;
    }
    const double reach = spec_.unit == "s"                      ? 0.2
                         : spec_.max - spec_.min <= 1           ? 1
                         : spec_.max <= 16 || spec_.unit == "×" ? 0.8
                                                                : 12;
    const double shortened = spec_.unit == "s" ? std::min(usual, 0.2) : usual;
    return std::clamp(shortened + reach * (below(2001) / 1000.0 - 1), spec_.min, spec_.max);
  }

  Value near(Value value) {
    for (int i = 0; i < static_cast<int>(spec_.arity); ++i) {
      value[i] = near(value[i]);
    }
    return value;
  }

  void change(bool* flag) { *flag = !*flag; }
  void change(double* number) { *number = near(*number); }
  void change(std::int64_t* whole) {
    *whole = static_cast<std::int64_t>(near(static_cast<double>(*whole)));
  }
  void change(glm::dvec2* vector) { *vector = near(Value(*vector, 0, 0)); }
  void change(std::string* /*text*/) {}
  void change(const Choice& choice) { choice.choose(below(choice.names().size())); }

  void change(Track* track) {
    *track = Track(near(track->value));
    if (below(6) == 0) {
      track->keys = {{0, track->value}, {0.2, near(track->value), Ease::smooth}};
    }
  }

  void change(Range* range) {
    change(&range->min);
    change(&range->max);
  }

  void change(Gradient* gradient) {
    std::vector<Range> values(1 + below(3), gradient->stops.front().value);
    for (Range& value : values) {
      change(&value);
    }
    *gradient = Gradient(values);
    change(choiceOf(gradient->over));
  }

  void change(Place* place) {
    place->anchor = static_cast<Anchor>(1 + below(3));
    change(&place->offset);
  }

  void change(Asset* asset) {
    Image image({1 + below(9), 1 + below(9)});
    std::generate(image.bytes.begin(), image.bytes.end(), [this] { return below(256); });
    asset->image = std::make_shared<Image>(image);
  }

  std::mt19937 random_;
  bool extreme_;
  Spec spec_;
};

}  // namespace

Scene randomScene(std::uint32_t seed, Values values) {
  Randomiser random(seed, values);
  Scene scene = random.scrambled(Scene());
  scene.loop = 0;
  scene.prewarm = std::min(scene.prewarm, 0.2);
  Layer layer = random.scrambled(Layer());
  layer.count = values == Values::extreme ? 40 : 1 + random.below(3000);
  layer.referenceCount = values == Values::extreme ? layer.referenceCount : 0;
  for (int count = random.below(4); count > 0; --count) {
    Force force = random.scrambled(makeForce(random.below(forceKinds().size())));
    force.name = unusedName(force.name, layer.forces);
    layer.forces.push_back(force);
  }
  for (int count = random.below(3); count > 0; --count) {
    Obstacle obstacle = random.scrambled(makeObstacle(random.below(obstacleKinds().size())));
    obstacle.name = unusedName(obstacle.name, layer.obstacles);
    layer.obstacles.push_back(obstacle);
  }
  scene.layers = {layer};
  pinReferenceCounts(scene);
  return scene;
}

}  // namespace spindrift::test
