#include "export/cue_loader.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/numbers.hpp"

namespace spindrift {

CueLoader::CueLoader(const Scene& show, FrameRate rate, CueOpener open,
                     std::vector<std::string>& notices)
    : show_(show),
      rate_(rate),
      cues_(cuesOnFrames(show, rate.perSecond())),
      open_(std::move(open)),
      notices_(notices) {
  if (std::ranges::none_of(cues_, [this](const Cue& cue) { return load(cue.scene); })) {
    throw InputError("no scene of the show can be opened: {}", broken_.at(cues_.front().scene));
  }
}

bool CueLoader::load(const std::string& scene) {
  if (!loaded_.contains(scene) && !broken_.contains(scene)) {
    try {
      const Scene& opened = loaded_.emplace(scene, open_(scene).scene).first->second;
      if (opened.audio.song && !show_.audio.song) {
        notices_.push_back(fmt::format(
            "{} follows its own song, but only a show's song is heard in its video", scene));
      }
    } catch (const InputError& error) {
      notices_.push_back(fmt::format("skipped {}", error.what()));
      broken_[scene] = error.what();
    }
  }
  return loaded_.contains(scene);
}

CueMix CueLoader::mixAt(std::int64_t frame) {
  const CueMix mix =
      spindrift::mixAt(cues_, real(frame) / rate_.perSecond(),
                       [this](std::size_t place) { return load(cues_[place].scene); });
  std::erase_if(loaded_, [&](const auto& entry) {
    const auto isOf = [&](auto place) { return place && cues_[*place].scene == entry.first; };
    return !isOf(mix.cue) && !isOf(mix.outgoing);
  });
  return mix;
}

Scene CueLoader::sceneOf(std::optional<std::size_t> place) const {
  return place ? cuedScene(loaded_.at(cues_[*place].scene), show_, cues_[*place].at)
               : cuedScene(bareStageOf(show_), show_, 0);
}

TickTime CueLoader::timeIn(const Scene& cued, std::int64_t frame) const {
  const std::int64_t since = frame - rate_.frameAt(cued.cueing.start);
  if (*cued.cueing.warp == TimeWarp()) {
    return rate_.timeOf(since, cued.tickRate);
  }
  const double ticks =
      cued.cueing.warp->sceneTimeAt(real(since) / rate_.perSecond()) * real(cued.tickRate);
  const double whole = std::floor(ticks + 1e-6);
  return {std::llround(whole), ticks - whole > 1e-6 ? ticks - whole : 0};
}

CuedStill stillOfShow(const Scene& show, FrameRate rate, std::int64_t frame, const CueOpener& open,
                      std::vector<std::string>& notices) {
  CueLoader cues(show, rate, open, notices);
  const CueMix mix = cues.mixAt(frame);
  if (mix.share < 1) {
    notices.emplace_back(
        "this kind of still cannot hold a cross-fade, so it shows the stronger scene");
  }
  Scene scene = cues.sceneOf(mix.share < 0.5 ? mix.outgoing : mix.cue);
  const TickTime time = cues.timeIn(scene, frame);
  return {std::move(scene), time};
}

}  // namespace spindrift
