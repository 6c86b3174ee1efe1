#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace hcomm {

/** Streaming stores go past the cache: they read no line first, and leave none behind. */
enum Stores { kCached, kStreaming };

void copyLong(uint8_t* into, const uint8_t* from, size_t size, Stores stores);

/** The two may not overlap. */
inline void copy(uint8_t* into, const uint8_t* from, size_t size, Stores stores = kCached) {
  constexpr size_t kLeastLong = 2048;
  size < kLeastLong ? void(std::memcpy(into, from, size)) : copyLong(into, from, size, stores);
}

/**
 * An array that a rank's share of the cache cannot keep is streamed. `sysconf` cannot tell that
 * share: it counts the caches of all of a processor's dies.
 */
inline Stores storesFor(size_t arrayBytes) { return arrayBytes >= 16 << 20 ? kStreaming : kCached; }

/**
 * Learns which stores fill a ring faster. Cached ones win between cores that share a cache, and
 * streaming ones, by twice, between cores that do not. A host may move either core at any time.
 */
class StoreChooser {
 public:
  void copy(uint8_t* into, const uint8_t* from, size_t size);

 private:
  struct Costs {
    float nanosPerByte[2] = {};
    Stores last = kCached;
  };
  /** From 4 KiB, doubling. */
  Costs bySize_[5];
};

}  // namespace hcomm
