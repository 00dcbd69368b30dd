#pragma once

#include <span>
#include <string>

namespace spindrift {

struct Endpoint {
  std::string address = "127.0.0.1";  ///< A numeric address. Host names are not resolved.
  int port = 0;
};

/// A socket that only receives.
class UdpSocket {
 public:
  /// Port 0 binds to any free port.
  explicit UdpSocket(const Endpoint& endpoint);
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;
  ~UdpSocket();

  [[nodiscard]] int port() const;
  /// Returns the next packet, or an empty span after a short timeout.
  [[nodiscard]] std::span<char> receive(std::span<char> buffer) const;

 private:
  int socket_ = -1;
};

}  // namespace spindrift
