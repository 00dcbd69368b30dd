#include "sim/backend.hpp"

#include "base/error.hpp"

namespace spindrift {

namespace {

constexpr kernel::Fading copying{.inverseWidth = 1, .keep = 1};

void countTicks(const LayerPass& layer) {
  layer.pool->columns().now += layer.plan.previews ? 0 : layer.plan.ticks.size();
}

/// Adjacent layers of smoke share their sums, so that they mix by depth.
Joins joinsOf(std::span<const LayerPass> layers, std::size_t index) {
  const auto isSmoke = [&](std::size_t i) {
    return i < layers.size() && layers[i].plan.key.drawing.blend == kernel::blendSmoke;
  };
  return {isSmoke(index) && index > 0 && isSmoke(index - 1), isSmoke(index) && isSmoke(index + 1)};
}

}  // namespace

void Backend::advanceFields(const FieldsPlan& plan) {
  for (const auto& [pool, deposit] : plan.deposits) {
    device_->deposit(pool->columns(), deposit, *plan.cells);
  }
  for (const FieldPlan& field : plan.fields) {
    device_->sweep(field, *plan.cells);
  }
}

void Backend::step(const LayerPass& layer) {
  device_->step(layer.pool->columns(), layer.plan);
  countTicks(layer);
}

void Backend::draw(const PicturePlan& plan) {
  showsMean_ = showsMirrored_ = false;
  if (plan.volume != nullptr) {
    lightSmoke(plan);
  }
  if (plan.target == DrawTarget::accumulator) {
    for (const TrailGroup& group : plan.groups) {
      expose(group.layers);
    }
    return;
  }
  trails_.resize(plan.groups.size());
  drawn_ = &draw(plan, plan.groups[0], trails_[0]);
  for (std::size_t i = 1; i < trails_.size(); ++i) {
    if (!fitCanvases(plan, plan.groups[i], trails_[i])) {
      continue;
    }
    if (Canvas* spare = trails_[0].other.get(); drawn_ != spare) {
      device_->fade(copying, *std::exchange(drawn_, spare), *spare);
    }
    device_->overlay(draw(plan, plan.groups[i], trails_[i]), *drawn_);
  }
}

/// Gives a group canvases only while it has layers or trails to show, and returns whether it has
/// any.
bool Backend::fitCanvases(const PicturePlan& plan, const TrailGroup& group, Trails& trails) {
  if (!group.layers.empty() || !group.pictureOnly.empty()) {
    if (!trails.trail) {
      trails = makeTrails(drawn_->size);
    }
    trails.idleDraws = 0;
  } else if (plan.feedsTrails && ++trails.idleDraws > plan.trailTicks) {
    trails = {};
  }
  return trails.trail != nullptr;
}

/// Returns the canvas that holds the group's picture.
Canvas& Backend::draw(const PicturePlan& plan, const TrailGroup& group, Trails& trails) {
  Canvas& canvas = *trails.other;
  Canvas& old = *trails.trail;
  if (plan.fading.keep > 0) {
    device_->fade(plan.fading, plan.feedback ? warped(*plan.feedback, old) : old, canvas);
  } else {
    device_->clear(canvas);
  }
  if (group.pictureOnly.empty()) {
    paint(group.layers, canvas);
  } else {
    // The old trail has been read, so its canvas can hold the picture.
    paint(std::span(group.layers).first(group.shared), canvas);
    device_->fade(copying, canvas, old);
    paint(std::span(group.layers).subspan(group.shared), canvas);
    paint(group.pictureOnly, old);
  }
  if (plan.feedsTrails) {
    std::swap(trails.trail, trails.other);
  }
  return group.pictureOnly.empty() ? canvas : old;
}

Canvas& Backend::warped(const kernel::Warp& warp, Canvas& canvas) {
  if (!warped_ || warped_->size != canvas.size) {
    warped_.reset();
    warped_ = device_->makeCanvas(canvas.size);
  }
  device_->warp(warp, canvas, *warped_);
  return *warped_;
}

void Backend::mirror(const std::optional<kernel::Warp>& mirrors) {
  if (mirrors) {
    warped(*mirrors, unmirrored());
  }
  showsMirrored_ = mirrors.has_value();
}

void Backend::lightSmoke(const PicturePlan& plan) {
  if (std::exchange(depositInterrupted_, true)) {
    device_->scanVolume(*plan.volume);
  }
  for (const LayerPass& layer : plan.smoke) {
    device_->depositSmoke(layer.pool->columns(), layer.plan);
  }
  device_->scanVolume(*plan.volume);
  depositInterrupted_ = false;
}

void Backend::paint(std::span<const LayerPass> layers, Canvas& canvas) {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const LayerPass& layer = layers[i];
    if (layer.plan.held) {
      device_->compositeHeld(layer.plan, canvas);
    }
    const Joins joins = joinsOf(layers, i);
    device_->scatter(layer.pool->columns(), layer.plan, canvas.size, joins);
    countTicks(layer);
    if (!joins.next) {
      device_->composite(layer.pool->columns(), layer.plan, canvas);
    }
  }
}

void Backend::expose(std::span<const LayerPass> layers) {
  if (!accumulator_) {
    accumulator_ = device_->makeGrid(drawn_->size, 3);
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const LayerPass& layer = layers[i];
    const Joins joins = joinsOf(layers, i);
    device_->scatter(layer.pool->columns(), layer.plan, accumulator_->size, joins);
    countTicks(layer);
    if (!joins.next) {
      device_->expose(layer.pool->columns(), layer.plan, *accumulator_);
    }
  }
}

void Backend::addSubframe(const kernel::Finish& finish, const kernel::Subframe& subframe) {
  if (!mean_ || mean_->size != drawn_->size) {
    mean_.reset();
    subframeSums_ = device_->makeGrid(drawn_->size, 4);
    mean_ = device_->makeCanvas(drawn_->size);
  }
  device_->addSubframe(plates_.withRows(finish), subframe, *drawn_, plates(), *subframeSums_,
                       *mean_);
  showsMean_ = subframe.isLast != 0;
}

void Backend::finishPicture(const kernel::Finish& finish) {
  const int depth = finish.levels > 255 ? 16 : 8;
  if (!picture_ || picture_->size != drawn_->size || picture_->depth != depth) {
    picture_.reset();
    picture_ = device_->makePicture(drawn_->size, depth);
  }
  Grid* glow = nullptr;
  if (finish.glow > 0) {
    glow = &firstGlowLevel(cellsOf(drawn_->size, finish.glowCell));
    device_->downsample(finish, shown(), *glow);
    spreadGlow(finish);
  }
  device_->finish(plates_.withRows(finish), shown(), glow, plates(), *picture_);
}

Grid& Backend::firstGlowLevel(Size size) {
  for (std::unique_ptr<Grid>& level : glow_) {
    if (!level || level->size != size) {
      level = device_->makeGrid(size, 3);
    }
    size = cellsOf({size.width + 2 * kernel::glowMargin, size.height + 2 * kernel::glowMargin}, 2);
  }
  return *glow_[0];
}

void Backend::spreadGlow(const kernel::Finish& finish) {
  for (int level = 1; level < kernel::glowLevels; ++level) {
    device_->halve(*glow_[level - 1], *glow_[level]);
  }
  for (int level = kernel::glowLevels - 1; level > 0; --level) {
    device_->upsample(finish, *glow_[level], *glow_[level - 1]);
  }
}

Image Backend::spreadGlow(const kernel::Finish& finish, const Image& cells) {
  device_->write(cells, firstGlowLevel(cells.size));
  spreadGlow(finish);
  return device_->read(*glow_[0]);
}

Backend::Trails Backend::makeTrails(Size size) {
  Trails trails{device_->makeCanvas(size), device_->makeCanvas(size)};
  device_->clear(*trails.trail);
  return trails;
}

void Backend::resetPicture(Size size) {
  accumulator_.reset();
  showsMean_ = showsMirrored_ = false;
  if (trails_.empty() || drawn_->size != size) {
    Trails first = makeTrails(size);
    trails_.resize(1);
    trails_[0] = std::move(first);
  } else {
    for (const Trails& trails : trails_) {
      if (trails.trail) {
        device_->clear(*trails.trail);
      }
    }
  }
  drawn_ = trails_[0].trail.get();
}

Picture& Backend::finishedPicture() const {
  if (!picture_) {
    throw Failure("no picture has been finished");
  }
  return *picture_;
}

std::uint64_t Backend::pictureBytes(Size size, std::size_t trailGroups) const {
  constexpr std::uint64_t pixelBytes = 8;
  return size.area() * pixelBytes * (2 * trailGroups + 1) + device_->scratchBytes(size);
}

std::unique_ptr<Pool> Backend::makePool() {
  return std::make_unique<Pool>([this](int count) { return device_->makeColumns(count); });
}

std::unique_ptr<Columns> Backend::makeCells(std::uint32_t blocks) {
  if (blocks == 0) {
    return nullptr;
  }
  std::unique_ptr<Columns> cells = device_->makeCells();
  cells->resize(blocks);
  return cells;
}

}  // namespace spindrift
