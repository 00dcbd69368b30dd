#include <algorithm>

#include "base/error.hpp"
#include "scene/parameters.hpp"

namespace spindrift {

namespace {

enum Extent { everywhere, centred };

struct ForceParameter {
  std::variant<Track Force::*, Range Force::*, double Force::*, std::int64_t Force::*> member;
  Track initial;
  Spec spec;
};

const std::vector<ForceParameter>& parametersOf(int kind) {
  static const std::vector<std::vector<ForceParameter>> table{
#define FORCE(name, extent, help, ...) std::vector<ForceParameter>{__VA_ARGS__},
#include "scene/forces.def"
#undef FORCE
  };
  return table.at(kind);
}

template <class T>
void initialise(T& member, const Track& initial) {
  if constexpr (std::is_arithmetic_v<T>) {
    member = static_cast<T>(initial.value.x);
  } else {
    member = T(initial);
  }
}

}  // namespace

std::span<const Kind> forceKinds() {
  static const std::vector<Kind> kinds{
#define FORCE(name, extent, help, ...) {#name, help},
#include "scene/forces.def"
#undef FORCE
  };
  return kinds;
}

int forceKind(std::string_view name) {
  const std::span<const Kind> kinds = forceKinds();
  const auto found =
      std::find_if(kinds.begin(), kinds.end(), [&](const Kind& kind) { return kind.name == name; });
  if (found == kinds.end()) {
    throw Failure("no force is named {}", name);
  }
  return static_cast<int>(found - kinds.begin());
}

Force makeForce(int kind) {
  Force force;
  force.kind = kind;
  force.name = forceKinds()[kind].name;
  for (const ForceParameter& parameter : parametersOf(kind)) {
    std::visit([&](auto member) { initialise(force.*member, parameter.initial); },
               parameter.member);
  }
  return force;
}

bool usesPlace(const Force& force) {
  static const std::vector<Extent> extents{
#define FORCE(name, extent, ...) extent,
#include "scene/forces.def"
#undef FORCE
  };
  return extents.at(force.kind) == centred || force.falloff != Track();
}

Force defaultsFor(const Force& force) { return makeForce(force.kind); }

std::vector<Field> ownFieldsOf(Force& force) {
  std::vector<Field> fields;
  for (const ForceParameter& parameter : parametersOf(force.kind)) {
    fields.push_back(
        {std::visit([&](auto member) { return Member(&(force.*member)); }, parameter.member),
         parameter.spec});
  }
  return fields;
}

std::vector<Field> commonFieldsOf(Force& force) {
  static const std::vector<std::string_view> times{"always", "pressed", "released"};
  // clang-format off
  return {
    {&force.at, {"at", "px", -maxDistance, maxDistance, "Its centre, and that of its falloff.", Arity::vector}, usesPlace(force)},
    {&force.falloff, {"falloff", "px", 0, maxDistance, "The radius at which it has faded to nothing; 0 reaches everywhere."}},
    {Choice(force.when, times), {"when", "", 0, 0, "Whether it waits for the pointer's button."}},
    {&force.name, {"name", "", 1, maxNameBytes, "What --set and the panel call it; by default its kind."}},
    {&force.muted, {"muted", "", 0, 0, "Switches it off."}},
  };
  // clang-format on
}

std::vector<Section> sectionsOf(Force& force) {
  std::vector<Field> fields = ownFieldsOf(force);
  const std::vector<Field> common = commonFieldsOf(force);
  fields.insert(fields.end(), common.begin(), common.end());
  return {{"", fields}};
}

}  // namespace spindrift
