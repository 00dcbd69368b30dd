#pragma once

#include <functional>
#include <vector>

namespace spindrift {

/// Calls `convert`, which may be a pointer to a member, on each item in order.
template <class T, class Items, class Convert>
std::vector<T> vectorOf(const Items& items, Convert convert) {
  std::vector<T> results;
  results.reserve(std::size(items));
  for (const auto& item : items) {
    results.emplace_back(std::invoke(convert, item));
  }
  return results;
}

template <class T, class Items = std::initializer_list<T>>
void append(std::vector<T>& list, const Items& items) {
  list.insert(list.end(), items.begin(), items.end());
}

}  // namespace spindrift
