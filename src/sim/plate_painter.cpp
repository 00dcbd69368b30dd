#include "sim/plate_painter.hpp"

#include <algorithm>
#include <tuple>

namespace spindrift {

namespace {

bool pastesAlike(const PastePlan& a, const PastePlan& b) {
  // The rest of a Paste follows from these.
  const auto membersOf = [](const kernel::Paste& paste) {
    return std::tie(paste.tint, paste.texelRight, paste.texelDown, paste.texelOrigin, paste.corner,
                    paste.aligned);
  };
  return a.texels == b.texels && membersOf(a.paste) == membersOf(b.paste);
}

/// Returns whether the picture is new.
bool fit(std::unique_ptr<Picture>& picture, Device& device, Size size) {
  if (picture && picture->size == size) {
    return false;
  }
  picture.reset();
  picture = device.makePicture(size, 8);
  return true;
}

}  // namespace

void PlatePainter::Plate::paint(Device& device, Size size, const std::vector<PastePlan>& images) {
  if (!fit(picture, device, size)) {
    if (pasted && std::ranges::equal(*pasted, images, pastesAlike)) {
      return;
    }
    device.erase(*picture, top, bottom);
  }
  pasted.reset();
  top = images.empty() ? 0 : size.height;
  bottom = 0;
  for (const PastePlan& image : images) {
    top = std::min(top, image.paste.top);
    bottom = std::max(bottom, image.paste.bottom);
    device.paste(image, *picture);
  }
  pasted = images;
}

void PlatePainter::paint(Device& device, Size size, const PlatesPlan& plan) {
  shaded_ = nullptr;
  if (plan.back.empty() && plan.surfaces.empty()) {
    back_ = {};
  } else {
    back_.paint(device, size, plan.back);
  }
  if (plan.front.empty()) {
    front_ = {};
  } else {
    front_.paint(device, size, plan.front);
  }
  for (std::size_t i = 0; i < plan.surfaces.size(); ++i) {
    std::unique_ptr<Picture>& wet = wet_[i % 2];
    fit(wet, device, size);
    device.sweep(plan.surfaces[i].field, *plan.cells);
    device.shadeSurface(plan.surfaces[i].shading, *plan.cells, *plates().back, *wet);
    shaded_ = wet.get();
  }
  if (plan.surfaces.empty()) {
    wet_ = {};
  }
}

kernel::Finish PlatePainter::withRows(kernel::Finish finish) const {
  finish.backTop = shaded_ != nullptr ? 0 : back_.top;
  finish.backBottom = shaded_ != nullptr ? shaded_->size.height : back_.bottom;
  finish.frontTop = front_.top;
  finish.frontBottom = front_.bottom;
  return finish;
}

}  // namespace spindrift
