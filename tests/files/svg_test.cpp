// SVG as editors and web tools write it.

#include "image/svg/svg.hpp"

#include "image/decode.hpp"
#include "image/formats/formats.hpp"
#include "import/open.hpp"
#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::string svgOf(const std::string& body, const std::string& attributes = "") {
  return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
         "viewBox='0 0 8 4' " +
         attributes + ">" + body + "</svg>";
}

/// Two squares side by side, with these attributes.
std::string squares(const std::string& left, const std::string& right) {
  return fmt::format("<rect width='4' height='4' {}/><rect x='4' width='4' height='4' {}/>", left,
                     right);
}

const std::string redAndBlue = squares("fill='red'", "fill='blue'");

void expectRedAndBlue(const std::string& svg) {
  SCOPED_TRACE(svg.substr(0, 400));
  const Image image = drawSvg(svg, {8, 4});
  EXPECT_THAT(pixelAt(image, 1, 2), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(pixelAt(image, 6, 2), ElementsAre(0, 0, 255, 255));
  EXPECT_THAT(svgWarningsFor(svg), IsEmpty());
}

std::string svgRefusal(const std::string& bytes) {
  return refusalOf([&] { decodeImage(bytes, Decode::sizeOnly); });
}

std::string timesOver(const std::string& text, int times) {
  std::string result;
  while (times-- > 0) {
    result += text;
  }
  return result;
}

TEST(Svg, ResolvesCssVariablesAsABrowserDoes) {
  const std::string varied = squares("fill='var(--a)'", "class='x y' id='r' fill='var(--b, blue)'");
  for (const char* sheet :
       {":root { --a: red }", "svg{--a:var(--c);--c:red}", "/* } */ rect { --a: red !important }",
        "<![CDATA[ svg > rect { --a: red; --b: lime } rect + rect { --b: blue } ]]>",
        "* { --a: red } #r { --b: blue } svg .x.y { --b: lime }",
        "* { --a: red; --b: lime } [id='r'] { --b: blue } rect:hover { --a: lime }",
        ":root { --a: red } @media (prefers-color-scheme: dark) { :root { --a: lime } }",
        "@layer base { @media screen { :root { --a: red } } }", ":root { --a: red; --b: var(--b) }",
        ":root { --a: lime; --c: red } rect { fill: var(--c) } .y { fill: blue }",
        "rect { --a: lime; --c: red; fill: var(--c) } .x { --c: blue }"}) {
    expectRedAndBlue(svgOf(fmt::format("<style>{}</style>{}", sheet, varied)));
  }
  expectRedAndBlue(svgOf(squares("style='fill: var(--a, var(--b, rgb(255, 0, 0)))'",
                                 "style='--c: blue; fill: var(--c)'"),
                         "style='--c: lime'"));
  expectRedAndBlue(
      svgOf("<style>rect { fill: var(--a, red) }</style>" + squares("", "style='fill: blue'")));
}

TEST(Svg, GivesEachUseItsOwnVariables) {
  for (const char* shape :
       {"<symbol id='s'><rect width='4' height='4' fill='var(--c)'/></symbol>",
        "<style>#s { fill: var(--c) }</style><defs><rect id='s' width='4' height='4'/></defs>",
        "<defs><use id='s' href='#t'/><rect id='t' width='4' height='4' "
        "fill='var(--c)'/></defs>"}) {
    expectRedAndBlue(svgOf(shape + std::string("<use href='#s' style='--c: red'/><g style='--c: "
                                               "blue'><use xlink:href='#s' x='4'/></g>")));
  }
}

TEST(Svg, TakesTheStylesOfALightScreen) {
  expectRedAndBlue(svgOf(squares("style='fill: light-dark(rgb(255, 0, 0), var(--dark))'",
                                 "style='fill: blue; fill: color(display-p3 0 0 1)'")));
  expectRedAndBlue(
      svgOf("<style>@media screen { rect { fill: light-dark(red, lime) } } @media "
            "print { rect { fill: lime } } .b { fill: blue }</style>" +
            squares("", "class='b'")));
}

TEST(Svg, KeepsColoursThatLibrsvgWouldDrop) {
  expectRedAndBlue(
      svgOf(squares("style='FILL: red'", "style='fill:#00f icc-color(Fogra, 1, 1, 0, 0)'")));
  expectRedAndBlue(
      svgOf("<style>a:hover, .a { fill: red }</style><linearGradient id='b'><stop "
            "stop-color='blue'/></linearGradient>" +
            squares("class='a'", "fill='url(&quot;page.html#b&quot;)'")));
}

TEST(Svg, HasOpacitiesOfEightBitsWithAnyLibrsvg) {
  const std::string svg = svgOf("<style>.a{fill-opacity:.1}</style>" +
                                squares("fill-opacity='.7'", "style='fill-opacity:0.3'"));
  for (const char* rounded : {"0.101960784", "0.698039216", "0.301960784"}) {
    EXPECT_THAT(normalizedSvg(svg), testing::HasSubstr(rounded));
  }
  const Image image = drawSvg(svg, {8, 4});
  EXPECT_THAT(pixelAt(image, 1, 2), ElementsAre(0, 0, 0, 178));
  EXPECT_THAT(pixelAt(image, 6, 2), ElementsAre(0, 0, 0, 77));
}

TEST(Svg, IsReadAsPagesAndEditorsSaveIt) {
  expectRedAndBlue(
      "<svg viewBox='0 0 8 4' inkscape:version='1'><title>a&nbsp;b & c</title><defs><g "
      "id='a'>" +
      redAndBlue + "</g></defs><use xlink:href='#a'/></svg>");
  expectRedAndBlue("\n<?xml version='1.0' encoding='utf-16'?><!-- &c; -->" + svgOf(redAndBlue));
  expectRedAndBlue("<?xml version='1.0' encoding='windows-1252'?>" +
                   svgOf("<title>\x80 Caf\xe9</title>" + redAndBlue));
  expectRedAndBlue(
      "<!DOCTYPE svg [ <!ENTITY ns_svg \"http://www.w3.org/2000/svg\"> <!ENTITY c 'red'> <!ENTITY "
      "st0 \"fill:&c;\"> ]><svg xmlns='&ns_svg;' viewBox='0 0 8 4'>" +
      squares("style='&st0;'", "fill='blue'") + "</svg>");
}

TEST(Svg, IsReadCompressedAndInUtf16) {
  const Sandbox box;
  box.write("a.svg", svgOf(redAndBlue));
  box.run("gzip -c a.svg >a.svgz; cp a.svgz b.svg; iconv -t UTF-16 a.svg >c.svg");
  const Image plain = box.image("a.svg");
  for (const char* name : {"a.svgz", "b.svg", "c.svg"}) {
    const Image image = *openScene((box / name).string()).scene.layers[0].emitter.image.image;
    EXPECT_EQ(image, plain) << name;
    EXPECT_EQ(resampled(image, {8, 4}), resampled(plain, {8, 4})) << name;
  }
  const std::string packed = box.read("a.svgz");
  EXPECT_THAT(svgRefusal(packed.substr(0, packed.size() - 20)), HasSubstr("cut short"));
}

TEST(Svg, DrawsEmbeddedPicturesHoweverTheyAreWritten) {
  const Sandbox box;
  box.write("a.svg", svgOf(redAndBlue));
  box.run(
      "convert -size 4x4 xc:red xc:blue +append a.png; convert a.png a.gif; convert a.png a.bmp\n"
      "convert a.png a.tif; convert a.png -define webp:lossless=true a.webp");
  const auto expectDrawn = [](const std::string& uri) {
    expectRedAndBlue(svgOf("<image width='8' height='4' xlink:href=\"" + uri + "\"/>"));
  };
  for (const char* lineEnd : {"\\&#10;", "\\&#xD;\\&#xA;", "%0A", "\\n  "}) {
    expectDrawn("data:image/png;base64," +
                box.run(fmt::format("base64 -w 30 a.png | sed -z 's/\\n/{}/g'", lineEnd)));
  }
  for (const char* type : {"img/png", "image/jpg", "application/octet-stream", ""}) {
    expectDrawn(fmt::format("data:{};base64,{}", type, box.run("base64 a.png | tr -d =")));
  }
  for (const char* type : {"gif", "bmp", "tif", "webp", "svg"}) {
    expectDrawn(
        fmt::format("data:image/{};base64,{}", type, box.run(fmt::format("base64 a.{}", type))));
  }
  expectDrawn("data:image/svg+xml;utf8," + box.run("sed 's/</%3C/g' a.svg"));
  expectRedAndBlue(
      svgOf("<image href='data:image/svg+xml;base64," + box.run("base64 a.svg") + "'/>"));
}

TEST(Svg, SaysWhatIsNotDrawn) {
  const Sandbox box;
  const std::string cut = box.run("convert -size 64x64 plasma: PNG:- | head -c 900 | base64");
  for (const auto& [body, words] : std::vector<std::pair<std::string, std::string>>{
           {squares("fill='var(--brand)'", ""), "--brand"},
           {"<style>g ~ rect { fill: var(--a, red) }</style>", "g ~ rect"},
           {squares("fill='oklch(0.6 0.2 30)'", ""), "oklch()"},
           {squares("style='transform-origin: center'", ""), "transform-origin"},
           {"<style>@import url('a.css');</style>", "style sheets"},
           {"<flowRoot><flowPara>Hi</flowPara></flowRoot>", "flowed text"},
           {"<text><textPath href='#p'>Hi</textPath></text>", "text on a path"},
           {"<foreignObject><p>Hi</p></foreignObject>", "HTML"},
           {"<style>g { rect { fill: red } }</style>", "nesting"},
           {squares("fill='url(paints.svg#a)'", ""), "another file"},
           {"<meshgradient/>", "mesh"},
           {"<use href='icons.svg#a'/>", "another file"},
           {"<g style=\"font-family: 'No Such', serif\"><text>Hi</text></g>", "'No Such'"},
           {"<style>.a { font-family: Nonesuch }</style><text class='a'>Hi</text>", "'Nonesuch'"},
           {"<image href='a.png'/>", "embed them"},
           {"<image href='data:image/avif;base64,AAAA'/>", "left out"},
           {"<image href='data:image/png;base64," + cut + "'/>", "cut short"}}) {
    EXPECT_THAT(svgWarningsFor(svgOf(body)), ElementsAre(HasSubstr(words)));
  }
  expectRedAndBlue(
      svgOf("<flowRoot><flowPara/></flowRoot><switch><foreignObject/></switch><text "
            "y='99' font-family='Nonesuch, DejaVu Sans'>Hi</text>" +
            squares("fill='red' style='font-family: Nonesuch'", "fill='blue'")));
}

TEST(Svg, MayBeLargerThanTheXmlParsersOwnLimit) {
  expectRedAndBlue(svgOf(redAndBlue, "id='" + timesOver(std::string(1 << 20, 'a'), 11) + "'"));
}

TEST(Svg, KeepsToItsLimits) {
  for (const std::string& svg :
       {svgOf(timesOver("<g>", 300) + timesOver("</g>", 300)), svgOf(timesOver("<g/>", 1 << 20))}) {
    EXPECT_THAT(svgRefusal(svg), HasSubstr("the limit of")) << svg.substr(0, 200);
  }
  EXPECT_THAT(svgRefusal("<!DOCTYPE svg [<!ENTITY e SYSTEM 'a.txt'>]>" + svgOf("&e;")),
              HasSubstr("&e;"));
}

TEST(SlowSvg, IsLimitedByWhatItUnpacksAndExpandsTo) {
  std::string entities = "<!ENTITY e0 '" + std::string(1 << 16, 'a') + "'>";
  std::string variables = "--v0:" + std::string(1 << 16, 'a');
  for (int i = 1; i < 30; ++i) {
    entities += fmt::format("<!ENTITY e{0} '&e{1};&e{1};'>", i, i - 1);
    variables += fmt::format(";--v{0}:var(--v{1}) var(--v{1})", i, i - 1);
  }
  for (const std::string& svg : {"<!DOCTYPE svg [" + entities + "]>" + svgOf("&e29;"),
                                 svgOf("", "fill='var(--v29)' style='" + variables + "'")}) {
    EXPECT_THAT(svgRefusal(svg), HasSubstr("expand past the limit of 128 MiB"));
  }
  const Sandbox box;
  box.run("{ echo '<svg>'; head -c 129M /dev/zero | tr '\\0' ' '; } | gzip -1 >a.svgz");
  EXPECT_THAT(svgRefusal(box.read("a.svgz")), HasSubstr("unpacks past the limit of 128 MiB"));
}

}  // namespace
}  // namespace spindrift::test
