#include <winsock2.h>
#include <ws2tcpip.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/win32.hpp"
#include "live/udp_socket.hpp"

namespace spindrift {

UdpSocket::UdpSocket(const Endpoint& endpoint) {
  WSADATA sockets{};
  WSAStartup(MAKEWORD(2, 2), &sockets);
  const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(endpoint.address.c_str(), std::to_string(endpoint.port).c_str(), &hints,
                  &found) != 0) {
    throw InputError("{}: expected an address in numbers, such as 192.168.1.20", endpoint.address);
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, freeaddrinfo);
  // Only the low 32 bits of a Windows handle are significant.
  socket_ = static_cast<int>(
      WSASocketW(address->ai_family, SOCK_DGRAM, 0, nullptr, 0, WSA_FLAG_NO_HANDLE_INHERIT));
  if (socket_ < 0 || bind(socket_, address->ai_addr, static_cast<int>(address->ai_addrlen)) != 0) {
    const std::error_code error = win32::lastError();
    closesocket(socket_);
    throw Failure("cannot listen on {} port {}: {}", endpoint.address, endpoint.port,
                  error.message());
  }
}

UdpSocket::~UdpSocket() { closesocket(socket_); }

int UdpSocket::port() const {
  sockaddr_storage address{};
  int length = sizeof address;
  getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &length);
  return ntohs(reinterpret_cast<sockaddr_in*>(&address)->sin_port);  // IPv6 has the same offset.
}

std::span<char> UdpSocket::receive(std::span<char> buffer) const {
  constexpr int timeoutMilliseconds = 50;
  WSAPOLLFD waiting{static_cast<SOCKET>(socket_), POLLRDNORM};
  const int length = WSAPoll(&waiting, 1, timeoutMilliseconds) > 0
                         ? recv(socket_, buffer.data(), static_cast<int>(buffer.size()), 0)
                         : 0;
  return buffer.first(std::max(length, 0));
}

}  // namespace spindrift
