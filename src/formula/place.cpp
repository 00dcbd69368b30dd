#include "formula/place.hpp"

#include <algorithm>
#include <numeric>

#include "base/lists.hpp"

namespace spindrift::formula {

namespace {

using enum kernel::Opcode;

std::vector<std::size_t> consecutive(std::size_t first, std::size_t count) {
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

}  // namespace

Place::Place(Graph& graph, const Type& type, std::size_t first)
    : graph_(&graph), type_(type), options_{{graph.constant(0), consecutive(first, type.size())}} {
  graph.spend(type.size() / 64);
}

Place Place::narrowed(const Type& type, std::span<const std::size_t> offsets) const {
  graph_->spend(options_.size());
  Place part(*graph_, type, 0);
  part.options_ = vectorOf<Option>(options_, [&](const Option& option) {
    return Option{option.excluded,
                  vectorOf<std::size_t>(offsets, [&](std::size_t i) { return option.slots[i]; })};
  });
  return part;
}

Place Place::narrowed(const Type& type, std::size_t offset) const {
  return narrowed(type, consecutive(offset, type.size()));
}

Place Place::member(std::string_view name) const {
  if (type_.structure != nullptr && type_.length == 0) {
    for (std::size_t offset = 0; const Structure::Field& field : type_.structure->fields) {
      if (field.name == name) {
        return narrowed(field.type, offset);
      }
      offset += field.type.size();
    }
  }
  return narrowed({type_.scalar, name.size()}, vectorOf<std::size_t>(name, [&](char letter) {
                    const std::size_t found = std::string_view("xyzwrgbastpq").find(letter);
                    if (!type_.isVector() || found == std::string_view::npos ||
                        found % 4 >= type_.rows || name.size() > 4) {
                      throw SemanticError{fmt::format("{} has no .{:.30}", described(type_), name)};
                    }
                    return found % 4;
                  }));
}

std::size_t Place::elementCount() const {
  if (!type_.isNumeric() && type_.length == 0) {
    throw SemanticError{fmt::format("{} has no elements", described(type_))};
  }
  return type_.size() / type_.element().size();
}

Place Place::element(Term index) const {
  const auto last = static_cast<double>(elementCount() - 1);
  const Type type = type_.element();
  index = graph_->apply(opMin, graph_->apply(opMax, index, graph_->constant(0)),
                        graph_->constant(last));
  if (const std::optional<float> fixed = graph_->valueOf(index)) {
    return narrowed(type, static_cast<std::size_t>(*fixed) * type.size());
  }
  Place any(*graph_, type, 0);
  any.options_.clear();
  for (std::size_t i = 0; i < elementCount(); ++i) {
    const Term isOther = graph_->apply(opDiffer, index, graph_->constant(static_cast<double>(i)));
    for (Option& option : narrowed(type, i * type.size()).options_) {
      any.options_.push_back({graph_->either(option.excluded, isOther), std::move(option.slots)});
    }
  }
  return any;
}

Value Place::read(std::span<const Term> terms) const {
  Value value{type_, vectorOf<Term>(options_[0].slots, [&](std::size_t i) { return terms[i]; })};
  for (const auto& [excluded, slots] : std::span(options_).subspan(1)) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      value.terms[i] = graph_->apply(opChoose, excluded, value.terms[i], terms[slots[i]]);
    }
  }
  return value;
}

Value Place::write(std::span<Term> terms, const Value& value) const {
  Value converted = convertedTo(*graph_, type_, value);
  for (const auto& [excluded, slots] : options_) {
    for (std::size_t i = 0; i < slots.size(); ++i) {
      terms[slots[i]] = graph_->apply(opChoose, excluded, terms[slots[i]], converted.terms[i]);
    }
  }
  return converted;
}

}  // namespace spindrift::formula
