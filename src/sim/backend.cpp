#include "sim/backend.hpp"

#include "base/error.hpp"
#include "sim/device.hpp"

namespace spindrift {

namespace {

[[noreturn]] void refuseFields(const Backend& backend) {
  throw InputError("the {} backend cannot have particles act on each other", backend.name());
}

[[noreturn]] void refusePrints(const Backend& backend) {
  throw InputError("the {} backend cannot make prints", backend.name());
}

}  // namespace

void Backend::stepAll(std::span<const LayerPass> layers) {
  for (const LayerPass& layer : layers) {
    step(layer);
  }
}

std::future<Image> Backend::requestPicture() {
  std::promise<Image> copy;
  copy.set_value(picture());
  return copy.get_future();
}

std::unique_ptr<Columns> Backend::makeCells() { refuseFields(*this); }

void Backend::advanceFields(const FieldsPlan& /*plan*/) { refuseFields(*this); }

std::unique_ptr<Backend> Backend::makeSibling() { refuseFields(*this); }

Image Backend::light() { refusePrints(*this); }

Image Backend::spreadGlow(const kernel::Finish& /*finish*/, const Image& /*cells*/) {
  refusePrints(*this);
}

}  // namespace spindrift
