#include "sim/pool.hpp"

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

void Pool::resize(std::uint32_t count) { columns_->resize(divideUp(count, blockSlots)); }

std::vector<std::uint32_t> Pool::blocksOf(std::uint32_t first, std::size_t count) const {
  const std::size_t slots = count > 0 ? first % blockSlots + count : 0;
  return columns_->wordsOf(first / blockSlots, divideUp<std::size_t>(slots, blockSlots));
}

/// Each slot's part holds its words from `firstColumn` on, as far as the pool has them.
template <class Part>
void Pool::readParts(std::uint32_t first, int firstColumn, std::span<Part> into) const {
  const int count = std::min<int>(columns_->count - firstColumn, std::tuple_size_v<Part>);
  const std::vector<std::uint32_t> words = blocksOf(first, count > 0 ? into.size() : 0);
  for (std::size_t slot = first % blockSlots; Part & part : into) {
    for (int i = 0; i < count; ++i) {
      part[i] = words[wordIndex(slot, firstColumn + i, columns_->count)];
    }
    ++slot;
  }
}

template <class Part>
void Pool::writeParts(std::uint32_t first, int firstColumn, std::span<const Part> from) {
  const int count = std::min<int>(columns_->count - firstColumn, std::tuple_size_v<Part>);
  std::vector<std::uint32_t> words = blocksOf(first, count > 0 ? from.size() : 0);
  for (std::size_t slot = first % blockSlots; const Part& part : from) {
    for (int i = 0; i < count; ++i) {
      words[wordIndex(slot, firstColumn + i, columns_->count)] = part[i];
    }
    ++slot;
  }
  columns_->write(first / blockSlots, words);
}

void Pool::read(std::uint32_t first, std::span<Particle> into) const {
  std::vector<Row> rows(into.size());
  readParts<Row>(first, 0, rows);
  std::ranges::transform(rows, into.begin(), [this](const Row& row) {
    return std::bit_cast<Particle>(shifted(row, columns_->now));
  });
}

void Pool::write(std::uint32_t first, std::span<const Particle> from) {
  std::vector<Row> rows(from.size());
  std::ranges::transform(from, rows.begin(), [this](const Particle& particle) {
    return shifted(std::bit_cast<Row>(particle), -columns_->now);
  });
  writeParts<Row>(first, 0, rows);
}

void Pool::readExtras(std::uint32_t first, std::span<Extras> into) const {
  readParts(first, kernel::particleColumns, into);
}

void Pool::writeExtras(std::uint32_t first, std::span<const Extras> from) {
  writeParts(first, kernel::particleColumns, from);
}

void Pool::setColumns(int count) {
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
