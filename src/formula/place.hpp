#pragma once

#include "formula/values.hpp"

namespace spindrift::formula {

/// A part of an array of terms, such as a variable, or `a[i].xy` within one. Its functions throw a
/// SemanticError if the type has no such part.
class Place {
 public:
  /// A whole value of this type, whose terms start at `first`.
  Place(Graph& graph, const Type& type, std::size_t first);

  [[nodiscard]] const Type& type() const { return type_; }

  /// A struct's field, or a swizzle such as yx or rgb.
  [[nodiscard]] Place member(std::string_view name) const;
  /// The index may differ among particles. It is clamped to the elements that exist.
  [[nodiscard]] Place element(Term index) const;
  [[nodiscard]] std::size_t elementCount() const;

  [[nodiscard]] Value read(std::span<const Term> terms) const;
  /// Returns the value as it was converted for this place.
  Value write(std::span<Term> terms, const Value& value) const;

 private:
  /// One of the places that this is, depending on its indices.
  struct Option {
    Term excluded;  ///< True for the particles to which this option does not apply.
    std::vector<std::size_t> slots;
  };

  [[nodiscard]] Place narrowed(const Type& type, std::span<const std::size_t> offsets) const;
  [[nodiscard]] Place narrowed(const Type& type, std::size_t offset) const;

  Graph* graph_;
  Type type_;
  std::vector<Option> options_;
};

}  // namespace spindrift::formula
