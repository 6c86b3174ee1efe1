#pragma once

#include <unordered_map>

#include "ring-stream.h"

namespace hcomm::rdma {

/**
 * A one-sided stream whose devices reach exposed memory by themselves. It has one rail, which keeps
 * accesses and frames in order, and a protection domain of its own, so no other peer can use a key.
 */
class AccessStream final : public RingStream, DirectAccess {
 public:
  explicit AccessStream(std::shared_ptr<RailSet> set);

  void grant(uint32_t key, const Memory& memory) override;
  void revoke(uint32_t key) override;
  std::optional<RemoteAddress> locate(uint32_t key, uint64_t offset, uint64_t size) override;
  size_t put(RemoteAddress to, Bytes bytes) override;
  Bytes get(RemoteAddress from, size_t size) override;
  bool refused() const override { return rail_.refused(); }
  void shutDown() override;

 private:
  /** The payload of a record. A size of 0 takes a grant back. */
  struct Grant {
    uint32_t key, remoteKey;
    uint64_t address, size;
  };

  struct Exposure {
    Memory memory;
    std::shared_ptr<Region> region;
  };

  void poll() override;

  Rail& rail_;
  std::unordered_map<uint32_t, Exposure> exposures_;
  std::deque<Grant> unsent_;
  std::unordered_map<uint32_t, Grant> peers_;
};

}  // namespace hcomm::rdma
