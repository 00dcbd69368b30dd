#pragma once

#include "gl/cards.hpp"

namespace spindrift::gl {

/// Asks the operating system about a graphics card's device file. The name may be empty.
CardLocation locationOf(const std::string& deviceFile);

/// While it exists, asks the window system to create OpenGL contexts on this card (PRIME offload).
/// It does nothing for the card that drives the screen.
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
