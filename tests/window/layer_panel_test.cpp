// Making sub-emitters, reveals and titles in the panel.

#include "image/png.hpp"
#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

struct LayerPanel : testing::Test, Workbench {
  LayerPanel()
      : Workbench(R"([[layer]]
name = "stars"
count = 10
life = 1
emitter.shape = "text"
[[layer]]
name = "rockets"
count = 5
life = 2)",
                  {.size = {900, 2400}}) {
    press("Space");
  }

  void pickParent() { clickEach({"Emitter/emitter.from", "emitter.from/rockets"}); }
};

TEST_F(LayerPanel, AChildGetsTheSlotsThatItsBurstNeeds) {
  pickParent();
  EXPECT_EQ(layer().emitter.from, "rockets");
  EXPECT_EQ(layer().count, 5 * layer().emitter.burst);
  enter("Emitter/emitter.burst", "300");
  EXPECT_EQ(layer().count, 1500);
  enter("Particles/layer.count", "20");
  click("room");
  EXPECT_EQ(layer().count, 1500);
}

TEST_F(LayerPanel, AChildFollowsItsParentsRenamingAndOutlastsItsRemoval) {
  pickParent();
  document().editWith([](Scene& edited) { edited.layers[1].name = "shells"; });
  EXPECT_EQ(layer().emitter.from, "shells");
  document().editWith([](Scene& edited) { edited.layers.pop_back(); });
  EXPECT_EQ(layer().emitter.from, "");
}

TEST_F(LayerPanel, ASoloChildIsStillBorn) {
  pickParent();
  document().solo.toggle(layer());
  Play play("cpu", workspace().shownScene(), Size{64, 36});
  EXPECT_TRUE(isBlank(play.frame(100)));
  EXPECT_FALSE(play.living(150).empty());
}

TEST_F(LayerPanel, AssemblingTextIsDrawnSolid) {
  clickEach({"Emitter/emitter.font", "emitter.font/DejaVu Serif", "Assemble/assemble.order",
             "assemble.order/wipe"});
  EXPECT_EQ(layer().emitter.type.font, "DejaVu Serif");
  EXPECT_TRUE(holdsSolid(layer()));
}

TEST_F(LayerPanel, ANewLogoReachesEveryLayerThatShowedTheOldAndPacksIntoAFolder) {
  document().edit(smallBuiltin("reveal", 2000));
  box.write("own.png", encodePng(Image({3, 3})));
  idle();
  click("emitter.image/choose");
  type("own.png");
  press("Enter");
  clickEach({"bar/File", "File/Pack into a folder…"});
  type("to-send");
  press("Enter");
  EXPECT_THAT(box.list("to-send"), testing::ElementsAre("own.png", "to-send.toml"));
}

TEST_F(LayerPanel, ATitlesSparksFollowItsTextAndPositionButItsCopyDoesNot) {
  Scene reveal = smallBuiltin("reveal", 2000);
  reveal.layers.push_back(reveal.layers[0]);
  reveal.layers.back().name = "copy";
  document().edit(reveal);
  idle();
  clickEach({"Emitter/emitter.shape", "emitter.shape/text"});
  const auto edit = [&](std::size_t layer, const char* words, double x) {
    document().editWith([&](Scene& scene) {
      scene.layers[layer].emitter.text = words;
      scene.layers[layer].emitter.at.offset = x;
    });
  };
  edit(0, "Orbit", 30);
  const auto sparks = [&] { return scene().layers[1].emitter; };
  EXPECT_EQ(sparks().shape, kernel::emitText);
  EXPECT_EQ(sparks().text, "Orbit");
  EXPECT_EQ(sparks().at, layer().emitter.at);
  EXPECT_EQ(scene().layers[2].emitter, reveal.layers[2].emitter);

  edit(1, "Orbit", 40);
  EXPECT_EQ(layer().emitter.at.offset, Track(30));
  edit(0, "Nova", 50);
  EXPECT_EQ(sparks().text, "Nova");
  EXPECT_EQ(sparks().at.offset, Track(40));
}

TEST_F(LayerPanel, ATakenNameIsNumberedAndAnEmptyOneIsIgnored) {
  clickEach({"Particles/layer.name"});
  press("Ctrl+A");
  type("rockets");
  press("Enter");
  EXPECT_EQ(layer().name, "rockets2");
  click("Particles/layer.name");
  for (int letters = 8; letters > 0; --letters) {
    press("Backspace");
  }
  press("Enter");
  EXPECT_EQ(layer().name, "rockets2");
}

TEST_F(LayerPanel, AStartIsTypedInTheTimelinesTime) {
  document().edit(changed(scene(), {"prewarm=2"}));
  idle();
  enter("Emitter/emitter.start", "1");
  Play play("cpu", changed(scene(), {"layer.stars.emitter.emission=once"}), Size{8, 8});
  EXPECT_THAT(play.living(59), testing::IsEmpty());
  EXPECT_THAT(play.living(60), testing::SizeIs(10));
}

TEST_F(LayerPanel, ATypedNumberIsTakenAsItWasMeantOrNotAtAll) {
  for (const auto& [typed, start] : {std::pair("1,5", 1.5),
                                     {"0,125", 0.125},
                                     {" +2 s", 2},
                                     {"1,500", 2},
                                     {"1 5", 2},
                                     {"1o", 2},
                                     {"3", 3}}) {
    enter("Emitter/emitter.start", typed);
    EXPECT_EQ(layer().emitter.start, start) << typed;
  }
  for (const char* typed : {"1,5k", "1500", "1500", "2,000"}) {
    enter("panel/total", typed);
    EXPECT_EQ(sharedCount(scene()), 1500) << typed;
  }
}

TEST_F(LayerPanel, EmittingOnceTurnsOffRebirth) {
  clickEach({"Emitter/emitter.emission", "emitter.emission/once"});
  EXPECT_TRUE(Play("cpu", scene(), Size{8, 8}).living(70).empty());
}

TEST_F(LayerPanel, ASecondRevealThatIsBornFromTheFirstIsAMorph) {
  document().edit(withCount(starterScene("logo"), 2000));
  idle();
  clickEach({"layers/Add layer…", "kinds/reveal"});
  EXPECT_THAT(warningsFor(changed(scene(), {"layer.reveal2.emitter.from=reveal"})),
              testing::Contains(HasSubstr("raise assemble.time past 5.5 s")));
  clickEach({"Emitter/emitter.from", "emitter.from/reveal"});
  EXPECT_THAT(warningsFor(scene()), testing::IsEmpty());
  EXPECT_THAT(warningsFor(withCount(scene(), 4001)), testing::IsEmpty());
  Play play("cpu", scene(), Size{8, 8});
  EXPECT_TRUE(play.living(340).empty());
  EXPECT_EQ(play.living(340, 1).size(), 2000);
  EXPECT_GE(scene().duration, endOf(scene()).value_or(1e9) - 0.1);
}

TEST_F(LayerPanel, APresetLayerBringsItsSubEmitters) {
  for (int time = 0; time < 2; ++time) {
    clickEach({"layers/Add layer…", "kinds/rocket"});
  }
  ASSERT_EQ(scene().layers.size(), 8);
  EXPECT_EQ(scene().layers.back().emitter.from, "rocket2");
}

}  // namespace
}  // namespace spindrift::test
