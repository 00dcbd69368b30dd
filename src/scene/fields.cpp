#include "scene/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scene/force_table.hpp"
#include "scene/formulas.hpp"

namespace spindrift {

namespace {

struct Owner {
  const Layer* layer = nullptr;
  const Force* force = nullptr;
};

/// Both pointers are null unless an earlier force is bound to the same field.
Owner findOwner(const Scene& scene, const Force& force) {
  for (const Layer& layer : scene.layers) {
    for (const FieldBinding& binding : fieldBindingsOf(layer)) {
      if (binding.force == &force) {
        return {};
      }
      if (takesPart(layer) && binding.force != nullptr && binding.force->kind == force.kind &&
          binding.force->field == force.field) {
        return {&layer, binding.force};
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

std::vector<FieldBinding> fieldBindingsOf(const Layer& layer) {
  std::vector<FieldBinding> bindings;
  for (const Force& force : layer.forces) {
    if (const auto kind = fieldKindOf(force.kind); kind && !force.muted) {
      bindings.push_back({*kind, &force});
    }
  }
  if (bindings.empty() && followsCrowding(layer)) {
    bindings.push_back({kernel::fieldDensity, nullptr});
  }
  return bindings;
}

std::vector<SharedField> fieldsIn(const Scene& scene) {
  std::vector<SharedField> fields;
  for (std::size_t index = 0; index < scene.layers.size(); ++index) {
    const Layer& layer = scene.layers[index];
    const std::vector<FieldBinding> bindings =
        takesPart(layer) ? fieldBindingsOf(layer) : std::vector<FieldBinding>();
    for (std::size_t place = 0; const FieldBinding& binding : bindings) {
      const std::string& name = binding.force != nullptr ? binding.force->field : layer.name;
      const auto found = std::ranges::find_if(fields, [&](const SharedField& field) {
        return field.kind == binding.kind && field.name == name;
      });
      SharedField& field =
          found != fields.end() ? *found : fields.emplace_back(SharedField{binding.kind, name, {}});
      field.members.push_back({index, place++});
    }
  }
  return fields;
}

const Layer* fieldOwnerOf(const Scene& scene, const Force& force) {
  return findOwner(scene, force).layer;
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
      const Owner owner = findOwner(scene, force);
      if (owner.force == nullptr) {
        continue;
      }
      std::array forces{force, *owner.force, defaultsFor(force)};
      const std::array properties{ownPropertiesOf(forces[0]), ownPropertiesOf(forces[1]),
                                  ownPropertiesOf(forces[2])};
      for (std::size_t i = 0; i < properties[0].size(); ++i) {
        const Property& own = properties[0][i];
        if (isShared(force, own.spec.key) && !sameValue(own.member, properties[1][i].member) &&
            !sameValue(own.member, properties[2][i].member)) {
          warnings.push_back(fmt::format(
              "layer '{}': `{}` does nothing here, as layer '{}' sets it for their field",
              layer.name, own.spec.key, owner.layer->name));
        }
      }
    }
  }
  return warnings;
}

bool isLiquid(const Layer& layer) {
  const std::vector<FieldBinding> bindings = fieldBindingsOf(layer);
  return !bindings.empty() && bindings.front().kind == kernel::fieldLiquid;
}

bool hasFields(const Scene& scene) {
  return std::ranges::any_of(scene.layers, [](const Layer& layer) {
    return takesPart(layer) && !fieldBindingsOf(layer).empty();
  });
}

}  // namespace spindrift
