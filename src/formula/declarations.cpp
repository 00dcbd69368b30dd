// The part of the Compiler that reads types, and declares structs and variables.

#include <utility>

#include "base/lists.hpp"
#include "formula/compiler.hpp"

namespace spindrift::formula {

namespace {

const Syntax* initializerOf(const Syntax& variable) {
  return variable.parts.size() > (bracketsOf(variable) != nullptr ? 2 : 1) ? &variable.parts.back()
                                                                           : nullptr;
}

}  // namespace

std::optional<Type> Compiler::findType(std::string_view name) const {
  const auto found = structureTypes_.find(name);
  return found != structureTypes_.end() && !call_.builtinsOnly ? found->second : builtinType(name);
}

/// An array whose brackets are empty gets `length`.
Type Compiler::typeOf(const Syntax& type, const Syntax* variable, std::size_t length) {
  std::optional<Type> found = findType(type.parts[0].text);
  if (!found) {
    refuseUnknown(type.parts[0], "type", builtinTypeNames());
  }
  for (const Syntax* brackets : {bracketsOf(type), variable ? bracketsOf(*variable) : nullptr}) {
    if (brackets == nullptr) {
      continue;
    }
    // As in GLSL, a length calls none of the user's functions, whose types could need this one.
    const bool builtinsOnly = std::exchange(call_.builtinsOnly, true);
    const float count = brackets->parts.empty() ? static_cast<float>(length)
                                                : graph_.valueOf(indexIn(*brackets)).value_or(0);
    call_.builtinsOnly = builtinsOnly;
    setLocation(*brackets);
    if (found->length > 0 || *found == voidType || found->scalar == Scalar::generic) {
      throw SemanticError{fmt::format("an array cannot hold {}", described(*found))};
    }
    if (count < 1 || count * static_cast<float>(found->size()) > maxComponents) {
      throw SemanticError{
          fmt::format("an array has a fixed length, and holds 1 to {} numbers", maxComponents)};
    }
    found->length = static_cast<std::size_t>(count);
  }
  return *found;
}

Type Compiler::typeOfParameter(const Syntax& parameter) {
  return typeOf(parameter.parts[1], parameter.parts.size() > 2 ? &parameter.parts[2] : nullptr);
}

void Compiler::defineStructure(const Syntax& definition) {
  Structure& structure = structures_.emplace_back(Structure{definition.parts[0].text, {}});
  std::size_t size = 0;
  for (const Syntax& declaration : definition.parts[1].parts) {
    for (const Syntax& variable : std::span(declaration.parts).subspan(2)) {
      const Type type = typeOf(declaration.parts[1], &variable);
      structure.fields.push_back({variable.parts[0].text, type});
      size += type.size();
      setLocation(variable);
      if (type == voidType || type.scalar == Scalar::generic || size > maxComponents ||
          initializerOf(variable) != nullptr) {
        throw SemanticError{fmt::format(
            "a struct's fields have a type and no value, and hold up to {} numbers in all",
            maxComponents)};
      }
    }
  }
  structureTypes_[structure.name] = {Scalar::none, size, 1, &structure};
  for (const Syntax& variable : std::span(definition.parts).subspan(2)) {
    state_.declare(variable.parts[0].text, zeroOf(graph_, typeOf(definition.parts[0], &variable)));
  }
}

Value Compiler::initialValue(const Type& type, const Syntax& initializer) {
  if (initializer.kind != Kind::list) {
    return convertedTo(graph_, type, valueOf(initializer));
  }
  const std::vector<Value> items = vectorOf<Value>(initializer.parts, [&](const Syntax& item) {
    return item.kind == Kind::list ? initialValue(type.element(), item) : valueOf(item);
  });
  setLocation(initializer);
  return constructed(graph_, type, items);
}

void Compiler::runDeclaration(const Syntax& declaration) {
  const Syntax& typeName = declaration.parts[1];
  const bool isInput = hasQualifier(declaration, "uniform") ||
                       hasQualifier(declaration, "varying") ||
                       hasQualifier(declaration, "attribute");
  for (const Syntax& variable : std::span(declaration.parts).subspan(2)) {
    const Syntax& name = variable.parts[0];
    // An input is the parameter of its name. One that is missing is refused only if it is used.
    const Syntax* initializer = isInput && state_.find(name.text) ? &name : initializerOf(variable);
    if (initializer != nullptr) {
      const bool isCounted = initializer->kind == Kind::list || initializer->kind == Kind::call;
      const std::size_t length =
          isCounted ? initializer->parts.size() - (initializer->kind == Kind::call ? 1 : 0) : 0;
      state_.declare(name.text, initialValue(typeOf(typeName, &variable, length), *initializer));
    } else if (!isInput) {
      state_.declare(name.text, zeroOf(graph_, typeOf(typeName, &variable)));
    }
  }
}

}  // namespace spindrift::formula
