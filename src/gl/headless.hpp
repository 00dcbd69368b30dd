#pragma once

#include "gl/cards.hpp"
#include "gl/context.hpp"

// Graphics cards with no display.
namespace spindrift::gl {

/// Opens each card in turn to describe it, once for each driver that offers it. No context may be
/// current.
std::vector<Card> listCards();

/// How many cards are more than software rasterisers. Much quicker than listCards().
int countHardwareCards();

/// An OpenGL context on one card, current on this thread for as long as it lives.
class HeadlessContext {
 public:
  explicit HeadlessContext(int card);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  [[nodiscard]] const Driver& driver() const { return driver_; }
  [[nodiscard]] std::unique_ptr<SharedContext> makeShared() const;

 private:
  [[maybe_unused]] void* display_ = nullptr;  ///< EGL's.
  void* context_ = nullptr;
  Driver driver_;
};

}  // namespace spindrift::gl
