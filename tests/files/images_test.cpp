// Images of every format, made by ImageMagick and compared with what it reads back.

#include <lcms2.h>

#include "base/file.hpp"
#include "image/decode.hpp"
#include "image/png.hpp"
#include "import/open.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using testing::ElementsAre;

struct Images : testing::Test {
  Sandbox box;

  /// Makes opaque.png, whose four corners differ, and soft.png, which adds a gradient of alpha.
  Images() {
    box.run(
        "convert -size 24x16 gradient:red-blue -fill lime -draw 'rectangle 0,0 7,7' -depth 8 "
        "PNG24:opaque.png\n"
        "convert opaque.png \\( -size 24x16 gradient:white-gray30 \\) -compose CopyOpacity "
        "-composite PNG32:soft.png");
  }

  [[nodiscard]] Image readWithImageMagick(const std::string& name, Size size) const {
    Image image(size);
    const std::string bytes =
        box.run(fmt::format("convert '{}[0]' -auto-orient -colorspace sRGB -depth 8 RGBA:-", name));
    image.bytes.assign(bytes.begin(), bytes.end());
    return image;
  }

  void expectRead(const std::string& recipe, double within = 0.6) const {
    box.run("convert " + recipe + ":file");
    const Image image = box.image("file");
    EXPECT_EQ(image.size, (Size{24, 16})) << recipe;
    EXPECT_LE(meanDifference(image, readWithImageMagick("file", image.size)), within) << recipe;
  }

  [[nodiscard]] std::string refusal(const std::string& name) const {
    return refusalOf([&] { openScene((box / name).string()); });
  }
};

TEST_F(Images, OfEveryKindOfPngAreRead) {
  for (const char* interlace : {"none", "PNG"}) {
    for (const char* kind :
         {"soft.png PNG64", "opaque.png PNG48", "soft.png PNG32", "opaque.png PNG8",
          "soft.png -colorspace Gray -depth 16 PNG", "opaque.png -monochrome PNG"}) {
      expectRead(fmt::format("-interlace {} {}", interlace, kind));
    }
  }
}

TEST_F(Images, OfEveryKindOfTiffAreRead) {
  for (const char* kind :
       {"soft.png", "soft.png -colorspace Gray", "soft.png -colorspace Gray -depth 16",
        "soft.png -depth 16 -endian MSB", "soft.png -interlace plane",
        "soft.png -define tiff:tile-geometry=16x16", "soft.png -define tiff:rows-per-strip=5",
        "soft.png -depth 32 -define quantum:format=floating-point -compress zip",
        "opaque.png -depth 16 -define quantum:format=floating-point -compress zip",
        "opaque.png -type Palette", "opaque.png -monochrome", "soft.png -colorspace CMYK",
        "soft.png -define tiff:alpha=associated"}) {
    expectRead(kind + std::string(" TIFF"));
  }
  expectRead("soft.png TIFF64");
}

TEST_F(Images, OfTheOtherFormatsAreReadWhateverTheirName) {
  for (const char* recipe :
       {"opaque.png JPEG", "opaque.png -interlace JPEG JPEG", "opaque.png -colorspace Gray JPEG",
        "opaque.png -colorspace CMYK JPEG", "soft.png -define webp:lossless=true WEBP",
        "soft.png WEBP", "opaque.png soft.png GIF", "opaque.png -transparent lime GIF",
        "opaque.png BMP3", "soft.png BMP", "opaque.png -type Palette -compress RLE BMP3"}) {
    expectRead(recipe);
    EXPECT_EQ(*openScene((box / "file").string()).scene.layers[0].emitter.image.image,
              box.image("file"));
  }
  box.run("cp opaque.png wrong.toml; cp opaque.png wrong.plist");
  EXPECT_EQ(refusal("wrong.toml"), "accepted");
  EXPECT_EQ(refusal("wrong.plist"), "accepted");
}

std::string littleEndian(std::size_t value, int bytes) {
  std::string text;
  for (; bytes > 0; --bytes, value >>= 8) {
    text += static_cast<char>(value);
  }
  return text;
}

TEST_F(Images, OfEveryKindOfBmpAndGifAreRead) {
  for (const char* recipe :
       {"opaque.png BMP2", "opaque.png -colors 16 BMP2", "opaque.png -monochrome BMP3",
        "opaque.png -colors 16 -compress none BMP3", "opaque.png -define bmp:subtype=RGB565 BMP",
        "opaque.png -define bmp:subtype=RGB555 BMP", "opaque.png -interlace GIF GIF"}) {
    expectRead(recipe);
  }
  box.run("convert opaque.png -repage 30x20+4+2 part.gif");
  const Image part = box.image("part.gif");
  EXPECT_EQ(part.size, (Size{30, 20}));
  EXPECT_EQ(pixelAt(part, 3, 2)[3], 0);
  EXPECT_THAT(pixelAt(part, 4, 2), ElementsAre(0, 255, 0, 255));
}

TEST(Bmp, IsReadInRunsOfFourBits) {
  // A run of five, the row's end, three single pixels, a jump of one, a run of one, and the end.
  const std::string runs("\5\1\0\0\0\3\x11\0\0\2\1\0\1\x10\0\1", 16);
  const Image image =
      decodeImage("BM" + littleEndian(78, 8) + littleEndian(62, 4) + littleEndian(40, 4) +
                  littleEndian(5, 4) + littleEndian(2, 4) + littleEndian(1, 2) +
                  littleEndian(4, 2) + littleEndian(2, 4) + littleEndian(0, 12) +
                  littleEndian(2, 8) + littleEndian(0xff0000, 4) + littleEndian(0xff, 4) + runs);
  std::string picture;
  for (std::size_t at = 0; at < image.bytes.size(); at += 4) {
    picture += image.bytes[at + 3] == 0 ? '.' : image.bytes[at] == 255 ? 'r' : 'b';
  }
  EXPECT_EQ(picture, "bbr.brbrbr");
}

std::string reversed(const std::string& bytes) { return {bytes.rbegin(), bytes.rend()}; }

std::string exifOf(int orientation) {
  return "II" + littleEndian(42, 2) + littleEndian(8, 4) + littleEndian(1, 2) +
         littleEndian(274, 2) + littleEndian(3, 2) + littleEndian(1, 4) +
         littleEndian(orientation, 4) + littleEndian(0, 4);
}

TEST_F(Images, StandUprightInEveryOrientationAndFormat) {
  box.run(
      "convert opaque.png -quality 100 plain.jpg; convert opaque.png -define webp:lossless=true "
      "plain.webp");
  for (int way = 1; const char* name : {"TopLeft", "TopRight", "BottomRight", "BottomLeft",
                                        "LeftTop", "RightTop", "RightBottom", "LeftBottom"}) {
    box.run(
        fmt::format("convert opaque.png -orient {0} rgb.tif; convert opaque.png -orient {0} -type "
                    "Palette palette.tif",
                    name));
    const Image upright = readWithImageMagick("rgb.tif", way >= 5 ? Size{16, 24} : Size{24, 16});
    const std::string exif = exifOf(way++);

    const std::string segment = std::string("Exif\0\0", 6) + exif;
    box.write("a.jpg",
              box.read("plain.jpg")
                  .insert(2, "\xff\xe1" + reversed(littleEndian(segment.size() + 2, 2)) + segment));
    // A gzip stream ends in the checksum that a chunk needs.
    box.write("chunk", "eXIf" + exif);
    box.write("a.png",
              box.read("opaque.png")
                  .insert(33, reversed(littleEndian(exif.size(), 4)) + box.read("chunk") +
                                  reversed(box.run("gzip -c chunk | tail -c 8 | head -c 4"))));
    const std::string plain = box.read("plain.webp");
    const std::string webp = "WEBPVP8X" + littleEndian(10, 4) + littleEndian(8, 4) +
                             littleEndian(23, 3) + littleEndian(15, 3) +
                             plain.substr(plain.find("VP8L")) + "EXIF" +
                             littleEndian(exif.size(), 4) + exif;
    box.write("a.webp", "RIFF" + littleEndian(webp.size(), 4) + webp);
    for (const char* file : {"rgb.tif", "palette.tif", "a.jpg", "a.png", "a.webp"}) {
      EXPECT_EQ(box.image(file).size, upright.size) << file << name;
      EXPECT_LT(meanDifference(box.image(file), upright), 1) << file << name;
    }
  }
}

TEST_F(Images, InAdobeRgbAreConvertedToSrgb) {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* gamma = cmsBuildGamma(nullptr, 2.2);
  const std::array curves{gamma, gamma, gamma};
  cmsHPROFILE profile = cmsCreateRGBProfile(&white, &primaries, curves.data());
  cmsSaveProfileToFile(profile, (box / "adobe.icc").c_str());
  cmsCloseProfile(profile);
  cmsFreeToneCurve(gamma);
  for (const char* format : {"PNG24", "PNG48", "JPEG", "TIFF", "-define webp:lossless=true WEBP"}) {
    box.run(fmt::format("convert -size 16x16 xc:#6fbf4c -profile adobe.icc -quality 100 {}:file",
                        format));
    const std::array<int, 4> color = pixelAt(box.image("file"), 8, 8);
    EXPECT_NEAR(color[0], 0x20, 6) << format;
    EXPECT_NEAR(color[1], 0xc0, 2) << format;
    EXPECT_NEAR(color[2], 0x40, 2) << format;
  }
}

TEST_F(Images, AreRefusedOnlyIfPixelsAreMissing) {
  box.run("convert -size 96x64 plasma: -depth 8 noise.png; convert noise.png whole.jpg");
  const std::string jpeg = box.read("whole.jpg");
  for (const std::string& bytes : {jpeg + "trailer", jpeg.substr(0, jpeg.size() - 2),
                                   std::string(jpeg).insert(jpeg.find("\xff\xdb"), "spare"),
                                   std::string(jpeg).insert(jpeg.size() - 2, 40, 'x')}) {
    EXPECT_EQ(decodeImage(bytes), decodeImage(jpeg));
  }
  for (const char* format :
       {"PNG", "JPEG", "-interlace JPEG JPEG", "TIFF", "WEBP", "GIF", "BMP3"}) {
    box.run(fmt::format(
        "convert noise.png {}:whole; head -c $(($(wc -c <whole) * 2 / 3)) whole >cut", format));
    EXPECT_THAT(refusal("cut"), HasSubstr("cut short")) << format;
  }
}

TEST_F(Images, OfEveryFormatKeepToTheLimits) {
  const std::string gif =
      "GIF89a" + littleEndian(60'000, 2) + littleEndian(60'000, 2) + littleEndian(0, 3) + ";";
  box.run("convert opaque.png BMP3:a.bmp");
  const std::string bmp =
      box.read("a.bmp").replace(18, 8, littleEndian(20'000, 4) + littleEndian(20'000, 4));
  box.write("wide.png", encodePng(Image({20'000, 1})));
  const std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><image "
      "href='data:image/png;base64," +
      box.run("base64 wide.png") + "'/></svg>";
  for (const std::string& bytes : {gif, bmp, svg}) {
    EXPECT_THAT(refusalOf([&] { decodeImage(bytes); }), HasSubstr("the limit is"))
        << bytes.substr(0, 4);
  }
}

TEST_F(Images, AnSvgIsDrawnAtTheOutputsSizeAndReadsNoOtherFile) {
  box.write("logo",
            "\xef\xbb\xbf<!-- first -->\n<svg xmlns='http://www.w3.org/2000/svg' viewBox='5 5 7 4'>"
            "<rect x='5' y='5' width='3.5' height='4' fill='#f80'/>"
            "<image href='file://" +
                (box / "opaque.png").string() + "' x='9' y='5' width='3' height='4'/></svg>");
  box.run("spindrift render ./logo --count 10 --at 0 --size 3840x2160 --transparent -o out.png");
  const Image picture = box.image("out.png");
  EXPECT_THAT(pixelAt(picture, 1919, 1080), ElementsAre(255, 136, 0, 255));
  EXPECT_EQ(pixelAt(picture, 1920, 1080)[3], 0);
  EXPECT_EQ(litPixels(picture), 1260 * 1440);
  EXPECT_THAT(warningsFor(openScene((box / "logo").string()).scene),
              testing::Contains(HasSubstr("embed")));
}

TEST_F(Images, OtherFilesAreRefusedAsWhatTheyAre) {
  box.run(
      R"(convert opaque.png a.psd; convert opaque.png PPM:b.toml; gzip -c opaque.png >c.png; echo '<html><body/></html>' >d.svg
echo 'Dear reader, hello.' >e.txt; touch f.jpg g.mp3; echo '{"name": 1}' >h.json)");
  for (const auto& [name, words] :
       std::map<std::string, std::string>{{"a.psd", "Photoshop"},
                                          {"b.toml", "Netpbm"},
                                          {"c.png", "gzip"},
                                          {"d.svg", "HTML"},
                                          {"e.txt", "text"},
                                          {"f.jpg", "nothing"},
                                          {"g.mp3", "nothing"},
                                          {"h.json", "no particle effect"}}) {
    EXPECT_THAT(refusal(name), testing::AllOf(HasSubstr(words), testing::Not(HasSubstr("TOML"))));
  }
  EXPECT_EQ(box.attempt("spindrift render a.psd -o out.png").status, 2);
  box.write("scene.txt", "seed = 7");
  EXPECT_EQ(openScene((box / "scene.txt").string()).scene.seed, 7);
}

TEST(Resizing, KeepsAPlainColourAtAnyRatio) {
  for (const int from : {1, 7, 1500, 3000}) {
    Image plain({from, 3});
    plain.bytes.assign(plain.bytes.size(), 200);
    for (int to = 1; to < 2100; to += 31) {
      EXPECT_THAT(resized(plain, {to, 2}).bytes, testing::Each(200)) << from << " to " << to;
      EXPECT_THAT(resampled(plain, {to, 5}).bytes, testing::Each(200)) << from << " to " << to;
    }
  }
}

TEST_F(Images, ASpritesSizeIsItsLongerSide) {
  box.run("convert -size 16x64 xc:white tall.png");
  box.write("s.toml",
            "size = [64, 64]\ntrails.fade = 0\n[[layer]]\ncount = 1\nshape = 'image'\ntexture = "
            "'tall.png'\n"
            "size = 32\nemitter = { speed = 0, emission = 'once' }");
  const Image picture = Play("cpu", readScene(box / "s.toml")).frame(0);
  EXPECT_GT(pixelAt(picture, 32, 17)[0], 100);
  EXPECT_EQ(pixelAt(picture, 32, 14)[0], 0);
  EXPECT_GT(pixelAt(picture, 29, 32)[0], 100);
  EXPECT_EQ(pixelAt(picture, 26, 32)[0], 0);
}

TEST_F(Images, AWhollyTransparentOneGetsAWarning) {
  box.write("clear.png", encodePng(Image({4, 4})));
  EXPECT_THAT(box.attempt("spindrift convert clear.png -o a.toml").err,
              HasSubstr("wholly transparent"));
}

TEST_F(Images, AKeyColourIsTakenOutOfEdgesAndNotOutOfColours) {
  for (const auto& [keyColor, name] :
       {std::pair(KeyColor::white, "white"), {KeyColor::black, "black"}}) {
    box.run(fmt::format(
        "convert -size 64x64 xc:none -fill '#c8a064' -draw 'circle 32,32 32,8' PNG32:logo.png\n"
        "convert logo.png -background {} -flatten PNG24:flat.png",
        name));
    EXPECT_EQ(keyColorOf(box.image("flat.png")), keyColor);
    box.run(
        fmt::format("spindrift render logo.png --count 10 --at 0 -o a.png\n"
                    "spindrift render flat.png --key-out {} --count 10 --at 0 -o b.png",
                    name));
    EXPECT_LT(meanDifference(box.image("a.png"), box.image("b.png")), 0.1);
    EXPECT_THAT(pixelAt(box.image("b.png"), 640, 360), ElementsAre(0xc8, 0xa0, 0x64, 255));
  }
}

TEST_F(Images, AKeyedJpegHasNoSpecksAroundIt) {
  box.run(
      "convert -size 200x200 xc:white -fill red -draw 'circle 100,100 100,40' -quality 70 a.jpg");
  const Image keyed = keyedOut(box.image("a.jpg"), KeyColor::white);
  for (int y = 0; y < 200; ++y) {
    for (int x = 0; x < 200; ++x) {
      ASSERT_TRUE(std::hypot(x - 100, y - 100) < 64 || pixelAt(keyed, x, y)[3] < 80)
          << x << "," << y;
    }
  }
}

}  // namespace
}  // namespace spindrift::test
