// The real window under Xvfb, driven by xdotool. The steps' helpers are in support/window.sh.

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

/// A red square that follows the pointer, on blue.
constexpr const char* marker = R"(background = "#0000ff"
space = "display"
trails = { fade = 0 }
[[layer]]
count = 1
rebirth = "never"
shape = "square"
size = 40
blend = "alpha"
color = "#ff0000"
emitter = { at = "pointer", emission = "once" }
motion = { kind = "pinned" }
death = { age = false }
)";

struct Window : OnBoth {
  Sandbox box;
  Window() { box.write("marker.toml", marker); }

  void drive(const std::string& steps, const char* screen = "1280x720x24") {
    box.write("steps",
              fmt::format("set -euo pipefail\nbackend={}\n. '{}/tests/support/window.sh'\n{}",
                          GetParam(), SPINDRIFT_SOURCE_DIR, steps));
    // The display number comes from the process id, which keeps parallel tests apart.
    box.run(fmt::format(
        "HOME=$PWD xvfb-run -a -n $((100 + $$ % 20000)) -s '-screen 0 {} -noreset' bash steps",
        screen));
  }
};
RUN_ON_BOTH_WITH_SLOW_GPU(Window);

using WindowOnBoth = Window;
RUN_ON_BOTH(WindowOnBoth);

TEST_P(Window, EditsUndoesRedoesAndSaves) {
  box.write("s.toml",
            "background = \"#0000ff\"\ntrails = { fade = 0 }\n[[layer]]\ncount = 10\nemitter = { "
            "shape = \"box\" }");
  drive(R"(start s.toml
point_at panel/total
xdotool click 1 key --delay 0 3 k Return
eventually titled 's (edited) - Spindrift'
xdotool key ctrl+z
eventually titled 's - Spindrift'
xdotool key ctrl+shift+z
eventually titled 's (edited) - Spindrift'
xdotool key ctrl+s
eventually titled 's - Spindrift'
quit
spindrift render s.toml --transparent -o saved.png)");
  EXPECT_THAT(box.read("s.toml"), HasSubstr("count = 3000"));
  EXPECT_GT(litPixels(box.image("saved.png")), 2500);
  EXPECT_THAT(box.list(), testing::Not(testing::Contains("imgui.ini")));
}

TEST_P(Window, ThePointerLandsUnderTheCursorThroughResizes) {
  drive(R"(start marker.toml --no-ui
xdotool mousemove 300 200
eventually shows 300 200 ff0000
eventually shows 1270 710 0000ff
xdotool windowsize "$window" 1 1 sleep 0.3 key h sleep 0.5 key h sleep 0.3
xdotool windowunmap --sync "$window"; xdotool windowmap --sync "$window"
xdotool windowsize "$window" 500 700 windowfocus "$window" mousemove 120 600
eventually shows 120 600 ff0000
eventually shows 160 600 0000ff
quit)");
}

TEST_P(Window, ASetListPlaysOnAProjector) {
  box.write("set/1.toml", marker);
  box.write("set/2 broken.toml", "format = 9");
  box.write("set/3.toml", "background = '#00ff00'\nlook.dither = false\n[[layer]]\nopacity = 0");
  drive(R"(start set --count 7 --size 640x480 --cross-fade 0.2
xdotool key ctrl+p
eventually xdotool search --onlyvisible --name projector
projector=$(xdotool search --onlyvisible --name projector)
xdotool windowsize "$projector" 600 340 windowmove "$projector" 660 0 windowfocus --sync "$projector"
eventually shows 1250 330 0000ff
xdotool key Next
eventually shows 1250 330 00ff00
eventually titled '3 - Spindrift'
xdotool key b
eventually shows 1250 330 000000
eventually shows 60 200 00ff00
xdotool windowfocus --sync "$window" key ctrl+p
xdotool key ctrl+shift+s; eventually has Cancel; xdotool type --delay 20 copy; xdotool key Return
eventually titled 'copy - Spindrift'
quit)");
  EXPECT_THAT(box.read("set/copy.toml"), HasSubstr("count = 7"));
}

TEST_P(Window, ThePreviewShowsTheNextScene) {
  box.write("next.toml", "background = '#00ff00'\nlook.dither = false\n[[layer]]\nopacity = 0");
  drive(R"(start marker.toml next.toml
click panel/Show
eventually has 'next preview'
eventually shows $(place_of 'next preview') 00ff00
quit)");
}

TEST_P(WindowOnBoth, PausesStepsAndRestarts) {
  drive(
      R"(start marker.toml --no-ui --set tick_rate=1 --set 'layer.particles.emitter.at={keys=[{at=0,value=[100,100]},{at=1000,value=[100000,100]}]}'
xdotool key space r
eventually shows 100 100 ff0000
sleep 1.3
shows 100 100 ff0000
xdotool key Right
eventually shows 200 100 ff0000
xdotool key s
eventually test -f Pictures/Spindrift/marker-001.png
quit)");
  EXPECT_THAT(pixelAt(box.image("Pictures/Spindrift/marker-001.png"), 200, 100),
              testing::ElementsAre(255, 0, 0, 255));
}

TEST_P(Window, AHandleDragsItsEmitterAndQuittingAsksFirst) {
  drive(R"(start marker.toml --set layer.particles.emitter.at=center
xdotool key space e
point_at emitter/position
xdotool mousedown 1 mousemove 300 200 mouseup 1
eventually shows 308 208 ff0000
xdotool key ctrl+q
click 'Unsaved changes/Cancel'
xdotool key ctrl+s
eventually titled 'marker - Spindrift'
quit)");
  const Value offset = readScene(box / "marker.toml").layers[0].emitter.at.offset.value;
  EXPECT_NEAR(offset.x, -459, 2);
  EXPECT_NEAR(offset.y, -139, 2);
}

TEST_P(WindowOnBoth, ExportsAndSwitchesBackend) {
  drive(R"(start marker.toml --set duration=0.1 --set 'size=[64,36]'
click panel/Speed
for choice in GPU CPU "${backend^^}"; do
  click "$choice"
  eventually has "$choice/chosen"
done
click bar/Export
click Export/Export…
click 'Export to/Save'
eventually test -f marker.mp4
eventually lacks Exporting/Cancel
quit)");
  EXPECT_EQ(box.run("ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of "
                    "csv=p=0 marker.mp4"),
            "6\n");
}

// One frame of the second scene would take hours.
TEST_P(Window, AFrameThatNeverEndsHoldsUpNeitherThePanelNorAnEditNorQuitting) {
  drive(R"(start marker.toml
cp marker.toml quick.toml
slow() { sed -i 's/count = 1/count = "5M"/; s/size = 40/size = 4096/; s/"alpha"/"add"/' marker.toml; sleep 2; }
slow
xdotool key F1
click Shortcuts/Close
sed 's/#0000ff/#00ff00/' quick.toml >marker.toml
eventually shows 880 200 00ff00
slow
quit)");
}

using AnyWindow = Window;
INSTANTIATE_TEST_SUITE_P(On, AnyWindow, testing::Values("auto"),
                         [](const auto& test) { return test.param; });

TEST_P(AnyWindow, OutlinesStopAtThePanels) {
  drive(R"(start marker.toml --set=layer.particles.emitter.{shape=line,at=center,length=9000}
xdotool key space e
eventually stays emitter/position
read -r _ y < <(place_of emitter/position)
outlined() { ! { shows 300 $((y - 1)) 0000ff && shows 300 "$y" 0000ff; } && shows 300 $((y - 8)) 0000ff; }
eventually outlined
shows 183 "$y" 14161c
shows 925 "$y" 14161c
shows 925 $((y - 1)) 14161c
quit)");
}

TEST_P(AnyWindow, RunsOnOpenGl41AndReloadsAChangedFile) {
  drive(R"(MESA_GL_VERSION_OVERRIDE=4.1 start marker.toml --fullscreen --no-ui
eventually shows 20 20 0000ff
echo 'broken = ' >>marker.toml; sleep 0.8
shows 20 20 0000ff
sed -i '/broken/d; s/#0000ff/#00ff00/' marker.toml
eventually shows 20 20 00ff00
quit)");
}

TEST_P(AnyWindow, GoesOnWithTheCpuIfTheShadersDoNotBuild) {
  box.disguiseDriverAsCard();
  drive(R"(export MESA_GL_VERSION_OVERRIDE=4.5 MESA_GLSL_VERSION_OVERRIDE=330
start marker.toml --no-ui
xdotool mousemove 300 200
eventually shows 300 200 ff0000
quit)");
}

TEST_P(Window, AResetOfTheCardKeepsTheEditsTheirHistoryAndTheProjector) {
  drive(R"(spindrift() { LD_PRELOAD=')" SPINDRIFT_PROGRAM_DIR
        R"(/tests/libresetting_card.so' exec spindrift "$@"; }
reopened() { local old=$window && find_window && [[ $window != "$old" ]]; }
reset_card() { echo >>resets; eventually reopened; xdotool windowfocus --sync "$window"; }
unseen=1 start marker.toml --size 800x600
point_at panel/total
xdotool click 1 key 3 Return
eventually titled 'marker (edited) - Spindrift'
reset_card
eventually titled 'marker (edited) - Spindrift'
eventually shows 60 200 0000ff
click panel/Speed
eventually has "${backend^^}/chosen"
xdotool key ctrl+p
eventually xdotool search --onlyvisible --name projector windowsize 400 300 windowmove 850 0
eventually shows 1240 290 0000ff
reset_card
eventually shows 1240 290 0000ff
shows 1260 290 000000
click panel/Speed
eventually has CPU/chosen
xdotool key ctrl+z
eventually titled 'marker - Spindrift'
quit)");
}

TEST_P(AnyWindow, BeingTerminatedLeavesNoDraftAndKeepsUnsavedWork) {
  drive(R"(export XDG_CONFIG_HOME=$PWD/config
start marker.toml --set duration=3000
point_at panel/total
xdotool click 1 key 3 Return ctrl+e
click Export/Export…
click 'Export to/Save'
drafted() { compgen -G '.*.part' >/dev/null; }
eventually drafted
kill -TERM "$program"
eventually has_left
! drafted || exit 1
grep -r 'count = 3' config/spindrift/recovery)");
}

TEST_P(AnyWindow, AKillLosesNoEditAndTheGalleryKeepsTheCount) {
  drive(R"(export XDG_CONFIG_HOME=$PWD/config
echo '# My comment' >>marker.toml
start marker.toml
point_at panel/total
xdotool click 1 key 3 Return
eventually grep -qrs 'count = 3' config/spindrift/recovery --include=marker.toml
kill -KILL "$program"
eventually has_left
unseen=1 start marker.toml --count 40
click 'Unsaved work/Recover'
eventually titled 'marker (edited) - Spindrift'
xdotool key ctrl+s
eventually titled 'marker - Spindrift'
xdotool key g
click Showpieces/attractor
eventually titled 'attractor - Spindrift'
xdotool key ctrl+s
click 'Save the scene/Save'
eventually test -f attractor.toml
quit)");
  EXPECT_THAT(box.read("marker.toml"), testing::AllOf(HasSubstr("count = 3"), HasSubstr("# My")));
  EXPECT_EQ(sharedCount(readScene(box / "attractor.toml")), 40);
  EXPECT_THAT(box.list("config/spindrift/recovery"), testing::IsEmpty());
}

// scripts/test-long runs many more seeds, also under ThreadSanitizer.
TEST_P(AnyWindow, SurvivesRandomInput) {
  drive(SPINDRIFT_PROGRAM_DIR "/tests/spindrift_monkey monkey 3 250 | tail -n 20 >&2");
}

TEST_P(AnyWindow, SavingAsksBeforeReplacingEditsMadeElsewhere) {
  drive(R"(start marker.toml
echo 'half typed = ' >>marker.toml
xdotool key ctrl+s
eventually has 'Save the scene/Save'
xdotool key Escape
quit)");
  EXPECT_THAT(box.read("marker.toml"), HasSubstr("half typed"));
}

TEST_P(AnyWindow, ThePointerAndPanelFollowTheDisplayScale) {
  for (const auto& [dpi, panelEdge] : {std::pair(120, 800 - 376), {192, 1280 - 601}}) {
    drive(fmt::format(R"(xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: {}'
start marker.toml --size 640x360
xdotool mousemove 150 200
eventually shows 150 200 ff0000
! shows {} 200 14161c || exit 1
shows {} 200 14161c
quit)",
                      dpi, panelEdge - 3, panelEdge + 3));
  }
}

}  // namespace
}  // namespace spindrift::test
