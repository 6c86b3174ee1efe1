// The bookkeeping of a channel's two queues: where the next fragment goes, and where it lies.
#pragma once

#include "layout.h"

namespace hcomm::shm {

/**
 * Buffers that belong to whichever side read them last. Its core has their lines then, so they
 * cross between the cores once for each message. A ring's lines cross twice: to the reader, and
 * back.
 */
class BufferPool {
 public:
  /** They are numbered from 1, so that 0 can stand for none. */
  using Number = uint8_t;

  BufferPool(uint8_t* memory, size_t bytesEach, int side) : memory_(memory), bytesEach_(bytesEach) {
    for (Number number = 1 + side; number <= kPoolBuffers; number += 2) release(number);
  }

  bool canHold(size_t size) const { return count_ > 0 && size > 0 && size <= bytesEach_; }
  /** The one that came last, which is the likeliest to be in the cache. */
  Number acquire() { return held_[--count_]; }
  void release(Number number) { held_[count_++] = number; }

  /** Whether the peer can have sent `size` bytes in this one. */
  bool isValid(Number number, size_t size) const {
    return number <= kPoolBuffers && size <= bytesEach_ && count_ < kPoolBuffers;
  }
  uint8_t* dataOf(Number number) const { return memory_ + (number - 1) * bytesEach_; }

 private:
  uint8_t* const memory_;
  const size_t bytesEach_;
  Number held_[kPoolBuffers] = {};
  size_t count_ = 0;
};

/** Room for a fragment's bytes. */
struct Run {
  uint8_t* data;
  BufferPool::Number buffer;
};

class QueueWriter {
 public:
  QueueWriter(Queue& queue, uint8_t* ring, size_t ringBytes, BufferPool& pool)
      : queue(queue), ring_(ring), ringBytes_(ringBytes), pool_(pool) {}

  Slot& nextSlot() { return queue.slots[slotsSent_ % kSlots]; }
  Slot& lastSlot() { return queue.slots[(slotsSent_ - 1) % kSlots]; }
  bool allTaken() const { return queue.slotsTaken.load(std::memory_order_acquire) == slotsSent_; }

  /** How many of `size` bytes the next run is to hold. */
  size_t cut(size_t size) const {
    size = std::min(size, ringBytes_ / kRunsPerRing);
    return pool_.canHold(size) ? size : std::min(size, ringBytes_ - position());
  }

  /** Room for a slot and its run: in a pool buffer if one is here, and else in the ring. */
  std::optional<Run> reserve(size_t size) {
    if (pool_.canHold(size)) {
      if (!hasRoom(0)) return {};
      const BufferPool::Number buffer = pool_.acquire();
      return Run{pool_.dataOf(buffer), buffer};
    }
    const size_t at = position();
    if (size > ringBytes_ - at || !hasRoom(size)) return {};
    bytesSent_ += wholeLines(size);
    return Run{ring_ + at, 0};
  }

  /** `sizes` is the lower half of the tag. */
  void post(uint64_t sizes, Run run) {
    Slot& slot = nextSlot();
    slot.tag.store(++slotsSent_ << kSequenceShift | uint64_t{run.buffer} << kBufferShift | sizes,
                   std::memory_order_release);
  }

  /** Takes the line from the reader's cache now, while nobody waits for it. */
  void claimNextSlot() { claim(&nextSlot()); }

  Queue& queue;

 private:
  static void claim(const void* line) {
#if defined(__x86_64__)
    asm("prefetchw %0" : : "m"(*static_cast<const char*>(line)));
#else
    __builtin_prefetch(line, 1);
#endif
  }

  size_t position() const { return bytesSent_ & (ringBytes_ - 1); }

  bool hasRoom(size_t size) {
    const auto fits = [&] {
      return slotsSent_ - slotsFreed_ < kSlots && bytesSent_ + size - bytesFreed_ <= ringBytes_;
    };
    if (fits()) return true;
    // Reading the peer's counters moves a cache line, so it happens only when needed.
    slotsFreed_ = queue.slotsTaken.load(std::memory_order_acquire);
    bytesFreed_ = queue.bytesTaken.load(std::memory_order_acquire);
    return fits();
  }

  uint8_t* const ring_;
  const size_t ringBytes_;
  BufferPool& pool_;
  uint64_t slotsSent_ = 0, bytesSent_ = 0, slotsFreed_ = 0, bytesFreed_ = 0;
};

class QueueReader {
 public:
  QueueReader(Queue& queue, const uint8_t* ring, size_t ringBytes, BufferPool& pool)
      : queue(queue), ring_(ring), ringBytes_(ringBytes), pool_(pool) {}

  const Slot& nextSlot() const { return queue.slots[slotsOpened_ % kSlots]; }
  /** Whether the next slot's tag says that it has been posted. */
  bool isPosted(uint64_t tag) const {
    return (tag ^ (slotsOpened_ + 1) << kSequenceShift) >> kSequenceShift == 0;
  }

  /** Its `data` is null if it lies where no writer would put it. */
  Bytes runOf(uint64_t tag) const {
    const size_t size = sizeOf(tag), at = bytesOpened_ & (ringBytes_ - 1);
    if (const BufferPool::Number buffer = tag >> kBufferShift) {
      return {pool_.isValid(buffer, size) ? pool_.dataOf(buffer) : nullptr, size};
    }
    return {size <= ringBytes_ - at ? ring_ + at : nullptr, size};
  }

  void open(uint64_t tag) {
    slotsOpened_++;
    openBuffer_ = tag >> kBufferShift;
    if (!openBuffer_) bytesOpened_ += wholeLines(sizeOf(tag));
  }

  void close() {
    if (openBuffer_) pool_.release(std::exchange(openBuffer_, 0));
    queue.bytesTaken.store(bytesOpened_, std::memory_order_release);
    queue.slotsTaken.store(slotsOpened_, std::memory_order_release);
  }

  Queue& queue;

 private:
  static size_t sizeOf(uint64_t tag) { return uint32_t(tag) >> kRunShift; }

  const uint8_t* const ring_;
  const size_t ringBytes_;
  BufferPool& pool_;
  uint64_t slotsOpened_ = 0, bytesOpened_ = 0;
  BufferPool::Number openBuffer_ = 0;
};

}  // namespace hcomm::shm
