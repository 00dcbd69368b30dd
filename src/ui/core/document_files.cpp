// How a document is saved, reloaded and kept safe from a crash.
#include <utility>

#include "base/error.hpp"
#include "scene/files.hpp"
#include "scene/matching.hpp"
#include "scene/reader.hpp"
#include "ui/core/document.hpp"

namespace spindrift::ui {

namespace {

constexpr double longestSaveSeconds = 600;

}  // namespace

Document::~Document() {
  services_.notices.attempt([this] { writeRecoveryCopy(); });
}

void Document::save(const std::filesystem::path& path, NewFile newFile) {
  saving_.poll(services_.notices.errorHandler(), longestSaveSeconds);
  endEdit();
  takeSaved(scene_, file_.save(scene_, path, newFile));
}

void Document::startSaving(const std::filesystem::path& path, NewFile newFile,
                           const std::function<void()>& then) {
  saving_.poll(services_.notices.errorHandler(), longestSaveSeconds);
  endEdit();
  reloading_.cancel();
  saving_ =
      services_.runner.start({}, [=, this, file = file_, scene = scene_](Task::Control&) mutable {
        const std::vector<std::string> notices = file.save(scene, path, newFile);
        return [=, this] {
          file_ = file;
          takeSaved(scene, notices);
          then();
        };
      });
}

void Document::takeSaved(Scene saved, const std::vector<std::string>& notices) {
  for (const std::string& notice : notices) {
    services_.notices.warn(notice);
  }
  saved_ = std::move(saved);
  autosavedRevision_ = 0;  // Edits that were made during the save need a new copy.
  autosave_.remove();
  reloading_.cancel();
  newVersion_.reset();
  fileError_.clear();
}

void Document::discard() {
  discarded_ = true;
  take.reset();
  autosave_.remove();
}

void Document::update(bool typed) {
  constexpr double fileCheckSeconds = 0.25;
  Notices& notices = services_.notices;
  songAnalysis.poll(notices.errorHandler());
  loading.poll(notices.errorHandler());
  cutting.poll(notices.errorHandler());
  comparing.poll(notices.errorHandler());
  saving_.poll(notices.errorHandler());
  reloadingAsset_.poll(notices.errorHandler());
  if (!typed) {
    reloading_.poll([this](const std::string& error) { fileError_ = error; });
  }
  if (sinceFileCheck_.seconds() > fileCheckSeconds && !saving_.running()) {
    sinceFileCheck_.lap();
    if (file_.takeTouch()) {
      startReload(false);
    }
    checkAssets();
  }
  notices.attempt([this] { updateRecoveryCopy(); });
}

void Document::startReload(bool reverts) {
  reloading_.cancel();
  newVersion_.reset();
  fileError_.clear();
  if (!reverts && file_.isSceneFile() && !file_.changedElsewhere()) {
    return;
  }
  const auto work = [this, reverts, reopen = file_.reopener(),
                     path = file_.path()](Task::Control& control) {
    return [this, reverts, opened = reopen(path.string(), control.reporter())] {
      requirePlayable(scene_, opened.scene, services_.mostParticles);
      if (isShow(opened.scene) != isShow(scene_)) {
        throw InputError("{} has become a {}; open it again to play that", title(),
                         isShow(scene_) ? "scene" : "show");
      }
      newVersion_ = opened;
      if ((reverts || !unsaved()) && !take) {
        resolveConflict(true);
      }
    };
  };
  reloading_ = services_.runner.start({}, work);
}

void Document::resolveConflict(bool load) {
  std::optional<OpenedScene> opened = std::exchange(newVersion_, std::nullopt);
  if (!opened || !load) {
    return;
  }
  services_.notices.add(unsaved() ? "Reloaded. Undo brings your edits back." : "Reloaded.");
  endEdit();
  file_.reloaded(*opened);
  Scene& next = opened->scene;
  const auto earlier = matchByName(scene_.layers, next.layers);
  for (std::size_t i = 0; i < next.layers.size(); ++i) {
    next.layers[i].id = earlier[i] ? scene_.layers[*earlier[i]].id : Identity{uniqueNumber()};
  }
  assignIdentities(next);
  if (next != scene_) {
    undo_.push_back(scene_);
    redo_.clear();
  }
  saved_ = next;
  version_ = uniqueNumber();
  keys = {};
  replaceScene(std::move(next));
}

/// Starts to read one image, video or model whose file has changed, if there is any.
void Document::checkAssets() {
  for (const Asset* asset : assetsOf(scene_)) {
    const auto time = writeTimeOf(asset->path);
    auto& seen = imageTimes_.try_emplace(asset->path, time).first->second;
    if (time && !reloadingAsset_.running() && time != std::exchange(seen, time)) {
      reloadingAsset_ =
          services_.runner.start({}, [this, path = asset->path](Task::Control& control) {
            return [this, image = assetsIn({}, control.reporter())(path.string())] {
              replaceAsset(image);
            };
          });
    }
  }
}

/// An image that changes is no edit. It is replaced in the history too, or an undo would bring back
/// a picture that no file holds.
void Document::replaceAsset(const Asset& image) {
  const auto replaceIn = [&](Scene& scene) {
    forEachProperty(scene, [&](const Property& property) {
      if (Asset* const* each = std::get_if<Asset*>(&property.member);
          each != nullptr && (*each)->path == image.path) {
        setAsset(property, image);
      }
    });
  };
  Scene trial = scene_;
  replaceIn(trial);
  requireImageBudget(trial);
  replaceIn(scene_);
  std::ranges::for_each(undo_, replaceIn);
  std::ranges::for_each(redo_, replaceIn);
  std::ranges::for_each(file_.keptScenes(), [&](Scene* kept) { replaceIn(*kept); });
  if (saved_) {
    replaceIn(*saved_);
  }
  revision_ = uniqueNumber();
  services_.notices.add(
      fmt::format("{} changed and was reloaded.", image.video ? "A video" : "An image"));
}

std::optional<UnsavedWork> Document::unsavedWork() const {
  const std::optional<Scene> recorded = take ? take->appliedTo(scene_) : std::nullopt;
  if (!unsaved() && !recorded) {
    return std::nullopt;
  }
  UnsavedWork work{title(), recorded.value_or(scene_), file_.path()};
  adoptValidDrafts(work.scene);
  if (file_.isSceneFile()) {
    work.text = file_.knownText();
  }
  if (file_.isSceneFile() && file_.hasOverrides()) {
    work.withoutOverrides = file_.withoutOverrides(work.scene);
  }
  work.untitledName = isUntitled(file_.source()) ? std::optional(file_.source()) : std::nullopt;
  work.takeSound = recorded ? take->sound : Audio();
  return work;
}

void Document::writeRecoveryCopy() {
  const std::optional<UnsavedWork> work = unsavedWork();
  work ? autosave_.write(*work) : autosave_.remove();
}

void Document::updateRecoveryCopy() {
  constexpr double everySeconds = 1;
  autosave_.poll(services_.notices.errorHandler());
  if ((autosavedRevision_ == revision_ && !take) || autosave_.writing() ||
      sinceAutosave_.seconds() < everySeconds) {
    return;
  }
  // A take that comes to nothing changes no revision, and its copy must still go.
  autosavedRevision_ = take ? 0 : revision_;
  sinceAutosave_.lap();
  std::optional<UnsavedWork> work = unsavedWork();
  work ? autosave_.startWriting(services_.runner, std::move(*work)) : autosave_.remove();
}

}  // namespace spindrift::ui
