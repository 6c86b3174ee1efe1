#pragma once

#include <atomic>
#include <chrono>

#include "../../memory/memory.h"
#include "../../system/descriptor.h"

namespace hcomm {

/** HCCL_SINGLE_COPY. */
enum class SingleCopy { kNever, kAuto, kAlways };
extern const SingleCopy singleCopy;

/** Another process, held by a pidfd, whose private memory the kernel copies from. */
class PeerProcess {
 public:
  /** Null if there is none, or such copies are off. All channels to a process share one pidfd. */
  static std::shared_ptr<PeerProcess> hold(int pid);

  PeerProcess(int pid, Descriptor pidfd) : pid(pid), pidfd_(std::move(pidfd)) {}
  ~PeerProcess();

  /** False unless all of it came from this process. Yama or seccomp may be in the way. */
  bool read(uint8_t* into, uint64_t address, size_t size) const;

  const int pid;

 private:
  using Clock = std::chrono::steady_clock;

  /** While it does, no other process has its number. */
  bool lives() const;

  const Descriptor pidfd_;
  mutable std::atomic<Clock::time_point> seenAlive_{};
};

/** Who is at the two ends of a stream through shared memory. */
struct Ends {
  /** Null unless the kernel has named the peer. */
  std::shared_ptr<PeerProcess> peerProcess;
  /** Numbers that no end of another connection has, or 0. */
  uint64_t ownId = 0, peerId = 0;
};

}  // namespace hcomm
