#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gl/driver.hpp"

// Chooses among graphics cards by their capabilities, and never by their names.
namespace spindrift::gl {

/// Where a card sits in the machine. A software driver has only the default values.
struct CardLocation {
  std::string address;  ///< The same for every driver that offers this card.
  bool discrete = false;
  bool drivesScreen = false;
};

struct Card {
  int index = 0;                 ///< The number that --device takes.
  std::optional<Driver> driver;  ///< Empty if the card offers no OpenGL 3.3 context.
  CardLocation location{};
};

/// Keeps the best entry for each card that several drivers offer. Indices stay as they were.
std::vector<Card> withoutDuplicates(std::vector<Card> cards);

/// Prefers discrete to integrated to software, then the screen's card, and then the most memory.
std::optional<Card> preferredCard(const std::vector<Card>& cards);

/// Whether the card at this Linux sysfs path is discrete. Integrated graphics are on no PCI bus, on
/// the root bus, or behind the internal bridge of an AMD processor.
bool isDiscreteAt(std::string_view devicePath, std::string_view vendorId);

}  // namespace spindrift::gl
