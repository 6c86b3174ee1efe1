// Each direction is a queue of slots and a ring of data, and the two share a pool of buffers. A
// slot announces one fragment of the stream: a few bytes in the slot's own cache line, then a run
// in a pool buffer or the ring. So a tiny message costs one cache-line transfer, and a large one is
// reduced straight out of its run. In place of a run, a slot may post a rendezvous: it names bytes
// in memory that both sides map, or that the kernel can copy from.
#pragma once

#include <atomic>

#include "../../memory/mapping.h"
#include "../stream.h"

namespace hcomm::shm {

constexpr size_t kLine = 64;
constexpr size_t kSlots = 128;
constexpr size_t kInlineBytes = kLine - sizeof(uint64_t);
constexpr size_t kSmallestRing = 4096;
constexpr size_t kLargestRing = size_t{1} << 24;
// The first page is left to the set-up protocol.
constexpr size_t kQueuesOffset = 4096;
constexpr size_t kRingsOffset = 24576;
/** A long message is cut into runs of a quarter of a ring, the size of a pool buffer. */
constexpr size_t kRunsPerRing = 4, kPoolBuffers = 4;
/** On AMD a copy is many times slower if its target lies a few bytes further into a page. */
constexpr size_t kPoolSkew = 2048;
constexpr size_t poolOffset(size_t ringBytes) { return kRingsOffset + 2 * ringBytes + kPoolSkew; }

constexpr unsigned kRunShift = 8, kBufferShift = 32, kSequenceShift = 40;
constexpr uint64_t kRendezvous = 0x80;
constexpr uint64_t kUnreadable = UINT64_MAX;
/** In place of a memory's number: the offset is an address in the writer's process. */
constexpr uint64_t kWritersProcess = UINT64_MAX;

struct RendezvousRequest {
  uint8_t head[kInlineBytes - sizeof(Reference) - sizeof(uint64_t)];
  Reference reference;
  std::atomic<uint64_t> cancelled;
};

struct Slot {
  /**
   * From the top: 24 bits of sequence number, 8 of a pool buffer's number, 24 of bytes in the run,
   * `kRendezvous`, and 7 of bytes inline.
   */
  std::atomic<uint64_t> tag;
  union {
    uint8_t bytes[kInlineBytes];
    RendezvousRequest request;
  };
};
static_assert(sizeof(Slot) == kLine);

struct Queue {
  // Two lines apart, because processors fetch lines in pairs.
  alignas(2 * kLine) std::atomic<uint64_t> slotsTaken;
  std::atomic<uint64_t> bytesTaken;
  /** What the reader took of the last rendezvous, or `kUnreadable`. */
  std::atomic<uint64_t> rendezvousTaken;
  /** The directions that this queue's reader sleeps on. */
  alignas(2 * kLine) std::atomic<uint32_t> asleep;
  alignas(2 * kLine) Slot slots[kSlots];
};
static_assert(kQueuesOffset + 2 * sizeof(Queue) <= kRingsOffset);

constexpr size_t wholeLines(size_t size) { return (size + kLine - 1) & ~(kLine - 1); }

/** How `write` lays out a short message. */
constexpr size_t inRing(size_t payload) {
  return sizeof(Envelope) + payload > kInlineBytes ? payload : 0;
}
constexpr uint64_t sizesOfShort(size_t payload) {
  return inRing(payload) << kRunShift | (sizeof(Envelope) + payload - inRing(payload));
}

}  // namespace hcomm::shm
