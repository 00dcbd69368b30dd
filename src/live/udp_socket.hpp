#pragma once

#include <span>
#include <string>

namespace spindrift {

struct Endpoint {
  std::string address = "127.0.0.1";  ///< In numbers; no name is looked up.
  int port = 0;
};

/// A socket that only receives.
class UdpSocket {
 public:
  /// Port 0 takes any free one.
  explicit UdpSocket(const Endpoint& endpoint);
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;
  ~UdpSocket();

  [[nodiscard]] int port() const;
  /// The next packet, or nothing if none comes in a moment.
  [[nodiscard]] std::span<char> receive(std::span<char> room) const;

 private:
  int socket_ = -1;
};

}  // namespace spindrift
