#include "scene/controls.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "scene/animation.hpp"
#include "scene/levels.hpp"

namespace spindrift {

namespace {

FoundKey requireDriven(Scene& scene, const DrivenKey& driven) {
  FoundKey found = findKey(scene, driven.key);
  const std::vector<std::string_view> parts = levelPartsOf(found.property);
  if (parts.empty() ? !found.part.empty() : std::ranges::count(parts, found.part) == 0) {
    throw InputError("{}", found.part.empty() ? "a position needs .x, .y or .z after it"
                                              : "the value has no part '" + found.part + "'");
  }
  if (found.property.textKind == TextKind::code || found.property.textKind == TextKind::path) {
    throw InputError("a control cannot hold code or a path");
  }
  return found;
}

void moveKey(const FoundKey& found, const DrivenKey& driven, double share) {
  const Member& member = found.property.member;
  if (bool* const* flag = std::get_if<bool*>(&member)) {
    **flag = std::lerp(driven.low, driven.high, share) >= 0.5;
  } else if (const Choice* choice = std::get_if<Choice>(&member)) {
    choice->choose(static_cast<int>(std::lround(share * real(choice->names().size() - 1))));
  } else if (hasLevel(found.property)) {
    const double level = std::lerp(driven.low, driven.high, share);
    const double faintest = std::max(std::abs(driven.low), std::abs(driven.high)) / 1e4;
    setLevel(found.property, found.part, roundedToDigits(level, 5), faintest);
  }
}

/// Adds a control that scales one value of each layer for which that is not 0.
void addScaling(std::vector<SceneControl>& controls, const char* name, const Scene& scene,
                const char* key, const Spec& spec, double (*levelIn)(const Layer&)) {
  SceneControl control{name};
  for (const Layer& layer : scene.layers) {
    if (const double level = levelIn(layer); level > 0) {
      control.drives.push_back({fmt::format("layer.{}.{}", layer.name, key),
                                roundedToDigits(level / 5, 4),
                                roundedToDigits(std::min(level * 3, spec.max), 4)});
    }
  }
  if (!control.drives.empty()) {
    controls.push_back(std::move(control));
  }
}

}  // namespace

// clang-format off

std::vector<Property> propertiesOf(SceneControl& control) {
  return {{&control.name, {"name", "", 1, maxNameBytes, "The control's name in the window and in --set."}}};
}

std::vector<Property> propertiesOf(DrivenKey& driven) {
  constexpr double most = 10'000'000'000;  // No key goes further.
  return {
    {&driven.key, {"key", "", 1, 4 * maxNameBytes, "The key to drive, as --set spells it. It may end in x, y, z, min or max."}},
    {&driven.low, {"low", "", -most, most, "The key's level at the control's left end."}},
    {&driven.high, {"high", "", -most, most, "The key's level at the control's right end."}},
  };
}

// clang-format on

std::vector<SceneControl> controlsOf(const Scene& scene) {
  if (!scene.controls.empty()) {
    return scene.controls;
  }
  std::vector<SceneControl> usual;
  addScaling(usual, "Speed", scene, "emitter.speed", {.max = 1e5},
             [](const Layer& layer) { return peakOf(layer.emitter.speed); });
  addScaling(usual, "Life", scene, "life", {.max = 120},
             [](const Layer& layer) { return layer.death.age ? peakOf(layer.life) : 0; });
  addScaling(usual, "Size", scene, "size", {.max = 4096}, [](const Layer& layer) {
    return layer.shape != kernel::shapePoint ? peakOf(layer.size) : 0;
  });
  usual.push_back({"Brightness", {{"look.exposure", -3, 3}}});
  usual.push_back({"Glow", {{"look.glow", 0, 2}}});
  return usual;
}

std::optional<FoundKey> findDriven(Scene& scene, const DrivenKey& driven) try {
  return requireDriven(scene, driven);
} catch (const InputError&) {
  return std::nullopt;
}

std::vector<std::string> controlWarningsFor(const Scene& scene) {
  std::vector<std::string> warnings;
  Scene copy = scene.controls.empty() ? Scene() : scene;
  for (const SceneControl& control : scene.controls) {
    // One warning for each control is enough.
    try {
      for (const DrivenKey& driven : control.drives) {
        requireDriven(copy, driven);
      }
    } catch (const InputError& error) {
      warnings.push_back(
          fmt::format("control '{}' leaves out a key: {}", control.name, error.what()));
    }
  }
  return warnings;
}

double shareOf(const FoundKey& found, const DrivenKey& driven) {
  const double span = driven.high - driven.low;
  return span == 0
             ? 0
             : std::clamp((levelOf(found.property, found.part) - driven.low) / span, 0.0, 1.0);
}

void moveControl(Scene& scene, std::size_t place, double share) {
  scene.controls = controlsOf(scene);
  for (const DrivenKey& driven : scene.controls.at(place).drives) {
    if (const std::optional<FoundKey> found = findDriven(scene, driven)) {
      moveKey(*found, driven, std::clamp(share, 0.0, 1.0));
    }
  }
}

bool canShareControl(const Property& first, const Property& second) {
  if (hasLevel(first) || hasLevel(second)) {
    return hasLevel(first) && hasLevel(second);
  }
  const auto namesOf = [](const Member& member) {
    const Choice* choice = std::get_if<Choice>(&member);
    return choice != nullptr ? choice->names().data() : nullptr;
  };
  return first.member.index() == second.member.index() && first.textKind == second.textKind &&
         first.spec.min == second.spec.min && first.spec.max == second.spec.max &&
         namesOf(first.member) == namesOf(second.member);
}

void copyToDrivenKeys(Scene& scene, const SceneControl& control, const Property& first) {
  for (const DrivenKey& driven : control.drives) {
    if (const auto found = findDriven(scene, driven);
        found && canShareControl(first, found->property)) {
      copyValue(first.member, found->property.member);
    }
  }
}

DrivenKey drivenAround(std::string path, const Property& property, std::string_view part) {
  DrivenKey driven{part.empty() ? std::move(path) : fmt::format("{}.{}", path, part)};
  if (!hasLevel(property)) {
    return driven;
  }
  const Spec& spec = property.spec;
  const double level = levelOf(property, part);
  const bool isSigned =
      spec.unit == "°" || spec.unit == "stops" || part == "x" || part == "y" || part == "z";
  const double usual = spec.unit == "°" ? 180 : spec.unit.starts_with("px") ? 400 : 3;
  const double reach = isSigned ? std::max(usual, std::abs(level)) : level != 0 ? 2 * level : usual;
  const bool narrow = spec.max - spec.min <= 1;
  const auto within = [&](double end) {
    return std::clamp(roundedToDigits(end, 3), spec.min, spec.max);
  };
  driven.low = narrow ? spec.min : within(isSigned ? level - reach : 0);
  driven.high = narrow ? spec.max : within(level + reach);
  return driven;
}

void alignDriven(DrivenKey& driven, const FoundKey& found, double share) {
  const Spec& spec = found.property.spec;
  const double level = levelOf(found.property, found.part);
  const double floor = driven.low >= 0 ? std::max(spec.min, 0.0) : spec.min;
  const double span = std::min({driven.high - driven.low, (level - floor) / std::max(share, 1e-9),
                                (spec.max - level) / std::max(1 - share, 1e-9)});
  if (hasLevel(found.property) && span > 0) {
    driven.low = roundedToDigits(level - span * share, 4);
    driven.high = roundedToDigits(level + span * (1 - share), 4);
  }
}

void retargetControls(Scene before, Scene& after, const EarlierPlaces& earlier) {
  for (SceneControl& control : after.controls) {
    for (DrivenKey& driven : control.drives) {
      const std::optional<FoundKey> was = findDriven(before, driven);
      if (was && (was->owner.layer || was->owner.overlay)) {
        driven.key = laterPathOf(driven.key, before, after, earlier);
        // A formula's parameter can be removed by itself.
        driven.key = findDriven(after, driven) ? driven.key : "";
      }
    }
    std::erase_if(control.drives, [](const DrivenKey& driven) { return driven.key.empty(); });
  }
  std::erase_if(after.controls, [](const SceneControl& each) { return each.drives.empty(); });
}

}  // namespace spindrift
