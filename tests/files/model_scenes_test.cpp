// Models as emitters: opening, swapping, saving and packing them, and the z of scene files.

#include <glm/common.hpp>

#include "import/open.hpp"
#include "import/own_models.hpp"
#include "scene/writer.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

/// A tetrahedron with legs of 1, 2 and 4 along x, y and z.
constexpr const char* cornerObj =
    "mtllib paint/red.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 "
    "3\nf 2 3 4\n";

struct ModelScenes : testing::Test {
  Sandbox box;

  ModelScenes() {
    box.write("art/corner.obj", cornerObj);
    box.write("art/paint/red.mtl", "newmtl red\nKd 1 0 0\n");
    box.write("s.toml", R"([[layer]]
dimensions = 3
count = 20000
emitter = { shape = "model", model = "art/corner.obj", at = [0, 0], size = [400, 400], emission = "once" })");
  }
};

TEST_F(ModelScenes, AModelStandsUprightInItsBoxAndIsNotMirrored) {
  // The centroid of the surface lies towards the corner from which the three legs start.
  for (const auto& [up, half, corner] :
       {std::tuple("auto", glm::vec3(50, 100, 200), glm::vec3(-1, 1, 1)),
        {"z", {50, 200, 100}, {-1, 1, -1}},
        {"-y", {50, 100, 200}, {-1, -1, -1}},
        {"x", {100, 50, 200}, {1, 1, 1}}}) {
    glm::vec3 most{};
    glm::vec3 sum{};
    for (const Particle& p :
         Play("cpu", changed(readScene(box / "s.toml"),
                             {fmt::format("layer.particles.emitter.up={}", up)}))
             .living(0)) {
      most = glm::max(most, glm::abs(glm::vec3(p.position, p.z)));
      sum += glm::vec3(p.position, p.z);
    }
    EXPECT_EQ(glm::round(most / 10.0F) * 10.0F, half) << up;
    EXPECT_EQ(glm::sign(sum), corner) << up;
  }
}

TEST_F(ModelScenes, AModelOpensLitAndSwapsIntoAScene) {
  box.run(R"(small="--backend cpu --size 160x90 --count 50k"
spindrift render art/corner.obj $small -o opened.png
spindrift render statue --model art/corner.obj $small -o swapped.png)");
  box.expectSamePictures("opened.png", "swapped.png");
  const Image opened = box.image("opened.png");
  int red = 0;
  for (std::size_t at = 0; at < opened.bytes.size(); at += 4) {
    red += opened.bytes[at] > 60 + 2 * opened.bytes[at + 2] ? 1 : 0;
  }
  EXPECT_GT(red, 200);
  EXPECT_THAT(box.attempt("spindrift render galaxy --model art/corner.obj -o a.png").err,
              HasSubstr("try the scene 'statue'"));
  EXPECT_THAT(box.attempt("spindrift render statue --model opened.png -o a.png").err,
              HasSubstr("not a model"));
  EXPECT_THAT(box.attempt("spindrift render dissolve --image art/corner.obj -o a.png").err,
              HasSubstr("it is a model"));
  EXPECT_THAT(box.attempt("spindrift render galaxy --backdrop art/corner.obj -o a.png").err,
              HasSubstr("it is a model"));
}

TEST_F(ModelScenes, AnOpenedModelFillsTheFrameAndStaysInItAsItTurns) {
  for (const glm::ivec3 size : {glm::ivec3(1, 1, 1), {9, 1, 9}, {9, 5, 9}, {1, 9, 1}, {9, 6, 1}}) {
    std::string obj;
    for (int i = 0; i < 8; ++i) {
      obj += fmt::format("v {} {} {}\n", i % 2 * size.x, i / 2 % 2 * size.y, i / 4 * size.z);
    }
    box.write("box.obj",
              obj + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n");
    double reach = 0;
    for (const double at : {0.0, 2.0, 3.0, 4.0, 5.4}) {
      box.run(
          fmt::format("spindrift render box.obj --backend cpu --size 160x90 --count 20k "
                      "--transparent --at {} -o a.png",
                      at));
      const Image image = box.image("a.png");
      for (std::size_t i = 0; i < image.bytes.size() / 4; ++i) {
        const glm::dvec2 place = (glm::dvec2(i % 160, i / 160) + 0.5) / glm::dvec2(80, 45) - 1.0;
        if (image.bytes[4 * i + 3] > 40) {
          reach = std::max({reach, std::abs(place.x), std::abs(place.y)});
        }
      }
    }
    EXPECT_LT(reach, 0.98) << size.x << size.y << size.z;
    EXPECT_GT(reach, 0.75) << size.x << size.y << size.z;
  }
}

TEST_F(ModelScenes, AZoomThatWasSetSurvivesAnotherModel) {
  const Asset corner = readScene(box / "s.toml").layers[0].emitter.model;
  Scene scene = builtinScene("statue");
  const Asset shell = scene.layers[0].emitter.model;
  putModels(scene, {&corner, 1});
  EXPECT_LT(scene.camera.zoom.value.x, 1);
  putModels(scene, {&shell, 1});
  EXPECT_EQ(scene.camera.zoom, Track(1));
  scene.camera.zoom = 2;
  putModels(scene, {&corner, 1});
  EXPECT_EQ(scene.camera.zoom, Track(2));
}

TEST_F(ModelScenes, APackHoldsTheModelWithItsMaterials) {
  const Scene scene = readScene(box / "s.toml");
  box.run("spindrift convert s.toml --pack -o pack/s.toml && rm -r art");
  EXPECT_EQ(readScene(box / "pack/s.toml"), scene);
  EXPECT_THAT(box.run("spindrift dump pack/s.toml --count 1 --at 0"), HasSubstr("#ff0000ff"));
}

TEST_F(ModelScenes, ABuiltInModelIsSavedBesideItsScene) {
  box.run("spindrift convert erosion -o mine.toml");
  EXPECT_EQ(readScene(box / "mine.toml"), builtinScene("erosion"));
}

TEST_F(ModelScenes, DumpEndsInZOnlyWithA3dLayer) {
  EXPECT_THAT(box.run("spindrift dump stress --count 1"), HasSubstr("vy,color\n"));
  EXPECT_THAT(
      box.run("spindrift dump s.toml --count 1 --at 0 --set layer.particles.emitter.shape=point "
              "--set 'layer.particles.emitter.at=[1, 2, 3]' --set layer.particles.emitter.speed=0"),
      testing::EndsWith("color,z,vz\n0,0,particles,0,1,2,0,0,#ffffffff,3,0\n"));
}

TEST(ZInSceneFiles, IsWrittenOnlyWhereItMatters) {
  for (const char* line :
       {"acceleration = [1, 2]", "acceleration = [1, 2, 3]", "drag = [3, 2]", "drag = [3, 2, 0]",
        R"(acceleration = { wave = "sine", center = [0, 0], amplitude = [4, 4], period = [2, 2] })",
        R"(drag = { wave = "sine", center = [5, 5], amplitude = [4, 4], period = [2, 2] })"}) {
    const char* kind = *line == 'a' ? "gravity" : "friction";
    EXPECT_THAT(
        sceneText(sceneOf(fmt::format("[[layer]]\n[[layer.force]]\nkind = '{}'\n{}", kind, line)),
                  {}),
        HasSubstr(line));
  }
  const Scene wave = sceneOf(
      "[[layer]]\nemitter.at = { wave = 'sine', center = [1, 2], amplitude = 9, period = 2 }");
  EXPECT_EQ(wave.layers[0].emitter.at.offset.wave->amplitude.z, 0);
}

}  // namespace
}  // namespace spindrift::test
