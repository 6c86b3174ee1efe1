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

/** How to fill an array of this size. One that the cache cannot keep is streamed. */
Stores storesFor(size_t arrayBytes);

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
