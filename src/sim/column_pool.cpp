#include "sim/column_pool.hpp"

#include <algorithm>
#include <bit>

namespace spindrift {

namespace {

using kernel::blockSlots;

/// Particle has the words of packParticle(), at a `now` of 0.
using Row = std::array<std::uint32_t, kernel::particleColumns>;

Row shifted(Row row, std::uint32_t ticks) {
  std::uint32_t& clock = row[kernel::clockColumn];
  clock = std::bit_cast<Particle>(row).alive() ? clock + (ticks << 16) : 0;
  return row;
}

}  // namespace

void ColumnPool::resize(std::uint32_t count) { columns_->resize(divideUp(count, blockSlots)); }

std::vector<std::uint32_t> ColumnPool::blocksOf(std::uint32_t first, std::size_t count) const {
  const std::size_t slots = count > 0 ? first % blockSlots + count : 0;
  return columns_->wordsOf(first / blockSlots, divideUp<std::size_t>(slots, blockSlots));
}

void ColumnPool::read(std::uint32_t first, std::span<Particle> into) const {
  const std::vector<std::uint32_t> words = blocksOf(first, into.size());
  for (std::size_t slot = first % blockSlots; Particle & particle : into) {
    Row row;
    for (int column = 0; column < kernel::particleColumns; ++column) {
      row[column] = words[wordIndex(slot, column, columns_->count)];
    }
    particle = std::bit_cast<Particle>(shifted(row, columns_->now));
    ++slot;
  }
}

void ColumnPool::write(std::uint32_t first, std::span<const Particle> from) {
  std::vector<std::uint32_t> words = blocksOf(first, from.size());
  for (std::size_t slot = first % blockSlots; const Particle& particle : from) {
    const Row row = shifted(std::bit_cast<Row>(particle), -columns_->now);
    for (int column = 0; column < kernel::particleColumns; ++column) {
      words[wordIndex(slot, column, columns_->count)] = row[column];
    }
    ++slot;
  }
  columns_->write(first / blockSlots, words);
}

void ColumnPool::readExtras(std::uint32_t first, std::span<Extras> into) const {
  if (columns_->count == kernel::particleColumns) {
    return;
  }
  const std::vector<std::uint32_t> words = blocksOf(first, into.size());
  for (std::size_t slot = first % blockSlots; Extras & extras : into) {
    for (int column = kernel::particleColumns;
         column < std::min(columns_->count, kernel::mostColumns); ++column) {
      extras[column - kernel::particleColumns] = words[wordIndex(slot, column, columns_->count)];
    }
    ++slot;
  }
}

void ColumnPool::writeExtras(std::uint32_t first, std::span<const Extras> from) {
  if (columns_->count == kernel::particleColumns) {
    return;
  }
  std::vector<std::uint32_t> words = blocksOf(first, from.size());
  for (std::size_t slot = first % blockSlots; const Extras& extras : from) {
    for (int column = kernel::particleColumns;
         column < std::min(columns_->count, kernel::mostColumns); ++column) {
      words[wordIndex(slot, column, columns_->count)] = extras[column - kernel::particleColumns];
    }
    ++slot;
  }
  columns_->write(first / blockSlots, words);
}

void ColumnPool::setColumns(int count) {
  constexpr std::uint32_t blocksAtOnce = 1 << 12;
  if (count == columns_->count) {
    return;
  }
  std::unique_ptr<Columns> other = make_(count);
  other->resize(columns_->blocks());
  other->now = columns_->now;
  const std::size_t kept = std::min(columns_->blockWords(), other->blockWords());
  for (std::uint32_t first = 0; first < other->blocks(); first += blocksAtOnce) {
    const std::size_t blocks = std::min(blocksAtOnce, other->blocks() - first);
    const std::vector<std::uint32_t> from = blocksOf(first * blockSlots, blocks * blockSlots);
    std::vector<std::uint32_t> to(blocks * other->blockWords());
    for (std::size_t block = 0; block < blocks; ++block) {
      std::copy_n(&from[block * columns_->blockWords()], kept, &to[block * other->blockWords()]);
    }
    other->write(first, to);
  }
  columns_ = std::move(other);
}

}  // namespace spindrift
