#include "peer-process.h"

#include <sys/uio.h>
#include <unistd.h>

#include <chrono>

#include "copy-choice.h"

namespace hcomm {

void Card::sign(uint64_t& twin) {
  pid = getpid();
  tokenAddress = reinterpret_cast<uintptr_t>(&twin);
  token = twin = std::chrono::steady_clock::now().time_since_epoch().count();
}

bool PeerProcess::readable() {
  if (pid_ > 0 || singleCopy == SingleCopy::kNever) return pid_ > 0;
  pid_ = card_.pid;
  uint64_t token;
  const bool found = read(reinterpret_cast<uint8_t*>(&token), card_.tokenAddress, sizeof token);
  if (!found || token != card_.token) pid_ = 0;
  return pid_ > 0;
}

bool PeerProcess::read(uint8_t* into, uint64_t address, size_t size) const {
  const iovec here{into, size}, there{reinterpret_cast<void*>(address), size};
  return process_vm_readv(pid_, &here, 1, &there, 1, 0) == ssize_t(size);
}

}  // namespace hcomm
