#include "scene/force_table.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "scene/fields.hpp"
#include "scene/formulas.hpp"

namespace spindrift {

namespace {

enum Extent { everywhere, centred };

constexpr OwnValue own = OwnValue::asItIs;
constexpr OwnValue ownDecay = OwnValue::keptPerTick;
constexpr OwnValue ownDirection = OwnValue::normalized;
constexpr bool shared = true;

// clang-format off

ForceParameter stirring(double reach) {
  return {own, reach, {"stir", "px", 0, maxDistance, "The radius within which the pointer stirs the field while it moves or is pressed. 0 ignores the pointer."}, shared};
}

ForceParameter spacing(double cell) {
  return {&Force::cell, cell, {"cell", "px", 1, 256, "The cell size of the field's grid. Smaller cells give finer detail and are slower."}, shared};
}

// clang-format on

struct Entry {
  Kind kind;
  Extent extent;
  std::optional<kernel::FieldKind> field;
  std::vector<ForceParameter> parameters;
};

const std::vector<Entry>& entries() {
  static const ForceParameter fieldName{
      &Force::field,
      {},
      {"field", "", 0, maxNameBytes,
       "The name of the field. Forces of the same kind with the same field name share one field."}};
  static const std::vector<Entry> table{
#define FORCE(name, extent, help, ...) {{#name, help}, extent, {}, {__VA_ARGS__}},
#include "scene/forces.def"
#undef FORCE
#define FIELD(kind, name, extent, help, ...) {{name, help}, extent, kernel::kind, {__VA_ARGS__}},
#include "scene/fields.def"
#undef FIELD
      // clang-format off
      {{"formula", "Moves particles by a formula that you write."}, centred, {}, {
          {own, 100, {"scale", "px", 0.001, maxDistance, "The length of one formula unit, in stage pixels."}},
          {own, 0, {"lag", "s", 0, 60, "How long particles take to reach the formula's velocity. At 0, it replaces their velocity at every tick."}}}},
      // clang-format on
  };
  return table;
}

bool isOwn(const ForceParameter& parameter) {
  return std::holds_alternative<OwnValue>(parameter.storage);
}

template <class T>
void initialise(T& member, const Track& initial) {
  if constexpr (std::is_arithmetic_v<T>) {
    member = static_cast<T>(initial.value.x);
  } else if constexpr (!std::is_same_v<T, std::string>) {
    member = T(initial);
  }
}

/// Calls visit(value, parameter) for each parameter that is specific to the force's kind.
template <class Visit>
void forEachParameter(Force& force, Visit visit) {
  const std::vector<ForceParameter>& parameters = parametersOf(force.kind);
  force.own.resize(std::ranges::count_if(parameters, isOwn));
  auto nextOwn = force.own.begin();
  for (const ForceParameter& parameter : parameters) {
    std::visit(
        [&]<class Storage>(Storage storage) {
          if constexpr (std::is_same_v<Storage, OwnValue>) {
            visit(*nextOwn++, parameter);
          } else {
            visit(force.*storage, parameter);
          }
        },
        parameter.storage);
  }
}

std::vector<Property> formulaPropertiesOf(Force& force, const Property& scale,
                                          const Property& lag) {
  static const std::vector<std::string_view> targets{"velocity", "acceleration", "position"};
  // clang-format off
  return {
    withTextKind(TextKind::code, {&force.code, {"code", "", 0, formula::maxCodeBytes, "Code in a subset of GLSL that returns a vec2, or in a 3D layer a vec3. It can use p, v, t, age, life, pointer and the layer's parameters."}}),
    withTextKind(TextKind::code, {&force.draft, {"draft", "", 0, formula::maxCodeBytes, "Code that was typed in the window but is not yet valid. It does not run."}, false}),
    {Choice(force.sets, targets), {"sets", "", 0, 0, "What the formula's result sets. Setting the position makes an iterated map."}},
    scale,
    {lag.member, lag.spec, force.sets == kernel::setsVelocity},
    {&force.yUp, {"y_up", "", 0, 0, "Makes the formula's y axis point up, as in mathematics, instead of down."}},
  };
  // clang-format on
}

}  // namespace

const std::vector<ForceParameter>& parametersOf(int kind) { return entries().at(kind).parameters; }

std::size_t ownPlaceOf(int kind, std::string_view key) {
  const std::vector<ForceParameter>& parameters = parametersOf(kind);
  const auto found =
      std::ranges::find(parameters, key, [](const auto& each) { return each.spec.key; });
  if (found == parameters.end() || !isOwn(*found)) {
    throw Failure("the force {} has no own value named {}", forceKinds()[kind].name, key);
  }
  return std::count_if(parameters.begin(), found, isOwn);
}

Track& ownValue(Force& force, std::string_view key) {
  return force.own.at(ownPlaceOf(force.kind, key));
}

const Track& ownValue(const Force& force, std::string_view key) {
  return force.own.at(ownPlaceOf(force.kind, key));
}

bool isCentred(int kind) { return entries().at(kind).extent == centred; }

std::optional<kernel::FieldKind> fieldKindOf(int forceKind) {
  return entries().at(forceKind).field;
}

std::span<const Kind> forceKinds() {
  static const auto kinds = vectorOf<Kind>(entries(), &Entry::kind);
  return kinds;
}

int forceKind(std::string_view name) {
  const std::span<const Kind> kinds = forceKinds();
  const auto found = std::ranges::find(kinds, name, &Kind::name);
  if (found == kinds.end()) {
    throw Failure("no force is named {}", name);
  }
  return static_cast<int>(found - kinds.begin());
}

Force makeForce(int kind) {
  Force force{kind, std::string(forceKinds()[kind].name)};
  force.code = isFormula(force) ? usualFormulaIn(2) : "";
  forEachParameter(force, [](auto& value, const ForceParameter& parameter) {
    initialise(value, parameter.initial);
  });
  return force;
}

bool usesPlace(const Force& force) { return isCentred(force.kind) || force.falloff != Track(); }

Force defaultsFor(const Force& force) { return makeForce(force.kind); }

std::vector<Property> ownPropertiesOf(Force& force) {
  std::vector<Property> properties;
  forEachParameter(force, [&](auto& value, const ForceParameter& parameter) {
    properties.push_back({&value, parameter.spec});
  });
  return isFormula(force) ? formulaPropertiesOf(force, properties[0], properties[1]) : properties;
}

std::vector<Property> commonPropertiesOf(Force& force) {
  static const std::vector<std::string_view> times{"always", "pressed", "released"};
  // clang-format off
  return {
    {&force.at, {"at", "px", -maxDistance, maxDistance, "The position of the force's centre, which is also that of its falloff.", Arity::point}, usesPlace(force)},
    {&force.falloff, {"falloff", "px", 0, maxDistance, "The distance from the centre at which the force has faded to zero. 0 means no falloff.", Arity::number, {"everywhere"}}},
    {Choice(force.when, times), {"when", "", 0, 0, "Whether the force acts always, or only while the pointer's button is pressed or released."}},
    {&force.name, {"name", "", 1, maxNameBytes, "The force's name in --set and in the panel. The default is its kind."}},
    {&force.muted, {"muted", "", 0, 0, "Turns the force off."}},
  };
  // clang-format on
}

std::vector<Section> sectionsOf(Force& force) {
  std::vector<Property> properties = ownPropertiesOf(force);
  append(properties, commonPropertiesOf(force));
  return {{"", properties}};
}

}  // namespace spindrift
