#pragma once

#include <functional>

#include "sim/device.hpp"

namespace spindrift {

/// Where a slot's word lies among whole blocks of so many columns.
constexpr std::size_t wordIndex(std::size_t slot, int column, int columns) {
  return (slot / kernel::blockSlots * columns + column) * kernel::blockSlots +
         slot % kernel::blockSlots;
}

/// A Pool over any device's columns.
class ColumnPool final : public Pool {
 public:
  using MakeColumns = std::function<std::unique_ptr<Columns>(int count)>;

  explicit ColumnPool(MakeColumns make)
      : make_(std::move(make)), columns_(make_(kernel::particleColumns)) {}

  void resize(std::uint32_t count) override;
  void read(std::uint32_t first, std::span<Particle> into) const override;
  void write(std::uint32_t first, std::span<const Particle> from) override;
  void setColumns(int count) override;
  void readExtras(std::uint32_t first, std::span<Extras> into) const override;
  void writeExtras(std::uint32_t first, std::span<const Extras> from) override;

  [[nodiscard]] Columns& columns() const { return *columns_; }

 private:
  template <class Part>
  void readParts(std::uint32_t first, int firstColumn, std::span<Part> into) const;
  template <class Part>
  void writeParts(std::uint32_t first, int firstColumn, std::span<const Part> from);
  /// The whole blocks that hold these slots.
  [[nodiscard]] std::vector<std::uint32_t> blocksOf(std::uint32_t first, std::size_t count) const;

  MakeColumns make_;
  std::unique_ptr<Columns> columns_;
};

}  // namespace spindrift
