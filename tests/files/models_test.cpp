// Models of every format, written here and checked through their samples.

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <glib.h>

#include <glm/geometric.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "base/resources.hpp"
#include "image/png.hpp"
#include "model/geometry.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using ModelSamples = std::vector<ModelSample>;
using GltfJson = nlohmann::json;

constexpr std::uint32_t modelWhite = 0xffffffff;
constexpr std::uint32_t modelRed = 0xff0000ff;
constexpr std::uint32_t modelGreen = 0xff00ff00;
constexpr std::uint32_t modelBlue = 0xffff0000;

constexpr std::string_view objSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
constexpr std::string_view plyPosition = "property float x\nproperty float y\nproperty float z\n";

template <class Number>
std::string rawNumbers(const std::vector<Number>& numbers, bool bigEndian = false) {
  std::string bytes(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
  for (auto at = bytes.begin(); bigEndian && at != bytes.end(); at += sizeof(Number)) {
    std::reverse(at, at + sizeof(Number));
  }
  return bytes;
}

std::string modelDataUri(std::string_view bytes) {
  const std::unique_ptr<char, decltype(&g_free)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  return std::string("data:application/octet-stream;base64,") + text.get();
}

/// Red and green above, and blue and a half-clear white below.
std::string quartersPng() {
  return encodePng(imageOf({modelRed, modelGreen, modelBlue, 0x80ffffff}, {2, 2}));
}

std::uint32_t quarterAt(const glm::vec3& position, std::uint32_t last) {
  return position.y > 0 ? (position.x < 0 ? modelRed : modelGreen)
                        : (position.x < 0 ? modelBlue : last);
}

/// The fraction of the samples that pass.
double shareOfSamples(const ModelSamples& samples,
                      const std::function<bool(const ModelSample&)>& test) {
  return static_cast<double>(std::ranges::count_if(samples, test)) /
         static_cast<double>(samples.size());
}

double shareFacing(const Model& model, glm::vec3 normal) {
  return shareOfSamples(samplesOf(model, 1000), [&](const ModelSample& sample) {
    return glm::distance(sample.normal, glm::normalize(normal)) < 1e-3;
  });
}

std::set<std::uint32_t> colorsOfModel(const Model& model) {
  std::set<std::uint32_t> colors;
  for (const ModelSample& sample : samplesOf(model, 1000)) {
    colors.insert(sample.color);
  }
  return colors;
}

void expectModelSize(const Model& model, glm::vec3 size) {
  EXPECT_LT(glm::distance(model.size, size), 1e-5)
      << model.size.x << " " << model.size.y << " " << model.size.z;
}

std::string sampleBytesOf(const Model& model, std::size_t count = 500) {
  return rawNumbers(samplesOf(model, count));
}

/// The fewest and most samples in the cells of an 8 by 8 grid over a square model.
std::pair<int, int> cellCountRange(const ModelSamples& samples) {
  std::array<int, 64> cells{};
  const auto cell = [](float x) { return std::min(7, static_cast<int>((x + 0.5f) * 8)); };
  for (const ModelSample& sample : samples) {
    ++cells.at(cell(sample.position.y) * 8 + cell(sample.position.x));
  }
  return {std::ranges::min(cells), std::ranges::max(cells)};
}

/// A glTF file that starts as a unit square in the plane z = 0, facing +z.
struct GltfDraft {
  GltfJson root = GltfJson::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{}]}], "buffers": [{}]})");
  std::string binary;

  GltfDraft() {
    attribute("POSITION") = add<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, 5126, 3);
    primitive()["indices"] = add<std::uint16_t>({0, 1, 2, 0, 2, 3}, 5123, 1);
  }

  GltfJson& primitive() { return root["meshes"][0]["primitives"][0]; }
  GltfJson& attribute(const char* name) { return primitive()["attributes"][name]; }
  void set(const char* pointer, const char* value) {
    root[GltfJson::json_pointer(pointer)] = GltfJson::parse(value);
  }

  std::size_t view(const std::string& bytes) {
    root["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
    binary += bytes + std::string(-bytes.size() % 4, '\0');
    root["buffers"][0]["byteLength"] = binary.size();
    return root["bufferViews"].size() - 1;
  }

  template <class Number>
  std::size_t add(const std::vector<Number>& numbers, int type, int width,
                  bool normalized = false) {
    const std::size_t index = view(rawNumbers(numbers));
    root["accessors"].push_back({{"bufferView", index},
                                 {"componentType", type},
                                 {"normalized", normalized},
                                 {"count", numbers.size() / width},
                                 {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)}});
    return root["accessors"].size() - 1;
  }

  void texture(const GltfJson& image) {
    attribute("TEXCOORD_0") = add<float>({0, 1, 1, 1, 1, 0, 0, 0}, 5126, 2);
    primitive()["material"] = 0;
    set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "0");
    set("/textures/0/source", "0");
    root["images"][0] = image;
  }

  [[nodiscard]] std::string glb() const {
    const auto chunk = [](const std::string& bytes, std::uint32_t type) {
      return rawNumbers<std::uint32_t>({static_cast<std::uint32_t>(bytes.size()), type}) + bytes;
    };
    std::string text = root.dump();
    text.append(-text.size() % 4, ' ');
    const std::string chunks = chunk(text, 0x4e4f534a) + chunk(binary, 0x004e4942);
    return "glTF" + rawNumbers<std::uint32_t>({2, static_cast<std::uint32_t>(12 + chunks.size())}) +
           chunks;
  }

  [[nodiscard]] Model model() const { return decodeModel(glb()); }
  [[nodiscard]] std::string refusal() const {
    return refusalOf([&] { decodeModel(glb()); });
  }
};

/// A right triangle with sides of 2 and 1, in a colour that is a half of linear red.
GltfDraft dracoDraft(int method, std::size_t keptBytes = SIZE_MAX) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  const std::array<float, 9> corners{0, 0, 0, 2, 0, 0, 0, 1, 0};
  const std::array<std::uint8_t, 3> red{128, 0, 0};
  const draco::FaceIndex face(0);
  builder.SetAttributeValuesForFace(position, face, &corners[0], &corners[3], &corners[6]);
  builder.SetPerFaceAttributeValueForFace(color, face, red.data());
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());

  GltfDraft draft;
  draft.set("/extensionsRequired", R"(["KHR_draco_mesh_compression"])");
  draft.set("/accessors", R"([{"componentType": 5126, "count": 3, "type": "VEC3"},
    {"componentType": 5123, "count": 3, "type": "SCALAR"},
    {"componentType": 5121, "normalized": true, "count": 3, "type": "VEC3"}])");
  draft.attribute("COLOR_0") = 2;
  const std::size_t view = draft.view({buffer.data(), std::min(buffer.size(), keptBytes)});
  draft.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", view}, {"attributes", {{"POSITION", position}, {"COLOR_0", color}}}};
  return draft;
}

struct Models : testing::Test {
  Sandbox box;

  [[nodiscard]] Model read(const std::string& name, std::string_view bytes) const {
    box.write(name, bytes);
    return readModel(box / name);
  }

  [[nodiscard]] Model square(std::string_view rest) const {
    return read("a.obj", std::string(objSquare).append(rest));
  }

  [[nodiscard]] std::string refusal(const std::string& name, std::string_view bytes) const {
    box.write(name, bytes);
    return refusalOf([&] { readModel(box / name); });
  }
};

TEST_F(Models, AreSampledByArea) {
  const ModelSamples samples = samplesOf(
      read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 3 0 1\nv 0 1 1\nf 1 2 3\nf 4 5 6\n"),
      4000);
  ASSERT_EQ(samples.size(), 4000);
  EXPECT_NEAR(shareOfSamples(samples, [](auto& s) { return s.position.z > 0; }), 0.75, 0.001);
  // The last half of the larger triangle's length holds a quarter of its area.
  EXPECT_NEAR(shareOfSamples(samples, [](auto& s) { return s.position.x > 0; }), 0.1875, 0.003);
}

TEST_F(Models, AreCoveredEvenlyByAnyPrefix) {
  std::string points;
  std::string faces;
  for (int i = 0; i < 128 * 128; ++i) {
    points += fmt::format("v {} {} 0\n", i % 128, i / 128);
    if (i % 128 < 127 && i / 128 < 127) {
      faces += fmt::format("f {} {} {} {}\n", i + 1, i + 2, i + 130, i + 129);
    }
  }
  for (const Model& model :
       {square("f 1 2 3 4"), read("fine.obj", points + faces), read("scan.obj", points)}) {
    // Independent samples would range from about 22 to 58.
    const auto [fewest, most] = cellCountRange(samplesOf(model, 64 * 40));
    EXPECT_GE(fewest, 33);
    EXPECT_LE(most, 47);
    EXPECT_TRUE(sampleBytesOf(model, 5000).starts_with(sampleBytesOf(model, 777)));
    EXPECT_TRUE(samplesOf(model, 0).empty());
  }
}

TEST_F(Models, GiveTheSameSamplesEverywhere) {
  const Model model = read(
      "a.obj", "v 0 0 0 1 0 0\nv 3 0 1 0 1 0\nv 1 2 0 0 0 1\nv 0.1 1 5 1 1 0\nf 1 2 3\nf 1 3 4\n");
  std::uint32_t hash = 0;
  for (const unsigned char byte : sampleBytesOf(model)) {
    hash = hash * 31 + byte;
  }
  EXPECT_EQ(hash, 3528775253u);
}

TEST_F(Models, InAnyUnitAreCentredAndFitted) {
  for (const char* unit : {"e-200", "e-9", "", "e200"}) {
    const Model model =
        read("a.obj", fmt::format("v 4{0} 0 0\nv 8{0} 0 0\nv 8{0} 2{0} 0\nv 4{0} 2{0} 0\n"
                                  "f 1 2 3 4\n",
                                  unit));
    expectModelSize(model, {1, 0.5, 0});
    EXPECT_NEAR(shareOfSamples(samplesOf(model, 1000), [](auto& s) { return s.position.x > 0.25; }),
                0.25, 0.01);
    EXPECT_EQ(shareFacing(model, {0, 0, 1}), 1);
    EXPECT_EQ(colorsOfModel(model), std::set{modelWhite});
  }
}

TEST_F(Models, KeepMillimetresOfSurveyCoordinates) {
  const std::string rows =
      "500000.000 5400000.000 200\n500000.001 5400000.003 200\n500000.004 5400000.004 200\n";
  for (const Model& model :
       {read("a.xyz", rows), read("a.ply",
                                  "ply\nformat ascii 1.0\nelement vertex 3\nproperty double x\n"
                                  "property double y\nproperty double z\nend_header\n" +
                                      rows)}) {
    EXPECT_EQ(model.up, UpAxis::z);
    const ModelSamples samples = samplesOf(model, 10);
    ASSERT_EQ(samples.size(), 3);
    EXPECT_EQ(
        std::ranges::count_if(samples,
                              [](const ModelSample& sample) {
                                return glm::distance(sample.position, {-0.25, 0.25, 0}) < 1e-5;
                              }),
        1);
  }
}

TEST_F(Models, SkipFlatFacesAndPointsThatAreNotFinite) {
  EXPECT_EQ(sampleBytesOf(square("v 9 0 0\nv nan 0 0\nf 1 2 5\nf 1 1 2\nf 1 3 6\nf 1 2 3\n")),
            sampleBytesOf(square("f 1 2 3\n")));
  const Model scan = read("a.xyz", "0 0 0\nnan 1 1\n1 inf 1\n2 1 0\n");
  EXPECT_EQ(samplesOf(scan, 9).size(), 2);
  EXPECT_THAT(scan.warnings, testing::ElementsAre(HasSubstr("skipped: 2")));
  expectModelSize(read("a.xyz", "5 5 5\n"), {0, 0, 0});
  EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3\n"), HasSubstr("has an area"));
}

TEST_F(Models, InterpolateNormalsOrUseThoseOfFaces) {
  EXPECT_EQ(shareFacing(square("f 4 3 2 1\n"), {0, 0, -1}), 1);
  const Model smooth = square("vn -1 0 1\nvn 1 0 1\nf 1//1 2//2 3//2 4//1\n");
  for (const ModelSample& sample : samplesOf(smooth, 50)) {
    EXPECT_LT(glm::distance(sample.normal, glm::normalize(glm::vec3(2 * sample.position.x, 0, 1))),
              1e-5);
  }
}

TEST_F(Models, FillOnlyTheInsideOfAConcaveFace) {
  const Model model = read(
      "a.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf -6 -5 -4 \\\n-3 -2 -1\n");
  const ModelSamples samples = samplesOf(model, 1000);
  EXPECT_EQ(shareOfSamples(samples, [](auto& s) { return s.position.x > 0 && s.position.y > 0; }),
            0);
  EXPECT_NEAR(shareOfSamples(samples, [](auto& s) { return s.position.y > 0; }), 1 / 3.0, 0.01);
}

TEST_F(Models, InObjTakeColorsFromMaterialsTexturesOrVertices) {
  box.write(
      "look/my look.mtl",
      "newmtl plain\nnewmtl orange\nKd 1 0.5 0\nnewmtl map\nKd 0 0 0\nmap_Kd maps\\a b.png\n");
  box.write("look/maps/a b.png", quartersPng());
  const auto in = [&](const char* material) {
    return square(
        fmt::format("mtllib look/my look.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                    "usemtl {}\nf 1/1 2/2 3/3 4/4\n",
                    material));
  };
  EXPECT_EQ(colorsOfModel(in("plain")), std::set{modelWhite});
  EXPECT_EQ(colorsOfModel(in("orange")), std::set{0xff0080ffu});
  const Model mapped = in("map");
  EXPECT_EQ(mapped.up, UpAxis::y);
  EXPECT_THAT(mapped.companions, testing::ElementsAre("look/my look.mtl", "look/maps/a b.png"));
  EXPECT_EQ(shareOfSamples(samplesOf(mapped, 200),
                           [](auto& s) { return s.color == quarterAt(s.position, 0x80ffffff); }),
            1);
  EXPECT_EQ(colorsOfModel(read("b.obj", "v 0 0 0 1 0 0\nv 1 1 1 0 0 1\nv 2 2 2\n")),
            (std::set{modelRed, modelBlue, modelWhite}));
}

TEST_F(Models, KeepEverySrgbByte) {
  std::string text;
  std::set<std::uint32_t> greys;
  for (std::uint32_t i = 0; i < 256; ++i) {
    text += fmt::format(
        "v 0 0 {0} {0} {0} {0}\nv 1 0 {0} {0} {0} {0}\nv 0 1 {0} {0} {0} {0}\n"
        "f -3 -2 -1\n",
        i);
    greys.insert(0xff000000 | i * 0x010101);
  }
  EXPECT_EQ(colorsOfModel(read("a.obj", text)), greys);
}

TEST_F(Models, InGltfHaveLinearColors) {
  GltfDraft draft;
  EXPECT_EQ(colorsOfModel(draft.model()), std::set{modelWhite});
  draft.primitive()["material"] = 0;
  draft.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[0.5, 1, 1, 0.2]");
  EXPECT_EQ(colorsOfModel(draft.model()), std::set{0xffffffbcu});
  draft.attribute("COLOR_0") = draft.add<std::uint8_t>(
      {255, 51, 0, 255, 255, 51, 0, 255, 255, 51, 0, 255, 255, 51, 0, 255}, 5121, 4, true);
  draft.set("/materials/0/alphaMode", R"("BLEND")");
  EXPECT_EQ(colorsOfModel(draft.model()), std::set{0x33007cbcu});
  draft.set("/materials/0/alphaMode", R"("MASK")");
  EXPECT_EQ(colorsOfModel(draft.model()), std::set{0x00007cbcu});
}

TEST_F(Models, InGltfFindBuffersAndTexturesInAnyPlace) {
  GltfDraft draft;
  draft.texture({{"bufferView", draft.view(quartersPng())}});
  const Model packed = draft.model();
  EXPECT_EQ(shareOfSamples(samplesOf(packed, 200),
                           [](auto& s) { return s.color == quarterAt(s.position, modelWhite); }),
            1);

  draft.root["images"][0] = {{"uri", modelDataUri(quartersPng())}};
  draft.root["buffers"][0]["uri"] = modelDataUri(draft.binary);
  EXPECT_EQ(sampleBytesOf(read("a.gltf", draft.root.dump())), sampleBytesOf(packed));

  box.write("maps/a b.png", quartersPng());
  box.write("a.bin", draft.binary);
  draft.root["images"][0]["uri"] = "maps/a%20b.png";
  draft.root["buffers"][0]["uri"] = "./a.bin";
  const Model apart = read("a.gltf", draft.root.dump());
  EXPECT_EQ(sampleBytesOf(apart), sampleBytesOf(packed));
  EXPECT_THAT(apart.companions, testing::ElementsAre("a.bin", "maps/a b.png"));
  EXPECT_THAT(draft.refusal(), HasSubstr("outside the model's folder"));
}

TEST_F(Models, InGltfTransformAndWrapTextures) {
  GltfDraft draft;
  draft.texture({{"bufferView", draft.view(quartersPng())}});
  draft.set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
            R"({"offset": [1, 0], "scale": [0.4, 0.4]})");
  EXPECT_EQ(colorsOfModel(draft.model()), std::set{modelRed});
  draft.set("/textures/0/sampler", "0");
  for (const char* clampOrMirror : {"33071", "33648"}) {
    draft.set("/samplers/0/wrapS", clampOrMirror);
    EXPECT_EQ(colorsOfModel(draft.model()), std::set{modelGreen});
  }
}

TEST_F(Models, InGltfArePlacedByTheirNodes) {
  GltfDraft draft;
  draft.set("/nodes", R"([{"children": [1], "rotation": [0, 0.70710678, 0, 0.70710678]},
    {"mesh": 0, "scale": [4, 1, 1]}, {"mesh": 0, "translation": [99, 0, 0]}])");
  expectModelSize(draft.model(), {0, 0.25, 1});
  EXPECT_EQ(shareFacing(draft.model(), {1, 0, 0}), 1);

  draft.set("/nodes", R"([{"mesh": 0, "children": [1]},
    {"mesh": 0, "matrix": [3,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,6,1]}])");
  expectModelSize(draft.model(), {0.5, 1 / 6.0, 1});
  EXPECT_NEAR(shareFacing(draft.model(), {0, 0, -1}), 0.75, 0.005);

  draft.set("/nodes", R"([{"mesh": 0, "scale": [-2, 1, 1]}])");
  EXPECT_EQ(shareFacing(draft.model(), {0, 0, 1}), 1);
  draft.attribute("NORMAL") = draft.add<float>({1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1}, 5126, 3);
  EXPECT_EQ(shareFacing(draft.model(), {-1, 0, 2}), 1);

  const std::size_t offsets = draft.add<float>({0, 0, 0, 0, 0, 8}, 5126, 3);
  draft.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
      offsets;
  expectModelSize(draft.model(), {0.25, 0.125, 1});
}

TEST_F(Models, InGltfMayBeStripsFansOrPoints) {
  GltfDraft draft;
  const std::size_t strip = draft.add<std::uint8_t>({0, 1, 3, 2}, 5121, 1);
  const std::size_t fan = draft.add<std::uint32_t>({0, 1, 2, 3}, 5125, 1);
  for (const auto& [mode, indices] : {std::pair{5, strip}, {6, fan}}) {
    draft.primitive()["mode"] = mode;
    draft.primitive()["indices"] = indices;
    EXPECT_EQ(shareFacing(draft.model(), {0, 0, 1}), 1);
    EXPECT_GE(cellCountRange(samplesOf(draft.model(), 64 * 40)).first, 33);
  }
  draft.primitive()["mode"] = 0;
  draft.primitive().erase("indices");
  EXPECT_EQ(samplesOf(draft.model(), 100).size(), 4);
}

TEST_F(Models, InGltfMayBeQuantisedInterleavedOrSparse) {
  GltfDraft draft;
  const std::string plain = sampleBytesOf(draft.model());
  draft.attribute("POSITION") = draft.add<std::int16_t>(
      {-32768, -32767, 0, 7, 32767, -32767, 0, 7, 32767, 32767, 0, 7, -32767, 32767, 0, 7}, 5122, 4,
      true);
  draft.set("/accessors/2/type", R"("VEC3")");
  draft.set("/bufferViews/2/byteStride", "8");
  EXPECT_EQ(sampleBytesOf(draft.model()), plain);

  draft.attribute("POSITION") = 0;
  const std::size_t indices = draft.view("\x02");
  const std::size_t values = draft.view(rawNumbers<float>({1, 4, 0}));
  draft.root["accessors"][0]["sparse"] = {
      {"count", 1},
      {"indices", {{"bufferView", indices}, {"componentType", 5121}}},
      {"values", {{"bufferView", values}}}};
  expectModelSize(draft.model(), {0.25, 1, 0});
}

TEST_F(Models, InGltfMayBeCompressedWithDraco) {
  for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
    const Model model = dracoDraft(method).model();
    expectModelSize(model, {1, 0.5, 0});
    EXPECT_EQ(shareFacing(model, {0, 0, 1}), 1);
    EXPECT_EQ(colorsOfModel(model), std::set{0xff0000bcu});
    EXPECT_THAT(dracoDraft(method, 30).refusal(), HasSubstr("Draco data is damaged"));
  }
  GltfDraft huge = dracoDraft(draco::MESH_SEQUENTIAL_ENCODING);
  huge.binary.replace(huge.binary.find("DRACO") + 11, 4, "\xff\xff\xff\x7f");
  EXPECT_THAT(huge.refusal(), HasSubstr("limit of 20000000 triangles"));
}

TEST_F(Models, InPlyAreTheSameInEveryEncoding) {
  const auto header = [](const char* format, const char* position, const char* color) {
    return fmt::format(
        "ply\r\nformat {0} 1.0\r\nelement camera 1\nproperty list uchar uchar id\n"
        "element vertex 4\nproperty {1} x\nproperty {1} y\nproperty {1} z\nproperty {2} red\n"
        "property {2} green\nproperty {2} blue\nelement face 1\n"
        "property list uchar int vertex_indices\nend_header\n",
        format, position, color);
  };
  const auto text = [&](const char* type, const char* color) {
    return read("a.ply", header("ascii", "float", type) +
                             fmt::format("1 7\n0 0 0 {0}\n2 0 0 {0}\n2 1 0 {0}\n0 1 0 {0}\n"
                                         "4 0 1 2 3\n",
                                         color));
  };
  const Model model = text("uchar", "255 51 0");
  expectModelSize(model, {1, 0.5, 0});
  EXPECT_EQ(model.up, UpAxis::y);
  EXPECT_EQ(colorsOfModel(model), std::set{0xff0033ffu});
  EXPECT_EQ(sampleBytesOf(text("float", "1 0.2 0")), sampleBytesOf(model));
  EXPECT_EQ(sampleBytesOf(text("ushort", "65535 13107 0")), sampleBytesOf(model));
  EXPECT_EQ(colorsOfModel(text("uchar", "1 1 0")), std::set{0xff000101u});
  for (const bool big : {false, true}) {
    std::string bytes =
        header(big ? "binary_big_endian" : "binary_little_endian", "double", "uchar") + "\x01\n";
    for (const auto& [x, y] : {std::pair{0.0, 0.0}, {2, 0}, {2, 1}, {0, 1}}) {
      bytes += rawNumbers<double>({x, y, 0}, big) + rawNumbers<std::uint8_t>({255, 51, 0});
    }
    bytes += "\x04" + rawNumbers<int>({0, 1, 2, 3}, big);
    EXPECT_EQ(sampleBytesOf(read("a.ply", bytes)), sampleBytesOf(model));
  }
}

TEST_F(Models, InPlyMayBePointsWithNormals) {
  const Model model =
      read("a.ply", fmt::format("ply\nformat ascii 1.0\ncomment Z-up\nelement vertex 2\n{}"
                                "property float nx\nproperty float ny\nproperty float nz\n"
                                "element face 0\nproperty list uchar int vertex_indices\n"
                                "end_header\n0 0 0 0 2 0\n1 1 1 0 1 0\n",
                                plyPosition));
  EXPECT_EQ(samplesOf(model, 9).size(), 2);
  EXPECT_EQ(shareFacing(model, {0, 1, 0}), 1);
  EXPECT_EQ(model.up, UpAxis::z);
}

TEST_F(Models, InStlAreTextOrBinary) {
  const Model text =
      read("a.stl",
           "solid vertex\n facet normal 0 0 0\n  outer loop\n   vertex 0 0 0\n"
           "   VERTEX +2.0E+00 0 0\n   vertex 0 1 0\n  endloop\n endfacet\nendsolid\n");
  expectModelSize(text, {1, 0.5, 0});
  EXPECT_EQ(text.up, UpAxis::z);
  const std::string binary = fmt::format("{:80}", "solid, though binary") + rawNumbers<int>({1}) +
                             rawNumbers<float>({0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1, 0}) + "  ";
  EXPECT_EQ(sampleBytesOf(read("a.stl", binary)), sampleBytesOf(text));
  EXPECT_EQ(sampleBytesOf(read("a.stl", binary + "spare")), sampleBytesOf(text));
}

TEST_F(Models, InEveryDialectOfTextEqualTheCleanFile) {
  const std::string clean = "1.5 2 3 255 0 51\n-4 5.25 6 0 255 0\n7 8 -9.5 0 0 255\n";
  const Model model = read("a.xyz", clean);
  expectModelSize(model, {11 / 15.5, 6 / 15.5, 1});
  EXPECT_EQ(colorsOfModel(model), (std::set{0xff3300ffu, modelGreen, modelBlue}));
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char letter : clean) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  for (const std::string& text : std::vector<std::string>{
           little, big, "\xef\xbb\xbf" + clean, "3\n" + clean, "Scan of 12 03 2024\n\n" + clean,
           "# a comment\n//X Y Z R G B\n" + clean + "\n# the end",
           "X (m) Y (m) Z (m) Red Green Blue\n" + clean,
           "1.5,2,3,255,0,51\r\n-4,5.25,6,0,255,0\r\n,,,,,\r\n7,8,-9.5,0,0,255",
           "1.5, 2, 3, 255, 0, 51,\r-4, 5.25, 6, 0, 255, 0,\r7, 8, -9.5, 0, 0, 255,\r",
           "1,5;2;3;255;0;51\n-4;5,25;6;0;255;0\n7;8;-9,5;0;0;255\n",
           "1,5 2 3 255 0 51\n-4 5,25 6 0 255 0\n7 8 -9,5 0 0 255\n",
           "\"1,5\",2,3,255,0,51\n-4,\"5,25\",6,0,255,0\n7,8,\"-9,5\",0,0,255\n",
           "1.5\t2\t3\t1\t0\t0.2\n-4\t5.25\t6\t0\t1\t0\n7\t8\t-9.5\t0\t0\t1\n",
           "1.5 2 3\t65535\t0\t13107\n-4 5.25 6\t0\t65535\t0\n7 8 -9.5\t0\t0\t65535\n",
           "1.5 2 3 -900 255 0 51\n-4 5.25 6 12 0 255 0\n7 8 -9.5 40 0 0 255\n",
           "1.5 2 3 255 0 51 0.5\n-4 5.25 6 0 255 0 0.1\n7 8 -9.5 0 0 255 0.9\n",
           ("My scan\nname,\"Blue\",Z,intensity,red,Y,green,X\n\"a, b\",51,3,9,255,2,0,1.5\n"
            "c,0,6,9,0,5.25,255,-4\n,255,-9.5,9,0,8,0,7\nTotal,306,-0.5,27,255,15.25,255,4.5\n"),
           ("name\tEasting\tNorthing\tElevation\tr\tg\tb\ntree 1\t1.5\t2\t3\t255\t0\t51\n"
            "tree 2\t-4\t5.25\t6\t0\t255\t0\ntree 3\t7\t8\t-9.5\t0\t0\t255\n")}) {
    EXPECT_EQ(sampleBytesOf(read("a.csv", text)), sampleBytesOf(model)) << text;
  }
}

TEST_F(Models, InTextTellNormalsAndIntensityFromColors) {
  const Model normals = read("a.xyz", "0 0 0 0 0.6 0.8\n1 1 1 0 0.6 0.8\n");
  EXPECT_EQ(shareFacing(normals, {0, 3, 4}), 1);
  EXPECT_EQ(colorsOfModel(normals), std::set{modelWhite});
  EXPECT_EQ(colorsOfModel(read("a.xyz", "0 0 0 17\n1 1 1 40\n")), std::set{modelWhite});
  EXPECT_THAT(read("a.xyz", "0 0 0 5 6 7 8\n1 1 1 9 8 7 6\n").warnings,
              testing::ElementsAre(HasSubstr("column 4 was taken for an intensity")));
  EXPECT_THAT(read("a.csv", "x,y,z\n1,oops,3\n4,5,6\n7,8,9\n").warnings,
              testing::ElementsAre(HasSubstr("line 2")));
  EXPECT_THAT(read("a.xyz", "3\n1 2 3\n4 5 6\n").warnings,
              testing::ElementsAre("it declares 3 points, but has 2"));
}

TEST_F(Models, InAmbiguousTextAreRefusedWithTheCause) {
  for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
           {"x,y,z\n1,5,2,5,3,5\n4,5,6,5,7,5\n", "decimal commas"},
           {"1,5,2,05,3,5\n4,5,6,5,-7,5\n", "both decimals and columns"},
           {"1,2,3\n4,5,6\n7,5,8,9\n", "line 3: it has 4 columns"},
           {"1,9,4,3\n2,7,5,8\n3,1,6,2\n", "the row's number"},
           {"1,234;5;6\n0.5;7;8\n", "thousands separators"},
           {"1,234.5;2,000.5;6;9;9;9\n1,235.5;2,001.5;8;9;9;9\n", "not all plain numbers"},
           {"a,b,c,d\n1,2,3,4\n5,6,7,8\n", "must name the columns x, y and z"},
           {"lat,lon,height\n48.1,11.5,520\n48.2,11.6,530\n", "latitude and longitude"},
           {"1 2 3\n4 5 6\n7 8 9\n1 two 3\n", "line 4: 'two' is not a number"},
           {"a,2,3,4\n1,b,3,4,5\n1,2,3\n", "not have their numbers in the same columns"},
           {"1,2\n3,4\n", "no rows of three numbers"}}) {
    EXPECT_THAT(refusal("a.csv", text), HasSubstr(cause)) << text;
  }
}

TEST_F(Models, ReportProgressAndCanBeCancelled) {
  std::string text;
  for (int i = 0; i < 60'000; ++i) {
    text += fmt::format("{} {} 0\r\n", i % 300, i / 300);
  }
  box.write("a.xyz", text);
  std::vector<double> steps;
  const Model model = readModel(box / "a.xyz", [&](double done) { steps.push_back(done); });
  EXPECT_EQ(samplesOf(model, 99'999).size(), 60'000);
  ASSERT_GE(steps.size(), 3);
  EXPECT_TRUE(std::ranges::is_sorted(steps));
  EXPECT_EQ(steps.back(), 1);
  EXPECT_THROW(readModel(box / "a.xyz", [](double) { throw Interrupted(); }), Interrupted);
}

TEST_F(Models, ReadNothingOutsideTheirFolder) {
  GltfDraft draft;
  draft.texture({});
  box.write("out.png", quartersPng());
  box.write("out.bin", draft.binary);
  box.write("out.mtl", "newmtl a\nKd 1 0 0\n");
  std::filesystem::create_directory(box / "in");
  std::filesystem::create_directory_symlink(box / "", box / "in/link");
  for (const std::string& stem :
       std::vector<std::string>{"../out", "..\\out", "a/../../out", "link/out",
                                (box / "out").string(), "file://" + (box / "out").string()}) {
    const auto outside = testing::ElementsAre(HasSubstr("outside the model's folder"));
    const Model obj =
        read("in/a.obj", fmt::format("{}mtllib {}.mtl\nusemtl a\nf 1 2 3\n", objSquare, stem));
    draft.root["images"][0]["uri"] = stem + ".png";
    for (const Model& model : {obj, read("in/a.glb", draft.glb())}) {
      EXPECT_THAT(model.warnings, outside) << stem;
      EXPECT_EQ(colorsOfModel(model), std::set{modelWhite});
      EXPECT_TRUE(model.companions.empty());
    }
    GltfDraft buffered = draft;
    buffered.root["buffers"][0]["uri"] = stem + ".bin";
    EXPECT_THAT(refusal("in/a.gltf", buffered.root.dump()), HasSubstr("outside")) << stem;
  }
  EXPECT_THAT(square("mtllib gone.mtl\nf 1 2 3\n").warnings,
              testing::ElementsAre(HasSubstr("gone.mtl: the file is missing")));
  draft.root["buffers"][0]["uri"] = "in";
  EXPECT_THAT(refusal("a.gltf", draft.root.dump()), HasSubstr("not a regular file"));
}

TEST_F(Models, ThatAreDamagedAreRefused) {
  const std::string ply = fmt::format("ply\nformat ascii 1.0\nelement vertex 3\n{}", plyPosition);
  const std::string faces = "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
  for (const auto& [name, bytes, cause] : std::vector<std::array<std::string, 3>>{
           {"a.obj", "", "empty"},
           {"a.obj", "v 0 0 0\nf 1 2 3\n", "line 2: the corner '2'"},
           {"a.obj", "v 0 0\n", "line 1: a number is missing"},
           {"a.obj", std::string(1'100'000, 'v'), "bytes in a line"},
           {"a.ply", ply, "header has no end"},
           {"a.ply", ply + "end_header\n0 0 0\n", "ends too soon"},
           {"a.ply", ply + "element more 4000000000\nproperty int a\nend_header\n", "4000000000"},
           {"a.ply", ply + faces + "0 0 0\n1 0 0\n0 1 0\n3 0 1 -1\n", "does not exist"},
           {"a.stl", std::string(80, ' ') + "\xff\xff\xff\xff", "4294967295 triangles"},
           {"a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n", "ends too soon"},
           {"a.gltf", "{\"asset\": ", "not valid glTF"},
           {"a.gltf", R"({"asset": {"version": "1.0"}})", "not glTF 2"},
           {"a.gltf", std::string(9999, '['), "levels in its JSON"},
           {"a.fbx", "anything", "not a model"}}) {
    EXPECT_THAT(refusal(name, bytes),
                testing::AllOf(testing::StartsWith((box / name).string()), HasSubstr(cause)));
  }
  const std::string glb = GltfDraft().glb();
  for (std::size_t length = 0; length < glb.size(); length += 7) {
    EXPECT_NE(refusalOf([&] { decodeModel(glb.substr(0, length)); }), "accepted") << length;
  }
}

TEST_F(Models, InGltfAreCheckedBeforeTheyAreBuilt) {
  for (const auto& [pointer, value, cause] : std::vector<std::array<const char*, 3>>{
           {"/accessors/0/count", "4000000000", "do not fit"},
           {"/accessors/0/count", "3", "does not exist"},
           {"/accessors/0/count", "-1", "'count' must be a whole number"},
           {"/accessors/1/count", "90000000", "limit of 20000000 triangles"},
           {"/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 9999})", "no data"},
           {"/bufferViews/0/byteOffset", "4294967295", "ends too soon"},
           {"/nodes/0/children", "[0]", "cycle"},
           {"/nodes/0/mesh", "7", "meshes[7]"},
           {"/nodes", "{}", "'nodes' must be an array"},
           {"/extensionsRequired", R"(["EXT_meshopt_compression"])", "EXT_meshopt_compression"}}) {
    GltfDraft draft;
    draft.set(pointer, value);
    EXPECT_THAT(draft.refusal(), HasSubstr(cause)) << pointer;
  }
  GltfDraft deep;
  for (int i = 0; i < 300; ++i) {
    deep.root["nodes"][i] = {{"children", {i + 1}}};
  }
  EXPECT_THAT(deep.refusal(), HasSubstr("256 levels of nodes"));

  GltfDraft copied;
  const std::size_t many = copied.add(std::vector<std::int8_t>(3 * 9000), 5120, 3);
  copied.primitive() = {{"attributes", {{"POSITION", many}}}};
  copied.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = many;
  EXPECT_THAT(copied.refusal(), HasSubstr("limit of 20000000 triangles"));
}

TEST_F(Models, AreKnownByContentOrElseByExtension) {
  box.write("download", GltfDraft().glb());
  box.write("notes.txt", "plywood\n");
  EXPECT_TRUE(isModelFile(box / "download"));
  EXPECT_TRUE(isModelFile(box / "missing.OBJ"));
  EXPECT_FALSE(isModelFile(box / "notes.txt"));
  expectModelSize(read("misnamed.stl", GltfDraft().glb()), {1, 1, 0});
}

TEST_F(Models, OfTheGalleryAreClosedAndFaceOutwards) {
  for (const char* name : {"scenes/shell.glb", "scenes/knot.glb"}) {
    const Model model = decodeModel(resource(name));
    const Geometry& mesh = *model.geometry;
    std::vector<std::uint64_t> edges;
    std::vector<std::uint64_t> reversed;
    double volume = 0;
    for (const MeshTriangle& triangle : mesh.triangles) {
      const auto [a, b, c] = triangle.corners;
      volume += glm::dot(mesh.vertices[a].position,
                         glm::cross(mesh.vertices[b].position, mesh.vertices[c].position));
      for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
        edges.push_back(std::uint64_t{from} << 32 | to);
        reversed.push_back(std::uint64_t{to} << 32 | from);
      }
    }
    std::ranges::sort(edges);
    std::ranges::sort(reversed);
    EXPECT_TRUE(edges == reversed) << name;
    EXPECT_GT(volume / 6, 0.02) << name;
  }
}

using SlowModels = Models;

TEST_F(SlowModels, KeepAnEvenSubsetOfALargeScan) {
  constexpr int count = 256 * 256 * 192;
  std::string bytes = fmt::format(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty uchar x\n"
      "property uchar y\nproperty uchar z\nend_header\n",
      count);
  for (int i = 0; i < count; ++i) {
    bytes += {static_cast<char>(i), static_cast<char>(i >> 8), static_cast<char>(i >> 16)};
  }
  const ModelSamples samples = samplesOf(read("a.ply", bytes), count);
  EXPECT_EQ(samples.size(), maxModelSamples);
  // The points at the end of the file are kept as often as the others.
  EXPECT_NEAR(shareOfSamples(samples, [](auto& s) { return s.position.z > 0; }), 0.5, 0.002);
}

TEST_F(SlowModels, AreRefusedForTooManyTexturePixels) {
  const std::string png = encodePng(Image({8192, 8192}));
  std::string materials;
  std::string faces = "mtllib a.mtl\n";
  for (int i = 0; i < 5; ++i) {
    box.write(fmt::format("{}.png", i), png);
    materials += fmt::format("newmtl {0}\nmap_Kd {0}.png\n", i);
    faces += fmt::format("usemtl {}\nf 1 2 3\n", i);
  }
  box.write("a.mtl", materials);
  EXPECT_THAT(refusal("a.obj", std::string(objSquare) + faces),
              HasSubstr("pixels in all its textures"));
}

}  // namespace
}  // namespace spindrift::test
