#include "device.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

namespace hcomm::rdma {
namespace {

using verbs::ibv;

struct Registry {
  std::mutex mutex;
  std::map<std::string, std::weak_ptr<Domain>> domains;
  std::atomic<size_t> ringBytes{0}, arrayBytes{0};
  std::atomic<uint64_t> nextAddress{0};
};

// Never destroyed: other threads may still run while the process exits.
Registry& registry = *new Registry;

std::shared_ptr<verbs::Context> openDevice(const std::string& name) {
  const std::unique_ptr<verbs::Device*, void (*)(verbs::Device**)> list(
      ibv().get_device_list(nullptr), ibv().free_device_list);
  for (verbs::Device** device = list.get(); device && *device; device++) {
    if (name == ibv().get_device_name(*device))
      return own(ibv().open_device(*device), ibv().close_device, "ibv_open_device");
  }
  throw std::runtime_error(
      "libibverbs does not find it: install its provider, and allow access to /dev/infiniband");
}

/**
 * An address that no earlier exposure had. Devices use keys again, and arrays addresses, so a late
 * access could otherwise reach newer memory. It keeps the offset within the largest page.
 */
uint64_t freshAddress(Bytes bytes) {
  constexpr uint64_t kPage = 2 << 20;
  return registry.nextAddress.fetch_add((bytes.size / kPage + 2) * kPage) +
         uintptr_t(bytes.data) % kPage;
}

/** Exposed arrays may be private memory, whose pages a fork takes away before Linux 5.12. */
bool canExpose() {
  return ibv().reg_mr_iova && ibv().is_fork_initialized &&
         ibv().is_fork_initialized() == verbs::kForkUnneeded;
}

std::atomic<size_t>& lockedFor(Region::Kind kind) {
  return kind == Region::kRings ? registry.ringBytes : registry.arrayBytes;
}

}  // namespace

std::shared_ptr<Domain> Domain::common(const std::string& device) {
  std::lock_guard lock(registry.mutex);
  std::weak_ptr<Domain>& entry = registry.domains[device];
  std::shared_ptr<Domain> domain = entry.lock();
  if (!domain) entry = domain = std::make_shared<Domain>(openDevice(device));
  return domain;
}

Domain::Domain(std::shared_ptr<verbs::Context> opened)
    : context(std::move(opened)),
      pd(own(ibv().alloc_pd(context.get()), ibv().dealloc_pd, "ibv_alloc_pd")) {}

size_t lockableBytes() {
  rlimit limit;
  if (getrlimit(RLIMIT_MEMLOCK, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return SIZE_MAX;
  // Only the kernel knows whether CAP_IPC_LOCK counts here. This takes no memory.
  const size_t beyond = limit.rlim_cur + (1 << 20);
  void* const trial =
      mmap(nullptr, beyond, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_LOCKED, -1, 0);
  if (trial == MAP_FAILED) return limit.rlim_cur;
  munmap(trial, beyond);
  return SIZE_MAX;
}

size_t Region::ringBytesLeft() {
  constexpr size_t kBudget = 256 << 20;
  const size_t limit = lockableBytes(), arrays = registry.arrayBytes, rings = registry.ringBytes;
  const size_t forRings = std::min(limit - std::min(limit, arrays), kBudget);
  return forRings - std::min(forRings, rings);
}

std::shared_ptr<Region> Region::create(std::shared_ptr<Domain> domain, Bytes bytes, Kind kind) {
  // Arrays can do without, so they leave half for the rings of channels still to come.
  if (kind != kRings && registry.arrayBytes + bytes.size > lockableBytes() / 2) return nullptr;
  if (kind == kExposed && !canExpose()) return nullptr;
  const std::shared_ptr<Region> region(new Region(std::move(domain), bytes, kind));
  return region->mr_ ? region : nullptr;
}

Region::Region(std::shared_ptr<Domain> domain, Bytes bytes, Kind kind)
    : address(kind == kExposed ? freshAddress(bytes) : uintptr_t(bytes.data)),
      domain_(std::move(domain)),
      bytes_(bytes),
      kind_(kind) {
  void* const data = const_cast<uint8_t*>(bytes.data);
  constexpr int kAnyAccess = verbs::kLocalWrite | verbs::kRemoteWrite | verbs::kRemoteRead;
  mr_ = kind == kExposed
            ? ibv().reg_mr_iova(domain_->pd.get(), data, bytes.size, address, kAnyAccess)
            : ibv().reg_mr(domain_->pd.get(), data, bytes.size, verbs::kLocalWrite);
  lockedFor(kind_) += bytes_.size;
}

Region::~Region() {
  if (mr_) ibv().dereg_mr(mr_);
  lockedFor(kind_) -= bytes_.size;
}

}  // namespace hcomm::rdma
