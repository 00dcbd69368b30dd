#include "live/osc_input.hpp"

#include <lo/lo.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

namespace spindrift {

namespace {

constexpr std::size_t longestAddress = 100;

std::optional<OscMessage> messageIn(std::span<char> bytes) {
  const std::unique_ptr<std::remove_pointer_t<lo_message>, void (*)(lo_message)> message(
      lo_message_deserialise(bytes.data(), bytes.size(), nullptr), lo_message_free);
  if (!message) {
    return std::nullopt;
  }
  OscMessage read{bytes.data()};
  const bool printable =
      std::ranges::all_of(read.address, [](char c) { return c > ' ' && c <= '~'; });
  if (!read.address.starts_with('/') || !printable || read.address.size() > longestAddress) {
    return std::nullopt;
  }
  if (lo_message_get_argc(message.get()) == 0) {
    return read;
  }
  const auto type = static_cast<lo_type>(lo_message_get_types(message.get())[0]);
  const void* argument = lo_message_get_argv(message.get())[0];
  // Arguments are aligned to only four bytes.
  const auto as = [argument](auto number) {
    std::memcpy(&number, argument, sizeof number);
    return static_cast<double>(number);
  };
  read.value = type == LO_TRUE || type == LO_INFINITUM ? 1
               : type == LO_FALSE                      ? 0
               : type == LO_FLOAT                      ? as(float{})
               : type == LO_DOUBLE                     ? as(double{})
               : type == LO_INT32                      ? as(std::int32_t{})
               : type == LO_INT64                      ? as(std::int64_t{})
                                                       : NAN;
  return std::isfinite(*read.value) ? std::optional(read) : std::nullopt;
}

void collect(std::span<char> packet, int depth, std::vector<OscMessage>& messages) {
  constexpr std::string_view bundleMark("#bundle\0", 8);
  constexpr std::size_t headerBytes = 16;
  constexpr int deepest = 4;
  if (!std::string_view(packet.data(), packet.size()).starts_with(bundleMark)) {
    if (std::optional<OscMessage> message = packet.empty() ? std::nullopt : messageIn(packet)) {
      messages.push_back(std::move(*message));
    }
    return;
  }
  for (std::size_t at = headerBytes; depth < deepest && at + 4 <= packet.size();) {
    std::size_t length = 0;
    for (const std::size_t end = at + 4; at < end; ++at) {
      length = length << 8 | static_cast<unsigned char>(packet[at]);
    }
    if (length > packet.size() - at || length % 4 != 0) {
      return;
    }
    collect(packet.subspan(at, length), depth + 1, messages);
    at += length;
  }
}

}  // namespace

std::vector<OscMessage> messagesIn(std::span<char> packet) {
  std::vector<OscMessage> messages;
  collect(packet, 0, messages);
  return messages;
}

OscInput::OscInput(const Endpoint& endpoint, ControllerState& controllers)
    : controllers_(controllers),
      socket_(endpoint),
      thread_([this](const std::stop_token& stop) { listen(stop); }) {}

void OscInput::listen(const std::stop_token& stop) {
  constexpr double burst = mostPerSecond / 4;
  std::vector<char> buffer(1 << 16);
  double allowance = burst;
  for (Stopwatch watch; !stop.stop_requested();) {
    const std::span<char> packet = socket_.receive(buffer);
    allowance = std::min(allowance + watch.lap() * mostPerSecond, burst) - 1;
    for (const OscMessage& message : messagesIn(packet)) {
      if (allowance > -burst) {
        controllers_.set({SignalKind::osc, 0, 0, message.address}, message.value.value_or(1),
                         !message.value);
        allowance -= packet.front() == '#' ? 1 : 0;
      }
    }
    // While this thread sleeps, the system drops a flood's packets at no cost to rendering.
    if (allowance < 0) {
      std::this_thread::sleep_for(
          std::chrono::duration<double>(std::min(-allowance / mostPerSecond, 0.05)));
    }
  }
}

}  // namespace spindrift
