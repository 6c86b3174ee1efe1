#pragma once

#include <vector>

#include "../stream.h"

namespace hcomm {

struct Socket {
  /** Invalid if the connection has already ended. */
  Descriptor fd;
  /** What arrived before the socket was handed over. */
  std::vector<uint8_t> early;
};

/** A stream over one socket per plane. There must be at least one. */
std::unique_ptr<Stream> makeTcpStream(std::vector<Socket> sockets);

}  // namespace hcomm
