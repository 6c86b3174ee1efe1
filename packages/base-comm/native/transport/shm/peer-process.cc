#include "peer-process.h"

#include <poll.h>
#include <strings.h>

#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <unordered_map>

#include "../../system/system.h"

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

SingleCopy readSetting() {
  const char* const text = std::getenv("HCCL_SINGLE_COPY");
  if (text && strcasecmp(text, "never") == 0) return SingleCopy::kNever;
  return text && strcasecmp(text, "always") == 0 ? SingleCopy::kAlways : SingleCopy::kAuto;
}

}  // namespace

const SingleCopy singleCopy = readSetting();

std::shared_ptr<PeerProcess> PeerProcess::hold(int pid) {
  if (singleCopy == SingleCopy::kNever) return nullptr;
  std::lock_guard lock(registry.mutex);
  if (const auto entry = registry.processes.find(pid); entry != registry.processes.end()) {
    if (auto known = entry->second.lock(); known && known->lives()) return known;
  }
  Descriptor pidfd = sys::watchProcess(pid);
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
  const bool whole = sys::readProcess(pid, into, address, size);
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
