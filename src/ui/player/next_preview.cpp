#include "ui/player/next_preview.hpp"

#include "scene/count.hpp"
#include "ui/core/show.hpp"

namespace spindrift::ui {

void NextPreview::update(Workspace& workspace, const Hardware& hardware) {
  constexpr View view{{320, 180}};
  constexpr std::int64_t mostInLayer = 20'000;
  constexpr double frameSeconds = 1.0 / 30;
  const std::optional<std::size_t> place =
      workspace.window.previewsNext ? upNext(workspace) : std::nullopt;
  const std::shared_ptr<Document> next = place ? documentOfCue(workspace, *place) : nullptr;
  if (!next) {
    subject_ = {};
    hasPicture_ = false;
    return;
  }
  if (!player_) {
    player_ = std::make_unique<Player>(
        Hardware{hardware.driver, {}, {.threads = 1}, BackendChoice::cpu}, Scene(), view);
    // Mesa 22's llvmpipe leaves out tiles of a BGRA texture that ImGui draws smaller.
    player_->channelOrder = GL_RGBA;
  }
  const bool stopped = workspace.document().transport.stopped();
  if (const std::array subject{next->revision(), workspace.live.revision(),
                               stopped ? 0 : workspace.controls.seek};
      subject != subject_) {
    hasPicture_ = std::exchange(subject_, subject)[0] == subject[0] && hasPicture_;
    Scene scene = workspace.live.appliedTo(
        cuedScene(withLayersOfAtMost(playableScene(*next, next->scene()), mostInLayer),
                  {.audio = workspace.scene().audio}, workspace.elapsedSeconds()));
    controls_ = {.view = view, .seek = uniqueNumber(), .timeMap = workspace.live.newTimeMap()};
    scene.audio.live = scene.audio.live ? controls_.timeMap : nullptr;
    controls_.requests = {.scene = std::move(scene), .seekTo = 0};
  }
  const std::optional<Status> status = player_->collect(0);
  hasPicture_ |= status && status->seek == controls_.seek && status->newPicture;
  if (!player_->busy() && sinceFrame_.seconds() > frameSeconds && !(stopped && hasPicture_)) {
    sinceFrame_.lap();
    controls_.songPlayer = workspace.controls.songPlayer;
    player_->begin(controls_);
  }
}

const Texture* NextPreview::picture() const {
  return hasPicture_ ? &player_->picture(PictureKind::live).texture : nullptr;
}

}  // namespace spindrift::ui
