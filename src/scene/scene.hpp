#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/shared.hpp"
#include "image/lettering.hpp"
#include "image/matte.hpp"
#include "scene/time_warp.hpp"
#include "scene/values.hpp"

// A scene is a plain value. The defaults are here, and parameters.cpp gives each member its key,
// range, unit and help. Saved files omit defaults, so a released default must never change.
namespace spindrift {

constexpr int sceneFormat = 1;
constexpr std::size_t maxLayers = 64;
constexpr std::size_t maxControls = 12;
constexpr std::size_t maxOverlays = 64;
constexpr std::size_t maxCues = 2000;
constexpr std::size_t maxMappings = 64;
constexpr std::size_t maxKeys = 40'000;
constexpr double maxDuration = 3600;
constexpr double maxPrewarm = 600;
constexpr std::int64_t maxCount = 2'000'000'000;

enum class When { always, pressed, released };

/// The entry for `kind` in forces.def or fields.def says which members, from `own` on, are used.
struct Force {
  int kind = 0;
  std::string name;
  bool muted = false;
  When when = When::always;
  Place at;
  Track falloff;

  std::vector<Track> own;  ///< Animated numbers and vectors. ownValue() finds one by its key.
  Range strength;
  double evolve = 0;  ///< `evolve` and `octaves` are for turbulence.
  std::int64_t octaves = 1;
  double cell = 0;  ///< `cell` and `field` are for field forces.
  std::string field;

  std::string code;   ///< This and the remaining members are for formulas.
  std::string draft;  ///< Edited code that does not compile yet.
  kernel::Sets sets = kernel::setsVelocity;
  bool yUp = false;
  bool operator==(const Force&) const = default;
};

/// An image, or else a text.
struct Artwork {
  Asset image{};
  KeyColor keyOut = KeyColor::none;
  std::string text = "Title";
  TypeStyle type{};
  bool operator==(const Artwork&) const = default;
};

struct Obstacle {
  kernel::ObstacleKind kind = kernel::hitWalls;
  std::string name;
  bool muted = false;
  Place at;
  Track radius = 80;
  Track length = 300;
  Track size{200, 100};
  Track rotation;
  Track tilt;
  Track turn;
  Range bounce = 0.5;
  Track friction = 0.1;
  Artwork artwork;
  bool inside = false;
  bool operator==(const Obstacle&) const = default;
};

inline bool isPicture(const Obstacle& obstacle) {
  return obstacle.kind == kernel::hitImage || obstacle.kind == kernel::hitText;
}

enum class Emission { stream, rate, bursts, once };
enum class Trigger { interval, beat, bar, hit, bassHit, midHit, trebleHit };
enum class Aim { fixed, outward };
enum class Density { alpha, brightness, even, motion };
enum class ImageColors { own, gray, none };

struct Emitter {
  std::string from;  ///< The name of the layer whose particles spawn this one's.
  kernel::SpawnEvent on = kernel::spawnOnDeath;

  kernel::EmitterShape shape = kernel::emitPoint;
  Place at;
  Track rotation;
  Track tilt;
  Track turn;
  Track depth;
  Track length = 400;
  Track size{400, 200};
  Track radius = 100;
  Track thickness;
  Track focus;
  std::int64_t arms = 2;
  Track twist = 400;
  Track armWidth = 0.5;
  Asset image;
  KeyColor keyOut = KeyColor::none;
  Density density = Density::alpha;
  ImageColors colors = ImageColors::own;
  Asset model;
  UpAxis up = UpAxis::automatic;
  std::string text = "Spindrift";
  TypeStyle type;
  std::int64_t clumps = 0;
  Track scatter;

  Aim aim = Aim::fixed;
  Range angle{-180, 180};
  Range speed{20, 100};
  Range velocityX;
  Range velocityY;
  Range velocityZ;
  Track inherit;
  Track inheritColor;

  Emission emission = Emission::stream;
  double rate = 1000;
  double burst = 1000;
  Trigger trigger = Trigger::interval;
  double interval = 1;
  Track wander;
  double start = 0;
  double duration = 0;
  Track flow = 1;
  bool prefill = false;
  bool smooth = true;

  bool operator==(const Emitter&) const = default;
};

/// Whether this is a sub-emitter that spawns when a parent particle dies or collides.
inline bool awaitsEvents(const Emitter& emitter) {
  return !emitter.from.empty() && emitter.on != kernel::spawnWhileAlive;
}

inline bool isTriggered(const Emitter& emitter) {
  return emitter.emission == Emission::bursts && emitter.trigger != Trigger::interval &&
         !awaitsEvents(emitter);
}

inline bool emitsPicture(const Emitter& emitter) {
  return emitter.shape == kernel::emitImage || emitter.shape == kernel::emitText;
}

/// Whether its particles take their places and colours from a table.
inline bool hasSites(const Emitter& emitter) {
  return emitsPicture(emitter) || emitter.shape == kernel::emitModel;
}

inline bool emitsVideo(const Emitter& emitter) {
  return emitter.shape == kernel::emitImage && emitter.image.video;
}

struct Assembly {
  kernel::ReleaseOrder order = kernel::releaseNone;
  double time = 2.5;
  double duration = 1;
  double angle = 0;
  double jitter = 0.1;
  Range flight{1, 1.5};
  Range distance{200, 500};
  Range direction{-180, 180};
  Range curve;
  bool operator==(const Assembly&) const = default;
};

struct Flipbook {
  std::int64_t columns = 1;
  std::int64_t rows = 1;
  std::int64_t cells = 0;
  std::int64_t padding = 0;
  kernel::Flip play = kernel::flipOverLife;
  double rate = 24;
  bool operator==(const Flipbook&) const = default;
};

struct Release {
  kernel::ReleaseOrder order = kernel::releaseNone;
  Track start = 1;
  Track duration = 2;
  Track angle;
  Track jitter = 0.1;
  bool solid = false;
  bool operator==(const Release&) const = default;
};

enum class StepOrder { accelerateFirst, moveFirst };

struct Motion {
  kernel::MotionKind kind = kernel::moveFree;
  StepOrder order = StepOrder::accelerateFirst;
  Place center{.anchor = Anchor::emitter};
  Range angularSpeed{-60, 60};
  Range startRadius = 200;
  Range endRadius = 0;
  bool wrap = false;
  bool snap = false;
  bool interpolate = true;
  bool oncePerFrame = false;
  bool hitsOverlays = true;
  bool operator==(const Motion&) const = default;
};

struct Death {
  static constexpr double noFloor = 1e6;
  bool age = true;
  Track floor = noFloor;
  bool outside = false;
  Track margin;
  bool collision = false;
  bool operator==(const Death&) const = default;
};

struct LiquidSurface {
  bool show = false;
  Track color{0.25, 0.65, 0.9, 0.6};
  Track refraction = 24;
  Track shine = 1;
  bool operator==(const LiquidSurface&) const = default;
};

enum class Rebirth { cycle, death, never, paced };

/// Identifies a layer or a cue in the window across renaming and reordering. It is not saved, and
/// it is ignored in comparisons.
struct Identity {
  std::uint64_t number = 0;
  bool operator==(const Identity&) const { return true; }
};

struct Layer {
  Identity id{};
  std::string name = "particles";
  bool muted = false;
  std::int64_t dimensions = 2;
  std::int64_t count = 100'000;
  std::int64_t referenceCount = 0;
  bool fixedCount = false;
  Range life = 3;
  Rebirth rebirth = Rebirth::cycle;

  kernel::SpriteShape shape = kernel::shapePoint;
  kernel::Blend blend = kernel::blendAdd;
  Asset texture;
  Flipbook flipbook;
  Gradient color{Range(Track(1, 1, 1, 1))};
  Gradient opacity{1};
  Track brightness = 1;
  Track density = 10;
  Gradient size{8};
  Range scale = 1;
  Gradient rotation{0};
  kernel::Align align = kernel::alignNone;
  Track stretch;
  Track taper;
  Track softness;
  bool trails = true;
  Track thickness = 1;
  std::int64_t samples = 4;

  Emitter emitter;
  Assembly assemble;
  Release release;
  Motion motion;
  Death death;
  LiquidSurface surface;
  std::vector<Force> forces;
  std::vector<Obstacle> obstacles;
  std::map<std::string, Track> parameters;  ///< Named values for the layer's formulas.
  bool operator==(const Layer&) const = default;
};

inline bool takesPart(const Layer& layer) { return !layer.muted && layer.count > 0; }
inline bool isChild(const Layer& layer) { return !layer.emitter.from.empty(); }
inline bool assembles(const Layer& layer) { return layer.assemble.order != kernel::releaseNone; }
inline bool is3d(const Layer& layer) { return layer.dimensions == 3; }
inline bool isSmoke(const Layer& layer) { return layer.blend == kernel::blendSmoke; }
/// Whether the picture depends on the order in which its particles are drawn.
inline bool blendsInOrder(const Layer& layer) {
  return layer.blend != kernel::blendAdd && !isSmoke(layer);
}
inline bool isRibbon(const Layer& layer) { return layer.shape == kernel::shapeRibbon; }

enum class Arithmetic { smooth, flash };

struct Trails {
  Track blur;
  Track fade = 0.25;
  Arithmetic arithmetic = Arithmetic::smooth;
  Track zoom = 1;
  Track turn{};
  Track drift{};
  bool operator==(const Trails&) const = default;
};

inline bool feedsBack(const Trails& trails) {
  return trails.fade != Track() &&
         (trails.zoom != Track(1) || trails.turn != Track() || trails.drift != Track());
}

struct Look {
  Track exposure;
  Track glow;
  Track glowSpread = 0.6;
  bool dither = true;
  double shutter = 0;
  std::int64_t shutterSamples = 16;
  std::int64_t mirrors = 0;
  bool operator==(const Look&) const = default;
};

enum class CameraKind { flat, perspective };

struct Camera {
  CameraKind kind = CameraKind::flat;
  Track zoom = 1;
  Track tilt;
  Track roll;
  Track orbit;
  Track fov = 40;
  Track focus;
  Track aperture;
  bool operator==(const Camera&) const = default;
};

inline bool hasPerspective(const Camera& camera) { return camera.kind == CameraKind::perspective; }
inline bool hasAperture(const Camera& camera) {
  return hasPerspective(camera) && camera.aperture != Track();
}

/// Whether the plane z = 0 may move on the screen.
inline bool moves(const Camera& camera) {
  return camera.zoom.animated() || camera.tilt.animated() || camera.roll.animated() ||
         (hasPerspective(camera) && (camera.orbit.animated() || camera.fov.animated()));
}

struct Light {
  Place at{.offset = {-250, -250, -200}};
  Track color{1, 1, 1, 1};
  Track brightness = 1.5;
  Track ambient{0.4, 0.44, 0.52, 1};
  Track shadow = 1;
  bool operator==(const Light&) const = default;
};

/// The pointer's motion while the mouse is not controlling it, and the window's mouse options.
struct PointerScript {
  Place path;
  Track pressed;
  bool clickPauses = false;
  bool hideCursor = false;
  bool operator==(const PointerScript&) const = default;
};

class Song;

struct Audio {
  std::string file;
  double start = 0;
  Meter meter{};
  std::shared_ptr<const Song> song{};  ///< The analysis of `file`, set by loadSong().
  /// Live sound, MIDI and OSC input from the window. It is not saved.
  std::shared_ptr<const Signals> live{};
  bool operator==(const Audio&) const = default;
};

/// One of the keys that a control drives, and that key's levels at the control's two ends.
struct DrivenKey {
  std::string key;  ///< As --set spells it. It may end in x, y, z, min or max.
  double low = 0;
  double high = 1;
  bool operator==(const DrivenKey&) const = default;
};

/// A named slider of the window. It stores no value: it reads its first key, and writes them all.
struct SceneControl {
  std::string name = "control";
  std::vector<DrivenKey> drives{};
  bool operator==(const SceneControl&) const = default;
};

enum class Fit { contain, cover };

struct Backdrop {
  Asset file;
  Fit fit = Fit::cover;
  double start = 0;
  Track opacity = 1;
  bool sound = true;
  bool operator==(const Backdrop&) const = default;
};

struct Overlay {
  std::string name = "overlay";
  bool muted = false;
  Artwork artwork;
  Place at;
  Track size{600, 120};
  Track rotation;
  Track color{1, 1, 1, 1};
  Track opacity = 1;
  bool behind = false;
  double start = 0;
  double duration = 0;
  double fade = 0;
  bool obstacle = false;
  Range bounce = 0;
  Track friction = 8;
  bool operator==(const Overlay&) const = default;
};

inline bool showsAt(const Overlay& overlay, double seconds) {
  constexpr double slack =
      1e-6;  // A frame's time is a sum, and must not miss the start by rounding.
  return !overlay.muted && (overlay.start == 0 || seconds + slack >= overlay.start) &&
         (overlay.duration == 0 || seconds + slack < overlay.start + overlay.duration);
}

/// A recording of the edits of one key in play. Each value is TOML, and holds from its time on.
struct Move {
  std::string key;  ///< As --set spells it.
  std::vector<std::pair<double, std::string>> values{};
  bool operator==(const Move&) const = default;
};

/// One scene of a show.
struct Cue {
  static constexpr double waits = -1;  ///< The `at` of a cue that waits to be started.

  std::string scene;  ///< A built-in scene's name, or a path.
  double at = waits;
  double fade = 0;
  Identity id{};
  bool operator==(const Cue&) const = default;
};

/// The MIDI or OSC control that runs a command, or that moves a slider.
struct Mapping {
  std::string action;
  std::string control;
  bool operator==(const Mapping&) const = default;
};

enum class Advance { manually, bySeconds, byBars };

struct ShowSettings {
  Advance advance = Advance::manually;
  double every = 30;
  Track brightness = 1;
  Track speed = 1;
  double end = 0;
  bool operator==(const ShowSettings&) const = default;
};

struct Scene;

/// How a scene plays as a part of a show. It is not saved.
struct Cueing {
  std::shared_ptr<const Scene> show{};  ///< Its overlays and its brightness lie over the scene.
  double start = 0;                     ///< The time in the show at which the scene begins.
  Shared<TimeWarp> warp{};
  bool operator==(const Cueing&) const = default;
};

enum class Space { light, display };

struct Scene {
  std::string description;
  glm::dvec2 size{1280, 720};
  Track background{0, 0, 0, 1};
  Space space = Space::light;
  std::int64_t tickRate = 60;
  std::int64_t seed = 1;
  double poster = 4;
  double duration = 10;
  double prewarm = 0;
  double loop = 0;

  Trails trails;
  Look look;
  Camera camera;
  Light light;
  PointerScript pointer;
  Audio audio;
  Backdrop backdrop;
  std::vector<Layer> layers;
  std::vector<Overlay> overlays;
  std::vector<SceneControl> controls;
  Shared<std::vector<Move>> moves;

  /// A scene that has cues is a show. It plays their scenes, and has no layers of its own.
  std::vector<Cue> cues;
  ShowSettings show;
  std::vector<Mapping> mappings;
  Cueing cueing;
  bool operator==(const Scene&) const = default;
};

inline bool isShow(const Scene& scene) { return !scene.cues.empty(); }
/// Whether a pixel can take its light from anywhere in the picture.
inline bool warpsPicture(const Scene& scene) {
  return feedsBack(scene.trails) || scene.look.mirrors > 0;
}

}  // namespace spindrift
