#include "sim/simulation.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "scene/count.hpp"

namespace spindrift {

namespace {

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
  std::uint64_t bytes = totalCount(scene) * sizeof(Particle) + backend.pictureBytes(view.size);
  for (const Layer& layer : scene.layers) {
    bytes += LayerAssets::mostBytesFor(layer);
  }
  return bytes;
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
  std::vector<RunningLayer> layers;
  for (const auto ancestor : ancestors(scene_.layers, scene.layers)) {
    const bool continues = ancestor && layers_[*ancestor].pool() != nullptr;
    layers.push_back(continues ? std::move(layers_[*ancestor])
                               : RunningLayer(backend_->makePool()));
  }
  layers_ = std::move(layers);
  if (scene.tickRate != scene_.tickRate) {
    drawnFrom_ = tick_ = tick_ * scene.tickRate / scene_.tickRate;
  }
  scene_ = std::move(scene);
  try {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      layers_[i].adopt(scene_, scene_.layers[i], started_);
    }
  } catch (...) {
    layers_.clear();  // A pool smaller than its layer must never be stepped.
    scene_.layers.clear();
    throw;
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
  std::vector<RunningLayer> copies;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    copies.push_back(layers_[i].copiedTo(backend, scene_.layers[i]));
  }
  layers_ = std::move(copies);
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

void Simulation::startAt(std::int64_t tick) {
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    layers_[i].restart(scene_.layers[i]);
  }
  tick_ = tick - 1;
  drawnFrom_ = tick;
  started_ = true;
  backend_->resetPicture(view_.size);
}

std::int64_t Simulation::approach(std::int64_t target, Want want) {
  const std::int64_t trail = want == Want::picture ? trailTicksOf(scene_) : 0;
  const std::int64_t start = replayStartFor(scene_, target - trail);
  const std::int64_t drawFrom =
      want == Want::picture ? std::max(start, target - trail) : target + 1;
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
    if (layers_[i].shows(scene_.layers[i])) {
      picture.layers.push_back({layers_[i].pool(), previewPlan(i, between)});
    }
  }
  backend_->draw(picture);
  previewed_ = true;
}

void Simulation::develop() { backend_->develop(planFinish(scene_, view_, momentOf(tick_))); }

std::vector<Particle> Simulation::particles(std::size_t layer, std::int64_t first,
                                            std::int64_t count) const {
  return layers_[layer].particles(first, count);
}

LayerPlan Simulation::previewPlan(std::size_t layer, double between) const {
  LayerPlan plan = layers_[layer].lookAhead(scene_.layers[layer], stretchTo(tick_ + 1));
  Moment moment = momentOf(tick_);
  moment.seconds += between / real(scene_.tickRate);
  addDrawing(plan, layer, {moment, 1, between});
  return plan;
}

Stretch Simulation::stretchTo(std::int64_t last) const {
  return {scene_, tick_, last, pointer_, pointerWas_};
}

void Simulation::addDrawing(LayerPlan& plan, std::size_t layer, const Exposure& exposure) const {
  planDrawing(plan, scene_, scene_.layers[layer], view_, exposure,
              layers_[layer].crowding(scene_, scene_.layers[layer]));
}

std::vector<LayerPlan> Simulation::takeTicks(std::int64_t last, const IsFrame& isFrame) {
  std::vector<LayerPlan> plans;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    plans.push_back(layers_[i].takeTicks(scene_.layers[i], stretchTo(last), isFrame));
  }
  tick_ = last;
  pointerWas_ = pointer_ ? std::optional(pointer_->at) : std::nullopt;
  return plans;
}

void Simulation::stepTo(std::int64_t last, const IsFrame& isFrame) {
  std::vector<LayerPlan> plans = takeTicks(last, isFrame);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (!plans[i].ticks.empty()) {
      backend_->step({layers_[i].pool(), std::move(plans[i])});
    }
  }
  drawnFrom_ = tick_ + 1;
}

void Simulation::drawTo(std::int64_t last, std::int64_t standsFor, const IsFrame& isFrame) {
  std::vector<LayerPlan> plans = takeTicks(last, isFrame);
  const Exposure exposure{momentOf(last), standsFor};
  PicturePlan picture{planFading(scene_, view_, exposure), {}, true};
  for (std::size_t i = 0; i < plans.size(); ++i) {
    if (!plans[i].ticks.empty()) {
      addDrawing(plans[i], i, exposure);
      picture.layers.push_back({layers_[i].pool(), std::move(plans[i])});
    } else if (layers_[i].shows(scene_.layers[i])) {
      picture.layers.push_back({layers_[i].pool(), previewPlan(i)});
    }
  }
  backend_->draw(picture);
  previewed_ = false;
}

}  // namespace spindrift
