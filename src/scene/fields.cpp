#include "scene/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scene/force_table.hpp"
#include "scene/formulas.hpp"

namespace spindrift {

namespace {

struct Leader {
  const Layer* layer = nullptr;
  const Force* force = nullptr;
};

/// Both are null unless another force leads this one's field.
Leader findLeader(const Scene& scene, const Force& force) {
  for (const Layer& layer : scene.layers) {
    for (const Tie& tie : tiesOf(layer)) {
      if (tie.force == &force) {
        return {};
      }
      if (takesPart(layer) && tie.force != nullptr && tie.force->kind == force.kind &&
          tie.force->field == force.field) {
        return {&layer, tie.force};
      }
    }
  }
  return {};
}

bool followsCrowding(const Layer& layer) {
  return std::ranges::any_of(gradientsOf(layer), [](const Gradient* gradient) {
    return gradient->over == kernel::overCrowding && gradient->stops.size() > 1;
  });
}

}  // namespace

std::vector<Tie> tiesOf(const Layer& layer) {
  std::vector<Tie> ties;
  for (const Force& force : layer.forces) {
    if (const auto kind = fieldKindOf(force.kind); kind && !force.muted) {
      ties.push_back({*kind, &force});
    }
  }
  if (ties.empty() && followsCrowding(layer)) {
    ties.push_back({kernel::fieldCrowd, nullptr});
  }
  return ties;
}

std::vector<SharedField> fieldsIn(const Scene& scene) {
  std::vector<SharedField> fields;
  for (std::size_t index = 0; index < scene.layers.size(); ++index) {
    const Layer& layer = scene.layers[index];
    const std::vector<Tie> ties = takesPart(layer) ? tiesOf(layer) : std::vector<Tie>();
    for (std::size_t place = 0; const Tie& tie : ties) {
      const std::string& name = tie.force != nullptr ? tie.force->field : layer.name;
      const auto found = std::ranges::find_if(fields, [&](const SharedField& field) {
        return field.kind == tie.kind && field.name == name;
      });
      SharedField& field =
          found != fields.end() ? *found : fields.emplace_back(SharedField{tie.kind, name, {}});
      field.members.push_back({index, place++});
    }
  }
  return fields;
}

const Layer* leaderOf(const Scene& scene, const Force& force) {
  return findLeader(scene, force).layer;
}

bool isShared(const Force& force, std::string_view key) {
  return std::ranges::any_of(parametersOf(force.kind), [&](const ForceParameter& parameter) {
    return parameter.shared && parameter.spec.key == key;
  });
}

std::vector<std::string> fieldWarningsFor(const Scene& scene) {
  std::vector<std::string> warnings;
  for (const Layer& layer : scene.layers) {
    for (const Force& force : layer.forces) {
      const Leader leader = findLeader(scene, force);
      if (leader.force == nullptr) {
        continue;
      }
      std::array forces{force, *leader.force, defaultsFor(force)};
      const std::array fields{ownFieldsOf(forces[0]), ownFieldsOf(forces[1]),
                              ownFieldsOf(forces[2])};
      for (std::size_t i = 0; i < fields[0].size(); ++i) {
        const Field& own = fields[0][i];
        if (isShared(force, own.spec.key) && !sameValue(own.member, fields[1][i].member) &&
            !sameValue(own.member, fields[2][i].member)) {
          warnings.push_back(fmt::format(
              "layer '{}': `{}` does nothing here, as layer '{}' sets it for their field",
              layer.name, own.spec.key, leader.layer->name));
        }
      }
    }
  }
  return warnings;
}

bool interacts(const Scene& scene) {
  return std::ranges::any_of(
      scene.layers, [](const Layer& layer) { return takesPart(layer) && !tiesOf(layer).empty(); });
}

}  // namespace spindrift
