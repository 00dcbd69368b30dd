#include "model/formats/gltf_value.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace spindrift {

void GltfValue::require(bool valid, std::string_view kind) const {
  if (!valid) {
    throw InputError("it is not valid glTF: '{}' must be {}", key_, kind);
  }
}

GltfValue GltfValue::operator[](std::string_view key) const {
  GltfValue member;
  member.key_ = key;
  if (value_ != nullptr) {
    require(value_->is_object(), "an object");
    if (const auto found = value_->find(std::string(key));
        found != value_->end() && !found->is_null()) {
      member = GltfValue(*found, found.key());
    }
  }
  return member;
}

GltfValue GltfValue::operator[](std::size_t index) const {
  return index < size() ? GltfValue((*value_)[index], key_) : GltfValue();
}

GltfValue GltfValue::extension(std::string_view name) const { return (*this)["extensions"][name]; }

std::size_t GltfValue::size() const {
  require(value_ == nullptr || value_->is_array(), "an array");
  return value_ == nullptr ? 0 : value_->size();
}

std::size_t GltfValue::whole() const {
  const double value = number(-1);
  require(value >= 0 && value <= 0xffffffff && value == std::floor(value),
          "a whole number from 0 to 4294967295");
  return static_cast<std::size_t>(value);
}

double GltfValue::number(double absent) const {
  require(value_ == nullptr || value_->is_number(), "a number");
  return value_ == nullptr ? absent : value_->get<double>();
}

std::string_view GltfValue::text() const {
  require(value_ == nullptr || value_->is_string(), "text");
  return value_ == nullptr ? std::string_view() : value_->get_ref<const std::string&>();
}

bool GltfValue::flag() const {
  require(value_ == nullptr || value_->is_boolean(), "true or false");
  return value_ != nullptr && value_->get<bool>();
}

}  // namespace spindrift
