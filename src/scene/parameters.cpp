#include "scene/parameters.hpp"

#include <array>

#include "scene/animation.hpp"
#include "scene/formulas.hpp"

namespace spindrift {

namespace {

using enum kernel::Blend;
using enum kernel::EmitterShape;
using enum kernel::MotionKind;
using enum kernel::ObstacleKind;
using enum kernel::ReleaseOrder;
using enum kernel::SpriteShape;
using Names = std::vector<std::string_view>;

constexpr double far = maxDistance;
constexpr double manyTurns = 360'000;
constexpr auto most = static_cast<double>(maxCount);

Property basic(Property property) {
  property.basic = true;
  return property;
}

// clang-format off

std::vector<Property> propertiesOf(Trails& t) {
  static const Names arithmetics{"smooth", "flash"};
  return {
    basic({&t.blur, {"blur", "px", 0, 64, "The width of the box blur at each tick."}}),
    basic({&t.fade, {"fade", "s", 0, 30, "How long full white takes to fade to nothing; 0 leaves no trails."}}),
    {Choice(t.arithmetic, arithmetics), {"arithmetic", "", 0, 0, "flash rounds every pass down to 8 bits and fades alpha by whole steps."}},
  };
}

std::vector<Property> propertiesOf(Look& l) {
  return {
    basic({&l.exposure, {"exposure", "stops", -10, 10, "Each stop doubles the light that layers add."}}),
    basic({&l.glow, {"glow", "", 0, 8, "How much light bleeds around bright parts."}}),
    basic({&l.glowSpread, {"glow_spread", "", 0, 1, "From a tight halo to a wide haze."}, peakOf(l.glow) > 0}),
    {&l.dither, {"dither", "", 0, 0, "Hides banding in smooth gradients."}},
  };
}

std::vector<Property> propertiesOf(Camera& c) {
  return {
    {&c.zoom, {"zoom", "×", 0.05, 20, "Magnifies the stage about its centre."}},
    {&c.tilt, {"tilt", "°", 0, 85, "Leans the stage back, as if seen at a slant."}},
    {&c.roll, {"roll", "°", -manyTurns, manyTurns, "Turns the picture clockwise."}},
  };
}

std::vector<Property> propertiesOf(PointerScript& p) {
  return {
    {&p.path, {"path", "px", -far, far, "Where the pointer is while nobody holds it.", Arity::vector}},
    {&p.pressed, {"pressed", "", 0, 1, "Its button is down while this is a half or more."}},
    {&p.clickPauses, {"click_pauses", "", 0, 0, "A click on the stage pauses and resumes."}},
    {&p.hideCursor, {"hide_cursor", "", 0, 0, "Hides the system's cursor, for scenes that draw their own."}},
  };
}

std::vector<Property> propertiesOf(Audio& a) {
  const bool plays = a.song != nullptr;
  return {
    withTextKind(TextKind::path, {&a.file, {"file", "", 0, 4096, "A song for signals to follow. It sets the scene's length, and goes into its videos."}, false}),
    {&a.start, {"start", "s", 0, maxSeconds, "Where in the song the scene begins."}, plays},
    {&a.meter.tempo, {"tempo", "bpm", 0, 400, "A steady tempo in place of the beats that are heard; 0 listens."}, plays},
    {&a.meter.firstBeat, {"first_beat", "s", 0, maxSeconds, "With a tempo, a time in the song at which a bar begins."}, plays && a.meter.tempo > 0},
    {&a.meter.scale, {"tempo_scale", "×", 0.125, 8, "0.5 halves the tempo, and 2 doubles it."}, plays},
  };
}

std::vector<Property> propertiesOf(Scene& s) {
  static const Names spaces{"light", "display"};
  return {
    {&s.description, {"description", "", 0, 1000, "One line about the scene."}},
    basic({&s.size, {"size", "px", 1, 8192, "The stage's width and height.", Arity::vector}}),
    basic({&s.background, {"background", "", 0, 1, "The colour behind everything; it may be transparent.", Arity::color}}),
    {Choice(s.space, spaces), {"space", "", 0, 0, "light adds up in linear high range and is tone mapped; display blends colours as they are."}},
    {&s.tickRate, {"tick_rate", "1/s", 1, 240, "Steps of motion a second."}},
    {&s.seed, {"seed", "", 0, 4294967295.0, "Picks the random numbers."}},
    {&s.poster, {"poster", "s", 0, maxSeconds, "The time that a still shows."}},
    basic({&s.duration, {"duration", "s", 0.001, maxSeconds, "The length of a video, and of the timeline, unless a song sets that."}, !s.audio.song}),
    {&s.prewarm, {"prewarm", "s", 0, maxPrewarm, "How long the scene has already run at time 0."}},
    {&s.loop, {"loop", "s", 0, maxDuration, "Makes the scene repeat seamlessly after this long; 0 does not.", Arity::number, {"off"}}},
  };
}

/// A child needs one to land on, or to measure distances from.
bool hasOwnPlace(const Layer& l) {
  const auto measures = [](const Gradient* g) { return g->over == kernel::overDistance; };
  return !isChild(l) || assembles(l) || std::ranges::any_of(gradientsOf(l), measures);
}

std::vector<Property> propertiesOf(Emitter& e, const Layer& layer) {
  static const Names shapes{"point", "line", "box", "disc", "ring", "spiral", "image", "text"};
  static const Names densities{"alpha", "brightness", "even"};
  static const Names keyColors{"none", "white", "black"};
  static const Names aims{"fixed", "outward"};
  static const Names emissions{"stream", "rate", "bursts", "once"};
  static const Names triggers{"interval", "beat", "bar", "hit", "bass-hit", "mid-hit", "treble-hit"};
  const auto is = [&](auto... shape) { return ((e.shape == shape) || ...); };
  static const Names spawnEvents{"death", "collision", "life"};
  static const Names aligns{"center", "left", "right"};
  const bool child = !e.from.empty();
  const bool timed = !awaitsEvents(e);
  const bool flows = timed && (e.emission == Emission::stream || e.emission == Emission::rate);
  const bool bursts = timed && e.emission == Emission::bursts;
  return {
    basic(withTextKind(TextKind::layerName, {&e.from, {"from", "", 0, maxNameBytes, "The parent layer. Each new particle starts at the position of a particle in that layer."}})),
    basic({Choice(e.on, spawnEvents), {"on", "", 0, 0, "When a parent spawns children: as it dies, as it hits an obstacle, or all along its way."}, child}),
    basic({Choice(e.shape, shapes), {"shape", "", 0, 0, "Where particles are born."}}),
    basic({&e.at, {"at", "px", -far, far, "The shape's centre.", Arity::vector}, hasOwnPlace(layer)}),
    basic({&e.image, {"image", "", 0, 0, "The picture whose pixels place and tint the particles."}, is(emitImage)}),
    basic({Choice(e.keyOut, keyColors), {"key_out", "", 0, 0, "Removes a solid white or black background from the image."}, is(emitImage)}),
    {Choice(e.density, densities), {"density", "", 0, 0, "What makes a pixel emit more; even treats all visible ones alike."}, is(emitImage)},
    basic({&e.text, {"text", "", 0, maxTextBytes, "The words to spell."}, is(emitText)}),
    basic(withTextKind(TextKind::font, {&e.type.font, {"font", "", 0, 4096, "An installed font's name, or a font file. With none, it is Inter Bold."}, is(emitText)})),
    withTextKind(TextKind::path, {&e.type.folder, {"font_folder", "", 0, 4096, "A folder of fonts that count as installed. Packing a scene fills it."}, is(emitText) && !e.type.folder.empty()}),
    basic({&e.type.weight, {"weight", "", 0, 1000, "400 is regular and 700 bold; 0 leaves it to the font.", Arity::number, {"as the font is"}}, is(emitText)}),
    basic({Choice(e.type.align, aligns), {"align", "", 0, 0, "How lines of text line up."}, is(emitText)}),
    basic({&e.type.letterSpacing, {"letter_spacing", "em", -0.2, 2, "Added between letters."}, is(emitText)}),
    basic({&e.type.lineSpacing, {"line_spacing", "×", 0.25, 4, "Multiplies the distance between lines."}, is(emitText)}),
    basic({&e.size, {"size", "px", 0, far, "The box, or the room that an image or text is fitted into.", Arity::vector}, is(emitBox, emitImage, emitText)}),
    basic({&e.length, {"length", "px", 0, far, "The line's length."}, is(emitLine)}),
    basic({&e.radius, {"radius", "px", 0, far, "The radius of a disc, ring or spiral."}, is(emitDisc, emitRing, emitSpiral)}),
    {&e.thickness, {"thickness", "px", 0, far, "The width of a ring or line."}, is(emitRing, emitLine)},
    {&e.focus, {"focus", "", 0, 1, "Crowds births towards the centre."}, is(emitDisc, emitSpiral)},
    {&e.arms, {"arms", "", 1, 64, "The spiral's number of arms."}, is(emitSpiral)},
    {&e.twist, {"twist", "°", -3600, 3600, "How far an arm winds from the centre to the rim."}, is(emitSpiral)},
    {&e.armWidth, {"arm_width", "", 0, 2, "An arm's width, as a share of the way to the next."}, is(emitSpiral)},
    {&e.rotation, {"rotation", "°", -manyTurns, manyTurns, "Turns the shape clockwise."}, !is(emitPoint)},
    {&e.clumps, {"clumps", "", 0, 1e6, "Gathers births at this many places in the shape; 0 does not."}, !is(emitPoint, emitImage, emitText)},
    {&e.scatter, {"scatter", "px", 0, far, "Blurs each birthplace by up to this much."}},
    {Choice(e.aim, aims), {"aim", "", 0, 0, "Whether angles count from the right, or from the way out of the shape's centre."}},
    basic({&e.angle, {"angle", "°", -manyTurns, manyTurns, "The direction at birth, clockwise: -90 is up. A range gives the spread."}}),
    basic({&e.speed, {"speed", "px/s", -1e5, 1e5, "The speed at birth."}}),
    {&e.velocityX, {"velocity_x", "px/s", -1e5, 1e5, "Added to the velocity at birth, to the right."}},
    {&e.velocityY, {"velocity_y", "px/s", -1e5, 1e5, "Added to the velocity at birth, downwards."}},
    {&e.inherit, {"inherit", "", -2, 2, "The share of the emitter's own velocity, or the parent's, that particles take."}},
    {&e.inheritColor, {"inherit_color", "", 0, 1, "How far the parent's colour tints its children."}, child && !assembles(layer)},
    basic({Choice(e.emission, emissions), {"emission", "", 0, 0, "stream spreads the count evenly over one life; rate, bursts and once say when."}, timed}),
    basic({&e.rate, {"rate", "1/s", 0, most, "Births a second, exactly, while slots are free; with from, to each parent."}, timed && e.emission == Emission::rate}),
    basic({&e.burst, {"burst", "", 1, most, "Births in each burst; with from, to each parent, and at each death or collision."}, bursts || !timed}),
    basic({Choice(e.trigger, triggers), {"trigger", "", 0, 0, "What sets off a burst: the interval, or something in the sound."}, bursts}),
    basic({&e.interval, {"interval", "s", 0.001, 3600, "The time between bursts, or with a trigger the least."}, bursts}),
    {&e.wander, {"wander", "px", 0, far, "Each burst goes off at a random place in a box of this size.", Arity::vector}, bursts && !child},
    basic({&e.start, {"start", "s", 0, maxSeconds, "When emission begins. The scene's prewarm, or head start, counts towards it."}}),
    basic({&e.duration, {"duration", "s", 0, maxSeconds, "How long emission lasts; 0 is for ever.", Arity::number, {"ever"}}}),
    {&e.flow, {"flow", "", 0, 1, "The share of due births that happen. Animate it to turn emission up and down."}},
    {&e.prefill, {"prefill", "", 0, 0, "Starts with every particle alive, at its birthplace and part of the way through its life."}, e.emission == Emission::stream && !child},
    {&e.smooth, {"smooth", "", 0, 0, "Spreads births through each tick and along the emitter's path."}, flows},
  };
}

const Names& frontOrders() {
  static const Names orders{"none", "wipe", "radial", "noise"};
  return orders;
}

std::vector<Property> propertiesOf(Assembly& a, bool child) {
  const bool lands = a.order != releaseNone;
  return {
    {Choice(a.order, frontOrders()), {"order", "", 0, 0, "Particles fly in, and land on the emitter's shape in this order. They stay until a release."}},
    {&a.time, {"time", "s", 0, maxPhaseSeconds, "When the last one lands, from the start of emission, or in a stream from its birth."}, lands},
    {&a.duration, {"duration", "s", 0, maxPhaseSeconds, "How long before that the first one lands."}, lands},
    {&a.angle, {"angle", "°", -manyTurns, manyTurns, "The direction of a wipe."}, a.order == releaseWipe},
    {&a.jitter, {"jitter", "", 0, 1, "How ragged the front is."}, lands},
    {&a.flight, {"flight", "s", 0, maxPhaseSeconds, "How long each is under way. A child sets out at its birth instead."}, lands && !child},
    {&a.distance, {"distance", "px", 0, far, "How far from its landing place each sets out."}, lands && !child},
    {&a.direction, {"direction", "°", -manyTurns, manyTurns, "On which side it sets out: 180 is the left."}, lands && !child},
    {&a.curve, {"curve", "", -10, 10, "Bows the flight to one side."}, lands},
  };
}

std::vector<Property> propertiesOf(Flipbook& f, bool textured) {
  static const Names plays{"life", "rate", "random"};
  const bool flips = textured && f.columns * f.rows > 1;
  return {
    basic({&f.columns, {"columns", "", 1, 64, "Cuts the texture into this many cells across."}, textured}),
    basic({&f.rows, {"rows", "", 1, 64, "And this many down."}, textured}),
    {&f.cells, {"cells", "", 0, 4096, "How many of them are used, row by row; 0 is all."}, flips},
    {&f.padding, {"padding", "px", 0, 256, "The gap between cells, and around them."}, flips},
    basic({Choice(f.play, plays), {"play", "", 0, 0, "Shows the cells once over a life, over and over at a rate, or one at random."}, flips}),
    basic({&f.rate, {"rate", "1/s", 0, 240, "Cells a second."}, flips && f.play == kernel::flipAtRate}),
  };
}

std::vector<Property> propertiesOf(Release& r, bool assembling) {
  const bool holds = r.order != releaseNone;
  return {
    {Choice(r.order, frontOrders()), {"order", "", 0, 0, "Holds particles at their birthplace, and lets them go in this order. Life counts from then."}},
    {&r.start, {"start", "s", 0, maxPhaseSeconds, "The wait before the first one goes, from the birth or the last landing."}, holds},
    {&r.duration, {"duration", "s", 0, maxPhaseSeconds, "The time from the first to the last."}, holds},
    {&r.angle, {"angle", "°", -manyTurns, manyTurns, "The direction of a wipe."}, r.order == releaseWipe},
    {&r.jitter, {"jitter", "", 0, 1, "How ragged the front is."}, holds},
    {&r.solid, {"solid", "", 0, 0, "Draws what is held as the image or text itself, at any count and size. It takes emission = once."}, holds || assembling},
  };
}

std::vector<Property> propertiesOf(Motion& m) {
  static const Names kinds{"free", "orbit", "spiral", "pinned"};
  static const Names orders{"accelerate-first", "move-first"};
  const bool turns = m.kind == moveOrbit || m.kind == moveSpiral;
  return {
    {Choice(m.kind, kinds), {"kind", "", 0, 0, "free obeys forces and obstacles; orbit and spiral circle a centre; pinned rides the emitter."}},
    {Choice(m.order, orders), {"order", "", 0, 0, "Whether forces act before or after the step."}, m.kind == moveFree},
    {&m.center, {"center", "px", -far, far, "What an orbit or spiral circles.", Arity::vector}, turns},
    {&m.angularSpeed, {"angular_speed", "°/s", -36000, 36000, "How fast it circles, clockwise."}, turns},
    {&m.startRadius, {"start_radius", "px", -far, far, "A spiral's radius at birth. It starts at the emitter's angle."}, m.kind == moveSpiral},
    {&m.endRadius, {"end_radius", "px", -far, far, "A spiral's radius at the end of life."}, m.kind == moveSpiral},
    {&m.wrap, {"wrap", "", 0, 0, "What leaves by one edge of the stage returns by the other."}},
    {&m.snap, {"snap", "", 0, 0, "Cuts positions to whole pixels at every tick."}},
    {&m.interpolate, {"interpolate", "", 0, 0, "Moves smoothly in frames that fall between ticks."}},
    {&m.oncePerFrame, {"once_per_frame", "", 0, 0, "Takes at most one tick a frame, and so slows with the frame rate."}},
  };
}

std::vector<Property> propertiesOf(Death& d) {
  return {
    {&d.age, {"age", "", 0, 0, "Particles die at the end of their life."}},
    {&d.floor, {"floor", "px", -far, Death::noFloor, "Particles die once their y is past this; the default is out of reach.", Arity::number, {"no floor", Death::noFloor}}},
    {&d.outside, {"outside", "", 0, 0, "Particles die on leaving the stage."}},
    {&d.margin, {"margin", "px", 0, far, "How far outside they may go first."}, d.outside},
    {&d.collision, {"collision", "", 0, 0, "Particles die on hitting an obstacle."}},
  };
}

std::vector<Property> propertiesOf(Layer& l) {
  static const Names rebirths{"cycle", "death", "never", "paced"};
  static const Names aligns{"none", "launch", "velocity"};
  static const Names shapes{"point", "square", "disc", "ring", "crosshair", "glow", "image", "ribbon"};
  static const Names blends{"add", "alpha", "premultiplied", "replace"};
  const bool sprite = l.shape != shapePoint;
  const bool turns = l.shape == shapeSquare || l.shape == shapeCrosshair || l.shape == shapeImage;
  const bool stretches = l.shape == shapeSquare || l.shape == shapeDisc || l.shape == shapeGlow || l.shape == shapeImage;
  const bool adds = l.blend == blendAdd;
  return {
    basic({&l.name, {"name", "", 1, maxNameBytes, "What --set, dump and the panel call it. It also seeds the layer's random numbers."}}),
    {&l.muted, {"muted", "", 0, 0, "Switches it off."}},
    basic({&l.count, {"count", "", 0, most, "How many particles it can hold."}}),
    {&l.referenceCount, {"reference_count", "", 0, most, "The count at which each particle adds its full colour; more share the same light. 0 takes the count, up to 50k."}, adds},
    {&l.fixedCount, {"fixed_count", "", 0, 0, "Keeps its count when the scene's total changes."}},
    basic({&l.life, {"life", "s", 0, 120, "How long a particle lives."}}),
    {Choice(l.rebirth, rebirths), {"rebirth", "", 0, 0, "cycle makes a slot wait for its turn, which allows loops and quick seeks; death refills it at once; paced does too, and keeps all births to the emitter's rate."}, !isChild(l)},
    basic({Choice(l.shape, shapes), {"shape", "", 0, 0, "What a particle looks like. A point is one pixel of the output, and a ribbon joins particles in the order of their births."}}),
    {Choice(l.blend, blends), {"blend", "", 0, 0, "How it meets what is under it. premultiplied takes colours as already times their alpha."}},
    basic({&l.texture, {"texture", "", 0, 0, "The picture of an image sprite."}, l.shape == shapeImage}),
    basic({&l.color, {"color", "", 0, 1, "Its colour, which also tints images.", Arity::color}}),
    basic({&l.opacity, {"opacity", "", 0, 1, "Multiplies the colour's alpha."}}),
    basic({&l.brightness, {"brightness", "×", 0, 1000, "Multiplies the light that the layer adds."}, adds}),
    basic({&l.size, {"size", "px", 0, 4096, "A sprite's full width, or an image's longer side."}, sprite}),
    {&l.scale, {"scale", "×", 0, 16, "Multiplies the size, by one factor for a particle's whole life."}, sprite},
    {&l.rotation, {"rotation", "°", -manyTurns, manyTurns, "Turns a sprite clockwise."}, turns},
    {Choice(l.align, aligns), {"align", "", 0, 0, "Counts the rotation from the direction at birth, or from the present one."}, turns},
    basic({&l.stretch, {"stretch", "s", 0, 2, "Draws a sprite out along the way that it goes in this time, by up to 400 px."}, stretches}),
    basic({&l.taper, {"taper", "", 0, 1, "Narrows a stretched sprite towards its tail."}, stretches && l.stretch != Track()}),
    basic({&l.softness, {"softness", "", 0, 1, "Fades a ribbon towards its edges."}, isRibbon(l)}),
    {&l.trails, {"trails", "", 0, 0, "Whether it leaves trails."}},
    {&l.thickness, {"thickness", "px", 0, 1024, "The line width of a ring or crosshair."}, l.shape == shapeRing || l.shape == shapeCrosshair},
    {&l.samples, {"samples", "", 1, 64, "How many points draw each tick's streak."}, !sprite},
  };
}

std::vector<Property> propertiesOf(Obstacle& o) {
  return {
    {&o.name, {"name", "", 1, maxNameBytes, "What --set and the panel call it; by default its kind."}},
    {&o.muted, {"muted", "", 0, 0, "Switches it off."}},
    {&o.at, {"at", "px", -far, far, "Its centre.", Arity::vector}, o.kind != hitWalls},
    {&o.radius, {"radius", "px", 0, far, "A circle's radius."}, o.kind == hitCircle},
    {&o.length, {"length", "px", 0, far, "A line's length."}, o.kind == hitLine},
    {&o.size, {"size", "px", 0, far, "A box's width and height.", Arity::vector}, o.kind == hitBox},
    {&o.rotation, {"rotation", "°", -manyTurns, manyTurns, "Turns a line or box clockwise."}, o.kind == hitLine || o.kind == hitBox},
    {&o.bounce, {"bounce", "", 0, 1, "The share of its speed into the surface that a particle gets back."}},
    {&o.friction, {"friction", "", 0, 10, "Speed lost along the surface, for each unit of the impact."}},
  };
}

// clang-format on

}  // namespace

std::vector<Section> sectionsOf(Scene& scene) {
  return {{"", propertiesOf(scene)},
          {"trails", propertiesOf(scene.trails)},
          {"look", propertiesOf(scene.look)},
          {"camera", propertiesOf(scene.camera)},
          {"pointer", propertiesOf(scene.pointer)},
          {"audio", propertiesOf(scene.audio)}};
}

std::vector<Section> sectionsOf(Layer& layer) {
  return {{"", propertiesOf(layer)},
          {"emitter", propertiesOf(layer.emitter, layer)},
          {"assemble", propertiesOf(layer.assemble, isChild(layer))},
          {"release", propertiesOf(layer.release, assembles(layer))},
          {"motion", propertiesOf(layer.motion)},
          {"death", propertiesOf(layer.death)},
          {"flipbook", propertiesOf(layer.flipbook, layer.shape == shapeImage)},
          parametersOf(layer)};
}

std::vector<Section> sectionsOf(Obstacle& obstacle) { return {{"", propertiesOf(obstacle)}}; }

bool emitterMoves(Layer layer) {
  Emitter& e = layer.emitter;
  e.flow = e.wander = e.inherit = e.inheritColor = Track();  // These count only at a birth.
  return e.at.anchor == Anchor::pointer ||
         std::ranges::any_of(propertiesOf(e, layer), [](const Property& property) {
           return std::ranges::any_of(tracksOf(property.member), &Track::animated);
         });
}

std::span<const Kind> obstacleKinds() {
  static constexpr std::array<Kind, 4> kinds{{{"walls", "The four edges of the stage."},
                                              {"line", "A thin segment, solid from both sides."},
                                              {"circle", "A solid disc."},
                                              {"box", "A solid rectangle."}}};
  return kinds;
}

Obstacle makeObstacle(int kind) {
  Obstacle obstacle;
  obstacle.kind = static_cast<kernel::ObstacleKind>(kind);
  obstacle.name = obstacleKinds()[kind].name;
  return obstacle;
}

Scene defaultsFor(const Scene& /*scene*/) { return {}; }

Layer defaultsFor(const Layer& layer) {
  Layer defaults;
  for (const auto& entry : layer.parameters) {
    defaults.parameters[entry.first] = 1;
  }
  return defaults;
}

Obstacle defaultsFor(const Obstacle& obstacle) { return makeObstacle(obstacle.kind); }

}  // namespace spindrift
