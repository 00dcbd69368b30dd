#include "formula/state.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"

namespace spindrift::formula {

Place State::declare(std::string_view name, const Value& value) {
  scopes_.back()[name] = {value.type, path_.memory.size()};
  append(path_.memory, value.terms);
  if (path_.memory.size() > maxComponents) {
    throw SemanticError{
        fmt::format("its variables hold more than the limit of {} numbers", maxComponents)};
  }
  return {graph_, value.type, path_.memory.size() - value.terms.size()};
}

std::optional<Place> State::find(std::string_view name) const {
  for (std::size_t scope = scopes_.size(); scope-- > 0;) {
    if (const auto found = scopes_[scope].find(name);
        found != scopes_[scope].end() && (scope == 0 || scope >= firstScope_)) {
      return Place(graph_, found->second.type, found->second.first);
    }
  }
  return std::nullopt;
}

std::vector<std::string_view> State::names() const {
  std::vector<std::string_view> names;
  for (const auto& scope : scopes_) {
    for (const auto& entry : scope) {
      names.push_back(entry.first);
    }
  }
  return names;
}

void State::inScope(const std::function<void()>& run) {
  const std::size_t size = path_.memory.size();
  scopes_.emplace_back();
  run();
  scopes_.pop_back();
  path_.memory.resize(size);
}

void State::inFunction(const std::function<void()>& run) {
  const std::size_t firstScope = std::exchange(firstScope_, scopes_.size());
  const Term guard = std::exchange(path_.guard, graph_.constant(1));
  inScope(run);
  path_.guard = guard;
  firstScope_ = firstScope;
}

void State::branch(Term condition, const std::function<void()>& whenTrue,
                   const std::function<void()>& whenFalse) {
  const Term before = path_.guard;
  const std::array starts{graph_.both(before, condition),
                          graph_.both(before, graph_.negation(condition))};
  Path other{starts[1], path_.memory};
  path_.guard = starts[0];
  whenTrue();
  std::swap(path_, other);
  whenFalse();
  const bool noneJumped = std::array{other.guard, path_.guard} == starts;
  join(path_, other, condition);
  path_.guard = noneJumped ? before : path_.guard;
}

State::Path State::target() const { return {graph_.constant(0), path_.memory}; }

void State::jumpTo(Path& target) {
  join(target, path_, path_.guard);
  path_.guard = graph_.constant(0);
}

void State::arriveAt(const Path& target) { join(path_, target, target.guard); }

void State::arriveAt(Path path, Term condition) {
  path.guard = graph_.both(path.guard, condition);
  arriveAt(path);
}

void State::join(Path& path, const Path& other, Term tookOther) const {
  graph_.spend(path.memory.size() / 64);
  if (!isReached(other)) {
    return;
  }
  tookOther = isReached(path) ? tookOther : graph_.constant(1);
  for (std::size_t i = 0; i < std::min(path.memory.size(), other.memory.size()); ++i) {
    if (Term& term = path.memory[i]; term != other.memory[i]) {
      term = graph_.apply(kernel::Opcode::opChoose, tookOther, other.memory[i], term);
    }
  }
  path.guard = graph_.either(other.guard, path.guard);
}

}  // namespace spindrift::formula
