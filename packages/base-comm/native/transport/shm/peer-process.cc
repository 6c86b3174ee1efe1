#include "peer-process.h"

#include <sys/syscall.h>
#include <sys/uio.h>

#include <cerrno>
#include <mutex>
#include <unordered_map>

#include "copy-choice.h"

// Older headers lack it. The number is the same on all architectures.
#ifndef SYS_pidfd_open
#define SYS_pidfd_open 434
#endif

namespace hcomm {
namespace {

/** Far less than the kernel takes to come round to a number again. */
constexpr std::chrono::milliseconds kRecently{1};

struct Registry {
  /** Recursive, because `hold` may drop the last reference to a process that has ended. */
  std::recursive_mutex mutex;
  std::unordered_map<int, std::weak_ptr<PeerProcess>> processes;
};

// Never destroyed: other threads may still run while the process exits.
Registry& registry = *new Registry;

}  // namespace

std::shared_ptr<PeerProcess> PeerProcess::hold(int pid) {
  if (singleCopy == SingleCopy::kNever) return nullptr;
  std::lock_guard lock(registry.mutex);
  if (const auto entry = registry.processes.find(pid); entry != registry.processes.end()) {
    if (auto known = entry->second.lock(); known && known->lives()) return known;
  }
  Descriptor pidfd(syscall(SYS_pidfd_open, pid, 0));
  if (pidfd.get() < 0) return nullptr;
  auto process = std::make_shared<PeerProcess>(pid, std::move(pidfd));
  registry.processes[pid] = process;
  return process;
}

PeerProcess::~PeerProcess() {
  std::lock_guard lock(registry.mutex);
  const auto entry = registry.processes.find(pid);
  if (entry != registry.processes.end() && entry->second.expired()) registry.processes.erase(entry);
}

bool PeerProcess::read(uint8_t* into, uint64_t address, size_t size) const {
  // The check afterwards decides. This one keeps a stranger's bytes from lying there even briefly.
  if (Clock::now() - seenAlive_.load(std::memory_order_relaxed) > kRecently && !lives())
    return false;
  const iovec here{into, size}, there{reinterpret_cast<void*>(address), size};
  const bool whole = process_vm_readv(pid, &here, 1, &there, 1, 0) == ssize_t(size);
  if (lives()) return whole;
  // The call takes a number, so these may be the bytes of the next process that got it.
  std::memset(into, 0, size);
  return false;
}

bool PeerProcess::lives() const {
  pollfd exit{pidfd_.get(), POLLIN, 0};
  int ready;
  while ((ready = poll(&exit, 1, 0)) < 0 && errno == EINTR) continue;
  if (ready == 0) seenAlive_.store(Clock::now(), std::memory_order_relaxed);
  return ready == 0;
}

}  // namespace hcomm
