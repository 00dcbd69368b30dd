#pragma once

#include <optional>
#include <thread>

#include "live/controller_state.hpp"
#include "live/udp_socket.hpp"

namespace spindrift {

struct OscMessage {
  std::string address;
  std::optional<double> value;  ///< Its first argument, if it has any.
};

/// The well-formed messages of a packet that carry a number or nothing. Bundles act at once.
std::vector<OscMessage> messagesIn(std::span<char> packet);

/// Passes the numbers that arrive to a controllers, which must outlive it. They can do nothing
/// else.
class OscInput {
 public:
  static constexpr double mostPerSecond = 2000;

  OscInput(const Endpoint& endpoint, ControllerState& controllers);

  [[nodiscard]] int port() const { return socket_.port(); }

 private:
  void listen(const std::stop_token& stop);

  ControllerState& controllers_;
  UdpSocket socket_;
  std::jthread thread_;
};

}  // namespace spindrift
