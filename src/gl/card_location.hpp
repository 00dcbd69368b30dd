#pragma once

#include "gl/cards.hpp"

// What the operating system knows of cards.
namespace spindrift::gl {

/// From the card's device file, which may be empty.
CardLocation locationOf(const std::string& deviceFile);

/// While it lives, asks the window system's OpenGL to use a card, as far as it lets us. The card
/// that drives the screen needs no asking.
class Offload {
 public:
  explicit Offload(const Card& card);
  Offload(const Offload&) = delete;
  Offload& operator=(const Offload&) = delete;
  ~Offload();

 private:
  std::vector<const char*> variables_;
};

}  // namespace spindrift::gl
