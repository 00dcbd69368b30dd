#include "sim/pool.hpp"

#include <algorithm>
#include <bit>

namespace spindrift {

namespace {

using kernel::blockSlots;

/// A Particle has the same words as packParticle() gives with a `now` of 0.
using Row = std::array<std::uint32_t, kernel::columnsIn3d>;

Row shifted(Row row, std::uint32_t ticks) {
  std::uint32_t& clock = row[kernel::clockColumn];
  clock = std::bit_cast<Particle>(row).alive() ? clock + (ticks << 16) : 0;
  return row;
}

/// Reads and returns the blocks that hold the slots from `first` on, one slot for each part. Calls
/// visit(word in the blocks, word in the part) for `count` columns from `firstColumn` on.
template <class Part, class Visit>
std::vector<std::uint32_t> visitWords(const Columns& columns, std::uint32_t first, int firstColumn,
                                      int count, std::span<Part> parts, Visit visit) {
  const std::size_t slots = count > 0 && !parts.empty() ? first % blockSlots + parts.size() : 0;
  std::vector<std::uint32_t> words =
      columns.wordsOf(first / blockSlots, divideUp<std::size_t>(slots, blockSlots));
  for (std::size_t slot = first % blockSlots; Part & part : parts) {
    for (int i = 0; i < count; ++i) {
      visit(words[wordIndex(slot, firstColumn + i, columns.count)], part[i]);
    }
    ++slot;
  }
  return words;
}

constexpr auto copyOut = [](std::uint32_t stored, std::uint32_t& word) { word = stored; };
constexpr auto copyIn = [](std::uint32_t& stored, std::uint32_t word) { stored = word; };

}  // namespace

void Pool::resize(std::uint32_t count) { columns_->resize(divideUp(count, blockSlots)); }

void Pool::read(std::uint32_t first, std::span<Particle> into) const {
  std::vector<Row> rows(into.size());
  visitWords<Row>(*columns_, first, 0, ownColumns_, rows, copyOut);
  std::ranges::transform(rows, into.begin(), [this](const Row& row) {
    return std::bit_cast<Particle>(shifted(row, columns_->now));
  });
}

void Pool::write(std::uint32_t first, std::span<const Particle> from) {
  std::vector<Row> rows(from.size());
  std::ranges::transform(from, rows.begin(), [this](const Particle& particle) {
    return shifted(std::bit_cast<Row>(particle), -columns_->now);
  });
  columns_->write(first / blockSlots,
                  visitWords<Row>(*columns_, first, 0, ownColumns_, rows, copyIn));
}

void Pool::readExtras(std::uint32_t first, std::span<Extras> into) const {
  visitWords(*columns_, first, ownColumns_, columns_->count - ownColumns_, into, copyOut);
}

void Pool::writeExtras(std::uint32_t first, std::span<const Extras> from) {
  columns_->write(first / blockSlots, visitWords(*columns_, first, ownColumns_,
                                                 columns_->count - ownColumns_, from, copyIn));
}

void Pool::setColumns(int dimensions, int count) {
  constexpr std::uint32_t blocksAtOnce = 1 << 12;
  const int own = kernel::columnsFor(dimensions);
  if (count == columns_->count && own == ownColumns_) {
    return;
  }
  std::unique_ptr<Columns> other = make_(count);
  other->resize(columns_->blocks());
  other->now = columns_->now;
  const int extras = std::min(columns_->count - ownColumns_, count - own);
  for (std::uint32_t first = 0; first < other->blocks(); first += blocksAtOnce) {
    const std::size_t blocks = std::min(blocksAtOnce, other->blocks() - first);
    const std::vector<std::uint32_t> from = columns_->wordsOf(first, blocks);
    std::vector<std::uint32_t> to(blocks * other->blockWords());
    for (std::size_t block = 0; block < blocks; ++block) {
      const std::uint32_t* source = &from[block * columns_->blockWords()];
      std::uint32_t* target = &to[block * other->blockWords()];
      std::copy_n(source, std::min(own, ownColumns_) * blockSlots, target);
      std::copy_n(source + ownColumns_ * blockSlots, extras * blockSlots,
                  target + own * blockSlots);
    }
    other->write(first, to);
  }
  columns_ = std::move(other);
  ownColumns_ = own;
}

}  // namespace spindrift
