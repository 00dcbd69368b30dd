#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace spindrift {

/// A view of a part of glTF's JSON, which may be absent. Reading one of the wrong type throws an
/// InputError that names its key.
class GltfValue {
 public:
  GltfValue() = default;
  explicit GltfValue(const nlohmann::json& value, std::string_view key = "")
      : value_(&value), key_(key) {}

  explicit operator bool() const { return value_ != nullptr; }
  GltfValue operator[](std::string_view key) const;
  GltfValue operator[](std::size_t index) const;
  [[nodiscard]] GltfValue extension(std::string_view name) const;

  /// The length of an array.
  [[nodiscard]] std::size_t size() const;
  /// An index, a count or a code, which must be present.
  [[nodiscard]] std::size_t whole() const;
  [[nodiscard]] std::size_t whole(std::size_t absent) const { return *this ? whole() : absent; }
  [[nodiscard]] double number(double absent) const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] bool flag() const;

 private:
  void require(bool valid, std::string_view kind) const;

  const nlohmann::json* value_ = nullptr;
  std::string_view key_;
};

}  // namespace spindrift
