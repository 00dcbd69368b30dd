#include "ui/shell/screenshots.hpp"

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

std::filesystem::path savePicture(const std::filesystem::path& path, Image picture) {
  makeStillSink(path)->write(0, std::move(picture));
  return path;
}

}  // namespace

void Screenshots::serve(Session& session, const Player& player) {
  const ShownPicture& shown =
      player.picture(session.status.showsStill ? PictureKind::still : PictureKind::live);
  const bool ready = !session.transport.standing() || session.settled();
  if (wanted_ && ready && !saved_.valid() && shown.texture.id() != 0) {
    wanted_ = false;
    session.notices.attempt([&] {
      saved_ = std::async(std::launch::async, savePicture,
                          newScreenshotPath(session.document().title()), frameIn(shown));
    });
  }
  if (saved_.valid() && saved_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    session.notices.attempt([&] { session.notices.tell("Saved " + saved_.get().string()); });
  }
}

}  // namespace spindrift::ui
