#include "formula/types.hpp"

#include <fmt/format.h>

#include <map>

#include "base/lists.hpp"

namespace spindrift::formula {

namespace {

const std::map<std::string, Type, std::less<>>& builtinTypes() {
  static const auto types = [] {
    std::map<std::string, Type, std::less<>> all{{"void", voidType},
                                                 {"bool", {Scalar::boolean}},
                                                 {"int", {Scalar::integer}},
                                                 {"float", {Scalar::real}},
                                                 {"genType", {Scalar::generic}}};
    for (std::size_t rows = 2; rows <= 4; ++rows) {
      all[fmt::format("bvec{}", rows)] = {Scalar::boolean, rows};
      all[fmt::format("ivec{}", rows)] = {Scalar::integer, rows};
      all[fmt::format("vec{}", rows)] = {Scalar::real, rows};
      all[fmt::format("mat{}", rows)] = {Scalar::real, rows, rows};
      for (std::size_t columns = 2; columns <= 4; ++columns) {
        all[fmt::format("mat{}x{}", columns, rows)] = {Scalar::real, rows, columns};
      }
    }
    return all;
  }();
  return types;
}

}  // namespace

Type Type::element() const {
  return length > 0 ? Type{scalar, rows, columns, structure} : Type{scalar, columns > 1 ? rows : 1};
}

std::optional<Type> builtinType(std::string_view name) {
  const auto found = builtinTypes().find(name);
  return found != builtinTypes().end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::string_view> builtinTypeNames() {
  return vectorOf<std::string_view>(builtinTypes(), &std::pair<const std::string, Type>::first);
}

std::string described(const Type& type) {
  if (type.length > 0) {
    return fmt::format("{}[{}]", described(type.element()), type.length);
  }
  if (type.structure != nullptr) {
    return fmt::format("a struct {:.40}", type.structure->name);
  }
  const Type shown =
      type.scalar == Scalar::bare || type.isMatrix() ? type.with(Scalar::real) : type;
  for (const auto& [name, named] : builtinTypes()) {
    if (named == shown) {
      return (name.starts_with('i') ? "an " : "a ") + name;
    }
  }
  return "a value";
}

Conversion conversionOf(const Type& given, const Type& wanted) {
  if (wanted.scalar == Scalar::generic) {
    return given.isVector() ? Conversion::widening : Conversion::impossible;
  }
  if (given == wanted || (given.isWhole() && given.with(Scalar::integer) == wanted)) {
    return Conversion::exact;
  }
  if (!given.isNumeric() || given.with(wanted.scalar) != wanted ||
      wanted.scalar <= Scalar::boolean) {
    return Conversion::impossible;
  }
  return given.isWhole() ? Conversion::widening : Conversion::lossy;
}

}  // namespace spindrift::formula
