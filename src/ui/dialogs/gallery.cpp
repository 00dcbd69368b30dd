#include "ui/dialogs/gallery.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "image/decode.hpp"
#include "image/png.hpp"
#include "import/open.hpp"
#include "ui/core/preview.hpp"
#include "ui/core/scene_file.hpp"
#include "ui/core/user_files.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

/// The name includes the file's write time, so a changed file gets a new thumbnail.
fs::path thumbnailPathOf(const fs::path& file) {
  std::error_code ignored;
  return thumbnailFolder() /
         fmt::format("{:x}-{:x}.png", fs::hash_value(file),
                     static_cast<std::uint64_t>(
                         fs::last_write_time(file, ignored).time_since_epoch().count()));
}

void removeThumbnailsBut(const std::set<fs::path>& wanted) {
  std::error_code ignored;
  for (const fs::path& thumbnail : fs::directory_iterator(thumbnailFolder(), ignored)) {
    if (!wanted.contains(thumbnail)) {
      fs::remove(thumbnail, ignored);
    }
  }
}

Image makeThumbnail(const fs::path& file, Task::Control& control) {
  const fs::path cached = thumbnailPathOf(file);
  const Scene scene = openScene(file.string(), {}, control.reporter()).scene;
  const double end = endOf(scene).value_or(scene.duration);
  Image picture =
      render({scene, {fitted(scene.size, {384, 216})}, scene.poster < end ? scene.poster : end / 3},
             control.cancelled, cueOpenerOf(openPlainly));
  try {
    writeFile(cached, encodePng(picture));
  } catch (const std::runtime_error&) {
    // A thumbnail that cannot be cached is rendered again next time.
  }
  return picture;
}

}  // namespace

std::optional<std::string> tileGrid(std::span<Tile> tiles, std::string_view current,
                                    std::string* dragged) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(1, static_cast<int>(room / em(12)));
  const float width = std::max(std::floor(room / static_cast<float>(columns) - gap), em(1));
  const Stopwatch watch;
  std::optional<std::string> clicked;
  for (int index = 0; Tile & tile : tiles) {
    if (index++ % columns != 0) {
      ImGui::SameLine();
    }
    // Reading them all at once would hold up a show.
    if (tile.isUnread && watch.milliseconds() < 4 && ImGui::IsRectVisible({width, width})) {
      tile.picture.upload(pictureOf(tile.target));
      tile.help = descriptionOf(tile.target);
      tile.isUnread = false;
    }
    if (ui::tile(tile.target, tile.label, tile.picture, width, tile.target == current)) {
      clicked = tile.target;
    }
    if (dragged != nullptr && isItemDragged()) {
      *dragged = tile.target;
    }
    tooltip(tile.help);
  }
  return clicked;
}

Gallery::Gallery(const std::vector<fs::path>& files, TaskRunner& runner) : runner_(runner) {
  for (const std::string_view name : builtinSceneNames()) {
    builtins_[categoryOf(name)].push_back(builtinTile(name));
  }
  std::set<fs::path> thumbnails;
  for (const fs::path& file : files) {
    recent_.push_back({file.string(), file.stem().string(), file.string(), {}});
    try {
      recent_.back().picture.upload(readImage(*thumbnails.insert(thumbnailPathOf(file)).first));
    } catch (const InputError&) {
      // No thumbnail is cached, so makeNextThumbnail() will render one.
    }
  }
  removeThumbnailsBut(thumbnails);
}

void Gallery::makeNextThumbnail() {
  // After an error the tile stays blank. The error is reported if the user opens the scene.
  making_.poll([](const std::string& /*error*/) {});
  for (; !making_.running() && nextThumbnail_ < recent_.size(); ++nextThumbnail_) {
    if (Tile& tile = recent_[nextThumbnail_]; tile.picture.id() == 0) {
      making_ = runner_.start({}, [&tile, file = tile.target](Task::Control& control) {
        return [&tile, picture = makeThumbnail(file, control)] { tile.picture.upload(picture); };
      });
    }
  }
}

std::optional<std::string> Gallery::draw(std::string_view current, std::string* dragged) {
  makeNextThumbnail();
  std::optional<std::string> clicked;
  const auto section = [&](const char* title, std::vector<Tile>& tiles) {
    if (!tiles.empty()) {
      const Id id(title);
      heading(title);
      const std::optional<std::string> target = tileGrid(tiles, current, dragged);
      clicked = target ? target : clicked;
    }
  };
  section("Showpieces", builtins_[GalleryCategory::showpiece]);
  section("For music", builtins_[GalleryCategory::music]);
  section("Your scenes", recent_);
  section("Classics", builtins_[GalleryCategory::classic]);
  section("Stress tests", builtins_[GalleryCategory::stress]);
  return clicked;
}

}  // namespace spindrift::ui
