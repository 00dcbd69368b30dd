#include "ui/core/layer_edits.hpp"

#include <glm/common.hpp>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/lists.hpp"
#include "scene/artwork.hpp"
#include "scene/files.hpp"
#include "scene/formulas.hpp"
#include "scene/fragment.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/schedule.hpp"
#include "sim/timeline.hpp"
#include "ui/core/assets.hpp"
#include "ui/core/layer_timing.hpp"

namespace spindrift::ui {

namespace {

/// Calls change(list, selected, most) for the list that has the focus, if it has that item.
template <class Change>
void editFocusedList(Document& document, const Change& change) {
  Selection& selection = document.selection;
  const Focus focus = selection.itemFocus();
  document.editOnce([&](Scene& scene) {
    const auto within = [&](auto& list, std::size_t& selected, std::size_t most) {
      if (selected < list.size()) {
        change(list, selected, most);
      }
    };
    if (focus == Focus::overlay) {
      within(scene.overlays, selection.overlay, maxOverlays);
    } else if (focus == Focus::layer) {
      within(scene.layers, selection.layer, maxLayers);
    } else if (selection.layer < scene.layers.size() && focus == Focus::force) {
      within(scene.layers[selection.layer].forces, selection.force, kernel::maxForces);
    } else if (selection.layer < scene.layers.size() && focus == Focus::obstacle) {
      within(scene.layers[selection.layer].obstacles, selection.obstacle, kernel::maxObstacles);
    }
  });
}

template <class Item>
void requireRoom(const std::vector<Item>& list, std::size_t more, std::size_t most) {
  if (list.size() + more > most) {
    throw InputError("there is room for {} of these, and that would make {}", most,
                     list.size() + more);
  }
}

bool isOneShot(const Layer& layer) {
  return hasOwnStart(layer) && (layer.emitter.emission == Emission::once || assembles(layer) ||
                                layer.rebirth == Rebirth::never || layer.emitter.duration > 0);
}

/// Moves layers whose starts are times of the timeline, so that the earliest starts at `seconds`.
/// Without that, they keep their times. Their starts then count from the prewarm, as a scene's do.
void startAt(std::vector<Layer>& layers, std::optional<double> seconds, double headStart) {
  double earliest = maxSeconds;
  for (const Layer& layer : layers) {
    earliest = hasOwnStart(layer) ? std::min(earliest, layer.emitter.start) : earliest;
  }
  if (earliest == maxSeconds) {
    return;
  }
  const double by = seconds.value_or(earliest) - earliest;
  // A steady layer that starts with the scene takes part in its prewarm.
  const double wait = earliest + by > 0 || std::ranges::any_of(layers, isOneShot) ? headStart : 0;
  for (Layer& layer : layers) {
    delayLayer(layer, by + wait, by);
  }
}

/// The layer at `place`, and all that are born from it, in their order.
std::vector<Layer> familyOf(const Scene& scene, std::size_t place) {
  std::vector<Layer> family;
  std::ranges::copy_if(scene.layers, std::back_inserter(family), [&](const Layer& layer) {
    return std::ranges::count(parentChainOf(scene, layer), &scene.layers[place]) > 0;
  });
  return family;
}

/// Gives the layers names that are free. One whose parent is nowhere to be found emits by itself.
void appendLayers(Scene& scene, std::vector<Layer> layers) {
  std::map<std::string, std::string> renamed;
  const std::size_t first = scene.layers.size();
  for (Layer& layer : layers) {
    const std::string name = layer.name;
    layer.id = {};
    layer.name = renamed[name] = nameForCopy(name, scene.layers);
    scene.layers.push_back(std::move(layer));
  }
  for (Layer& layer : std::span(scene.layers).subspan(first)) {
    std::string& parent = layer.emitter.from;
    parent = renamed.contains(parent)                                     ? renamed[parent]
             : std::ranges::count(scene.layers, parent, &Layer::name) > 0 ? parent
                                                                          : "";
  }
}

bool endsLoop(Scene scene, const std::vector<Layer>& added) {
  appendLayers(scene, added);
  fitToItsLoop(scene);
  return !loopError(scene).empty();
}

/// A prewarm of one loop keeps the picture at the start as it was.
void stopLooping(Scene& scene) {
  scene.duration = scene.loop;
  scene.prewarm = std::min(std::exchange(scene.loop, 0), maxPrewarm);
}

/// An image that has no file is written out, so that another window can read it.
std::string nameClipboardImage(const Asset& asset) {
  if (!asset.path.empty()) {
    return asset.path.string();
  }
  const auto [extension, bytes] = bytesOf(asset);
  const std::filesystem::path file =
      clipboardFolder() / fmt::format("{:x}{}", std::hash<std::string>()(bytes), extension);
  writeFile(file, bytes);
  return file.string();
}

/// Such an image has no file again, and is written beside the scene that it is saved with.
Asset loadClipboardImage(const std::string& name) {
  Asset asset = assetsIn(".")(name);
  if (std::error_code none;
      std::filesystem::equivalent(asset.path.parent_path(), clipboardFolder(), none)) {
    forgetFile(asset);
  }
  return asset;
}

Fragment fragmentOf(const Scene& scene, const Selection& selection) {
  if (selection.shown == Focus::overlay) {
    return {.overlays = {scene.overlays[selection.overlay]}};
  }
  const Layer& layer = scene.layers[selection.layer];
  if (selection.focus == Focus::obstacle && selection.obstacle < layer.obstacles.size()) {
    return {.obstacles = {layer.obstacles[selection.obstacle]}};
  }
  if (selection.focus != Focus::force || selection.force >= layer.forces.size()) {
    Fragment fragment{familyOf(scene, selection.layer)};
    for (Layer& each : fragment.layers) {
      delayLayer(each, -headStartOf(scene), 0);
    }
    return fragment;
  }
  const Layer alone{.forces = {layer.forces[selection.force]}, .parameters = layer.parameters};
  Fragment fragment{.forces = alone.forces, .parameters = layer.parameters};
  std::erase_if(fragment.parameters,
                [&](const auto& entry) { return !needsParameter(alone, entry.first); });
  return fragment;
}

/// The copies go after the last of the originals.
void duplicateFamily(Scene& scene, Selection& selection) {
  const std::vector<Layer> family = familyOf(scene, selection.layer);
  requireRoom(scene.layers, family.size(), maxLayers);
  const std::ptrdiff_t after = findLayer(scene, family.back().id) - scene.layers.data() + 1;
  const std::ptrdiff_t own =
      std::ranges::find(family, scene.layers[selection.layer].name, &Layer::name) - family.begin();
  appendLayers(scene, family);
  std::rotate(scene.layers.begin() + after, scene.layers.end() - std::ssize(family),
              scene.layers.end());
  selection.select({after + own});
}

void pasteParts(Document& document, const Fragment& fragment) {
  Selection& selection = document.selection;
  if (selection.layer >= document.scene().layers.size()) {
    throw InputError("add a layer first, to paste that into");
  }
  document.editOnce([&](Scene& scene) {
    Layer& layer = scene.layers[selection.layer];
    layer.parameters.insert(fragment.parameters.begin(), fragment.parameters.end());
    requireRoom(layer.forces, fragment.forces.size(), kernel::maxForces);
    requireRoom(layer.obstacles, fragment.obstacles.size(), kernel::maxObstacles);
    if (layer.parameters.size() > maxParameters) {
      throw InputError("a layer takes up to {} parameters", maxParameters);
    }
    selection.select(fragment.forces.empty() ? KeyOwner{selection.layer, {}, layer.obstacles.size()}
                                             : KeyOwner{selection.layer, layer.forces.size()});
    append(layer.forces, fragment.forces);
    append(layer.obstacles, fragment.obstacles);
    makePathsAbsolute(scene);
  });
}

}  // namespace

void addLayers(Workspace& workspace, std::vector<Layer> layers) {
  Document& document = workspace.document();
  Transport& transport = document.transport;
  requireRoom(document.scene().layers, layers.size(), maxLayers);
  const KeyCursor cursor = workspace.cursor();
  const bool onceOnly = std::ranges::any_of(layers, isOneShot);
  // Endless play soon leaves the timeline behind, and no export would show a layer that starts
  // there.
  const bool beyond = transport.endless && cursor.moment.seconds > lengthOf(workspace.scene());
  const double playhead = beyond ? 0 : cursor.snapped(cursor.moment.seconds);
  const bool unloops = endsLoop(document.scene(), layers);
  const std::size_t first = document.scene().layers.size();
  document.selection.select({first});
  document.editOnce([&](Scene& scene) {
    if (unloops) {
      stopLooping(scene);
    }
    startAt(layers, onceOnly || transport.stopped() ? std::optional(playhead) : std::nullopt,
            headStartOf(scene));
    appendLayers(scene, std::move(layers));
    for (const Layer& layer : std::span(scene.layers).subspan(first)) {
      extendDurationFor(scene, layer);
    }
  });
  if (unloops && document.scene().loop == 0) {
    workspace.notices.add("This cannot repeat, so Loop on the Scene tab is now off.");
  }
  // Otherwise they would be hidden.
  for (std::size_t i = first; i < document.scene().layers.size() && document.solo.any(); ++i) {
    document.solo.toggle(document.scene().layers[i]);
  }
  if (onceOnly && beyond) {
    transport.seek(0);
  }
}

void addOverlays(Document& document, std::vector<Overlay> overlays) {
  requireRoom(document.scene().overlays, overlays.size(), maxOverlays);
  const std::size_t first = document.scene().overlays.size();
  document.editOnce([&](Scene& scene) { append(scene.overlays, overlays); });
  if (first < document.scene().overlays.size()) {
    document.selection.select({.overlay = first});
  }
}

Overlay newOverlay(const Scene& scene, const Asset& image) {
  const glm::dvec2 size = glm::round(
      image.image ? fittedInto(scene.size * 0.3, image.image->size)
                  : glm::dvec2(scene.size.x * 0.7, std::min(scene.size.x, scene.size.y) / 4));
  const std::string stem = image.path.stem().string();
  // The first lies in the middle, and later ones take turns above and below it.
  const double rise = scene.overlays.empty() ? 0 : scene.overlays.size() % 2 == 1 ? 0.3 : -0.3;
  return {.name = stem.empty()                 ? "title"
                  : stem.size() < maxNameBytes ? stem
                                               : "image",
          .artwork = {image},
          .at = {Anchor::center, {0, std::round(0 - rise * scene.size.y)}},
          .size = {size.x, size.y}};
}

void duplicateSelected(Workspace& workspace) {
  Document& document = workspace.document();
  Selection& selection = document.selection;
  if (selection.itemFocus() == Focus::layer && selection.layer < document.scene().layers.size()) {
    return document.editOnce([&](Scene& scene) { duplicateFamily(scene, selection); });
  }
  editFocusedList(document, [](auto& list, std::size_t& selected, std::size_t most) {
    requireRoom(list, 1, most);
    auto copy = list[selected];
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(++selected), copy);
  });
}

void removeSelected(Workspace& workspace) {
  Document& document = workspace.document();
  if (document.selection.focus == Focus::keys) {
    return workspace.editKeys([](KeyEditor& keys) { keys.removePicked(); });
  }
  if (document.selection.focus == Focus::backdrop) {
    return removeBackdrop(workspace);
  }
  editFocusedList(document, [&](auto& list, std::size_t& selected, std::size_t /*most*/) {
    workspace.notices.add(fmt::format("Removed “{}”. Undo brings it back.", list[selected].name));
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(selected));
  });
}

void moveSelectedTo(Workspace& workspace, std::size_t place) {
  Document& document = workspace.document();
  editFocusedList(document, [place](auto& list, std::size_t& selected, std::size_t /*most*/) {
    auto item = std::move(list[selected]);
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(selected));
    selected = std::min(place, list.size());
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(selected), std::move(item));
  });
}

void copySelected(Workspace& workspace) {
  const Document& document = workspace.document();
  const Selection& selection = document.selection;
  Fragment fragment;
  if (selection.focus == Focus::keys) {
    workspace.editKeys([&](const KeyEditor& keys) { fragment.keyframes = keys.copy(); });
  }
  if (fragment.keyframes.empty()) {
    if (selection.itemIn(document.scene()) == KeyOwner()) {
      return;
    }
    fragment = fragmentOf(document.scene(), selection);
  }
  workspace.desktop.setClipboard(fragmentText(fragment, nameClipboardImage));
  workspace.notices.add(!fragment.keyframes.empty()  ? "Copied the keys."
                        : fragment.layers.size() > 1 ? "Copied the layer and its sub-emitters."
                        : !fragment.layers.empty()   ? "Copied the layer."
                        : !fragment.forces.empty()   ? "Copied the force."
                        : !fragment.overlays.empty() ? "Copied the overlay."
                                                     : "Copied the obstacle.");
}

void cutSelected(Workspace& workspace) {
  Document& document = workspace.document();
  copySelected(workspace);
  if (document.selection.focus != Focus::layer ||
      document.selection.layer >= document.scene().layers.size()) {
    return removeSelected(workspace);
  }
  document.editOnce([&](Scene& scene) {
    for (const Layer& layer : familyOf(scene, document.selection.layer)) {
      scene.layers.erase(scene.layers.begin() + (findLayer(scene, layer.id) - scene.layers.data()));
    }
  });
}

void paste(Workspace& workspace) {
  Document& document = workspace.document();
  Fragment fragment = parseFragment(workspace.desktop.clipboard(), loadClipboardImage);
  Scene pasted{.layers = std::move(fragment.layers), .overlays = std::move(fragment.overlays)};
  makePathsAbsolute(pasted);
  if (!pasted.layers.empty()) {
    return addLayers(workspace, std::move(pasted.layers));
  }
  if (!pasted.overlays.empty()) {
    return addOverlays(document, std::move(pasted.overlays));
  }
  if (fragment.keyframes.empty()) {
    return pasteParts(document, fragment);
  }
  document.editOnce([&](Scene& scene) {
    document.keys.paste(fragment.keyframes, channelsOf(scene, Channels::all), document.selection,
                        workspace.cursor());
  });
  document.selection.focus = Focus::keys;
}

}  // namespace spindrift::ui
