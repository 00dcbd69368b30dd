// The code box, its parameters and its examples, and prints from the Export dialog.

#include "scene/formulas.hpp"
#include "scene/writer.hpp"
#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

struct FormulaBox : testing::Test, Workbench {
  FormulaBox()
      : Workbench(R"(duration = 0.2
[[layer]]
count = 200
color = { gradient = ["#f00", "#00f"] }
[[layer.force]]
kind = "formula"
code = "p")",
                  {.size = {1000, 2000}}) {
    press("Space");
  }

  const std::string& code() { return layer().forces.at(0).code; }
  std::string running() { return workspace().shownScene().layers.at(0).forces.at(0).code; }
  void leaveBox() { click("panel/Layers"); }
};

TEST_F(FormulaBox, UnfinishedCodeIsSavedAsADraft) {
  click("force.code");
  press("Ctrl+A");
  type("vec2(p.y, ");
  press("Ctrl+S");
  const Force saved = readScene(box / "s.toml").layers.at(0).forces.at(0);
  EXPECT_EQ(saved.code, "p");
  EXPECT_EQ(saved.draft, "vec2(p.y, ");
  restart((box / "s.toml").string());
  click("pages/Forces");
  EXPECT_TRUE(has("force.code/mistake"));
  click("force.code");
  type("1)");
  press("Ctrl+S");
  EXPECT_EQ(code(), "vec2(p.y, 1)");
  EXPECT_EQ(layer().forces.at(0).draft, "");
  EXPECT_EQ(readScene(box / "s.toml"), scene());
  press("Ctrl+Z");
  EXPECT_EQ(layer().forces.at(0), saved);
}

TEST_F(FormulaBox, CodeRunsAsItIsTypedAndTheEarlierOneWhileItHasAnError) {
  click("force.code");
  type(" * 2");
  EXPECT_EQ(running(), "p * 2");
  EXPECT_FALSE(has("force.code/mistake"));
  type(" + (");
  EXPECT_EQ(running(), "p");
  const float firstMistake = at("force.code/mistake").x;
  press("Enter");
  type("v");
  EXPECT_LT(at("force.code/mistake").x, firstMistake);
  clickEach({"Particles/layer.count", "pages/Forces"});
  EXPECT_TRUE(has("force.code/mistake"));
  click("force.code");
  type(")");
  leaveBox();
  EXPECT_EQ(code(), "p * 2 + (\nv)");
}

TEST_F(FormulaBox, ABoxThatIsActiveDoesNotWriteIntoAReloadedScene) {
  click("force.code");
  writeScene(changed(scene(), {"layer.particles.force.formula.code=v"}), box / "s.toml");
  advanceUntil([&] { return told("Reloaded"); });
  idle();
  EXPECT_EQ(running(), "v");
  EXPECT_FALSE(document().unsaved());
}

TEST_F(FormulaBox, EscapeKeepsWhatWasTypedAndTheWideBoxHasTheSameDraft) {
  click("force.code");
  type(" * 3");
  press("Escape");
  EXPECT_EQ(code(), "p * 3");
  click("force.code");
  type("+");
  click("force.code/Wider");
  const ui::Widget wide = widget("wide code");
  EXPECT_GT(wide.high.x - wide.low.x, 500);
  click("wide code");
  type("v");
  EXPECT_EQ(running(), "p * 3+v");
}

TEST_F(FormulaBox, AnUnknownNameBecomesASliderThatTakesKeys) {
  click("force.code");
  type(" * gust");
  click("force.code/make");
  idle();
  EXPECT_EQ(code(), "p * gust");
  enter("parameters.gust", "2.5");
  EXPECT_EQ(layer().parameters.at("gust").value.x, 2.5);
  click("parameters.gust/key");
  EXPECT_EQ(layer().parameters.at("gust").keys.size(), 1);
  clickEach({"parameters.gust/more", "menu/Remove"});
  EXPECT_EQ(layer().parameters.size(), 1) << "it is in use";
  press("Escape");
  press("Ctrl+S");
  EXPECT_EQ(readScene(box / "s.toml"), scene());
}

TEST_F(FormulaBox, AnExampleBringsItsParameterAndAnUnusedOneCanBeRemoved) {
  click("Add parameter…");
  type("spare");
  press("Enter");
  clickEach({"Examples…", "examples/marble"});
  EXPECT_THAT(code(), HasSubstr("noise"));
  clickEach({"parameters.spare/more", "menu/Remove"});
  EXPECT_THAT(layer().parameters, testing::ElementsAre(testing::Key("twist")));
  press("Ctrl+Z");
  press("Ctrl+Z");
  EXPECT_EQ(code(), "p");
}

TEST_F(FormulaBox, AGradientTakesAFormula) {
  clickEach({"layer.color/axis/over", "over/formula", "layer.color/code"});
  type(" + age");
  leaveBox();
  EXPECT_EQ(layer().color.code, "length(v) / 2 + age");
  click("layer.color/code");
  type(" * tint");
  press("Ctrl+S");
  EXPECT_EQ(readScene(box / "s.toml"), scene());
  click("layer.color/code/make");
  idle();
  EXPECT_TRUE(has("layer.color/parameters.tint"));
}

TEST_F(FormulaBox, TheExportDialogPrintsAsRenderDoes) {
  press("Ctrl+E");
  clickEach({"Export/Format", "Format/TIFF for printing"});
  click("Paper/A4");
  enter("Export/Resolution", "30");
  enter("Export/Strength", "1");
  clickEach({"Export/Long exposure", "Export/Develop as", "Develop as/Ink on paper",
             "Export/Smooth", "Export/Export…", "Export to/Save"});
  advanceUntil([&] { return !document().exporting.running(); });
  box.run(
      "spindrift render s.toml --size A4 --dpi 30 --set look.exposure=1 --exposure-time 2 "
      "--develop ink --supersample "
      "4 -o r.tif");
  box.expectSamePictures("s.tif", "r.tif");
}

}  // namespace
}  // namespace spindrift::test
