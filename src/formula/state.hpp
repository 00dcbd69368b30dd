#pragma once

#include <functional>

#include "formula/place.hpp"

namespace spindrift::formula {

/// The limit on the components of all the variables that exist at once.
constexpr std::size_t maxComponents = 4096;

/// The variables at one point of a formula, and the particles that get there. A path that is left
/// by a jump is kept, and is joined to the others where the jump leads.
class State {
 public:
  struct Path {
    Term guard;  ///< True for the particles that take this path.
    std::vector<Term> memory;
  };

  explicit State(Graph& graph) : graph_(graph), path_{graph.constant(1), {}}, scopes_(1) {}

  Place declare(std::string_view name, const Value& value);
  /// Looks in the current function's scopes, and then in the global one.
  [[nodiscard]] std::optional<Place> find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string_view> names() const;
  [[nodiscard]] std::span<Term> memory() { return path_.memory; }

  void inScope(const std::function<void()>& run);
  /// Like inScope(), but hides the caller's variables. Within `run`, guards are relative to it.
  void inFunction(const std::function<void()>& run);

  [[nodiscard]] Term guard() const { return path_.guard; }
  void setGuard(Term guard) { path_.guard = guard; }
  [[nodiscard]] bool isReached() const { return isReached(path_); }
  /// Runs both sides, and gives each variable the value from the side that the condition picks.
  void branch(Term condition, const std::function<void()>& whenTrue,
              const std::function<void()>& whenFalse);

  /// A place to jump to, which has the variables that exist now.
  [[nodiscard]] Path target() const;
  void jumpTo(Path& target);
  /// Goes on with the particles that have jumped to the target, as well as with those that are
  /// here.
  void arriveAt(const Path& target);
  /// Like arriveAt(), for those of the path's particles for which the condition is true.
  void arriveAt(Path path, Term condition);

 private:
  struct Variable {
    Type type;
    std::size_t first;
  };

  [[nodiscard]] bool isReached(const Path& path) const { return graph_.valueOf(path.guard) != 0; }
  void join(Path& path, const Path& other, Term tookOther) const;

  Graph& graph_;
  Path path_;
  std::vector<std::map<std::string_view, Variable>> scopes_;
  std::size_t firstScope_ = 0;  ///< That of the current function.
};

}  // namespace spindrift::formula
