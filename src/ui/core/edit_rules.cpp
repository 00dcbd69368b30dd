#include "ui/core/edit_rules.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "import/own_pictures.hpp"
#include "import/visibility.hpp"
#include "scene/audio.hpp"
#include "scene/backdrop.hpp"
#include "scene/controls.hpp"
#include "scene/count.hpp"
#include "scene/depth.hpp"
#include "scene/formulas.hpp"
#include "scene/keyframes.hpp"
#include "scene/moves.hpp"
#include "scene/rules.hpp"
#include "scene/show.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/schedule.hpp"
#include "sim/sub_emitter_slots.hpp"
#include "sim/validation.hpp"
#include "ui/core/labels.hpp"
#include "ui/core/layer_rules.hpp"
#include "ui/core/selection.hpp"
#include "ui/core/unique_number.hpp"

namespace spindrift::ui {

namespace {

/// An item that was added or renamed gets a number if its name is taken.
template <class Item>
void numberTakenNames(const std::vector<Item>& before, std::vector<Item>& items) {
  for (std::size_t i = items.size(); i-- > 0;) {
    std::string& name = items[i].name;
    if ((i >= before.size() || before[i].name != name) &&
        std::ranges::count(items, name, &Item::name) > 1) {
      name = nameForCopy(name, items);
    }
  }
}

/// A sub-emitter stays with a parent that is renamed, and emits by itself if that is removed.
void followParent(const Scene& before, const Scene& edited, Layer& layer, const Layer& was) {
  if (const Layer* old = parentOf(before, was); old != nullptr && layer.emitter.from == old->name) {
    const Layer* parent = findLayer(edited, old->id);
    layer.emitter.from = parent != nullptr ? parent->name : "";
  }
}

/// Followers take each change of the picture or its place, wherever they agreed with it before.
void sharePicture(const Scene& before, Scene& edited, const Layer& layer, const Layer& was) {
  if (layer.emitter == was.emitter) {
    return;
  }
  for (const Layer& other : before.layers) {
    Layer* follower = findLayer(edited, other.id);
    if (follower == nullptr || !followsPictureOf(before, other, was)) {
      continue;
    }
    const auto follow = [&](auto... member) {
      Emitter& emitter = follower->emitter;
      ((emitter.*member == was.emitter.*member ? void(emitter.*member = layer.emitter.*member)
                                               : void()),
       ...);
    };
    follow(&Emitter::shape, &Emitter::image, &Emitter::text, &Emitter::type, &Emitter::at,
           &Emitter::size, &Emitter::rotation, &Emitter::start);
  }
}

/// A background colour belongs to the image, so it is keyed out of every layer that shows that.
void shareKeyOut(Scene& edited, const Layer& layer, const Layer& was) {
  for (Layer& other : edited.layers) {
    if (layer.emitter.keyOut != was.emitter.keyOut && other.emitter.image == layer.emitter.image) {
      other.emitter.keyOut = layer.emitter.keyOut;
    }
  }
}

/// A sub-emitter's count goes up and down with what it needs, unless the edit sets that count.
void fitSubEmitterCount(const Scene& before, const Scene& edited, Layer& layer, const Layer& was) {
  constexpr std::int64_t mostUnasked = 20'000'000;
  Emitter& emitter = layer.emitter;
  const bool newBurst = emitter.burst != was.emitter.burst;
  if (!isChild(layer) || layer.count != was.count ||
      (!newBurst && slotsNeededBy(edited, layer) == slotsNeededBy(before, was))) {
    return;
  }
  // A stream has as many particles as each parent has slots, and so has a burst that is not stated.
  const std::int64_t slotsEach =
      slotsPerParent(isChild(was) ? before : edited, isChild(was) ? was : layer);
  const bool streams = !awaitsEvents(emitter) && emitter.emission == Emission::stream;
  if (!streams && !newBurst && emitter.burst == Emitter().burst) {
    emitter.burst = std::min(emitter.burst, real(slotsEach));
  }
  Layer unlimited = layer;
  unlimited.count = maxCount;
  const std::int64_t needed =
      streams ? slotsEach * parentCountOf(edited, layer) : slotsNeededBy(edited, unlimited);
  // A count that the user has set too low on purpose does not rise when the need falls.
  const bool falls = !streams && isChild(was) && was.count + 1 < slotsNeededBy(before, was) &&
                     needed < slotsNeededBy(before, was);
  if (needed <= layer.count ||
      (!falls && needed <= (isRibbon(layer) ? maxRibbonCount : mostUnasked))) {
    layer.count = needed;
  }
}

/// An adding layer gives the same light at any count, so a few particles that had to carry the
/// light of many would burn white. The reference count therefore follows the count down, and comes
/// back up with it.
void keepBrightness(Layer& layer, const Layer& was, EditRules& rules) {
  if (layer.count == was.count) {
    layer.referenceCount = rules.scalesCounts ? was.referenceCount : layer.referenceCount;
    return;
  }
  EditRules::CountOrigin& origin = rules.countOrigins[layer.id.number];
  if (origin.adjusted != was.referenceCount) {
    origin = {was.count, referenceCountOf(was)};
  }
  const bool automatic = origin.reference == automaticReferenceCount(origin.count);
  if (origin.count == 0 || (automatic && !rules.scalesCounts)) {
    layer.referenceCount = automaticReferenceCount(layer.count);
  } else {
    const double brightest = std::max(real(origin.reference) / real(origin.count), 1.0);
    layer.referenceCount =
        std::llround(std::min(real(origin.reference), real(layer.count) * brightest));
  }
  origin.adjusted = layer.referenceCount;
}

/// Calls visit(layer, owner, type) for each force and gradient, which may hold a formula.
void forEachFormula(Scene& scene, const auto& visit) {
  for (Layer& layer : scene.layers) {
    for (Force& force : layer.forces) {
      visit(layer, force, formula::ResultType::vector);
    }
    for (const Gradient* gradient : gradientsOf(layer)) {
      visit(layer, *const_cast<Gradient*>(gradient), formula::ResultType::number);
    }
  }
}

/// A change of a key's value can take the handles of its curve outside the limits.
void keepHandlesWithinLimits(const Scene& before, Scene& edited) {
  const auto limit = [](const Property& property) {
    for (Track* track : tracksOf(property.member)) {
      limitHandles(*track, property.spec);
    }
  };
  forEachOwnProperty(edited, limit);
  for (Layer& layer : edited.layers) {
    if (const Layer* was = findLayer(before, layer.id); was == nullptr || *was != layer) {
      forEachProperty(layer, limit);
    }
  }
}

void followRenames(const Scene& before, Scene& edited, EditRules& rules) {
  numberTakenNames(before.controls, edited.controls);
  if (edited.controls.empty() && !hasMoves(edited)) {
    return;
  }
  const auto earlier = vectorOf<std::optional<std::size_t>>(edited.layers, [&](const Layer& layer) {
    const Layer* was = findLayer(before, layer.id);
    return was != nullptr ? std::optional<std::size_t>(was - before.layers.data()) : std::nullopt;
  });
  retargetControls(before, edited, earlier);
  if (hasMoves(edited) && retargetMoves(before, edited, earlier)) {
    rules.notice += "The recorded moves of what was removed are gone. Undo brings them back.";
  }
}

/// A timed show keeps its cues in the order of their times, and lasts long enough to hold them.
void arrangeCues(const Scene& before, Scene& edited) {
  if (edited.cues == before.cues || !isShow(edited)) {
    return;
  }
  if (!firstWaitingCue(edited)) {
    std::ranges::stable_sort(edited.cues, {}, &Cue::at);
  }
  for (Cue& cue : edited.cues) {
    cue.at = std::min(cue.at, maxSeconds);
  }
  if (edited.duration < lastStartOf(edited) + 1) {
    edited.duration = std::min(std::ceil(lastStartOf(edited)) + lastCueSeconds, maxSeconds);
  }
}

bool showsPicture(const Scene& scene) {
  return std::ranges::any_of(scene.layers, emitsPicture, &Layer::emitter);
}

}  // namespace

Scene applyEdit(const Scene& before, Scene edited, EditRules& rules) {
  // Calls rule(layer, was) for each layer that was there before, with parents before their
  // children.
  const auto forEachLayer = [&](const auto& rule) {
    for (const std::size_t place : parentsFirst(edited)) {
      if (const Layer* was = findLayer(before, edited.layers[place].id)) {
        rule(edited.layers[place], *was);
      }
    }
  };
  assignIdentities(edited);
  numberTakenNames(before.layers, edited.layers);
  numberTakenNames(before.overlays, edited.overlays);
  if (edited.duration == before.duration) {
    keepFootageLength(before.backdrop, edited);
  }
  forEachLayer([&](Layer& layer, const Layer& was) {
    numberTakenNames(was.forces, layer.forces);
    numberTakenNames(was.obstacles, layer.obstacles);
    followParent(before, edited, layer, was);
  });
  forEachLayer([&](Layer& layer, const Layer& was) {
    prepareForDepth(layer, was);
    prepareForNewRoles(edited, layer, was);
    rules.needsRestart |= morphs(layer) && !morphs(was);
    sharePicture(before, edited, layer, was);
    shareKeyOut(edited, layer, was);
  });
  if (!rules.scalesCounts) {
    forEachLayer(
        [&](Layer& layer, const Layer& was) { fitSubEmitterCount(before, edited, layer, was); });
  }
  if (showsPicture(edited) && !showsPicture(before) && edited.camera == before.camera) {
    stopCameraSpin(edited);
    rules.notice = edited.camera != before.camera
                       ? "The camera has stopped turning, to keep the picture upright."
                       : "";
  }
  bool newImage = false;
  forEachLayer([&](const Layer& layer, const Layer& was) {
    newImage |=
        layer.emitter.image != was.emitter.image || layer.emitter.keyOut != was.emitter.keyOut;
  });
  if (newImage && edited.background == before.background) {
    rules.notice += makeImagesVisible(edited);
  }
  if (has3dLayers(edited) && !has3dLayers(before) && edited.camera == before.camera &&
      !hasPerspective(edited.camera)) {
    edited.camera.kind = CameraKind::perspective;
    rules.notice +=
        "The camera now has perspective. Drag the picture to orbit, and scroll to move closer.";
  }
  followRenames(before, edited, rules);
  arrangeCues(before, edited);
  keepHandlesWithinLimits(before, edited);
  fitToItsLoop(edited);
  requirePlayable(before, edited, rules.mostParticles);
  forEachLayer([&](Layer& layer, const Layer& was) { keepBrightness(layer, was, rules); });
  pinReferenceCounts(edited);
  return edited;
}

void requirePlayable(const Scene& playing, const Scene& next, std::int64_t mostParticles) {
  for (const std::string& error : {sceneError(next), loopError(next), songError(next)}) {
    if (!error.empty()) {
      throw InputError("{}", withLabels(error));
    }
  }
  const std::int64_t added = totalCount(next) - totalCount(playing);
  if (added > 0 && sharedCount(playing) + added > mostParticles) {
    throw InputError("there is memory for about {} particles",
                     formatCount(mostParticles / 100'000 * 100'000));
  }
  requireImageBudget(next);
}

void assignIdentities(Scene& scene) {
  for (Layer& layer : scene.layers) {
    if (layer.id.number == 0 || findLayer(scene, layer.id) != &layer) {
      layer.id = {uniqueNumber()};
    }
  }
  for (Cue& cue : scene.cues) {
    cue.id.number = cue.id.number != 0 ? cue.id.number : uniqueNumber();
  }
}

void adoptValidDrafts(Scene& scene) {
  forEachFormula(scene, [](const Layer& layer, auto& owner, formula::ResultType type) {
    try {
      if (!owner.draft.empty()) {
        programOf(layer, owner.draft, type);
        owner.code = std::exchange(owner.draft, {});
      }
    } catch (const formula::FormulaError&) {
      // The draft stays, and its box shows the error.
    }
  });
}

void dropDrafts(Scene& scene) {
  forEachFormula(scene,
                 [](const Layer&, auto& owner, formula::ResultType) { owner.draft.clear(); });
}

}  // namespace spindrift::ui
