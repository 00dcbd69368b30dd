#include "sim/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"
#include "sim/schedule.hpp"

namespace spindrift {

namespace {

/// After this many fade times, no trace of an older picture is left.
constexpr double fadesToForget = 3;
constexpr std::int64_t transferSlots = 1 << 20;

double real(std::int64_t whole) { return static_cast<double>(whole); }

bool takesPart(const Layer& layer) { return !layer.muted && layer.count > 0; }

/// The old layer that each new one continues: its namesake, or else one renamed in place.
std::vector<std::optional<std::size_t>> ancestors(const std::vector<Layer>& before,
                                                  const std::vector<Layer>& after) {
  const auto placeOf = [](const std::vector<Layer>& layers,
                          const Layer& wanted) -> std::optional<std::size_t> {
    const auto found = std::find_if(layers.begin(), layers.end(),
                                    [&](const Layer& layer) { return layer.name == wanted.name; });
    return found == layers.end() ? std::nullopt
                                 : std::optional<std::size_t>(found - layers.begin());
  };
  std::vector<std::optional<std::size_t>> places;
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto namesake = placeOf(before, after[i]);
    const bool renamed = !namesake && i < before.size() && !placeOf(after, before[i]);
    places.push_back(renamed ? i : namesake);
  }
  return places;
}

}  // namespace

std::uint64_t memoryNeeded(const Backend& backend, const Scene& scene, const View& view) {
  return totalCount(scene) * sizeof(Particle) + backend.pictureBytes(view.size);
}

bool glides(const Scene& scene) {
  return std::any_of(scene.layers.begin(), scene.layers.end(), [](const Layer& layer) {
    return layer.motion.interpolate && !layer.motion.oncePerFrame;
  });
}

Simulation::Simulation(Backend& backend, Scene scene, View view) : backend_(&backend) {
  requireRoom(backend, scene, view);
  setView(view);
  setScene(std::move(scene));
}

void Simulation::requireRoom(const Backend& backend, const Scene& scene, const View& view) const {
  const auto [width, height] = view.size;
  if (std::min(width, height) < 1 || std::max(width, height) > maxOutputSide) {
    throw InputError("the picture cannot be {}x{}; each side is from 1 to {}", width, height,
                     maxOutputSide);
  }
  const bool holds = &backend == backend_ && view_.size.area() > 0;
  const std::uint64_t held = holds ? memoryNeeded(backend, scene_, view_) : 0;
  const std::uint64_t needed = memoryNeeded(backend, scene, view);
  if (needed > held && needed - held > backend.freeMemory()) {
    throw InputError("{} particles at {}x{} need {} of memory, and the {} backend has {}",
                     formatCount(totalCount(scene)), width, height, formatBytes(needed),
                     backend.name(), formatBytes(backend.freeMemory() + held));
  }
}

void Simulation::setScene(Scene scene) {
  requireRoom(*backend_, scene, view_);
  if (const std::string obstacle = loopObstacle(scene); !obstacle.empty()) {
    throw InputError("{}", obstacle);
  }
  std::vector<Running> layers;
  for (const auto ancestor : ancestors(scene_.layers, scene.layers)) {
    const bool continues = ancestor && layers_[*ancestor].pool;
    layers.push_back(continues ? std::move(layers_[*ancestor]) : Running{backend_->makePool(), {}});
  }
  layers_ = std::move(layers);
  if (scene.tickRate != scene_.tickRate) {
    drawnFrom_ = tick_ = tick_ * scene.tickRate / scene_.tickRate;
  }
  scene_ = std::move(scene);

  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Layer& layer = scene_.layers[i];
    Running& running = layers_[i];
    running.pool->resize(static_cast<std::uint32_t>(layer.count));
    running.assets.update(layer);
    running.used = std::min(running.used, layer.count);
    running.added = started_;
    running.lit = running.used == 0 ? real(layer.count) : std::min(running.lit, real(layer.count));
    running.litPerTick =
        std::max(running.litPerTick * (running.lit < real(layer.count) ? 1 : 0),
                 (real(layer.count) - running.lit) / real(Schedule(scene_, layer).memory()));
  }
}

void Simulation::setView(const View& view) {
  requireRoom(*backend_, scene_, view);
  if (view.size != view_.size) {
    backend_->resetPicture(view.size);
    drawnFrom_ = tick_ + 1;
  }
  view_ = view;
}

void Simulation::setBackend(Backend& backend) {
  requireRoom(backend, scene_, view_);
  backend.resetPicture(view_.size);
  std::vector<std::unique_ptr<Pool>> pools;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    pools.push_back(backend.makePool());
    pools[i]->resize(static_cast<std::uint32_t>(scene_.layers[i].count));
    for (std::int64_t first = 0; first < layers_[i].used; first += transferSlots) {
      pools[i]->write(static_cast<std::uint32_t>(first), particles(i, first, transferSlots));
    }
  }
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    layers_[i].pool = std::move(pools[i]);
  }
  backend_ = &backend;
  drawnFrom_ = tick_ + 1;
}

void Simulation::setPointer(const std::optional<Pointer>& pointer) {
  if (pointer && !pointer_) {
    pointerWas_ = pointer->at;
  }
  pointer_ = pointer;
}

void Simulation::restart() { started_ = false; }

Moment Simulation::momentOf(std::int64_t tick) const {
  const std::int64_t loop = loopTicksOf(scene_);
  return {real(wrapTick(tick, loop)) / real(scene_.tickRate), real(loop) / real(scene_.tickRate)};
}

std::int64_t Simulation::firstTick() const {
  return scene_.loop > 0 ? 0 : -std::llround(scene_.prewarm * real(scene_.tickRate));
}

std::int64_t Simulation::trailTicks() const {
  return std::llround(
      std::ceil(peakOf(scene_.trails.fade) * fadesToForget * real(scene_.tickRate)));
}

std::int64_t Simulation::replayStart(std::int64_t target, Want want) const {
  std::int64_t memory = 0;
  for (const Layer& layer : scene_.layers) {
    const Schedule schedule(scene_, layer);
    if (takesPart(layer) && !schedule.forgets()) {
      return firstTick();
    }
    memory = std::max(memory, schedule.memory());
  }
  const std::int64_t start = target - memory - (want == Want::picture ? trailTicks() : 0);
  return scene_.loop > 0 ? start : std::max(start, firstTick());
}

void Simulation::startAt(std::int64_t tick) {
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    layers_[i].used = layers_[i].skipped = 0;
    layers_[i].added = false;
    layers_[i].lit = real(scene_.layers[i].count);
  }
  tick_ = tick - 1;
  drawnFrom_ = tick;
  started_ = true;
  backend_->resetPicture(view_.size);
}

std::int64_t Simulation::approach(std::int64_t target, Want want) {
  const std::int64_t start = replayStart(target, want);
  const std::int64_t drawFrom =
      want == Want::picture ? std::max(start, target - trailTicks()) : target + 1;
  if (!started_ || target < tick_ || start > tick_ + 1 ||
      (drawFrom < drawnFrom_ && drawFrom <= tick_)) {
    startAt(start);
  }
  const auto isFrame = [this](std::int64_t tick) {
    return !frameRate_ || frameRate_->shows(tick, scene_.tickRate);
  };
  if (tick_ + 1 < drawFrom) {
    stepTo(std::min(drawFrom - 1, tick_ + kernel::maxTicksPerPass), isFrame);
  } else if (tick_ < target) {
    if (drawnFrom_ > tick_) {
      backend_->resetPicture(view_.size);
    }
    drawTo(tick_ + 1, 1, isFrame);
  }
  return target - tick_;
}

void Simulation::seek(std::int64_t target, Want want, const Progress& progress) {
  const std::int64_t whole = approach(target, want);
  for (std::int64_t left = whole; left > 0; left = approach(target, want)) {
    if (progress) {
      progress(1 - real(left) / real(whole));
    }
  }
}

void Simulation::show(TickTime time, const Progress& progress) {
  const bool between = time.between > 0 && glides(scene_);
  if (!between && previewed_ && time.tick == tick_) {
    restart();  // The tick's own picture has been drawn over.
  }
  seek(time.tick, Want::picture, progress);
  if (between) {
    preview(time.between);
  }
  develop();
}

void Simulation::catchUp(std::int64_t ticks) {
  if (!started_) {
    seek(0);
  }
  const std::int64_t last = tick_ + ticks;
  const std::int64_t drawnFrom = drawnFrom_;
  const auto isFrame = [last](std::int64_t tick) { return tick == last; };
  while (last - tick_ > kernel::maxTicksPerPass) {
    stepTo(tick_ + kernel::maxTicksPerPass, isFrame);
  }
  drawTo(last, ticks, isFrame);
  drawnFrom_ = drawnFrom;
}

void Simulation::preview(double between) {
  PicturePlan picture{planFading(scene_, view_, {momentOf(tick_)}), {}, false};
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (takesPart(scene_.layers[i]) && layers_[i].used > 0) {
      picture.layers.push_back({layers_[i].pool.get(), previewPlan(i, between)});
    }
  }
  backend_->draw(picture);
  previewed_ = true;
}

void Simulation::develop() { backend_->develop(planFinish(scene_, view_, momentOf(tick_))); }

std::vector<Particle> Simulation::particles(std::size_t layer, std::int64_t first,
                                            std::int64_t count) const {
  std::vector<Particle> slots(std::clamp<std::int64_t>(layers_[layer].used - first, 0, count));
  layers_[layer].pool->read(static_cast<std::uint32_t>(first), slots);
  std::replace_if(
      slots.begin(), slots.end(), [](const Particle& slot) { return !slot.alive(); }, Particle());
  return slots;
}

LayerPlan Simulation::previewPlan(std::size_t layer, double between) const {
  LayerPlan plan = structureOf(layer);
  plan.count = static_cast<std::uint32_t>(layers_[layer].used);
  plan.ticks = {tickOf(layer, tick_ + 1, tick_ + 1)};
  plan.previews = true;
  Moment moment = momentOf(tick_);
  moment.seconds += between / real(scene_.tickRate);
  addDrawing(plan, layer, {moment, 1, between});
  return plan;
}

/// `last` is the tick by which a held pointer has reached its place.
Instant Simulation::instantOf(std::int64_t tick, std::int64_t last) const {
  const Moment moment = momentOf(tick);
  if (!pointer_) {
    return {moment, scriptedPointer(scene_, moment)};
  }
  const glm::dvec2 from = pointerWas_.value_or(pointer_->at);
  return {moment,
          {from + (pointer_->at - from) * (real(tick - tick_) / real(last - tick_)),
           pointer_->pressed}};
}

LayerPlan Simulation::structureOf(std::size_t layer) const {
  LayerPlan plan = planStructure(scene_.layers[layer]);
  plan.sites = layers_[layer].assets.sites();
  plan.texture = layers_[layer].assets.texture();
  plan.form.sitesByKey = plan.sites && Schedule(scene_, scene_.layers[layer]).pools() > 1;
  return plan;
}

kernel::Tick Simulation::tickOf(std::size_t layer, std::int64_t tick, std::int64_t last) const {
  const Running& running = layers_[layer];
  const Schedule schedule(scene_, scene_.layers[layer]);
  const std::int64_t own = tick - firstTick() - running.skipped;
  return planTick(
      scene_, scene_.layers[layer],
      {instantOf(tick, last), instantOf(tick - 1, last),
       schedule.birthsAt(own, running.used, running.added), wrapTick(own, loopTicksOf(scene_)),
       schedule.burstAt(own), running.assets.sites().get()});
}

void Simulation::addDrawing(LayerPlan& plan, std::size_t layer, const Exposure& exposure) const {
  const double crowding =
      std::max(layers_[layer].lit, 1.0) / Schedule(scene_, scene_.layers[layer]).thinning();
  planDrawing(plan, scene_, scene_.layers[layer], view_, exposure, crowding);
}

/// Plans the ticks up to `last` for each layer, and counts them as taken.
std::vector<LayerPlan> Simulation::takeTicks(std::int64_t last,
                                             const std::function<bool(std::int64_t)>& isFrame) {
  std::vector<LayerPlan> plans;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const Layer& layer = scene_.layers[i];
    Running& running = layers_[i];
    LayerPlan& plan = plans.emplace_back(structureOf(i));
    running.added = running.added || !takesPart(layer);
    for (std::int64_t tick = tick_ + 1; tick <= last && takesPart(layer); ++tick) {
      if (layer.motion.oncePerFrame && !isFrame(tick)) {
        ++running.skipped;
        continue;
      }
      if (running.used == 0 &&
          Schedule(scene_, layer).waitsAt(tick - firstTick() - running.skipped)) {
        continue;
      }
      plan.ticks.push_back(tickOf(i, tick, last));
      // Added slots share the light only as they are born, or a higher count would dim the picture.
      const bool filled =
          running.used < layer.count && plan.ticks.back().births.fill != kernel::fillNone;
      running.lit = filled ? real(layer.count)
                           : std::min(running.lit + running.litPerTick, real(layer.count));
      running.used = layer.count;
      running.added = false;
    }
  }
  tick_ = last;
  pointerWas_ = pointer_ ? std::optional(pointer_->at) : std::nullopt;
  return plans;
}

void Simulation::stepTo(std::int64_t last, const std::function<bool(std::int64_t)>& isFrame) {
  std::vector<LayerPlan> plans = takeTicks(last, isFrame);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (!plans[i].ticks.empty()) {
      backend_->step({layers_[i].pool.get(), std::move(plans[i])});
    }
  }
  drawnFrom_ = tick_ + 1;
}

void Simulation::drawTo(std::int64_t last, std::int64_t standsFor,
                        const std::function<bool(std::int64_t)>& isFrame) {
  std::vector<LayerPlan> plans = takeTicks(last, isFrame);
  const Exposure exposure{momentOf(last), standsFor};
  PicturePlan picture{planFading(scene_, view_, exposure), {}, true};
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (!plans[i].ticks.empty()) {
      addDrawing(plans[i], i, exposure);
      picture.layers.push_back({layers_[i].pool.get(), std::move(plans[i])});
    } else if (takesPart(scene_.layers[i]) && layers_[i].used > 0) {
      picture.layers.push_back({layers_[i].pool.get(), previewPlan(i)});
    }
  }
  backend_->draw(picture);
  previewed_ = false;
}

}  // namespace spindrift
