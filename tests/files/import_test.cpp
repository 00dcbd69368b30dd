// .pex and .plist effects, on fixtures that are built here.

#include <plist/plist.h>

#include <glm/geometric.hpp>
#include <map>
#include <numbers>
#include <random>

#include "import/open.hpp"
#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

using Fields = std::map<std::string, double>;
using Vector = glm::dvec2;

Fields with(Fields properties, const Fields& more) {
  for (const auto& [key, value] : more) {
    properties[key] = value;
  }
  return properties;
}

const Fields spray{{"maxParticles", 4000},
                   {"duration", -1},
                   {"particleLifespan", 1.2},
                   {"particleLifespanVariance", 0.5},
                   {"angle", 70},
                   {"angleVariance", 30},
                   {"speed", 120},
                   {"speedVariance", -40},
                   {"gravityx", 60},
                   {"gravityy", -50},
                   {"radialAcceleration", 30},
                   {"radialAccelVariance", 20},
                   {"tangentialAcceleration", 50},
                   {"sourcePositionVariancex", 25},
                   {"sourcePositionVariancey", 5},
                   {"startParticleSize", 12},
                   {"finishParticleSize", 4}};

std::string plistOf(const Fields& properties, const std::string& more = "") {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n";
  for (const auto& [key, value] : properties) {
    text += fmt::format("<key>{}</key><real>{}</real>\n", key, value);
  }
  return text + more + "</dict></plist>";
}

/// Steps the format's equations as a game engine does, with y up.
class ReferenceRuntime {
 public:
  explicit ReferenceRuntime(Fields properties)
      : f_(std::move(properties)),
        circles_(f_["emitterType"] == 1),
        gravity_(f_["gravityx"], f_["gravityy"]) {}

  std::vector<Vector> positionsAfter(int frames) {
    const double most = f_["maxParticles"];
    for (double due = 0; frames > 0; --frames) {
      due = std::min(due + most / f_["particleLifespan"] * dt, most);
      for (; due >= 1 && static_cast<double>(pool_.size()) < most; --due) {
        pool_.push_back(born());
      }
      std::erase_if(
          pool_, [](RuntimeParticle& particle) { return (particle.age += dt) >= particle.life; });
      std::for_each(pool_.begin(), pool_.end(),
                    [this](RuntimeParticle& particle) { move(particle); });
    }
    std::vector<Vector> positions(pool_.size());
    std::transform(pool_.begin(), pool_.end(), positions.begin(),
                   [](const RuntimeParticle& particle) { return particle.p; });
    return positions;
  }

 private:
  static constexpr double dt = 1.0 / 60;
  static constexpr double radian = std::numbers::pi / 180;

  struct RuntimeParticle {
    Vector p, v;
    double age, life, radial, tangential, angle, turning, from, to;
  };

  double drawn(const std::string& key, const std::string& variance = "") {
    return f_[key] + f_[variance.empty() ? key + "Variance" : variance] *
                         std::uniform_real_distribution(-1.0, 1.0)(random_);
  }

  RuntimeParticle born() {
    RuntimeParticle particle{
        {drawn("x", "sourcePositionVariancex"), drawn("y", "sourcePositionVariancey")},
        {},
        0,
        0,
        drawn("radialAcceleration", "radialAccelVariance"),
        drawn("tangentialAcceleration", "tangentialAccelVariance"),
        drawn("angle") * radian,
        drawn("rotatePerSecond") * radian,
        drawn("maxRadius"),
        drawn("minRadius")};
    particle.v = Vector(std::cos(particle.angle), std::sin(particle.angle)) * drawn("speed");
    particle.life = drawn("particleLifespan");
    return particle;
  }

  void move(RuntimeParticle& m) {
    if (circles_) {
      m.angle += m.turning * dt;
      m.p = -std::lerp(m.from, m.to, m.age / m.life) * Vector(std::cos(m.angle), std::sin(m.angle));
      return;
    }
    const Vector r = glm::normalize(m.p);
    m.v += (gravity_ + m.radial * r + m.tangential * Vector(-r.y, r.x)) * dt;
    m.p += m.v * dt;
  }

  Fields f_;
  bool circles_;
  Vector gravity_;
  std::vector<RuntimeParticle> pool_;
  std::mt19937 random_;
};

struct Import : testing::Test {
  Sandbox box;

  OpenedScene open(const std::string& name, const std::string& bytes,
                   std::optional<YAxis> axis = {}) {
    box.write(name, bytes);
    return openScene((box / name).string(), axis);
  }

  static std::vector<Particle> relativeToEmitter(const Scene& scene, std::int64_t tick) {
    std::vector<Particle> particles = Play("cpu", scene, Size{8, 8}).living(tick);
    for (Particle& p : particles) {
      p.position -= glm::vec2(scene.layers[0].emitter.at.offset.value);
    }
    return particles;
  }

  static double meanY(const OpenedScene& opened) {
    return summarise(each(relativeToEmitter(opened.scene, 60),
                          [](const Particle& p) { return p.position.y; }))
        .mean;
  }
};

TEST_F(Import, AgreesWithTheFormatsEquationsInTheSteadyState) {
  const Fields ring = with(spray, {{"emitterType", 1},
                                   {"maxRadius", 40},
                                   {"maxRadiusVariance", 10},
                                   {"minRadius", 150},
                                   {"rotatePerSecond", 100},
                                   {"rotatePerSecondVariance", 30}});
  for (const Fields& properties :
       {spray, ring, with(spray, {{"particleLifespan", 0}, {"particleLifespanVariance", 1.5}})}) {
    const std::vector<Particle> actual =
        relativeToEmitter(open("a.plist", plistOf(properties)).scene, 400);
    const std::vector<Vector> expected = ReferenceRuntime(properties).positionsAfter(400);
    EXPECT_NEAR(actual.size(), expected.size(), 0.05 * 4000);
    for (const int axis : {0, 1}) {
      std::vector<double> values(expected.size());
      std::transform(expected.begin(), expected.end(), values.begin(),
                     [&](Vector p) { return axis == 0 ? p.x : -p.y; });
      const Summary theirs = summarise(values);
      const Summary ours =
          summarise(each(actual, [&](const Particle& p) { return p.position[axis]; }));
      EXPECT_NEAR(ours.mean, theirs.mean, 0.05 * std::hypot(theirs.mean, theirs.deviation));
      EXPECT_NEAR(ours.deviation, theirs.deviation, 0.05 * theirs.deviation);
    }
  }
}

TEST_F(Import, HasAsManyAliveAsTheRuntimeFromTheStart) {
  for (const auto& [life, variance] : {std::pair(0.5, 2.0), {1.0, 1.0}, {1.2, 0.5}, {1.0, 0.0}}) {
    const Fields properties =
        with(spray, {{"particleLifespan", life}, {"particleLifespanVariance", variance}});
    const Scene scene = open("a.plist", plistOf(properties)).scene;
    for (const int tick : {12, 40, 60, 90, 300}) {
      const auto expected =
          static_cast<double>(ReferenceRuntime(properties).positionsAfter(tick + 1).size());
      EXPECT_NEAR(relativeToEmitter(scene, tick).size(), expected, 0.05 * expected)
          << life << " " << variance << " " << tick;
    }
  }
}

TEST_F(Import, HonoursTheRateOfCocosCreatorAlone) {
  const Fields properties = with(spray, {{"emissionRate", 100}});
  EXPECT_NEAR(relativeToEmitter(open("a.plist", plistOf(properties)).scene, 300).size(), 4000, 100);
  for (const std::string key : {"textureUuid", "spriteFrameUuid"}) {
    const Scene scene =
        open("a.plist", plistOf(properties, "<key>" + key + "</key><string>0</string>")).scene;
    EXPECT_NEAR(relativeToEmitter(scene, 300).size(), 120, 5);
  }
}

TEST_F(Import, TakesAPremultipliedTexturesAlphaTwiceAsCocos2dXDoes) {
  box.run("convert -size 8x8 'xc:#ffffff80' PNG32:half.png");
  const auto levelWith = [&](int source, const std::string& more = "") {
    const Scene scene =
        open("a.plist", plistOf({{"maxParticles", 1},
                                 {"particleLifespan", 2},
                                 {"startParticleSize", 32},
                                 {"finishParticleSize", 32},
                                 {"finishColorRed", 1},
                                 {"finishColorAlpha", 1},
                                 {"blendFuncSource", source},
                                 {"blendFuncDestination", 1}},
                                "<key>textureFileName</key><string>half.png</string>" + more))
            .scene;
    const Image picture = Play("cpu", scene).frame(10);
    return pixelAt(picture, picture.size.width / 2, picture.size.height / 2)[0];
  };
  EXPECT_NEAR(levelWith(770), 64, 1);
  EXPECT_NEAR(levelWith(1), 128, 1);
  EXPECT_NEAR(levelWith(770, "<key>textureUuid</key><string>0</string>"), 128, 1);
}

TEST_F(Import, PrefersTheNamedTextureAndSaysWhenTheEmbeddedOneDiffers) {
  box.run(
      "convert -size 4x4 xc:red red.png; convert -size 4x4 xc:blue blue.png; echo junk >junk.png");
  const auto opened = [&](const std::string& named, const std::string& embedded) {
    return open("a.plist",
                plistOf(spray, "<key>textureFileName</key><string>" + named +
                                   "</string><key>textureImageData</key><string>" +
                                   box.run("gzip -c " + embedded + " | base64") + "</string>"));
  };
  for (const auto& [named, embedded, warning] : std::vector<std::array<std::string, 3>>{
           {"red.png", "blue.png", "differs"},
           {"red.png", "junk.png", "named file is used"},
           {"junk.png", "red.png", "embedded texture is used"}}) {
    const OpenedScene effect = opened(named, embedded);
    EXPECT_EQ(pixelAt(*effect.scene.layers[0].texture.image, 0, 0)[0], 255);
    EXPECT_THAT(effect.warnings, testing::ElementsAre(HasSubstr(warning)));
  }
  EXPECT_THAT(opened("red.png", "red.png").warnings, testing::IsEmpty());
}

TEST_F(Import, ReadsJsonAndNamedBlendFactorsAsThePlist) {
  const Scene clean =
      open("a.plist",
           plistOf(with(spray, {{"blendFuncSource", 770}, {"blendFuncDestination", 771}})))
          .scene;
  std::string json = "\xef\xbb\xbf {";
  for (const auto& [key, value] : spray) {
    json += fmt::format("\"{}\": {},\n", key, value);
  }
  for (const char* blend : {R"(770, "blendFuncDestination": "771")",
                            R"("SOURCE_ALPHA", "blendFuncDestination": "GL_ONE_MINUS_SRC_ALPHA")",
                            R"("sourceAlpha", "blendFuncDestination": "oneMinusSourceAlpha")"}) {
    EXPECT_TRUE(open("effect", json + "\"blendFuncSource\": " + blend + "}").scene == clean)
        << blend;
  }
  EXPECT_THAT(refusalOf([&] { open("a.json", json); }), HasSubstr("cut short"));
  EXPECT_THAT(refusalOf([&] { open("a.json", "// mine\n{\"maxParticles\": null}"); }),
              HasSubstr("expected a number"));
}

TEST_F(Import, TurnsSpritesToTheirDirectionIfAsked) {
  box.run("convert -size 16x16 xc:none -fill white -draw 'rectangle 12,6 15,9' tip.png");
  for (const int angle : {0, 90, 225}) {
    Scene scene = open("a.plist", plistOf({{"maxParticles", 1},
                                           {"particleLifespan", 1},
                                           {"startParticleSize", 32},
                                           {"finishParticleSize", 32},
                                           {"angle", angle},
                                           {"speed", 1},
                                           {"rotationIsDir", 1},
                                           {"rotationStart", 70},
                                           {"rotationEnd", 70}},
                                          "<key>textureFileName</key><string>tip.png</string>"))
                      .scene;
    const glm::ivec2 tip =
        glm::dvec2(scene.layers[0].emitter.at.offset.value) + directionOf(-angle) * 12.0;
    const Image picture = Play("cpu", scene).frame(0);
    EXPECT_GT(pixelAt(picture, tip.x, tip.y)[0], 200) << angle;
    EXPECT_LE(meanDifference(Play("gpu", scene).frame(0), picture), 0.01);
  }
}

TEST_F(Import, AnyEndlessEffectLoopsWithItsOwnNumberOfParticles) {
  const Fields smoke = with(spray, {{"maxParticles", 200},
                                    {"blendFuncDestination", 771},
                                    {"startParticleSize", 60},
                                    {"startColorVarianceGreen", 1},
                                    {"finishColorAlpha", 1}});
  for (const Fields& properties :
       {smoke, with(smoke, {{"particleLifespan", 5}}), with(smoke, {{"particleLifespan", 0}}),
        with(smoke, {{"particleLifespanVariance", 4}, {"blendFuncDestination", 1}})}) {
    box.write("a.plist", plistOf(properties));
    box.run("spindrift render a.plist --loop 2 --size 96x96 --frames 0-240 -o f/%d.png");
    EXPECT_FALSE(isBlank(box.image("f/7.png")));
    for (const char* later : {"f/127.png", "f/240.png"}) {
      EXPECT_LT(
          meanDifference(box.image(later), box.image(later[2] == '1' ? "f/7.png" : "f/0.png")),
          0.05);
    }
    EXPECT_NEAR(std::stod(box.run("spindrift dump a.plist --loop 2 --at 1 | wc -l")), 200, 25);
  }
}

TEST_F(Import, SaysWhichWayItAssumedAndTheWindowFlipsIt) {
  box.write(
      "snow.pex",
      R"(<particleEmitterConfig><maxParticles value="50"/><particleLifeSpan value="2"/><angle value="270"/>
<speed value="100"/><startParticleSize value="8"/></particleEmitterConfig>)");
  const std::string path = (box / "snow.pex").string();
  EXPECT_THAT(openScene(path).warnings, testing::Contains(HasSubstr("down is assumed")));
  EXPECT_THAT(openScene(path, YAxis::down).warnings,
              testing::Not(testing::Contains(HasSubstr("assumed"))));
  Workbench bench("");
  bench.drop(path);
  bench.document().edit(changed(bench.scene(), {"seed=5"}));
  bench.idle();
  for (const YAxis axis : {YAxis::up, YAxis::down}) {
    bench.click("Flip upside down");
    EXPECT_TRUE(bench.scene() == changed(openScene(path, axis).scene, {"seed=5"}));
  }
}

TEST_F(Import, KnowsWhichWayIsUp) {
  const std::string pex =
      R"(<particleEmitterConfig><maxParticles value="50"/><particleLifeSpan value="2"/><angle value="90"/>
<speed value="100"/><startParticleSize value="8"/>)";
  const std::string end = "</particleEmitterConfig>";
  EXPECT_GT(meanY(open("a.pex", pex + end)), 20);
  EXPECT_LT(meanY(open("a.pex", pex + "<yCoordFlipped value=\"1\"/>" + end)), -20);
  EXPECT_LT(meanY(open("a.pex", pex + end, YAxis::up)), -20);
  EXPECT_LT(meanY(open("a.plist", plistOf(spray))), -20);
  EXPECT_GT(meanY(open("a.plist", plistOf(with(spray, {{"yCoordFlipped", -1}})))), 20);
}

TEST_F(Import, FramesABurstForItsWholeLife) {
  const Scene scene = open("a.plist", plistOf(with(spray, {{"duration", 0.01},
                                                           {"particleLifespan", 0},
                                                           {"particleLifespanVariance", 1},
                                                           {"speed", 900},
                                                           {"finishColorAlpha", 1},
                                                           {"finishColorRed", 1}})))
                          .scene;
  EXPECT_NEAR(scene.duration, 1.05, 0.01);
  Play play("cpu", scene, Size{8, 8});
  EXPECT_NEAR(play.living(0).size(), 2000, 120);
  for (const int tick : {0, 20, 45}) {
    EXPECT_GT(summarise(each(play.living(tick),
                             [&](const Particle& p) {
                               return p.position.x > 0 && p.position.y > 0 &&
                                      p.position.x < scene.size.x && p.position.y < scene.size.y;
                             }))
                  .mean,
              0.98);
  }
  EXPECT_TRUE(play.living(62).empty());
}

TEST_F(Import, ReadsTexturesBesideItAndEmbedded) {
  box.run(
      "ffmpeg -v error -f lavfi -i color=0x4080c0:s=8x4,format=rgb24 -frames:v 1 Dot.png -frames:v "
      "1 dot.tiff");
  const auto embedding = [&](const char* file) {
    return "<key>textureImageData</key><string>" +
           box.run(fmt::format("gzip -c {} | base64", file)) + "</string>";
  };
  for (const std::string& texture :
       {std::string("<key>textureFileName</key><string>art\\dot.PNG</string>"),
        embedding("Dot.png"), embedding("dot.tiff")}) {
    const OpenedScene opened = open("a.plist", plistOf(spray, texture));
    EXPECT_THAT(opened.warnings, testing::IsEmpty());
    ASSERT_TRUE(opened.scene.layers[0].texture.image);
    EXPECT_EQ(pixelAt(*opened.scene.layers[0].texture.image, 4, 7),
              pixelAt(box.image("Dot.png"), 0, 0));
  }
  box.run(R"(spindrift convert a.plist -o out/a.toml
spindrift render a.plist --at 1 -o imported.png
spindrift render out/a.toml --at 1 -o converted.png
spindrift compare a.plist --count 300 --ticks 20)");
  box.expectSamePictures("imported.png", "converted.png");
  EXPECT_THAT(box.list("out"), testing::ElementsAre("a.png", "a.toml"));
}

TEST_F(Import, ABinaryPlistReadsAsItsXmlDoes) {
  const std::string xml = plistOf(spray);
  plist_t tree = nullptr;
  char* bytes = nullptr;
  std::uint32_t length = 0;
  plist_from_xml(xml.data(), xml.size(), &tree);
  plist_to_bin(tree, &bytes, &length);
  const std::string binary(bytes, length);
  std::free(bytes);
  plist_free(tree);
  EXPECT_TRUE(open("b.plist", binary).scene == open("a.plist", xml).scene);
  EXPECT_THAT(refusalOf([&] { open("b.plist", binary.substr(0, 200)); }), HasSubstr("cut short"));
  // Asked for a key with a NUL in it, libplist aborts. It counts as any other unknown key.
  std::string damaged = binary;
  damaged[damaged.find("gravityx") + 3] = '\0';
  const std::string misspelt = std::string(xml).replace(xml.find("gravityx"), 8, "gra");
  EXPECT_TRUE(open("b.plist", damaged).scene == open("a.plist", misspelt).scene);
}

TEST_F(Import, ByteOrderMarksCrlfAndDecimalCommasChangeNothing) {
  const Scene clean = open("a.plist", plistOf(spray)).scene;
  box.run(R"(sed 's/$/\r/; s/\(<real>[0-9]*\)\./\1,/; 1s/^/\xef\xbb\xbf/' a.plist >b.plist)");
  ASSERT_THAT(box.read("b.plist"), HasSubstr("<real>1,2</real>\r"));
  EXPECT_TRUE(openScene((box / "b.plist").string()).scene == clean);
}

TEST_F(Import, ReadsOtherEncodingsAndValuesThatAreAnElementsText) {
  box.run(R"(convert -size 2x2 xc:red 火.png
echo '{"maxParticles": 7, "textureFileName": "火.png"}' | iconv -t UTF-16 >a.json
echo '<?xml version="1.0" encoding="GBK"?><particleEmitterConfig><texture name="火.png"/>
<maxParticles>7</maxParticles></particleEmitterConfig>' | iconv -t GBK >a.pex)");
  for (const char* name : {"a.json", "a.pex"}) {
    const Layer layer = openScene((box / name).string()).scene.layers.at(0);
    EXPECT_EQ(layer.count, 7) << name;
    EXPECT_TRUE(layer.texture.image) << name;
  }
}

TEST_F(Import, MapsBlendsAndWarnsOfWhatItCannotCarry) {
  const auto blending = [&](int source, int destination) {
    return open(
        "a.plist",
        plistOf(with(spray, {{"blendFuncSource", source}, {"blendFuncDestination", destination}})));
  };
  EXPECT_EQ(blending(770, 772).scene.layers[0].blend, kernel::blendAdd);
  EXPECT_EQ(blending(1, 771).scene.layers[0].blend, kernel::blendAlpha);
  EXPECT_THAT(blending(770, 771).warnings, testing::ElementsAre(HasSubstr("soft dot")));
  EXPECT_THAT(blending(775, 1).warnings, testing::Contains(HasSubstr("775/1")));
  EXPECT_THAT(open("a.plist", plistOf(with(spray, {{"duration", 4000}}))).warnings,
              testing::Contains(HasSubstr("duration is cut")));
}

TEST_F(Import, RefusesFilesThatAreNotEffects) {
  const auto refusal = [&](const std::string& bytes) {
    return refusalOf([&] { open("a.plist", bytes); });
  };
  EXPECT_THAT(refusal(plistOf({{"frames", 1}})), HasSubstr("no maxParticles"));
  EXPECT_THAT(refusal(plistOf(spray).substr(0, 400)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(""), HasSubstr("no effect"));
  EXPECT_THAT(refusal(plistOf(spray, "<key>speed</key><string>fast</string>")),
              HasSubstr("speed: expected a number"));
  const std::string bomb = box.run("head -c 70M /dev/zero | gzip -1 | base64");
  EXPECT_THAT(refusal(plistOf(spray, "<key>textureImageData</key><string>" + bomb + "</string>")),
              HasSubstr("unpacks past the limit"));
}

}  // namespace
}  // namespace spindrift::test
