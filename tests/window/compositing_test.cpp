// Backdrops and overlays in the window.

#include "image/png.hpp"
#include "scene/reader.hpp"
#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

struct CompositingWindow : testing::Test, Workbench {
  CompositingWindow()
      : Workbench(
            "# Mine.\ncamera.roll = 90\n[[layer]]\nname = 'dust'\ncount = 100\nemitter.at = [100, "
            "100]\n") {}

  std::string makeClip() {
    box.run(
        "ffmpeg -v error -f lavfi -i testsrc2=s=90x160:r=25:d=2 -f lavfi -i sine=d=2 -pix_fmt "
        "yuv420p clip.mp4");
    return (box / "clip.mp4").string();
  }

  void addTitle() {
    clickEach({"Add overlay…", "Text"});
    idle();
    type("Hello");
    clickAt(at("stage/frame") + glm::vec2(0, 150));
  }

  const Overlay& overlay() { return scene().overlays.at(0); }
};

TEST_F(CompositingWindow, ADroppedClipBecomesTheBackdropAndGivesItsShapeAndLength) {
  drop(makeClip());
  ASSERT_TRUE(scene().backdrop.file.video);
  EXPECT_EQ(scene().size, glm::dvec2(405, 720));
  EXPECT_EQ(scene().duration, 2);
  click("Backdrop");
  enter("backdrop.start", "0.5");
  EXPECT_EQ(scene().duration, 1.5);
  press("Ctrl+S");
  EXPECT_THAT(box.read("s.toml"), testing::AllOf(HasSubstr("# Mine."), HasSubstr("\"clip.mp4\"")));
  EXPECT_EQ(readScene(box / "s.toml"), scene());
  press("Delete");
  EXPECT_FALSE(scene().backdrop.file.image);
  EXPECT_EQ(scene().layers.size(), 1);
}

TEST_F(CompositingWindow, ScrubbingShowsTheFrameThatARenderDoes) {
  drop(makeClip());
  press("Ctrl+S");
  for (const double seconds : {1.6, 0.4}) {
    settle();
    document().transport.scrub(scene(), seconds);
    EXPECT_EQ(frame(), rendered()) << seconds;
  }
}

TEST_F(CompositingWindow, PlayGoesOnWhileTheDecoderGivesNothing) {
  drop(makeClip());
  advanceUntil([&] { return document().transport.seconds() > 0.1; });
  box.run(R"(for process in /proc/[0-9]*; do
  grep -qa "^ffmpeg.*$PWD/clip.mp4.*pipe:1" $process/cmdline && kill -STOP ${process#/proc/} && stopped=1
done; [[ $stopped ]])");
  const double from = document().transport.seconds();
  advanceUntil([&] { return document().transport.seconds() > from + 0.5; });
  EXPECT_EQ(workspace().status.state, ui::PlaybackState::playing);
}

TEST_F(CompositingWindow, AClipOnTheFirstSceneOpensUnderSnowAndATitle) {
  restart("galaxy");
  workspace().window.tab = ui::Tab::play;
  drop(makeClip());
  EXPECT_TRUE(scene().backdrop.file.video);
  EXPECT_TRUE(overlay().obstacle);
  EXPECT_FALSE(document().transport.endless);
}

TEST_F(CompositingWindow, APhotoBecomesTheBackdropAndALogoAnOverlay) {
  Image picture({16, 9});
  std::ranges::fill(picture.bytes, 255);
  box.write("photo.png", encodePng(picture));
  picture.bytes[3] = 0;
  box.write("logo.png", encodePng(picture));
  clickEach({"Backdrop", "backdrop.file/choose"});
  type("logo.png");
  press("Enter");
  EXPECT_EQ(scene().backdrop.file.path.filename(), "logo.png");
  drop((box / "photo.png").string());
  EXPECT_EQ(scene().backdrop.file.path.filename(), "photo.png");
  click("names/dust");
  drop((box / "logo.png").string());
  EXPECT_EQ(scene().backdrop.file.path.filename(), "photo.png");
  EXPECT_EQ(overlay().artwork.image.path.filename(), "logo.png");
}

TEST_F(CompositingWindow, AnOverlayIsTypedDraggedTimedAndKeyed) {
  addTitle();
  EXPECT_EQ(overlay().artwork.text, "Hello");
  settle();
  drag("overlay.title/position", {60, 0});
  EXPECT_GT(overlay().at.offset.value.x, 50) << "the camera's roll must not turn the drag";
  EXPECT_EQ(overlay().at.offset.value.y, 0);
  click("overlay.opacity/key");
  const double keyed = overlay().opacity.keys.at(0).at;
  drag("bars/overlay/title/Shows", {100, 0});
  EXPECT_GT(overlay().start, 0.5);
  EXPECT_NEAR(overlay().opacity.keys.at(0).at, keyed + overlay().start, 1e-5);
  drag("bars/overlay/title/stop", {-200, 0});
  EXPECT_GT(overlay().duration, 1);
  EXPECT_TRUE(has("overlay.title.opacity"));
  press("Ctrl+S");
  EXPECT_EQ(readScene(box / "s.toml"), scene());
}

TEST_F(CompositingWindow, OverlaysAreDuplicatedCopiedAndDeletedWithoutHarmToLayers) {
  addTitle();
  click("names/overlay/title");
  for (const char* keys : {"Ctrl+D", "Ctrl+C", "Ctrl+V"}) {
    press(keys);
  }
  ASSERT_EQ(scene().overlays.size(), 3);
  EXPECT_EQ(scene().overlays[2].name, "title3");
  EXPECT_EQ(scene().overlays[2].artwork.text, "Hello");
  for (int i = 0; i < 4; ++i) {
    press("Delete");
  }
  EXPECT_TRUE(scene().overlays.empty());
  EXPECT_EQ(scene().layers.size(), 1);
}

}  // namespace
}  // namespace spindrift::test
