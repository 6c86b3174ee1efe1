#pragma once

#include <memory>
#include <vector>

#include "transport.h"

namespace hcomm {

struct Socket {
  /** Invalid if the connection has already ended. */
  Descriptor fd;
  /** What arrived before the socket was handed over. */
  std::vector<uint8_t> early;
};

/** A transport over one socket per plane. There must be at least one. */
std::unique_ptr<Transport> makeTcpTransport(std::vector<Socket> sockets);

}  // namespace hcomm
