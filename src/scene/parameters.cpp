#include "scene/parameters.hpp"

#include <array>

#include "base/lists.hpp"
#include "scene/animation.hpp"
#include "scene/fields.hpp"
#include "scene/formulas.hpp"
#include "scene/show.hpp"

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

Property orVideo(Property property) {
  property.takesVideo = true;
  return property;
}

Property ofModel(Property property) {
  property.takesModel = true;
  return property;
}

// clang-format off

Property keyOutOf(KeyColor& keyOut, bool applies) {
  static const Names keyColors{"none", "white", "black"};
  return basic({Choice(keyOut, keyColors), {"key_out", "", 0, 0, "Removes a solid white or black background from the image."}, applies});
}

std::vector<Property> propertiesOf(TypeStyle& t, bool applies) {
  static const Names aligns{"center", "left", "right"};
  return {
    basic(withTextKind(TextKind::font, {&t.font, {"font", "", 0, 4096, "The name of an installed font, or the path of a font file. The default is Inter Bold."}, applies})),
    withTextKind(TextKind::path, {&t.folder, {"font_folder", "", 0, 4096, "A folder of fonts that are used as if they were installed. Packing a scene sets this."}, applies && !t.folder.empty()}),
    basic({&t.weight, {"weight", "", 0, 1000, "The font weight: 400 is regular and 700 is bold. 0 uses the font's own weight.", Arity::number, {"as the font is"}}, applies}),
    basic({Choice(t.align, aligns), {"align", "", 0, 0, "The alignment of the lines of text."}, applies}),
    basic({&t.letterSpacing, {"letter_spacing", "em", -0.2, 2, "Extra space between letters."}, applies}),
    basic({&t.lineSpacing, {"line_spacing", "×", 0.25, 4, "Multiplies the distance between lines."}, applies}),
  };
}

/// Puts the keys of a text's style after the key `text`.
std::vector<Property> withTypeKeys(TypeStyle& type, std::vector<Property> properties) {
  const auto text = std::ranges::find(properties, "text", [](const Property& each) { return each.spec.key; });
  const std::vector<Property> style = propertiesOf(type, text->applies);
  properties.insert(text + 1, style.begin(), style.end());
  return properties;
}

std::vector<Property> contactPropertiesOf(Range& bounce, Track& friction, bool applies) {
  return {
    basic({&bounce, {"bounce", "", 0, 1, "The fraction of its speed into the surface that a particle keeps when it bounces."}, applies}),
    basic({&friction, {"friction", "", 0, 10, "The speed that a particle loses along the surface, for each unit of impact speed."}, applies}),
  };
}

std::vector<Property> propertiesOf(Backdrop& b) {
  static const Names fits{"contain", "cover"};
  const bool shows = b.file.image != nullptr;
  return {
    orVideo({&b.file, {"file", "", 0, 0, "A picture or a video that lies behind the particles."}}),
    {Choice(b.fit, fits), {"fit", "", 0, 0, "How it meets a frame of another shape. cover fills the frame and crops, and contain shows all of it."}, shows},
    {&b.start, {"start", "s", 0, maxSeconds, "The time in the video at which the scene begins."}, b.file.video != nullptr},
    {&b.opacity, {"opacity", "", 0, 1, "Below 1, the background colour shows through."}, shows},
    {&b.sound, {"sound", "", 0, 0, "The video's sound plays and goes into exported videos, unless the scene has a song."}, b.file.video && b.file.video->hasSound},
  };
}

std::vector<Property> propertiesOf(Overlay& o) {
  Artwork& a = o.artwork;
  const bool isText = !a.image.image;
  std::vector<Property> properties = withTypeKeys(a.type, {
    {&o.name, {"name", "", 1, maxNameBytes, "The overlay's name in --set and in the panel."}},
    {&o.muted, {"muted", "", 0, 0, "Turns the overlay off."}},
    basic({&a.text, {"text", "", 0, maxTextBytes, "The text to show, unless there is an image."}, isText}),
    basic({&a.image, {"image", "", 0, 0, "The image to show in place of the text."}}),
    keyOutOf(a.keyOut, !isText),
    basic({&o.at, {"at", "px", -far, far, "The position of the overlay's centre.", Arity::vector}}),
    basic({&o.size, {"size", "px", 0, far, "The size of the area that the text or image is fitted into.", Arity::vector}}),
    basic({&o.rotation, {"rotation", "°", -manyTurns, manyTurns, "Rotates the overlay clockwise."}}),
    basic({&o.color, {"color", "", 0, 1, "The text's colour. It also tints an image.", Arity::color}}),
    basic({&o.opacity, {"opacity", "", 0, 1, "Multiplies the colour's alpha."}}),
    basic({&o.behind, {"behind", "", 0, 0, "Puts the overlay behind the particles, and not in front of them."}}),
    basic({&o.start, {"start", "s", 0, maxSeconds, "The time at which the overlay appears."}}),
    basic({&o.duration, {"duration", "s", 0, maxSeconds, "How long the overlay stays. 0 means that it never goes.", Arity::number, {"for ever"}}}),
    basic({&o.fade, {"fade", "s", 0, maxPhaseSeconds, "How long the overlay takes to fade in after its start, and to fade out before its end."}}),
    basic({&o.obstacle, {"obstacle", "", 0, 0, "Particles hit the overlay while it shows. It then moves with the camera, as they do."}}),
  });
  append(properties, contactPropertiesOf(o.bounce, o.friction, o.obstacle));
  return properties;
}

std::vector<Property> propertiesOf(LiquidSurface& s, bool isLiquid) {
  return {
    basic({&s.show, {"show", "", 0, 0, "Draws the layer's liquid as a smooth, shaded body. Its particles then show only as spray."}, isLiquid}),
    basic({&s.color, {"color", "", 0, 1, "The liquid's colour. Its alpha says how strongly it tints what lies behind it.", Arity::color}, isLiquid && s.show}),
    basic({&s.refraction, {"refraction", "px", 0, 200, "How far the liquid bends the backdrop, at most."}, isLiquid && s.show}),
    basic({&s.shine, {"shine", "×", 0, 4, "The strength of the highlights."}, isLiquid && s.show}),
  };
}

std::vector<Property> propertiesOf(Trails& t) {
  static const Names arithmetics{"smooth", "flash"};
  return {
    basic({&t.blur, {"blur", "px", 0, 64, "The width of the box blur that is applied to the trails at each tick."}}),
    basic({&t.fade, {"fade", "s", 0, 30, "How long full white takes to fade to nothing. 0 turns trails off."}}),
    {&t.zoom, {"zoom", "×/s", 0.001, 1000, "Magnifies the trails about the centre, by this factor in a second. Above 1 they stream outwards."}, peakOf(t.fade) > 0},
    {&t.turn, {"turn", "°/s", -3600, 3600, "Turns the trails clockwise about the centre."}, peakOf(t.fade) > 0},
    {&t.drift, {"drift", "px/s", -1e4, 1e4, "Moves the trails across the picture.", Arity::vector}, peakOf(t.fade) > 0},
    {Choice(t.arithmetic, arithmetics), {"arithmetic", "", 0, 0, "The precision of the trails. flash imitates Adobe Flash: it rounds every pass down to 8 bits and fades alpha in whole steps."}},
  };
}

std::vector<Property> propertiesOf(Look& l) {
  return {
    basic({&l.exposure, {"exposure", "stops", -10, 10, "Each stop doubles the light that layers add."}}),
    basic({&l.glow, {"glow", "", 0, 8, "The strength of the glow around bright areas."}}),
    basic({&l.glowSpread, {"glow_spread", "", 0, 1, "The width of the glow, from a tight halo at 0 to a wide haze at 1."}, peakOf(l.glow) > 0}),
    basic({&l.mirrors, {"mirrors", "", 0, kernel::mostMirrors, "Folds the particles into a kaleidoscope of this many wedges, each with a mirror down its middle.", Arity::number, {"off"}}}),
    {&l.dither, {"dither", "", 0, 0, "Adds fine noise that hides banding in smooth gradients."}},
    basic({&l.shutter, {"shutter", "°", 0, 360, "Motion blur, as the share of a frame's time for which the shutter is open: 180 is half of it. The window shows it while paused.", Arity::number, {"off"}}}),
    {&l.shutterSamples, {"shutter_samples", "", 2, 256, "How many sub-frames are averaged for motion blur. Each costs about as much as a frame."}, l.shutter > 0},
  };
}

std::vector<Property> propertiesOf(Camera& c) {
  static const Names kinds{"flat", "perspective"};
  const bool deep = hasPerspective(c);
  return {
    {Choice(c.kind, kinds), {"kind", "", 0, 0, "A perspective camera makes far things smaller, and can orbit and focus."}},
    {&c.zoom, {"zoom", "×", 0.05, 20, "Magnifies the stage about its centre. A perspective camera does that by moving closer."}},
    {&c.orbit, {"orbit", "°", -manyTurns, manyTurns, "Moves the camera to the right, around the vertical axis through the stage's centre."}, deep},
    {&c.tilt, {"tilt", "°", -85, 85, "Tilts the stage backwards, as if it were seen at an angle. Negative values look down from above."}},
    {&c.roll, {"roll", "°", -manyTurns, manyTurns, "Rotates the picture clockwise."}},
    {&c.fov, {"fov", "°", 1, 150, "The vertical field of view. A wider one brings the camera closer, and strengthens the perspective."}, deep},
    {&c.aperture, {"aperture", "px", 0, 2000, "The diameter of the lens. A wider one blurs more of what is out of focus.", Arity::number, {"all sharp"}}, deep},
    {&c.focus, {"focus", "px", -far, far, "How far the sharp plane lies behind the stage's centre."}, deep},
  };
}

std::vector<Property> propertiesOf(Light& l, bool lit) {
  return {
    {&l.at, {"at", "px", -far, far, "The light shines on smoke from this position, in parallel rays towards the stage's centre.", Arity::point}, lit},
    {&l.color, {"color", "", 0, 1, "The light's colour.", Arity::color}, lit},
    {&l.brightness, {"brightness", "×", 0, 8, "Multiplies the light's colour."}, lit},
    {&l.ambient, {"ambient", "", 0, 1, "The colour of the light that comes from all around, and fills the shadows.", Arity::color}, lit},
    {&l.shadow, {"shadow", "×", 0, 8, "How strongly smoke blocks the light. Low values let it shine deeper into a cloud."}, lit},
  };
}

std::vector<Property> propertiesOf(PointerScript& p) {
  return {
    {&p.path, {"path", "px", -far, far, "The pointer's position while the mouse is not controlling it.", Arity::vector}},
    {&p.pressed, {"pressed", "", 0, 1, "The pointer's button counts as pressed while this is 0.5 or more."}},
    {&p.clickPauses, {"click_pauses", "", 0, 0, "A click on the stage pauses and resumes."}},
    {&p.hideCursor, {"hide_cursor", "", 0, 0, "Hides the system's cursor, for scenes that draw their own."}},
  };
}

std::vector<Property> propertiesOf(Audio& a) {
  const bool plays = a.song != nullptr;
  return {
    withTextKind(TextKind::path, {&a.file, {"file", "", 0, 4096, "The song that signals follow. It sets the scene's length, and is the soundtrack of exported videos."}, false}),
    {&a.start, {"start", "s", 0, maxSeconds, "The time in the song at which the scene begins."}, plays},
    {&a.meter.tempo, {"tempo", "bpm", 0, 400, "A fixed tempo that replaces beat detection. 0 uses the detected beats."}, plays},
    {&a.meter.firstBeat, {"first_beat", "s", 0, maxSeconds, "With a fixed tempo, a time in the song at which a bar begins."}, plays && a.meter.tempo > 0},
    {&a.meter.scale, {"tempo_scale", "×", 0.125, 8, "Multiplies the tempo: 0.5 halves it, and 2 doubles it."}, plays},
  };
}

std::vector<Property> propertiesOf(Scene& s) {
  static const Names spaces{"light", "display"};
  return {
    {&s.description, {"description", "", 0, 1000, "A one-line description of the scene."}},
    basic({&s.size, {"size", "px", 1, 8192, "The stage's width and height.", Arity::vector}}),
    basic({&s.background, {"background", "", 0, 1, "The background colour. It may be transparent.", Arity::color}}),
    {Choice(s.space, spaces), {"space", "", 0, 0, "How colours are mixed. light adds them in linear HDR and tone maps the sum. display blends sRGB values directly."}},
    {&s.tickRate, {"tick_rate", "1/s", 1, 240, "The number of simulation steps (ticks) in a second."}},
    {&s.seed, {"seed", "", 0, 4294967295.0, "The seed for all of the scene's random numbers."}},
    {&s.poster, {"poster", "s", 0, maxSeconds, "The time that a still image shows by default."}},
    basic({&s.duration, {"duration", "s", 0.001, maxSeconds, "The length of a video and of the timeline. A song or a loop overrides it."}, !s.audio.song}),
    basic({&s.prewarm, {"prewarm", "s", 0, maxPrewarm, "How long the scene has already run at time 0."}}),
    {&s.loop, {"loop", "s", 0, maxDuration, "Makes the scene repeat seamlessly after this long. 0 turns looping off.", Arity::number, {"off"}}},
  };
}

/// A sub-emitter uses `at` only as the target of an assembly, or as the origin for distances.
bool hasOwnPlace(const Layer& l) {
  const auto measures = [](const Gradient* g) { return g->over == kernel::overDistance; };
  return !isChild(l) || assembles(l) || std::ranges::any_of(gradientsOf(l), measures);
}

std::vector<Property> propertiesOf(Emitter& e, const Layer& layer) {
  static const Names shapes{"point", "line", "box", "disc", "ring", "spiral", "image", "text", "sphere", "ball", "model"};
  static const Names upAxes{"auto", "x", "y", "z", "-x", "-y", "-z"};
  static const Names densities{"alpha", "brightness", "even", "motion"};
  static const Names colors{"own", "gray", "none"};
  static const Names aims{"fixed", "outward"};
  static const Names emissions{"stream", "rate", "bursts", "once"};
  static const Names triggers{"interval", "beat", "bar", "hit", "bass-hit", "mid-hit", "treble-hit"};
  const auto is = [&](auto... shape) { return ((e.shape == shape) || ...); };
  static const Names spawnEvents{"death", "collision", "life"};
  const bool child = !e.from.empty();
  const bool timed = !awaitsEvents(e);
  const bool flows = timed && (e.emission == Emission::stream || e.emission == Emission::rate);
  const bool bursts = timed && e.emission == Emission::bursts;
  return withTypeKeys(e.type, {
    basic(withTextKind(TextKind::layerName, {&e.from, {"from", "", 0, maxNameBytes, "The parent layer. Each new particle starts at the position of a particle in that layer."}})),
    basic({Choice(e.on, spawnEvents), {"on", "", 0, 0, "When a parent particle spawns children: when it dies, when it hits an obstacle, or throughout its life."}, child}),
    basic({Choice(e.shape, shapes), {"shape", "", 0, 0, "The shape in which particles spawn."}}),
    basic({&e.at, {"at", "px", -far, far, "The position of the shape's centre.", Arity::point}, hasOwnPlace(layer)}),
    basic(ofModel({&e.model, {"model", "", 0, 0, "The model or scan whose surface gives the particles their positions and colours."}, is(emitModel)})),
    basic({Choice(e.up, upAxes), {"up", "", 0, 0, "The model's axis that points up. auto guesses it from the file."}, is(emitModel)}),
    basic(orVideo({&e.image, {"image", "", 0, 0, "The image or video whose pixels give the particles their positions and colours."}, is(emitImage)})),
    keyOutOf(e.keyOut, is(emitImage)),
    basic({Choice(e.colors, colors), {"colors", "", 0, 0, "What particles keep of the image's or model's colours, which the layer's colour multiplies. gray keeps their brightness for a tint, and none leaves the layer's colour or gradient alone."}, is(emitImage, emitModel)}),
    basic({Choice(e.density, densities), {"density", "", 0, 0, "Which property of a pixel makes it emit more particles. even treats all visible pixels alike, and motion emits where a video changes."}, is(emitImage)}),
    basic({&e.text, {"text", "", 0, maxTextBytes, "The text from which particles spawn."}, is(emitText)}),
    basic({&e.size, {"size", "px", 0, far, "The size of the box, or of the area that an image, text or model is fitted into. Only a box uses z.", Arity::point}, is(emitBox, emitImage, emitText, emitModel)}),
    basic({&e.length, {"length", "px", 0, far, "The line's length."}, is(emitLine)}),
    basic({&e.radius, {"radius", "px", 0, far, "The radius of a disc, ring, spiral, sphere or ball."}, is(emitDisc, emitRing, emitSpiral, emitSphere, emitBall)}),
    basic({&e.depth, {"depth", "px", 0, far, "Gives a flat shape this much thickness along z."}, is3d(layer) && !is(emitSphere, emitBall, emitModel)}),
    {&e.thickness, {"thickness", "px", 0, far, "The width of a ring or line, or of a sphere's shell."}, is(emitRing, emitLine, emitSphere)},
    {&e.focus, {"focus", "", 0, 1, "Concentrates spawn positions towards the centre."}, is(emitDisc, emitSpiral, emitBall)},
    {&e.arms, {"arms", "", 1, 64, "The spiral's number of arms."}, is(emitSpiral)},
    {&e.twist, {"twist", "°", -3600, 3600, "How far an arm winds from the centre to the rim."}, is(emitSpiral)},
    {&e.armWidth, {"arm_width", "", 0, 2, "An arm's width, as a fraction of the distance between arms."}, is(emitSpiral)},
    {&e.rotation, {"rotation", "°", -manyTurns, manyTurns, "Rotates the shape clockwise."}, !is(emitPoint)},
    {&e.tilt, {"tilt", "°", -manyTurns, manyTurns, "Tilts the shape and its launch directions backwards, after the rotation. 90 lays a disc flat."}, is3d(layer)},
    {&e.turn, {"turn", "°", -manyTurns, manyTurns, "Turns the shape and its launch directions about the vertical axis, after the tilt."}, is3d(layer)},
    {&e.clumps, {"clumps", "", 0, 1e6, "Groups spawn positions into this many clusters within the shape. 0 turns clustering off."}, !is(emitPoint, emitImage, emitText, emitModel)},
    {&e.scatter, {"scatter", "px", 0, far, "Moves each spawn position at random by up to this distance."}},
    {Choice(e.aim, aims), {"aim", "", 0, 0, "What angle is measured from. fixed measures from the right, and outward from the direction away from the shape's centre."}},
    basic({&e.angle, {"angle", "°", -manyTurns, manyTurns, "The launch direction, measured clockwise, so -90 is up. A range gives a fan, or in 3D a cone."}}),
    basic({&e.speed, {"speed", "px/s", -1e5, 1e5, "The launch speed."}}),
    {&e.velocityX, {"velocity_x", "px/s", -1e5, 1e5, "Extra launch velocity to the right."}},
    {&e.velocityY, {"velocity_y", "px/s", -1e5, 1e5, "Extra launch velocity downwards."}},
    {&e.velocityZ, {"velocity_z", "px/s", -1e5, 1e5, "Extra launch velocity away from the viewer."}, is3d(layer)},
    {&e.inherit, {"inherit", "", -2, 2, "The fraction of the emitter's velocity, or of the parent particle's, that new particles inherit."}},
    {&e.inheritColor, {"inherit_color", "", 0, 1, "How strongly a parent particle's colour tints its children."}, child && !assembles(layer)},
    basic({Choice(e.emission, emissions), {"emission", "", 0, 0, "When particles spawn. stream spreads the whole count evenly over one lifetime, rate and bursts use the keys below, and once spawns all at the start."}, timed}),
    basic({&e.rate, {"rate", "1/s", 0, most, "Particles spawned each second, while the layer has room. In a sub-emitter, the rate is per parent particle."}, timed && e.emission == Emission::rate}),
    basic({&e.burst, {"burst", "", 1, most, "Particles spawned in each burst. In a sub-emitter, this is per parent particle, and also applies to each death or collision."}, bursts || !timed}),
    basic({Choice(e.trigger, triggers), {"trigger", "", 0, 0, "What triggers a burst: the interval, or a beat, bar or hit in the sound."}, bursts}),
    basic({&e.interval, {"interval", "s", 0.001, 3600, "The time between bursts. With a sound trigger, it is the minimum time."}, bursts}),
    {&e.wander, {"wander", "px", 0, far, "Each burst happens at a random position within a box of this size.", Arity::point}, bursts && !child},
    basic({&e.start, {"start", "s", 0, maxSeconds, "The time at which emission begins. The scene's prewarm counts towards it."}}),
    basic({&e.duration, {"duration", "s", 0, maxSeconds, "How long emission lasts. 0 means that it never stops.", Arity::number, {"for ever"}}}),
    {&e.flow, {"flow", "", 0, 1, "The fraction of scheduled particles that actually spawn. Animate it to turn emission up and down."}},
    {&e.prefill, {"prefill", "", 0, 0, "Starts with every particle already alive at its spawn position, and partway through its life."}, e.emission == Emission::stream && !child},
    {&e.smooth, {"smooth", "", 0, 0, "Spreads spawns over the length of each tick, and along the path of a moving emitter."}, flows},
  });
}

constexpr std::array<std::string_view, 4> releaseOrders{"none", "wipe", "radial", "noise"};

std::vector<Property> propertiesOf(Assembly& a, bool child) {
  const bool lands = a.order != releaseNone;
  return {
    {Choice(a.order, releaseOrders), {"order", "", 0, 0, "Makes particles fly in and land on the emitter's shape, in this order. After landing, they stay in place until `[layer.release]` lets them go."}},
    {&a.time, {"time", "s", 0, maxPhaseSeconds, "The time at which the last particle lands. It counts from the start of emission, or in a stream from each particle's spawn."}, lands},
    {&a.duration, {"duration", "s", 0, maxPhaseSeconds, "The time between the first landing and the last."}, lands},
    {&a.angle, {"angle", "°", -manyTurns, manyTurns, "The direction of a wipe."}, a.order == releaseWipe},
    {&a.jitter, {"jitter", "", 0, 1, "How much the order is randomised, which roughens the moving edge."}, lands},
    {&a.flight, {"flight", "s", 0, maxPhaseSeconds, "How long each particle flies. In a sub-emitter, the flight starts when the particle spawns instead."}, lands && !child},
    {&a.distance, {"distance", "px", 0, far, "How far from its landing position each particle starts."}, lands && !child},
    {&a.direction, {"direction", "°", -manyTurns, manyTurns, "The direction from the landing position to the start of the flight. 180 starts on the left."}, lands && !child},
    {&a.curve, {"curve", "", -10, 10, "Bends the flight path to one side."}, lands},
  };
}

std::vector<Property> propertiesOf(Flipbook& f, bool textured) {
  static const Names plays{"life", "rate", "random"};
  const bool flips = textured && f.columns * f.rows > 1;
  return {
    basic({&f.columns, {"columns", "", 1, 64, "The number of columns of cells in the texture."}, textured}),
    basic({&f.rows, {"rows", "", 1, 64, "The number of rows of cells in the texture."}, textured}),
    {&f.cells, {"cells", "", 0, 4096, "How many cells are used, counting row by row. 0 uses all of them."}, flips},
    {&f.padding, {"padding", "px", 0, 256, "The gap between cells, and around them."}, flips},
    basic({Choice(f.play, plays), {"play", "", 0, 0, "life plays the cells once over a particle's life, rate loops them at a fixed rate, and random picks one for each particle."}, flips}),
    basic({&f.rate, {"rate", "1/s", 0, 240, "The number of cells shown each second."}, flips && f.play == kernel::flipAtRate}),
  };
}

std::vector<Property> propertiesOf(Release& r, bool assembling, bool flat) {
  const bool holds = r.order != releaseNone;
  return {
    {Choice(r.order, releaseOrders), {"order", "", 0, 0, "Holds particles at their spawn positions, then releases them in this order. A particle's life starts at its release."}},
    {&r.start, {"start", "s", 0, maxPhaseSeconds, "The delay before the first particle is released. It counts from the spawn, or from the last landing of an assembly."}, holds},
    {&r.duration, {"duration", "s", 0, maxPhaseSeconds, "The time between the first release and the last."}, holds},
    {&r.angle, {"angle", "°", -manyTurns, manyTurns, "The direction of a wipe."}, r.order == releaseWipe},
    {&r.jitter, {"jitter", "", 0, 1, "How much the order is randomised, which roughens the moving edge."}, holds},
    {&r.solid, {"solid", "", 0, 0, "Draws held particles as the solid image or text, at any count and size. This requires emission = once."}, flat && (holds || assembling)},
  };
}

std::vector<Property> propertiesOf(Motion& m) {
  static const Names kinds{"free", "orbit", "spiral", "pinned"};
  static const Names orders{"accelerate-first", "move-first"};
  const bool turns = m.kind == moveOrbit || m.kind == moveSpiral;
  return {
    {Choice(m.kind, kinds), {"kind", "", 0, 0, "How particles move. free obeys forces and obstacles, orbit and spiral circle a centre, and pinned moves with the emitter."}},
    {Choice(m.order, orders), {"order", "", 0, 0, "Whether forces are applied before or after the position is updated in each tick."}, m.kind == moveFree},
    {&m.center, {"center", "px", -far, far, "The centre of the orbit or spiral.", Arity::point}, turns},
    {&m.angularSpeed, {"angular_speed", "°/s", -36000, 36000, "How fast particles circle the centre, clockwise."}, turns},
    {&m.startRadius, {"start_radius", "px", -far, far, "The spiral's radius when a particle spawns. The particle starts at the emitter's angle."}, m.kind == moveSpiral},
    {&m.endRadius, {"end_radius", "px", -far, far, "The spiral's radius at the end of a particle's life."}, m.kind == moveSpiral},
    {&m.wrap, {"wrap", "", 0, 0, "Particles that leave one edge of the stage come back at the opposite edge."}},
    {&m.snap, {"snap", "", 0, 0, "Truncates positions to whole pixels at every tick."}},
    {&m.interpolate, {"interpolate", "", 0, 0, "Smooths the motion in frames that fall between ticks."}},
    {&m.oncePerFrame, {"once_per_frame", "", 0, 0, "Runs at most one tick in each frame, so the motion slows down when the frame rate drops."}},
    {&m.hitsOverlays, {"hits_overlays", "", 0, 0, "Particles hit the overlays that are obstacles. Turn it off for a layer that passes behind or in front of them."}, m.kind == moveFree},
  };
}

std::vector<Property> propertiesOf(Death& d) {
  return {
    {&d.age, {"age", "", 0, 0, "Particles die at the end of their life."}},
    {&d.floor, {"floor", "px", -far, Death::noFloor, "Particles die when their y is greater than this. The default is too far away to matter.", Arity::number, {"no floor", Death::noFloor}}},
    {&d.outside, {"outside", "", 0, 0, "Particles die on leaving the stage."}},
    {&d.margin, {"margin", "px", 0, far, "How far outside the stage particles may go before they die."}, d.outside},
    {&d.collision, {"collision", "", 0, 0, "Particles die on hitting an obstacle."}},
  };
}

std::vector<Property> propertiesOf(Layer& l) {
  static const Names rebirths{"cycle", "death", "never", "paced"};
  static const Names aligns{"none", "launch", "velocity"};
  static const Names shapes{"point", "square", "disc", "ring", "crosshair", "glow", "image", "ribbon"};
  static const Names blends{"add", "alpha", "premultiplied", "replace", "smoke"};
  const bool sprite = l.shape != shapePoint;
  const bool turns = l.shape == shapeSquare || l.shape == shapeCrosshair || l.shape == shapeImage;
  const bool stretches = l.shape == shapeSquare || l.shape == shapeDisc || l.shape == shapeGlow || l.shape == shapeImage;
  return {
    basic({&l.name, {"name", "", 1, maxNameBytes, "The layer's name in --set, dump and the panel. It also seeds the layer's random numbers."}}),
    {&l.muted, {"muted", "", 0, 0, "Turns the layer off."}},
    basic({&l.count, {"count", "", 0, most, "The maximum number of particles in the layer."}}),
    basic({&l.dimensions, {"dimensions", "", 2, 3, "3 gives the particles a depth, z, which points away from the viewer."}}),
    {&l.referenceCount, {"reference_count", "", 0, most, "The count at which each particle adds its full colour. At other counts, the total light stays the same. 0 uses the layer's count, up to 50k."}, !blendsInOrder(l)},
    {&l.fixedCount, {"fixed_count", "", 0, 0, "Keeps this layer's count unchanged when the scene's total count is changed."}},
    basic({&l.life, {"life", "s", 0, 120, "How long a particle lives."}}),
    {Choice(l.rebirth, rebirths), {"rebirth", "", 0, 0, "When a dead particle respawns. cycle waits for its turn in the emission schedule, which allows loops and fast seeking. death respawns it at once. paced does too, but keeps the total to the emitter's rate. never leaves it dead."}, !isChild(l)},
    basic({Choice(l.shape, shapes), {"shape", "", 0, 0, "How each particle is drawn. A point is one output pixel, and a ribbon joins particles in the order that they spawned."}}),
    basic({Choice(l.blend, blends), {"blend", "", 0, 0, "How particles blend with what is under them. premultiplied expects colours that are already multiplied by their alpha. smoke is lit, casts shadows and hides what is behind it."}}),
    basic({&l.texture, {"texture", "", 0, 0, "The image that is drawn for each particle when the shape is image."}, l.shape == shapeImage}),
    basic({&l.color, {"color", "", 0, 1, "The particle's colour. It also tints images.", Arity::color}}),
    basic({&l.opacity, {"opacity", "", 0, 1, "Multiplies the colour's alpha."}}),
    basic({&l.brightness, {"brightness", "×", 0, 1000, "Multiplies the light that the layer adds, or that its smoke reflects."}, !blendsInOrder(l)}),
    basic({&l.density, {"density", "px²", 0, 10000, "How much of the view a particle of smoke blocks, at the reference count. High values look solid."}, isSmoke(l)}),
    basic({&l.size, {"size", "px", 0, 4096, "A sprite's full width, or an image's longer side."}, sprite}),
    {&l.scale, {"scale", "×", 0, 16, "Multiplies the size by a factor that each particle keeps for its whole life."}, sprite},
    {&l.rotation, {"rotation", "°", -manyTurns, manyTurns, "Rotates a sprite clockwise."}, turns},
    {Choice(l.align, aligns), {"align", "", 0, 0, "Measures the rotation from the launch direction, or from the current direction of travel."}, turns},
    basic({&l.stretch, {"stretch", "s", 0, 2, "Stretches a sprite along its velocity, by the distance that it travels in this time. The limit is 400 px."}, stretches}),
    basic({&l.taper, {"taper", "", 0, 1, "Narrows a stretched sprite towards its tail."}, stretches && l.stretch != Track()}),
    basic({&l.softness, {"softness", "", 0, 1, "Fades a ribbon towards its edges."}, isRibbon(l)}),
    {&l.trails, {"trails", "", 0, 0, "Whether the layer leaves trails."}},
    {&l.thickness, {"thickness", "px", 0, 1024, "The line width of a ring or crosshair."}, l.shape == shapeRing || l.shape == shapeCrosshair},
    {&l.samples, {"samples", "", 1, 64, "How many points are drawn along a particle's path in each tick. They also fill its blur, or its puff of smoke."}, !sprite || isSmoke(l)},
  };
}

std::vector<Property> propertiesOf(Obstacle& o) {
  const bool tilts = o.kind == hitLine || o.kind == hitBox || o.kind == hitPlane;
  Artwork& a = o.artwork;
  std::vector<Property> properties = withTypeKeys(a.type, {
    {&o.name, {"name", "", 1, maxNameBytes, "The obstacle's name in --set and in the panel. The default is its kind."}},
    {&o.muted, {"muted", "", 0, 0, "Turns the obstacle off."}},
    {&a.image, {"image", "", 0, 0, "The image whose opaque pixels are solid."}, o.kind == hitImage},
    keyOutOf(a.keyOut, o.kind == hitImage),
    {&a.text, {"text", "", 0, maxTextBytes, "The text whose letters are solid."}, o.kind == hitText},
    {&o.at, {"at", "px", -far, far, "The position of the obstacle's centre.", Arity::point}, o.kind != hitWalls},
    {&o.radius, {"radius", "px", 0, far, "The radius of a circle or sphere."}, o.kind == hitCircle || o.kind == hitSphere},
    {&o.length, {"length", "px", 0, far, "A line's length."}, o.kind == hitLine},
    {&o.size, {"size", "px", 0, far, "A box's width and height, or those of the area that an image or text is fitted into. A box with no z reaches through all depths.", Arity::point}, o.kind == hitBox || isPicture(o)},
    {&o.rotation, {"rotation", "°", -manyTurns, manyTurns, "Rotates the obstacle clockwise."}, tilts || isPicture(o)},
    {&o.tilt, {"tilt", "°", -manyTurns, manyTurns, "In 3D, tilts a line, box or plane backwards, after the rotation.", Arity::number, {}, Depth::only}, tilts},
    {&o.turn, {"turn", "°", -manyTurns, manyTurns, "In 3D, turns it about the vertical axis, after the tilt.", Arity::number, {}, Depth::only}, tilts},
    {&o.inside, {"inside", "", 0, 0, "Keeps particles inside the image or text, and not out of it."}, isPicture(o)},
  });
  append(properties, contactPropertiesOf(o.bounce, o.friction, true));
  return properties;
}

// clang-format on

}  // namespace

std::vector<Section> sectionsOf(Scene& scene) {
  return {{"", propertiesOf(scene)},
          {"trails", propertiesOf(scene.trails)},
          {"look", propertiesOf(scene.look)},
          {"camera", propertiesOf(scene.camera)},
          {"light", propertiesOf(scene.light, std::ranges::any_of(scene.layers, isSmoke))},
          {"pointer", propertiesOf(scene.pointer)},
          {"audio", propertiesOf(scene.audio)},
          {"backdrop", propertiesOf(scene.backdrop)},
          {"show", propertiesOf(scene.show, scene)}};
}

std::vector<Section> sectionsOf(Layer& layer) {
  return {{"", propertiesOf(layer)},
          {"emitter", propertiesOf(layer.emitter, layer)},
          {"assemble", propertiesOf(layer.assemble, isChild(layer))},
          {"release", propertiesOf(layer.release, assembles(layer), !is3d(layer))},
          {"motion", propertiesOf(layer.motion)},
          {"death", propertiesOf(layer.death)},
          {"flipbook", propertiesOf(layer.flipbook, layer.shape == shapeImage)},
          {"surface", propertiesOf(layer.surface, isLiquid(layer))},
          parametersOf(layer)};
}

std::vector<Section> sectionsOf(Obstacle& obstacle) { return {{"", propertiesOf(obstacle)}}; }

std::vector<Section> sectionsOf(Overlay& overlay) { return {{"", propertiesOf(overlay)}}; }

bool emitterMoves(Layer layer) {
  Emitter& e = layer.emitter;
  e.flow = e.wander = e.inherit = e.inheritColor = Track();  // These are read only at spawn time.
  return e.at.anchor == Anchor::pointer ||
         std::ranges::any_of(propertiesOf(e, layer), [](const Property& property) {
           return std::ranges::any_of(tracksOf(property.member), &Track::animated);
         });
}

std::span<const Kind> obstacleKinds() {
  static constexpr std::array<Kind, 8> kinds{
      {{"walls", "The four edges of the stage."},
       {"line", "A thin segment, solid from both sides."},
       {"circle", "A solid disc."},
       {"box", "A solid rectangle, or in 3D a block."},
       {"image", "The opaque parts of an image. It is not drawn."},
       {"text", "The letters of a text. They are not drawn."},
       {"plane", "An endless floor, which is solid below."},
       {"sphere", "A solid ball. In a 2D layer it is a circle."}}};
  return kinds;
}

Obstacle makeObstacle(int kind) {
  Obstacle obstacle;
  obstacle.kind = static_cast<kernel::ObstacleKind>(kind);
  obstacle.name = obstacleKinds()[kind].name;
  obstacle.size = isPicture(obstacle) ? Track(600, 240) : obstacle.size;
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

Overlay defaultsFor(const Overlay& /*overlay*/) { return {}; }

Obstacle defaultsFor(const Obstacle& obstacle) { return makeObstacle(obstacle.kind); }

}  // namespace spindrift
