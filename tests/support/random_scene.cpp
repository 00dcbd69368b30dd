#include "support/random_scene.hpp"

#include <algorithm>
#include <random>

#include "scene/animation.hpp"
#include "scene/artwork.hpp"
#include "scene/builtin.hpp"
#include "scene/count.hpp"
#include "scene/fields.hpp"
#include "scene/formulas.hpp"
#include "scene/keyframes.hpp"
#include "sim/schedule.hpp"
#include "support/random_formula.hpp"

namespace spindrift::test {

namespace {

class Randomiser {
 public:
  Randomiser(std::uint32_t seed, Values values)
      : random_(seed),
        extreme_(values == Values::extreme),
        interacts_(seed % 3 == 2),
        deep_(seed % 3 == 1) {}

  /// Only some scenes get fields, which rule out exact loops and several ticks in one pass.
  [[nodiscard]] bool hasFields() const { return interacts_; }

  /// Others may have 3D layers.
  [[nodiscard]] bool hasDepth() const { return deep_; }

  Force force(bool withField) {
    std::vector<int> kinds;
    for (int kind = 0; kind < static_cast<int>(forceKinds().size()); ++kind) {
      if (fieldKindOf(kind).has_value() == withField) {
        kinds.push_back(kind);
      }
    }
    return makeForce(kinds[below(kinds.size())]);
  }

  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  bool oneIn(std::size_t count) { return below(count) == 0; }

  template <class Object>
  Object scrambled(Object object) {
    for (const Section& section : sectionsOf(object)) {
      for (const Property& property : section.properties) {
        spec_ = property.spec;
        if (spec_.key == "muted" ? !extreme_ && oneIn(12) : oneIn(2)) {
          std::visit([this](const auto& member) { this->change(member); }, property.member);
        }
      }
    }
    return object;
  }

  /// Adds a scrambled `part` to a list, under a name of its own.
  template <class Part>
  Part& append(std::vector<Part>& list, Part part) {
    part = scrambled(std::move(part));
    part.name = unusedName(part.name, list);
    return list.emplace_back(std::move(part));
  }

 private:
  double between(double least, double most) { return least + (most - least) * below(1001) / 1000; }

  /// A random value. Times are within a few dozen ticks, and lengths suit a small stage and may be
  /// negative.
  double near(double usual) {
    if (extreme_) {
      return oneIn(2) ? spec_.min : spec_.max;
    }
    const double reach = spec_.max - spec_.min <= 1             ? 0.7
                         : spec_.max <= 16 || spec_.unit == "×" ? 0.8
                         : spec_.unit == "°"                    ? 120
                                                                : std::abs(usual) + 12;
    const double value = spec_.unit == "s"    ? between(0, 0.35)
                         : spec_.unit == "px" ? between(spec_.min < 0 ? -30 : -3, oneIn(2) ? 9 : 50)
                                              : between(usual - reach, usual + reach);
    return std::clamp(value, spec_.min, spec_.max);
  }

  Value near(Value value) {
    for (int i = 0; i < static_cast<int>(spec_.arity); ++i) {
      value[i] = near(value[i]);
    }
    return value;
  }

  Wave waveAbout(const Value& center) {
    Wave wave;
    change(choiceOf(wave.shape));
    for (int i = 0; i < static_cast<int>(spec_.arity); ++i) {
      const double room = std::min(center[i] - spec_.min, spec_.max - center[i]) * 0.9;
      wave.amplitude[i] = std::min(std::abs(near(center[i]) - center[i]), room);
      wave.period[i] = between(0.05, 1);
      wave.phase[i] = below(360);
    }
    return wave;
  }

  void change(bool* flag) { *flag = !*flag; }
  void change(double* number) { *number = near(*number); }
  void change(std::int64_t* whole) {
    *whole = static_cast<std::int64_t>(near(static_cast<double>(*whole)));
  }
  void change(glm::dvec2* vector) { *vector = near(Value(*vector, 0, 0)); }
  void change(std::string* text) {
    *text = spec_.key == "code" ? formula("vec2(tanh(f()), -p.x)")
                                : std::array{"a", "Été", "W \"8\""}.at(below(3));
  }
  std::string formula(std::string_view answer) {
    return fmt::format("float f() {{\n  {}\n}}\n{}", randomFormula(random_()), answer);
  }
  void change(const Choice& choice) { choice.choose(below(choice.names().size())); }

  void change(Track* track) {
    *track = Track(near(track->value));
    if (oneIn(8)) {
      track->keys = {{0, track->value}, {0.2, near(track->value)}};
      change(choiceOf(track->keys.back().ease));
      track->repeat = oneIn(2);
      if (track->keys.back().ease == Ease::bezier) {
        track->keys.back().handles = {{0.1, -0.5}, {0.3, 1.5}};
        track->keys.back().path =
            isVector(spec_.arity) ? std::optional(BezierHandles{{9, -4}, {2, 7}}) : std::nullopt;
        limitHandles(*track, spec_);
      }
    } else if (oneIn(8)) {
      track->wave = waveAbout(track->value);
    }
  }

  void change(Range* range) {
    change(&range->min);
    if (oneIn(3)) {
      range->max = range->min;
    } else {
      change(&range->max);
      change(choiceOf(range->distribution));
    }
  }

  void change(Gradient* gradient) {
    std::vector<Range> values(1 + below(4), gradient->stops.front().value);
    for (Range& value : values) {
      change(&value);
      value.distribution = kernel::distUniform;  // The only one that a gradient takes.
    }
    *gradient = Gradient(values);
    gradient->over = static_cast<kernel::Over>(below(kernel::overCrowding + (interacts_ ? 1 : 0)));
    if (values.size() > 2) {
      gradient->stops[1].at *= between(0.1, 1);
    }
    if (oneIn(12)) {
      gradient->over = kernel::overFormula;
      gradient->code = formula("fract(f())");
      return;
    }
    gradient->from = below(20);
    gradient->to = 20 + below(100);
  }

  void change(Place* place) {
    change(choiceOf(place->anchor));
    change(&place->offset);
    if (oneIn(8)) {
      place->leash = 1 + below(40);
      place->post = {below(60), below(40)};
    }
  }

  void change(Asset* asset) {
    if (spec_.key == "model") {
      static const Asset shell = builtinScene(modelSceneName).layers.front().emitter.model;
      *asset = shell;
      return;
    }
    Image image({1 + below(9), 1 + below(9)});
    std::generate(image.bytes.begin(), image.bytes.end(), [this] { return below(256); });
    asset->image = std::make_shared<Image>(image);
  }

  std::mt19937 random_;
  bool extreme_;
  bool interacts_;
  bool deep_;
  Spec spec_;
};

/// The random formulas are for two dimensions.
void chooseDimensions(Layer& layer, Randomiser& random) {
  layer.dimensions = random.hasDepth() && !random.oneIn(4) ? 3 : 2;
  layer.blend = is3d(layer) && random.oneIn(3) ? kernel::blendSmoke : layer.blend;
  layer.blend =
      isSmoke(layer) && (!is3d(layer) || isRibbon(layer)) ? kernel::blendAdd : layer.blend;
  for (Force& force : layer.forces) {
    force.code = is3d(layer) && isFormula(force)
                     ? "vec3(sin(p.y * 3), tanh(v.z) - p.x, cos(p.x + t))"
                     : force.code;
  }
  for (Gradient* gradient : {&layer.color, &layer.opacity, &layer.size, &layer.rotation}) {
    gradient->code = is3d(layer) && !gradient->code.empty() ? "fract(p.z)" : gradient->code;
  }
}

void addLayer(Scene& scene, Randomiser& random, Values values) {
  Layer& layer = random.append(scene.layers, Layer());
  if (values == Values::extreme) {
    layer.count = 40;
  } else {
    // Stamps draw only large layers of small sprites. Points have the most ways to go wrong.
    const bool large = random.oneIn(8) && peakOf(layer.size) * peakOf(layer.scale) < 12;
    layer.count = 1 + random.below(2000) + (large ? 50'000 : 0);
    // A flight must show within the ticks that are tried, and on the small stage.
    layer.assemble.time = std::min(layer.assemble.time, 0.4);
    if (layer.assemble.distance == Assembly().distance) {
      layer.assemble.distance = {5, 30};
    }
    layer.referenceCount = random.oneIn(2) ? 0 : 1 + random.below(500);
    layer.shape = !large && random.oneIn(4) ? kernel::shapePoint : layer.shape;
  }
  layer.emitter.from = layer.emitter.from.empty() || scene.layers.size() == 1
                           ? ""
                           : scene.layers[random.below(scene.layers.size() - 1)].name;
  for (Layer& parent : scene.layers) {
    if (values == Values::moderate && parent.name == layer.emitter.from) {
      parent.life = {0.05, 0.3};
    }
  }
  for (int count = random.below(4); count > 0; --count) {
    random.append(layer.forces, random.force(false));
  }
  for (int count = random.hasFields() ? random.below(3) : 0; count > 0; --count) {
    Force& force = random.append(layer.forces, random.force(true));
    force.cell = std::max(force.cell, std::max(scene.size.x, scene.size.y) / 100);
  }
  for (int count = random.below(3); count > 0; --count) {
    random.append(layer.obstacles, makeObstacle(random.below(obstacleKinds().size())));
  }
  chooseDimensions(layer, random);
}

}  // namespace

Scene randomScene(std::uint32_t seed, Values values) {
  Randomiser random(seed, values);
  Scene scene = random.scrambled(Scene());
  scene.prewarm = std::min(scene.prewarm, 0.2);
  if (values == Values::moderate) {
    scene.size = {60 + random.below(200), 40 + random.below(100)};
    scene.trails.blur = Track(scene.trails.blur.value * (random.oneIn(4) ? 1.0 : 0.1));
  }
  scene.audio = {};
  scene.show = {};
  scene.look.shutterSamples = std::min<std::int64_t>(scene.look.shutterSamples, 3);
  for (int count = random.below(3); count > 0; --count) {
    random.append(scene.overlays, Overlay{.size = {40, 20}});
  }
  for (int count = 1 + random.below(4); count > 0; --count) {
    addLayer(scene, random, values);
  }
  // Some children are then drawn before their parents.
  std::rotate(scene.layers.begin(), scene.layers.begin() + random.below(scene.layers.size()),
              scene.layers.end());
  if (values == Values::extreme || !loopError(scene).empty()) {
    scene.loop = 0;
  }
  for (Layer& layer : scene.layers) {
    layer.emitter.trigger = Trigger::interval;  // Without sound, it would never burst.
  }
  for (const Lettering& lettering : letteringsOf(scene)) {
    lettering.type.font = lettering.type.font.empty() ? "" : "DejaVu Serif";
    lettering.type.folder.clear();
  }
  pinReferenceCounts(scene);
  return scene;
}

}  // namespace spindrift::test
