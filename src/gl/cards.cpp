#include "gl/cards.hpp"

#include <algorithm>
#include <filesystem>
#include <tuple>

namespace spindrift::gl {

namespace {

auto rankOf(const Card& card) {
  const Driver driver = card.driver.value_or(Driver());
  const bool hardware = driver.suitsGpuBackend();
  return std::tuple(card.driver.has_value(), driver.computes, hardware,
                    hardware && card.location.discrete, card.location.drivesScreen,
                    driver.dedicatedBytes);
}

}  // namespace

std::vector<Card> withoutDuplicates(std::vector<Card> cards) {
  const std::vector<Card> all = cards;
  std::erase_if(cards, [&](const Card& card) {
    return !card.location.address.empty() && std::ranges::any_of(all, [&](const Card& other) {
      return other.location.address == card.location.address &&
             std::pair(rankOf(other), -other.index) > std::pair(rankOf(card), -card.index);
    });
  });
  return cards;
}

std::optional<Card> preferredCard(const std::vector<Card>& cards) {
  const auto best = std::ranges::max_element(cards, {}, rankOf);
  return best != cards.end() && best->driver ? std::optional(*best) : std::nullopt;
}

bool isDiscreteAt(std::string_view devicePath, std::string_view vendorId) {
  // A PCI function is named domain:bus:device.function, and its bridge is the folder above.
  const auto isFunction = [](const std::string& name) {
    return std::ranges::count(name, ':') == 2;
  };
  const std::filesystem::path path(devicePath);
  const std::string bridge = path.parent_path().filename().string();
  const bool inAmdProcessor = vendorId == "0x1002" && bridge.find(":00:08.") != std::string::npos;
  return isFunction(path.filename().string()) && isFunction(bridge) && !inAmdProcessor;
}

}  // namespace spindrift::gl
