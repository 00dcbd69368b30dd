#include "ui/show/show.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "scene/builtin.hpp"

namespace spindrift::ui {

Show::Show(SetList list, std::size_t first, Session& session, Decks& decks)
    : set(std::move(list)),
      session_(session),
      decks_(decks),
      place_(first),
      opening_(session.opening()) {}

std::optional<std::size_t> Show::current() const {
  return opening_ == session_.opening() && place_ < set.scenes.size() ? std::optional(place_)
                                                                      : std::nullopt;
}

std::optional<std::size_t> Show::neighbourOf(std::size_t index, int by) const {
  const std::size_t count = set.scenes.size();
  for (std::size_t tries = 0; tries < count; ++tries) {
    index = (index + count + by) % count;
    if (!broken_.contains(set.scenes[index])) {
      return index;
    }
  }
  return std::nullopt;
}

void Show::go(std::size_t index) {
  if (index < set.scenes.size()) {
    broken_.erase(set.scenes[index]);
    wanted_ = index;
    direction_ = 1;
  }
}

void Show::step(int by) {
  wanted_ = neighbourOf(wanted_.value_or(place_), by);
  direction_ = by;
}

void Show::move(std::size_t from, std::size_t to) {
  std::swap(set.scenes.at(from), set.scenes.at(to));
  place_ = place_ == from ? to : place_ == to ? from : place_;
  wanted_.reset();
}

void Show::remove(std::size_t index) {
  set.scenes.erase(set.scenes.begin() + static_cast<std::ptrdiff_t>(index));
  opening_ = index == place_ ? UINT64_MAX : opening_;
  place_ -= index <= place_ && place_ > 0 ? 1 : 0;
  wanted_.reset();
}

void Show::addCurrent() {
  const Document& document = session_.document();
  const std::vector<std::string_view> builtins = builtinSceneNames();
  if (document.unsaved() ||
      (document.file().empty() && std::ranges::count(builtins, document.title()) == 0)) {
    return session_.notices.tell("A set list holds files. Save this scene first.",
                                 Notice::Kind::warning);
  }
  set.scenes.push_back(document.file().empty() ? document.title() : document.file().string());
  place_ = set.scenes.size() - 1;
  opening_ = session_.opening();
}

bool Show::due() const {
  return set.advance == Advance::bySeconds ? played_ >= set.every
         : set.advance == Advance::byBars
             ? static_cast<double>(session_.bars() - barsAtChange_) >= set.every
             : false;
}

bool Show::working() const { return wanted_ || decks_.fading() || darkness_ != (blackout ? 1 : 0); }

void Show::skip(const std::string& name, const std::string& why) {
  session_.notices.tell("Skipped " + (why.find(name) == std::string::npos ? name + ": " : "") + why,
                        Notice::Kind::warning);
  broken_.insert(name);
  wanted_ = wanted_ ? neighbourOf(*wanted_, direction_) : std::nullopt;
  cue_.reset();
}

void Show::prepare(const std::string& name) {
  const bool loads = cue_ && cue_->loading.valid();
  if (loads && cue_->loading.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return;
  }
  if (!cue_ || cue_->name != name) {
    decks_.dropCue();
    cue_ = {name, std::async(std::launch::async, set.open, name)};
  } else if (loads && (wanted_ || !decks_.fading())) {
    try {
      cue_->opened = cue_->loading.get();
      decks_.cue(cue_->opened->scene, session_.status.onGpu);
    } catch (const std::runtime_error& error) {
      skip(name, error.what());
    }
  } else if (!loads && !decks_.error().empty()) {
    skip(name, decks_.error());
  }
}

/// The list follows a scene to the file that it was saved as, and keeps what is unsaved.
void Show::rememberCurrent() {
  if (!current()) {
    return;
  }
  const Document& document = session_.document();
  if (std::error_code none;
      !document.savePath().empty() &&
      !std::filesystem::equivalent(document.savePath(), set.scenes[place_], none)) {
    set.scenes[place_] = document.savePath().string();
  }
  if (document.unsaved()) {
    unsaved_[set.scenes[place_]] = session_.scene();
  }
}

void Show::change(std::size_t index, OpenedScene opened) {
  session_.endRecording();
  if (session_.document().unsaved()) {
    if (!session_.setAside()) {
      return;
    }
    session_.notices.tell("Your changes to the last scene are set aside, and return with it.");
  }
  rememberCurrent();
  decks_.crossFade(session_.controls, set.fadeSeconds);
  session_.carryOn(std::move(opened),
                   [open = set.open, name = set.scenes[index]] { return open(name); });
  if (auto edited = unsaved_.extract(set.scenes[index])) {
    edited.mapped().audio = session_.scene().audio;
    edited.mapped().loop = session_.scene().loop;
    session_.edit(std::move(edited.mapped()));
    session_.endEdit();
  }
  // A file that was broken may have been mended by the time that its turn comes again.
  if (index <= place_) {
    broken_.clear();
  }
  place_ = index;
  opening_ = session_.opening();
}

void Show::update(bool held) {
  constexpr double blackoutSeconds = 0.25;
  const double elapsed = sinceUpdate_.lap();
  darkness_ = std::clamp(darkness_ + (blackout ? elapsed : -elapsed) / blackoutSeconds, 0.0, 1.0);
  if (set.scenes.empty() || held) {
    return;
  }
  played_ += session_.transport.standing() ? 0 : elapsed;
  if (set.advance != Advance::byBars || session_.bars() < barsAtChange_) {
    barsAtChange_ = session_.bars();
  }
  if (!wanted_ && set.scenes.size() > 1 && !session_.recording() && due()) {
    step(1);
  }
  const std::optional<std::size_t> next = wanted_ ? wanted_ : neighbourOf(place_, 1);
  if (!next) {
    return;
  }
  const std::string name = set.scenes[*next];
  prepare(name);
  if (wanted_ == next && cue_ && cue_->name == name && cue_->opened && decks_.ready()) {
    OpenedScene opened = std::move(*cue_->opened);
    cue_.reset();
    wanted_.reset();
    change(*next, std::move(opened));
    played_ = 0;
    barsAtChange_ = session_.bars();
  }
}

}  // namespace spindrift::ui
