#include "mapping.h"

#include <sys/mman.h>

#include <atomic>
#include <map>
#include <mutex>
#include <unordered_map>

#include "../system/system.h"

namespace hcomm {
namespace {

struct Registry {
  std::mutex mutex;
  std::atomic<bool> used{false};
  /** By the address past the last byte. */
  std::map<const uint8_t*, Mapping*> byEnd;
  std::unordered_multimap<uint64_t, const Mapping*> byMemory;
};

// Never destroyed: other threads may still run while the process exits.
Registry& registry = *new Registry;

/** Needs the registry's lock. */
Mapping* find(Bytes bytes) {
  const auto found = registry.byEnd.lower_bound(bytes.data + bytes.size);
  return found != registry.byEnd.end() && found->second->data <= bytes.data ? found->second
                                                                            : nullptr;
}

bool holds(const SharedMemory& memory, Reference part) {
  return part.offset <= memory.size && part.size <= memory.size - part.offset;
}

/** The ids of the writers: a hash table in the first page, behind the file's mark. */
constexpr size_t kWritersOffset = 4096, kFirstPageBytes = 65536, kMostProbes = 16;
constexpr size_t kWriterSlots = (kFirstPageBytes - kWritersOffset) / sizeof(uint64_t);

/** Whether the table has `writer`, after adding it if `adds`. */
bool findWriter(const SharedMemory& memory, uint64_t writer, bool adds) {
  auto* const slots = reinterpret_cast<std::atomic<uint64_t>*>(memory.data + kWritersOffset);
  for (size_t probe = 0; writer != 0 && probe < kMostProbes; probe++) {
    std::atomic<uint64_t>& slot = slots[(writer + probe) % kWriterSlots];
    uint64_t found = slot.load(std::memory_order_relaxed);
    if (found == 0 && adds && slot.compare_exchange_strong(found, writer)) return true;
    if (found == writer || found == 0) return found == writer;
  }
  return false;
}

}  // namespace

std::shared_ptr<Mapping> Mapping::create(int fd, Reference part) {
  auto whole = SharedMemory::map(fd);
  if (!whole || part.offset < kFirstPageBytes || !holds(*whole, part)) return nullptr;
  void* data = mmap(nullptr, part.size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, part.offset);
  if (data == MAP_FAILED) return nullptr;
  sys::advise(data, part.size, sys::Advice::kNotForChildren);
  return std::make_shared<Mapping>(std::move(whole), part, static_cast<uint8_t*>(data));
}

std::shared_ptr<Mapping> Mapping::holding(Bytes bytes) {
  if (!registry.used.load(std::memory_order_relaxed)) return nullptr;
  std::lock_guard lock(registry.mutex);
  Mapping* const mapping = find(bytes);
  return mapping ? mapping->weak_from_this().lock() : nullptr;
}

std::optional<Reference> Mapping::referenceTo(Bytes bytes, std::optional<uint64_t> writer) {
  if (!registry.used.load(std::memory_order_relaxed)) return {};
  std::lock_guard lock(registry.mutex);
  const Mapping* const mapping = find(bytes);
  if (!mapping || !mapping->whole_) return {};
  if (writer && !findWriter(*mapping->whole_, *writer, true)) return {};
  const Reference& part = mapping->part;
  return Reference{part.memory, part.offset + (bytes.data - mapping->data), bytes.size};
}

std::shared_ptr<SharedMemory> Mapping::memoryOf(Reference reference, uint64_t writer) {
  std::lock_guard lock(registry.mutex);
  const auto found = registry.byMemory.find(reference.memory);
  if (found == registry.byMemory.end()) return nullptr;
  const std::shared_ptr<SharedMemory>& whole = found->second->whole_;
  return holds(*whole, reference) && findWriter(*whole, writer, false) ? whole : nullptr;
}

Mapping::Mapping(std::shared_ptr<SharedMemory> whole, Reference part, uint8_t* data)
    : data(data), part(part), whole_(std::move(whole)) {
  std::lock_guard lock(registry.mutex);
  registry.used = true;
  registry.byEnd[data + part.size] = this;
  registry.byMemory.emplace(part.memory, this);
}

Mapping::~Mapping() {
  withdraw();
  {
    std::lock_guard lock(registry.mutex);
    registry.byEnd.erase(data + part.size);
  }
  munmap(data, part.size);
}

void Mapping::free(bool discard) {
  if (!withdraw()) return;
  if (discard) sys::advise(data, part.size, sys::Advice::kDiscard);
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE;
  mmap(data, part.size, PROT_READ | PROT_WRITE, flags, -1, 0);
}

std::shared_ptr<void> Mapping::registration(
    const std::shared_ptr<void>& device, const std::function<std::shared_ptr<void>(Bytes)>& make) {
  std::lock_guard lock(registering_);
  if (!whole_) return nullptr;
  const auto [entry, isNew] = registrations_.try_emplace(device);
  if (isNew) entry->second = make({data, part.size});
  return entry->second;
}

bool Mapping::withdraw() {
  std::lock_guard registrations(registering_);
  registrations_.clear();
  std::lock_guard lock(registry.mutex);
  if (!whole_) return false;
  auto entry = registry.byMemory.equal_range(part.memory).first;
  while (entry->second != this) ++entry;
  registry.byMemory.erase(entry);
  whole_.reset();
  return true;
}

}  // namespace hcomm
