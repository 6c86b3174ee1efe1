#pragma once

#include <cerrno>
#include <string>
#include <system_error>

#include "../../memory/memory.h"
#include "verbs.h"

namespace hcomm::rdma {

template <typename T>
using Owned = std::unique_ptr<T, int (*)(T*)>;

/** Takes what `call` has made, or throws its `errno`. */
template <typename T>
Owned<T> own(T* made, int (*destroy)(T*), const char* call) {
  if (!made) throw std::system_error(errno, std::generic_category(), call);
  return {made, destroy};
}

/** A protection domain: its queue pairs can use its regions, and no others. */
class Domain {
 public:
  /** The process's one for that device. No region in it can be reached by a peer. */
  static std::shared_ptr<Domain> common(const std::string& device);

  explicit Domain(std::shared_ptr<verbs::Context> context);

  const std::shared_ptr<verbs::Context> context;
  const Owned<verbs::Pd> pd;
};

/** Registered memory. It must end before the memory does, since the device keeps the old pages. */
class Region {
 public:
  enum Kind { kRings, kArray, kExposed };

  /** Null if the device or the limit on locked memory refuses. */
  static std::shared_ptr<Region> create(std::shared_ptr<Domain> domain, Bytes bytes, Kind kind);
  /** What is left for rings, of that limit or else of a budget. */
  static size_t ringBytesLeft();

  Region(const Region&) = delete;
  ~Region();

  verbs::Sge part(const uint8_t* data, size_t size) const {
    return {address + (data - bytes_.data), uint32_t(size), mr_->lkey};
  }
  uint32_t remoteKey() const { return mr_->rkey; }

  /** Of the first byte, for the device. */
  const uint64_t address;

 private:
  Region(std::shared_ptr<Domain> domain, Bytes bytes, Kind kind);

  const std::shared_ptr<Domain> domain_;
  const Bytes bytes_;
  const Kind kind_;
  verbs::Mr* mr_ = nullptr;
};

/** The limit on locked memory, or `SIZE_MAX` if this process is not bound by it. */
size_t lockableBytes();

}  // namespace hcomm::rdma
