#include "ui/session.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"
#include "scene/parameters.hpp"
#include "scene/reader.hpp"
#include "sim/schedule.hpp"

namespace spindrift::ui {

namespace {

constexpr double fileCheckSeconds = 0.25;
constexpr double recoverySeconds = 1;
constexpr std::size_t mostNotices = 4;

/// While a value stands still, its last key slides along instead of gaining company.
void addKey(Track& track, const Key& key) {
  std::vector<Key>& keys = track.keys;
  if (keys.size() >= 2 && keys.back().value == key.value &&
      keys[keys.size() - 2].value == key.value) {
    keys.pop_back();
  }
  keys.push_back(key);
  track.value = keys.front().value;
}

template <class Named>
bool hasTwins(const std::vector<Named>& list) {
  return std::any_of(list.begin(), list.end(), [&](const Named& one) {
    return std::any_of(&one + 1, list.data() + list.size(),
                       [&](const Named& other) { return other.name == one.name; });
  });
}

bool hasTwins(const Scene& scene) {
  return hasTwins(scene.layers) ||
         std::any_of(scene.layers.begin(), scene.layers.end(), [](const Layer& layer) {
           return hasTwins(layer.forces) || hasTwins(layer.obstacles);
         });
}

std::size_t imagePixelsIn(const Scene& scene) {
  std::set<const Image*> seen{nullptr};
  std::size_t pixels = 0;
  for (const Layer& layer : scene.layers) {
    for (const Image* image : {layer.texture.image.get(), layer.emitter.image.image.get()}) {
      pixels += seen.insert(image).second ? image->size.area() : 0;
    }
  }
  return pixels;
}

}  // namespace

void Take::add(double seconds, const Pointer& pointer) {
  if (!path.keys.empty() && seconds < path.keys.back().at) {
    *this = {};  // A restart begins the take again.
  }
  if (path.keys.empty() || seconds > path.keys.back().at) {
    const glm::dvec2 at =
        glm::clamp(glm::round(pointer.at * 100.0) / 100.0, -maxDistance, maxDistance);
    addKey(path, {seconds, {at, 0, 0}});
    addKey(pressed, {seconds, {pointer.pressed ? 1 : 0, 0, 0, 0}, Ease::step});
  }
}

Session::Session(OpenedScene opened, Document::Reopen reopen)
    : document_(opened, std::move(reopen)) {
  for (std::string& warning : opened.warnings) {
    tell(std::move(warning), Notice::Kind::warning);
  }
}

void Session::tell(std::string words, Notice::Kind kind) {
  std::erase_if(notices, [&](const Notice& notice) { return notice.words == words; });
  if (notices.size() == mostNotices) {
    notices.erase(notices.begin());
  }
  notices.push_back({std::move(words), kind, {}});
}

bool Session::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::runtime_error& error) {
    tell(error.what(), Notice::Kind::error);
    return false;
  }
}

/// Why a scene could not be played in place of this one, or saved and opened again.
std::string Session::objectionTo(const Scene& next) const {
  const std::int64_t added = totalCount(next) - totalCount(scene());
  if (added > 0 && sharedCount(scene()) + added > status.mostParticles) {
    return fmt::format("there is memory for about {} particles",
                       formatCount(status.mostParticles / 100'000 * 100'000));
  }
  if (imagePixelsIn(next) > maxSceneImagePixels) {
    return fmt::format("a scene's images are limited to {} megapixels in all",
                       maxSceneImagePixels >> 20);
  }
  return loopObstacle(next);
}

void Session::edit(Scene edited) {
  if (edited == scene() || hasTwins(edited)) {
    return;
  }
  if (const std::string objection = objectionTo(edited); !objection.empty()) {
    return tell(objection, Notice::Kind::error);
  }
  document_.edit(std::move(edited));
}

void Session::setCount(std::int64_t count) {
  // Scaling from the last count each time would let a visit to 1 wipe out the proportions.
  if (!proportions_ || countRevision_ != document_.revision()) {
    proportions_ = scene();
  }
  edit(withCount(*proportions_, count));
  countRevision_ = document_.revision();
}

void Session::adopt(Document document) {
  recovery_.drop();
  document_ = std::move(document);
  playedRevision_.reset();
  keptRevision_ = 0;
  proportions_.reset();
  take_.reset();
  fileError.clear();
  selectedLayer = 0;
  controls.seekTo = 0;
  controls.paused = false;
}

bool Session::open(const std::string& nameOrPath) {
  return attempt([&] {
    OpenedScene opened = openScene(nameOrPath);
    if (const std::string objection = objectionTo(opened.scene); !objection.empty()) {
      throw InputError("{}: {}", nameOrPath, objection);
    }
    notices.clear();
    for (const auto& warnings : {opened.warnings, warningsFor(opened.scene)}) {
      for (const std::string& warning : warnings) {
        tell(warning, Notice::Kind::warning);
      }
    }
    adopt({std::move(opened), [nameOrPath] { return openScene(nameOrPath); }});
  });
}

bool Session::saveAs(const std::filesystem::path& path) {
  return attempt([&] {
    document_.saveAs(path);
    recovery_.drop();
    fileError.clear();
    tell("Saved " + path.string());
  });
}

void Session::recover(const std::filesystem::path& copy) {
  attempt([&] {
    OpenedScene opened = openScene(copy.string());
    // Images that live beside the copy go with it, so they must be written again on saving.
    for (Layer& layer : opened.scene.layers) {
      for (Asset* asset : {&layer.texture, &layer.emitter.image}) {
        asset->path = asset->path.parent_path() == copy.parent_path() ? "" : asset->path;
      }
    }
    adopt({{std::move(opened.scene), opened.title}, {}});
    document_.markUnsaved();
    recovery_.keep(scene(), document_.title());
    Recovery::discard(copy);
  });
}

void Session::setAside() {
  attempt([&] { recovery_.keep(scene(), document_.title()); });
  recovery_.leaveBehind();
}

void Session::toggleRecording() {
  if (!take_) {
    take_.emplace();
    controls.seekTo = 0;
    controls.paused = false;
    return tell("Recording the pointer. Press the button or P again to stop.");
  }
  const Take take = *std::exchange(take_, std::nullopt);
  if (take.path.keys.size() > 1) {
    Scene performed = scene();
    performed.pointer.path = {Anchor::stage, take.path};
    performed.pointer.pressed = take.pressed;
    performed.duration = take.path.keys.back().at;
    performed.poster = std::min(performed.poster, performed.duration);
    edit(std::move(performed));
    controls.seekTo = 0;
    tell("The take is in the scene. It plays while the pointer is off the stage, and in exports.");
  }
}

void Session::endRecording() {
  if (recording()) {
    toggleRecording();
  }
}

void Session::report(Status news) {
  const bool restarting =
      controls.seekTo || (take_ && take_->path.keys.empty() && news.seconds > 0);
  if (take_ && !restarting) {
    take_->add(news.seconds, news.pointer);
  }
  if (take_ && take_->path.keys.size() + take_->pressed.keys.size() >= maxKeys) {
    toggleRecording();
  }
  if (!news.error.empty()) {
    tell(news.error, Notice::Kind::error);
  }
  status = std::move(news);
  if (status.foundCount == 0) {
    tell("Not even a few particles hold that rate at this size.", Notice::Kind::warning);
  } else if (status.foundCount) {
    setCount(std::min(*status.foundCount, status.mostParticles));
    tell(fmt::format("{} particles hold that rate here.", formatCount(*status.foundCount)));
  }
}

void Session::keepRecoveryFresh() {
  if (keptRevision_ == document_.revision() || sinceKept_.seconds() < recoverySeconds) {
    return;
  }
  keptRevision_ = document_.revision();
  if (document_.unsaved()) {
    attempt([&] { recovery_.keep(scene(), document_.title()); });
  } else {
    recovery_.drop();
  }
  sinceKept_.lap();
}

void Session::reloadIfChanged() {
  try {
    const std::optional<Scene> reloaded = document_.changedOnDisk();
    if (!reloaded) {
      return;
    }
    fileError = objectionTo(*reloaded);
    if (!fileError.empty()) {
      return;
    }
    const bool edited = document_.unsaved();
    if (edited) {
      setAside();
    }
    document_.reload(*reloaded);
    tell(edited ? "The file changed and was reloaded. Undo brings your edits back." : "Reloaded.");
  } catch (const std::runtime_error& error) {
    fileError = error.what();
  }
}

void Session::upkeep() {
  if (sinceFileCheck_.seconds() > fileCheckSeconds) {
    sinceFileCheck_.lap();
    reloadIfChanged();
  }
  keepRecoveryFresh();
  if (playedRevision_ != document_.revision()) {
    playedRevision_ = document_.revision();
    controls.scene = scene();
  }
  std::erase_if(notices, [](const Notice& notice) {
    return notice.age.seconds() > (notice.kind == Notice::Kind::news ? 4 : 9);
  });
}

}  // namespace spindrift::ui
