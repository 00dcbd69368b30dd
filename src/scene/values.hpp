#pragma once

#include <algorithm>
#include <filesystem>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "image/image.hpp"
#include "kernel/blocks.hpp"
#include "model/model.hpp"
#include "sound/signal.hpp"
#include "video/footage.hpp"

// The forms that a parameter's value can take.
namespace spindrift {

/// A number in x, a vector in x, y and z, or an sRGB colour with straight alpha.
using Value = glm::dvec4;

enum class Ease { linear, smooth, in, out, step, curve, bezier };

/// The two inner control points of a cubic Bézier curve. Floats keep a long take's keys small.
struct BezierHandles {
  glm::vec2 leaving{};
  glm::vec2 arriving{};
  bool operator==(const BezierHandles&) const = default;
};

struct Key {
  double at = 0;
  Value value{};
  Ease ease = Ease::linear;  ///< The easing from the previous key to this one.
  /// The shape of Ease::bezier, as shares of the time and of the change between the two keys.
  BezierHandles handles{{0.42F, 0}, {0.58F, 1}};
  /// Bends a vector's way here. The handles are offsets from the previous key and from this one.
  std::optional<BezierHandles> path{};
  bool operator==(const Key&) const = default;
};

enum class WaveShape { sine, triangle, square, saw };

/// Each component oscillates separately, so a vector can trace a circle or a Lissajous figure.
struct Wave {
  WaveShape shape = WaveShape::sine;
  Value amplitude{};
  Value period{1};
  Value phase{};
  bool operator==(const Wave&) const = default;
};

/// Maps a signal to a value: 0 gives Track::value, and 1 gives `high`.
struct Follow {
  Signal signal;
  Value high{};
  bool operator==(const Follow&) const = default;
};

/// A value over time: a constant, keyframes, a wave around `value`, or a signal.
struct Track {
  Value value{};
  std::vector<Key> keys{};
  bool repeat = false;
  std::optional<Wave> wave{};
  std::optional<Follow> follow{};

  Track() = default;
  Track(double x, double y = 0, double z = 0, double w = 0) : value(x, y, z, w) {}  // NOLINT
  explicit Track(const Value& constant) : value(constant) {}

  [[nodiscard]] bool animated() const { return wave || follow || !keys.empty(); }
  /// Whether a wave or a signal drives the track, in which case it has no keys.
  [[nodiscard]] bool driven() const { return wave || follow; }
  bool operator==(const Track&) const = default;
};

/// A range from which each particle draws a random value.
struct Range {
  Track min;
  Track max;
  kernel::Distribution distribution = kernel::distUniform;

  Range(double both = 0) : min(both), max(both) {}  // NOLINT(google-explicit-constructor)
  explicit Range(const Track& both) : min(both), max(both) {}
  Range(Track least, Track most) : min(std::move(least)), max(std::move(most)) {}

  [[nodiscard]] bool varies() const { return min != max; }
  bool operator==(const Range&) const = default;
};

struct GradientStop {
  double at = 0;  ///< From 0 to 1.
  Range value;
  bool operator==(const GradientStop&) const = default;
};

/// Maps a particle's age, speed, distance or crowding, or a formula's result, to a value. The stops
/// are in ascending order. With one stop, a gradient is a plain Range.
struct Gradient {
  std::vector<GradientStop> stops;
  kernel::Over over = kernel::overLife;
  double from = 0;  ///< The speed, distance or crowding at each end of the gradient.
  double to = 500;
  std::string code{};   ///< A formula that gives the position from 0 to 1.
  std::string draft{};  ///< Edited code that does not compile yet.

  explicit Gradient(const Range& only = {}) : stops{{0, only}} {}
  /// Spaces the stops evenly.
  explicit Gradient(const std::vector<Range>& values);
  bool operator==(const Gradient&) const = default;
};

/// Whether a gradient's `from` and `to` apply.
constexpr bool hasSpan(kernel::Over over) {
  return over != kernel::overLife && over != kernel::overRandom && over != kernel::overFormula;
}

/// The default for a gradient's `to`.
constexpr double defaultEndOf(kernel::Over over) { return over == kernel::overCrowding ? 2 : 500; }

enum class Anchor { stage, center, pointer, emitter };

/// A position, as an offset from the stage's corner, its centre, the pointer or the emitter.
struct Place {
  Anchor anchor = Anchor::center;
  Track offset{};
  double leash = 0;  ///< If positive, the place stays within this distance of `post`.
  glm::dvec2 post{};
  bool operator==(const Place&) const = default;
};

struct ModelFile {
  explicit ModelFile(Model contents, std::string_view builtin = {})
      : model(std::move(contents)), bytes(builtin), fingerprint(samplesOf(model, 4096)) {}

  Model model;
  std::string bytes;  ///< Only a model that has no file keeps these, to be saved from.
  std::vector<ModelSample> fingerprint;

  bool operator==(const ModelFile& other) const {
    const auto parts = [](const ModelSample& s) { return std::tie(s.position, s.normal, s.color); };
    return std::ranges::equal(fingerprint, other.fingerprint, {}, parts, parts);
  }
};

/// An image, a video or a model that a scene uses. One with no path gets a file of its own when the
/// scene is saved.
struct Asset {
  std::filesystem::path path;
  std::shared_ptr<const Image>
      image;  ///< Of a video, this is a thumbnail. Of a model, it is empty.
  std::shared_ptr<const Footage> video{};
  std::shared_ptr<const ModelFile> model{};

  bool operator==(const Asset& other) const {
    const auto same = [](const auto& a, const auto& b) { return a == b || (a && b && *a == *b); };
    return same(video, other.video) && same(model, other.model) && same(image, other.image);
  }
};

}  // namespace spindrift
