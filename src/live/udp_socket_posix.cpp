#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <memory>

#include "base/error.hpp"
#include "live/udp_socket.hpp"

namespace spindrift {

UdpSocket::UdpSocket(const Endpoint& endpoint) {
  const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(endpoint.address.c_str(), std::to_string(endpoint.port).c_str(), &hints,
                  &found) != 0) {
    throw InputError("{}: expected an address in numbers, such as 192.168.1.20", endpoint.address);
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, freeaddrinfo);
  socket_ = socket(address->ai_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  if (socket_ < 0 || bind(socket_, address->ai_addr, address->ai_addrlen) != 0) {
    const int error = errno;
    close(socket_);
    throw Failure("cannot listen on {} port {}: {}", endpoint.address, endpoint.port,
                  std::strerror(error));
  }
}

UdpSocket::~UdpSocket() { close(socket_); }

int UdpSocket::port() const {
  sockaddr_storage address{};
  socklen_t length = sizeof address;
  std::array<char, NI_MAXSERV> digits{'0'};
  getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &length);
  getnameinfo(reinterpret_cast<sockaddr*>(&address), length, nullptr, 0, digits.data(),
              digits.size(), NI_NUMERICSERV);
  return std::stoi(digits.data());
}

std::span<char> UdpSocket::receive(std::span<char> buffer) const {
  constexpr int timeoutMilliseconds = 50;
  pollfd waiting{socket_, POLLIN};
  const ssize_t length = poll(&waiting, 1, timeoutMilliseconds) > 0
                             ? recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT)
                             : 0;
  return buffer.first(std::max<ssize_t>(length, 0));
}

}  // namespace spindrift
