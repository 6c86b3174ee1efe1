// A long message in ordinary memory is either copied twice, through the ring, or once, by the
// kernel. Which is faster depends on the processor, on where the two cores lie and on which cache
// holds the data, by twice either way. So now and then a channel times both.
#pragma once

#include <atomic>
#include <chrono>

#include "../stream.h"

namespace hcomm {

/** HCCL_SINGLE_COPY. */
enum class SingleCopy { kNever, kAuto, kAlways };
extern const SingleCopy singleCopy;

/** Nanoseconds per byte, as a moving mean. One thread writes it. */
class Cost {
 public:
  float get() const { return nanosPerByte_.load(std::memory_order_relaxed); }

  /** Times `move`, which returns how many bytes of a message it has moved. */
  template <typename Move>
  size_t time(size_t messageBytes, Move move) {
    const auto start = std::chrono::steady_clock::now();
    const size_t size = move();
    const std::chrono::duration<float, std::nano> time = std::chrono::steady_clock::now() - start;
    if (size >= kLeastRendezvousBytes) note(time.count() / size, float(size) / messageBytes);
    return size;
  }

 private:
  void note(float cost, float share);

  std::atomic<float> nanosPerByte_{0};
};

/** Messages are compared with those of about their size: from `kLeastRendezvousBytes`, doubling. */
constexpr size_t kSizeClasses = 12;
size_t sizeClassOf(size_t messageBytes);

/** What the two ends have measured of one direction, in shared memory. */
struct CopyCosts {
  Cost intoRing[kSizeClasses], fromRing[kSizeClasses], fromProcess[kSizeClasses];
};

/** How one message goes. */
struct CopyPlan {
  /** Its slices from this size on are copied once. */
  size_t leastSingle = SIZE_MAX;
  /** Set if both ends time it: where the writer notes its part. */
  Cost* writing = nullptr;
};

/** The writer's side of the choice. */
class CopyChooser {
 public:
  CopyChooser(CopyCosts& out, const CopyCosts& in) : out_(out), in_(in) {}

  CopyPlan choose(size_t messageBytes, CopyHint hint);

 private:
  CopyCosts& out_;
  const CopyCosts& in_;
  uint32_t messages_[kSizeClasses] = {};
};

}  // namespace hcomm
