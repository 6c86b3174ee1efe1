#pragma once

#include "../memory/mapping.h"
#include "../system/cpu.h"
#include "../transport/stream.h"
#include "program.h"

namespace hcomm {

/** What a Thread is working on. */
struct Workload {
  const Program& program;
  const std::vector<Memory>& buffers;
  uint32_t step;
  bool oversubscribed;
};

/** Decides which of a Thread's results stay in its core's cache. It changes only the speed. */
class CachePolicy {
 public:
  /**
   * Whether one copy by the kernel beats two through a ring. A program does not say what its peers
   * do; mostly it is what this rank does.
   */
  static bool prefersKernelCopy(size_t size, const Workload& work) {
    // The kernel can neither reduce nor stream.
    if (size <= kMostByRing || work.program.reduces || storesFor(largestArray(work)) != kCached)
      return false;
    // A writer with nothing else to do copies for free. On AMD both copies take less than the one.
    return work.oversubscribed || (work.program.steps[work.step].count > 1 && !sys::thisCpu().amd);
  }

  void noteResult(Bytes result) { lastResult_ = result; }

  bool allowsRendezvous(const uint8_t* source, const Workload& work) const {
    return uintptr_t(source) - uintptr_t(lastResult_.data) >= lastResult_.size ||
           !keepsResults(work);
  }

  static Stores storesAt(const uint8_t* target, size_t size, const Workload& work) {
    if (size < kLeastStreamedBytes) return kCached;
    // A sequence of many arrays is not worth a search.
    for (size_t i = 0; i < std::min<size_t>(work.buffers.size(), 2); i++) {
      const Memory& array = work.buffers[i];
      if (size_t(target - array.data) < array.size) return storesFor(array.size);
    }
    return kCached;
  }

  /** Calls `reduce` with the stores that suit its target. */
  template <typename Reduce>
  void storeReduction(Bytes target, bool isOperand, const Workload& work, Reduce reduce) {
    // A line that is an operand too is in the cache already.
    if (target.size < kLeastStreamedBytes || isOperand) return reduce(kCached);
    const Stores stores = storesAt(target.data, target.size, work);
    if (work.step + 1 == work.program.steps.size()) return reduce(stores);
    // A later step copies the result from this core's cache, unless a peer reads it in place.
    if (!Mapping::referenceTo(target) || keepsResults(work)) return reduce(kCached);
    stores == kStreaming ? reduce(stores) : intoMapped_.run(target.size, reduce);
  }

 private:
  /** Up to here, the system call and waiting for the reader cost more than a copy. */
  static constexpr size_t kMostByRing = 256 * 1024;
  static constexpr size_t kCoreCacheBytes = 1024 * 1024;

  static size_t largestArray(const Workload& work) {
    size_t largest = 0;
    for (const Memory& array : work.buffers) largest = std::max(largest, array.size);
    return largest;
  }

  /**
   * Whether what this core writes is copied to a peer, even from mapped memory. Read in place, its
   * lines would be shared, and taking them back for the next write costs more than the copy.
   * Further readers, or a core that other ranks wait for, tip that balance.
   */
  static bool keepsResults(const Workload& work) {
    return work.program.widestStep <= 2 && !work.oversubscribed &&
           largestArray(work) <= kCoreCacheBytes / 2;
  }

  /** The last long one. It may have been freed since. */
  Bytes lastResult_;
  StoreChooser intoMapped_;
};

}  // namespace hcomm
