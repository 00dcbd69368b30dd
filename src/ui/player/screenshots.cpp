#include "ui/player/screenshots.hpp"

#include <cstring>
#include <glm/common.hpp>

#include "export/sinks.hpp"

namespace spindrift::ui {

namespace {

Image frameIn(const ShownPicture& picture) {
  const Image whole = picture.texture.download();
  const glm::ivec2 corner = glm::max(frameOf(picture.view).corner, 0);
  Image part(croppedToFrame(picture.view).size);
  for (int y = 0; y < part.size.height; ++y) {
    std::memcpy(part.at(0, y), whole.at(corner.x, corner.y + y), part.rowBytes());
  }
  return part;
}

}  // namespace

void Screenshots::update(Workspace& workspace, const Player& player) {
  saving_.poll(workspace.notices.errorHandler());
  const ShownPicture& shown =
      player.picture(workspace.status.showsStill ? PictureKind::still : PictureKind::live);
  const bool ready = !workspace.document().transport.stopped() || workspace.settled();
  if (!workspace.window.wantsScreenshot || !ready || busy() || shown.texture.id() == 0) {
    return;
  }
  workspace.window.wantsScreenshot = false;
  saving_ = workspace.runner.start({}, [&notices = workspace.notices, picture = frameIn(shown),
                                        title = workspace.document().title()](Task::Control&) {
    const std::filesystem::path path = newScreenshotPath(title);
    makeStillSink(path)->write(0, picture);
    return [&notices, path] { notices.add("Saved " + path.string()); };
  });
}

}  // namespace spindrift::ui
