#include "access-stream.h"

namespace hcomm::rdma {

AccessStream::AccessStream(std::shared_ptr<RailSet> set)
    : RingStream(std::move(set)), rail_(*rails_[0]) {
  directAccess = this;
}

void AccessStream::grant(uint32_t key, const Memory& memory) {
  if (memory.size == 0 || ended_) return;
  auto region = Region::create(rail_.domain, {memory.data, memory.size}, Region::kExposed);
  if (!region) return;
  unsent_.push_back({key, region->remoteKey(), region->address, memory.size});
  exposures_[key] = {memory, std::move(region)};
  poll();
}

void AccessStream::revoke(uint32_t key) {
  if (exposures_.erase(key) == 0) return;
  unsent_.push_back({key, 0, 0, 0});
  poll();
}

void AccessStream::shutDown() {
  exposures_.clear();
  RingStream::shutDown();
}

void AccessStream::poll() {
  RingStream::poll();
  for (; !rail_.grants.empty(); rail_.grants.pop_front()) {
    Grant grant;
    std::memcpy(&grant, rail_.grants.front().payload.data, sizeof grant);
    grant.size > 0 ? void(peers_[grant.key] = grant) : void(peers_.erase(grant.key));
    rail_.release(rail_.grants.front());
  }
  for (; !unsent_.empty() && rail_.maySend(); unsent_.pop_front()) {
    const Bytes payload{reinterpret_cast<const uint8_t*>(&unsent_.front()), sizeof(Grant)};
    rail_.send(Record::kGrant, 0, &payload, 1, 0);
  }
}

std::optional<RemoteAddress> AccessStream::locate(uint32_t key, uint64_t offset, uint64_t size) {
  poll();
  const auto found = peers_.find(key);
  if (found == peers_.end()) return {};
  const Grant& grant = found->second;
  if (size > grant.size || offset > grant.size - size) return {};
  return RemoteAddress{grant.address + offset, grant.remoteKey};
}

size_t AccessStream::put(RemoteAddress to, Bytes bytes) {
  poll();
  return rail_.put(to, bytes);
}

Bytes AccessStream::get(RemoteAddress from, size_t size) {
  poll();
  return rail_.get(from, size);
}

}  // namespace hcomm::rdma
