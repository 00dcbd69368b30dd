// The manual in the window.

#include "ui/core/manual.hpp"

#include "support/workbench.hpp"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using ui::ManualSpan;
using ui::ManualText;

TEST(Manual, TurnsMarksIntoStylesAndKeepsEveryWord) {
  const ui::ManualPage page = ui::parseManualPage("a.md", R"(# A `title`, too

![A picture](a.jpg)

See [the **tour**](tour.md), `[x](y) **z**`
and [0, 1].
12. Last

```sh
a | b
```

| Key | Does |
|---|---|
| `a \| b` | c |
)");
  ASSERT_EQ(page.blocks.size(), 6);
  EXPECT_EQ(page.title, "A title, too");
  EXPECT_EQ(page.blocks[0].anchor, "a-title-too");
  EXPECT_EQ(page.blocks[1].path, "a.jpg");
  EXPECT_THAT(page.blocks[2].text,
              ElementsAre(ManualSpan{"See "}, ManualSpan{"the ", false, false, "tour.md"},
                          ManualSpan{"tour", false, true, "tour.md"}, ManualSpan{", "},
                          ManualSpan{"[x](y) **z**", true}, ManualSpan{" and [0, 1]."}));
  EXPECT_EQ(page.blocks[3].bullet, "12.");
  EXPECT_THAT(page.blocks[4].text, ElementsAre(ManualSpan{"a | b", true}));
  EXPECT_THAT(page.blocks[5].rows,
              ElementsAre(ElementsAre(ManualText{{"Key"}}, ManualText{{"Does"}}),
                          ElementsAre(ManualText{{"a | b", true}}, ManualText{{"c"}})));
}

TEST(Manual, FindsTheSectionsThatHoldEveryWord) {
  const std::array pages{
      ui::parseManualPage("a.md", "# A\n\nBlur\n\nNo\n\n`Blur` of motion\n\n## B\n\nBlur"),
      ui::parseManualPage("c.md", "# Motion\n\n## D\n\n| Key |\n|---|\n| BLUR |")};
  EXPECT_THAT(ui::searchManual(pages, ui::searchWordsOf(" motion  Blur")),
              ElementsAre(testing::FieldsAre("A", ui::ManualPlace{0, 3}),
                          testing::FieldsAre("D", ui::ManualPlace{1, 1})));
  EXPECT_THAT(ui::searchManual(pages, ui::searchWordsOf(" ")), testing::IsEmpty());
}

void expectLinksToLead(const ManualText& text, std::size_t page) {
  for (const ManualSpan& span : text) {
    if (!span.link.empty() && !span.link.starts_with("../") && !span.link.starts_with("http")) {
      EXPECT_TRUE(ui::targetOf(span.link, page)) << span.link;
    }
  }
}

TEST(Manual, HasEveryPlaceAndPictureThatItNames) {
  const std::span<const ui::ManualPage> pages = ui::manualPages();
  for (std::size_t page = 0; page < pages.size(); ++page) {
    SCOPED_TRACE(pages[page].file);
    for (const ui::ManualBlock& block : pages[page].blocks) {
      expectLinksToLead(block.text, page);
      for (const std::vector<ManualText>& row : block.rows) {
        EXPECT_EQ(row.size(), block.rows.front().size());
        std::ranges::for_each(row, [&](const ManualText& cell) { expectLinksToLead(cell, page); });
      }
      if (block.kind == ui::ManualBlock::Kind::picture && !block.path.ends_with(".svg")) {
        EXPECT_TRUE(ui::bytesOfPicture(block)) << block.path;
      }
    }
  }
  EXPECT_FALSE(ui::targetOf("shows.md#no-such-heading", 0));
}

TEST(Manual, ALinkLeadsToItsHeadingWhoseCommandCanBeCopied) {
  Workbench bench("", {.paints = true});
  const auto clickFirst = [&](const std::string& end) {
    const auto found = std::ranges::find_if(bench.widgets(), [&](const ui::Widget& each) {
      return each.visible && each.name.starts_with("Manual/") && each.name.ends_with(end);
    });
    ASSERT_NE(found, bench.widgets().end()) << end;
    bench.clickAt({(found->low.x + found->high.x) / 2, (found->low.y + found->high.y) / 2});
    bench.idle();
  };
  bench.clickEach({"bar/Help", "Help/Manual", "Manual/Shows"});
  bench.wheel(bench.at("images/show.jpg"), -2);
  clickFirst("recipes.md#cut-a-music-video");
  clickFirst("Copy");
  EXPECT_THAT(bench.workspace().desktop.clipboard(), testing::HasSubstr("--auto-cut"));
  bench.click("Manual/Back");
  bench.idle();
  clickFirst("recipes.md#cut-a-music-video");
}

TEST(Manual, AMatchOfASearchStaysInViewWhenTheWindowNarrows) {
  Workbench bench("");
  bench.clickEach({"bar/Help", "Help/Manual"});
  bench.enter("Manual/search", "cut a music video");
  bench.click("Cut a music video");
  bench.idle();
  const ui::Widget before = bench.widget("images/recipe-music.jpg");
  EXPECT_TRUE(before.visible);
  const ImVec2 end = bench.widget("Manual/page").high;
  const glm::vec2 corner(end.x + 2, end.y + 2);
  bench.dragTo(corner, corner - glm::vec2(400, 0));
  bench.idle();
  const ui::Widget after = bench.widget("images/recipe-music.jpg");
  EXPECT_LT(after.high.x, before.high.x - 100);
  EXPECT_NEAR(after.low.y, before.low.y, 2);
  bench.clickEach({"bar/Help", "Help/Manual", "bar/Help", "Help/Manual"});
  EXPECT_EQ(bench.widget("images/recipe-music.jpg").high.x, after.high.x);
}

TEST(Manual, IsSearchedAndScrolledByKeysAndGoesBackFromAMatch) {
  Workbench bench("");
  bench.clickEach({"bar/Help", "Help/Manual"});
  bench.press("Ctrl+F");
  bench.idle();
  bench.type("music divides drop");
  bench.press("Enter");
  bench.idle();
  const float before = bench.widget("images/recipe-music.jpg").low.y;
  bench.press("Down");
  bench.idle();
  EXPECT_LT(bench.widget("images/recipe-music.jpg").low.y, before - 20);
  bench.click("Manual/Back");
  bench.idle();
  EXPECT_TRUE(bench.widget("images/window.jpg").visible);
}

TEST(Manual, TakesPageDownFromTheSetOnlyWhileItHasTheFocus) {
  Workbench bench("[[cue]]\nscene = 'flow'\n[[cue]]\nscene = 'snow'");
  bench.advanceUntil([&] { return !bench.workspace().playsShow(); });
  bench.clickEach({"bar/Help", "Help/Manual"});
  const float before = bench.widget("images/window.jpg").low.y;
  bench.press("Page Down");
  bench.idle();
  EXPECT_LT(bench.widget("images/window.jpg").low.y, before - 300);
  EXPECT_FALSE(bench.workspace().setList.wanted());
  bench.click("panel/Sound");
  bench.press("Page Down");
  bench.advanceUntil([&] { return bench.document().title() == "snow"; });
}

}  // namespace
}  // namespace spindrift::test
