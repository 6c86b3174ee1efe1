#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace hcomm {

/** A process's card in shared memory, by which a peer can tell whether it may read that process. */
struct Card {
  std::atomic<uint64_t> pid, tokenAddress, token;

  /** `twin` lies in private memory, since a shared word could be found in the reader's process too.
   */
  void sign(uint64_t& twin);
};

/** The private memory of a channel's peer, which the kernel copies from. */
class PeerProcess {
 public:
  explicit PeerProcess(const Card& card) : card_(card) {}

  /** False where Yama, seccomp, another user or another namespace of process ids is in the way. */
  bool readable();
  /** False unless all of it could be read. */
  bool read(uint8_t* into, uint64_t address, size_t size) const;

 private:
  const Card& card_;
  int pid_ = 0;
};

}  // namespace hcomm
