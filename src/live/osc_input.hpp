#pragma once

#include <optional>
#include <thread>

#include "live/controller_state.hpp"
#include "live/udp_socket.hpp"

namespace spindrift {

struct OscMessage {
  std::string address;
  std::optional<double> value;  ///< The first argument, if there is one.
};

/// Returns the valid messages whose first argument is a number or absent. Time tags are ignored.
std::vector<OscMessage> messagesIn(std::span<char> packet);

/// Forwards OSC values to a ControllerState, which must outlive this object. A message can have no
/// other effect.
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
