#include "sim/simulation.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "scene/depth.hpp"
#include "scene/fields.hpp"
#include "scene/matching.hpp"
#include "scene/moves.hpp"
#include "scene/sub_emitters.hpp"
#include "sim/trail_groups.hpp"

namespace spindrift {

bool interpolates(const Scene& scene) {
  return std::ranges::any_of(scene.layers, [](const Layer& layer) { return interpolates(layer); });
}

Simulation::Simulation(Backend& backend, Scene scene, View view, const Simulation* lender)
    : backend_(&backend), view_(view) {
  requireMemory(backend, scene, view);
  clearTrails();
  setScene(std::move(scene), lender);
}

std::uint64_t Simulation::memoryHeld() const { return memoryNeeded(*backend_, scene_, view_); }

void Simulation::clearTrails() {
  backend_->resetPicture(view_.size);
  playhead_ = playhead_.withoutTrails();
}

void Simulation::setScene(Scene scene, const Simulation* lender) {
  auto beforeMoves = hasMoves(scene) ? std::make_unique<const Scene>(scene) : nullptr;
  adopt(afterMoves(std::move(scene), movedUpTo_), lender);
  beforeMoves_ = std::move(beforeMoves);
}

void Simulation::followMoves(std::int64_t tick) {
  const double seconds = real(tick) / real(scene_.tickRate);
  if (beforeMoves_ && movesBetween(scene_, movedUpTo_, seconds)) {
    adopt(afterMoves(*beforeMoves_, seconds), nullptr);
  }
  movedUpTo_ = seconds;
}

void Simulation::adopt(Scene scene, const Simulation* lender) {
  requireMemory(*backend_, scene, view_, memoryHeld());
  if (const std::string error = loopError(scene); !error.empty()) {
    throw InputError("{}", error);
  }
  std::unique_ptr<Columns> spawnEvents = backend_->makeCells(spawnEventBlocksOf(scene));
  if (!volume_ || !hasSmoke(scene)) {
    volume_ = backend_->makeCells(volumeBlocksOf(scene));
  }
  fields_.adopt(*backend_, scene);
  spawnEvents_ = std::move(spawnEvents);
  if (fields_.empty() || !haveSameMotion(scene, scene_)) {
    inputHash_.reset();
  }
  std::vector<RunningLayer> layers;
  for (const auto match : matchByName(scene_.layers, scene.layers)) {
    const bool continues = match && layers_[*match].pool() != nullptr;
    layers.push_back(continues ? std::move(layers_[*match]) : RunningLayer(backend_->makePool()));
  }
  layers_ = std::move(layers);
  if (scene.tickRate != scene_.tickRate) {
    playhead_.tick = tick() * scene.tickRate / scene_.tickRate;
    playhead_.drawnFrom = tick();
  }
  if (scene.space != scene_.space) {
    clearTrails();  // The trails are not valid in the other colour space.
  }
  scene_ = std::move(scene);
  if (lender != nullptr) {
    plates_.shareWith(lender->plates_);
  }
  try {
    distances_.update(scene_, lender != nullptr ? &lender->distances_ : nullptr);
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      for (const RunningLayer& earlier : std::span(layers_).first(i)) {
        layers_[i].shareTables(scene_.layers[i], earlier);
      }
      if (lender != nullptr && i < lender->layers_.size()) {
        layers_[i].shareTables(scene_.layers[i], lender->layers_[i]);
      }
      layers_[i].adopt(scene_, scene_.layers[i], playhead_.started);
    }
  } catch (...) {
    layers_.clear();  // A pool smaller than its layer must never be stepped.
    scene_.layers.clear();
    fields_ = {};
    throw;
  }
}

void Simulation::setView(const View& view) {
  requireMemory(*backend_, scene_, view, memoryHeld());
  if (view.size != view_.size || view.frame != view_.frame) {
    backend_->resetPicture(view.size);
    playhead_ = playhead_.withoutTrails();
  }
  view_ = view;
}

void Simulation::setBackend(Backend& backend) {
  requireMemory(backend, scene_, view_, &backend == backend_ ? memoryHeld() : 0);
  backend.resetPicture(view_.size);
  std::vector<RunningLayer> copies;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    copies.push_back(layers_[i].copiedTo(backend, scene_.layers[i]));
  }
  std::unique_ptr<Columns> spawnEvents = backend.makeCells(spawnEventBlocksOf(scene_));
  std::unique_ptr<Columns> volume = backend.makeCells(volumeBlocksOf(scene_));
  fields_ = fields_.copiedTo(backend);
  volume_ = std::move(volume);
  spawnEvents_ = std::move(spawnEvents);
  layers_ = std::move(copies);
  backend_ = &backend;
  playhead_ = playhead_.withoutTrails();
}

void Simulation::setPointer(const std::optional<Pointer>& pointer) {
  if (pointer && !pointer_) {
    pointerWas_ = pointer->at;
  }
  pointer_ = pointer;
}

void Simulation::restart() { playhead_.started = false; }

std::int64_t Simulation::approach(std::int64_t target, Want want) {
  const SeekGoal goal =
      want == Want::picture ? goalForPicture(scene_, target) : goalForState(scene_, target);
  SeekStep step = nextStep(playhead_, goal);
  if (step.restartAt) {
    startOver(*step.restartAt);
  }
  if (skipToCheckpoint(tick(), goal.drawFrom - 1)) {
    step = nextStep(playhead_, goal);
    step.clearsTrails = true;
  }
  if (step.clearsTrails) {
    clearTrails();
  }
  const IsFrame isFrame = exportedFrames();
  if (step.work == SeekStep::Work::step) {
    stepTo(goesTickByTick(scene_) ? tick() + 1 : step.last, isFrame);
  } else if (step.work == SeekStep::Work::draw) {
    drawTo(step.last, 1, isFrame);
  }
  return target - tick();
}

Simulation::IsFrame Simulation::exportedFrames() const {
  return
      [this](std::int64_t tick) { return !frameRate_ || frameRate_->shows(tick, scene_.tickRate); };
}

void Simulation::expose() { drawTo(tick() + 1, 1, exportedFrames(), DrawTarget::accumulator); }

void Simulation::startOver(std::int64_t first) {
  playhead_.started = false;
  followMoves(first - 1);
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    layers_[i].restart(scene_.layers[i]);
  }
  fields_.restart();
  inputHash_ = fields_.empty() ? std::nullopt : std::optional<InputHash>(0);
  playhead_ = Playhead::before(first);
}

bool Simulation::skipToCheckpoint(std::int64_t after, std::int64_t last) {
  const Checkpoints::Entry* entry =
      checkpoints_ && inputHash_
          ? checkpoints_->latestIn({scene_, after, last, pointer_, {}, recording_.get()})
          : nullptr;
  if (entry == nullptr) {
    return false;
  }
  const auto& [at, checkpoint] = *entry;
  playhead_.started = false;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    layers_[i].restore(checkpoint.layers[i]);
  }
  fields_.cells()->write(0, checkpoint.cells->words());
  inputHash_ = checkpoint.inputHash;
  playhead_ = playhead_.steppedTo(at);
  return true;
}

void Simulation::saveCheckpoint() {
  if (checkpoints_) {
    checkpoints_->advance();
  }
  if (!checkpoints_ || !inputHash_) {
    return;
  }
  const std::uint64_t bytes = stateBytesOf(scene_);
  if (checkpoints_->wants(scene_, tick(), *inputHash_, bytes) &&
      bytes < backend_->freeMemory() / 2) {
    const std::int64_t parts = scene_.tickRate;  // It reaches the host within a second.
    Checkpoint checkpoint{*inputHash_, {}, fields_.cells()->snapshot(parts)};
    for (const RunningLayer& layer : layers_) {
      checkpoint.layers.push_back(layer.save(parts));
    }
    checkpoints_->keep(scene_, tick(), std::move(checkpoint), bytes);
  }
}

void Simulation::seek(std::int64_t target, Want want, const Progress& progress) {
  const std::int64_t whole = approach(target, want);
  for (std::int64_t left = whole; left > 0; left = approach(target, want)) {
    if (progress) {
      progress(1 - real(left) / real(whole));
    }
  }
}

/// The shutter closes at the frame's time, so the last sub-frame is the frame without blur.
std::vector<TickTime> Simulation::subframesOf(TickTime time) const {
  const Look& look = scene_.look;
  const std::int64_t count =
      look.shutter > 0 && fidelity_ == Fidelity::exact ? look.shutterSamples : 1;
  const double open = look.shutter / 360 * real(scene_.tickRate) / clock().rate.perSecond();
  const std::int64_t earliest =
      loopTicksOf(scene_) > 0 ? INT64_MIN : std::min(firstTickOf(scene_), time.tick);
  std::vector<TickTime> times;
  for (std::int64_t left = count - 1; left >= 0; --left) {
    const double offset = time.between - open * real(left) / real(count);
    const std::int64_t tick = time.tick + std::llround(std::floor(offset));
    times.push_back(tick < earliest ? TickTime{earliest}
                                    : TickTime{tick, offset - std::floor(offset)});
  }
  return times;
}

void Simulation::dropPreviewFor(TickTime time) {
  if (playhead_.previewed && time.tick == tick() && (time.between == 0 || !interpolates(scene_))) {
    restart();
  }
}

std::int64_t Simulation::approachFrame(TickTime time) {
  const TickTime first = subframesOf(time).front();
  dropPreviewFor(first);
  return approach(first.tick);
}

void Simulation::drawAt(TickTime time, const Progress& progress) {
  const bool between = time.between > 0 && interpolates(scene_);
  dropPreviewFor(time);
  seek(time.tick, Want::picture, progress);
  if (between) {
    preview(time.between);
  }
}

void Simulation::drawFrame(TickTime time, const Progress& progress) {
  const std::vector<TickTime> times = subframesOf(time);
  const kernel::Finish finish = planFinish(scene_, view_, momentOf(time.tick));
  for (const TickTime& each : times) {
    drawAt(each, progress);
    // A liquid's surface follows the ticks, and display space blurs what shows over the plate.
    // Every sub-frame reads the plate, which at first may have the size of an earlier view.
    if (&each == &times.front() || &each == &times.back() || scene_.space == Space::display) {
      paintPlatesAt(time);
    }
    if (times.size() > 1) {
      const kernel::Subframe subframe{1 / static_cast<float>(times.size()), &each == &times.front(),
                                      &each == &times.back()};
      invalidateOnFailure([&] { backend_->addSubframe(finish, subframe); });
    }
  }
  mirror();
}

void Simulation::show(TickTime time, const Progress& progress) {
  drawFrame(time, progress);
  finishWithPlates();
}

void Simulation::mirror() {
  invalidateOnFailure([&] { backend_->mirror(planMirrors(scene_, view_)); });
}

void Simulation::finishWithPlates() {
  invalidateOnFailure(
      [&] { backend_->finishPicture(planFinish(scene_, view_, momentOf(tick()))); });
}

bool Simulation::awaitBackdrop(TickTime time, double patience) {
  return plates_.awaitBackdrop(scene_, view_, momentAt(time).seconds, clock(), patience);
}

void Simulation::paintPlates(double between) { paintPlatesAt({tick(), between}); }

void Simulation::paintPlatesAt(TickTime time) {
  const Pointer held = pointer_.value_or(pointerAt(scene_, recording_.get(), time.tick));
  PlatesPlan plan = plates_.plan(scene_, view_, {momentAt(time), held}, clock(),
                                 (real(time.tick) + time.between) / real(scene_.tickRate));
  plan.cells = fields_.cells();
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (const Layer& layer = scene_.layers[i]; takesPart(layer) && showsSurface(layer)) {
      TickSpan span = spanTo(tick());
      --span.from;
      plan.surfaces.push_back(fields_.planSurface(i, span, view_));
    }
  }
  invalidateOnFailure([&] { backend_->paintPlates(plan); });
}

void Simulation::catchUp(std::int64_t ticks) {
  if (!playhead_.started) {
    seek(0);
  }
  const Playhead end = playhead_.drawnTo(tick() + ticks);
  const auto isFrame = [&](std::int64_t tick) { return tick == end.tick; };
  // Each pass covers its own part of the pointer's path.
  const TickSpan whole = spanTo(end.tick);
  const int most = goesTickByTick(scene_) ? 1 : kernel::maxTicksPerPass;
  while (end.tick - tick() > most) {
    pointer_ = pointer_ ? std::optional(whole.instantOf(tick() + most).pointer) : std::nullopt;
    stepTo(tick() + most, isFrame);
  }
  pointer_ = whole.pointer;
  drawTo(end.tick, ticks, isFrame);
  playhead_ = end;
}

void Simulation::preview(double between, std::int64_t ticksShown) {
  PicturePlan picture{planFading(scene_, view_, {momentOf(tick()), ticksShown}),
                      std::vector<TrailGroup>(trailGroupsOf(scene_)), trailTicksOf(scene_), false};
  picture.feedback = planFeedback(scene_, view_, {momentOf(tick()), ticksShown});
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (layers_[i].shows(scene_.layers[i])) {
      addPreview(picture.groups[trailGroupOf(scene_, i)].layers, i, between, ticksShown);
    }
  }
  addSmoke(picture, between);
  playhead_.previewed = true;
  invalidateOnFailure([&] { backend_->draw(picture); });
}

void Simulation::finishPicture(double between) {
  paintPlates(between);
  mirror();
  finishWithPlates();
}

/// Invalidates the state if `work` throws, because a backend may have deferred drawing until then.
void Simulation::invalidateOnFailure(const std::function<void()>& work) {
  const bool started = std::exchange(playhead_.started, false);
  work();
  playhead_.started = started;
}

LayerPlan Simulation::previewPlan(std::size_t layer, double between,
                                  std::int64_t ticksShown) const {
  LayerPlan plan = layers_[layer].lookAhead(scene_.layers[layer], spanTo(tick() + 1));
  fields_.couple(plan, layer, spanTo(tick() + 1));
  addDrawing(plan, layer, {momentAt({tick(), between}), ticksShown, between});
  return plan;
}

Moment Simulation::momentAt(TickTime time) const {
  Moment moment = momentOf(time.tick);
  moment.seconds += time.between / real(scene_.tickRate);
  return moment;
}

TickSpan Simulation::spanTo(std::int64_t last) const {
  return {scene_, tick(), last, pointer_, pointerWas_, recording_.get(), &distances_};
}

void Simulation::addDrawing(LayerPlan& plan, std::size_t layer, const FrameTiming& timing) const {
  const double population = layers_[layer].population(scene_, scene_.layers[layer]);
  planDrawing(plan, scene_, scene_.layers[layer], view_, timing, population);
  if (isSmoke(scene_.layers[layer]) || plan.key.drawing.veiled != 0) {
    planLighting(plan, scene_, scene_.layers[layer], view_, {timing.moment, pointer()}, population);
    plan.cells = volume_.get();
  }
  plan.held = layers_[layer].heldIn(scene_, scene_.layers[layer], view_, timing.moment);
}

/// Slot order would not repeat with a loop that the layer's particles outlive. Such a layer is
/// drawn in two slices instead, starting from its oldest particle.
void Simulation::addPreview(std::vector<LayerPass>& passes, std::size_t layer, double between,
                            std::int64_t ticksShown) const {
  LayerPlan plan = previewPlan(layer, between, ticksShown);
  if (plan.key.drawing.sliced != 0) {
    const std::uint32_t oldest = layers_[layer].oldestSlot(scene_, scene_.layers[layer], tick());
    passes.push_back({layers_[layer].pool(), plan});
    passes.back().plan.drawing.raster.firstShown = plan.drawing.raster.endShown = oldest;
    plan.held.reset();
  }
  passes.push_back({layers_[layer].pool(), std::move(plan)});
}

/// `pending` holds the ticks that layers will take as they are drawn.
void Simulation::addSmoke(PicturePlan& picture, double between,
                          std::span<const LayerPlan> pending) const {
  picture.volume = volume_.get();
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (isSmoke(scene_.layers[i]) && layers_[i].shows(scene_.layers[i])) {
      addPreview(picture.smoke, i, between);
      picture.smoke.back().plan.drawing.lighting.ticksBehind =
          pending.empty() ? 0 : static_cast<int>(pending[i].ticks.size());
    }
  }
}

/// Plans the ticks up to `last`. The state is marked invalid until the caller has run the plans.
std::vector<LayerPlan> Simulation::takeTicks(std::int64_t last, const IsFrame& isFrame) {
  followMoves(last);
  const TickSpan span = spanTo(last);
  playhead_.tick = last;
  playhead_.started = false;
  if (!fields_.empty()) {
    backend_->advanceFields(fields_.planTick(span, layers_));
    inputHash_ =
        inputHash_ ? std::optional(extendInputHash(*inputHash_, span, last)) : std::nullopt;
  }
  std::vector<LayerPlan> plans;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    plans.push_back(layers_[i].takeTicks(scene_.layers[i], span, isFrame));
    fields_.couple(plans.back(), i, span);
  }
  if (spawnEvents_) {
    connectSpawnEvents(scene_, *spawnEvents_, plans);
  }
  pointerWas_ = pointer_ ? std::optional(pointer_->at) : std::nullopt;
  return plans;
}

void Simulation::stepTo(std::int64_t last, const IsFrame& isFrame) {
  std::vector<LayerPlan> plans = takeTicks(last, isFrame);
  for (const std::size_t i : parentsFirst(scene_)) {
    if (!plans[i].ticks.empty()) {
      backend_->step({layers_[i].pool(), std::move(plans[i])});
    }
  }
  playhead_ = playhead_.steppedTo(last);
  saveCheckpoint();
}

bool Simulation::staysOutOfTrails(std::size_t layer) const {
  return !scene_.layers[layer].trails && layers_[layer].shows(scene_.layers[layer]) &&
         trailTicksOf(scene_) > 0;
}

/// Steps the layers that cannot be stepped while they are drawn, and empties their plans: sliced
/// layers, ribbons, unsteady smoke, layers that die out, and any parent whose child is stepped here
/// or drawn first.
void Simulation::stepSeparately(std::vector<LayerPlan>& plans) {
  const auto drawRank = [&](std::size_t i) {
    return std::tuple(trailGroupOf(scene_, i), staysOutOfTrails(i), i);
  };
  std::vector<bool> separate(plans.size());
  const std::vector<std::size_t> order = parentsFirst(scene_);
  for (auto i = order.rbegin(); i != order.rend(); ++i) {
    const kernel::ShaderKey& key = plans[*i].key;
    separate[*i] =
        separate[*i] || key.drawing.sliced != 0 || key.motion.ribbons != 0 ||
        (isSmoke(scene_.layers[*i]) && !isLitBeforeStepping(scene_.layers[*i], plans[*i])) ||
        (!plans[*i].ticks.empty() && !layers_[*i].shows(scene_.layers[*i]));
    if (const Layer* layer = parentOf(scene_, scene_.layers[*i])) {
      const std::size_t parent = layer - scene_.layers.data();
      separate[parent] = separate[parent] || separate[*i] || drawRank(*i) < drawRank(parent);
    }
  }
  for (const std::size_t i : order) {
    if (separate[i] && !plans[i].ticks.empty()) {
      backend_->step({layers_[i].pool(), std::exchange(plans[i], {})});
    }
  }
}

void Simulation::drawTo(std::int64_t last, std::int64_t ticksShown, const IsFrame& isFrame,
                        DrawTarget target) {
  std::vector<LayerPlan> plans = takeTicks(last, isFrame);
  const FrameTiming timing{momentOf(last), ticksShown};
  PicturePlan picture{.fading = planFading(scene_, view_, timing),
                      .groups = std::vector<TrailGroup>(trailGroupsOf(scene_)),
                      .trailTicks = trailTicksOf(scene_),
                      .target = target,
                      .feedback = planFeedback(scene_, view_, timing)};
  stepSeparately(plans);
  addSmoke(picture, 0, plans);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (!layers_[i].shows(scene_.layers[i])) {
      continue;
    }
    TrailGroup& group = picture.groups[trailGroupOf(scene_, i)];
    std::vector<LayerPass>& passes = staysOutOfTrails(i) ? group.pictureOnly : group.layers;
    if (plans[i].ticks.empty()) {
      addPreview(passes, i, 0, ticksShown);
    } else {
      addDrawing(plans[i], i, timing);
      passes.push_back({layers_[i].pool(), std::move(plans[i])});
    }
    if (group.pictureOnly.empty()) {
      group.shared = group.layers.size();
    } else if (!staysOutOfTrails(i)) {
      addPreview(group.pictureOnly, i, 0, ticksShown);
    }
  }
  backend_->draw(picture);
  playhead_ = playhead_.drawnTo(last);
  saveCheckpoint();
}

}  // namespace spindrift
