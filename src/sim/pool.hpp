#pragma once

#include <functional>

#include "sim/device.hpp"

namespace spindrift {

/// One slot's state. An empty slot reads as all zero.
struct Particle {
  glm::vec2 position{};
  glm::vec2 velocity{};
  std::uint32_t key = 0;
  std::uint32_t clock = 0;  ///< The age in the high half and the life in the low, in ticks.
  float z = 0;              ///< These two are 0 in a 2D layer.
  float velocityZ = 0;

  [[nodiscard]] int life() const { return static_cast<int>(clock & 0xffff); }
  [[nodiscard]] int age() const { return static_cast<std::int16_t>(clock >> 16); }
  [[nodiscard]] bool alive() const { return life() > 0; }
};

/// A slot's words in the columns that only some layers have.
using Extras = std::array<std::uint32_t, kernel::mostExtras>;

/// The index of a slot's word in a pool with this many columns.
constexpr std::size_t wordIndex(std::size_t slot, int column, int columns) {
  return (slot / kernel::blockSlots * columns + column) * kernel::blockSlots +
         slot % kernel::blockSlots;
}

class Pool {
 public:
  using MakeColumns = std::function<std::unique_ptr<Columns>(int count)>;

  explicit Pool(MakeColumns make) : make_(std::move(make)), columns_(make_(kernel::columnsIn2d)) {}

  /// Remaining slots keep their state.
  void resize(std::uint32_t count);
  /// Sets the layer's dimensions and its words per particle. Remaining columns keep their state;
  /// new ones are zero.
  void setColumns(int dimensions, int count);
  void read(std::uint32_t first, std::span<Particle> into) const;
  void write(std::uint32_t first, std::span<const Particle> from);
  /// These two skip any columns that the pool does not have.
  void readExtras(std::uint32_t first, std::span<Extras> into) const;
  void writeExtras(std::uint32_t first, std::span<const Extras> from);

  [[nodiscard]] Columns& columns() const { return *columns_; }

 private:
  MakeColumns make_;
  int ownColumns_ = kernel::columnsIn2d;  ///< Those before the extras.
  std::unique_ptr<Columns> columns_;
};

}  // namespace spindrift
