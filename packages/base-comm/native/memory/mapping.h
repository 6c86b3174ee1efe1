#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "shared-memory.h"

namespace hcomm {

/** Where bytes lie in memory that several processes map. */
struct Reference {
  uint64_t memory, offset, size;
};

/**
 * A part of shared memory, as the bytes of a JavaScript buffer. Until it is freed, transports can
 * name those bytes to their peers, and read what peers name anywhere in the same memory.
 *
 * A memory's number is no secret, since every rendezvous shows it. So a channel's end first writes
 * its id into the memory's first page, which proves to its peer that it maps what it posts.
 */
class Mapping : public std::enable_shared_from_this<Mapping> {
 public:
  /** Null on failure. `part.memory` is the number that all who map the memory know it by. */
  static std::shared_ptr<Mapping> create(int fd, Reference part);
  /** The one in which `bytes` lie, freed or not; or null. */
  static std::shared_ptr<Mapping> holding(Bytes bytes);
  /** With `writer`, the id of a channel's end, that end may then post it. */
  static std::optional<Reference> referenceTo(Bytes bytes, std::optional<uint64_t> writer = {});
  /** Null unless the memory is mapped here and by `writer`, and holds the reference. */
  static std::shared_ptr<SharedMemory> memoryOf(Reference reference, uint64_t writer);

  Mapping(std::shared_ptr<SharedMemory> whole, Reference part, uint8_t* data);
  Mapping(const Mapping&) = delete;
  ~Mapping();

  /** Leaves private zeros, since arrays still point here. `discard` gives the pages back. */
  void free(bool discard);

  /**
   * What `make` gave for `device` when it was first asked, or null once the memory is freed. So a
   * registration with a device belongs to these pages, and never to their address.
   */
  std::shared_ptr<void> registration(const std::shared_ptr<void>& device,
                                     const std::function<std::shared_ptr<void>(Bytes)>& make);

  uint8_t* const data;
  const Reference part;

 private:
  bool withdraw();

  /** Mapped apart from `data`, so that `free` changes nothing under a reader. */
  std::shared_ptr<SharedMemory> whole_;
  std::mutex registering_;
  std::map<std::shared_ptr<void>, std::shared_ptr<void>> registrations_;
};

}  // namespace hcomm
