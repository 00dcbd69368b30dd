// Input beyond a documented limit is refused before it takes much memory, and the message names
// the limit.

#include <plist/plist.h>

#include "image/png.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) {
    all += text;
  }
  return all;
}

std::string bigEndian(std::uint32_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) {
    text += static_cast<char>(value >> (8 * bytes));
  }
  return text;
}

/// The header of an RGBA TIFF in square tiles, without its pixels.
std::string tiffOf(std::uint32_t side, std::uint32_t tile) {
  const std::vector<std::pair<int, std::uint32_t>> tags{
      {256, side}, {257, side}, {258, 8},    {259, 8}, {262, 2},
      {277, 4},    {322, tile}, {323, tile}, {324, 8}, {325, 1}};
  std::string bytes = "MM" + bigEndian(42, 2) + bigEndian(8, 4) + bigEndian(tags.size(), 2);
  for (const auto& [tag, value] : tags) {
    bytes += bigEndian(tag, 2) + bigEndian(4, 2) + bigEndian(1, 4) + bigEndian(value, 4);
  }
  return bytes + bigEndian(0, 4);
}

std::string binaryPlistOf(plist_t tree) {
  char* bytes = nullptr;
  std::uint32_t length = 0;
  plist_to_bin(tree, &bytes, &length);
  std::string binary(bytes, length);
  std::free(bytes);
  plist_free(tree);
  return binary;
}

struct Limits : testing::Test {
  Sandbox box;

  /// Runs under a cap on memory, except with AddressSanitizer, which reserves far more than that.
  void expectRefusal(const std::string& arguments, const std::string& message) const {
    const Outcome outcome =
        box.attempt(fmt::format("{}\nspindrift render {} --backend cpu -o out.png",
                                SPINDRIFT_SANITIZED ? "" : "ulimit -v 1000000", arguments));
    EXPECT_EQ(outcome.status, 2) << arguments << ": " << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }

  void expectRefusalOf(const std::string& name, const std::string& bytes,
                       const std::string& message) const {
    box.write(name, bytes);
    expectRefusal(name, message);
  }
};

TEST_F(Limits, OfSceneFiles) {
  const std::string layer = "[[layer]]\n";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {std::string(maxSceneFileBytes + 1, '#'), "limit of 4 MiB"},
           {repeated(layer, 65), "to 64"},
           {layer + repeated("[[layer.force]]\nkind = 'wind'\n", 17), "to 16"},
           {layer + repeated("[[layer.obstacle]]\nkind = 'box'\n", 17), "to 16"},
           {layer + "size = { over = 'life', gradient = [" + repeated("1,", 17) + "] }", "to 16"},
           {"trails.fade.keys = [" + repeated("{ at = 0, value = 1 },", 40'001) + "]", "to 40000"},
           {layer + "size = 5000", "4096"},
           {"a = " + repeated("[", 100'000), "depth"},
           {repeated("a.", 100'000) + "a = 1", "nest"},
           {repeated("\",\".", 500'000) + "a = 1", "nest"},
           {"a = " + repeated("{ b = 1, " + repeated("a.", 900) + "a = ", 250) + "1" +
                repeated("}", 250),
            "nest"}}) {
    expectRefusalOf("s.toml", text, message);
  }
  expectRefusal("/dev/zero", "limit");
}

TEST_F(Limits, LeaveDotsInTextAndCommentsAlone) {
  const std::string dots(900, '.');
  for (const char* form :
       {"\"\\\"{0}\" # '{0}", "'{0}'", "\"\"\"\n\"{0}\"\"\"\" # \"{0}", "'''{0}'''"}) {
    EXPECT_THAT(parseScene("description = " + fmt::format(fmt::runtime(form), dots)).description,
                HasSubstr(dots));
  }
}

TEST_F(Limits, OfImages) {
  expectRefusalOf("a.png", encodePng(Image({20'000, 1})), "16384");
  expectRefusalOf("a.tiff", tiffOf(9000, 16'384), "64 megapixels");
  expectRefusalOf("a.tiff", tiffOf(16, 16'384), "tiles");
  box.run("ffmpeg -v error -f lavfi -i color=s=16400x16 -frames:v 1 a.jpg; truncate -s 129M b.png");
  expectRefusal("a.jpg", "16384");
  expectRefusal("b.png", "128 MiB");

  // These have no pixels, so decoding any one would fail with another message.
  std::string scene;
  for (const char* name : {"a", "b", "c"}) {
    box.write(fmt::format("{}.tiff", name), tiffOf(8192, 8192));
    scene += fmt::format("[[layer]]\ntexture = '{}.tiff'\n", name);
  }
  expectRefusalOf(
      "s.toml", scene,
      "s.toml:6: layer.particles3.texture: the scene's images are over the limit of 128");
}

TEST_F(Limits, OfImagesHoldForSettings) {
  box.write("dot.png", encodePng(Image({1, 1})));
  Scene scene = sceneOf("[[layer]]\nname = 'a'");
  Image huge;
  huge.size = {16'384, 8192};
  scene.layers[0].emitter.image.image = std::make_shared<Image>(huge);
  EXPECT_THAT(
      refusalOf([&] { applySetting(scene, "layer.a.texture=" + (box / "dot.png").string()); }),
      HasSubstr("128 megapixels"));
}

TEST_F(Limits, OfEffects) {
  expectRefusalOf("a.pex", std::string((16 << 20) + 1, ' '), "16 MiB");

  plist_t copies = plist_new_dict();
  const std::string text(70'000, 'x');
  for (int key = 0; key < 1000; ++key) {
    plist_dict_set_item(copies, std::to_string(key).c_str(), plist_new_string(text.c_str()));
  }
  expectRefusalOf("a.plist", binaryPlistOf(copies), "unpacks past the limit");

  plist_t nested = plist_new_array();
  for (int depth = 0; depth < 100; ++depth) {
    plist_t outer = plist_new_array();
    plist_array_append_item(outer, std::exchange(nested, outer));
  }
  expectRefusalOf("a.plist", binaryPlistOf(nested), "nests");
}

TEST_F(Limits, OfOutput) {
  expectRefusal("galaxy --size 30001x9", "30000");
  expectRefusal("galaxy --size 8193x9 --sheet 1x1", "8192");
  expectRefusal("galaxy --sheet 64x64 --size 512x512", "16384");
}

TEST_F(Limits, OfMemory) {
  if (SPINDRIFT_SANITIZED) {
    GTEST_SKIP() << "it needs the cap on memory";
  }
  expectRefusal("galaxy --count 100M", "of memory");
  expectRefusal("galaxy --size 8192x8192", "of memory");
  expectRefusal("galaxy --sheet 40x40 --size 256x256 --depth 16", "of memory");
  // Children pick their places on a text at random, so each needs that text's whole table.
  std::string texts = "[[layer]]\nname = 'a'\ncount = 1\n";
  for (int layer = 1; layer < 64; ++layer) {
    texts += fmt::format(
        "[[layer]]\ncount = 1\nemitter = {{ shape = 'text', text = '{}', from = 'a' }}\n", layer);
  }
  expectRefusalOf("s.toml", texts, "of memory");
}

}  // namespace
}  // namespace spindrift::test
