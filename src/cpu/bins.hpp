#pragma once

#include <cstdint>

namespace spindrift::cpu {

template <class Record>
struct Page {
  Record* records;
  std::uint32_t count;
  const Record* next;  ///< The records to prefetch.
};

/// One worker's records, sorted by band of the picture and kept in order within each.
///
/// A band is a chain of pages from one arena, so memory use does not depend on where particles
/// crowd. Band b starts on page b. Bins does not own its memory, because kernels may own nothing.
template <class Record>
struct Bins {
  static constexpr std::uint32_t pageLength = sizeof(Record) > 8 ? 256 : 512;

  Record* records;
  std::uint32_t* nextPage;
  std::uint32_t* cursors;  ///< Where each band's next record goes.
  std::uint32_t usedPages;

  void reset(std::uint32_t bands) {
    for (usedPages = 0; usedPages < bands; ++usedPages) {
      cursors[usedPages] = usedPages * pageLength;
    }
  }

  /// Reserves the index of a band's next record.
  [[gnu::always_inline]] std::uint32_t take(std::uint32_t band) {
    const std::uint32_t place = cursors[band];
    std::uint32_t next = place + 1;
    if (next % pageLength == 0) [[unlikely]] {
      nextPage[place / pageLength] = usedPages;
      next = usedPages++ * pageLength;
      // Callers prefetch ahead of a cursor, which never covers the start of a page.
      __builtin_prefetch(at(usedPages + 4), 1, 2);
      __builtin_prefetch(reinterpret_cast<const char*>(at(usedPages + 4)) + 64, 1, 2);
    }
    cursors[band] = next;
    return place;
  }

  [[gnu::always_inline]] void push(std::uint32_t band, const Record& record) {
    records[take(band)] = record;
  }

  /// Calls visit(page) for each nonempty page of a band.
  template <class Visit>
  void forEachPage(std::uint32_t band, Visit visit) const {
    const std::uint32_t lastPage = cursors[band] / pageLength;
    for (std::uint32_t page = band; page != lastPage; page = nextPage[page]) {
      visit(Page<Record>{at(page), pageLength, at(nextPage[page])});
    }
    if (cursors[band] % pageLength > 0) {
      visit(Page<Record>{at(lastPage), cursors[band] % pageLength, at(lastPage)});
    }
  }

 private:
  [[nodiscard]] Record* at(std::uint32_t page) const {
    return records + std::size_t{page} * pageLength;
  }
};

}  // namespace spindrift::cpu
