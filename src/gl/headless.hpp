#pragma once

#include "gl/cards.hpp"
#include "gl/context.hpp"

namespace spindrift::gl {

/// Lists each card once for every driver that offers it. No context may be current.
std::vector<Card> listCards();

/// Counts the cards that are not software rasterisers. This is much faster than listCards().
int countHardwareCards();

/// An OpenGL context with no display. It is current on this thread for as long as it exists.
class HeadlessContext {
 public:
  explicit HeadlessContext(int card);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  [[nodiscard]] const Driver& driver() const { return driver_; }
  [[nodiscard]] std::unique_ptr<SharedContext> makeShared() const;

 private:
  [[maybe_unused]] void* display_ = nullptr;  ///< The EGL display, which is unused on Windows.
  void* context_ = nullptr;
  Driver driver_;
};

}  // namespace spindrift::gl
