// The list of layers, the clipboard, the search box, text in any script, and the layout.

#include "scene/fragment.hpp"
#include "support/workbench.hpp"
#include "ui/core/arithmetic.hpp"
#include "ui/core/labels.hpp"

namespace spindrift::test {
namespace {

constexpr const char* threeLayers = R"toml([[layer]]
name = "a"
count = 10
brightness.keys = [{ at = 1, value = 2 }, { at = 2, value = 6, handles = [0.1, 0.2, 0.3, 1.4] }]
parameters = { gust = 3, unused = 1 }
emitter = { shape = "text", at = [300, 200] }
force = [{ kind = "formula", code = "p * gust" }, { kind = "swirl", at = [900, 200] }]
[[layer]]
name = "b"
count = 10
emitter = { shape = "disc", at = [600, 500] }
obstacle = [{ kind = "box", at = [1000, 500] }]
[[layer]]
name = "c"
count = 10
)toml";

struct Editing : testing::Test, Workbench {
  Editing() : Workbench(threeLayers) { press("Space"); }

  std::string names() {
    std::string all;
    for (const Layer& each : scene().layers) {
      all += (all.empty() ? "" : " ") + each.name;
    }
    return all;
  }
  ui::Selection& selection() { return document().selection; }
  /// Goes to a new scene, which shares nothing with this one but the clipboard's text.
  void switchWindow(std::string_view text) {
    const std::string copied = workspace().desktop.clipboard();
    document().discard();
    box.write("other.toml", text);
    restart((box / "other.toml").string());
    workspace().desktop.setClipboard(copied);
    press("Space");
  }
};

TEST_F(Editing, LayersAreDraggedIntoOrderMutedDuplicatedAndDeleted) {
  dragTo(at("layers/0/select"), at("layers/2/select"));
  EXPECT_EQ(names(), "b c a");
  EXPECT_EQ(selection().layer, 2);
  press("Ctrl+D");
  press("F2");
  idle();
  type("d");
  press("Enter");
  EXPECT_EQ(names(), "b c a d");
  click("layers/0/on");
  EXPECT_TRUE(layer().muted);
  click("layers/1/select");
  press("Delete");
  EXPECT_EQ(names(), "b a d");
  for (int step = 0; step < 5; ++step) {
    press("Ctrl+Z");
  }
  EXPECT_FALSE(document().unsaved());
}

TEST_F(Editing, DeleteTakesOnlyWhatWasClickedLastAndIsInSight) {
  clickEach({"layers/0/select", "layer.a.brightness/key 1"});
  press("Delete");
  press("Delete");
  EXPECT_EQ(layer().brightness.keys.size(), 1);
  clickEach({"Forces/1/select", "pages/Motion"});
  press("Delete");
  clickEach({"Forces/1/select", "panel/Scene"});
  press("Delete");
  clickEach({"layers/0/select", "panel/Play"});
  press("Delete");
  EXPECT_EQ(names(), "a b c");
  EXPECT_EQ(layer().forces.size(), 2);
}

TEST_F(Editing, AClickOnTheStageSelectsAnEmitterAForceOrAnObstacle) {
  click("stage/layer.b.box.position");
  EXPECT_EQ(selection().layer, 1);
  EXPECT_TRUE(has("Obstacles/0/obstacle.bounce"));
  const glm::vec2 insideDisc = at("emitter/position") + glm::vec2(20, 20);
  drag("stage/layer.a.swirl.position", {0, 40});
  EXPECT_TRUE(has("Forces/1/force.strength"));
  EXPECT_GT(layer().forces[1].at.offset.value.y, 240);
  clickAt(insideDisc);
  EXPECT_EQ(selection().layer, 1);
  EXPECT_TRUE(has("Emitter/emitter.radius"));
}

TEST_F(Editing, ALayerIsPastedIntoAnotherWindowAtItsPlayhead) {
  Layer expected = layer();
  click("layers/0/select");
  press("Ctrl+C");
  EXPECT_EQ(parseScene(workspace().desktop.clipboard()).layers.at(0), expected);
  switchWindow("prewarm = 1\n[[layer]]\nname = 'a'\ncount = 1");
  click("ruler/3");
  press("Ctrl+V");
  expected.name = "a2";
  expected.emitter.start = 4;
  expected.brightness.keys[0].at = 4;
  expected.brightness.keys[1].at = 5;
  EXPECT_EQ(scene().layers.at(1), expected);
}

TEST_F(Editing, ALayerTakesItsSubEmittersAlongAndItsKeysStayInStepUnderAPrewarm) {
  document().editOnce([](Scene& edited) {
    edited = changed(starterScene("rocket"),
                     {"prewarm=3", "layer.rocket.emitter.start=4",
                      "layer.rocket.brightness={keys=[{at=1,value=1},{at=2,value=2}]}"});
  });
  const Scene before = scene();
  idle();
  clickEach({"ruler/1", "layers/0/select"});
  press("Ctrl+X");
  EXPECT_EQ(names(), "");
  press("Ctrl+V");
  EXPECT_EQ(scene().layers, before.layers);
  press("Ctrl+D");
  press("Ctrl+D");
  EXPECT_EQ(names(), "rocket ribbon stars rocket2 ribbon2 stars2 rocket3 ribbon3 stars3");
  EXPECT_EQ(scene().layers.back().emitter.from, "rocket3");
}

TEST_F(Editing, ALayerThatBecomesASubEmitterLosesAStartThatWouldMissItsParents) {
  clickEach(
      {"ruler/4", "layers/Add layer…", "kinds/sparks", "Emitter/emitter.from", "emitter.from/c"});
  EXPECT_EQ(scene().layers.back().emitter.start, 0);
  EXPECT_EQ(scene().layers.back().emitter.burst, 4000) << "each parent gets the whole explosion";
}

TEST_F(Editing, AOneShotLayerEndsTheLoopOfTheSceneThatItIsAddedTo) {
  switchWindow("loop = 8\n[[layer]]\ncount = 10");
  clickEach({"panel/Layers", "layers/Add layer…", "kinds/motes"});
  EXPECT_EQ(scene().loop, 8);
  clickEach({"ruler/4", "layers/Add layer…", "kinds/sparks"});
  ASSERT_EQ(scene().layers.size(), 3);
  EXPECT_EQ(scene().loop, 0);
  EXPECT_EQ(scene().prewarm, 8);
  EXPECT_NEAR(scene().layers.back().emitter.start - scene().prewarm, 4, 0.05);
  press("Ctrl+Z");
  EXPECT_EQ(scene().loop, 8);
}

TEST_F(Editing, TheTimelineFollowsASceneThatIsReplacedByAnEqualOne) {
  idle();
  document().editOnce([](Scene& edited) { edited = Scene(edited); });
  idle();
  const Track* brightness = nullptr;
  document().editWith([&](Scene& edited) { brightness = &edited.layers[0].brightness; });
  EXPECT_EQ(document().keys.channels().at(0).track, brightness);
}

TEST_F(Editing, ADoubleClickOnATitleTypesOverItsWords) {
  for (const std::string tab : {"Layers", "Play"}) {
    clickEach({"layers/1/select", "panel/" + tab});
    const auto frame = widget("stage/frame");
    doubleClickAt(
        {std::lerp(frame.low.x, frame.high.x, 0.2F), std::lerp(frame.low.y, frame.high.y, 0.31F)});
    idle();
    type(tab);
    press("Escape");
    EXPECT_EQ(layer().emitter.text, tab);
  }
}

TEST_F(Editing, ATitleThatShowsGetsTheClickAndKeysGoToNoOtherLayer) {
  document().editOnce([](Scene& edited) {
    edited.layers[2].emitter = edited.layers[0].emitter;
    edited.layers[0].emitter.start = 5;
  });
  clickEach({"layer.a.brightness/key 1", "ruler/3"});
  clickAt(at("stage/layer.c.emitter.position") + glm::vec2(-60, 25));
  EXPECT_EQ(selection().layer, 2);
  EXPECT_EQ(document().keys.pickCount(), 0);
  press("K");
  EXPECT_EQ(layer().brightness.keys.size(), 2);
}

TEST_F(Editing, AnImageWithoutAFileIsPastedAndSavedWithTheScene) {
  drop("dissolve");
  const Asset logo = layer().emitter.image;
  click("layers/0/select");
  press("Ctrl+C");
  switchWindow("");
  press("Ctrl+V");
  press("Ctrl+S");
  std::filesystem::remove_all(ui::clipboardFolder());
  EXPECT_EQ(readScene(box / "other.toml").layers.at(0).emitter.image, logo);
}

TEST_F(Editing, AForceIsPastedWithTheParametersThatItUses) {
  const Force formula = layer().forces[0];
  click("Forces/0/select");
  press("Ctrl+X");
  EXPECT_EQ(layer().forces.size(), 1);
  switchWindow("[[layer]]\ncount = 1");
  press("Ctrl+V");
  EXPECT_THAT(layer().forces, testing::ElementsAre(formula));
  EXPECT_THAT(layer().parameters, testing::ElementsAre(testing::Pair("gust", Track(3))));
}

TEST_F(Editing, KeysArePastedOntoTheSameKeyOfAnotherLayerOrWindow) {
  const Track keyed = layer().brightness;
  clickEach({"timeline/layer.a.brightness", "ruler/1"});
  press("Ctrl+C");
  click("layers/2/select");
  press("Ctrl+V");
  EXPECT_EQ(scene().layers[2].brightness, keyed);
  switchWindow("[[layer]]\ncount = 1\nlife.keys = [{ at = 0, value = 1 }]");
  click("ruler/1");
  press("Ctrl+V");
  EXPECT_EQ(layer().brightness, keyed);
}

TEST_F(Editing, WhatIsNoPartOfASceneIsRefusedAndChangesNothing) {
  for (const auto& [text, words] :
       {std::pair("", "holds no layer"),
        {"Dear layer,", "the clipboard:1"},
        {"[[layer]]\nlife = -1", "from 0 to 120"},
        {"[[layer.force]]\nkind = 'gravty'", "'gravity'"},
        {"keyframes.x.keys = [{ at = 0, value = 1 }]", "no row takes"},
        {"keyframes.'layer.z.obstacle.box.brightness'.keys = [{ at = 0, value = 1 }]",
         "no row takes"},
        {"keyframes.x.keys = []", "a list of 1 to"}}) {
    workspace().desktop.setClipboard(text);
    workspace().notices.clear();
    press("Ctrl+V");
    EXPECT_TRUE(told(words)) << text;
    EXPECT_FALSE(document().unsaved());
  }
  workspace().desktop.setClipboard("\xef\xbb\xbf[[layer.force]]\r\nkind = 'gravity'\r\n");
  press("Ctrl+V");
  EXPECT_EQ(layer().forces.back().name, "gravity");
}

TEST_F(Editing, TheSearchFindsEveryPropertyByItsLabelAndByItsKey) {
  Scene copy = scene();
  const auto expectFound = [&](const std::vector<ui::NamedProperty>& properties,
                               const std::string& prefix) {
    for (const ui::NamedProperty& property : properties) {
      for (const std::string& query :
           {ui::labelOf(property.path), prefix + std::string(ui::keyOf(property.path))}) {
        workspace().window.search = query;
        idle();
        EXPECT_TRUE(std::ranges::any_of(widgets(), [&](const ui::Widget& widget) {
          return widget.name.starts_with("panel/found/") &&
                 widget.name.find("/" + property.path + "/") != std::string::npos;
        })) << query;
      }
    }
  };
  expectFound(ui::propertiesIn(copy), "");
  expectFound(ui::propertiesIn(copy.layers[0]), "layer.a.");
  expectFound(ui::propertiesIn(copy.layers[0].forces[1]), "layer.a.force.swirl.");
}

TEST_F(Editing, WhatTheSearchFindsIsEditedOrAddedThere) {
  press("Ctrl+F");
  idle();
  type("glow");
  EXPECT_FALSE(has("emitter.speed/more"));
  enter("found/look.glow", "1/4");
  EXPECT_EQ(scene().look.glow, Track(0.25));
  enter("bar/search", "viscosity");
  click("found/force/liquid");
  enter("force.viscosity", "9");
  EXPECT_EQ(ownValue(layer().forces.back(), "viscosity"), Track(9));
  press("Escape");
  EXPECT_TRUE(has("pages/Emitter"));
}

TEST(Labels, AreTheirKeysInPlainWords) {
  EXPECT_EQ(ui::labelOf("assemble.time"), "Assemble time");
  EXPECT_EQ(ui::labelOf("layer.reference_count"), "Reference count");
  EXPECT_EQ(ui::labelOf("emitter.letter_spacing"), "Letter spacing");
  EXPECT_EQ(ui::fullLabelOf("emitter.size"), "Emitter size");
  EXPECT_EQ(ui::withLabels("layer 'death.age' does not die of age (set death.age = true)"),
            "layer 'death.age' does not die of age (set Death age to on)");
  EXPECT_EQ(ui::withLabels(
                "the particles' life; raise `cell`, or assemble.time. Or set blend = \"alpha\""),
            "the particles' life; raise Cell, or Assemble time. Or set Blend to \"alpha\"");
}

TEST_F(Editing, ARefusalUsesTheLabels) {
  document().editOnce([](Scene& edited) {
    edited.loop = 4;
    edited.layers[0].emitter.duration = 1;
  });
  EXPECT_TRUE(told("set Emitter duration to 0"));
}

TEST(Arithmetic, FollowsTheUsualRulesOrGivesNothing) {
  for (const auto& [text, result] : {std::pair("100/4", 25.0),
                                     {"2 + 3 * 4", 14},
                                     {"(2 + 3) * -4", -20},
                                     {"8 - 2 - 1", 5},
                                     {"-2^2", -4},
                                     {"2^3^2", 512},
                                     {"1,5 * 2", 3},
                                     {"1e-3*2", 0.002},
                                     {"2M / 8", 250'000},
                                     {"3 px + 4 px", 7},
                                     {"2×3", 6}}) {
    EXPECT_EQ(ui::evaluate(text, "px"), result) << text;
  }
  for (const char* text :
       {"", "1/0", "(1", "1)", "1 2", "2*", "1,500", "nan", "(-1)^0.5", "3 s", "x^0"}) {
    EXPECT_EQ(ui::evaluate(text, "px"), std::nullopt) << text;
  }
  EXPECT_EQ(ui::evaluate("6 /s / 2", "/s"), 3);
  EXPECT_EQ(ui::evaluate("1:05.5 + 1", "s"), 66.5);
  EXPECT_EQ(ui::evaluate("1:05", "px"), std::nullopt);
  EXPECT_EQ(ui::evaluate(std::string(100'000, '(')), std::nullopt);
}

TEST_F(Editing, ATextBoxKeepsAndShowsAnyScript) {
  const auto pictureOf = [&](const std::string& words) {
    document().editOnce([&](Scene& edited) { edited.layers[0].emitter.text = words; });
    leave();
    idle();
    const Image whole = screen();
    const ui::Widget shown = widget("emitter.text");
    std::string pixels;
    for (auto y = static_cast<int>(shown.low.y); y < shown.high.y; ++y) {
      pixels.append(reinterpret_cast<const char*>(whole.at(static_cast<int>(shown.low.x), y)), 400);
    }
    return pixels;
  };
  // A box that lacked these scripts would draw them all as the same two marks.
  EXPECT_THAT((std::set{pictureOf("日本"), pictureOf("かな"), pictureOf("سل"), pictureOf("कम"),
                        pictureOf("??")}),
              testing::SizeIs(5));
  pictureOf("😀㐀日本");
  clickAt({widget("emitter.text").low.x + 2, widget("emitter.text").low.y + 8});
  type("🎉");
  press("Right");
  type("ع");
  press("Ctrl+A");
  press("Ctrl+C");
  EXPECT_EQ(layer().emitter.text, "🎉😀ع㐀日本");
  EXPECT_EQ(workspace().desktop.clipboard(), layer().emitter.text);
}

TEST_F(Editing, TheLayoutIsResizedAndRemembered) {
  const auto edges = [&] {
    return std::array{at("layers/edge").x, at("panel/edge").x, at("timeline/edge").y};
  };
  const std::array usual = edges();
  drag("layers/edge", {50, 0});
  drag("panel/edge", {-70, 0});
  drag("timeline/edge", {0, -90});
  idle();
  const std::array wanted = edges();
  EXPECT_THAT(wanted, testing::Pointwise(testing::FloatNear(5),
                                         {usual[0] + 50, usual[1] - 70, usual[2] - 90}));
  ui::saveSettings(workspace().settings);
  restart("galaxy");
  EXPECT_EQ(edges(), wanted);
  clickEach({"bar/View", "View/Reset the layout"});
  EXPECT_EQ(edges(), usual);
}

TEST_F(Editing, HelpOpensTheManualBesideTheWork) {
  clickEach({"bar/Help", "Help/Manual", "Manual/The window"});
  enter("Emitter/emitter.start", "2");
  EXPECT_EQ(layer().emitter.start, 2);
  press("Escape");
  EXPECT_FALSE(has("Manual/The window"));
}

}  // namespace
}  // namespace spindrift::test
