#pragma once

#include <cstdint>

namespace spindrift::cpu {

/// One worker's records, sorted by band of the picture and kept in order within each.
///
/// A band is a chain of pages from one arena, so memory does not depend on where particles crowd.
/// Band b starts on page b. It only points to its memory, as kernels may own nothing.
template <class Record>
struct Bins {
  static constexpr std::uint32_t pageLength = 256;

  Record* records;
  std::uint32_t* nextPage;
  std::uint32_t* cursors;  ///< Where each band's next record goes.
  std::uint32_t usedPages;

  [[gnu::always_inline]] void push(std::uint32_t band, const Record& record) {
    std::uint32_t cursor = cursors[band];
    records[cursor++] = record;
    if (cursor % pageLength == 0) [[unlikely]] {
      nextPage[cursor / pageLength - 1] = usedPages;
      cursor = usedPages++ * pageLength;
    }
    cursors[band] = cursor;
  }

  [[nodiscard]] bool empty(std::uint32_t band) const { return cursors[band] == band * pageLength; }

  /// Calls visit(records, count, next) for each of a band's pages; `next` is worth prefetching.
  template <class Visit>
  [[gnu::always_inline]] void forEachPage(std::uint32_t band, Visit visit) const {
    const std::uint32_t lastPage = cursors[band] / pageLength;
    for (std::uint32_t page = band; page != lastPage; page = nextPage[page]) {
      visit(at(page), pageLength, at(nextPage[page]));
    }
    visit(at(lastPage), cursors[band] % pageLength, at(lastPage));
  }

 private:
  [[gnu::always_inline]] const Record* at(std::uint32_t page) const {
    return records + std::size_t{page} * pageLength;
  }
};

}  // namespace spindrift::cpu
