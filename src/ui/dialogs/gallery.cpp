#include "ui/dialogs/gallery.hpp"

#include <fmt/format.h>

#include <set>

#include "base/error.hpp"
#include "base/file.hpp"
#include "image/decode.hpp"
#include "image/png.hpp"
#include "import/open.hpp"
#include "ui/core/preview.hpp"
#include "ui/core/user_files.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

/// Each version of a file has a name of its own.
fs::path thumbnailPathOf(const fs::path& file) {
  std::error_code gone;
  return thumbnailFolder() /
         fmt::format("{:x}-{:x}.png", fs::hash_value(file),
                     static_cast<std::uint64_t>(
                         fs::last_write_time(file, gone).time_since_epoch().count()));
}

void removeThumbnailsBut(const std::set<fs::path>& wanted) {
  std::error_code none;
  for (const fs::path& thumbnail : fs::directory_iterator(thumbnailFolder(), none)) {
    if (!wanted.contains(thumbnail)) {
      fs::remove(thumbnail, none);
    }
  }
}

Image makeThumbnail(const fs::path& file, Task::Control& control) {
  const fs::path kept = thumbnailPathOf(file);
  const Scene scene = openScene(file.string(), {}, control.reporter()).scene;
  const double end = endOf(scene).value_or(scene.duration);
  Image picture =
      render({scene, {fitted(scene.size, {384, 216})}, scene.poster < end ? scene.poster : end / 3},
             control.cancelled);
  try {
    writeFile(kept, encodePng(picture));
  } catch (const std::runtime_error&) {
    // Then it is made afresh the next time.
  }
  return picture;
}

}  // namespace

Gallery::Gallery(const std::vector<fs::path>& files, TaskRunner& runner) : runner_(runner) {
  for (const std::string_view name : builtinSceneNames()) {
    shelves_[categoryOf(name)].push_back(builtinTile(name, builtinScene(name)));
  }
  std::set<fs::path> thumbnails;
  for (const fs::path& file : files) {
    own_.push_back({file.string(), file.stem().string(), file.string(), {}});
    try {
      own_.back().picture.upload(readImage(*thumbnails.insert(thumbnailPathOf(file)).first));
    } catch (const InputError&) {
      // It has yet to be made.
    }
  }
  removeThumbnailsBut(thumbnails);
}

void Gallery::makeNextThumbnail() {
  try {
    making_.poll();
  } catch (const std::exception&) {
    // Its tile stays blank, and opening the scene says what is wrong with it.
  }
  for (; !making_.running() && nextThumbnail_ < own_.size(); ++nextThumbnail_) {
    if (Tile& tile = own_[nextThumbnail_]; tile.picture.id() == 0) {
      making_ = runner_.start({}, [&tile, file = tile.target](Task::Control& control) {
        return [&tile, picture = makeThumbnail(file, control)] { tile.picture.upload(picture); };
      });
    }
  }
}

std::optional<std::string> Gallery::draw(std::string_view current) {
  makeNextThumbnail();
  std::optional<std::string> clicked;
  const auto shelf = [&](const char* title, const std::vector<Tile>& tiles) {
    if (!tiles.empty()) {
      const Id id(title);
      heading(title);
      const std::optional<std::string> target = tileGrid(tiles, current);
      clicked = target ? target : clicked;
    }
  };
  shelf("Showpieces", shelves_[GalleryCategory::showpiece]);
  shelf("Your scenes", own_);
  shelf("Classics", shelves_[GalleryCategory::classic]);
  shelf("Stress tests", shelves_[GalleryCategory::stress]);
  return clicked;
}

}  // namespace spindrift::ui
