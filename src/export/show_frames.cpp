#include "export/frame_source.hpp"

namespace spindrift {

namespace {

/// Plays a show on two decks. The second is in use only during a cross-fade.
class ShowFrames final : public FrameSource {
 public:
  ShowFrames(Backend& backend, const FrameJob& job)
      : job_(job),
        view_(viewOf(job.scene, job.request)),
        cues_(job.scene, job.shot.clock, job.request.openCue, job.notices) {
    for (std::unique_ptr<Deck>& deck : decks_) {
      deck = std::make_unique<Deck>(backend.makeSibling());
    }
  }

  std::int64_t approach(std::int64_t frame) override {
    if (std::exchange(mixedFrame_, frame) != frame) {
      changeDecks(cues_.mixAt(job_.shot.first + frame));
    }
    for (const std::unique_ptr<Deck>& deck : decks_) {
      if (!deck->simulation) {
        continue;
      }
      const TickTime time = timeOn(*deck, frame);
      if (const std::int64_t left = deck->simulation->approachFrame(time); left > 0) {
        return left;
      }
      if (!deck->simulation->awaitBackdrop(time, 0.01)) {
        return 1;
      }
    }
    return 0;
  }

  std::future<Image> render(std::int64_t frame) override {
    const auto pictureOn = [&](Deck& deck) {
      deck.simulation.value().show(timeOn(deck, frame));
      return requestFrame(*deck.simulation);
    };
    std::future<Image> picture = pictureOn(*decks_[0]);
    return share_ < 1 ? mixed(pictureOn(*decks_[1]), std::move(picture), share_)
                      : std::move(picture);
  }

 private:
  /// The backend stays when the scene changes, because its last frame may still be on its way.
  struct Deck {
    explicit Deck(std::unique_ptr<Backend> own) : backend(std::move(own)) {}

    std::unique_ptr<Backend> backend;
    std::optional<Simulation> simulation;
    std::optional<std::size_t> cue;

    [[nodiscard]] bool plays(std::optional<std::size_t> place) const {
      return simulation && cue == place;
    }
  };

  void changeDecks(const CueMix& mix) {
    share_ = mix.share;
    if (share_ < 1 && decks_[0]->plays(mix.outgoing)) {
      std::swap(decks_[0], decks_[1]);
    }
    share_ < 1 ? play(*decks_[1], mix.outgoing) : decks_[1]->simulation.reset();
    play(*decks_[0], mix.cue);
  }

  void play(Deck& deck, std::optional<std::size_t> place) {
    if (!deck.plays(place)) {
      deck.cue = place;
      prepare(deck.simulation.emplace(*deck.backend, cues_.sceneOf(place), view_), job_.request,
              job_.shot);
    }
  }

  [[nodiscard]] TickTime timeOn(const Deck& deck, std::int64_t frame) const {
    return cues_.timeIn(deck.simulation.value().scene(), job_.shot.first + frame);
  }

  FrameJob job_;
  View view_;
  CueLoader cues_;
  std::array<std::unique_ptr<Deck>, 2> decks_;
  std::int64_t mixedFrame_ = -1;
  double share_ = 1;
};

}  // namespace

std::unique_ptr<FrameSource> makeShowFrames(Backend& backend, const FrameJob& job) {
  return std::make_unique<ShowFrames>(backend, job);
}

}  // namespace spindrift
