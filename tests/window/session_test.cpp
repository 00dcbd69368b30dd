// The window's rules, without a window.

#include "ui/document/session.hpp"

#include <thread>

#include "support/shell.hpp"
#include "ui/shell/frame_clock.hpp"
#include "ui/stage/framing.hpp"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;

struct Studio : testing::Test {
  Sandbox box;
  std::optional<ui::Session> session;

  Studio() {
    setenv("XDG_CONFIG_HOME", (box / "config").c_str(), 1);
    box.write("s.toml",
              "[[layer]]\nname = \"a\"\ncount = 300\n[[layer]]\nname = \"b\"\ncount = 100");
    session.emplace(openScene(path()), [this] { return openScene(path()); });
  }

  [[nodiscard]] std::string path() const { return (box / "s.toml").string(); }
  void edit(const char* setting) { session->edit(changed(session->scene(), {setting})); }

  void upkeepUntil(const std::function<bool()>& done) {
    for (int tries = 0; tries < 400 && !done(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(25));
      session->upkeep();
    }
    ASSERT_TRUE(done());
  }

  void rewrite(const std::string& text) {
    const fs::file_time_type before = fs::last_write_time(path());
    box.write("s.toml", text);
    fs::last_write_time(path(), before + std::chrono::seconds(1));
  }
};

TEST_F(Studio, ADragIsOneStepToUndo) {
  edit("look.glow=1");
  edit("look.glow=2");
  session->endEdit();
  edit("look.glow=3");
  session->undo();
  EXPECT_EQ(session->scene().look.glow.value.x, 2);
  session->undo();
  EXPECT_FALSE(session->document().unsaved());
  session->redo();
  EXPECT_EQ(session->scene().look.glow.value.x, 2);
}

TEST_F(Studio, TheCountKeepsItsProportionsAndRespectsMemory) {
  session->status.mostParticles = 1'000'000;
  for (const std::int64_t count : {1, 4000, 2'000'000}) {
    session->setCount(count);
  }
  EXPECT_EQ(session->scene().layers[0].count, 3000);
  EXPECT_EQ(session->scene().layers[1].count, 1000);
  EXPECT_THAT(session->notices.shown().back().words, HasSubstr("memory"));
}

TEST_F(Studio, ABrokenFileLeavesTheLastGoodSceneAndAMendedOneLoads) {
  edit("look.glow=1");
  rewrite("seed = ");
  upkeepUntil([&] { return !session->fileError.empty(); });
  EXPECT_EQ(session->scene().layers.size(), 2);
  EXPECT_TRUE(session->document().fileHasOtherWork());
  rewrite("seed = 5");
  upkeepUntil([&] { return session->scene().seed == 5; });
  EXPECT_EQ(session->fileError, "");
  EXPECT_FALSE(session->document().fileHasOtherWork());
  session->undo();
  EXPECT_EQ(session->scene().look.glow.value.x, 1);
}

TEST_F(Studio, WorkThatAReloadSetAsideGoesOnceItIsUndoneAndSaved) {
  edit("look.glow=1");
  rewrite("seed = 5");
  upkeepUntil([&] { return session->scene().seed == 5; });
  EXPECT_TRUE(ui::Recovery::findAbandoned());
  session->undo();
  session->saveAs(path());
  EXPECT_EQ(readScene(path()).look.glow.value.x, 1);
  EXPECT_FALSE(ui::Recovery::findAbandoned());
}

TEST_F(Studio, UnsavedWorkOutlivesACrash) {
  edit("seed=42");
  upkeepUntil([] { return ui::Recovery::findAbandoned().has_value(); });
  session.emplace(openScene("galaxy"), nullptr);
  session->recover(ui::Recovery::findAbandoned().value());
  EXPECT_EQ(session->scene().seed, 42);
  EXPECT_TRUE(session->document().unsaved());
  session->saveAs(box / "kept.toml");
  EXPECT_FALSE(ui::Recovery::findAbandoned());
}

TEST_F(Studio, ARecordedTakePlaysBackFromTheSavedFile) {
  session->toggleRecording();
  const std::uint64_t serial = session->instruct().serial;
  for (int tick = 0; tick <= 60; tick += 2) {
    session->report({.serial = serial,
                     .seconds = tick / 60.0,
                     .pointer = {{std::min(tick, 30) * 10, 7}, tick >= 40},
                     .byHand = true});
  }
  session->toggleRecording();
  session->saveAs(box / "take.toml");
  const Scene scene = readScene(box / "take.toml");
  EXPECT_EQ(session->transport.workArea(scene), (ui::TimeSpan{0, 1}));
  EXPECT_NEAR(scriptedPointer(scene, {0.25}).at.x, 150, 1e-9);
  EXPECT_NEAR(scriptedPointer(scene, {0.9}).at.x, 300, 1e-9);
  EXPECT_FALSE(scriptedPointer(scene, {0.65}).pressed);
  EXPECT_TRUE(scriptedPointer(scene, {0.7}).pressed);
}

TEST_F(Studio, AFileKeepsItsWorkArea) {
  session->transport.markEnd(session->scene(), 4);
  session->open("galaxy");
  EXPECT_FALSE(session->transport.marked);
  ui::saveSettings(session->settings);
  session.emplace(openScene(path()), nullptr);
  EXPECT_EQ(session->transport.marked, (ui::TimeSpan{0, 4}));
}

TEST_F(Studio, SaysWhenUnsavedWorkCannotBeSetAside) {
  edit("seed=42");
  fs::remove_all(box / "config");
  box.write("config", "a file where the folder should be");
  EXPECT_FALSE(session->setAside());
}

TEST_F(Studio, AFrameThatFailsPausesTheScene) {
  session->report({.error = "out of memory", .halted = true});
  EXPECT_TRUE(session->transport.paused);
  EXPECT_EQ(session->notices.shown().back().words, "out of memory");
}

TEST(FrameClock, RestsWhileNothingChangesOrNothingShows) {
  const auto framesOf = [](ui::FrameClock::Demand demand) {
    ui::FrameClock clock;
    int frames = 0;
    for (int turn = 0; turn < 100; ++turn) {
      const bool draws = clock.takeFrame(demand);
      EXPECT_EQ(clock.rest() > 0, !draws);
      frames += draws ? 1 : 0;
    }
    return frames;
  };
  EXPECT_EQ(framesOf({.changing = true}), 100);
  EXPECT_LE(framesOf({.changing = false}), 3);
  EXPECT_EQ(framesOf({.changing = true, .visible = false}), 0);
  EXPECT_EQ(framesOf({.visible = false, .exporting = true}), 100);
}

TEST(StageLayout, HasAPictureAtAnySizeAndKeepsThePointerOnItAtAnyScale) {
  EXPECT_EQ(ui::StageLayout({0, 0}, 1).picture, (Size{1, 1}));
  EXPECT_EQ(ui::StageLayout({0, 300}, 1).picture, (Size{1, 300}));
  for (const float scale : {1.0F, 1.25F, 2.0F}) {
    for (const float width : {800.0F, 6000.0F}) {
      const ui::StageLayout layout({width, 400}, scale);
      EXPECT_EQ(layout.area.width, width * scale);
      EXPECT_EQ(layout.picture.width, width * layout.density);
      EXPECT_LE(layout.picture.width, maxOutputSide);
    }
  }
}

}  // namespace
}  // namespace spindrift::test
