#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace hcomm {

/** Streaming stores go past the cache: they read no line first, and leave none behind. */
enum Stores { kCached, kStreaming };

/** What is copied or reduced in one go: little enough to stay in the cache. */
constexpr size_t kPieceBytes = 64 * 1024;

extern const bool canStream;
constexpr size_t kLeastStreamedBytes = 4096;
constexpr size_t kLeastLong = 2048;

void copyLong(uint8_t* into, const uint8_t* from, size_t size, Stores stores);

/** From `Width` bytes to twice as many, as two pieces that may overlap. */
template <size_t Width>
inline void moveEnds(uint8_t* into, const uint8_t* from, size_t size) {
  uint8_t first[Width], last[Width];
  std::memcpy(first, from, Width);
  std::memcpy(last, from + size - Width, Width);
  std::memcpy(into, first, Width);
  std::memcpy(into + size - Width, last, Width);
}

/** False unless it is a few numbers, for which calling the C library costs more than the copy. */
inline bool moveTiny(uint8_t* into, const uint8_t* from, size_t size) {
  if (size > 16 || size < 4) return size == 0;
  size >= 8 ? moveEnds<8>(into, from, size) : moveEnds<4>(into, from, size);
  return true;
}

/** The two may not overlap. */
inline void copy(uint8_t* into, const uint8_t* from, size_t size, Stores stores = kCached) {
  if (moveTiny(into, from, size)) return;
  size < kLeastLong ? void(std::memcpy(into, from, size)) : copyLong(into, from, size, stores);
}

/** Likewise. If `into` is streamed, `from` is as large and so comes from main memory. */
void copyFromArray(uint8_t* into, const uint8_t* from, size_t size, Stores stores);

/** The two may overlap. Otherwise it avoids memmove, whose `rep movsb` can crawl on AMD. */
inline void move(uint8_t* into, const uint8_t* from, size_t size, Stores stores = kCached) {
  if (moveTiny(into, from, size)) return;
  const bool overlap = into < from + size && from < into + size;
  if (overlap || size < kLeastLong) return void(std::memmove(into, from, size));
  copyFromArray(into, from, size, stores);
}

/**
 * An array that a rank's share of the cache cannot keep is streamed. `sysconf` cannot tell that
 * share: it counts the caches of all of a processor's dies.
 */
inline Stores storesFor(size_t arrayBytes) { return arrayBytes >= 16 << 20 ? kStreaming : kCached; }

/**
 * Learns which stores are faster for memory that a peer reads. Cached ones win between cores that
 * share a cache, and streaming ones, by twice, between cores that do not. A host may move either
 * core at any time.
 */
class StoreChooser {
 public:
  /** Times `fill`, which writes `size` bytes with the stores that it is given. */
  template <typename Fill>
  void run(size_t size, Fill fill) {
    if (size < kLeastStreamedBytes || !canStream) return fill(kCached);
    Costs& costs = costsOf(size);
    const Stores stores = costs.cheaper();
    // Reading the clock costs a short fill several percent.
    if (size < kLeastAlwaysTimed && stores == costs.last && ++costs.untimed % 8 != 0)
      return fill(stores);
    const auto start = std::chrono::steady_clock::now();
    fill(stores);
    const std::chrono::duration<float, std::nano> time = std::chrono::steady_clock::now() - start;
    costs.note(stores, time.count() / size);
  }

  void copy(uint8_t* into, const uint8_t* from, size_t size) {
    run(size, [=](Stores stores) { hcomm::copy(into, from, size, stores); });
  }

 private:
  static constexpr size_t kLeastAlwaysTimed = 32 * 1024;

  struct Costs {
    /** What the reader pays to fetch a streamed byte from main memory. */
    static constexpr float kReadBack = 0.07f;

    float nanosPerByte[2] = {};
    Stores last = kCached;
    uint8_t untimed = 0;

    Stores cheaper() const {
      return nanosPerByte[kStreaming] + kReadBack < nanosPerByte[kCached] ? kStreaming : kCached;
    }
    void note(Stores stores, float cost);
  };

  Costs& costsOf(size_t size);

  /** From the least size that is streamed, doubling. */
  Costs bySize_[5];
};

}  // namespace hcomm
