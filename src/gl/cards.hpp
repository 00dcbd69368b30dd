#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gl/driver.hpp"

// Choosing among graphics cards, by what they are and never by what they are called.
namespace spindrift::gl {

/// Where a card sits in the machine. All is unknown for a software driver.
struct CardLocation {
  std::string address;  ///< The same for every driver that offers this card.
  bool discrete = false;
  bool drivesScreen = false;
};

struct Card {
  int index = 0;                 ///< What --device takes.
  std::optional<Driver> driver;  ///< None if it gives no OpenGL 3.3 context.
  CardLocation location{};
};

/// Keeps the best entry for each card that several drivers offer. Indices stay as they were.
std::vector<Card> withoutDuplicates(std::vector<Card> cards);

/// A discrete card, else an integrated one, else software. Among equals, the one that drives the
/// screen, else that with the most memory.
std::optional<Card> preferredCard(const std::vector<Card>& cards);

/// Whether a card at this path of Linux's device tree is one of its own. Integrated graphics are on
/// no PCI bus, on the root bus, or behind the inner bridge of an AMD processor.
bool isDiscreteAt(std::string_view devicePath, std::string_view vendorId);

}  // namespace spindrift::gl
