#pragma once

#include "shm-layout.h"

namespace hcomm::shm {

/**
 * Buffers that belong to whichever side read them last. Its core has their lines then, so they
 * cross between the cores once for each message. A ring's lines cross twice: to the reader, and
 * back.
 */
class Shuttles {
 public:
  /** They are numbered from 1, so that 0 can stand for none. */
  using Number = uint8_t;

  Shuttles(uint8_t* memory, size_t bytesEach, int side) : memory_(memory), bytesEach_(bytesEach) {
    for (Number number = 1 + side; number <= kShuttles; number += 2) keep(number);
  }

  bool canCarry(size_t size) const { return count_ > 0 && size > 0 && size <= bytesEach_; }
  /** The one that came last, which is the likeliest to be in the cache. */
  Number take() { return held_[--count_]; }
  void keep(Number number) { held_[count_++] = number; }

  /** Whether the peer can have sent `size` bytes in this one. */
  bool canBring(Number number, size_t size) const {
    return number <= kShuttles && size <= bytesEach_ && count_ < kShuttles;
  }
  uint8_t* dataOf(Number number) const { return memory_ + (number - 1) * bytesEach_; }

 private:
  uint8_t* const memory_;
  const size_t bytesEach_;
  Number held_[kShuttles] = {};
  size_t count_ = 0;
};

}  // namespace hcomm::shm
