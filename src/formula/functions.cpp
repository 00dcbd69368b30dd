#include "formula/functions.hpp"

#include <set>

#include "base/lists.hpp"
#include "formula/library.hpp"
#include "formula/primitives.hpp"

namespace spindrift::formula {

namespace {

std::string_view functionNameOf(const Syntax& part) {
  return part.kind == Syntax::Kind::function ? part.parts[2].text : "";
}

bool isPrototype(const Syntax& part) {
  return part.kind == Syntax::Kind::function && part.parts.back().kind != Syntax::Kind::block;
}

/// Leaves out calls of the name `own`, which go from one overload to another.
void collectCalls(const Syntax& part, std::string_view own, std::set<std::string_view>& names) {
  if (part.kind == Syntax::Kind::call && part.parts[0].text != own) {
    names.insert(part.parts[0].text);
  }
  for (const Syntax& child : part.parts) {
    collectCalls(child, own, names);
  }
}

}  // namespace

void addDefinition(Functions& functions, const Syntax& function) {
  if (!isPrototype(function)) {
    functions[functionNameOf(function)].push_back(&function);
  }
}

std::span<const Syntax> parametersOf(const Syntax& function) { return function.parts[3].parts; }

Functions prototypedFunctions(const Syntax& whole) {
  std::set<std::string_view> names;
  Functions functions;
  for (const Syntax& part : whole.parts) {
    if (isPrototype(part)) {
      names.insert(functionNameOf(part));
    } else if (names.contains(functionNameOf(part))) {
      addDefinition(functions, part);
    }
  }
  return functions;
}

const Syntax* lastPartOf(const Syntax& whole) {
  const Functions prototyped = prototypedFunctions(whole);
  std::set<std::string_view> called;
  const Syntax* last = nullptr;
  for (const Syntax& part : whole.parts) {
    const std::string_view name = functionNameOf(part);
    const bool isEmpty = part.kind == Syntax::Kind::block && part.parts.empty();
    if (!isEmpty && !isPrototype(part) && !(prototyped.contains(name) && called.contains(name))) {
      last = &part;
    }
    collectCalls(part, name, called);
  }
  return last;
}

const Functions& libraryFunctions() {
  static const Source source(libraryCode);
  static const Syntax syntax = parse(source);
  static const Functions functions = [] {
    Functions all;
    for (const Syntax& function : syntax.parts) {
      addDefinition(all, function);
    }
    return all;
  }();
  return functions;
}

const std::vector<std::string_view>& builtinFunctionNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all = primitiveNames();
    append(all, vectorOf<std::string_view>(libraryFunctions(), &Functions::value_type::first));
    return all;
  }();
  return names;
}

}  // namespace spindrift::formula
