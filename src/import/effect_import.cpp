#include "import/effect_import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/parameters.hpp"
#include "sim/sites.hpp"

namespace spindrift {

namespace {

/// As an end size or radius, this value means "the same as at the start".
constexpr double sameAsStart = -1;
constexpr double tickRate = 60;
constexpr double longestLife = 120;

// OpenGL's blend factors.
constexpr int zero = 0;
constexpr int one = 1;
constexpr int sourceAlpha = 770;
constexpr int oneMinusSourceAlpha = 771;
constexpr int screenAlpha = 772;
constexpr int oneMinusScreenAlpha = 773;

/// Rounds off single-precision noise, so that the saved scene reads well. Adding 0 removes -0.
double tidy(double x) { return std::round(x * 1e5) / 1e5 + 0.0; }

class Importer {
 public:
  Importer(const EffectFile& file, YAxis yAxis, std::vector<std::string>& warnings)
      : file_(file), warnings_(warnings), down_(yAxis == YAxis::up ? -1 : 1) {}

  Layer layer() {
    layer_.name = "effect";
    layer_.count = layer_.referenceCount = std::llround(number("maxparticles", 0, maxCount));
    emission();
    if (file_.number("emittertype") == 1) {
      radiusMode();
    } else {
      gravityMode();
    }
    appearance();
    blending();
    texture();
    return layer_;
  }

 private:
  void warn(std::string words) { warnings_.push_back(std::move(words)); }

  double limited(const std::string& key, double value, double least, double most) {
    if (value < least || value > most) {
      warn(fmt::format("{} reaches {:g}, and is held between {:g} and {:g}", key, value, least,
                       most));
    }
    return tidy(std::clamp(value, least, most));
  }

  double number(const std::string& key, double least, double most) {
    return limited(key, file_.number(key), least, most);
  }

  /// Returns base ± variance, after adding `offset` to the base and multiplying it by `sign`.
  Range range(const std::string& key, const std::string& varianceKey, double most, double sign = 1,
              double offset = 0) {
    const double base = (file_.number(key) + offset) * sign;
    const double variance = std::abs(file_.number(varianceKey));
    return {limited(key, base - variance, -most, most), limited(key, base + variance, -most, most)};
  }

  Range range(const std::string& key, double most, double sign = 1, double offset = 0) {
    return range(key, key + "variance", most, sign, offset);
  }

  void emission() {
    Emitter& emitter = layer_.emitter;
    const double lifespan = file_.number("particlelifespan");
    const double variance = std::abs(file_.number("particlelifespanvariance"));
    const double longest =
        limited("particlelifespan", std::max(lifespan + variance, 0.0), 0, longestLife);
    layer_.life = {std::clamp(tidy(lifespan - variance), 0.0, longest), longest};
    layer_.rebirth = Rebirth::paced;
    if (longest == 0) {
      warn("particleLifespan and its variance leave no particle any life");
      emitter.flow = 0;
    }

    const auto count = static_cast<double>(layer_.count);
    const std::optional<double> rate = birthRate(lifespan);
    emitter.emission = rate ? Emission::rate : Emission::once;
    emitter.rate = rate.value_or(emitter.rate);
    if (file_.number("duration") > maxDuration) {
      warn(fmt::format("duration is cut to {} s", maxDuration));
    }
    if (const double duration = std::min(file_.number("duration", -1), maxDuration);
        duration >= 0) {
      emitter.duration = std::max(1.0, std::round(duration * tickRate)) / tickRate;
      emitter.rate *= duration > 0 && rate ? std::min(duration / emitter.duration, 1.0) : 1;
      // If the pool never fills, no slot is used twice.
      if ((rate && *rate * duration <= count * (1 + 1e-9)) || emitter.duration * tickRate < 1.5) {
        layer_.rebirth = Rebirth::never;
      }
    }
    // A particle whose random lifespan is negative never appears, but counts towards the rate.
    const double living =
        variance > lifespan && longest > 0 ? std::min(longest / (2 * variance), 1.0) : 1;
    if (layer_.rebirth == Rebirth::never) {
      emitter.flow = tidy(emitter.flow.value.x * living);
    } else if (rate) {
      emitter.rate *= living;
    }
  }

  /// Returns nothing if all particles spawn at once.
  std::optional<double> birthRate(double lifespan) {
    const auto count = static_cast<double>(layer_.count);
    const double stated = file_.number("emissionrate");
    if (stated > 0 && file_.isCreators()) {
      return std::min<double>(stated, maxCount);
    }
    if (stated > 0 && std::abs(stated * lifespan - count) > 0.05 * count) {
      warn("emissionRate is left out: births follow maxParticles over the lifespan, as in cocos2d");
    }
    return lifespan > 0 ? std::optional(std::min<double>(count / lifespan, maxCount))
                        : std::nullopt;
  }

  void addForce(std::string_view kind, const Range& strength) {
    if (strength != Range(0)) {
      Force& force = layer_.forces.emplace_back(makeForce(forceKind(kind)));
      force.strength = strength;
      force.at.anchor = Anchor::emitter;
    }
  }

  void gravityMode() {
    Emitter& emitter = layer_.emitter;
    const auto side = [&](const char* key) {
      return limited(key, 2 * std::abs(file_.number(key)), 0, maxDistance);
    };
    emitter.shape = kernel::emitBox;
    emitter.size = {side("sourcepositionvariancex"), side("sourcepositionvariancey")};
    emitter.angle = range("angle", 360'000, down_);
    emitter.speed = range("speed", 1e5);
    const Track gravity(number("gravityx", -1e6, 1e6), tidy(number("gravityy", -1e6, 1e6) * down_));
    if (gravity != Track()) {
      ownValue(layer_.forces.emplace_back(makeForce(forceKind("gravity"))), "acceleration") =
          gravity;
    }
    addForce("radial", range("radialacceleration", "radialaccelvariance", 1e6));
    addForce("tangential", range("tangentialacceleration", "tangentialaccelvariance", 1e6, down_));
  }

  void radiusMode() {
    Motion& motion = layer_.motion;
    motion.kind = kernel::moveSpiral;
    layer_.emitter.angle = range("angle", 360'000, down_, 180);
    layer_.emitter.speed = 0;
    motion.angularSpeed = range("rotatepersecond", 36'000, down_);
    motion.startRadius = range("maxradius", maxDistance);
    const bool steady = file_.number("minradius") == sameAsStart;
    motion.endRadius = steady ? motion.startRadius : range("minradius", maxDistance);
    if (steady && motion.startRadius.varies()) {
      warn("minRadius of -1 keeps each particle's radius; here the end radius is drawn again");
    }
  }

  Range color(const std::string& key) {
    Range colors;
    for (int i = 0; const std::string channel : {"red", "green", "blue", "alpha"}) {
      const double absent = file_.has(key + channel) || key != "startcolor" ? 0 : 1;
      const Range ends =
          range(key + channel, fmt::format("{}variance{}", key, channel), 4, 1, absent);
      colors.min.value[i] = ends.min.value.x;
      colors.max.value[i++] = ends.max.value.x;
    }
    return colors;
  }

  static Gradient overLife(const Range& start, const Range& end) {
    return start == end && !start.varies() ? Gradient(start) : Gradient(std::vector{start, end});
  }

  void appearance() {
    layer_.color = overLife(color("startcolor"), color("finishcolor"));
    const Range start = range("startparticlesize", 4096);
    layer_.size = file_.number("finishparticlesize") == sameAsStart
                      ? Gradient(start)
                      : overLife(start, range("finishparticlesize", 4096));
    const Range first = range("rotationstart", 180'000);
    const Range last = range("rotationend", 180'000);
    layer_.rotation = overLife(first, last);
    if (file_.number("rotationisdir") != 0 && layer_.motion.kind == kernel::moveFree) {
      // The launch direction replaces the start rotation. The change from start to end is kept.
      layer_.align = kernel::alignLaunch;
      layer_.rotation =
          overLife(0, {last.min.value.x - first.max.value.x, last.max.value.x - first.min.value.x});
    }
  }

  void blending() {
    const auto onOpaqueScreen = [](int factor) {
      return factor == screenAlpha ? one : factor == oneMinusScreenAlpha ? zero : factor;
    };
    const int statedSource = file_.blendFactor("blendfuncsource", sourceAlpha);
    const int statedDestination = file_.blendFactor("blendfuncdestination", one);
    const int source = onOpaqueScreen(statedSource);
    const int destination = onOpaqueScreen(statedDestination);

    layer_.blend = destination == oneMinusSourceAlpha ? kernel::blendAlpha
                   : destination == zero              ? kernel::blendReplace
                                                      : kernel::blendAdd;
    if (source != sourceAlpha && layer_.blend == kernel::blendAdd) {
      for (GradientStop& stop : layer_.color.stops) {
        stop.value.min.value.a = stop.value.max.value.a = 1;
      }
    }
    if ((source != one && source != sourceAlpha) ||
        (destination != one && destination != oneMinusSourceAlpha)) {
      warn(fmt::format("blend factors {}/{} have no exact match; the nearest blend is used",
                       statedSource, statedDestination));
    }
  }

  void texture() {
    std::optional<Image> image = textureOf(file_, warnings_);
    if (!image) {
      layer_.shape = kernel::shapeGlow;
      return warn(
          fmt::format("the texture '{}' is missing; a soft dot stands in", file_.textureName()));
    }
    // cocos2d-x premultiplies textures on loading, so GL_SRC_ALPHA applies their alpha twice.
    if (file_.isPlist() && !file_.isCreators() &&
        file_.blendFactor("blendfuncsource", sourceAlpha) == sourceAlpha) {
      for (std::size_t at = 0; at < image->bytes.size(); ++at) {
        image->bytes[at] =
            at % 4 == 3 ? image->bytes[at] : (image->bytes[at] * image->bytes[at | 3] + 127) / 255;
      }
    }
    image->svg.reset();
    // These formats stretch any texture over a square.
    const int side = std::min(std::max(image->size.width, image->size.height), int{maxTextureSide});
    layer_.shape = kernel::shapeImage;
    layer_.texture.image = std::make_shared<const Image>(resized(*image, {side, side}));
  }

  const EffectFile& file_;
  std::vector<std::string>& warnings_;
  double down_;  ///< -1 if the file's y points up.
  Layer layer_;
};

bool dependsOnYAxis(const Layer& layer) {
  const Range& angle = layer.emitter.angle;
  const double middle = (angle.min.value.x + angle.max.value.x) / 2;
  const bool aims = layer.emitter.speed != Range(0) && std::remainder(middle, 180) != 0 &&
                    std::abs(angle.max.value.x - angle.min.value.x) < 360;
  return aims || std::ranges::any_of(layer.forces, [](const Force& force) {
           return force.kind == forceKind("gravity") &&
                  ownValue(force, "acceleration").value.y != 0;
         });
}

}  // namespace

YAxis yAxisOf(const EffectFile& file) {
  const double flipped = file.number("ycoordflipped");
  return (flipped == 0 ? file.isPlist() : flipped > 0) ? YAxis::up : YAxis::down;
}

Scene importEffect(const EffectFile& file, std::optional<YAxis> yAxis,
                   std::vector<std::string>& warnings) {
  Scene scene;
  scene.description =
      file.isPlist() ? "Imported from cocos2d." : "Imported from Particle Designer.";
  scene.space = Space::display;
  scene.tickRate = static_cast<std::int64_t>(tickRate);
  scene.trails.fade = 0;
  scene.layers = {Importer(file, yAxis.value_or(yAxisOf(file)), warnings).layer()};
  if (!yAxis && !file.isPlist() && file.number("ycoordflipped") == 0 &&
      dependsOnYAxis(scene.layers.front())) {
    warnings.emplace_back(
        "the file does not say which way y points, so down is assumed, as in Starling; if the "
        "effect is upside down, use --y-axis up, or Flip in the window");
  }
  if (scene.layers.front().blend != kernel::blendAdd) {
    scene.background = {0.2, 0.2, 0.2, 1};  // Grey shows both dark and light particles.
  }
  return scene;
}

}  // namespace spindrift
