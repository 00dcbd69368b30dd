#include "ui/core/assets.hpp"

#include <fmt/format.h>

#include "image/decode.hpp"
#include "image/matte.hpp"
#include "import/own_models.hpp"
#include "import/own_pictures.hpp"
#include "scene/backdrop.hpp"
#include "scene/reader.hpp"
#include "ui/core/layer_edits.hpp"
#include "ui/core/recording.hpp"

namespace spindrift::ui {

namespace {

using UseAsset = std::function<void(Document&, const Asset&)>;

void loadAsset(Workspace& workspace, const std::filesystem::path& file, const UseAsset& use) {
  Document& document = workspace.document();
  const auto work = [&document, &workspace, file, use](Task::Control& control) {
    return [&document, use, &workspace, asset = assetsIn({}, control.reporter())(file.string())] {
      use(document, asset);
      for (const std::string& warning :
           asset.model ? asset.model->model.warnings : std::vector<std::string>()) {
        workspace.notices.warn(warning);
      }
    };
  };
  endTake(workspace);
  document.loading = workspace.runner.start("Reading " + file.filename().string(), work);
}

void askForAsset(Workspace& workspace, bool takesVideo, const UseAsset& use) {
  std::vector<std::string> extensions(imageExtensions.begin(), imageExtensions.end());
  if (takesVideo) {
    extensions.insert(extensions.end(), videoExtensions.begin(), videoExtensions.end());
  }
  workspace.ask(FileRequest{
      takesVideo ? "Choose an image or a video" : "Choose an image", extensions,
      [&workspace, use](const std::filesystem::path& file) { loadAsset(workspace, file, use); }});
}

void askForModel(Workspace& workspace, const UseAsset& use) {
  workspace.ask(FileRequest{
      "Choose a model or a scan",
      {modelExtensions.begin(), modelExtensions.end()},
      [&workspace, use](const std::filesystem::path& file) { loadAsset(workspace, file, use); }});
}

/// A video plays from its start, over and over.
void giveBackdrop(Document& document, const Asset& file) {
  document.editOnce([&](Scene& scene) { setBackdrop(scene, file); });
  if (file.video) {
    document.transport.marked.reset();
    document.transport.endless = false;
    document.transport.seek(0);
  }
}

void giveOverlay(Document& document, const Asset& image) {
  requireStill(image);
  addOverlays(document, {newOverlay(document.scene(), image)});
}

void giveAsset(Document& document, const std::string& key, const Asset& asset) {
  if (key == "backdrop.file") {
    return giveBackdrop(document, asset);
  }
  document.editOnce([&](Scene& scene) {
    const FoundKey found = findKey(scene, key);
    if (found.owner.overlay) {
      return putInOverlay(asset, scene.overlays[*found.owner.overlay]);
    }
    if (found.property.takesModel) {
      return setModel(scene, scene.layers[*found.owner.layer].emitter, asset);
    }
    if (found.key != "emitter.image") {
      return setAsset(found.property, asset);
    }
    Emitter& emitter = scene.layers[*found.owner.layer].emitter;
    if (asset.video && asset == scene.backdrop.file) {
      emitter.at = {};
      emitter.size = {scene.size.x, scene.size.y};
    }
    replaceImage(scene, emitter, asset);
  });
}

}  // namespace

void chooseFileFor(Workspace& workspace, const std::string& key) {
  Document& document = workspace.document();
  Scene scene = document.scene();
  if (const Property property = findKey(scene, key).property;
      std::holds_alternative<Asset*>(property.member)) {
    const UseAsset give = [key](Document& owner, const Asset& asset) {
      giveAsset(owner, key, asset);
    };
    return property.takesModel ? askForModel(workspace, give)
                               : askForAsset(workspace, property.takesVideo, give);
  }
  const auto use = [key, &document](const std::filesystem::path& file) {
    document.editOnce([&](Scene& edited) {
      *std::get<std::string*>(findKey(edited, key).property.member) = file.string();
    });
  };
  workspace.ask(FileRequest{"Choose a font", {fontExtensions.begin(), fontExtensions.end()}, use});
}

void chooseImageOverlay(Workspace& workspace) { askForAsset(workspace, false, giveOverlay); }

bool useAsBackdropOrOverlay(Workspace& workspace, const std::filesystem::path& file) {
  const Scene& scene = workspace.document().scene();
  if (isShow(scene) && isImageFile(file)) {
    loadAsset(workspace, file, giveOverlay);
    return true;
  }
  const bool showsBackdrop = workspace.window.tab == Tab::layers &&
                             workspace.document().selection.shown == Focus::backdrop;
  const bool takesPictures =
      (scene.backdrop.file.image || !scene.overlays.empty()) &&
      std::ranges::none_of(scene.layers, [](const Layer& layer) {
        return layer.emitter.shape == kernel::emitImage && !layer.emitter.image.video;
      });
  if (!opensAsVideo(file) && !(isImageFile(file) && (showsBackdrop || takesPictures))) {
    return false;
  }
  loadAsset(workspace, file, [showsBackdrop](Document& document, const Asset& asset) {
    (showsBackdrop || asset.video || isOpaque(*asset.image) ? giveBackdrop : giveOverlay)(document,
                                                                                          asset);
  });
  return true;
}

bool useAsModel(Workspace& workspace, const std::filesystem::path& file) {
  const Scene& scene = workspace.document().scene();
  if (!emitsModels(scene) || !opensAsModel(file)) {
    return false;
  }
  loadAsset(workspace, file, [](Document& document, const Asset& model) {
    document.editOnce([&](Scene& edited) {
      const std::size_t selected = document.selection.layer;
      const auto first = std::ranges::find_if(edited.layers, emitsModel);
      if (selected < edited.layers.size() && emitsModel(edited.layers[selected])) {
        replaceModel(edited, edited.layers[selected].emitter, model);
      } else if (first != edited.layers.end()) {
        replaceModel(edited, first->emitter, model);
      }
    });
    document.transport.seek(0);
  });
  return true;
}

void removeBackdrop(Workspace& workspace) {
  if (workspace.document().scene().backdrop.file.image) {
    workspace.document().editOnce([](Scene& scene) { scene.backdrop = {}; });
    workspace.notices.add("Removed the backdrop. Undo brings it back.");
  }
}

}  // namespace spindrift::ui
